"""What goes into a page, seen without a browser."""

import json
import re
import shutil
from pathlib import Path

import pytest

import lifequilt
from helpers import ROOT, tile_set, toy_folder
from lifequilt import InputError, page
from lifequilt.pages.page import PYODIDE
from lifequilt.pages.reasons import NO_REASON, tile_reasons
from lifequilt.tilesets.explaining import explain_tiles


def data(source="glider", **options):
    page(source, "page.html", **options)
    html = Path("page.html").read_text("utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


def opening_set(contents):
    return contents["sets"][contents["openingSet"]]


def edges_by_set(contents):
    edges = {}
    for entry in contents["sets"]:
        edges.setdefault(entry["name"], set()).add(entry["edges"])
    return edges


def text_by_reason(tiles, state):
    """Return the text of a state's tile that belongs to each reason, and that which has none."""
    reasons, runs = tile_reasons(tiles)
    text, contents = "".join(tiles.by_state[state]), {}
    for number, length in runs[state - tiles.rule.alphabet[0]]:
        contents[number] = contents.get(number, "") + text[:length]
        text = text[length:]
    unexplained = contents.pop(NO_REASON, "") + text
    return [(contents[number], reasons[number]) for number in sorted(contents)], unexplained


def test_the_gun_is_one_small_file_that_names_only_the_pinned_pyodide():
    assert data("gosper-gun")["pyodide"] == PYODIDE
    assert Path("page.html").stat().st_size < 200_000
    hosts = set(re.findall(r"https?://([\w.]+)", Path("page.html").read_text("utf-8")))
    assert hosts == {"cdn.jsdelivr.net", "www.w3.org"}  # the second is only SVG's namespace
    tested = json.loads((ROOT / "package.json").read_text())["devDependencies"]["pyodide"]
    assert f"/v{tested}/" in PYODIDE


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({}, "bold"),
        ({"rule": "HighLife", "edges": "torus"}, "bold"),
        ({"rule": "Brian's Brain"}, "fast"),
        ({"tiles": "golf"}, "golf"),
        ({"size": "450x450"}, "fast"),
    ],
)
def test_a_pattern_is_bold_where_it_can_be(options, name):
    assert opening_set(data(**options))["name"] == name


def test_a_program_keeps_its_own_tiles_even_if_they_are_retired():
    program = ROOT / "tests" / "released" / "programs" / "golf-life-dead-4540890c.txt"
    contents = data(program)
    given, today = opening_set(contents), tile_set("golf").tiles
    assert given["name"] == "golf (as given)" and tuple(given["tiles"][0]) != today[0]
    assert program.read_text().startswith(tuple(line for (line,) in given["tiles"]))
    assert "released" not in contents["patterns"][0]["name"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tiles": "perl"}, "cannot run the perl set"),
        ({"tiles": "relay"}, "cannot run the relay set .*Ruby"),
        ({"size": "1000x1000"}, "at most 100 MB"),
        ({"pyodide": "javascript:alert(1)"}, "http or https"),
        ({"pyodide": "file:///pyodide/"}, "http or https"),
        ({"pyodide": ""}, "http or https"),
    ],
)
def test_what_a_browser_cannot_run_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        page("glider", "page.html", **options)
    assert not Path("page.html").exists()


def test_a_page_does_not_replace_its_source():
    shutil.copy(ROOT / "tiles" / "golf" / "live.txt", "one.txt")
    with pytest.raises(InputError, match="is the source"):
        page("one.txt", "one.txt")
    assert lifequilt.read("one.txt").population == 1


@pytest.mark.parametrize("url", ["http://h/p", "http://h/p/", "http://h/p/pyodide.mjs"])
def test_pyodide_is_named_by_its_folder_or_its_script(url):
    assert data(pyodide=url)["pyodide"] == "http://h/p/"


def test_a_folder_joins_the_sets_under_its_own_name(tmp_path):
    contents = data(tiles=toy_folder(tmp_path / "toy"))
    edges, both = edges_by_set(contents), {"endless", "dead"}
    assert opening_set(contents)["name"] == "toy" and edges["toy"] == edges["javascript"] == both
    assert set(edges) == {"toy", "bold", "fast", "golf", "golf16", "visible", "javascript"}
    assert tmp_path.name not in Path("page.html").read_text("utf-8")


