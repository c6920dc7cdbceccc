"""The reference stepper: a second opinion that checks programs and never stands in for one."""

from lifequilt.life.grid import Grid
from lifequilt.life.rules import Rule
from lifequilt.life.surface import surface_named


def step(grid: Grid, rule: Rule) -> Grid:
    """The next generation."""
    padded = surface_named(grid.edges).pad(grid.to_array(), rule.radius)
    return Grid.from_array(rule.step(padded), grid.edges)
