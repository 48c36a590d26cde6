"""Tours of boards with holes."""

from collections import Counter
from functools import cache, partial
from itertools import pairwise, product
from random import Random

import pytest

from solvers import knightsTour
from solvers.knight.existence import explain_no_tour
from solvers.knight.rules import TourSpec
from solvers.knight.smart import shaped
from solvers.knight.smart.links import Links
from solvers.knight.smart.loops import find_one_loop
from solvers.knight.solve import search
from solvers.pauses import countdown, run_while
from solvers.search import Strategy
from tests.checkers import replay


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


@pytest.mark.parametrize("patience", [pytest.param(1, marks=pytest.mark.slow), 40])
def test_a_restart_never_turns_a_tour_into_none(patience, monkeypatch):
    monkeypatch.setattr("solvers.knight.smart.shaped.PATIENCE", patience)
    rng = Random(patience)
    for _ in range(40):
        holes = rng.sample(list(product(range(4), range(5))), rng.randint(1, 4))
        spec = TourSpec(4, 5, rng.random() < 0.2, frozenset(holes))
        start = rng.choice([None, *spec.all_squares()])
        plain, smart = (search(spec, each, start) for each in (Strategy.PLAIN, Strategy.SMART))
        assert (plain is None) == (smart is None)


def narrow_boards(rng, count):
    """Those that no quick proof settles."""
    while count:
        size = rng.choice((3, 4, 4, 5)), rng.randint(10, 30)
        holes = rng.sample(list(product(*map(range, size))), rng.randint(1, 6))
        spec = TourSpec(*size, rng.random() < 0.4, frozenset(holes))
        start = rng.choice((None, rng.choice(list(spec.all_squares()))))
        if not explain_no_tour(spec, start):
            count -= 1
            yield spec, start


def test_narrow_boards_are_decided_in_few_steps():
    verdicts = set()
    for spec, start in narrow_boards(Random(5), 120):
        work = partial(search, spec, Strategy.SMART, start)
        path = run_while(countdown(30_000), work, "stalled")
        assert path != "stalled", (spec, start)
        if path:
            check_tour(spec.number_squares(path), spec.holes, start, spec.closed)
        verdicts.add(bool(path))
    assert verdicts == {True, False}


def test_joining_loops_agrees_with_brute_force():
    rng, verdicts = Random(2), Counter()
    for _ in range(200):
        size = rng.choice(((4, 5), (3, 7), (4, 4), (3, 8)))
        holes = rng.sample(list(product(*map(range, size))), rng.randint(1, 3))
        spec = TourSpec(*size, rng.random() < 0.3, frozenset(holes))
        squares = list(spec.all_squares())
        start = rng.choice(squares) if spec.closed or rng.random() < 0.7 else None
        if explain_no_tour(spec, start) or not (links := Links.of(spec, squares, start)):
            continue
        exists = tour_exists(squares, start, spec.closed)
        assert bool(find_one_loop(links)) == exists
        verdicts[exists] += 1
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize(
    ("size", "wall", "gaps", "exists"),
    [
        ((4, 20), 11, {(1, 11), (3, 12)}, False),
        ((30, 24), 11, {(2, 11), (9, 12), (14, 11), (14, 12), (23, 11), (27, 11)}, True),
    ],
)
def test_a_board_that_a_wall_nearly_splits_is_decided_in_few_steps(size, wall, gaps, exists):
    holes = frozenset(product(range(size[0]), (wall, wall + 1))) - gaps
    spec = TourSpec(*size, holes=holes)
    path = run_while(countdown(20_000), partial(search, spec, Strategy.SMART), "stalled")
    assert path != "stalled"
    assert bool(path) == exists
    if path:
        check_tour(spec.number_squares(path), holes, None, False)


def test_a_tour_that_only_joining_loops_finds_is_walked_step_by_step(monkeypatch):
    monkeypatch.setattr(shaped, "PATIENCE", 1)
    found = 0
    for spec, start in narrow_boards(Random(6), 40):
        path, standing, _ = replay(partial(search, spec, Strategy.SMART, start))
        assert [move.square for move in standing] == (path or [])
        if path:
            check_tour(spec.number_squares(path), spec.holes, start, spec.closed)
            found += 1
    assert found
