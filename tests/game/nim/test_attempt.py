from itertools import product
from random import Random

import pytest

from game.engine.model.marks import as_read
from game.nim.model.advice import make_hint
from game.nim.model.attempt import TAKE, NimAttempt, Opponent, Setup, choose_computer_move
from game.nim.model.tree import make_game_tree
from solvers.nim.rules import Rules, apply_move
from solvers.trees import GameTree, NimGameTree
from tests.checkers import mover_wins

SMALL = [
    piles
    for piles in (*product(range(14)), *product(range(6), repeat=3), *product(range(3), repeat=6))
    if any(piles)
]


@pytest.mark.parametrize(("most", "misere"), list(product((1, 2, 3, 4, None), (False, True))))
def test_the_top_strength_and_the_hint_never_lose_a_won_position(most, misere):
    """Each move that it might choose leaves a lost position, so by induction it wins."""
    rules, rng = Rules(most, misere), Random(0)
    for piles in SMALL:
        moves = [choose_computer_move(piles, rules, Opponent.PERFECT, rng)]
        moves += hint_for(piles, rules).change.moves
        assert set(moves) <= set(rules.generate_moves(piles))
        if mover_wins(piles, most, misere):
            for move in moves + rules.find_winning_moves(piles):
                assert not mover_wins(apply_move(piles, move), most, misere)


def test_the_strengths_differ():
    rng = Random(0)
    right = [
        sum(choose_computer_move((20,), Rules(), s, rng) == (0, 2) for _ in range(200))
        for s in list(Opponent)[:3]
    ]
    assert right[0] + 20 < right[1] < right[2] == 200


def hint_for(piles, rules):
    return make_hint(NimAttempt(Setup(piles, rules)))


@pytest.mark.parametrize(
    ("piles", "rules", "nudge", "reason"),
    [
        ((5,), Rules(), "Count in threes.", "Two are left over."),
        ((3,), Rules(), "Count in threes.", "None is left over."),
        ((7,), Rules(3, True), "Set the last stick aside, and count in fours.", "Two are left"),
        ((5, 7), Rules(None), "Compare the two piles.", "Take these two, and the piles are equal."),
        ((3, 4, 5), Rules(None), "Split each pile into 4s, 2s and 1s.", "every column even"),
        ((1, 1, 4), Rules(None, True), "Only single sticks are left, or nearly.", "these three"),
    ],
)
def test_hints_teach_the_rule_that_applies(piles, rules, nudge, reason):
    hint = hint_for(piles, rules)
    assert as_read(hint.nudge.title) == nudge
    assert reason in as_read(hint.reasons[0].title)


@pytest.mark.parametrize(("misere", "winner"), [(False, 0), (True, 1)])
def test_the_last_stick_and_undo_past_the_computer(misere, winner):
    attempt = NimAttempt(Setup((4,), Rules(2, misere)))
    for take in (1, 1, 2):
        attempt.play(TAKE, (0, take))
    assert attempt.winner == winner
    attempt.undo()
    attempt.undo()
    assert attempt.piles == (4,)
    attempt.redo()
    assert attempt.piles == (2,)
    with pytest.raises(ValueError, match="legal"):
        attempt.play(TAKE, (0, 3))


def test_the_tree_is_the_courses_own_when_small():
    assert type(make_game_tree(Setup())) is NimGameTree
    assert isinstance(make_game_tree(Setup((50,))), GameTree)


def test_against_perfect_a_lost_position_advises_undoing():
    attempt = NimAttempt(Setup((10,)))
    for take in (2, 2, 1, 2):
        attempt.play(TAKE, (0, take))
    hint = make_hint(attempt)
    assert "Undo 2 turns" in as_read(hint.reasons[0].lines[-1])
    assert (hint.undos, hint.change) == (2, None)


@pytest.mark.parametrize("misere", [False, True])
def test_copying_is_advised_only_for_as_long_as_it_wins(misere):
    (reason,) = make_hint(NimAttempt(Setup((2, 3), Rules(None, misere)))).reasons
    assert ("leave just one in all" in str(reason.lines)) == misere


@pytest.mark.parametrize("misere", [False, True])
def test_even_columns_are_advised_only_for_as_long_as_they_win(misere):
    rules = Rules(None, misere)
    ending = as_read(hint_for((2, 3, 6), rules).reasons[-1].lines[-1])
    assert ("leave an odd number" in ending) == misere
    assert rules.can_mover_win((1, 1)) == misere, "two 1s are even, and lose only in misère"


@pytest.mark.parametrize("rules", [Rules(None), Rules(None, True), Rules(3), Rules(3, True)])
def test_the_columns_of_each_page_are_odd_or_even_as_its_title_says(rules):
    titles = set()
    for piles in product(range(1, 7), repeat=3):
        for page in (each for each in hint_for(piles, rules).reasons[1:] if each.table):
            worths = [int(row[0].split()[-1]) for row in page.table[1:-1]]
            assert (worths[0] ^ worths[1] ^ worths[2] != 0) == ("odd" in page.title)
            titles.add(page.title)
    assert len(titles) == 3


def test_the_nudge_names_the_largest_group_that_it_draws():
    hint = make_hint(NimAttempt(Setup((16, 3, 5), Rules(None, False))))
    assert hint.nudge.title == "Split each pile into 16s, 8s, 4s, 2s and 1s."
