"""The judge passes honest tiles, and each of its checks is seen to fail on faulty ones."""

import json
import shlex
import sys
import tempfile
from pathlib import Path

import pytest

import lifequilt
from helpers import LINGER, failures, gone, need, one_cell_pair, stepped, tile_set, toy_folder
from lifequilt import Grid, InputError
from lifequilt.judge import examiner, trials
from lifequilt.life.rules.block import LIFE, neighbourhoods
from lifequilt.life.surface import DEAD_EDGES
from lifequilt.running.commands import parse_command

LIVES = "(n==3 or n==2 and v)"  # the rule of Life, in the toy tiles
PAIRS = Path(__file__).parent / "pairs"


def planned_trial(name, size=None):
    plan = trials.Planner(tile_set(), DEAD_EDGES, size)
    return next(trial for trial in plan.trials() if trial.name == name)


# Vyxal takes too long to start for a whole verdict; tests/tilesets has those tiles.
@pytest.mark.parametrize(
    "score",
    [s for s in lifequilt.score() if s.name != "vyxal"],
    ids=lambda s: f"{s.name}-{s.edges}",
)
def test_every_built_in_set_passes(score, monkeypatch, quick_ruby):
    monkeypatch.setitem(trials.SECONDS, "windows", 10)
    for language in score.language.split("/"):
        need({"Perl": "perl", "JavaScript": "node", "Ruby": "ruby"}.get(language, "python3"))
    # These tiles are slow on large grids; tests/tilesets has them on other sizes.
    size = {"ruby": "12x11", "relay": "12x11", "golf-file": "8x8"}.get(score.name)
    verdict = lifequilt.verify(score.name, edges=score.edges, size=size)
    assert {check.status for check in verdict.checks} == {"pass"}, str(verdict)
    assert len(verdict.interpreters) == len(score.language.split("/"))


@pytest.mark.parametrize("rule", ["B2-a/S12", "/2/3", "moore"])
def test_other_rule_families_pass_as_folders(rule, quick_python):
    lifequilt.tiles("fast", "mine", rule=rule)
    verdict = lifequilt.verify("mine", run=quick_python)
    assert (verdict.ok, verdict.rule) == (True, rule)


def test_a_fault_in_a_dying_state_is_seen(only_trial, no_shrinking, quick_python):
    only_trial("neighbourhoods")
    lifequilt.tiles("fast", "mine", rule="/2/5")
    Path("mine/4.txt").rename("swap")
    Path("mine/3.txt").rename("mine/4.txt")
    Path("swap").rename("mine/3.txt")
    assert "neighbourhoods" in failures(lifequilt.verify("mine", run=quick_python))


@pytest.mark.parametrize("size", [None, (3, 3), (5, 6), (40, 31)])
def test_the_trial_really_holds_every_neighbourhood(size):
    inner = (neighbourhoods(cells) for cells in planned_trial("neighbourhoods", size).grids)
    assert {int(k) for block in inner for k in block.flat} == set(range(512))


