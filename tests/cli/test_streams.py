"""Signals, and standard streams that are closed or full."""

import os
import shlex
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

import lifequilt
from helpers import LIFEQUILT, cli


def shell(line):
    done = subprocess.run(
        ["bash", "-c", f"{shlex.join(LIFEQUILT)} {line}"], capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done


def started(*args, **options):
    def listen():  # a shell starts background jobs with these ignored
        for number in (signal.SIGINT, signal.SIGQUIT):
            signal.signal(number, signal.SIG_DFL)

    words = [*LIFEQUILT, *args]
    return subprocess.Popen(words, stderr=subprocess.PIPE, text=True, preexec_fn=listen, **options)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return result


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "<&-"])
def test_the_job_needs_no_stderr_and_no_stdin(redirection):
    done = shell(f"evolve blinker --size 3x3 -n 3 --check --watch -o p.py {redirection}")
    assert (done.returncode, done.stdout) == (0, ".O.\n.O.\n.O.\n")
    assert lifequilt.show("p.py") == done.stdout
    assert shell(f"show nothing {redirection}").returncode == 2


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("show glider >&-", "Bad file descriptor"),
        ("generate glider >&-", "Bad file descriptor"),
        ("show glider >/dev/full", "No space left"),
        ("show - <&-", "stdin: it is closed"),
    ],
)
def test_a_stream_that_is_needed_and_unusable_is_named(line, complaint):
    done = shell(line)
    assert done.returncode == 2 and complaint in done.stderr


def test_a_command_that_prints_nothing_needs_no_stdout():
    assert shell("generate glider -o p.py >&-").returncode == 0
    assert lifequilt.read("p.py").population == 5


@pytest.mark.parametrize("fps", ["1e-320", "1e300"])
def test_any_pace_is_a_pace(fps):
    assert cli("evolve", "glider", "-n", 1, "--gif", "a.gif", "--fps", fps).returncode == 0


def test_ctrl_c_ends_the_wait_for_a_pipes_reader():
    os.mkfifo("pipe")
    with started("evolve", "random:5x5", "-o", "pipe") as child:
        assert "this soup" in child.stderr.readline()
        time.sleep(0.5)
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == 130


def test_ctrl_backslash_ends_the_interpreter_too():
    with started("evolve", "random:150x150:1", "--tiles", "golf", "--edges", "torus") as child:
        (interpreter,) = wait_for(psutil.Process(child.pid).children)
        wait_for(lambda: interpreter.cpu_times().user > 0.1)
        child.send_signal(signal.SIGQUIT)
        assert child.wait(60) == 128 + signal.SIGQUIT
    assert not interpreter.is_running()


@pytest.mark.parametrize("module", ["click", "numpy", "jinja2"])
def test_ctrl_c_while_the_tool_loads_is_quiet(module):
    # Python would not notice a signal that came just before one long sleep.
    waiting = "for _ in range(6000): time.sleep(0.01)"
    Path(f"{module}.py").write_text(f"import time\nopen('loading', 'w').close()\n{waiting}")
    with started("evolve", "glider") as child:
        wait_for(Path("loading").exists)
        child.send_signal(signal.SIGINT)
        assert (child.communicate()[1], child.returncode) == ("", 130)
