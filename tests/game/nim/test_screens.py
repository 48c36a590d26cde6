import pygame

from game.nim.model.game import Opponent


def my_turn(user):
    user.until(lambda: not user.scene.game.computer_to_move, 0.1)


def test_beat_the_computer_by_mouse(user):
    user.press("4")
    game, table = user.scene.game, user.scene.view.table
    user.mouse(pygame.MOUSEMOTION, table.place_of(0, 5))
    assert "Take 2?" in user.sees()
    user.click_at(table.place_of(0, 0))
    assert "the most is 2" in user.sees()
    assert game.piles == (7,)
    while not game.finished:
        user.click_at(table.place_of(0, game.piles[0] // 3 * 3))
        user.wait(0.8)
        assert game.finished or game.computer_to_move, "the computer takes its time"
        my_turn(user)
    assert "You win" in user.sees()
    user.press("u", "h", "h")
    user.restart()
    user.press("4")
    assert "Won 1 of 1" in user.sees()
    assert user.scene.game.finished


def test_two_people_play_several_piles_by_keyboard(user):
    user.press("4", "n")
    user.click("preset", across=0.9)
    user.click("opponent", across=0.9)
    user.click("pile 4")
    user.press("4", "0")
    assert "limit of 50" in user.sees()
    user.press("backspace", "backspace", "return", "h")
    assert "binary" in user.sees()
    user.press("left", "left", "space")
    game = user.scene.game
    assert game.setup.opponent == Opponent.PERSON
    assert game.piles == (1, 3, 5, 4)
    assert "PLAYER 2’S TURN" in user.sees()


def test_the_tree_folds_and_shows_a_position(user):
    user.press("4")
    tree = user.scene.view.tree
    everything, line = len(tree.nodes), ((0, 2),)
    user.click_at(tree.box_of(tree.nodes[line]).centre)
    assert len(tree.nodes) == everything - 19
    user.mouse(pygame.MOUSEMOTION, tree.box_of(tree.nodes[line]).centre)
    assert "Computer to move" in user.sees()
    user.press("t", "down", "right", "space")
    assert len(tree.nodes) == everything


def test_the_tree_beside_the_sticks_is_large_enough_to_read(user):
    user.press("4")
    user.click("tree")  # its middle choice
    tree = user.scene.view.tree
    assert tree.box_of(tree.nodes[()]).h > 20


def test_undo_to_the_computers_opening_keeps_what_can_be_redone(user):
    user.press("4", "n")
    user.click("first", across=0.9)
    user.press("return")
    my_turn(user)
    user.press("h", "h")
    my_turn(user)
    line = user.scene.game.position
    user.press("u", "u")
    my_turn(user)
    user.press("r")
    assert user.scene.game.position == line