def test_a_folder_with_no_settings_is_python_and_life_and_its_edges_are_found(
    only_trial, patched_cli
):
    only_trial("neighbourhoods")
    lifequilt.tiles("fast", "mine", edges="torus")
    Path("mine/tiles.toml").unlink()
    Path("mine/dead.txt").write_bytes(b"\xef\xbb\xbf" + Path("mine/dead.txt").read_bytes()[:-1])
    Path("mine/live.txt").write_bytes(Path("mine/live.txt").read_bytes().replace(b"\n", b"\r\n"))
    done = patched_cli("verify", "mine", "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["ok"], report["edges"]) == (0, True, "torus")
    assert all(check["ok"] for check in report["checks"])


@pytest.mark.parametrize(
    ("dead", "live", "complaint"),
    [
        ("ab\ncd\n", "ab\nc\te\n", "live.txt, line 2, column 2: .*a tab"),
        ("a\u2019\n", "ab\n", "dead.txt, line 1, column 2: .*U\\+2019"),
        ("ab\nc\n", "ab\nce\n", "dead.txt, line 2, column 2: .*trailing spaces"),
        ("ab\n", "abc\n", "dead.txt, line 1, column 3"),
        ("ab\n\n", "ac\n", "dead.txt, line 2, column 1: .*blank line"),
        ("ab\n", "ac\nde\n", "live.txt, line 2, column 1: .*height"),
        ("ab\n", "ab", "live.txt is the same as"),
        ("", "a", "dead.txt, line 1, column 1: .*empty"),
    ],
)
def test_shape(dead, live, complaint, tmp_path):
    Path("dead.txt").write_text(dead, encoding="utf-8")
    Path("live.txt").write_text(live, encoding="utf-8")
    with pytest.raises(InputError, match=complaint) as caught:
        lifequilt.score(tmp_path)
    assert failures(lifequilt.verify(tmp_path))["shape"].detail == str(caught.value)


@pytest.mark.parametrize(
    ("check", "life"),
    [
        ("empty and full", f"{LIVES}or W>6 and not any(map(any,g))"),
        ("neighbourhoods", f"{LIVES}or[r[x-1:x+2]for r in g[y-1:y+2]]==[[1,0,1],[1,0,1],[1,1,1]]"),
        ("small sizes", f"{LIVES}!=((W,H)==(4,6))"),
        ("voids", f"{LIVES}or y>99 and not any(map(any,g[y-99:y]))"),
        ("voids", f"{LIVES}or x>99 and not any(g[y][x-99:x])"),
        ("thin grids", f"{LIVES}and x<512"),
        ("thin grids", f"{LIVES}and y<512"),
        ("thin grids", f"{LIVES}and x<2800"),
        ("large grids", f"{LIVES}and(W*H<4300 or H<3)"),
    ],
)
def test_each_check_of_behaviour_can_fail(check, life, toy, only_trial, no_shrinking):
    only_trial(check)
    assert list(failures(lifequilt.verify(toy(life=life), edges="dead"))) == [check]


def test_a_fault_round_an_empty_row_is_the_only_trial_reported(toy, only_trial):
    only_trial("voids")
    in_empty_rows = "W>18 and H>2 and not any(map(any,g[max(y-1,0):y+2]))"
    verdict = lifequilt.verify(toy(life=f"{LIVES}or {in_empty_rows}"))
    (failed,) = failures(verdict).values()
    assert failed.name == "voids" and failed.example.given == ("." * 19,) * 3
    others = [check.name for check in verdict.checks if check is not failed]
    assert others == ["shape", "command", "pipe and file", "audit"]


def test_a_fault_past_ten_thousand_cells_is_seen_on_the_huge_grid(toy, only_trial, no_shrinking):
    only_trial("large grids")
    verdict = lifequilt.verify(toy(life=f"{LIVES}and y*W+x<9999"))
    assert "16x1025" in failures(verdict)["large grids"].detail
    lines = str(verdict).splitlines()
    start = next(n for n, line in enumerate(lines) if line.split() == ["given", "expected", "got"])
    assert lines[start - 1].strip().startswith("from row 61")
    assert any(line.split()[1] != line.split()[2] for line in lines[start + 1 : start + 25])


def test_a_chain_sees_a_fault_that_only_a_later_generation_has(toy, only_trial, no_shrinking):
    only_trial("chains")
    first = planned_trial("chains").grids[0]
    later = stepped(stepped(Grid.from_array(first), LIFE), LIFE).to_array().tolist()
    assert list(failures(lifequilt.verify(toy(life=f"{LIVES}!=(g=={later})")))) == ["chains"]


def test_a_failure_is_shrunk_and_shown(toy, only_trial, patched_cli):
    only_trial("neighbourhoods")
    done = patched_cli("verify", toy(life="n in(3,4)or n==2 and v"))
    assert done.exit_code == 1
    lines = done.stdout.splitlines()
    assert [line.split()[0] for line in lines if "however" in line] == ["skip", "skip"]
    start = next(n for n, line in enumerate(lines) if line.split() == ["given", "expected", "got"])
    assert "on a 3x2 grid" in lines[start - 1] or "on a 2x3 grid" in lines[start - 1]
    rows = [line.split() for line in lines[start + 1 : start + 4] if line.startswith(" ")]
    given, expected, got = ("".join(column) for column in zip(*rows, strict=True))
    assert (given.count("O"), got.count("O") - expected.count("O")) in [(4, 1), (4, 2)]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"before": "print('hi',file=sys.stderr)"}, "wrote to stderr: 'hi'"),
        ({"before": "os._exit(4)"}, "exited with status 4"),
        ({"before": "return"}, "printed nothing"),
        ({"before": "print(end=' ')"}, "not tiles"),
        ({"before": "H-=H>1"}, "printed a grid of"),
        ({"end": "'\\r\\n'"}, "wrong bytes"),
        ({"end": "'\\n'*(y<H-1)"}, "wrong bytes"),
    ],
)
def test_output_must_be_exact_and_the_run_clean(options, complaint, toy):
    assert complaint in failures(lifequilt.verify(toy(**options)))["empty and full"].detail


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        (LINGER, "timed out after 0.5 s"),
        ("[print('x'*999)for _ in iter(int,1)]", "flooded its output"),
        ("[os.write(2,b'x'*9999)for _ in iter(int,1)]", "flooded stderr"),
        ("os.fork()or(b'x'*200_000_000,time.sleep(600));time.sleep(600)", "MB of memory"),
    ],
)
def test_a_runaway_is_stopped_with_its_children(code, complaint, toy, monkeypatch):
    monkeypatch.setattr(examiner, "MAX_MEMORY", 100_000_000)
    timeout = 0.5 if code == LINGER else None
    verdict = lifequilt.verify(toy(code), edges="dead", timeout=timeout)
    assert complaint in failures(verdict)["empty and full"].detail
    assert verdict.checks[-1].status == "skip"
    assert code != LINGER or gone(int(Path("pids").read_text()))


