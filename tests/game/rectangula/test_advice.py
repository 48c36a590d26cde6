"""What hints say, and what they point at."""

import re
from itertools import chain
from random import Random

import pytest

from game.rectangula.model.advice import MISTAKE, advise, mistakes
from game.rectangula.model.game import DRAW, RectangulaGame
from game.rectangula.model.marks import Kind, Mark, marks_of
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade
from solvers.rectangula.questions import solution
from tests.checkers import cells

BOARD = Board.from_grid([[2, 0, 0], [0, 4, 0]])
SHARING = Board.from_grid(
    [[0, 0, 5, 0, 0, 0], [0, 3, 0, 0, 9, 0], [3, 0, 0, 0, 0, 0], [0] * 6, [0, 4, 0, 0, 0, 6]]
)


def pages(advice):
    return [step.sentences(case) for step in advice.steps for case in range(len(step.cases) or 1)]


def with_pointers(said):
    return "".join(part.words if isinstance(part, Mark) else part for part in said)


def words(advice):
    return [" ".join(" ".join(map(with_pointers, page)).split()) for page in pages(advice)]


def test_a_wrong_rectangle_is_played_out_to_its_dead_end():
    doomed = Rect(0, 0, 2, 1)
    advice = advise(BOARD, [doomed])
    assert advice.kind == MISTAKE
    assert advice.rect == doomed
    assert mistakes(BOARD, [doomed]) == [doomed]
    assert words(advice)[-1] == "Then the 4 has no room left. So this rectangle has to go."
    assert "holds two numbers" in words(advise(BOARD, [Rect(0, 0, 2, 2)]))[0]
    assert advise(Board.from_grid([[3, 0], [0, 0]]), ()) is None


def test_a_hint_follows_the_solution_that_the_player_has_begun():
    board = Board.from_grid([[2, 0], [0, 2]])
    assert advise(board, [Rect(0, 0, 2, 1)]).rect == (1, 0, 2, 1)
    assert advise(board, [Rect(0, 0, 1, 2)]).rect == (0, 1, 1, 2)


def test_a_hint_builds_on_a_true_note_and_points_out_a_false_one():
    first = advise(SHARING, [])
    assert words(first)[0] == (
        "The 6 has two ways to go, and both take these four cells. "
        "So the 9 cannot take this shape. Where can it go?"
    )
    later = advise(SHARING, [first.steps[0].note])
    assert later.kind == "one fit"
    assert later.rect == first.rect
    assert any("runs into this note" in page for page in words(later))
    false = advise(SHARING, [Rect(2, 5, 1, 3)])
    assert false.kind == MISTAKE
    assert false.rect == (2, 5, 1, 3)
    assert "this note has to go" in words(false)[-1]


@pytest.mark.parametrize("noting", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_every_page_is_short_and_true_and_the_answer_comes_last(seed, noting):
    game = RectangulaGame(generate(10, 10, Grade.HARD, Random(seed)))
    right = solution(game.board)
    while not game.finished:
        advice = advise(game.board, game.position)
        assert advice.rect in right
        assert max(len(page.split()) for page in words(advice)) <= 28
        assert not re.search(r"[A-Z]\d", " ".join(words(advice)))
        *reasons, answer = [[m for said in page for m in marks_of(said)] for page in pages(advice)]
        assert reasons
        assert advice.rect in [mark.rect for mark in answer]
        for mark in chain.from_iterable(reasons):
            assert mark.rect != advice.rect or advice.kind == "what if"
            assert mark.kind is not Kind.SHAPE or mark.rect not in right or advice.kind == "what if"
        notes = [step.note for step in advice.steps if step.note]
        assert all(any(cells(note) < cells(rect) for rect in right) for note in notes)
        game.play(DRAW, notes[0] if noting and notes else advice.rect)


def test_one_fit_shows_each_blocked_shape_and_what_blocks_it():
    board = Board.from_grid([[0, 4, 0, 6, 0], [2, 0, 0, 0, 0], [0, 0, 3, 0, 0], [5, 0, 0, 0, 0]])
    advice = advise(board, [Rect(3, 0, 5, 1)])
    blocked = {marks_of(case)[0].rect: marks_of(case)[1].words for case in advice.steps[0].cases}
    assert advice.rect == (0, 1, 2, 2)
    assert blocked == {
        (0, 0, 4, 1): "6", (0, 1, 4, 1): "6", (0, 0, 2, 2): "2", (0, 1, 1, 4): "this rectangle",
    }  # fmt: skip
