from functools import partial
from itertools import groupby, pairwise, product
from random import Random

import pytest

from game.nim.model.advice import advise
from game.nim.model.game import TAKE, NimGame, Opponent, Setup, computer_move
from game.nim.model.marks import Marks
from game.nim.model.problem import NimProblem
from game.nim.model.tree import game_tree, lay_out, lines_in_view
from solvers.nim.rules import Rules, after
from solvers.search import Strategy
from solvers.trees import GameTree, NimGameTree
from tests.checkers import mover_wins, replay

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
        moves = [computer_move(piles, rules, Opponent.PERFECT, rng), advise(piles, rules).move]
        assert set(moves) <= set(rules.moves(piles))
        if mover_wins(piles, most, misere):
            for move in moves + rules.winning_moves(piles):
                assert not mover_wins(after(piles, move), most, misere)


def test_the_strengths_differ():
    rng = Random(0)
    right = [
        sum(computer_move((20,), Rules(), s, rng) == (0, 2) for _ in range(200))
        for s in list(Opponent)[:3]
    ]
    assert right[0] + 20 < right[1] < right[2] == 200


def test_hints_teach_the_rule_that_applies():
    assert "multiple of 3" in advise((5,), Rules()).remark.because
    assert "one more than a multiple of 4" in advise((7,), Rules(3, True)).remark.because
    assert advise((5, 7), Rules(2)).table == (2, 1)
    assert "exception" in advise((1, 1, 4), Rules(None, True)).remark.because
    assert advise((3,), Rules()).remark.title == "Every move loses."


@pytest.mark.parametrize(("misere", "winner"), [(False, 0), (True, 1)])
def test_the_last_stick_and_undo_past_the_computer(misere, winner):
    game = NimGame(Setup((4,), Rules(2, misere)))
    for take in (1, 1, 2):
        game.play(TAKE, (0, take))
    assert game.winner == winner
    game.undo()
    game.undo()
    assert game.piles == (4,)
    game.redo()
    assert game.piles == (2,)
    with pytest.raises(ValueError, match="legal"):
        game.play(TAKE, (0, 3))


def test_the_tree_is_the_courses_own_when_small_and_grows_little_when_large():
    assert type(game_tree(Setup())) is NimGameTree
    large = Setup((50,))
    assert isinstance(game_tree(large), GameTree)
    assert 10 < len(list(lay_out(large, (), lines_in_view(large, ()).__contains__).walk())) < 60


def test_the_tree_is_tidy():
    nodes = list(lay_out(Setup(), (), lambda _: True).walk())
    assert len(nodes) == NimGameTree(7, True).getTotalNumNodes()
    for _, level in groupby(sorted(nodes, key=lambda node: node.y), key=lambda node: node.y):
        assert all(b.x - a.x > 0.999 for a, b in pairwise(level))
    for node in (node for node in nodes if node.children):
        assert node.x == pytest.approx((node.children[0].x + node.children[-1].x) / 2)


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize("window", [6, 400])
def test_marks_are_true_and_nothing_searched_is_called_skipped(strategy, window):
    setup = Setup((2, 4), Rules(2))
    _, _, steps = replay(partial(NimProblem(setup.piles, setup.rules).search, strategy))
    standing, searched, moments = [], set(), []
    for index, step in enumerate(steps, 1):
        standing.append(step) if step.placing else standing.pop()
        moments.append(Marks((), standing, steps[max(0, index - window) : index]))
        searched.add(moments[-1].line)
    skipped = set()
    for marks in moments:
        for line, good in marks.good_move.items():
            assert good != mover_wins(setup.piles_after(line), 2, False)
        skipped |= {
            node.line
            for node in lay_out(setup, (), marks.entered.__contains__).walk()
            if marks.skipped(node.line)
        }
    assert skipped
    assert not skipped & searched
    assert bool(moments[-1].remembered or any(m.remembered for m in moments)) == (
        strategy is Strategy.SMART
    )