def test_fixed_size_entries_are_judged_at_their_size_and_labelled(toy, patched_cli, no_shrinking):
    folder = toy("W,H=5,6")
    assert not lifequilt.verify(folder).ok
    done = patched_cli("verify", folder, "--size", "5x6")
    assert done.exit_code == 0 and "fixed size 5x6" in done.stdout
    assert not lifequilt.verify(folder, size="2x2").ok


@pytest.mark.parametrize("run", ["", " {}"])
def test_a_program_that_needs_its_file_fails_from_a_pipe(run, toy):
    folder = toy("assert open(sys.argv[0]).read()")
    verdict = lifequilt.verify(folder, size="1x1", run=shlex.quote(sys.executable) + run)
    assert "right from a file, but from a pipe" in failures(verdict)["pipe and file"].detail


@pytest.mark.parametrize(
    ("cheat", "complaint"),
    [
        ("os.path.isfile(sys.argv[0])and open(sys.argv[0]).close()", "opens its own file"),
        ("os.path.isfile(sys.argv[0])and os.open(sys.argv[0],0)", "opens its own file"),
        ("__import__('linecache').getline(sys.argv[0],1)", "opens its own file"),
        ("main.__code__", "code object"),
        ("sys._getframe().f_code", "code object"),
        ("(x for x in g).gi_code", "code object"),
        ("os.read(0,1)", "standard input"),
        ("os.system('true')", "os.system"),
        ("os.fork()or os._exit(0)", "os.fork"),
        ("import mmap;os.fstat(0).st_size and mmap.mmap(0,0,access=1)", "standard input"),
        ("os.fstat(0).st_size and os.pread(0,9,0)", "standard input"),
        ("os.path.isfile(p:=sys.argv[0])and os.link(p,'x')==open('x').read()", "its own file"),
        ("__import__('dis').Bytecode(main)", "code object"),
        ("__import__('inspect').getmembers(main)", "code object"),
        ("__import__('optparse').Values.ensure_value(main,'__code__',0)", "code object"),
        (
            "__import__('logging').Formatter('{a.__code__}',style='{').formatMessage(A)",
            "code object",
        ),
        ("import click", "not in the standard library"),
    ],
)
def test_the_audit_catches_a_cheat_whose_output_is_right(cheat, complaint, toy):
    cheat = cheat.replace("(A)", "(__import__('types').SimpleNamespace(a=main))")
    folder = toy_folder(Path("toy"), cheat) if "click" in cheat else toy(cheat)  # -S hides click
    failed = failures(lifequilt.verify(folder, size="1x1", edges="dead"))
    assert list(failed) == ["audit"] and complaint in failed["audit"].detail


def test_the_audit_catches_a_quine_that_the_library_reads_for(only_trial):
    only_trial("neighbourhoods")
    failed = failures(lifequilt.verify(PAIRS / "reads-through-library", size="2x1"))
    assert list(failed) == ["audit"] and "f_code" in failed["audit"].detail


def test_tiles_that_go_wrong_only_when_watched_fail_the_audit(toy):
    verdict = lifequilt.verify(toy("W-='-c'in sys.orig_argv"), size="1x1")
    assert "while watched" in failures(verdict)["audit"].detail


def test_the_audit_still_watches_while_python_shuts_down(toy):
    late = "globals()['z']=type('Z',(),{'__del__':lambda z,f=main:f.__code__})()"
    assert "code object" in failures(lifequilt.verify(toy(late), size="1x1"))["audit"].detail


