"""What is on the screen is what is in the position."""

from game.engine.ui.geometry import Box
from game.nim.model.game import NimGame, Setup
from solvers.nim.rules import Rules
from tests.checkers import mover_wins


def sticks_drawn(user):
    table = user.scene.view.table
    return [user.shows("wood", table.place_of(0, index)) for index in range(7)]


def test_the_sticks_that_are_left_are_drawn_and_those_taken_are_not(user):
    user.press("4")
    user.still()
    assert sticks_drawn(user) == [True] * 7
    user.press("left", "left", "space")
    user.still()
    assert sticks_drawn(user) == [True] * 5 + [False] * 2


def test_the_tree_marks_who_really_wins(user):
    user.press("4", "c")
    user.still()
    tree = user.scene.view.tree
    for node in tree.nodes.values():
        i_win = mover_wins(node.piles, 2, False) == node.my_turn
        box = tree.box_of(node)
        badge = Box.around((box.right, box.y), 12, 12)
        assert (user.pixels_of("place", badge) > user.pixels_of("undo", badge)) == i_win


def test_the_hints_table_has_the_right_digits(user):
    user.press("4")
    user.scene.begin(NimGame(Setup((3, 4, 6), Rules(None))))
    user.press("h")
    # Column by column, each with its count of 1s: 3, 4 and 6 now, and then 2, 4 and 6.
    assert "now 0 1 1 2 1 0 1 2 1 0 0 1 after 0 1 1 2 1 0 1 2 0 0 0 0" in user.sees()
