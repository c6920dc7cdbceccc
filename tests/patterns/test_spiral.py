import pytest

import lifequilt
from helpers import cli, picture


def walked(n):
    """The spiral by walking it, turning right at a wall or a filled cell."""
    cells, x, y, dx, dy = {}, 0, 0, 1, 0
    for number in range(1, n * n + 1):
        cells[x, y] = number
        if not (0 <= x + dx < n and 0 <= y + dy < n) or (x + dx, y + dy) in cells:
            dx, dy = -dy, dx
        x, y = x + dx, y + dy
    return [[cells[x, y] for x in range(n)] for y in range(n)]


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 10, 11, 550])
def test_the_closed_form_matches_a_walk(n):
    assert lifequilt.spiral(n).tolist() == walked(n)


def test_the_command():
    assert cli("spiral", 3).stdout == "1 2 3\n8 9 4\n7 6 5\n"
    assert [cli("spiral", n).returncode for n in (0, -1, 10**6, "x")] == [2] * 4


def test_as_a_pattern():
    assert lifequilt.read("spiral:1") == picture(".")
    assert lifequilt.read("spiral:4") == picture(".OO. .O.O O... ...O")
    assert lifequilt.read("spiral:4", rule="moore") == picture("O234 3455 2766 O987", "torus")
    assert lifequilt.read("spiral:100").population == 1229
    assert lifequilt.show("spiral:2", rule="moore") == "12\n43\n"
