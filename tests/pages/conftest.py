import os
from itertools import count
from pathlib import Path

import pytest

import lifequilt
from browsing import PYODIDE, chromium, served
from helpers import need
from pages.driving import WINDOW, new_tab, no_script_errors


@pytest.fixture(scope="package")
def browser():
    with chromium(need("chromium")) as browser:
        yield browser


@pytest.fixture(scope="package")
def pyodide():
    if not PYODIDE.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Pyodide is missing: run npm ci")
    with served(PYODIDE) as url:
        yield url


@pytest.fixture(scope="package")
def no_pyodide(tmp_path_factory):
    with served(tmp_path_factory.mktemp("empty")) as url:
        yield url


@pytest.fixture(scope="package")
def shared_tab(browser):
    """One tab for all tests, as a new one costs far more than loading a page."""
    return new_tab(browser)


@pytest.fixture
def visit(shared_tab, no_pyodide):
    """Write a page and load it. Unless it is given a Pyodide, Python fails to load at once."""
    tab, numbers = shared_tab, count()

    def visit(source="glider", link="", host=None, pyodide=no_pyodide, **options):
        name = f"page-{next(numbers)}.html"  # at the same address, a link would not reload it
        lifequilt.page(source, name, pyodide=pyodide, **options)
        tab.goto((host or f"{Path.cwd().as_uri()}/") + name + (link and f"#{link}"))
        return tab

    with no_script_errors(tab):
        yield visit
    tab.context.unroute_all()
    if tab.viewport_size != WINDOW:
        tab.set_viewport_size(WINDOW)
