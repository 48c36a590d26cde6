"""What hints say, and what they point at."""

import re
from random import Random

import pytest

from game.engine.model.marks import as_read
from game.rectangula.model.advice import advise
from game.rectangula.model.game import ERASE, RULE_OUT, Position, RectangulaGame
from game.rectangula.model.mistakes import mistakes
from solvers.rectangula.board import UNKNOWN, Board, Rect
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade
from solvers.rectangula.questions import has_another, solution
from tests.checkers import cells

BOARD = Board.from_grid([[2, 0, 0], [0, 4, 0]])
SHARING = Board.from_grid(
    [[0, 0, 5, 0, 0, 0], [0, 3, 0, 0, 9, 0], [3, 0, 0, 0, 0, 0], [0] * 6, [0, 4, 0, 0, 0, 6]]
)


def words(page):
    return " ".join(filter(None, map(as_read, (page.title, *page.lines))))


def hint_for(board, *boxes):
    return advise(board, Position(tuple(Rect(*box) for box in boxes)))


def test_a_wrong_rectangle_is_played_out_to_its_dead_end():
    doomed = Rect(0, 0, 2, 1)
    hint = hint_for(BOARD, doomed)
    assert hint.change == (ERASE, (doomed,))
    assert mistakes(BOARD, [doomed]) == [doomed]
    assert "Then the 4 has no room left." in words(hint.reasons[0])
    assert "holds two numbers" in words(hint_for(BOARD, (0, 0, 2, 2)).reasons[0])
    assert hint_for(Board.from_grid([[3, 0], [0, 0]])).change is None


def test_a_hint_follows_the_solution_that_the_player_has_begun():
    board = Board.from_grid([[2, 0], [0, 2]])
    assert hint_for(board, (0, 0, 2, 1)).change.moves == ((1, 0, 2, 1),)
    assert hint_for(board, (0, 0, 1, 2)).change.moves == ((0, 1, 1, 2),)


def test_a_hint_builds_on_a_true_note_and_points_out_a_false_one():
    first = hint_for(SHARING)
    assert "The 6 has two ways to go, and both take these four cells." in words(first.reasons[0])
    later = hint_for(SHARING, *first.change.moves)
    assert later.offer == "Draw it"
    assert any("runs into this note" in words(page) for page in later.reasons)
    assert hint_for(SHARING, (2, 5, 1, 3)).change == (ERASE, ((2, 5, 1, 3),))


@pytest.mark.parametrize("seed", range(8))
def test_hints_are_short_and_true_and_prove_nothing_twice(seed):
    board = generate(10, 10, Grade.HARD, Random(seed))
    right = solution(board)
    if seed % 2:  # a ? has no size by which its note could be told from its rectangle
        board = board._replace(clues=(board.clues[0]._replace(area=UNKNOWN), *board.clues[1:]))
    game = RectangulaGame(board)
    while not game.finished:
        hint = advise(board, game.position)
        verb, (rect,) = hint.change
        assert hint.change not in game.changes
        if not has_another(board, right):
            assert any(cells(rect) <= cells(each) for each in right) == (verb != RULE_OUT)
        assert rect not in [mark.area for mark in hint.nudge.marks] or rect.area == 1
        assert len(hint.sides) == (2 if "One way of" in words(hint.reasons[0]) else 0)
        for page in (hint.nudge, *hint.reasons, hint.done):
            assert len(words(page).split()) <= 28
            assert not re.search(r"[A-Z]\d", words(page))
        game.replay(hint.change)


def test_one_fit_shows_each_blocked_shape_and_what_blocks_it():
    board = Board.from_grid([[0, 4, 0, 6, 0], [2, 0, 0, 0, 0], [0, 0, 3, 0, 0], [5, 0, 0, 0, 0]])
    hint = hint_for(board, (3, 0, 5, 1))
    blocked = {page.marks[1].area: page.marks[2].words for page in hint.reasons}
    assert hint.change.moves == ((0, 1, 2, 2),)
    assert blocked == {
        (0, 0, 4, 1): "6", (0, 1, 4, 1): "6", (0, 0, 2, 2): "2", (0, 1, 1, 4): "this rectangle",
    }  # fmt: skip
