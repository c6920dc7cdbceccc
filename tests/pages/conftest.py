import os
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import lifequilt
from browsing import FLAGS, PYODIDE, served
from helpers import need
from pages.driving import WINDOW, new_tab, no_script_errors


@pytest.fixture(scope="package")
def browser():
    # Optimising Pyodide's WebAssembly takes seconds, which these small programs never win back.
    flags = [*FLAGS, "--js-flags=--liftoff-only"]
    path = need("chromium")
    with sync_playwright() as driver, driver.chromium.launch(executable_path=path, args=flags) as b:
        yield b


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
