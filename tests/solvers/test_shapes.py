"""Tours of boards with holes."""

from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

from solvers import knightsTour
from solvers.knight.rules import TourSpec
from solvers.knight.solve import search
from solvers.search import Strategy


def tour_exists(squares, start, closed):
    near = {a: {b for b in squares if abs((a[0] - b[0]) * (a[1] - b[1])) == 2} for a in squares}

    @cache
    def extend(head, free, first):
        if not free:
            return first is None or first in near[head]
        return any(extend(square, free - {square}, first) for square in near[head] & free)

    firsts = [start] if start else squares[:1] if closed else squares
    return any(extend(s, frozenset(squares) - {s}, s if closed else None) for s in firsts)


def check_tour(grid, holes, start, closed):
    numbered = {n: (r, c) for r, row in enumerate(grid) for c, n in enumerate(row) if n}
    path = [numbered[n] for n in range(1, len(grid) * len(grid[0]) - len(holes) + 1)]
    assert not set(path) & set(holes)
    assert start in (None, path[0])
    assert all(abs((a[0] - b[0]) * (a[1] - b[1])) == 2 for a, b in pairwise(path + path[:closed]))


@pytest.mark.parametrize("size", [(2, 3), (3, 3), (3, 4), (4, 4), (3, 6), (5, 3)], ids=str)
def test_small_boards_agree_with_brute_force(size):
    rng, cells, found = Random(1), list(product(*map(range, size))), 0
    for _ in range(40):
        holes = rng.sample(cells, rng.randint(1, min(5, len(cells) - 1)))
        squares = [cell for cell in cells if cell not in holes]
        start, closed = rng.choice((None, rng.choice(squares))), rng.random() < 0.3
        grid = knightsTour(*size, start=start, closed=closed, holes=holes)
        assert (grid is not None) == tour_exists(squares, start, closed), (holes, start, closed)
        if grid:
            check_tour(grid, holes, start, closed)
            found += 1
    assert found


@pytest.mark.parametrize("closed", [False, True])
def test_the_largest_board_with_holes(closed):
    holes = [(row, col) for row in range(10, 20) for col in range(8, 22)]
    check_tour(knightsTour(30, 30, closed=closed, holes=holes), holes, None, closed)


@pytest.mark.parametrize(
    ("side", "wishes", "cause"),
    [
        (31, {"holes": [(0, 0)]}, "30 x 30"),
        (5, {"holes": [(5, 0)]}, "off the 5 x 5"),
        (5, {"holes": "A1"}, "list of"),
        (5, {"holes": (1, 2)}, "pair"),
        (5, {"holes": [(0, 0)], "start": (0, 0)}, "is a hole"),
    ],
)
def test_bad_holes_are_refused(side, wishes, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        knightsTour(side, side, **wishes)


@pytest.mark.parametrize("patience", [1, 40])
def test_a_restart_never_turns_a_tour_into_none(patience, monkeypatch):
    monkeypatch.setattr("solvers.knight.smart.shaped.PATIENCE", patience)
    rng = Random(patience)
    for _ in range(40):
        holes = rng.sample(list(product(range(4), range(5))), rng.randint(1, 4))
        spec = TourSpec(4, 5, rng.random() < 0.2, frozenset(holes))
        start = rng.choice([None, *spec.all_squares()])
        plain, smart = (search(spec, strategy, start) for strategy in Strategy)
        assert (plain is None) == (smart is None)
