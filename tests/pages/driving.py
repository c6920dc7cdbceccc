"""What the page's tests do in Chromium, and what they compare the results with."""

import time
from collections import deque
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

import lifequilt
from lifequilt.life import reference
from lifequilt.patterns.formats.writers import write_pattern

TIMEOUT = 120_000  # milliseconds
CELL = 48  # pixels, when a small grid is in view
WINDOW = {"width": 1100, "height": 900}
expect.set_options(timeout=TIMEOUT)

download_times = deque([0.0] * 9, maxlen=9)  # Chromium drops downloads past ten in a second


def new_tab(browser):
    tab = browser.new_page(viewport=WINDOW, reduced_motion="reduce", has_touch=True)
    tab.set_default_timeout(TIMEOUT)
    return tab


@contextmanager
def no_script_errors(tab):
    errors = []

    def note(error):
        errors.append(error.error)

    tab.context.on("weberror", note)
    yield
    tab.context.remove_listener("weberror", note)
    assert errors == []


def press(tab, *names):
    for name in names:
        tab.get_by_role("button", name=name).click()


def type_keys(tab, *names):
    for name in names:
        tab.keyboard.press(name)


def choose(tab, **choices):
    for menu, choice in choices.items():
        tab.get_by_label(menu.title(), exact=True).select_option(choice)


def open_link(tab, link):
    go = """(link) => new Promise((done) => {
      addEventListener("hashchange", () => done());
      location.hash = link;
    })"""
    tab.evaluate(go, link)


def menu_choices(tab):
    """Return the first word that each of the Pattern, Edges and Tiles menus shows."""
    return [text.split()[0] for text in tab.locator(".menus option:checked").all_inner_texts()]


def offered(tab, menu):
    options = tab.locator(f"#{menu} option:enabled")
    return options.evaluate_all("all => all.map(one => one.value)")


def wait_for_status(tab, generation, population=r"\d+"):
    """Wait for the status to show these numbers. `expect` would look only twice a second."""
    wait = """([words, timeout]) => new Promise((done, fail) => {
      const status = document.querySelector("[role=status]");
      const look = () => status.textContent.match(words) && done();
      new MutationObserver(look).observe(status, { childList: true, subtree: true });
      setTimeout(() => fail(Error(`the status is still ${status.textContent}`)), timeout);
      look();
    })"""
    tab.evaluate(wait, [f"^Generation {generation} Population {population}$", TIMEOUT])


def skip_time(tab, milliseconds):
    """Put the page's clock forward."""
    skip = """(milliseconds) => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + milliseconds;
    }"""
    tab.evaluate(skip, milliseconds)


def step_to(tab, generation):
    """Press Step as often as it takes, all at once."""
    click = """(last) => {
      const present = document.getElementById("generation").textContent.split(" ")[1];
      for (let n = present; n < last; n++) document.getElementById("step").click();
    }"""
    tab.evaluate(click, generation)
    wait_for_status(tab, generation)


def downloaded(tab, what="program"):
    time.sleep(max(download_times[0] + 1 - time.monotonic(), 0))
    with tab.expect_download() as download:
        press(tab, f"Download {what}")
    download_times.append(time.monotonic())
    return Path(download.value.path()).read_bytes()


def saved_rle(tab):
    return downloaded(tab, "RLE").decode()


def saved_rows(tab):
    """Return the rows of the page's grid, as `helpers.picture` takes them."""
    return " ".join(str(lifequilt.read(saved_rle(tab))).split())


def evolved(source, generations, **options):
    lifequilt.evolve(source, generations, output="evolved", **options)
    return Path("evolved").read_bytes()


def expected_rle(source, generations, **options):
    """Return the RLE that `evolve` would save, by the reference stepper."""
    grid = lifequilt.evolve(source, 0, **options)
    for _ in range(generations):
        grid = reference.step(grid)
    return write_pattern(grid, "rle")


def pixel(tab, across=0, down=0):
    """Return the pixel so many cells from the middle of the canvas."""
    box = tab.locator("canvas").bounding_box()
    return box["x"] + box["width"] / 2 + across * CELL, box["y"] + box["height"] / 2 + down * CELL


def touch(tab, *moments):
    """Move fingers over the canvas. Each moment lists where they are, in cells from its middle."""
    session, fingers = tab.context.new_cdp_session(tab), 0
    for places in (*moments, []):
        kind = "End" if not places else "Start" if len(places) > fingers else "Move"
        points = [dict(zip("xy", pixel(tab, *place), strict=True)) for place in places]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        fingers = len(places)
    session.detach()
    wait_for_paint(tab)


def wait_for_paint(tab):
    tab.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
