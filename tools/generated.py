"""The files that are made from the templates. Run this to bring them up to date."""

import hashlib
import re
import tempfile
from itertools import product
from pathlib import Path

import lifequilt
from lifequilt import Grid
from lifequilt.judge import scores
from lifequilt.life.notation import parse_rule
from lifequilt.programs.program import encode
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.tileset import Quilt

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released" / "programs"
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


def sample_grid(rule: str, edges: str, size: tuple[int, int] | None = None) -> Grid:
    """Return the cells of a stored program."""
    rows = [[1, 2, 3], [4, 5, 6]] if rule == "moore" else [[1, 1, 0], [1, 0, 0]]
    return lifequilt.read(Grid.from_array(rows, edges), size=size)


def tile_folders() -> dict[Path, str]:
    """Return the text of every file under tiles/."""
    files = {}
    for score in lifequilt.score():
        folder = score.name if score.edges == "dead" else f"{score.name}-{score.edges}"
        with tempfile.TemporaryDirectory() as scratch:
            lifequilt.tiles(score.name, scratch, edges=score.edges)
            for path in Path(scratch).rglob("*.*"):
                files[ROOT / "tiles" / folder / path.relative_to(scratch)] = path.read_text()
    return files


def headline() -> str:
    """Return a row for each set, smallest first, with the best known answer in its language."""
    best = {language: width * height for language, _, width, height, _ in scores.BEST_KNOWN}
    found = sorted(lifequilt.score(), key=lambda score: score.area)
    rows = ["| set | language | area | on a torus | best known |", "|---|---|--:|--:|--:|"]
    for name in dict.fromkeys(score.name for score in found):
        areas = {score.edges: score for score in found if score.name == name}
        dead, torus = areas["dead"], areas["torus"].area if "torus" in areas else ""
        label = f"`{name}`" + (f", fixed size {dead.fixed_size}" if dead.fixed_size else "")
        rival = best.pop(dead.language, "") if not dead.fixed_size else ""
        rows.append(f"| {label} | {dead.language} | {dead.area} | {torus} | {rival} |")
    return "\n".join(rows)


def pages() -> dict[Path, str]:
    """Return the text of every page, with each generated block filled in."""
    golf = lifequilt.tiles("golf")
    blocks = {
        "scores": headline(),
        "golf tiles": f"```text\n{golf[0]}{golf[1]}```",
    }

    def fill(match: re.Match[str]) -> str:
        return f"{match[1]}\n{blocks[match[2]]}\n{match[3]}"

    marked = re.compile(r"(<!-- generated: (.+?) -->).*?(<!-- end -->)", re.DOTALL)
    paths = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    return {path: marked.sub(fill, path.read_text(encoding="utf-8")) for path in paths}


def samples() -> dict[Path, str]:
    """Return a small program for each tile set. A changed tile gives a new file name."""
    programs = {}
    designs = catalogue.CURRENT + catalogue.RETIRED
    for design, (label, text) in product(designs, SAMPLE_RULES.items()):
        rule = parse_rule(text)
        for surface in (surface for surface in design.surfaces if design.offers(rule, surface)):
            tiles = catalogue.render(design, rule, surface)
            program = b"".join(
                encode(Quilt(sample_grid(text, surface.name, design.fixed_size), tiles))
            )
            digest = hashlib.sha256(program).hexdigest()[:8]
            name = f"{design.name}-{label}-{surface.name}-{digest}.txt"
            programs[RELEASED / name] = program.decode()
    return programs


if __name__ == "__main__":
    for path, text in {**tile_folders(), **pages(), **samples()}.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
