"""What is on the screen is what is in the position."""

from game.engine.ui.geometry import Box
from game.nim.model.attempt import NimAttempt, Setup
from solvers.nim.rules import Rules
from tests.checkers import mover_wins


def sticks_drawn(user):
    table = user.scene.view
    return [user.shows("wood", table.place_of(0, index)) for index in range(7)]


def test_the_sticks_that_are_left_are_drawn_and_those_taken_are_not(user):
    user.press("sticks")
    user.still()
    assert sticks_drawn(user) == [True] * 7
    user.press("left", "left", "space")
    user.still()
    assert sticks_drawn(user) == [True] * 5 + [False] * 2


def test_the_tree_marks_who_really_wins(user):
    user.press("sticks", "c")
    user.still()
    tree = user.scene.controls.tree
    assert len(tree.picture.labels) == 54
    assert "a tick marks a winning move" in user.sees()
    for node, _, width, *_ in tree.picture.labels[1:]:
        i_win = not mover_wins(node.value.piles, 2, False)
        x, y = tree.centre_of(node)
        badge = Box.around((x + width / 2, y - 11), 12, 12)
        assert (user.pixels_of("green", badge) > user.pixels_of("red", badge)) == i_win


def test_the_hints_table_has_the_right_digits(user):
    user.press("sticks")
    user.scene.begin(NimAttempt(Setup((3, 4, 6), Rules(None))))
    user.press("h", "h")
    assert "4s 2s 1s A: 3 0 1 1 B: 4 1 0 0 C: 6 1 1 0 even even odd" in user.sees()


def test_a_crowded_tree_still_ticks_the_winning_move(user, fast_machine):
    user.press("sticks")
    user.scene.begin(NimAttempt(Setup((2, 3, 4), Rules(None))))
    user.press("c")
    user.still()
    tree = user.scene.controls.tree
    (winning,) = (n for n in tree.picture.root.children if not mover_wins(n.value.piles, 0, False))
    assert user.pixels_of("green", Box.around(tree.centre_of(winning), 12, 12)) > 40


def test_games_that_can_no_longer_happen_fade(user):
    user.press("sticks", "c")
    user.take(0, 1)
    user.still()
    tree = user.scene.controls.tree
    x, _ = tree.centre_of(tree.picture.root.children[1])
    assert user.pixels_of("green", tree.box._replace(x=x - 100, w=200)) == 0
    assert user.pixels_of("green", tree.box) > 100


def test_the_lesson_keeps_its_columns_while_it_says_to_leave_them_even(user):
    user.press("4", "return")
    while "Leave every column even" not in user.sees():
        lesson = user.scene
        user.make_change(lesson.wanted()) if lesson.controls.is_live else user.press("return")
    assert "4s 2s 1s A: 1 0 0 1 B: 2 0 1 0 C: 5 1 0 1 odd odd even" in user.sees()
    user.take(2, 2)
    assert f"C: {user.scene.attempt.piles[2]}" in str(user.scene.card().page.table)
