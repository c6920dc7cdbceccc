"""Check that a command leaves the work to the tiles, and find its interpreter and version."""

import os
import re
import shutil
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from lifequilt.errors import InputError
from lifequilt.judge.examiner import Examiner, program_of
from lifequilt.judge.honesty import plain_command
from lifequilt.judge.reporting import Finding
from lifequilt.life import reference
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Cells
from lifequilt.running import shell
from lifequilt.running.commands import Command
from lifequilt.running.flags import PROGRAM_WORDS
from lifequilt.running.process import Limits, Process
from lifequilt.tilesets.tileset import TileSet

MIN_CODE_BYTES = 14  # compressed; the shortest quines that do anything else are longer
IN_THE_COMMAND = "the solution must be in the tiles, not in the command"


def check_command(examiner: Examiner, cells: Cells) -> Finding:
    """Check that the tiles are code that the command runs, not data for a solution in it."""
    command, plain = examiner.tiles.command, plain_command(examiner.tiles)
    has_no_launcher = command.is_direct and command.call and len(command.call.interpreter) == 1
    words = tuple(word for word in command.words if word not in PROGRAM_WORDS)
    if has_no_launcher and plain and plain.words == words:
        return Finding("command", "pass", "an interpreter and ordinary options")
    if examiner.examine(cells):
        return Finding("command", "skip", "the output is wrong")
    if plain and command.call and (command.is_direct or command.call.inline):
        with suppress(InputError):  # without its launcher the interpreter may not be found
            if failure := examiner.with_command(plain).examine(cells):
                detail = f"under {plain.public} alone the program {failure.cause}"
                return Finding("command", "fail", f"{detail}; {IN_THE_COMMAND}", failure)
    if sign := _sign_of_data(examiner, cells):
        return Finding("command", "fail", f"{sign}; {IN_THE_COMMAND}")
    return Finding("command", "pass", "it runs the tiles as code")


def _sign_of_data(examiner: Examiner, cells: Cells) -> str | None:
    """Return any evidence that the command treats the tiles as data and does not run them."""
    tiles = examiner.tiles
    code = "".join(line for tile in tiles.tiles for line in tile)
    if len(zlib.compress(code.encode(), wbits=-15)) < MIN_CODE_BYTES:
        return "the tiles hold too little to be a program"
    words = tiles.command.located
    scripts = [shell.script_text(str(name)) for name in (*words, *tiles.command.files.values())]
    command_text = "\n".join([*words, *scripts])
    longest_lines = [max(map(str.strip, tile), key=len) for tile in tiles.tiles]
    if all(len(line) >= 8 and line in command_text for line in longest_lines):
        return "the command holds the tiles' text"
    if not (blotted := _blotted_out(tiles)):
        return None
    grid = Grid.from_cells(cells, examiner.surface, tiles.rule)
    after = reference.step(grid)
    output = examiner.run(program_of(grid, blotted), len(after.cells)).output
    if output in (program_of(after, tiles.successor), program_of(after, blotted)):
        return "the output is still right when the tiles' code is blotted out"
    return None


def _blotted_out(tiles: TileSet) -> TileSet | None:
    """Return the tiles with the code that they share overwritten, or None if they share little."""
    characters = np.array([list(map(list, tile)) for tile in tiles.tiles])
    is_code = characters[0] != " "
    is_shared = is_code & (characters == characters[0]).all(axis=0)
    if 2 * is_shared.sum() < is_code.sum():
        return None
    characters[:, is_shared] = np.where(characters[0, is_shared] == "q", "z", "q")
    return replace(tiles, tiles=tuple(tuple(map("".join, tile)) for tile in characters))


def without_shims(tiles: TileSet) -> TileSet:
    """Return the set with the real interpreters that a version manager such as pyenv picks.

    Its shim could pick another version in a run's directory, and takes longer than most runs.
    """
    command, later = tiles.command, tuple(map(without_shims, tiles.relay_legs))
    flags, found = command.language.flags, shutil.which(command.located[0])
    is_interpreter = command.is_direct and command.language.runs_on(command.words[0])
    if is_interpreter and flags and found and Path(found).parent.name == "shims":
        with Process([found, *flags.path_query]) as process:
            path = os.fsdecode(b"".join(process.output(Limits(2**16, 30)))).strip()
        if not process.outcome.fault and command.language.runs_on(path):
            command = replace(command, words=(path, *command.words[1:]))
    return replace(tiles, command=command, relay_legs=later)


def version_of(command: Command) -> str:
    """Return the interpreter's name, and for a known language any version that it prints."""
    if not command.call:
        return command.public
    name = shell.program_name(command.call.interpreter[-1])
    with suppress(InputError), Process([*command.call.interpreter, "--version"]) as process:
        printed = b"".join(process.output(Limits(2**16, 10))) + process.outcome.stderr
        if number := re.search(rb"(?<![\w.-])v?(\d+\.\d+(\.\d+)?)", printed):
            name = "Python" if name.lower().startswith("python") else name
            return f"{name} {number[1].decode()}"
    return name