def test_a_folder_is_not_taken_for_the_built_in_set_of_its_name():
    contents = data(tiles=toy_folder(Path("golf"), settings='edges = "torus"'))
    assert opening_set(contents)["name"] == "golf (as given)"
    assert edges_by_set(contents)["golf (as given)"] == {"torus"}


@pytest.mark.parametrize(
    ("options", "edges"),
    [
        ({}, ["endless", "dead", "torus"]),
        ({"edges": "klein"}, ["endless", "dead", "torus", "klein"]),
        ({"rule": "B0/S2", "edges": "torus"}, ["dead", "torus"]),
        ({"rule": "moore"}, ["torus"]),
    ],
)
def test_only_edges_that_the_rule_can_have_are_offered(options, edges):
    assert [entry["name"] for entry in data("random:4x4:1", **options)["edges"]] == edges


def test_a_page_knows_that_golly_refuses_its_rule():
    (torus,) = data("random:4x4:1", rule="moore")["edges"]
    assert torus["gollyWarning"]["detail"] == "it lacks Moore iteration."


def test_a_rule_file_names_its_states():
    table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    Path("Mine.rule").write_text(f"{table}@NAMES\n1 spark # hot\n2 cold ash\n")
    assert data(rule="Mine.rule")["stateNames"] == {"1": "spark", "2": "cold ash"}


def test_tiles_that_write_a_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="write the file o"):
        page("glider", "page.html", tiles=toy_folder(tmp_path / "toy", settings='output = "o"'))


def test_a_folders_template_gives_each_state_its_own_reasons():
    Path("mine").mkdir()
    template = "a=1;{# One. #}{% if state %}b{# </script> #}{% else %}c{# Two. #}{% endif %}d\n"
    Path("mine/tile.j2").write_text(template)
    contents = data(tiles="mine")
    mine = opening_set(contents)
    assert [contents["reasons"][n]["text"] for n in mine["reasonNumbers"]] == [
        "One.",
        "Two.",
        "</script>",
    ]
    assert mine["fragmentRuns"] == [
        [[0, 4], [1, 1], [NO_REASON, 1]],
        [[0, 4], [2, 1], [NO_REASON, 1]],
    ]


@pytest.mark.parametrize(
    ("name", "rule", "edges"),
    [
        *((name, "Life", "endless") for name in ("bold", "fast")),
        *((name, "Life", "dead") for name in ("bold", "fast", "visible", "golf16", "javascript")),
        *(("golf", "Life", edges) for edges in ("dead", "torus")),
        *(("fast", "/2/3", "torus"), ("fast", "/2/256", "endless"), ("fast", "Life", "sphere")),
        *(("fast", "WireWorld", "klein"), ("fast", "Bosco", "dead"), ("fast", "moore", "torus")),
    ],
)
def test_each_character_has_a_reason_that_is_a_sentence(name, rule, edges):
    tiles = tile_set(name, rule, edges)
    cards, unexplained = text_by_reason(tiles, 1)
    code = "".join(fragment.text for fragment in explain_tiles(tiles).fragments)
    on_code = [text for text, reason in cards if reason.quotes_code]
    assert len(on_code) > 5 and "".join(on_code) == code.replace("\n", "")
    assert unexplained == text_by_reason(tiles, tiles.rule.alphabet[-1])[1] == ""
    assert all(re.fullmatch(r"[A-Z].{15,}\.", reason.text) for _, reason in cards), cards


def test_a_dead_tile_quotes_its_own_code():
    def texts(name, state):
        return [
            text for text, reason in text_by_reason(tile_set(name), state)[0] if reason.quotes_code
        ]

    assert "eval(w+s+0);" in texts("javascript", 0) and "eval(w+s+1);" in texts("javascript", 1)
    dead, live = set(texts("bold", 0)), set(texts("bold", 1))
    assert dead < live and "exec=g.append;" in live - dead
