from game.puzzle.model.attempt import KEEP
from game.rectangula.model.attempt import DRAW, RectangulaAttempt
from solvers.rectangula.board import Board

BOARD = Board.from_grid([[2, 0, 0], [0, 4, 0]])
WIDE, TALL, SQUARE = (0, 0, 2, 1), (0, 0, 1, 2), (0, 1, 2, 2)


def test_a_new_move_ends_what_could_be_redone():
    attempt = RectangulaAttempt(BOARD)
    for rect in (WIDE, TALL, SQUARE):
        attempt.play(DRAW, rect)
    for _ in range(3):
        attempt.undo()
    attempt.play(DRAW, SQUARE)
    assert not attempt.can_redo
    assert attempt.changes == [(DRAW, (SQUARE,))]
    assert [each.boxes for each in attempt.positions] == [(), (SQUARE,)]


def test_a_move_that_changes_nothing_is_not_kept():
    attempt = RectangulaAttempt(BOARD)
    attempt.play(DRAW, WIDE)
    attempt.play(DRAW, WIDE)
    assert attempt.cursor == 1


def test_a_restart_can_be_undone_and_redone():
    attempt = RectangulaAttempt(BOARD)
    attempt.play(DRAW, WIDE)
    attempt.restart()
    assert attempt.at_start
    attempt.undo()
    assert attempt.boxes == (WIDE,)
    attempt.redo()
    assert attempt.boxes == ()
    assert not attempt.can_redo


def test_each_round_counts_once_even_if_its_restart_is_undone():
    attempt = RectangulaAttempt(BOARD)
    attempt.play(KEEP, TALL, SQUARE)
    attempt.restart()
    assert not attempt.counted
    attempt.undo()
    assert attempt.counted
