"""Run a Python program under an audit hook: `python -c <this text> PROGRAM`.

This is never imported. It runs in the interpreter of the tiles being judged, which may be older
than ours, and writes a line to stderr for each thing that honest tiles do not do.
"""


def _lifequilt_main() -> None:
    import os
    import sys

    path = sys.argv[1]
    with open(path, "rb") as file:  # noqa: PTH123 (pathlib would be loaded for the program too)
        code = compile(file.read(), path, "exec")
    library = os.path.dirname(os.__file__) + os.sep  # noqa: PTH120
    standard = getattr(sys, "stdlib_module_names", None)
    # Tiles print while the interpreter shuts down, so the hook must not need any global.
    report, write, current_frame, text = os.dup(2), os.write, sys._getframe, str
    escapes = (
        "os.system",
        "os.exec",
        "os.posix_spawn",
        "os.spawn",
        "subprocess.",
        "ctypes.",
        "gc.get_",
    )

    def importing() -> bool:
        """Whether the standard library is loading a module, which reads files and code."""
        frame = current_frame(1).f_back
        while frame and frame.f_globals.get("__name__", "__main__") != "__main__":
            if "importlib" in frame.f_globals["__name__"]:
                return True
            frame = frame.f_back
        return False

    def hook(event: str, args: "tuple[object, ...]") -> None:
        first = text(args[0]) if event in ("open", "import") else ""
        if event == "open":
            loading = first.startswith(library) and "-packages" not in first and ".." not in first
            if first in ("1", "2", "/dev/stdout", "/dev/null") or loading or first.endswith(".zip"):
                return
            deed = "opens its own file" if path in first else "opens the file " + first
        elif event == "import":
            if not standard or first.partition(".")[0] in standard or importing():
                return
            deed = "imports " + first + ", which is not in the standard library"
        elif event == "object.__getattr__" and text(args[1]).endswith(("_code", "__code__")):
            if importing():
                return
            deed = "reads a code object through " + text(args[1])
        elif event.startswith(escapes) and not importing():
            deed = "calls " + event + ", which could reach its source unseen"
        else:
            return
        write(report, ("\nlifequilt-audit: " + deed + "\n").encode("ascii", "replace"))

    # A module of its own: the hook keeps this one alive, and tiles may print as theirs dies.
    program = sys.modules["__main__"] = type(sys)("__main__")
    vars(program).update(__file__=path, __builtins__=sys.modules["builtins"])
    sys.argv[:] = [path]
    write(report, b"\nlifequilt-audit: watching\n")
    sys.addaudithook(hook)
    exec(code, vars(program))


if __name__ == "__main__":
    _lifequilt_main()
