from game.puzzle.model.attempt import KEEP
from game.rectangula.model.attempt import DRAW, RectangulaGame
from solvers.rectangula.board import Board

BOARD = Board.from_grid([[2, 0, 0], [0, 4, 0]])
WIDE, TALL, SQUARE = (0, 0, 2, 1), (0, 0, 1, 2), (0, 1, 2, 2)


def test_a_new_move_ends_what_could_be_redone():
    game = RectangulaGame(BOARD)
    for rect in (WIDE, TALL, SQUARE):
        game.play(DRAW, rect)
    for _ in range(3):
        game.undo()
    game.play(DRAW, SQUARE)
    assert not game.can_redo
    assert game.changes == [(DRAW, (SQUARE,))]
    assert [each.boxes for each in game.positions] == [(), (SQUARE,)]


def test_a_move_that_changes_nothing_is_not_kept():
    game = RectangulaGame(BOARD)
    game.play(DRAW, WIDE)
    game.play(DRAW, WIDE)
    assert game.cursor == 1


def test_a_restart_can_be_undone_and_redone():
    game = RectangulaGame(BOARD)
    game.play(DRAW, WIDE)
    game.restart()
    assert game.at_start
    game.undo()
    assert game.boxes == (WIDE,)
    game.redo()
    assert game.boxes == ()
    assert not game.can_redo


def test_each_round_counts_once_even_if_its_restart_is_undone():
    game = RectangulaGame(BOARD)
    game.play(KEEP, TALL, SQUARE)
    game.restart()
    assert not game.counted
    game.undo()
    assert game.counted
