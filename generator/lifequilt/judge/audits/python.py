"""Run a Python program under an audit hook: `python -c <this text> PROGRAM`.

This is never imported. It runs in the interpreter of the tiles being judged, which may be older
than ours, and writes a line to stderr for each thing that honest tiles do not do.
"""
# It avoids pathlib, so that the program starts with no more modules loaded than usual.
# ruff: noqa: PTH105, PTH109, PTH120, PTH123

MYPY = False
if MYPY:
    from typing import Any


def _lifequilt_main(script_globals: "dict[str, object]") -> None:
    import os
    import sys

    path = sys.argv[1]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    os.replace(path + ".bait", path)
    library = os.path.dirname(os.__file__) + os.sep
    standard_modules = getattr(sys, "stdlib_module_names", None)
    # Tiles print while the interpreter shuts down, so the hook must use no global or builtin.
    stderr, write, current_frame, str_, bytes_ = os.dup(2), os.write, sys._getframe, str, bytes
    our_globals, directory, write_only = globals(), os.getcwd(), os.O_WRONLY
    harmless_files = (
        *("/dev/stdout", "/dev/stderr", "/dev/null", "/dev/urandom", "/dev/random", "nul"),
        *("/dev/fd/1", "/dev/fd/2", "/proc/self/fd/1", "/proc/self/fd/2"),
    )
    escape_events = (
        *("os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.fork", "os.startfile"),
        *("subprocess.", "_posixsubprocess.", "_winapi.CreateProcess", "ctypes.", "gc.get_"),
        *("sys.addaudithook", "sys.monitoring."),
    )
    # The only modules that may look at a code object: they never hand it to their caller.
    trusted_modules = (
        *("annotationlib", "dataclasses", "inspect", "logging", "typing"),
        *("warnings", "_py_warnings"),
    )

    def library_calls() -> "list[tuple[str, str]]":
        """Return the module and function of each library frame, back to the program's call."""
        frame, calls = current_frame(1).f_back, []
        while frame and frame.f_code.co_filename.startswith((library, "<frozen ")):
            calls.append((str_(frame.f_globals.get("__name__")), frame.f_code.co_name))
            frame = frame.f_back
        return calls

    def is_import(calls: "list[tuple[str, str]]") -> bool:
        return "_find_and_load" in [function for _, function in calls]

    def file_violation(name: str, flags: int, calls: "list[tuple[str, str]]") -> "str | None":
        if name in (path, "0"):
            return "opens its own file" if name == path else "reads its standard input"
        if name.isdigit() or flags & write_only or name in harmless_files:
            return None
        is_third_party = "-packages" in name
        is_bytecode = is_import(calls) and name.endswith(".pyc")  # its cache may be anywhere
        if (is_bytecode and not is_third_party) or (calls and calls[-1][0] == "tempfile"):
            return None
        is_absolute = name.startswith(("/", "\\")) or name[1:2] == ":"
        is_local = name.startswith(directory) or not is_absolute
        is_system_data = name.startswith(("/etc/", "/usr/share/")) or name.endswith(".zip")
        is_library = (name.startswith(library) and not is_third_party) or (calls and is_system_data)
        return None if (is_local or is_library) and ".." not in name else "opens the file " + name

    def hook(event: str, args: "tuple[Any, ...]") -> None:
        violation = None
        if event == "open":
            name = str_(args[0], "latin-1") if args[0].__class__ is bytes_ else str_(args[0])
            violation = file_violation(name, args[2], library_calls())
        elif event == "import":
            package = str_(args[0]).partition(".")[0]
            if standard_modules and package not in standard_modules and not library_calls():
                violation = "imports " + str_(args[0]) + ", which is not in the standard library"
        elif event == "object.__getattr__" and str_(args[1]).endswith(("_code", "__code__")):
            caller = current_frame(0).f_back
            if caller and caller.f_globals is our_globals:
                return
            calls = library_calls()
            # The module itself must name the attribute, and not take it from the program.
            names_it = caller and args[1] in caller.f_code.co_names + caller.f_code.co_consts
            is_trusted = calls and calls[0][0] in trusted_modules and names_it
            if not (is_trusted or is_import(calls)):
                violation = "reads a code object through " + str_(args[1])
        elif event == "mmap.__new__" and args[0] == 0:
            violation = "maps its standard input"
        elif event.startswith(escape_events) and not is_import(library_calls()):
            violation = "calls " + event + ", which could reach its source unseen"
        if violation:
            write(stderr, ("\nlifequilt-audit: " + violation + "\n").encode("ascii", "replace"))

    # The program gets a new module: the hook keeps ours alive, and tiles may print as theirs dies.
    program = sys.modules["__main__"] = type(sys)("__main__")
    del script_globals["_lifequilt_main"], script_globals["MYPY"]
    # Python removes these two names after a script's last line, and so do we.
    temporary = {"__file__": path, "__cached__": None}
    vars(program).update(script_globals, __doc__=None, **temporary)
    sys.argv[:] = [path]
    sys.addaudithook(hook)
    write(stderr, b"\nlifequilt-audit: watching\n")
    exec(code, vars(program))
    for name in temporary:
        vars(program).pop(name, None)


if __name__ == "__main__":
    _lifequilt_main(dict(globals()))
