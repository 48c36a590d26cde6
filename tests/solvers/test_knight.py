import math
import sys
from functools import partial
from itertools import product
from random import Random

import pytest

from game.knight.model.problem import KnightProblem
from solvers.knight.existence import explain_no_tour
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import run_smart_search
from solvers.knight.smart.walk import Walk
from solvers.knight.solve import knightsTour
from solvers.knight.steps import AsBefore
from solvers.search import Strategy
from tests.checkers import can_finish, is_tour, replay


@pytest.mark.parametrize(
    ("rows", "cols"),
    [
        (1, 1),
        (1, 4),
        (2, 5),
        (3, 3),
        (3, 4),
        (4, 3),
        (3, 5),
        (6, 3),
        (3, 7),
        (8, 3),
        (4, 4),
        (4, 5),
    ],
)
def test_none_means_that_brute_force_finds_none(rows, cols):
    for start, closed in product(
        product(range((rows + 1) // 2), range((cols + 1) // 2)), (False, True)
    ):
        tour = knightsTour(rows, cols, start=start, closed=closed)
        assert (tour is not None) == can_finish(rows, cols, [start], closed)
        assert (
            is_tour(tour, start, closed)
            if tour
            else explain_no_tour(TourSpec(rows, cols, closed), start)
        )


@pytest.mark.parametrize(("rows", "cols"), [(3, 3), (3, 4), (5, 3), (4, 4), (3, 7)])
def test_plain_gives_the_same_verdicts(rows, cols):
    spec = TourSpec(rows, cols)
    for start in [None, (0, 1), (1, 1)]:
        problem = KnightProblem(spec, start)
        path, standing, _ = replay(partial(problem.search, Strategy.PLAIN), problem)
        assert (path is None) == (knightsTour(rows, cols, start=start) is None)
        assert [move[:2] for move in standing] == (path or [])


@pytest.mark.parametrize(
    ("rows", "cols"), [(6, 6), (3, 10), (3, 14), (16, 3), (4, 9), (5, 14), (12, 13)]
)
def test_every_start_of_each_family_of_boards(rows, cols):
    """The steps are honest, too: what stands at the end is the tour, number for number."""
    for start, closed in product(product(range(rows), range(cols)), (False, True)):
        spec = TourSpec(rows, cols, closed)
        problem = KnightProblem(spec, start)
        path, standing, _ = replay(partial(problem.search, Strategy.SMART), problem)
        assert (path is None) == (4 in (rows, cols) and (closed or start[0] in (1, 2)))
        if path:
            assert is_tour(spec.number_squares(path), start, closed)
            assert sorted(standing) == sorted((*square, n) for n, square in enumerate(path, 1))


@pytest.mark.parametrize("side", [15, 26, 27, 32, 41, 50, 52, 59, 60, 66, 74, 100])
def test_sides_that_defeat_simple_tie_breaks(side):
    assert is_tour(knightsTour(side, side), (0, 0))


@pytest.mark.parametrize("width", [3, 4, 5, 8])
def test_a_long_thin_board_is_walked_in_stretches_with_few_calls_waiting(width, monkeypatch):
    monkeypatch.setattr("solvers.knight.smart.sweep.STRETCH", 300)
    for start, closed in product([(0, 0), (0, 333)], (False, True)):
        spec = TourSpec(width, 600, closed)
        film = KnightProblem(spec, start).recording(Strategy.SMART)
        film.record(math.inf, lambda: True)
        if explain_no_tour(spec, start):
            continue
        assert is_tour(spec.number_squares(film.answer), start, closed)
        moment = film.moment_at(film.length)
        assert (
            sorted(moment.standing, key=lambda step: step.move.number)[-1].move.number
            == spec.squares
        )
        assert len(moment.standing) == spec.squares
        depths = []
        run_smart_search(spec, start, (), lambda _, depths=depths: depths.append(frames_waiting()))
        assert max(depths) < 1000


@pytest.mark.parametrize(
    "width", [3, 4, 5, *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 12))]
)
def test_a_long_thin_board_copies_most_jumps_and_still_reports_each(width):
    rng = Random(width)
    for closed in (False, True):
        length = 2 * rng.randint(20_000, 21_000) // width // 2 * 2
        start = (0, rng.randrange(length)) if rng.random() < 0.7 else (0, 0)
        spec = TourSpec(width, length, closed)
        if rng.random() < 0.5:
            spec, start = TourSpec(length, width, closed), start[::-1]
        if explain_no_tour(spec, start):
            continue
        steps, standing = [], []
        path = run_smart_search(spec, start, (), steps.append)
        assert is_tour(spec.number_squares(path), start, closed)
        for step in steps:
            if step.placing:
                standing.append(step.move)
            else:
                assert standing.pop() == step.move
        assert sorted((move.number, move.square) for move in standing) == list(enumerate(path, 1))
        assert any(isinstance(step.reason, AsBefore) for step in steps)


