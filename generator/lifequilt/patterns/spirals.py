"""Build the matrix of the numbers 1 to N squared, wound clockwise inward from the top left."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lifequilt.life.grid import Grid
from lifequilt.life.rules import Rule, has_dead
from lifequilt.limits import check_size


def spiral_rows(n: int) -> Iterator[NDArray[np.int64]]:
    """Yield each row of the matrix, computed directly.

    Ring k starts at its top left corner, after the 4k(n - k) numbers of the rings outside it.
    A cell on its top or right side is as far past that corner as its taxicab distance from it;
    one on the bottom or left is as far before the start of the next ring.
    """
    check_size(n, n)
    x = np.arange(n, dtype=np.int64)
    for y in range(n):
        ring = np.minimum(np.minimum(x, n - 1 - x), min(y, n - 1 - y))
        distance = x + y - 2 * ring
        corner, next_corner = (4 * k * (n - k) + 1 for k in (ring, ring + 1))
        yield np.where(y <= x, corner + distance, next_corner - distance)


def spiral_grid(n: int, rule: Rule) -> Grid:
    """Return the spiral with its primes live. If the rule has no dead state, cycle its states."""
    check_size(n, n)
    if not has_dead(rule):
        cycle = np.roll(np.array(rule.alphabet, np.uint8), 1)  # number 1 gets the first state
        states = np.resize(cycle, n * n + 1)
    else:  # the sieve of Eratosthenes
        states = np.ones(n * n + 1, np.uint8)
        states[:2] = 0
        for factor in range(2, n + 1):
            if states[factor]:
                states[factor * factor :: factor] = 0
    return Grid(n, n, b"".join(states[row].tobytes() for row in spiral_rows(n)))
