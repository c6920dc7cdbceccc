"""The audits: for each language, a hook that is loaded before a program and reports what it does.

A hook writes lines of `lifequilt-audit: WHAT` to stderr, and the first says `watching`. Once the
interpreter has loaded the program, the hook renames PROGRAM.bait to PROGRAM. Nothing honest opens
the bait, so its access time shows whether the program read its own file, by whatever route.
"""

from dataclasses import dataclass, field
from pathlib import Path

from lifequilt.running.languages import Language


@dataclass(frozen=True)
class Audit:
    """How the judge looks for a program that reads its own source only when it can."""

    passed: str  # the detail of a check that passes
    undetectable: str  # completes "the judge cannot detect ..."
    hook: str  # a file in this folder
    options: tuple[str, ...]  # the interpreter's options that load the hook's {path} or {text}
    forbidden: dict[str, str] = field(default_factory=dict)  # banned words, and what each does

    def hook_options(self) -> list[str]:
        """Return the interpreter's options that load the hook."""
        path = Path(__file__).with_name(self.hook)
        values = {"path": path.as_posix(), "text": path.read_text("ascii")}
        return [word.format(**values) for word in self.options]


PYTHON = Audit(
    "no file, stdin, code object or foreign module is read",
    "tiles that notice the audit hook and behave while it watches, or that reach their source "
    "by a route which raises no audit event",
    "python.py",
    ("-c", "{text}"),
)
PERL = Audit(
    "neither its file nor stdin is read; no DATA handle, source filter or foreign module",
    "tiles that notice the audit and behave, or that read another file",
    "perl.pl",
    ("-M5;BEGIN{{require q{{{path}}}}}",),
    dict.fromkeys(["__DATA__", "__END__"], "opens the DATA handle on the source"),
)
JAVASCRIPT = Audit(
    "no file, stdin or foreign module is read, and no function's text is used",
    "tiles that notice the audit and behave, or that take their source from an error's message",
    "javascript.cjs",
    ("--require", "{path}"),
)
RUBY = Audit(
    "no file, stdin, syntax tree or compiled code is read",
    "tiles that notice the audit and behave, or that use a gem",
    "ruby.rb",
    ("-r{path}",),
)
BY_INTERPRETER = {"python3": PYTHON, "perl": PERL, "node": JAVASCRIPT, "ruby": RUBY}


def audit_for(language: Language) -> Audit | None:
    """Return the audit for any version of a language, if there is one."""
    return BY_INTERPRETER.get(language.interpreter)
