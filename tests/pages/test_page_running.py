"""The page in Chromium. What it runs is compared, byte for byte, with what `evolve` makes."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lifequilt
from browsing import PYODIDE, served
from helpers import ROOT, need, picture, toy_folder
from pages.driving import (
    choose,
    downloaded,
    evolved,
    expected_rle,
    menu_choices,
    new_tab,
    no_script_errors,
    offered,
    open_link,
    pixel,
    press,
    saved_rle,
    skip_time,
    step_to,
    touch,
    type_keys,
    wait_for_status,
)

SOUP = "random:6x5:3"  # with no margin, its frame has to grow at once

# This fails if an earlier run left its mark, and never ends on a grid of three cells.
TOY_CODE = "assert not hasattr(os,'m');os.m=sum(map(sum,g));[0 for _ in iter(lambda:os.m==3,0)if 0]"

RUN_IN_PYTHON = """async (program) => {
  const python = (await import("interpreters.js")).interpreters.get("Python");
  const run = python.run({ program, limit: 1e6 }, new AbortController().signal);
  return run.then(({ output }) => output, String);
}"""


def javascript_folder(code, settings=""):
    """Write one-line tiles with this code, in which @ stands for the state."""
    Path("mine").mkdir()
    Path("mine/tiles.toml").write_text(f'run = "node"\n{settings}')
    for state, name in enumerate(("dead", "live")):
        Path(f"mine/{name}.txt").write_text(code.replace("@", str(state)) + "\n")
    return "mine"


@pytest.fixture(scope="module")
def python_tab(browser, pyodide, tmp_path_factory):
    """A page of SOUP, with toy tiles too. Tests share it, as Python takes seconds to load."""
    folder = tmp_path_factory.mktemp("python")
    toy = toy_folder(folder / "toy", TOY_CODE, settings='language = "Python 3.12"')
    path = folder / "page.html"
    lifequilt.page(SOUP, path, tiles=toy, pyodide=pyodide, margin="auto")
    with new_tab(browser) as tab, no_script_errors(tab):
        tab.goto(path.as_uri())
        yield tab


def test_a_page_opens_with_the_program_that_evolve_saves(visit):
    assert downloaded(visit(SOUP, margin="auto")) == evolved(SOUP, 0, tiles="bold", margin="auto")


def test_every_set_prints_what_evolve_prints_with_each_of_its_edges(python_tab):
    need("node")
    tab = python_tab
    choose(tab, tiles="bold", edges="endless", pattern="0")
    for edges, options, sets in (
        ("endless", {"margin": "auto"}, {"golf", "golf16", "visible", "javascript", "toy"}),
        ("dead", {"margin": 0}, {"golf", "golf16", "visible", "javascript", "toy"}),
        ("torus", {"margin": 0, "edges": "torus"}, {"golf", "visible"}),
    ):
        choose(tab, tiles="bold", edges=edges)
        assert set(offered(tab, "set")) == {"bold", "fast", *sets}
        for name in ("bold", "fast", *sorted(sets - {"toy"})):
            choose(tab, tiles=name)
            type_keys(tab, "r", "r")
            step_to(tab, 2)
            placing = {} if name == "golf16" else options
            assert downloaded(tab) == evolved(SOUP, 2, tiles=name, **placing), (edges, name)


def test_python_outlives_a_program_that_cannot_write_or_exits_at_once(python_tab):
    tab = python_tab
    broken = "import os,sys;os.close(1);sys.stdout.reconfigure(line_buffering=True)\n"
    for name in ("fast", "bold"):
        program = evolved(SOUP, 0, tiles=name).decode()
        assert "it exited with" in tab.evaluate(RUN_IN_PYTHON, broken + program)
        assert tab.evaluate(RUN_IN_PYTHON, program).encode() == evolved(SOUP, 1, tiles=name)
    assert "not be written" in tab.evaluate(RUN_IN_PYTHON, "import os;print(1);os.close(1)")
    sudden = "import os;print(1,flush=True)\ntry:os._exit(0)\nfinally:print(2)"
    assert tab.evaluate(RUN_IN_PYTHON, sudden) == "1\n"


def test_a_wall_that_the_tiles_force_is_pointed_out_when_life_meets_it(python_tab):
    tab = python_tab
    choose(tab, tiles="bold", edges="endless", pattern="lwss")
    choose(tab, tiles="golf16")
    step_to(tab, 1)
    assert "reached their wall" not in tab.inner_text("body")
    tab.get_by_label("Speed").press("End")
    press(tab, "Run")
    tab.get_by_text("life has reached their wall").wait_for()
    press(tab, "Pause")


def test_python_tiles_start_afresh_and_a_runaway_is_stopped(python_tab):
    tab = python_tab
    open_link(tab, "set=toy&cells=_b2o_b2o&size=4x4")  # a block
    press(tab, "Step", "Step")
    wait_for_status(tab, 2, 4)
    tab.mouse.click(*pixel(tab, 0.5, 0.5))
    press(tab, "Step")
    skip_time(tab, 3000)
    press(tab, "Stop")
    wait_for_status(tab, 2, 3)
    press(tab, "Back", "Step")
    wait_for_status(tab, 3, 4)


def test_a_classic_has_the_endless_plane_and_is_saved_as_evolve_saves_it(visit):
    tab = visit("block", tiles="javascript")
    choose(tab, pattern="diehard")
    tab.set_viewport_size({"width": 375, "height": 553})  # which is quicker to paint
    step_to(tab, 129)
    assert saved_rle(tab) == expected_rle("diehard", 129)
    press(tab, "Step")
    wait_for_status(tab, 130, 0)


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("#CXRLE Pos=7,-9 Gen=40\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", {"margin": "auto"}),
        ("random:5x4:1", {"rule": "B0123478/S34678", "margin": "auto"}),  # run as Life
        ("random:5x4:1", {"rule": "B0123478/S01234678"}),
        ("random:40x9:1", {"rule": "B2a/S", "edges": "klein"}),
        ("x = 3, y = 1, rule = R2,C40,M1,S2..3,B3..3,NM\nApAB!", {}),
        ("x = 3, y = 1, rule = R2,C0,M1,S2..3,B3..3,NM:T9,3\n3o!", {}),
    ],
)
def test_the_rle_is_what_evolve_saves_with_the_same_warning(visit, source, options, caplog):
    expected = expected_rle(source, 0, **options)
    is_warned_of = "Golly" in caplog.text
    tab = visit(source, **options)
    assert saved_rle(tab) == expected
    assert ("Golly" in tab.inner_text("#notice")) == is_warned_of


def test_the_rle_carries_a_rule_file_that_golly_lacks(visit):
    table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    Path("Mine.rule").write_text(table)
    saved = saved_rle(visit(rule="Mine.rule"))
    assert "@RULE Mine" in saved and saved == expected_rle("glider", 0, rule="Mine.rule")


def test_saving_an_rle_warns_only_while_golly_would_run_it_differently(visit):
    tab = visit(rule="B0123478/S01234678", tiles="fast")
    saved_rle(tab)
    assert "Golly" not in tab.inner_text("#notice")
    choose(tab, edges="torus")
    saved_rle(tab)
    assert "Golly would run this RLE differently" in tab.inner_text("#notice")


def test_a_b0_rule_runs_on_the_plane_as_its_swapped_rule(visit):
    rule = "B0123478/S01234678"  # Life, with live and dead swapped
    tab = visit(rule=rule, tiles="javascript", margin="auto")
    step_to(tab, 5)
    assert saved_rle(tab) == expected_rle("glider", 5, rule=rule, margin="auto")
    assert offered(tab, "edges") == ["endless"]


def test_a_run_that_outgrows_the_page_stops_and_says_why(visit, monkeypatch):
    monkeypatch.setattr("lifequilt.pages.page_data.LARGEST_PROGRAM", 171 * 30)
    tab = visit("r-pentomino", tiles="javascript", margin="auto")
    press(tab, "Run")
    expect(tab.locator("#notice")).to_contain_text("outgrown the page. A program of 6\u00d76 tiles")
    wait_for_status(tab, 2, 7)
    press(tab, "Back")
    expect(tab.locator("#notice")).to_be_hidden()


def test_many_states_are_drawn_and_run_on_a_host_that_serves_its_own_pyodide(visit, pyodide):
    Path("python").symlink_to(PYODIDE)
    with served(Path.cwd(), to_all=False) as url:
        source = "x = 5, y = 3, rule = WireWorld:T5,3\n$3C!"
        tab = visit(source, host=url, pyodide="python")
        touch(tab, [(0, 0)], [(2, 0)])  # it starts with the wire, and a wire can be continued
        for state, across in ("electron head (1)", 0), ("electron tail (2)", -1):
            choose(tab, state=state)
            tab.mouse.click(*pixel(tab, across))
        press(tab, "Step")
        wait_for_status(tab, 1)
    drawn = source.replace("3C", "CBA2C")
    assert downloaded(tab) == evolved(drawn, 1)
    assert saved_rle(tab) == expected_rle(drawn, 1)


@pytest.mark.parametrize(
    "code", ["var m=1;Array.prototype.m=Math.m=Map=1", "m=1;Object.freeze(Math.m=Math)"]
)
def test_javascript_tiles_start_afresh(visit, code):
    check = "if(self.m||[].m||Math.m||Map==1)throw 1"
    tile = f"s='{check};{code};console.log(`s=${{q+s+q}};q=${{p+q+p}};p=${{q+p+q}};eval(s);0`)'"
    tab = visit(picture("."), tiles=javascript_folder(f"""{tile};q="'";p='"';eval(s);@"""))
    step_to(tab, 3)


def test_a_users_eval_sees_local_names(visit):
    tile = "(f=x=>eval('console.log(`(f=${f})(${x})`)'))(@)"
    step_to(visit(picture("."), tiles=javascript_folder(tile)), 2)


def test_output_that_is_not_whole_tiles_is_never_shown(visit):
    for code, words in (
        ("console.log('<b>no</b>')", "row 1 of its output is not whole tiles"),
        ("0", "it printed nothing"),
        ("for(;;)console.log(1)", "far more than a generation"),
        ("throw Error('<b>no</b>')", "<b>no</b>"),
        ("throw{errno:1}", 'it threw {"errno":1}'),
    ):
        shutil.rmtree("mine", ignore_errors=True)
        tab = visit(tiles=javascript_folder(f"{code};@;"))
        press(tab, "Run")
        expect(tab.locator("#notice")).to_contain_text(words)
        wait_for_status(tab, 0, 5)


def test_a_retired_javascript_program_runs(visit):
    need("node")
    programs = sorted((ROOT / "tests" / "released" / "programs").glob("javascript-*"))
    assert programs
    for program in programs:
        tab = visit(program)
        press(tab, "Step", "Step")
        wait_for_status(tab, 2)
        assert downloaded(tab) == evolved(program, 2)


@pytest.mark.parametrize(
    ("call", "settings"), [("console.log", ""), ("process.stdout.write", "final_newline = false")]
)
def test_javascript_may_print_as_it_exits(visit, call, settings):
    need("node")
    code = "process.on('exit',_=>" + call + "(`s=${JSON.stringify(s)};c=${1-c};eval(s);`))"
    folder = javascript_folder(f's="{code}";c=@;eval(s);', f'edges = "dead"\n{settings}')
    tab = visit(picture("O"), tiles=folder)
    step_to(tab, 3)
    assert downloaded(tab) == evolved(picture("O"), 3, tiles=folder)


@pytest.mark.parametrize("missing", ["pyodide.mjs", "pyodide.asm.wasm"])
def test_without_python_javascript_is_offered(visit, pyodide, missing):
    shutil.copytree(PYODIDE, "python", ignore=shutil.ignore_patterns(missing))
    with served(Path("python").resolve()) as url:
        tab = visit(pyodide=url)
        wait_for_status(tab, 0, 5)
        expect(tab.get_by_text("Python could not be loaded")).to_be_visible()
    press(tab, "Use JavaScript", "Step")
    wait_for_status(tab, 1, 5)
    expect(tab.locator("#notice")).to_be_hidden()


def test_a_stalled_python_is_reported_and_can_be_tried_again(visit, no_pyodide):
    tab, unanswered = visit(tiles="javascript"), []
    tab.context.route(f"{no_pyodide}*", lambda route: unanswered.append(route))
    choose(tab, tiles="fast")
    expect(tab.locator("#news")).to_have_text("Loading Python…")
    while not unanswered:
        tab.wait_for_timeout(20)
    skip_time(tab, 11_000)
    expect(tab.locator("#news")).to_have_text("Loading Python has stalled.")
    tab.context.route(f"{no_pyodide}*", lambda route: route.continue_())
    press(tab, "Try again")  # now the host answers, if only to say that it has no Python
    expect(tab.locator("#news")).to_contain_text("Python could not be loaded")
    unanswered[0].abort()


def test_a_browser_that_is_too_old_is_told_so(visit):
    tab = visit(tiles="javascript")
    assert not tab.get_by_text("too old").count()
    with Path("page-0.html").open("a") as file:  # this runs first, as modules are deferred
        file.write("<script>delete window.OffscreenCanvas</script>")
    tab.reload()
    tab.evaluate("document.getAnimations().forEach((delay) => delay.finish())")
    expect(tab.get_by_role("alert")).to_contain_text("Your browser may be too old")
    expect(tab.get_by_role("alert")).to_be_visible()


def test_classics_are_placed_as_generate_places_them(visit):
    tab = visit(edges="sphere")
    choose(tab, pattern="lwss")
    assert downloaded(tab) == evolved("lwss", 0, edges="sphere")


def test_tiles_of_one_size_force_walls_only_while_they_are_in_use(visit):
    tab = visit(tiles="golf16")
    assert (menu_choices(tab), offered(tab, "edges")) == (["glider", "walls", "golf16"], ["dead"])
    choose(tab, pattern="gosper-gun")
    assert menu_choices(tab) == ["gosper-gun", "endless", "fast"]
    assert "golf16" not in offered(tab, "set")
