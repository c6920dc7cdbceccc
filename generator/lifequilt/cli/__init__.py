"""The command line. Each command parses its flags, calls the API, and prints the result."""

import difflib
import errno
import sys

import click

from lifequilt.cli import grids, messages, sets, streams
from lifequilt.errors import LifequiltError, ProgramError
from lifequilt.wording import spell_as_flags

READER_GONE = 141  # as if killed by SIGPIPE


# Other names that people may try for each command.
GUESSES = {
    "evolve": ("run", "step", "play", "simulate", "next", "animate", "watch", "gif"),
    "generate": ("make", "new", "create", "build", "compile", "render", "tile"),
    "show": ("print", "view", "display", "read", "convert", "cat", "decode", "png"),
    "verify": ("check", "judge", "test", "validate"),
    "score": ("area", "size", "measure", "post"),
    "tiles": ("list", "sets", "ls"),
    "page": ("html", "web", "serve"),
    "--help": ("help",),
    "--version": ("version",),
}


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Suggest a command in place of one that is mistyped or guessed."""
        if args[0] not in self.commands and not ctx.resilient_parsing:
            meant = {guess: name for name, guesses in GUESSES.items() for guess in guesses}
            meant |= {name: name for name in (*GUESSES, *self.commands)}
            close = difflib.get_close_matches(args[0].lower(), meant, 1, cutoff=0.7)
            listed = f"The commands are {', '.join(self.list_commands(ctx))}."
            hint = f"Did you mean '{meant[close[0]]}'?" if close else listed
            ctx.fail(f"No such command {args[0]!r}. {hint}")
        return super().resolve_command(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lifequilt")
def lifequilt() -> None:
    """Game of Life patterns as programs that print their own next generation.

    \b
    Try:
      lifequilt generate glider -o glider.py
      python3 glider.py | lifequilt show -
      lifequilt evolve gosper-gun -n 100 --watch
    """


for command in (*grids.COMMANDS, *sets.COMMANDS):
    lifequilt.add_command(command)


def run() -> int:
    """Run a command, and turn whatever goes wrong into a message and an exit status."""
    streams.prepare()
    messages.install()
    spell_as_flags()
    try:
        return _invoke()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except LifequiltError as error:
        messages.say(f"error: {error}")
        return 1 if isinstance(error, ProgramError) else 2
    except MemoryError:
        messages.say("error: out of memory")
    except OSError as error:
        streams.abandon_stdout()
        # On Windows, writing to a pipe that has no reader gives EINVAL.
        if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and not error.filename):
            return READER_GONE
        messages.say(f"error: {error.filename or 'the output'}: {error.strerror or error}")
    return 2


def _invoke() -> int:
    try:
        with lifequilt.make_context("lifequilt", sys.argv[1:]) as context:
            lifequilt.invoke(context)
    except click.exceptions.Exit as request:
        return request.exit_code
    finally:
        sys.stdout.flush()
    return 0
