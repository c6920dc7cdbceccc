"""The command's entry point. It handles signals from the very start, so Ctrl-C is always quiet."""

import gc
import os
import signal
import sys
import time

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # no system has them all
CLEANUP_SECONDS = 1.0  # a second signal within this time is ignored


def main() -> None:
    """Run the command line. A signal becomes an exception, so that all cleanup code runs."""
    status, ignore_until = 0, 0.0

    def interrupt(number: int, _: object) -> None:
        nonlocal status, ignore_until
        if time.monotonic() >= ignore_until:
            status = status or 128 + number
            ignore_until = time.monotonic() + CLEANUP_SECONDS
            raise KeyboardInterrupt

    for name in STOP_SIGNALS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    # NumPy's linear algebra is never used, and starting its threads slows every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from lifequilt.cli import run

        sys.exit(run())
    finally:
        ignore_until = float("inf")
        gc.freeze()  # so that Python does not spend time on collecting garbage as it exits
        # An interrupted import may raise some other exception, so go by the signal alone.
        if status:
            sys.exit(status)


if __name__ == "__main__":
    main()