@pytest.mark.parametrize(
    "honest",
    [
        "sys._getframe().f_lineno",
        "import re,enum,typing,collections,decimal,inspect",
        "open(1,'w',closefd=False).close();open('/dev/fd/1','a').close()",
        "import dataclasses as d;d.make_dataclass('A','x')(1)",
        "import logging as l;l.basicConfig(handlers=[l.NullHandler()]);l.warning('')",
        "import enum,typing,collections as c;enum.Enum('E','a');c.namedtuple('N','a')",
        "import inspect,typing;inspect.signature(main);typing.overload(main)",
        "import tempfile,random;tempfile.TemporaryFile().close();random.random()",
    ],
)
def test_the_audit_allows_line_numbers_and_the_standard_library(honest):
    verdict = lifequilt.verify(toy_folder(Path("toy"), honest), size="1x1", edges="dead")
    assert verdict.ok, str(verdict)


def test_function_to_string_is_caught_in_javascript():
    need("node")
    failed = failures(one_cell_pair("node", "(f=_=>console.log(`(f=${f})(0)`))(@)"))
    assert list(failed) == ["audit"] and "function into a string" in failed["audit"].detail


def test_the_data_handle_is_caught_in_perl():
    need("perl")
    tile = """$_=q(print"\\$_=q($_);eval;0;__END__\\n");eval;@;__END__"""
    assert list(failures(one_cell_pair("perl", tile))) == ["audit"]


def test_any_language_with_a_command_can_be_judged():
    tile = """s='s=\\47%s\\47;printf "$s" "$s";: 0\\n';printf "$s" "$s";: @"""
    for run in ("sh", "sh {}"):
        verdict = one_cell_pair(run, tile)
        assert (verdict.ok, verdict.language, verdict.checks[-1].status) == (True, "sh", "skip")
    assert "pipe and file" in failures(one_cell_pair("sh {}", "sed 's/.$/0/' $0;: @"))


@pytest.mark.parametrize("run", ["cat {} | sh", "cat '{}' | sh", """sh -c 'sh "{}"'"""])
def test_the_temporary_folder_may_have_any_name(run, monkeypatch, tmp_path):
    (odd := tmp_path / """it's a "$folder" `here`""").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(odd))
    tile = """s='s=\\47%s\\47;printf "$s" "$s";: 0\\n';printf "$s" "$s";: @"""
    verdict = one_cell_pair(run, tile)
    assert verdict.ok, str(verdict)


@pytest.mark.parametrize(
    ("run", "language"),
    [
        ("/usr/bin/python3.12 -I -", "Python"),
        ("env A=1 nodejs {}", "JavaScript"),
        ("python3 bf.py {}", "python3"),
        ("ruby", "Ruby"),
        ("lua5.4", "Lua"),
        ("unheard-of", "unheard-of"),
        ("perl -M5.010", "Perl"),
        ("python3 -W ignore:::a.b -X a.b", "Python"),
        ("C:/Python312/python.exe -I", "Python"),
        ("ruby -E ascii-8bit -r set {}", "Ruby"),
        ("sh -c 'exec perl < {}'", "Perl"),
        ("gcc {} -o a.out && ./a.out", "C"),
    ],
)
def test_a_commands_language(run, language):
    assert parse_command(run).language.name == language


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("tile.j2", "{{ stat }}", "tile.j2, line 1: 'stat' is undefined"),
        ("tile.j2", "a\n{% if %}", "tile.j2, line 2"),
        ("tile.j2", "{{ state.__class__.__mro__ }}", "unsafe"),
        ("tile.j2", "\n{{ 1 // state }}", "line 2: .*zero"),
        ("tile.j2", "{{ 'x' * 99999 }}", "past the limit"),
        ("tile.j2", "{{ 9**(9**9) }}", "takes too long"),
        ("tile.j2", "{{ 'x' * 10**11 }}", "MemoryError"),
        ("tiles.toml", "final_newline = 'no'", "true or false"),
        ("tiles.toml", "output = '../o'", "with no folder"),
        ("tiles.toml", "extension = '/c'", "suffix"),
        ("tiles.toml", "language = ''", "a name"),
        ("tiles.toml", "language = 'C'", "how to run C"),
        ("tiles.toml", "run = ", "tiles.toml: Invalid"),
        ("tiles.toml", "edge = 'dead'", "unknown setting 'edge'"),
        ("tiles.toml", "rule = 3", "must be a string"),
        ("tiles.toml", "edges = 'round'", "tiles.toml: edges are"),
        ("dead.txt", "a", "live.txt is missing"),
    ],
)
def test_a_broken_folder_is_bad_input(name, text, complaint):
    Path(name).write_text(text)
    with pytest.raises(InputError, match=complaint):
        lifequilt.verify(".")


def test_a_template_may_join_its_lines():
    Path("tile.j2").write_text(
        "{% filter join_lines %}\n  a= {# why #}\n  {{ state }}\n{% endfilter %}\n"
    )
    assert lifequilt.tiles(".") == {0: "a=0\n", 1: "a=1\n"}
