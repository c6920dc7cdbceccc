"""The colour of each state, shared by pictures and the terminal."""

import colorsys

from lifequilt.life.rules import Rule
from lifequilt.life.rules.unknown import UnknownRule

Colour = tuple[int, int, int]

PAPER: Colour = (250, 247, 240)
INK: Colour = (24, 34, 68)
FAINT: Colour = (150, 146, 138)


def palette(rule: Rule, highest: int = 0) -> list[Colour]:
    """Paper for dead and ink for live, then a different colour for each further state.

    `highest` is the highest state to be drawn, for cells whose rule is unknown or not theirs.
    """
    fits = highest < rule.alphabet.stop and not isinstance(rule, UnknownRule)
    alphabet = rule.alphabet if fits else range(max(highest + 1, 2))
    states = alphabet.stop
    if 0 not in alphabet:
        return [
            PAPER,
            *(_colour(n / len(alphabet), 0.62, (0.95, 0.72)[n % 2]) for n in range(len(alphabet))),
        ]
    # Dying cells cool from red through yellow to a pale blue.
    ages = [n / max(states - 3, 1) for n in range(states - 2)]
    return [PAPER, INK, *(_colour(0.02 + 0.58 * age, 0.8 - 0.4 * age, 0.9) for age in ages)]


def _colour(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    return red, green, blue
