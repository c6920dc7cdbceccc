"""Explanations: fragments that join to the tile's code, with the template's comments."""

import pytest

from lifequilt.life.rules.block import LIFE
from lifequilt.life.surface import PLANE
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.explaining import Fragment, explain_design
from lifequilt.tilesets.templating import render_builtin

OFFERED = [(d, s) for d in catalogue.CURRENT for s in d.surfaces if d.offers(LIFE, s)]


@pytest.mark.parametrize(("design", "surface"), OFFERED, ids=lambda value: value.name)
def test_fragments_join_to_the_code(design, surface):
    fragments = explain_design(design, LIFE, surface)
    code = render_builtin(design.template, **design.values(LIFE, surface))
    assert "".join(fragment.text for fragment in fragments) == code
    assert sum(bool(fragment.reason) for fragment in fragments) >= 5


def test_comments_come_from_imported_macros():
    fragments = explain_design(catalogue.design_for("visible", LIFE, PLANE), LIFE, PLANE)
    assert Fragment("g=[];", "The rows so far.") in fragments
