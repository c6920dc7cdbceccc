"""Run the command in a fork of a Python that has loaded it already.

Loading takes ten times as long as most tests' commands. The fork is still a process of its own,
with its own arguments, directory, variables, pipes and exit status. As a script, this is the server
that forks; forked_command.py is its client.
"""

import atexit
import gc
import marshal
import os
import pkgutil
import select
import shlex
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import forked_command

LONGEST_REQUEST = 2**20


def run_forked(args, stdin):
    """What `subprocess.run` would return for the command, with its output captured as text."""
    (in_theirs, in_ours), (out_ours, out_theirs), (err_ours, err_theirs) = (
        os.pipe() for _ in "ioe"
    )
    theirs = [in_theirs, out_theirs, err_theirs]
    with closing(forked_command.start(str(server_folder() / "socket"), args, theirs)) as connection:
        for descriptor in theirs:
            os.close(descriptor)
        with ThreadPoolExecutor(3) as pool:
            pool.submit(_write, in_ours, stdin or "")
            stdout, stderr = pool.map(_read, (out_ours, err_ours))
        return subprocess.CompletedProcess(args, int(connection.recv(16)), stdout, stderr)


def _write(descriptor, text):
    with suppress(BrokenPipeError), os.fdopen(descriptor, "w", encoding="utf-8") as pipe:
        pipe.write(text)


def _read(descriptor):
    with os.fdopen(descriptor, encoding="utf-8") as pipe:
        return pipe.read()


@cache
def server_folder():
    """Start the server. Return a folder that holds its socket, and a `lifequilt` that uses it."""
    scratch = tempfile.TemporaryDirectory()
    folder = Path(scratch.name)
    address, script = str(folder / "socket"), folder / "lifequilt"
    client = shlex.join([sys.executable, "-I", "-S", forked_command.__file__, address])
    script.write_text(f'#!/bin/sh\nexec {client} "$@"\n')
    script.chmod(0o755)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        process = subprocess.Popen(
            [sys.executable, __file__, str(listener.fileno())],
            pass_fds=[listener.fileno()],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # a fork must have no threads
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )

    def stop():
        with scratch, process:
            process.kill()

    atexit.register(stop)
    return folder


def _load_everything():
    import lifequilt

    for package in ("api", "cli", "pictures"):
        for module in pkgutil.iter_modules(import_module(f"lifequilt.{package}").__path__):
            import_module(f"lifequilt.{package}.{module.name}")
    for name in ("psutil", "filelock", "numpy.random", "lifequilt.pages.page"):
        import_module(name)
    lifequilt.score()  # which compiles the usual templates
    lifequilt.tiles(edges="endless")
    gc.freeze()  # so that a fork does not copy every object by looking at it


def _serve(listener):
    """Fork for each request. This returns only in a fork, which is then ready to run."""
    running = {}  # the connection of each fork, by a pipe that closes when the fork ends
    while True:
        ready, _, _ = select.select([listener, sys.stdin, *running], [], [])
        if sys.stdin in ready:  # the tests were killed
            sys.exit()
        for pipe in running.keys() & ready:
            child, connection = running.pop(pipe)
            os.close(pipe)
            with connection, suppress(OSError):
                connection.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        if listener in ready:
            connection, _ = listener.accept()
            request, descriptors, *_ = socket.recv_fds(connection, LONGEST_REQUEST, 3)
            pipe, held_by_fork = os.pipe()
            if not (child := os.fork()):
                return _become(request, descriptors)
            running[pipe] = child, connection
            for descriptor in (*descriptors, held_by_fork):
                os.close(descriptor)


def _become(request, descriptors):
    """Take on the client's streams, arguments, directory and variables."""
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
        os.close(descriptor)
    sys.argv[1:], directory, variables = marshal.loads(request)
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(variables)


if __name__ == "__main__":
    from lifequilt.__main__ import main

    _load_everything()
    with socket.socket(fileno=int(sys.argv[1])) as listening:
        _serve(listening)
    try:
        main()
    except SystemExit as ending:
        # Taking every module apart would cost a fork more than most commands do.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(ending.code)
