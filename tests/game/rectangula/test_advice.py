"""What hints say, and what they point at."""

import re
from random import Random

import pytest

from game.engine.model.marks import Kind, as_read
from game.rectangula.content import load_levels
from game.rectangula.model.advice import advise
from game.rectangula.model.attempt import ERASE, RULE_OUT, Position, RectangulaAttempt
from game.rectangula.model.mistakes import find_mistakes
from solvers.rectangula.board import UNKNOWN, Board, Rect
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade
from solvers.rectangula.questions import find_solution, has_another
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
    assert find_mistakes(BOARD, [doomed]) == [doomed]
    assert "Then the 4 has no room left." in words(hint.reasons[0])
    assert "holds two numbers" in words(hint_for(BOARD, (0, 0, 2, 2)).reasons[0])
    assert hint_for(Board.from_grid([[3, 0], [0, 0]])).change is None


def test_a_hint_follows_the_solution_that_the_player_has_begun():
    board = Board.from_grid([[2, 0], [0, 2]])
    assert hint_for(board, (0, 0, 2, 1)).change.moves == ((1, 0, 2, 1),)
    assert hint_for(board, (0, 0, 1, 2)).change.moves == ((0, 1, 1, 2),)


def test_a_hint_builds_on_a_true_note_and_points_out_a_false_one():
    first = hint_for(SHARING)
    assert "The 6 has two fits. Both take these cells." in words(first.reasons[0])
    later = hint_for(SHARING, *first.change.moves)
    assert later.offer == "Draw it"
    assert any("would hit the 6’s note" in words(page) for page in later.reasons)
    assert hint_for(SHARING, (2, 5, 1, 3)).change == (ERASE, ((2, 5, 1, 3),))


@pytest.mark.parametrize("seed", range(8))
def test_hints_are_true_and_prove_nothing_twice(seed):
    board = generate(10, 10, Grade.HARD, Random(seed))
    right = find_solution(board)
    if seed % 2:  # a ? has no size by which its note could be told from its rectangle
        board = board._replace(clues=(board.clues[0]._replace(area=UNKNOWN), *board.clues[1:]))
    attempt = RectangulaAttempt(board)
    while not attempt.finished:
        hint = advise(board, attempt.position)
        verb, (rect,) = hint.change
        assert hint.change not in attempt.changes
        if not has_another(board, right):
            assert any(cells(rect) <= cells(each) for each in right) == (verb != RULE_OUT)
        assert rect not in [mark.area for mark in hint.nudge.marks] or rect.area == 1
        assert hint.technique != "What if" or len(hint.reasons[0].sides) == 2
        for page in (hint.nudge, *hint.reasons):
            assert not re.search(r"[A-Z]\d", words(page))
        attempt.replay(hint.change)


def test_one_fit_draws_both_shapes_and_says_it_as_a_person_would():
    board = Board.from_grid([[5, 0, 10, 0, 0], *[[0] * 5] * 4])
    board = board._replace(clues=(*board.clues, board.clues[1]._replace(row=4, col=3)))
    (reason,) = hint_for(board).reasons
    assert words(reason) == "The 5 has only one fit. Across, it would hit the 10. So it goes down."
    shapes = {mark.area: mark.tone for mark in reason.marks if mark.kind is Kind.SHAPE}
    assert shapes == {(0, 0, 5, 1): "red", (0, 0, 1, 5): "yellow"}


def first_hint(level, wanted):
    attempt = load_levels().levels[level + (level - 1) // 10].make()
    while wanted not in words((hint := advise(attempt.board, attempt.position)).reasons[0]):
        attempt.replay(hint.change)
    return hint


def test_only_reach_gives_each_near_rival_its_cause():
    (reason,) = first_hint(43, "it would need eight cells").reasons
    assert "The 6b, with its note, is too small: it would need eight cells." in words(reason)
    assert "The 6c would hit the 6b." in words(reason)
    assert "The 6c hits the 6b" in [as_read(side.caption) for side in reason.sides]


def test_each_link_of_a_what_if_is_a_sentence_about_a_number():
    first, *rest = first_hint(55, "these cells to reach this cell, so the 9").reasons
    assert words(first) == (
        "What if the 10 went this way? Then the 6a needs these cells to reach this cell, so the 9a "
        "cannot reach here. Then no number can reach this cell. The next pages show why. "
        "So the 10 takes its only other fit."
    )
    assert Kind.NEEDED in [mark.kind for mark in first.sides[0].marks]
    assert list(dict.fromkeys(as_read(page.title) for page in rest)) == [
        "Then only the 6a can reach this cell.",
        "Then no number can reach this cell.",
        "The 10 has no third fit.",
    ]
