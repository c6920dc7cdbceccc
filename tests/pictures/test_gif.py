"""A PNG's text chunk, a GIF's frames, folded source, and notebooks."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageSequence

import lifequilt
from helpers import picture, tile_set
from lifequilt.pictures.colours import INK, PAPER
from lifequilt.pictures.gif import GifEncoder
from lifequilt.pictures.notebook import animation_html
from lifequilt.pictures.painting import quilt_painter
from lifequilt.pictures.style import Style
from lifequilt.tilesets.tileset import Quilt


def frames(file):
    with Image.open(file) as image:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]


def gif_in(html):
    return frames(io.BytesIO(base64.b64decode(re.search(r'base64,(.*?)"', html)[1])))


@pytest.mark.parametrize(
    ("options", "pixels"),
    [
        ({}, "24"),
        ({"width": 7}, "2"),
        ({"width": 2}, "0"),
        ({"view": "source"}, "0"),
        ({"rule": "/2/3"}, "0"),
    ],
)
def test_a_png_says_how_many_pixels_a_cell_has(options, pixels):
    lifequilt.show("glider", png="a.png", **options)
    with Image.open("a.png") as image:
        assert image.info["lifequilt-cell"] == pixels


def test_a_gif_is_no_larger_than_pillow_makes_it():
    lifequilt.evolve("gosper-gun", 15, gif="ours.gif")
    first, *later = frames("ours.gif")
    first.save("pillow.gif", save_all=True, append_images=later, duration=100, loop=0)
    assert Path("ours.gif").stat().st_size <= 1.02 * Path("pillow.gif").stat().st_size


@pytest.mark.parametrize("view", ["cells", "source"])
def test_an_animation_shows_each_generation_even_if_nothing_changed(view):
    grids = map(picture, ["O.. ...", "O.. ...", "..O .O.", "... ...", "OOO OOO"])
    quilts, style = [Quilt(grid, tile_set()) for grid in grids], Style(view)
    window = quilts[0].grid.box
    painted = [quilt_painter(q, style, window).paint(q.grid).convert("RGB") for q in quilts]
    shown = gif_in(animation_html(GifEncoder(quilts[0], style, 10, window), quilts))
    assert [f.tobytes() for f in shown] == [f.tobytes() for f in painted]


def test_tiles_of_two_sizes_that_take_turns_are_drawn_at_one_size():
    options = {"rule": "B0/S2", "tiles": "bold", "margin": "auto"}
    lifequilt.evolve(picture("O", "endless"), 2, gif="a.gif", view="source", **options)
    first, second, third = frames("a.gif")
    assert first.size == second.size and first.tobytes() != second.tobytes() != third.tobytes()


def test_the_plane_stays_still_and_a_glider_travels():
    lifequilt.evolve("glider", 40, gif="a.gif")
    pictures = frames("a.gif")
    corners = [np.argwhere((np.asarray(p)[::24, ::24] == INK).all(2)).min(0) for p in pictures]
    assert [corner.tolist() for corner in corners[::4]] == [[n, n] for n in range(5, 16)]
    in_notebook = gif_in(lifequilt.evolution("glider", 40)._repr_html_())
    assert [p.tobytes() for p in in_notebook] == [p.tobytes() for p in pictures]


def test_a_grid_in_a_notebook_has_its_rules_colours():
    grid = lifequilt.read("x = 3, y = 1, rule = WireWorld\nABC!")
    lifequilt.show(grid, png="a.png")
    (image,) = frames(io.BytesIO(grid._repr_png_()))
    assert image.tobytes() == frames("a.png")[0].tobytes()
    assert image.getpixel((0, 0)) == (30, 90, 220)


def test_a_tile_of_one_line_is_folded_and_keeps_all_its_text():
    lifequilt.show(picture("O"), png="a.png", tiles="golf", view="source", mono=True)
    (ours,) = frames("a.png")
    assert 0.8 < ours.width / ours.height < 1.25
    text, columns = lifequilt.tiles("golf")[1].strip(), ours.width // 6 - 2
    page, font = Image.new("RGB", ours.size, PAPER), ImageFont.load_default_imagefont()
    for y, left in enumerate(range(0, len(text), columns)):
        ImageDraw.Draw(page).text((0, 11 * y), text[left : left + columns], INK, font)
    assert ours.tobytes() == page.tobytes()


def test_a_grid_is_a_picture_in_a_notebook():
    (image,) = frames(io.BytesIO(picture("O.2 .O.")._repr_png_()))
    corners = np.asarray(image)[::24, ::24]
    assert (corners == INK).all(2).tolist() == [[True, False, False], [False, True, False]]
    assert tuple(corners[0, 2]) not in (INK, PAPER)
