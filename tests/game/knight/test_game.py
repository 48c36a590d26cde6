from itertools import product
from random import Random

import pytest

from game.knight.model.advice import advise
from game.knight.model.game import BACK, JUMP, KnightGame
from solvers.knight.rules import TourSpec
from tests.checkers import can_finish, is_tour


@pytest.mark.parametrize("side", [5, 6, 8])
def test_following_the_hints_finishes_a_tour_from_every_start_that_has_one(side):
    spec = TourSpec(side, side)
    for start in product(range(side), repeat=2):
        game = KnightGame(spec, start)
        if side == 5 and sum(start) % 2:
            assert "colour" in advise(spec, game.path).remark.because
            continue
        while not game.finished:  # no tour is remembered, so each hint is a search of its own
            game.play(JUMP, advise(spec, game.path).jump)
        assert is_tour(spec.numbered(game.path), start)


@pytest.mark.parametrize("spec", [TourSpec(5, 5), TourSpec(5, 6, True)])
def test_a_lost_tour_says_exactly_how_far_back_to_go(spec):
    rng, causes = Random(1), ""
    for _ in range(25):
        game = KnightGame(spec, (0, 0))
        for _ in range(9):
            game.play(JUMP, advise(spec, game.path).jump)
        for _ in range(rng.randint(2, 12)):
            game.play(JUMP, *rng.sample(sorted(game.onward()), bool(game.onward())))
        path = game.path
        advice = advise(spec, path)
        assert bool(advice.jump) == can_finish(*spec[:2], path, spec.closed)
        if advice.back_to:
            game.play(BACK, advice.back_to)
            kept = len(game.path)
            assert [can_finish(*spec[:2], path[:n], spec.closed) for n in (kept, kept + 1)] == [
                True,
                False,
            ]
            causes += advice.remark.because
    assert "dead end" in causes


def test_a_stranded_square_is_named():
    path = ((1, 2), (3, 3), (2, 1), (4, 2))
    advice = advise(TourSpec(6, 6), path)
    assert advice.trouble == ((0, 0),)
    assert "A1 is stranded" in advice.remark.because


def test_a_search_that_runs_out_of_time_claims_nothing():
    spec = TourSpec(8, 8)
    advice = advise(spec, ((0, 0), (1, 2)), steps=1 - 2 * spec.squares)
    assert advice.remark.title == "Cannot tell yet."
    assert advice.jump is None
    assert advice.back_to is None


def test_the_rules():
    game = KnightGame(TourSpec(5, 5), (0, 0))
    assert game.onward() == {(1, 2): 5, (2, 1): 5}
    game.play(JUMP, (1, 2))
    for square in ((0, 0), (1, 4), (9, 9)):
        with pytest.raises(ValueError, match=r"cannot jump|off the"):
            game.play(JUMP, square)
    with pytest.raises(ValueError, match="100"):
        KnightGame(TourSpec(101, 5), (0, 0))
