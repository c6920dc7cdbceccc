"""The files that are made from the templates. Run this to bring them up to date."""

import hashlib
import re
import tempfile
from itertools import product
from pathlib import Path

import lifequilt
from helpers import ROOT, picture, tiled
from lifequilt.judge import scores
from lifequilt.life.notation import parse_rule
from lifequilt.life.rules import LIFE
from lifequilt.tilesets import catalogue

RELEASED = ROOT / "tests" / "released"
# A rule for each kernel and each branch in one, by the name it has in a sample's file name.
SAMPLE_RULES = {
    "life": "B3/S23",
    "highlife": "B36/S23",
    "friends": "B2-a/S12",
    "brain": "/2/3",
    "fireworks": "2/13/21",
    "shapes": "12/2-a/4",
    "moore": "moore",
}


def sample_grid(rule, edges):
    return picture("123 456" if rule == "moore" else "OO. O..", edges)


def tile_folders():
    """The text of every file under tiles/."""
    files = {}
    for name in catalogue.NAMES:
        for edges in catalogue.offered_edges(name, LIFE):
            folder = name if edges == "dead" else f"{name}-{edges}"
            with tempfile.TemporaryDirectory() as scratch:
                lifequilt.tiles(name, scratch, edges=edges)
                for path in Path(scratch).iterdir():
                    files[ROOT / "tiles" / folder / path.name] = path.read_text()
    return files


def pages():
    """The text of every page, with each generated block filled in."""
    golf = lifequilt.tiles("golf")
    blocks = {
        "scores": scores.table(lifequilt.score()),
        "golf tiles": f"```text\n{golf[0]}{golf[1]}```",
    }

    def fill(match):
        return f"{match[1]}\n{blocks[match[2]]}\n{match[3]}"

    marked = re.compile(r"(<!-- generated: (.+?) -->).*?(<!-- end -->)", re.DOTALL)
    paths = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    return {path: marked.sub(fill, path.read_text(encoding="utf-8")) for path in paths}


def samples():
    """A small program for each tile set. A changed tile gives a new file name."""
    programs = {}
    for design, (label, text) in product(
        catalogue.CURRENT + catalogue.RETIRED, SAMPLE_RULES.items()
    ):
        rule = parse_rule(text)
        for edges in (edges for edges in design.edges if design.offers(rule, edges)):
            program = tiled(sample_grid(text, edges), catalogue.render(design, rule, edges))
            digest = hashlib.sha256(program).hexdigest()[:8]
            programs[RELEASED / f"{design.name}-{label}-{edges}-{digest}.txt"] = program.decode()
    return programs


if __name__ == "__main__":
    for path, text in {**tile_folders(), **pages(), **samples()}.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
