import pytest

from helpers import need


@pytest.fixture(params=["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"])
def cpython(request):
    """The path of each version of CPython."""
    return need(f"python{request.param}")
