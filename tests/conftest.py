import pytest
from hypothesis import settings

pytest.register_assert_rewrite("helpers")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def quick_node(monkeypatch):
    monkeypatch.delenv("NODE_EXTRA_CA_CERTS", raising=False)  # it doubles Node's starting time
