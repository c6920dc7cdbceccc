"""Drawing, undoing, looking and typing, in Chromium with touch."""

from playwright.sync_api import expect

import lifequilt
from helpers import picture, tile_set
from lifequilt.pages.reasons import tile_reasons
from pages.driving import (
    choose,
    menu_choices,
    pixel,
    press,
    saved_rle,
    saved_rows,
    step_to,
    touch,
    type_keys,
    wait_for_paint,
    wait_for_status,
)

SCREENS = [(320, 500), (375, 553), (412, 732), (667, 331), (844, 340), (768, 500), (900, 520)]

# The controls that are not wholly in the window, are covered, or are too small for a finger.
UNUSABLE_CONTROLS = """() => [
  ...document.querySelectorAll("button, select, input"),
].filter((control) => {
  const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
  const isInside = left >= 0 && top >= -8 && right <= innerWidth && bottom <= innerHeight;
  const isOnTop = control.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  return width && !(isInside && isOnTop && Math.min(width, height) >= 44);
}).map(({ id }) => id)"""

# How many pixels of the canvas have the colour of a live cell.
COUNT_LIVE_PIXELS = """(canvas) => canvas.getContext("2d")
  .getImageData(0, 0, canvas.width, canvas.height).data
  .filter((red, n, all) => n % 4 === 0 && red === 26 && all[n + 2] === 128).length"""

# Press each key, and note the card's code and reason, and whether it lies within the canvas.
READ_CARDS = """async (keys) => {
  const [cards, find] = [[], (id) => document.getElementById(id)];
  for (const key of keys) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await new Promise(requestAnimationFrame);
    const [card, stage] = ["reason", "quilt"].map((id) => find(id).getBoundingClientRect());
    const fits = card.height > 0 && card.top >= stage.top && card.bottom <= stage.bottom;
    cards.push([find("fragment").textContent, find("why").textContent, fits]);
  }
  return cards;
}"""


def zoom_level(tab):
    wait_for_paint(tab)
    return float(tab.get_by_role("slider", name="Zoom").input_value())


def live_pixels(tab):
    wait_for_paint(tab)
    return tab.locator("canvas").evaluate(COUNT_LIVE_PIXELS)


def test_run_pause_back_and_reset(visit):
    tab = visit("pulsar", tiles="javascript")
    press(tab, "Run")
    wait_for_status(tab, r"([3-9]|\d\d+)")
    press(tab, "Pause")
    number = int(tab.get_by_role("status").inner_text().split()[1])
    phases = list(lifequilt.evolution("pulsar", 2))
    assert lifequilt.read(saved_rle(tab)) == phases[number % 3]
    press(tab, "Back")
    wait_for_status(tab, number - 1)
    assert lifequilt.read(saved_rle(tab)) == phases[(number - 1) % 3]
    press(tab, "Reset")
    wait_for_status(tab, 0, 48)


def test_a_drag_draws_a_tap_toggles_and_reset_keeps_the_drawing_once(visit):
    tab = visit("blinker", tiles="javascript", size="5x5")
    tab.mouse.move(*pixel(tab, -2, -2))
    tab.mouse.down()
    tab.mouse.move(*pixel(tab, 4, -2))  # past the wall
    tab.mouse.up()
    tab.touchscreen.tap(*pixel(tab))
    touch(tab, [(1, 0)], [(1, 2)])  # it starts on a live cell
    tab.get_by_role("radio", name="Erase").check()
    touch(tab, [(0, -1)], [(0, -2)], [(1, -2)])
    drawn = "OO..O ..... .O.O. ...O. ...O."
    assert saved_rows(tab) == drawn
    step_to(tab, 1)
    press(tab, "Reset")
    assert saved_rows(tab) == drawn
    press(tab, "Reset")
    wait_for_status(tab, 0, 3)


def test_every_change_can_be_undone_and_redone(visit):
    tab = visit("blinker", tiles="javascript", margin="auto")
    seen = [(saved_rle(tab), menu_choices(tab))]
    for change in (
        lambda: step_to(tab, 1),
        lambda: tab.touchscreen.tap(*pixel(tab, -7, 2)),  # far outside the frame
        lambda: choose(tab, tiles="golf16"),
        lambda: choose(tab, tiles="fast"),
        lambda: choose(tab, edges="torus"),
        lambda: press(tab, "Reset"),
        lambda: choose(tab, pattern="an empty grid"),
    ):
        change()
        seen.append((saved_rle(tab), menu_choices(tab)))
    assert seen[2][0] == "#CXRLE Pos=-6,-1 Gen=1\nx = 10, y = 4, rule = B3/S23\n7bo$7bo$7bo$o!\n"
    assert seen[3][1] == ["blinker", "walls", "golf16"] and "Gen=1" in seen[4][0]
    for number, before in enumerate(reversed(seen[:-1])):
        press(tab, "Back") if number % 2 else type_keys(tab, "Control+z")
        assert (saved_rle(tab), menu_choices(tab)) == before
    press(tab, "Redo")
    type_keys(tab, "Control+Shift+z")
    assert (saved_rle(tab), menu_choices(tab)) == seen[2]


