"""What the three puzzles share: the frame, hints in three presses, stars and lessons."""

import re

import pygame
import pytest

from game.engine.storage.settings import LIGHT_THEME
from game.puzzle.ui.puzzle_scene import PuzzleScene, make_level_scene
from tests.user import BOARDS

each_puzzle = pytest.mark.parametrize("name", BOARDS)


def open_level(user, name, index=1):
    puzzle = BOARDS[name][1](user.app)
    user.app.scenes.push(make_level_scene(puzzle, puzzle.levels().levels[index]))
    user.settle()
    return puzzle


def win(user, puzzle):
    while not user.scene.attempt.finished:
        user.make_change(puzzle.hint(user.scene.attempt).change)


def test_the_same_controls_stand_in_the_same_places(user):
    frames = []
    for name in BOARDS:
        open_level(user, name)
        frames.append({widget.name: widget.box for widget in user.scene.form.widgets})
    del frames[0]["PENCIL"], frames[2]["tree"]
    assert frames[0] == frames[1] == frames[2]
    assert "U Undo R Redo" in user.sees(), "there, though there is nothing to undo yet"
    assert set(frames[0]) == {"HINT", "SOLVE", "MENU", "Help", "BACK"}


@each_puzzle
def test_a_hint_is_a_nudge_then_the_reason_then_the_move_and_each_says_its_price(user, name):
    open_level(user, name)
    attempt = user.scene.attempt
    for label, stars in (("Hint · costs 1 star", 2), ("Show why · costs 1 star", 1)):
        user.click(label)
        assert (attempt.stars, attempt.cursor) == (stars, 0)
    assert "costs" not in user.sees()
    user.press("h")
    assert attempt.cursor == 1
    assert "HINT" not in user.sees()


@pytest.mark.parametrize(
    ("name", "label"), [("board", "Check"), ("tour", "The race"), ("sticks", "Show the wins")]
)
def test_other_help_says_its_price_too(user, name, label):
    open_level(user, name)
    user.press("p")
    user.click(f"{label} · costs 2 stars")
    assert user.scene.attempt.stars == 3, "it asks first, since its key shows no price"
    user.click("Go on")
    assert user.app.scenes.stack[1].attempt.stars == 1


@pytest.mark.parametrize(("seconds", "stars"), [(30, 3), (30.9, 3), (31, 2)])
def test_a_finish_exactly_on_par_earns_the_third_star(user, seconds, stars):
    puzzle = open_level(user, "board")
    attempt = user.scene.attempt
    user.send(pygame.WINDOWFOCUSLOST)  # which stops the clock
    attempt.seconds = seconds
    win(user, puzzle)
    assert f"0:{int(seconds)} · par 0:30" in user.sees()
    assert list(user.app.store.load(puzzle.stars).values()) == [stars]


@pytest.mark.parametrize("how", ["u", "ctrl+r", "click"])
def test_every_way_of_taking_a_jump_back_costs_the_third_star(user, how):
    puzzle = open_level(user, "tour")
    attempt = user.scene.attempt
    user.make_change(puzzle.hint(attempt).change)
    assert "Undo · costs 1 star" in user.sees()
    user.click_at(user.cell(*attempt.start)) if how == "click" else user.press(how)
    assert attempt.at_start
    win(user, puzzle)
    assert list(user.app.store.load(puzzle.stars).values()) == [2]
    assert "no move taken back" in user.sees()


@pytest.mark.parametrize(
    ("name", "technique", "opening"),
    [
        ("board", "ONE FIT", "There is no need to guess"),
        ("tour", "FEWEST JUMPS", "Otherwise, count onward jumps"),
        ("sticks", "WHOLE GROUPS", "for your opponent"),
    ],
)
def test_a_hint_opens_its_lesson_and_the_game_waits(user, name, technique, opening):
    user.press(name, "h")
    scene, seconds = user.scene, user.scene.attempt.seconds
    assert f"HINT · {technique}" in user.sees()
    user.click("Lesson")
    assert opening in user.sees()
    user.wait(2)
    while "LESSON DONE" not in user.sees():
        lesson = user.scene
        user.make_change(lesson.wanted()) if lesson.controls.is_live else user.press("return")
    user.click("Back to your game")
    assert user.scene is scene
    assert scene.attempt.seconds < seconds + 1
    assert "Show why" in user.sees()


