"""A generation beside its floor, for rule files, functions, ranges and joined surfaces."""

from pathlib import Path

from measure import heading

# Sixteen states in a ring: a cell moves on when a neighbour is one state ahead.
CYCLIC = "\n".join(
    [
        "@RULE Cyclic\n@TABLE\nn_states:16\nneighborhood:Moore\nsymmetries:permute",
        *(f"var {name}={{{','.join(map(str, range(16)))}}}" for name in "abcdefg"),
        *(f"{n},{(n + 1) % 16},a,b,c,d,e,f,g,{(n + 1) % 16}" for n in range(16)),
    ]
)
FUNCTION = "states = 4\n\ndef rule(cell, neighbours):\n    return (cell + sum(neighbours)) % 4\n"


def rules(folder: Path) -> None:
    from run import GENERATION, generation  # which imports this module

    (folder / "Cyclic.rule").write_text(CYCLIC)
    (folder / "total.py").write_text(FUNCTION)
    cases = [
        ("WireWorld", "WireWorld", "dead"),
        ("a table of 16 states", str(folder / "Cyclic.rule"), "torus"),
        ("a function of 4 states", str(folder / "total.py"), "dead"),
        ("square, range 5", "Bosco", "torus"),
        ("square, range 100", "R100,C0,M1,S10350..15740,B9350..12360,NM", "torus"),
        ("diamond, range 100", "R100,C0,M1,S5612..9776,B5612..7585,NN", "torus"),
        ("circle, range 10", "R10,C3,S100-160,170,B120-150,NC", "dead"),
        ("Wolfram", "W110", "dead"),
        ("isotropic hexagonal", "B2o/S2m34H", "dead"),
        *(("Life", "Life", edges) for edges in ("klein", "cross", "sphere", "Tw+7,h")),
    ]
    heading("Rule files, ranges and surfaces", *GENERATION)
    for label, rule, edges in cases:
        for side in (158, 316):
            generation(folder, label, rule, edges, side)