def test_the_empty_plane_can_be_drawn_on_anywhere(visit):
    tab = visit(tiles="javascript")
    choose(tab, pattern="an empty grid")
    tab.locator("canvas").focus()
    type_keys(tab, *["ArrowLeft"] * 20, "Enter", "ArrowLeft", "Enter")
    assert saved_rle(tab) == "#CXRLE Pos=-6,15\nx = 2, y = 1, rule = B3/S23\n2o!\n"


def test_a_long_run_forgets_only_generations_that_it_can_remake(visit):
    kept = visit().evaluate("""async () => {
      const { History } = await import("history.js");
      const grid = { box: { left: 0, top: 0, right: 2000, bottom: 1000 } };
      const history = new History({ grid, n: 0 });
      for (let n = 1; n < 100; n++) history.add({ grid, n, wasRun: n !== 20 });
      const kept = [];
      for (; history.present.n; history.undo()) kept.unshift(history.present.n);
      return kept;
    }""")
    assert kept == [19, 20, *range(92, 100)]


def test_the_view_follows_life_until_the_user_moves_it(visit):
    tab = visit("lwss", tiles="javascript")
    tab.set_viewport_size({"width": 375, "height": 553})
    at_first = live_pixels(tab)
    step_to(tab, 40)
    assert live_pixels(tab) > 0.9 * at_first > 0
    touch(tab, [(0, 0), (1, 0)], [(0, 0.5), (1, 0.5)])
    step_to(tab, 80)
    assert live_pixels(tab) == 0
    press(tab, "Cells")
    assert live_pixels(tab) > 0.9 * at_first


def test_a_cell_smaller_than_a_pixel_is_still_painted(visit):
    tab = visit(picture("O"), tiles="javascript", size="3001x101")
    assert live_pixels(tab) == 1


def test_every_way_of_zooming_leads_in_and_out_and_nothing_draws_by_accident(visit):
    tab = visit(tiles="javascript")
    tab.mouse.move(*pixel(tab))
    for way in (
        lambda: tab.mouse.wheel(0, -300),
        # One finger is well on its way before the other lands.
        lambda: touch(tab, [(2, 2)], [(1, 2)], [(1, 2), (3, 2)], [(-1, 2), (5, 2)]),
        lambda: type_keys(tab, "+"),
        lambda: press(tab, "Zoom in"),
    ):
        way()
        tab.wait_for_function("() => document.getElementById('zoom').value > 10")
        type_keys(tab, "0")
        assert zoom_level(tab) == 0
    type_keys(tab, "ArrowUp", *["ArrowLeft"] * 8, "1")  # which leaves the cursor off the screen
    wait_for_paint(tab)
    type_keys(tab, "d", "Enter", "m", "0")
    wait_for_paint(tab)
    touch(tab, [(2, 2)], [(4, 2)])
    wait_for_status(tab, 0, 5)
    expect(tab.get_by_role("button", name="Redo")).to_be_disabled()


def test_the_keys_work_whatever_has_the_focus(visit):
    tab = visit("blinker", tiles="javascript")
    tab.locator("canvas").focus()
    type_keys(tab, "ArrowUp", "Enter", "s")
    wait_for_status(tab, 1, 7)
    for control in ("#reset", "#pattern", "#set", "#speed"):
        tab.locator(control).focus()
        for name in ("Run", "Pause"):
            type_keys(tab, "Space")
            expect(tab.get_by_role("button", name=name, pressed=True)).to_be_visible()
        type_keys(tab, "b", "r")  # in a menu these would choose beacon, bold or r-pentomino
        assert menu_choices(tab) == ["blinker", "endless", "javascript"]
        step_to(tab, 2)


def test_everything_fits_every_screen_with_targets_for_a_finger(visit):
    for options in {}, {"rule": "/2/40"}:
        tab = visit("random:9x9:1", **options)
        expect(tab.get_by_role("button", name="Try again")).to_be_visible()
        for width, height in SCREENS:
            tab.set_viewport_size({"width": width, "height": height})
            size = tab.locator("html").evaluate("html => [html.scrollWidth, html.scrollHeight]")
            assert (size, tab.evaluate(UNUSABLE_CONTROLS)) == ([width, height], [])
            assert tab.locator("canvas").bounding_box()["height"] > 220


def test_a_card_quotes_the_tile_that_is_pointed_at_and_fits_the_smallest_stage(visit):
    tab = visit(picture(".O"), tiles="javascript")
    tab.set_viewport_size({"width": 320, "height": 500})
    press(tab, "Source")
    wait_for_paint(tab)
    tab.touchscreen.tap(*pixel(tab))
    expect(tab.locator("#fragment")).not_to_be_empty()
    tab.locator("canvas").focus()
    # The arrows go a fragment at a time, along the last line of the live tile and the dead one.
    cards = tab.evaluate(READ_CARDS, [*["ArrowDown"] * 9, "ArrowUp", *["ArrowLeft"] * 8])
    type_keys(tab, "Shift+ArrowLeft")
    cards += tab.evaluate(READ_CARDS, [*["ArrowRight"] * 8, *["ArrowLeft"] * 8])
    assert all(fits for _, _, fits in cards)
    reasons = {reason.text for reason in tile_reasons(tile_set("javascript"))[0]}
    assert {reason for code, reason, _ in cards if code} <= reasons
    assert {"eval(w+s+0);", "eval(w+s+1);"} <= {code for code, _, _ in cards}
