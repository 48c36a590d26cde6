from functools import partial
from itertools import product

import pytest

from game.nim.model.problem import NimProblem
from solvers.nim.rules import Rules, apply_move, check_piles
from solvers.search import Strategy
from tests.checkers import mover_wins, replay

VARIANTS = list(product((1, 2, 3, None), (False, True)))


@pytest.mark.parametrize(("most", "misere"), VARIANTS)
def test_both_searches_and_the_arithmetic_agree_with_brute_force(most, misere):
    rules = Rules(most, misere)
    for piles in filter(any, product(range(4), range(3), range(4))):
        wins = mover_wins(piles, most, misere)
        assert rules.can_mover_win(piles) == wins
        for strategy in NimProblem.methods:
            problem = NimProblem(piles, rules)
            move, standing, _ = replay(partial(problem.search, strategy), problem)
            assert standing == []
            assert (move is not None) == wins
            assert move is None or not mover_wins(apply_move(piles, move), most, misere)


@pytest.mark.parametrize(("most", "misere"), [(None, False), (3, True)])
def test_the_largest_games_take_few_steps(most, misere):
    piles, rules = (18, 12, 8, 6, 4, 2), Rules(most, misere)
    move, _, steps = replay(partial(NimProblem(piles, rules).search, Strategy.SMART))
    assert len(steps) < 200_000
    assert move in (rules.find_winning_moves(piles) or [None])


@pytest.mark.parametrize(
    ("piles", "cause"), [([1] * 7, "6"), ([30, 21], "50"), ([0], "1 stick"), ([3, -1], "pile")]
)
def test_impossible_piles(piles, cause):
    with pytest.raises(ValueError, match=cause):
        check_piles(piles)
