import pytest

from helpers import toy_folder
from lifequilt import judge


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    """Windows are tried for as long as there is time, which a test need not wait for."""
    monkeypatch.setattr(judge, "EFFORT", 0.3)


@pytest.fixture
def toy(tmp_path):
    return lambda *args, **options: toy_folder(tmp_path / "toy", *args, **options)
