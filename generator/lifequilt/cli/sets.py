"""The commands that work on a tile set: tiles, score and verify."""

import json
from dataclasses import asdict
from typing import Any

import click

from lifequilt.cli.options import PATH, flags
from lifequilt.errors import InputError

SETS = "A SET is fast, golf, visible, perl, javascript, or a tile folder."
JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
FIXED = click.option("--size", metavar="WxH", help="The tiles are made for this one size of grid.")


@click.command(epilog=SETS)
@click.argument("name", metavar="[SET]", required=False)
@click.option("-o", "--output", type=PATH, metavar="DIR", help="Write the set as a tile folder.")
@flags("rule", "edges")
def tiles(name: str | None, output: str | None, **options: Any) -> None:
    """List the tile sets, print one, or write it as a folder."""
    from lifequilt import api
    from lifequilt.tilesets import catalogue
    from lifequilt.tilesets.tileset import state_name

    if name is None and output is None and not any(options.values()):
        print(catalogue.listing())
        return
    texts = api.tiles(name or catalogue.DEFAULT, output, **options)
    if output is None:
        print("\n".join(f"{state_name(state)}:\n{text}" for state, text in texts.items()), end="")


@click.command(epilog=SETS)
@click.argument("names", metavar="[SET]...", nargs=-1)
@JSON
@click.option("--post", is_flag=True, help="Verify one set, and print an answer for Code Golf.")
@FIXED
@flags("rule", "edges", "run")
def score(
    names: tuple[str, ...], as_json: bool, post: bool, size: str | None, **options: Any
) -> None:
    """Measure tile sets, beside the best known answers."""
    from lifequilt import api
    from lifequilt.judge import scores

    if post:
        if len(names) != 1 or as_json:
            raise InputError("--post takes exactly one set, and no --json: score golf --post")
        print(api.post(names[0], size=size, **options))
    elif size:
        raise InputError("an area does not depend on the grid; --size goes with --post")
    elif as_json:
        print(json.dumps([asdict(entry) for entry in api.score(*names, **options)], indent=2))
    else:
        print(scores.table(api.score(*names, **options)))


@click.command(epilog=SETS)
@click.argument("name", metavar="SET")
@JSON
@FIXED
@flags("rule", "edges", "run", "timeout")
def verify(name: str, as_json: bool, **options: Any) -> None:
    """Judge a tile set by the challenge's rules.

    The tiles are run with your rights. This is no sandbox.
    """
    from lifequilt import api

    verdict = api.verify(name, **options)
    checks = [{"ok": check.ok, **asdict(check)} for check in verdict.checks]
    report = {"ok": verdict.ok, **asdict(verdict), "checks": checks}
    print(json.dumps(report, indent=2) if as_json else verdict)
    if not verdict.ok:
        raise click.exceptions.Exit(1)


COMMANDS = (tiles, score, verify)
