"""Runs inside Pyodide, and makes one long-lived interpreter act as a new one for each program."""

import atexit
import gc
import os
import posix
import sys
import traceback
from types import ModuleType
from typing import NoReturn

STDOUT, STDERR, NOWHERE = os.dup(1), os.dup(2), os.open(os.devnull, os.O_WRONLY)
os_exit_statuses: list[int] = []  # what the present program has passed to os._exit


def _exit_at_once(status: int) -> NoReturn:
    """Stand in for os._exit, which would end Pyodide itself. Nothing more can then be printed."""
    os_exit_statuses.append(status)
    os.dup2(NOWHERE, 1)
    os.dup2(NOWHERE, 2)
    raise SystemExit(status)


os._exit = posix._exit = _exit_at_once

MODULES = dict(sys.modules)
MODULE_CONTENTS = [(vars(m), dict(vars(m))) for m in MODULES.values() if type(m) is ModuleType]

gc.freeze()  # so that a collection looks only at what a program has made


def run(program: str) -> str:
    """Run a program to its exit, printing to the real stdout. Return why it failed, if it did."""
    os.dup2(STDOUT, 1)
    os.dup2(STDERR, 2)
    os_exit_statuses.clear()
    stdout = sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    sys.modules["__main__"] = ModuleType("__main__")
    failure = ""
    try:
        exec(program, vars(sys.modules["__main__"]))
    except SystemExit as system_exit:
        failure = f"it exited with {system_exit.code}" if system_exit.code else ""
    except BaseException as error:
        failure = traceback.format_exception_only(error)[-1]
    _shut_down()
    try:
        stdout.close()
    except OSError as error:
        failure = failure or f"its output could not be written: {error}"
    _restore_modules()
    if os_exit_statuses:
        return f"it exited with {os_exit_statuses[0]}" if os_exit_statuses[0] else ""
    return failure


def _shut_down() -> None:
    """Do what CPython does as it exits, in its order. Tiles print at each of these steps."""
    atexit._run_exitfuncs()
    gc.collect()
    del sys.modules["__main__"]
    gc.collect()


def _restore_modules() -> None:
    """Undo what a program did to the modules."""
    sys.modules.clear()
    sys.modules.update(MODULES)
    for names, before in MODULE_CONTENTS:
        if names != before:
            names.update(before)
            for name in names.keys() - before.keys():
                del names[name]
