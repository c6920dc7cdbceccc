"""An interpreter that cannot run a built-in set is refused before anything is written."""

import sys
from pathlib import Path

import pytest

import lifequilt
from helpers import cli, need, soup, tiled
from lifequilt import InputError
from lifequilt.life.rules.block import LIFE
from lifequilt.programs import runner
from lifequilt.tilesets import catalogue

PYTHON_DESIGNS = [
    (design, surface)
    for design in catalogue.CURRENT + catalogue.RETIRED
    for surface in design.surfaces
    if design.language.name == "Python" and design.offers(LIFE, surface)
]


@pytest.mark.parametrize(
    ("design", "surface"), PYTHON_DESIGNS, ids=[f"{d.template}-{s.name}" for d, s in PYTHON_DESIGNS]
)
def test_free_threaded_python_is_refused_only_for_tiles_that_it_gets_wrong(design, surface):
    tiles, python = catalogue.render(design, LIFE, surface), need("python3.14t")
    Path("stored.py").write_bytes(tiled(soup(*design.fixed_size or (13, 12)), tiles))
    if design.interpreter_needed == catalogue.WITH_GIL:
        with pytest.raises(InputError, match="not a free-threaded build"):
            lifequilt.evolve("stored.py", run=python, output="next.py")
        assert not Path("next.py").exists()
    else:
        assert lifequilt.evolve("stored.py", run=python) == lifequilt.evolve(
            "stored.py", check=True
        )


def test_the_judge_fails_golf_on_free_threaded_python_and_says_why():
    verdict = lifequilt.verify("golf", size="9x9", run=need("python3.14t"))
    assert not verdict.ok and "these tiles need CPython" in str(verdict)


def test_the_error_for_an_unsuitable_ruby_says_what_is_needed():
    run = need("ruby") + " --enable=frozen-string-literal"
    done = cli("evolve", "glider", "--tiles", "ruby", "--run", run)
    assert (done.returncode, done.stdout) == (2, "")
    assert "ruby tiles, which need Ruby 2.7 or later" in done.stderr
    assert "frozen String" in done.stderr


def test_the_error_for_a_missing_or_wrong_vyxal_says_which_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"not found: install Vyxal 2\.21\.5 \(pip"):
        lifequilt.evolve("glider", tiles="vyxal")
    Path("vyxal").write_text(f"#!{sys.executable}\nimport sys;print(end=open(sys.argv[1]).read())")
    Path("vyxal").chmod(0o755)
    with pytest.raises(InputError, match=r"need Vyxal 2\.21\.5.*printed the wrong text"):
        lifequilt.evolve("glider", tiles="vyxal", run="vyxal")  # it gets a file, even without {}


def test_the_default_tiles_start_no_process_for_a_trial(monkeypatch):
    started, start = [], runner.Process
    monkeypatch.setattr(runner, "Process", lambda *words: started.append(words) or start(*words))
    lifequilt.evolve("glider")
    assert len(started) == 1
