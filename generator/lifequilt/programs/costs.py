"""Warn before a run that will be long or large. The estimates may be off by a small factor."""

import logging

from lifequilt.life.surface import ENDLESS
from lifequilt.limits import LONG_RUN_ADVICE, MAX_SIDE
from lifequilt.programs.forecast import Forecast, constant_size_forecast, forecast
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.tileset import Quilt, TileSet
from lifequilt.wording import option

log = logging.getLogger(__name__)

START_SECONDS = 0.01  # for CPython to start
SECONDS_PER_BYTE = 8e-9  # for it to read a program and print the next
LONG_SECONDS = 60
LARGE_BYTES = 10**9


def expected_run(first: Quilt, generations: int | None, until_settled: bool) -> Forecast:
    """Return the forecast for a run. Skip looking ahead if even the worst case is cheap."""
    grid = first.grid
    if generations is not None:
        growth = generations * grid.active_rule.radius if grid.surface == ENDLESS else 0
        widest = grid.box.grown(min(growth, MAX_SIDE))
        worst = constant_size_forecast(widest.width, widest.height, generations)
        if not growth and not until_settled:  # the worst case is the only one
            return worst
        if not _is_costly(first.tiles, worst):
            return constant_size_forecast(grid.width, grid.height, generations)
    return forecast(grid, generations, until_settled)


def warn_of_costs(tiles: TileSet, run: Forecast) -> None:
    """Warn if the run will take minutes or gigabytes, and suggest what to use instead."""
    fast = option("tiles", catalogue.DEFAULT)
    size = "{}x{} cells".format(*run.last_size)
    if (seconds := _seconds(tiles, run)) > LONG_SECONDS:
        runs = "a generation" if run.generations == 1 else f"{run.generations:,} generations"
        grows = run.cells[0][0] < run.cells[-1][0]
        extent = f", growing to about {size}," if grows else f" of {size}"
        advice = LONG_RUN_ADVICE
        if tiles.cost[0]:
            advice = f"the {tiles.name} tiles are small, and {fast} is quick"
        log.warning("%s%s may take about %s; %s", runs, extent, _duration(seconds), advice)
    if (memory := _memory(tiles, run)) > LARGE_BYTES:
        log.warning(
            "on %s a %s program needs about %.1f GB of memory; %s needs less",
            size,
            tiles.name,
            memory / 1e9,
            fast,
        )


def total_bytes(tiles: TileSet, run: Forecast) -> int:
    """Return about how much text a run's programs print."""
    return round(sum(cells * count for cells, count in run.cells)) * tiles.width * tiles.height


def _is_costly(tiles: TileSet, run: Forecast) -> bool:
    return _seconds(tiles, run) > LONG_SECONDS or _memory(tiles, run) > LARGE_BYTES


def _seconds(tiles: TileSet, run: Forecast) -> float:
    seconds_at_100x100, power = tiles.cost
    total = 0.0
    for cells, generations in run.cells:
        reading = SECONDS_PER_BYTE * cells * tiles.width * tiles.height
        stepping = seconds_at_100x100 * (cells / 10_000) ** power
        total += generations * (START_SECONDS + reading + stepping)
    return total


def _memory(tiles: TileSet, run: Forecast) -> float:
    return tiles.memory_per_byte * tiles.program_bytes(*run.last_size)


def _duration(seconds: float) -> str:
    """Return a time of a minute or more in words."""
    for length, unit in ((86_400, "days"), (3600, "hours"), (60, "minutes")):
        if seconds >= 1.5 * length:
            return f"{seconds / length:,.0f} {unit}"
    return "a minute"
