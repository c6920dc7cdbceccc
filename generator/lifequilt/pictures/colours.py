"""The colour of each state, shared by pictures and the terminal."""

import colorsys
import struct

from lifequilt.life.rule_files import Colourable
from lifequilt.life.rules import Rule
from lifequilt.life.rules.unknown import UnknownRule

Colour = tuple[int, int, int]

PAPER: Colour = (250, 247, 240)
INK: Colour = (24, 34, 68)
GREY: Colour = (150, 146, 138)
GOLLY_DEAD: Colour = (48, 48, 48)  # the background that a rule file's colours were chosen for


def palette(rule: Rule, highest: int = 0) -> list[Colour]:
    """Return a colour for each state: paper for dead, ink for live, and others for the rest.

    A rule file's own colours are used if it has any. `highest` is the highest state to be drawn,
    which matters if the rule is unknown or has too few states.
    """
    suits_rule = highest < rule.alphabet.stop and not isinstance(rule, UnknownRule)
    alphabet = rule.alphabet if suits_rule else range(max(highest + 1, 2))
    states = alphabet.stop
    if 0 not in alphabet:
        return [PAPER, *_hues(len(alphabet))]
    if suits_rule and isinstance(rule, Colourable) and rule.colours:
        colours = [GOLLY_DEAD, *_hues(states - 1)]
        for state, red, green, blue in struct.iter_unpack("4B", rule.colours):
            colours[state] = red, green, blue
        return colours
    # Dying cells cool from red through yellow to a pale blue.
    ages = [n / max(states - 3, 1) for n in range(states - 2)]
    return [PAPER, INK, *(_from_hsv(0.02 + 0.58 * age, 0.8 - 0.4 * age, 0.9) for age in ages)]


def blend(start: Colour, end: Colour, share: float) -> Colour:
    """Return the colour that lies `share` of the way from one to another."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _hues(count: int) -> list[Colour]:
    return [_from_hsv(n / count, 0.62, (0.95, 0.72)[n % 2]) for n in range(count)]


def _from_hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    return red, green, blue
