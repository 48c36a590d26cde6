import pygame

from game.engine.ui.clipboard import Clipboard
from game.knight.content import load_levels
from game.knight.records import make_records_table
from game.knight.saves import RECORDS, STARS
from game.puzzle.stars import award
from tests.checkers import is_tour


def test_choose_a_board_and_a_start_and_watch_a_tour(user, monkeypatch):
    user.press("3", "n", "1", "0", "1")
    assert "1 to 100 a side" in user.sees()
    user.press("backspace", "tab", "6", "tab", "right", "return")
    user.click_at(user.cell(4, 3))
    user.press("s")
    assert "Fewest first · 10 × 6" in user.sees()
    user.until(lambda: user.scene.playback.at_end, 0.2)
    user.press("k")
    assert user.app.store.load(RECORDS).tours == []
    copied = []
    monkeypatch.setattr(Clipboard, "copy", copied.append)
    user.press("ctrl+c")
    grid = [[int(word) for word in line.split()] for line in copied[0].splitlines()]
    assert len(grid) == 10
    assert is_tour(grid, (4, 3), closed=True)
    user.press("f")
    (picture,) = user.folder.glob("*.png")
    assert pygame.image.load(picture).get_size() == (648, 1048)


def test_a_start_with_no_tour_says_why(user):
    user.press("tour")
    user.click_at(user.cell(0, 1))
    assert "No tour starts here" in user.sees()
    user.press("s")
    assert "No solution" in user.sees()
    assert "colour" in user.sees()


def test_play_a_tour_by_hand_and_by_hints(user):
    user.press("tour")
    user.click_at(user.cell(2, 3))
    user.press("up", "up", "left", "space")
    user.click_at(user.cell(0, 0))
    assert "not a knight’s jump" in user.sees()
    user.restart()
    user.press("tour")
    assert user.scene.attempt.path == ((4, 4), (2, 3), (0, 2))
    user.click_at(user.cell(4, 4))
    user.press(*"hhh" * 24)
    assert user.app.store.load(RECORDS).tours == ["5x5 open"]


def test_the_race_keeps_both_in_step(user):
    user.press("tour", "3", "+")
    plain, fewest = user.scene.stage.playback.lanes
    while not fewest.at_end:
        user.frames(1, 0.1)
        assert plain.moment.index == fewest.moment.index
    user.until(lambda: plain.at_end, 0.1)
    said = user.sees()
    assert f"Fewest first wins by {plain.moment.placed - 25} moves" in said
    assert all(words in said for words in ("Plain takes the first", "Fewest first jumps to"))


def test_a_tour_played_after_a_kept_one_counts(user):
    user.press("tour", "s", "end", "k")
    for square in ((0, 2), (4, 4)):
        user.click_at(user.cell(*square))
    user.press(*"hhh" * 24)
    assert user.app.store.load(RECORDS).tours == ["5x5 open"]
    said = user.sees()
    user.press("f1", "escape")
    user.wait(1)
    assert "You have toured this board" in said
    assert user.sees() == said


def test_a_level_can_be_watched_and_raced_too(user):
    user.press("3", "a")
    user.click("Level 3")
    user.press("3", "3")
    assert user.where == "RaceScene"
    user.press("escape", "s")
    assert user.where == "SearchScene"


def test_the_lesson_draws_its_jump_as_an_l(user):
    user.press("3", "return")
    user.still()
    assert user.shows("yellow", user.cell(1, 2))
    assert user.shows("yellow", user.cell(0, 2))
    assert not user.shows("yellow", user.scene.view.camera.view.point(3, 1.5))


def test_home_counts_the_boards_that_the_records_list(user):
    store, levels = user.app.store, load_levels().levels
    for level in levels[:3]:
        award(store, STARS, level.key, 2)
    for name in (levels[1].key, "5x5 open", "6x6 closed", "6x6 open"):
        store.change(RECORDS, lambda records, name=name: records.enter_tour(name))
    user.restart()
    user.wait(1)
    assert "2 levels and 3 other boards toured" in user.sees()
    assert [row.cells[1] for row in make_records_table(store).rows] == [
        "2 of 30, with 4 stars", "open tour", "closed tour", "open tour",
    ]  # fmt: skip


def test_new_in_a_level_offers_a_board_that_has_a_tour(user):
    user.press("3", "a")
    user.click("Level 2")
    user.press("n")
    assert user.where == "NewBoardDialog"
    assert "no such tour" not in user.sees()
