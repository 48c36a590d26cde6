import pygame

from game.engine.storage.records import RECORDS
from game.engine.ui.clipboard import Clipboard
from game.nim.model.game import Opponent
from tests.checkers import is_tour


def test_choose_a_board_and_a_start_and_watch_a_tour(user, monkeypatch):
    user.press("3", "n", "1", "0", "1")
    assert "1 to 100 a side" in user.sees()
    user.press("backspace", "tab", "6", "tab", "right", "tab", "tab", "return")
    user.click_at(user.cell(4, 3))
    user.press("s")
    assert "Smart, because" in user.sees()
    user.until(lambda: user.scene.playback.at_end, 0.2)
    user.press("k")
    assert user.app.store.load(RECORDS).tours == []
    copied = []
    monkeypatch.setattr(Clipboard, "copy", copied.append)
    user.click("Copy")
    grid = [[int(word) for word in line.split()] for line in copied[0].splitlines()]
    assert (len(grid), is_tour(grid, (4, 3), closed=True)) == (10, True)
    user.click("Save PNG")
    (picture,) = user.folder.glob("*.png")
    assert pygame.image.load(picture).get_size() == (648, 1048)


def test_a_start_with_no_tour_says_why(user):
    user.press("3")
    user.click_at(user.cell(0, 1))
    assert "No tour starts on B1" in user.sees()
    user.press("s")
    assert ("No solution" in user.sees(), "colour" in user.sees()) == (True, True)


def test_play_a_tour_by_hand_and_by_hints(user):
    user.press("3", "2")
    user.click_at(user.cell(2, 3))
    user.press("up", "up", "left", "space")
    user.click_at(user.cell(0, 0))
    assert "not a knight’s jump" in user.sees()
    user.restart()
    user.press("3")
    assert user.scene.game.position == ((4, 4), (2, 3), (0, 2))
    user.click_at(user.cell(4, 4))
    user.press(*"hh" * 24)
    assert user.app.store.load(RECORDS).tours == ["5x5 open"]


def test_the_race_keeps_both_in_step(user):
    user.press("3", "3", "s", "+", "+")
    plain, smart = (lane.playback for lane in user.scene.lanes)
    while not smart.at_end:
        user.frames(1, 0.1)
        assert plain.moment.index == smart.moment.index
    user.until(lambda: plain.at_end, 0.1)
    assert f"Smart wins by {plain.moment.index - 25} steps" in user.sees()


def my_turn(user):
    user.until(lambda: not user.scene.game.computer_to_move, 0.1)


def test_beat_the_computer_by_mouse(user):
    user.press("4")
    game, table = user.scene.game, user.scene.view.table
    user.mouse(pygame.MOUSEMOTION, table.place_of(0, 5))
    assert "Take 2?" in user.sees()
    user.click_at(table.place_of(0, 0))
    assert ("the most is 2" in user.sees(), game.piles) == (True, (7,))
    while not game.finished:
        user.click_at(table.place_of(0, game.piles[0] // 3 * 3))
        user.wait(0.8)
        assert game.finished or game.computer_to_move, "the computer takes its time"
        my_turn(user)
    assert "You win" in user.sees()
    user.press("u", "h", "h")
    user.restart()
    user.press("4")
    assert ("Won 1 of 1" in user.sees(), user.scene.game.finished) == (True, True)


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
    assert (game.setup.opponent, game.piles) == (Opponent.PERSON, (1, 3, 5, 4))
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


def test_a_tour_played_after_a_kept_one_counts(user):
    user.press("3", "s", "end", "k")
    for square in ((0, 2), (0, 0)):
        user.click_at(user.cell(*square))
    user.press("u")
    assert user.scene.game.finished
    user.press("r", *"hh" * 24)
    assert user.app.store.load(RECORDS).tours == ["5x5 open"]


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
