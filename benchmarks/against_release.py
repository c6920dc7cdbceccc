"""Today's speed beside that of version 1.0, which is installed from this repository's history."""

import subprocess
import sys
from pathlib import Path

from floors import PYTHON
from measure import LIFEQUILT, heading, racing, row, side_by_side

RELEASE = "1e888d8"
RUNS = {
    "the gun, 200 generations": ["gosper-gun", "-n", 200],
    "a 316x316 soup, 8 generations": ["random:316x316:1", "--margin", 0, "-n", 8],
}


def _install(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    source = f"git+{Path(__file__).resolve().parent.parent.as_uri()}@{RELEASE}"
    subprocess.run([folder / "bin/pip", "install", "--quiet", source], check=True)
    return folder / "bin/lifequilt"


def release(folder: Path) -> None:
    versions = {"now": LIFEQUILT, "then": str(_install(folder / "venv"))}
    heading("A Life generation, 1000x1000", "edges", "CPU s", "1.0's", "ratio", "MB", "1.0's")
    for edges in ("dead", "torus"):
        for name, tool in versions.items():
            soup = ["random:1000x1000:1", "--margin", "0", "--edges", edges]
            subprocess.run([tool, "generate", *soup, "-o", folder / name], check=True)
        now, then = racing(*([*PYTHON, folder / name] for name in versions))
        row(
            edges, now.cpu, then.cpu, now.cpu / then.cpu, *(round(c.megabytes) for c in (now, then))
        )
    heading("`evolve`", "run", "wall s", "1.0's", "ratio")
    for label, words in RUNS.items():
        now, then = side_by_side([[tool, "evolve", *words] for tool in versions.values()], 5)
        row(label, now.wall, then.wall, now.wall / then.wall)
