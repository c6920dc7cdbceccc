"""A post works for its readers as it stands, and holds nothing private."""

import re
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import lifequilt
from helpers import need, one_cell_pair, picture, run
from lifequilt.judge import post
from lifequilt.judge.verdict import Verdict
from lifequilt.running.commands import parse_command
from lifequilt.tilesets.tileset import state_name

QUINE = "exec(s:=\"print('exec(s:=%r);0'%s)\");@"


@pytest.fixture
def skip_judging(monkeypatch):
    """These tests are about the text, and need not wait for the judge."""

    def passed(sets, fixed):
        size = fixed and "{}x{}".format(*fixed)
        return Verdict("set", (), edges=sets[0].surface.name, fixed_size=size)

    monkeypatch.setattr(post, "judge", passed)


def blocks_of(text):
    return [token.content for token in MarkdownIt().parse(text) if token.type == "fence"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("golf", {}),
        ("golf16", {}),
        ("bold", {"edges": "endless"}),
        ("fast", {"rule": "moore"}),
        ("fast", {"rule": "345/2/12", "size": "5x4"}),
    ],
)
def test_a_reader_can_build_and_run_the_example_without_lifequilt(name, options, skip_judging):
    command, *blocks = blocks_of(lifequilt.post(name, **options))
    states = lifequilt.tiles(name, **{k: v for k, v in options.items() if k != "size"})
    for state, tile in zip(states, blocks, strict=False):
        Path(f"{state_name(state)}.txt").write_text(tile)
    builder, result = blocks[len(states) :][:2]
    run([sys.executable, "-IS"], builder.encode())
    Path("next.py").write_bytes(run(["sh", "-c", command]))
    after = lifequilt.read("next.py")
    assert after == lifequilt.evolve("program.py", check=True)
    if len(states) > 10:
        assert after.to_array().tolist() == [eval(row)[0] for row in result.splitlines()[1:-1]]
    else:
        assert after == picture(result, after.edges)


@pytest.mark.parametrize("score", lifequilt.score(), ids=lambda s: f"{s.name}-{s.edges}")
def test_no_explanation_points_to_our_manual(score):
    text = lifequilt.explain(score.name, edges=score.edges)
    assert not re.findall(r"manual|docs/|\w\.md\b|\w\.j2\b", text)


def test_reasons_have_the_languages_own_comment_marks(skip_judging):
    need("node")
    explanation = blocks_of(lifequilt.post("javascript"))[-1]
    assert re.search(r"(?m)^w= +// \w", explanation) and "  # " not in explanation


@pytest.mark.parametrize(
    "run",
    [
        "env TOKEN=secret perl",
        "env 'TOKEN=top secret' perl",
        "TOKEN='top secret' perl | cat",
        'export TOKEN="top $(echo secret | cat)"; perl',
        "TOKEN=$(echo secret) perl {} && true",
        "env 'TOKEN=top secret' perl | cat",
        """sh -c 'TOKEN="top secret" perl'""",
        """true && sh -c 'TOKEN="top secret" perl'""",
        "docker run --env=TOKEN=secret -eTOKEN=secret perl",
    ],
)
def test_a_public_command_hides_the_values_of_variables(run):
    public = parse_command(run).public
    assert "secret" not in public and "TOKEN=..." in public and "perl" in public


@pytest.mark.parametrize("run", ["gcc -std=c99 {}", "python3 -c 'f=open(0);exec(f.read())'"])
def test_an_option_or_code_is_not_taken_for_a_variable(run):
    assert parse_command(run).public == run


def test_neither_a_post_nor_its_refusal_shows_a_variables_value(caplog):
    one_cell_pair(None, QUINE)
    commands = [f"env TOKEN=secret {sys.executable} {flag}" for flag in ("-I", "-S")]
    text = lifequilt.post(".", run=commands)
    assert "TOKEN=..." in text and "secret" not in text + caplog.text
    with pytest.raises(lifequilt.ProgramError) as refusal:
        lifequilt.post(".", run="env TOKEN=secret false")
    assert "secret" not in str(refusal.value)
