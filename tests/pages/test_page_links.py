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
    menus,
    pixel,
    press,
    rle,
    step_to,
    wait_for_status,
)

RELEASED = "set=golf&cells=5_6bo_7bo_5b3o&size=13x13"  # the glider, as version 1.0 wrote it


def copied(tab):
    """Press Copy link, and return the link's part after the #."""
    press(tab, "Copy link")
    expect(tab.locator("#news")).to_contain_text(re.compile("Link copied|in the address bar"))
    return tab.evaluate("location.hash.slice(1)")


def follow(tab, link):
    go = """(link) => new Promise((done) => {
      addEventListener("hashchange", () => done());
      location.hash = link;
    })"""
    tab.evaluate(go, link)


def test_a_link_holds_the_whole_scene_and_survives_a_sentence(visit):
    name = "<img src=x onerror=alert(1)>.rle" if os.name == "posix" else "&lt;.rle"
    Path(name).write_text("x = 3, y = 3\nbo$2bo$3o!")
    tab = visit(name, tiles="javascript", margin="auto")
    assert tab.title() == f"{name} · lifequilt" and not tab.locator("img").count()
    step_to(tab, 6)
    link, saved = copied(tab), rle(tab)
    tab = visit("block", f"{link}).", edges="torus")
    assert (rle(tab), menus(tab)) == (saved, ["from", "endless", "javascript"])
    tab = visit("block", rule="HighLife")
    follow(tab, link)
    expect(tab.locator("#notice")).to_contain_text("for the rule B3/S23, but this page has B36/S23")


def test_a_link_keeps_ragged_rows(visit):
    program = tiled([[1, 1, 1], [1]], tile_set("visible"))
    Path("ragged.py").write_bytes(program)
    tab = visit("ragged.py")
    assert downloaded(visit(link=copied(tab))) == program


def test_a_released_link_opens_with_the_edges_that_it_had(visit):
    for edges, had in (None, "dead"), ("torus", "torus"):
        tab = visit("block", edges=edges)
        follow(tab, f"{RELEASED}.")
        assert rle(tab) == expected_rle("glider", 0, edges=had) and menus(tab)[2] == "golf"


def test_no_damaged_link_opens(visit):
    tab = visit(tiles="javascript")
    link = copied(tab)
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
    follow(tab, link[:-1])
    expect(tab.locator("#news")).to_have_text("The link's grid was not opened.")
    follow(tab, link)
    expect(tab.locator("#notice")).to_be_hidden()


def test_the_address_and_the_menus_always_describe_what_is_shown(visit):
    tab = visit("blinker", tiles="javascript")
    follow(tab, RELEASED)
    assert menus(tab) == ["from", "walls", "golf"]
    tab.go_back()
    wait_for_status(tab, 0, 3)
    assert menus(tab) == ["blinker", "endless", "javascript"]

    copied(tab)
    choose(tab, pattern="acorn")
    step_to(tab, 1)
    tab.reload()
    assert rle(tab) == expected_rle("acorn", 1)

    tab = visit("blinker", tiles="javascript")
    tab.touchscreen.tap(*pixel(tab, 2, 2))
    wait_for_status(tab, 0, 4)
    tab.reload()
    wait_for_status(tab, 0, 4)
