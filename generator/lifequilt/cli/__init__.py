"""The command line. It parses, calls and prints; commands import what they need late."""

import io
import os
import signal
import sys
from types import FrameType

import click

from lifequilt.cli import grids, messages, sets
from lifequilt.errors import LifequiltError, ProgramError

STOPPING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lifequilt")
def lifequilt() -> None:
    """Game of Life patterns as programs that print their own next generation.

    \b
    Try:
      lifequilt generate glider -o glider.py
      python3 glider.py | lifequilt show -
      lifequilt evolve gosper-gun -n 100 --watch
    """


for command in (*grids.COMMANDS, *sets.COMMANDS):
    lifequilt.add_command(command)


def _leave(number: int, frame: FrameType | None) -> None:
    """Unwind, so that children are stopped and files are left whole, undisturbed by a repeat."""
    for each in STOPPING:
        signal.signal(each, lambda *_: None)
    sys.exit(128 + number)


def _run() -> int:
    try:
        with lifequilt.make_context("lifequilt", sys.argv[1:]) as context:
            lifequilt.invoke(context)
    except click.exceptions.Exit as leaving:
        return leaving.exit_code
    finally:
        sys.stdout.flush()
    return 0


def main() -> None:
    """Run a command, and turn whatever goes wrong into a message and an exit status."""
    for number in STOPPING:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _leave)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a folder may have any name
    messages.install()
    try:
        status = _run()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except LifequiltError as error:
        messages.say(f"error: {error}")
        status = 1 if isinstance(error, ProgramError) else 2
    except MemoryError:
        messages.say("error: out of memory")
        status = 2
    except OSError as error:
        # Whatever stdout still holds cannot be written, and Python would complain as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            sys.exit(128 + signal.SIGPIPE)
        where = f"{error.filename}: " if error.filename else ""
        messages.say(f"error: {where}{error.strerror or error}")
        status = 2
    sys.exit(status)
