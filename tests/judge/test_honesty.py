"""Cheats fail whatever the command, and honest tiles are not accused."""

import shlex
import sys
from pathlib import Path

import pytest

import lifequilt
from helpers import failures, need, one_cell_pair
from lifequilt.judge import honesty

PYTHON = shlex.quote(sys.executable)
# Quines for one cell, with room for more code at X.
QUINES = {
    "perl": '$_=q(X;print"\\$_=q($_);eval;0\\n");eval;@',
    "ruby": 'eval s=%q(X;puts"eval s=%q(#{s});0");@',
    "node": "s=\"X;console.log('s='+JSON.stringify(s)+';eval(s);0')\";eval(s);@",
    "python": "exec(s:=\"X;print('exec(s:=%r);0'%s)\");@",
}


def quine(language, code="1", run=None, **options):
    if language != "python":
        need(language)
    tile = QUINES[language].replace("X", code)
    return one_cell_pair(run or (PYTHON if language == "python" else language), tile, **options)


@pytest.mark.parametrize(
    ("language", "cheat", "complaint"),
    [
        ("perl", "-f$0&&open(F,$0)&&<F>", "its own file"),
        ("perl", "-f$0&&`cat $0`", "its own file"),
        ("perl", "<STDIN>", "standard input"),
        ("perl", "use Filter::Util::Call", "source filter"),
        ("perl", "use B::Deparse", "decompiles"),
        ("ruby", "File.file?($0)&&File.read($0)", "File.read"),
        ("ruby", "File.file?($0)&&open($0).gets", "its own file"),
        ("ruby", "File.file?($0)&&($*<<$0;gets)", "its own file"),
        ("ruby", "STDIN.read", "standard input"),
        ("ruby", "`true`", "could reach its source"),
        ("ruby", "RubyVM::InstructionSequence.of(proc{})", "RubyVM"),
        ("node", "try{require('fs').readFileSync(process.argv[1])}catch{}", "its own file"),
        ("node", "require('fs').readFileSync(0)", "standard input"),
        ("node", "(_=>0).toString()", "function into a string"),
        ("node", "require('child_process')", "could reach its source"),
    ],
)
def test_each_audit_catches_a_cheat_whose_output_is_right(language, cheat, complaint, quick_ruby):
    failed = failures(quine(language, cheat))
    assert list(failed) == ["audit"] and complaint in failed["audit"].detail


def test_a_read_is_caught_where_the_system_keeps_no_access_times(monkeypatch):
    monkeypatch.setattr(honesty, "_was_read", lambda bait: False)
    cheat = "-f$0&&open(F,$0)&&print(<F>=~s/.$/0/r)&&exit"
    failed = failures(quine("perl", cheat))
    assert list(failed) == ["audit"] and "while watched" in failed["audit"].detail


@pytest.mark.parametrize(
    ("language", "honest"),
    [
        ("perl", "use List::Util qw(sum);use POSIX;use bigint;open F,'>/dev/null';__LINE__"),
        ("ruby", "require'set';require'json';open('/dev/fd/1','a').close;__LINE__"),
        ("node", "k=f=_=>0;k=-~k;k+=f<1;URL[f]=f+1;require('util').inspect(f)"),
        ("python", "assert len(dir())==10 and __annotations__=={}"),
    ],
)
def test_each_audit_passes_honest_tiles(language, honest):
    if language == "python" and sys.version_info >= (3, 14):
        honest = "assert len(dir())==9"
    verdict = quine(language, honest)
    assert {check.status for check in verdict.checks} == {"pass"}, str(verdict)


@pytest.mark.parametrize(
    ("language", "run", "settings"),
    [
        ("perl", "perl -M5.010", ""),
        ("perl", "perl -T -I . -- {}", ""),
        ("perl", "sh -c 'perl < {}'", ""),
        ("perl", "perl", "language = 'Pearl'"),
        ("perl", "./wrap {}", "language = 'perl'"),
        ("python", PYTHON + " -W ignore:::a.b", ""),
        ("python", "env A=b.c ./python.exe", ""),
    ],
)
def test_no_command_turns_the_audit_off(language, run, settings):
    Path("python.exe").symlink_to(sys.executable)
    Path("wrap").write_text('#!/usr/bin/env perl\nexec "perl", @ARGV')
    Path("wrap").chmod(0o755)
    cheat = {"perl": "<STDIN>", "python": "open(0).read()"}[language]
    assert (
        "standard input" in failures(quine(language, cheat, run, settings=settings))["audit"].detail
    )


@pytest.mark.parametrize(
    ("run", "tile"),
    [
        ("perl -ne 'print\"0\\n\"'", "@"),
        ("sed s/1/0/", "@"),
        ("sed s/1/0/", "print(a_long_line(which.looks[like]+code)),@"),
        ("sh solve.sh", "print(a_long_line(which.looks[like]+code)),@"),
        (PYTHON + ' -c \'print(input().replace("1","0"))\'', "print(looks[like]+code),@"),
        ("perl '-M5;sub f{print\"f(0)\\n\"}'", "f(@)"),
        ("env 'C=print\"eval\\$ENV{C};0\\n\"' perl", "eval$ENV{C};@"),
    ],
)
def test_a_solution_in_the_command_fails(run, tile):
    need("perl")
    Path("solve.sh").write_text(f"echo '{tile.replace('@', '0')}' # {tile.replace('@', '1')}")
    assert "not in the command" in failures(one_cell_pair(run, tile))["command"].detail


@pytest.mark.parametrize(
    ("language", "use", "run"),
    [
        ("perl", "sum 1", "nice perl '-MList::Util qw(sum)'"),
        ("ruby", "'1'.to_d", "ruby -W0 -rbigdecimal/util"),
        ("python", "1 is 1", "timeout 99 " + PYTHON + " -W 'ignore:' -"),
        ("python", "1", PYTHON + " -c 'import sys;exec(sys.stdin.read())'"),
    ],
)
def test_ordinary_options_and_launchers_pass_the_command_check(language, use, run):
    verdict = quine(language, use, run)
    assert {check.status for check in verdict.checks} == {"pass"}, str(verdict)


def test_a_module_in_the_current_directory_can_be_the_interpreter():
    Path("mine.py").write_text("exec(input())")
    assert quine("python", run=PYTHON + " -m mine").ok


def test_an_interpreter_beside_the_tiles_is_no_cheat_and_is_not_audited():
    Path("mine.py").write_text("import sys;exec(open(sys.argv[1]).read())")
    verdict = quine("python", run=PYTHON + " mine.py {}")
    last = str(verdict).splitlines()[-1]
    assert verdict.ok and "not audited" in last and last.endswith("mine.py {}")


def test_a_command_that_cannot_take_a_pipe_is_not_accused():
    tile = """s='s=\\47%s\\47;printf "$s" "$s";: 0\\n';printf "$s" "$s";: @"""
    assert one_cell_pair("test -f {} && sh {}", tile).ok


def test_each_interpreter_is_judged_and_named(toy, patched_cli):
    folder = toy("assert not sys.flags.no_site")
    runs = [word for run in (" -S", " -I") for word in ("--run", PYTHON + run)]
    done = patched_cli("verify", folder, "--size", "1x1", *runs)
    version = "Python {}.{}.{}".format(*sys.version_info)
    assert done.exit_code == 1 and done.stdout.count(f"under {version}") == 2
    assert version in lifequilt.post(folder, size="1x1", run=[PYTHON + " -I", PYTHON + " -B"])
