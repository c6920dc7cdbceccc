"""The judge's help with debugging, the keys of tiles.toml, and posts."""

import re
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import lifequilt
from helpers import failures, need, one_cell_pair, picture
from lifequilt.api.sets import verdicts
from lifequilt.judge import post

C_TILES = Path(__file__).parent / "pairs" / "c"
QUINE = "exec(s:=\"print('exec(s:=%r);0'%sX)\");@"


@pytest.mark.parametrize(
    ("run", "tile", "error"),
    [
        ("ruby", "def f;nmae;end;f;@", "undefined local variable"),
        ("gcc {} && ./a.out", '#include "nothing_like_it@.h"', "No such file"),
        ("node", "x=@;" + "x++;" * 99 + ")", "SyntaxError"),
        ("python3", "x=@;(f:=lambda n:(lambda:f(n-1))()if n else 1/0)(40)", "ZeroDivisionError"),
    ],
)
def test_the_interpreters_error_is_shown_once(run, tile, error, quick_ruby):
    need(run.split()[0])
    report = str(one_cell_pair(run, tile))
    assert report.count(error) == 1 and ".lifequilt-" not in report
    assert "FAIL  audit" not in report
    assert max(map(len, report.splitlines())) < 200


def test_a_drift_is_shown_with_a_caret_and_kept(patched_cli):
    one_cell_pair(None, QUINE.replace("X", ".upper()"))
    lines = patched_cli("verify", ".", "--keep", "kept").stdout.splitlines()
    expected, got, caret = lines[next(n for n, s in enumerate(lines) if s.strip() == "^") - 2 :][:3]
    place = caret.index("^")
    assert (expected[place : place + 5], got[place : place + 5]) == ("print", "PRINT")
    kept = {path.name: path.read_text() for path in Path("kept").iterdir()}
    assert kept["failed-program.py"] == kept["failed-expected.txt"] != kept["failed-output.txt"]
    assert "PRINT" in kept["failed-output.txt"] and kept["failed-stderr.txt"] == ""


def test_a_pipe_that_node_cut_short_gets_a_hint():
    need("node")
    lifequilt.tiles("javascript", "mine")
    for path in Path("mine").glob("*.txt"):  # as much as a pipe holds, and no more
        path.write_text(
            path.read_text().strip() + ";process.stdout.write(' '.repeat(9e3));process.exit();\n"
        )
    verdict = lifequilt.verify("mine", size="9x9")
    assert "hint: the output stops after 9,000 bytes" in str(verdict)


def test_each_save_is_judged():
    one_cell_pair(None, QUINE.replace("X", ""))
    watched = verdicts(".")
    first = next(watched)
    Path("tiles.toml").write_text("size = ")
    assert list(failures(next(watched))) == ["folder"]
    one_cell_pair(None, QUINE.replace("X", " "))
    assert (first.ok, next(watched).area) == (True, first.area + 1)


def test_output_to_a_file_with_no_final_newline():
    tile = "exec(s:=\"open('o','w').write('exec(s:=%r);0'%s)\");@"
    settings = "output = 'o'\nfinal_newline = false"
    verdict = one_cell_pair(None, tile, settings)
    assert {check.status for check in verdict.checks} == {"pass"}, str(verdict)
    lifequilt.tiles(".", "copy")
    assert lifequilt.evolve(picture("O"), 2, tiles="copy", output="p.py") == picture(".")
    assert Path("p.py").read_text() == tile.replace("@", "0") and not Path("o").exists()
    assert "wrote no file named p" in str(one_cell_pair(None, tile, settings.replace("'o'", "'p'")))
    assert "wrong bytes" in str(one_cell_pair(None, tile, "output = 'o'"))


def test_a_compiled_language_verifies_evolves_and_posts(only_trial):
    need("gcc")
    assert lifequilt.post(C_TILES, size="9x9").startswith("# C, fixed size 9x9, 48 x 36 = 1728\n")
    Path("a.out").write_text("stale")
    run = "sh -c 'gcc {} -o a.out && ./a.out'"
    only_trial("empty and full")  # this command differs only for the checks of honesty
    verdict = lifequilt.verify(C_TILES, size="9x9", run=run)
    assert [check.name for check in verdict.checks if check.status != "pass"] == ["audit"]
    assert lifequilt.evolve("blinker", tiles=C_TILES, run=run, check=True, margin=1).population == 3
    assert Path("a.out").read_text() == "stale"


@pytest.mark.parametrize("place", ["mine", "."])
def test_a_script_is_looked_for_beside_the_tiles_and_then_in_the_current_directory(place):
    need("gcc")
    shutil.copytree(C_TILES, "mine")
    Path("mine/tiles.toml").write_text("run = 'sh build.sh {}'\nextension = 'i.c'")
    Path("build.sh").write_text("exit 1")
    Path(place, "build.sh").write_text('case $1 in *.i.c) gcc "$1" && ./a.out;; esac')
    assert lifequilt.evolve("block", tiles="mine", check=True, margin=0).population == 4
    assert lifequilt.score("mine")[0].language == "C"


def test_a_heading_ends_in_the_score_and_a_post_holds_no_private_path(tmp_path):
    (tmp_path / "my tools").mkdir()
    (tmp_path / "my tools" / "perl").symlink_to(need("perl"))
    tile = '$_=q(print"\\$_=q($_);eval;0\\n");eval;@'
    run = f"'{tmp_path}/my tools/perl' -I{tmp_path}"
    one_cell_pair(run, tile, "language = '<b>*P#* [x](y) &amp; 5'")
    text = lifequilt.post(".", run=run)
    heading = re.match("<h1>(.*)</h1>", MarkdownIt().render(text))[1]
    assert heading.startswith("&lt;b&gt;*P#* [x](y) &amp;amp; 5, fixed size 1x1")
    assert heading.endswith(f" = {len(tile)}")
    assert str(tmp_path.parent) not in text and "my tools" not in text


def test_a_post_has_the_explanation_if_there_is_room(monkeypatch, caplog):
    need("perl")
    assert "The padding, then the cell." in lifequilt.post("perl", size="1x1")
    monkeypatch.setattr(post, "MAX_LENGTH", 1000)
    assert len(lifequilt.post("perl", size="1x1")) <= 1000
    assert "explanation is left out" in caplog.text
    monkeypatch.setattr(post, "MAX_LENGTH", 100)
    lifequilt.post("perl", size="1x1")
    assert "tiles alone are too large" in caplog.text


def test_every_leg_of_a_relay_is_judged(quick_ruby):
    for name in ("ruby", "perl", "node"):
        need(name)
    lifequilt.tiles("relay", "mine")
    text = lifequilt.post("mine", size="1x1")
    assert text.startswith("# Python/Ruby/Perl/JavaScript, ") and text.count("Live tile:") == 4
    Path("mine/perl/live.txt").write_text("die;".ljust(lifequilt.score("mine")[0].width))
    verdict = lifequilt.verify("mine", size="1x1")
    assert [check.interpreter.split()[0] for check in verdict.checks if not check.ok] == ["perl"]
