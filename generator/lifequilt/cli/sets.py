"""The commands that work on a tile set: tiles, score, verify and explain."""

import json
from dataclasses import asdict
from typing import Any

import click

import lifequilt
from lifequilt.cli.options import PATH, flags
from lifequilt.errors import InputError

SET_HELP = "A SET is one that `lifequilt tiles` lists, a tile folder, or a program, for its tiles."
JSON_FLAG = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
FIXED_SIZE_FLAG = click.option(
    "--size", metavar="WxH", help="The tiles are made for this one size of grid."
)
RUN_FLAG = click.option(
    "--run",
    metavar="COMMAND",
    multiple=True,
    help="The interpreter. It gets the program on stdin, or in the file {}. "
    "Give several, and the tiles are judged under each.",
)


@click.command(epilog=SET_HELP)
@click.argument("name", metavar="[SET]", required=False)
@click.option("-o", "--output", type=PATH, metavar="DIR", help="Write the set as a tile folder.")
@click.option("--template", is_flag=True, help="With -o, write one commented tile.j2 to edit.")
@flags("rule", "edges")
def tiles(name: str | None, output: str | None, **options: Any) -> None:
    """List the tile sets, print one, or write it as a folder."""
    from lifequilt.cli.tables import plain_table
    from lifequilt.tilesets import catalogue
    from lifequilt.tilesets.tileset import state_name

    if name is None and output is None and not any(options.values()):
        print(plain_table(catalogue.listing()))
        return
    texts = lifequilt.tiles(name or catalogue.DEFAULT, output, **options)
    if output is None:
        print("\n".join(f"{state_name(state)}:\n{text}" for state, text in texts.items()), end="")


@click.command(epilog=SET_HELP)
@click.argument("names", metavar="[SET]...", nargs=-1)
@JSON_FLAG
@click.option("--post", is_flag=True, help="Verify one set, and print an answer for Code Golf.")
@FIXED_SIZE_FLAG
@RUN_FLAG
@flags("rule", "edges")
def score(
    names: tuple[str, ...],
    as_json: bool,
    post: bool,
    size: str | None,
    run: tuple[str, ...],
    **options: Any,
) -> None:
    """Measure tile sets, beside the best known answers."""
    from lifequilt.cli.tables import markdown_table
    from lifequilt.judge import scores

    if post:
        if len(names) != 1 or as_json:
            raise InputError("--post takes exactly one set, and no --json: score golf --post")
        print(lifequilt.post(names[0], size=size, run=run, **options))
        return
    if size:
        raise InputError("an area does not depend on the grid; --size goes with --post")
    # An area is the same under every command, so the last will do.
    results = lifequilt.score(*names, run=run[-1] if run else None, **options)
    if as_json:
        print(json.dumps([asdict(result) for result in results], indent=2))
    else:
        print(markdown_table(scores.COLUMNS, scores.table_rows(results)))


@click.command(epilog=SET_HELP)
@click.argument("name", metavar="SET")
@JSON_FLAG
@FIXED_SIZE_FLAG
@RUN_FLAG
@flags("rule", "edges", "timeout")
@click.option("--keep", type=PATH, metavar="DIR", help="Save the smallest failing run here.")
@click.option("--thorough", is_flag=True, help="Try every 3x6 window, and give slow tiles longer.")
@click.option("--watch", is_flag=True, help="Judge a folder again each time that it is saved.")
def verify(name: str, as_json: bool, watch: bool, **options: Any) -> None:
    """Judge a tile set by the challenge's rules.

    The tiles are run with your rights. This is no sandbox.
    """
    from lifequilt.api.sets import verdicts

    last_area = None
    for verdict in verdicts(name, **options) if watch else [lifequilt.verify(name, **options)]:
        checks = [{"ok": check.ok, **asdict(check)} for check in verdict.checks]
        report = {"ok": verdict.ok, **asdict(verdict), "checks": checks}
        print(json.dumps(report, indent=2) if as_json else verdict, flush=True)
        if watch and not as_json:
            change = f" ({verdict.area - last_area:+})" if verdict.area and last_area else ""
            now = f"area {verdict.area}{change}; " if verdict.area else ""
            print(f"{now}waiting for the next save (Ctrl-C to stop)\n", flush=True)
            last_area = verdict.area or last_area
    if not verdict.ok:
        raise click.exceptions.Exit(1)


@click.command(epilog=SET_HELP)
@click.argument("name", metavar="SET")
@flags("rule", "edges")
def explain(name: str, **options: Any) -> None:
    """Print a tile a fragment to a line, each with its reason."""
    print(lifequilt.explain(name, **options), end="")


COMMANDS = (tiles, score, verify, explain)