def test_the_search_of_a_thin_board_does_not_grow_with_its_length(monkeypatch):
    walks, cover = [], Walk.cover
    monkeypatch.setattr(Walk, "cover", lambda walk: walks.append(walk) or cover(walk))
    assert is_tour(knightsTour(3, 33_333), (0, 0))
    assert sum(walk.size for walk in walks) < 5000


def frames_waiting():
    frame, waiting = sys._getframe(), 0
    while frame := frame.f_back:
        waiting += 1
    return waiting


def test_random_boards():
    rng = Random(1)
    for _ in range(150):
        rows, cols = rng.sample([rng.choice((3, 4, 5, 7, 11, 20)), rng.randint(10, 100)], 2)
        start, closed = (rng.randrange(rows), rng.randrange(cols)), rng.random() < 0.5
        tour = knightsTour(rows, cols, start=start, closed=closed)
        assert (
            is_tour(tour, start, closed)
            if tour
            else explain_no_tour(TourSpec(rows, cols, closed), start)
        )


@pytest.mark.parametrize("spec", [TourSpec(5, 5), TourSpec(4, 6), TourSpec(5, 6, True)])
def test_a_begun_path_is_carried_on_whenever_it_can_be(spec):
    rng, verdicts = Random(2), set()
    tour, _, _ = replay(partial(KnightProblem(spec, (0, 0)).search, Strategy.SMART))
    for _ in range(40):
        path = tour[: rng.randint(9, spec.squares - 1)]
        for _ in range(rng.randint(0, 3)):
            path += rng.sample(
                onward := [s for s in spec.jumps(path[-1]) if s not in path], bool(onward)
            )
        verdicts.add(possible := can_finish(spec.rows, spec.cols, path, spec.closed))
        for strategy in Strategy:
            found, _, _ = replay(
                partial(KnightProblem(spec, path[0], tuple(path)).search, strategy)
            )
            assert (found is not None) == possible
            assert not found or (
                found[: len(path)] == path
                and is_tour(spec.number_squares(found), closed=spec.closed)
            )
    assert verdicts == {True, False}


def test_the_smallest_boards_and_the_reason_for_none():
    assert [knightsTour(0, 5), knightsTour(1, 1), knightsTour(5, 5, start=(0, 1))] == [
        None,
        [[1]],
        None,
    ]
    assert "colour" in explain_no_tour(TourSpec(5, 5), (0, 1))


@pytest.mark.parametrize(
    ("arguments", "wishes", "cause"),
    [
        ((-1, 5), {}, "rows"),
        ((5, "5"), {}, "cols"),
        ((1001, 1000), {}, "1,000,000"),
        ((5, 5), {"start": (5, 0)}, "off the"),
        ((5, 5), {"start": 3}, "pair"),
        ((5, 5), {"closed": "no"}, "closed"),
    ],
)
def test_bad_arguments_are_named(arguments, wishes, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        knightsTour(*arguments, **wishes)


@pytest.mark.parametrize("side", [6, 12, 20])
def test_an_open_tour_is_first_sought_without_the_cost_of_closing_it(side):
    _, _, steps = replay(
        partial(KnightProblem(TourSpec(side, side), (0, 0)).search, Strategy.SMART)
    )
    assert [step.move.number for step in steps[:3]] == [1, 2, 3]


@pytest.mark.parametrize(("start", "closed"), [((0, 0), False), ((57, 30), True)])
def test_a_large_board_searches_few_blocks_and_still_reports_every_jump(start, closed):
    spec = TourSpec(151, 130, closed)
    search = partial(run_smart_search, spec, start)
    path, standing, steps = replay(search, KnightProblem(spec, start))
    assert is_tour(spec.number_squares(path), start, closed)
    assert path == search() == [move.square for move in sorted(standing, key=lambda m: m.number)]
    assert sum(isinstance(step.reason, AsBefore) for step in steps) > 0.7 * spec.squares
