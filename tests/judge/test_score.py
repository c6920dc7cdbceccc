"""`tiles` and `score`."""

import json
from pathlib import Path

from markdown_it import MarkdownIt

import lifequilt
from helpers import cli, tile_set
from lifequilt.tilesets import catalogue


def test_tiles_lists_prints_and_writes():
    listed = [line.split()[0] for line in cli("tiles").stdout.splitlines()]
    assert listed == list(catalogue.NAMES)
    assert {"fast", "golf", "visible", "perl", "javascript"} < set(listed)
    dead, live = (tile[0] for tile in tile_set("perl").tiles)
    assert cli("tiles", "perl").stdout == f"dead:\n{dead}\n\nlive:\n{live}\n"
    assert cli("tiles", "fast", "--rule", "/2/3", "-o", "brain").returncode == 0
    assert sorted(p.name for p in Path("brain").iterdir()) == [
        "2.txt",
        "dead.txt",
        "live.txt",
        "tiles.toml",
    ]
    assert lifequilt.tiles("brain") == lifequilt.tiles("fast", rule="/2/3")


def test_a_folder_is_scored_beside_quoted_answers():
    Path("dead.txt").write_text("abc\ndef\n")
    Path("live.txt").write_text("abc\ndeg\n")
    (entry,) = json.loads(cli("score", ".", "--json", "--run", "perl").stdout)
    assert [entry[key] for key in ("name", "language", "width", "height", "area")] == [
        ".",
        "Perl",
        3,
        2,
        6,
    ]
    quoted = [line for line in cli("score", ".").stdout.splitlines() if "best known" in line]
    assert len(quoted) == 3 and all("quoted, not run" in line for line in quoted)


def test_only_a_folder_is_marked_as_not_verified():
    lifequilt.tiles("golf", "mine")
    assert [score.verified for score in lifequilt.score("golf", "mine", edges="dead")] == [
        True,
        False,
    ]
    marked = [
        row for row in cli("score", "golf", "mine").stdout.splitlines() if "not verified" in row
    ]
    assert len(marked) == 1 and "mine" in marked[0]


def test_a_rule_or_edges_narrow_the_table():
    assert [(s.name, s.edges) for s in lifequilt.score(rule="moore")] == [("fast", "torus")]
    assert [s.name for s in lifequilt.score(edges="torus")] == ["fast", "golf", "visible", "bold"]
    assert cli("score", "perl", "--edges", "torus").returncode == 2


def test_the_table_leads_with_the_smallest_and_labels_a_fixed_size():
    rows = [line.split("|") for line in cli("score").stdout.splitlines()[2:-3]]
    areas = [int(row[6]) for row in rows]
    assert areas == sorted(areas)
    assert [row[7].strip() for row in rows if "golf16" in row[1]] == ["fixed size 16x16"]
    assert lifequilt.score("golf16")[0].fixed_size == "16x16"


def test_a_post_keeps_tile_text_literal(toy, only_trial, patched_cli):
    only_trial("neighbourhoods")
    folder = toy("'```` <b>&amp; *x* [y](z) ~~~'")
    done = patched_cli("score", folder, "--post")
    assert "the answer has no explanation" in done.stderr
    dead, live = lifequilt.tiles(folder).values()
    assert done.stdout.startswith(f"# Python, {len(dead) - 1} x 1 = {len(dead) - 1}\n")
    assert "Cells outside the grid are dead" in done.stdout
    blocks = [token.content for token in MarkdownIt().parse(done.stdout) if token.type == "fence"]
    assert blocks[1:3] == [dead, live] and "\n.O.\n.O.\n.O.\n" in blocks[3]
    assert blocks[-1] == "...\nOOO\n...\n"


def test_tiles_that_fail_get_no_post(toy):
    done = cli("score", toy(life="n==3"), "--post", "--size", "2x2")
    assert (done.returncode, done.stdout) == (1, "")
    assert "FAIL" in done.stderr
    assert cli("score", "--post").returncode == 2
