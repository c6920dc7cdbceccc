"""PNGs, GIFs and the terminal."""

import contextlib
import fcntl
import os
import pty
import re
import signal
import struct
import subprocess
import termios
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageSequence

import lifequilt
from helpers import LIFEQUILT, cli, toy_folder
from lifequilt.life.notation import parse_rule
from lifequilt.pictures.colours import INK, PAPER, palette


def frames(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


def states_in(pixels, grid, colours):
    side = pixels.shape[1] // grid.width
    return [
        [colours.index(tuple(pixel)) for pixel in row] for row in pixels[::side, ::side].tolist()
    ]


@pytest.mark.parametrize(
    ("rule", "states"), [("Life", 2), ("345/2/6", 6), ("moore", 10), ("/2/256", 256)]
)
def test_each_frame_of_a_gif_is_its_generation(rule, states):
    grids = []
    lifequilt.evolve("random:9x6:1", 6, rule=rule, each=lambda _, grid: grids.append(grid))
    done = cli("evolve", "random:9x6:1", "-n", 6, "--rule", rule, "--gif", "a.gif", "--fps", 4)
    assert done.returncode == 0
    colours = palette(parse_rule(rule))
    assert len(set(colours)) == states
    seen = [states_in(pixels, grids[0], colours) for pixels in frames("a.gif")]
    assert seen == [grid.to_array().tolist() for grid in grids]
    with Image.open("a.gif") as image:
        assert (image.info["duration"], image.info["loop"]) == (250, 0)


def test_a_png_of_cells():
    assert cli("show", "glider", "--png", "a.png").stdout == ".O.\n..O\nOOO\n"
    glider = lifequilt.read("glider")
    assert states_in(frames("a.png")[0], glider, [PAPER, INK]) == glider.to_array().tolist()


def test_the_source_view_is_the_programs_own_text():
    lifequilt.evolve("glider", tiles="visible", size="4x4", output="p.py")
    assert cli("show", "p.py", "--png", "a.png", "--view", "source", "--mono").returncode == 0
    pixels = frames("a.png")[0]
    page = Image.new("RGB", pixels.shape[1::-1], PAPER)
    for y, line in enumerate(Path("p.py").read_text().splitlines()):
        ImageDraw.Draw(page).text((0, 11 * y), line, INK, ImageFont.load_default_imagefont())
    assert (pixels != np.asarray(page)).any(2).mean() < 0.002  # glyphs may overhang a tile


def test_a_large_picture_is_scaled_or_refused_with_advice():
    done = cli("show", "glider", "--size", "9000x30", "--png", "a.png")
    assert "scaled down" in done.stderr and frames("a.png")[0].shape == (10, 3000, 3)
    assert (frames("a.png")[0] == INK).all(2).any()
    cli("show", "gosper-gun", "--png", "b.png", "--view", "source", "--width", 720)
    assert 600 < frames("b.png")[0].shape[1] <= 720
    done = cli(
        "evolve", "random:100x100:1", "--tiles", "golf", "--gif", "c.gif", "--view", "source"
    )
    assert done.returncode == 2 and "--view cells" in done.stderr and not Path("c.gif").exists()


def test_frames_come_from_the_programs_that_ran_and_outlive_a_crash(tmp_path):
    folder = toy_folder(tmp_path / "toy", "all(map(all,g))and os._exit(1)", life="1")
    assert cli("evolve", "block", "-n", 5, "--tiles", folder, "--gif", "a.gif").returncode == 1
    _, last = frames("a.gif")
    assert not (last == PAPER).all(2).any()


def on_terminal(*args, size=(24, 80), interrupt=False, **env):
    """Return all that a command writes to a terminal of this size."""
    reader, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))
    env = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", "PYTHONUTF8": "1", **env}
    with subprocess.Popen(
        [*LIFEQUILT, *map(str, args)],
        stdin=terminal,
        stdout=subprocess.DEVNULL,
        stderr=terminal,
        env=env,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        os.close(terminal)
        written = b""
        with contextlib.suppress(OSError):
            while data := os.read(reader, 65536):
                written += data
                if interrupt and b"generation 2" in written:
                    child.send_signal(signal.SIGINT)
                    interrupt = False
    os.close(reader)
    return written.decode()


def screens(written):
    written = written.partition("\x1b[?1049l")[0]  # where the terminal's own screen comes back
    parts = [re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", part) for part in written.split("\x1b[H")]
    return [[line.rstrip() for line in part.splitlines()] for part in parts if "population" in part]


def test_watch_draws_each_generation_and_obeys_no_color():
    args = ("evolve", "blinker", "--margin", 1, "-n", 1, "--watch", "--fps", 99)
    written = on_terminal(*args, NO_COLOR="1")
    first, second = screens(written)
    assert first[:3] == ["generation 0  population 3", " ▄▄▄", ""]
    assert second[:3] == ["generation 1  population 3", "  █", "  ▀"]
    assert "38;5" not in written and "38;5" in on_terminal(*args)


def test_watch_scales_a_grid_to_the_window():
    (screen,) = screens(
        on_terminal("evolve", "random:200x100:1", "-n", 0, "--watch", size=(12, 50))
    )
    assert "scale 1:6" in screen[0]
    assert len(screen) <= 12 and max(map(len, screen)) <= 50


def test_ctrl_c_restores_the_screen():
    written = on_terminal("evolve", "pulsar", "-n", 9999, "--watch", interrupt=True)
    ending = written[written.rindex("population") :]
    assert "\x1b[?1049l" in ending and "\x1b[?25h" in ending and "Traceback" not in ending


def test_watch_without_a_terminal_prints_plain_frames():
    done = cli("evolve", "blinker", "--size", "3x3", "-n", 1, "--watch")
    assert done.stdout == ".O.\n.O.\n.O.\n"
    assert (
        "generation 0  population 3\n...\nOOO\n...\n" in done.stderr and "\x1b" not in done.stderr
    )


def test_a_terminal_gets_a_progress_bar():
    assert "30/30" in on_terminal("evolve", "glider", "-n", 30)
