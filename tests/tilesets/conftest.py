import os
from functools import cache

import pytest

from helpers import need, run


@pytest.fixture(autouse=True)
def quick_node(monkeypatch):
    monkeypatch.delenv("NODE_EXTRA_CA_CERTS", raising=False)  # it doubles Node's starting time


@pytest.fixture(params=["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"])
def cpython(request):
    """The path of each version of CPython."""
    return _behind_any_shim(need(f"python{request.param}"))


@cache
def _behind_any_shim(python):
    """Return the real interpreter: a version manager's shim takes five times as long to start."""
    return os.fsdecode(run([python, "-Ic", "import sys;print(sys.executable)"]).strip())