@each_puzzle
def test_a_keyboard_player_is_not_told_to_use_the_mouse(user, name):
    mouse = re.compile("drag|click", re.IGNORECASE)
    for lesson in (level for level in BOARDS[name][1](user.app).levels().levels if level.lesson):
        texts = [(each.page.title, *each.page.lines) for each in lesson.lesson.exercises]
        assert not mouse.search(str(texts) + lesson.lesson.closing)
    for index in (0, 1):
        open_level(user, name, index)
        user.press("left")
        assert not mouse.search(user.sees())
        user.hover((5, 5))
        assert mouse.search(user.sees()) or name == "tour"


@each_puzzle
def test_what_help_has_cost_is_saved(user, name):
    for presses, stars in (("h", 2), ("hh", 1)):
        open_level(user, name)
        user.press(*presses)
        user.restart()
        open_level(user, name)
        assert user.scene.attempt.stars == stars


@each_puzzle
def test_solve_says_what_it_costs_first(user, name):
    open_level(user, name)
    assert "costs 2 stars" in user.sees()
    user.press("s", "escape")
    assert (user.where, user.scene.attempt.stars) == ("PuzzleScene", 3)
    user.press("s", "s")
    assert user.where == "SearchScene"
    user.press("escape")
    assert user.scene.attempt.stars == 1


@each_puzzle
def test_a_restart_after_a_finish_can_earn_every_star(user, name):
    puzzle, earned = open_level(user, name), []
    user.press("h", "h", "escape")
    user.scene.attempt.seconds = 999
    for _ in range(2):
        win(user, puzzle)
        earned += user.app.store.load(puzzle.stars).values()
        user.press("ctrl+r")
    assert earned == [1, 3]


@pytest.mark.parametrize("name", ["board", "tour"])
def test_par_is_shown_during_play(user, name):
    open_level(user, name)
    assert "0:00 · par " in user.sees()


LESSONS = [("tour", 0), ("sticks", 0), *(("board", index) for index in range(0, 66, 11))]


@pytest.mark.parametrize(("name", "index"), LESSONS)
def test_a_lesson_is_played_can_go_back_and_leads_to_a_level(user, name, index):
    puzzle = open_level(user, name, index)
    scene, went_back = user.scene, set()
    while "LESSON DONE" not in user.sees():
        step = scene.index
        user.make_change(scene.wanted()) if scene.controls.is_live else user.press("return")
        if scene.index not in went_back and scene.index != step:
            went_back.add(scene.index)
            user.press("b")
            assert scene.index == step
    user.press("return")
    assert user.scene.level is puzzle.levels().levels[index + 1]
    assert user.app.store.load(puzzle.stars) == {scene.level.key: 1}


@each_puzzle
def test_the_front_page_has_one_next_step_and_no_empty_card(user, name):
    key, puzzle = BOARDS[name]
    user.press(key)
    assert "START HERE" in user.sees()
    assert "Continue" not in user.sees()
    assert len(user.scene.form.widgets) == (9 if "Rectangula" in user.sees() else 8)
    user.press("return")
    assert user.where == "LessonScene"
    user.app.scenes.replace(PuzzleScene(puzzle(user.app)))
    user.press(*"hhh", "escape")
    assert "CONTINUE" in user.sees()
    user.press("return")
    assert user.scene.attempt.cursor > 0


def test_in_the_light_theme_a_card_under_the_pointer_stays_a_card(user):
    user.app.change_setting(LIGHT_THEME, True)
    box = user.widget("nim").box
    user.hover(box.centre)
    user.still()
    assert user.shows("panel", (box.right - 40, box.y + 20), tolerance=2)
    assert not user.shows("ground", (box.right - 40, box.y + 20), tolerance=2)


@each_puzzle
def test_a_lesson_plays_the_move_that_it_has_shown(user, name):
    open_level(user, name, index=0)
    if "Show me" in user.sees():
        user.press("h")
    assert user.scene.index == 0
    user.click("Play it for me")
    assert user.scene.index == 1


def test_one_escape_leaves_a_level_that_a_hint_has_finished(user):
    open_level(user, "tour")
    while not user.scene.attempt.finished:
        user.press("h")
        user.settle()
    user.press("escape")
    assert user.where != "PuzzleScene"
