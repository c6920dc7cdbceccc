"""Links, and the address bar, in Chromium."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from helpers import tile_set, tiled
from pages.driving import (
    choose,
    downloaded,
    expected_rle,
    menu_choices,
    open_link,
    pixel,
    press,
    saved_rle,
    step_to,
    wait_for_status,
)

OLD_LINK = "set=golf&cells=5_6bo_7bo_5b3o&size=13x13"  # the glider, as version 1.0 wrote it


def copy_link(tab):
    """Press Copy link, and return the link's part after the #."""
    press(tab, "Copy link")
    expect(tab.locator("#news")).to_contain_text(re.compile("Link copied|in the address bar"))
    return tab.evaluate("location.hash.slice(1)")


def test_a_link_holds_the_whole_scene_and_ignores_punctuation_after_it(visit):
    name = "<img src=x onerror=alert(1)>.rle" if os.name == "posix" else "&lt;.rle"
    Path(name).write_text("x = 3, y = 3\nbo$2bo$3o!")
    tab = visit(name, tiles="javascript", margin="auto")
    assert tab.title() == f"{name} · lifequilt" and not tab.locator("img").count()
    step_to(tab, 6)
    link, saved = copy_link(tab), saved_rle(tab)
    tab = visit("block", f"{link}).", edges="torus")
    assert (saved_rle(tab), menu_choices(tab)) == (saved, ["from", "endless", "javascript"])
    tab = visit("block", rule="HighLife")
    open_link(tab, link)
    expect(tab.locator("#notice")).to_contain_text("for the rule B3/S23, but this page has B36/S23")


def test_a_link_keeps_ragged_rows(visit):
    program = tiled([[1, 1, 1], [1]], tile_set("visible"))
    Path("ragged.py").write_bytes(program)
    tab = visit("ragged.py")
    assert downloaded(visit(link=copy_link(tab))) == program


def test_a_released_link_opens_with_the_edges_that_it_had(visit):
    for edges, had in (None, "dead"), ("torus", "torus"):
        tab = visit("block", edges=edges)
        open_link(tab, f"{OLD_LINK}.")
        assert saved_rle(tab) == expected_rle("glider", 0, edges=had)
        assert menu_choices(tab)[2] == "golf"


def test_no_damaged_link_opens(visit):
    tab = visit(tiles="javascript")
    link = copy_link(tab)
    damaged = [
        *(link[:end] for end in range(1, len(link))),
        *(link[:at] + link[at + 1 :] for at in range(len(link))),
        link.replace("3o", "2o"),
        "set=<img src=x>&cells=o&size=3x3",
        "set=__proto__&cells=o&size=3x3",
        "cells=alert(1)&size=9x9",
        "cells=C&size=3x3",
        "cells=99999999999o&size=3x3",
        "cells=o&size=99999x99999",
        "cells=o",
    ]
    opened = """async (links) => {
      const { sceneInLink } = await import("links.js");
      return links.filter((link) => { try { return sceneInLink(link) } catch {} });
    }"""
    assert tab.evaluate(opened, [link, *damaged]) == [link]
    open_link(tab, link[:-1])
    expect(tab.locator("#news")).to_have_text("The link's grid was not opened.")
    open_link(tab, link)
    expect(tab.locator("#notice")).to_be_hidden()


def test_the_address_and_the_menus_always_describe_what_is_shown(visit):
    tab = visit("blinker", tiles="javascript")
    open_link(tab, OLD_LINK)
    assert menu_choices(tab) == ["from", "walls", "golf"]
    tab.go_back()
    wait_for_status(tab, 0, 3)
    assert menu_choices(tab) == ["blinker", "endless", "javascript"]

    copy_link(tab)
    choose(tab, pattern="acorn")
    step_to(tab, 1)
    tab.reload()
    assert saved_rle(tab) == expected_rle("acorn", 1)

    tab = visit("blinker", tiles="javascript")
    tab.touchscreen.tap(*pixel(tab, 2, 2))
    wait_for_status(tab, 0, 4)
    tab.reload()
    wait_for_status(tab, 0, 4)
