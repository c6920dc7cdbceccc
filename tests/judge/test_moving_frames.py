"""Tiles that move their own frame."""

import pytest

import lifequilt
from helpers import failures

# Code for the toy tiles, which moves the frame before they step. GAIN is how many rows a side
# gains, given the dead rows at that side (a) and at the opposite one (b).
MOVE_FRAME = """live={(x,y)for y,r in enumerate(g)for x,v in enumerate(r)if v}
 gain=lambda a,b:GAIN
 def span(at,n):
  if not at:return range(n)
  a,b=min(at),n-1-max(at)
  return range(-gain(a,b),n+gain(b,a))
 columns,rows=span([x for x,y in live],W),span([y for x,y in live],H)
 g[:]=[[(x,y)in live for x in columns]for y in rows]
 W,H=len(columns),len(rows)"""
RIGHT_GAIN = "1 if a==0 else -(b==0 and a>1)"


def test_a_frame_that_moves_rightly_is_found_and_passes(toy, only_trial):
    only_trial("moving frames")
    verdict = lifequilt.verify(toy(MOVE_FRAME.replace("GAIN", RIGHT_GAIN)))
    assert (verdict.ok, verdict.edges) == (True, "endless")
    assert "pass  moving frames" in str(verdict)


@pytest.mark.parametrize(
    "gain",
    [
        pytest.param("a==0", id="never slides"),
        pytest.param("1 if a==0 else -(b==0 and a>0)", id="drops a row that is needed"),
        pytest.param("1 if a==0 else -(b==0 and a>2)", id="slides too late"),
        pytest.param("1 if a<2 else -(b==0)", id="grows too soon"),
        pytest.param("1 if a==0 else -(a>2 or b==0 and a>1)", id="shrinks"),
    ],
)
def test_a_frame_that_moves_wrongly_fails(gain, toy, only_trial, no_shrinking):
    only_trial("moving frames")
    verdict = lifequilt.verify(toy(MOVE_FRAME.replace("GAIN", gain)), edges="endless")
    assert list(failures(verdict)) == ["moving frames"]


@pytest.mark.parametrize(
    ("name", "rule", "size"),
    [
        ("fast", "Life", None),
        ("bold", "HighLife", None),
        ("fast", "R2,C3,M1,S5..9,B6..8,NM", "9x8"),
    ],
)
def test_the_built_in_endless_tiles_pass(name, rule, size):
    verdict = lifequilt.verify(name, rule=rule, edges="endless", size=size)
    assert {check.status for check in verdict.checks} == {"pass"}, str(verdict)


def test_a_program_is_scored_and_judged_by_its_tiles(only_trial):
    only_trial("neighbourhoods")
    lifequilt.generate("glider", "glider.py", tiles="bold")
    assert lifequilt.score("glider.py") == lifequilt.score("bold", edges="endless")
    verdict = lifequilt.verify("glider.py", size="2x2")
    assert (verdict.ok, verdict.name, verdict.edges) == (True, "bold", "endless")
