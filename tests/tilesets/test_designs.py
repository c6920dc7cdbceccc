"""Stored programs still open after their design is replaced, and in any Unicode encoding."""

import codecs
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import lifequilt
from helpers import ROOT, assert_evolves, soup, tile_set, tiled
from lifequilt.life.notation import parse_rule
from lifequilt.life.surface import DEAD_EDGES
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.designs.kernels import COUNT


def test_a_stored_program_keeps_its_rule_when_a_new_design_moves_the_rules_bits(
    monkeypatch, tmp_path
):
    """The steps in docs/design.md, with survival moved from bit 10 to bit 11."""
    grid = soup(9, 7)
    lifequilt.generate(grid, "stored.py", rule="HighLife", tiles="visible")
    old = catalogue.design_for("visible", parse_rule("HighLife"), DEAD_EDGES)
    count = shutil.copytree(ROOT / "templates/carried", tmp_path / "next") / "kernels/count.j2"
    count.write_text(count.read_text("utf-8").replace("+9*v", "+10*v"), "utf-8")
    constant = 1 << 3 | 1 << 6 | 1 << 11 + 2 | 1 << 11 + 3
    kernel = replace(
        COUNT,
        encode=lambda _: {"constant": constant},
        decode=lambda code: [parse_rule("HighLife")] if str(constant) in code else [],
    )
    new = replace(old, template=f"{tmp_path}/next/visible.j2", kernels=(kernel,))
    monkeypatch.setattr(catalogue, "CURRENT", (new,))
    monkeypatch.setattr(catalogue, "RETIRED", (old,))

    assert_evolves(grid, tile_set("visible", "HighLife"))
    lifequilt.generate(grid, "fresh.py", rule="HighLife", tiles="visible")
    assert Path("fresh.py").read_bytes() != Path("stored.py").read_bytes()
    for path in ("stored.py", "fresh.py"):
        assert "rule = B36/S23:" in lifequilt.show(path, "rle")
    assert lifequilt.evolve("stored.py", check=True) == lifequilt.evolve("fresh.py", check=True)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-8-sig", "utf-32"])
@pytest.mark.parametrize("name", ["fast", "golf"])
def test_programs_and_tile_folders_open_in_any_unicode(name, encoding):
    grid = soup(4, 3)
    Path("p.py").write_text(tiled(grid, tile_set(name)).decode(), encoding, newline="\r\n")
    assert lifequilt.read("p.py") == grid
    lifequilt.tiles(name, "mine")
    for path in Path("mine").iterdir():
        path.write_text(path.read_text(), encoding, newline="\r\n")
    assert lifequilt.read("p.py", tiles="mine") == grid


def test_text_that_is_cut_off_inside_a_character_is_refused():
    Path("p").write_bytes(codecs.BOM_UTF16_LE + b"O\0O")
    with pytest.raises(lifequilt.InputError, match="not text"):
        lifequilt.read("p")
