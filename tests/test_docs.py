"""The docs' commands and examples really work.

A page's blocks run in order, in one folder. `sh` must succeed, `console` and `pycon` must print
what they show, and a block with a path after its language is saved as that file. `bash` is for
setting up, which CI does.
"""

import doctest
import os
import re
import subprocess
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from forking import server_folder
from helpers import ROOT
from lifequilt.cli import lifequilt as cli
from lifequilt.patterns.named import CLASSICS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [(token.info.split(), token.content) for token in tokens if token.type == "fence"]


def shell(script):
    path = f"{server_folder()}{os.pathsep}{os.environ['PATH']}"
    words = ["bash", "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(words, env={**os.environ, "PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, script + done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page.stem not in ("design", "performance")],
    ids=lambda page: page.name,
)
def test_examples(page):
    Path("tiles").symlink_to(ROOT / "tiles")
    ran = 0
    for (language, *path), text in blocks(page):
        lines = text.splitlines(keepends=True)
        if path:
            Path(path[0]).parent.mkdir(exist_ok=True)
            Path(path[0]).write_text(text)
        elif language == "sh":
            shell(text)
        elif language == "console":
            script = "".join(line[2:] for line in lines if line.startswith("$ "))
            assert shell(script) == "".join(line for line in lines if not line.startswith("$ "))
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(example).failed == 0
        ran += language in ("sh", "console", "pycon")
    assert ran


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_make_targets_exist(page):
    text = page.read_text("utf-8")
    for path, anchor in re.findall(r"\]\(([\w./-]+\.(?:md|gif))(?:#([\w-]+))?\)", text):
        assert (page.parent / path).exists()
        if anchor:
            headings = re.findall(
                r"^#+ (.+)", (page.parent / path).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(re.findall(r"(?:^|`)make (\w+)", text, re.MULTILINE)) <= set(targets)


def test_every_flag_and_classic_is_documented():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    options = [p for c in cli.commands.values() for p in c.params if isinstance(p, click.Option)]
    assert [flag for option in options for flag in option.opts if flag not in page] == []
    for text in (page, cli.commands["show"].epilog):
        assert [name for name in CLASSICS if name not in text] == []
