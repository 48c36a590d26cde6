"""A player's own what-if."""

import pygame
import pytest

from game.engine.model.marks import as_read
from game.rectangula.content import load_levels
from game.rectangula.model.advice import advise
from game.rectangula.model.attempt import ALLOW, DRAW, RULE_OUT, SUPPOSE, RectangulaAttempt
from game.rectangula.model.clashes import find_clashes
from game.rectangula.model.mistakes import check_position
from game.rectangula.saves import STARS
from solvers.rectangula.board import Board
from solvers.rectangula.questions import find_solution

GRID = [[0, 0, 0, 4, 0], [0, 0, 6, 0, 0], [0, 8, 0, 0, 0], [0, 0, 0, 0, 2]]
WRONG, RIGHT, SIX = (0, 0, 2, 4), (2, 0, 4, 2), (0, 0, 3, 2)  # two for the 8, and the 6's own


@pytest.fixture
def attempt(user):
    user.send(pygame.DROPTEXT, text=str(GRID))
    return user.scene.attempt


def test_a_supposed_box_is_magenta_and_is_undone_and_saved_like_any_move(user, attempt):
    user.suppose(WRONG)
    user.still()
    assert (attempt.supposed, attempt.boxes) == ((WRONG,), ())
    assert user.pixels_of("magenta", user.scene.view.cell_box((0, 0), 2, 4)) > 0
    assert "0 of 4 placed" in user.sees()
    user.suppose((1, 2, 3, 2))
    user.press("u")
    user.restart()
    user.press("board")
    assert user.scene.attempt.supposed == (WRONG,)
    user.press("r")
    assert len(user.scene.attempt.supposed) == 2


def test_the_keyboard_and_the_pad_suppose_too(user, attempt):
    user.press("right", "w", "space", "right", "space")
    assert attempt.supposed == ((0, 0, 2, 1),)
    user.press("d", "space", "down", "space")
    assert (attempt.supposed, attempt.boxes) == ((), ((0, 1, 1, 2),)), "the pencil was put down"
    user.press("u")
    a, shoulder, start, down, right = 0, 5, 7, 12, 14
    for button in (shoulder, a, down, a, right, a):
        user.pad(button)
    assert attempt.supposed == ((2, 1, 2, 1),)
    for button in (start, down, down, right, a):
        user.pad(button)
    assert (attempt.supposed, attempt.notes) == ((), [(2, 1, 2, 1)])


def test_a_what_if_that_comes_back_has_the_pencil_on_but_shift_leaves_it_off(user, attempt):
    user.suppose(WRONG)
    assert not user.scene.controls.pencil.is_on
    user.press("d", "u")
    user.draw((2, 4, 1, 2))
    user.restart()
    user.press("board")
    user.draw((1, 2, 3, 1))
    assert (len(user.scene.attempt.supposed), user.scene.attempt.boxes) == (3, ())


def test_only_a_clash_between_possible_shapes_suggests_crossing_out(user, attempt):
    user.suppose(WRONG)
    user.suppose((0, 2, 2, 2))
    assert "Undo it, and try again" in user.sees()
    user.press("u")
    user.suppose(SIX)
    assert "cross out the first box" in user.sees()
    user.press("c")
    assert "Only real boxes are checked" in user.sees()


def test_a_clash_is_shown_and_cannot_be_kept(user, attempt):
    user.suppose(WRONG)
    user.suppose(SIX)
    user.still()
    assert "The 6 runs into another box" in user.sees()
    assert user.pixels_of("red", user.scene.view.cell_box((0, 0))) > 0
    user.press("k")
    assert attempt.supposed == (WRONG, SIX)
    user.suppose(RIGHT)
    assert attempt.supposed == (RIGHT, SIX), "it takes the place of its number's first"
    user.click("Keep")
    assert (attempt.supposed, attempt.rects) == ((), [RIGHT, SIX])
    user.press("u")
    user.click("Drop")
    assert (attempt.supposed, attempt.boxes) == ((), ())


@pytest.mark.parametrize(
    ("real", "supposed", "said"),
    [
        ([], (0, 0, 2, 1), "holds no number"),
        ([], (0, 2, 2, 2), "holds two numbers"),
        ([], (2, 3, 2, 2), "has 4 cells, too many for the 2"),
        ([SIX], WRONG, "The 8 runs into another box"),
        ([(2, 1, 3, 1)], WRONG, "The 8 runs into another box"),
        ([(2, 1, 3, 1)], RIGHT, ""),
        ([SIX], (2, 1, 2, 2), ""),
    ],
)
def test_each_broken_rule_is_a_clash(real, supposed, said):
    attempt = RectangulaAttempt(Board.from_grid(GRID))
    attempt.play(DRAW, *real)
    attempt.play(SUPPOSE, supposed)
    found = [as_read(sentence) for sentence in find_clashes(attempt)]
    assert len(found) == (1 if said else 0)
    assert said in "".join(found)
    assert attempt.boxes == tuple(real)


def test_the_first_is_crossed_out_and_the_rest_go_with_it(user, attempt):
    user.suppose(WRONG)
    user.suppose((1, 2, 3, 2))
    user.click("Cross out")
    assert (attempt.position.ruled_out, attempt.supposed) == ((WRONG,), ())
    assert "A small cross" in user.sees()
    assert advise(attempt.board, attempt.position).change == (DRAW, (RIGHT,))
    user.click_at(user.cell(2, 1))
    assert attempt.position.ruled_out == ()
    user.suppose((2, 1, 2, 2))
    user.press("x")
    assert attempt.position.ruled_out == (), "a few of its cells are not a shape"
    user.click_at(user.cell(2, 2))
    assert attempt.supposed == ()


def test_a_hint_takes_no_supposed_box_as_a_fact(user, attempt):
    alone = advise(attempt.board, attempt.position)
    for rect in (WRONG, RIGHT):
        user.suppose(rect)
        assert advise(attempt.board, attempt.position) == alone
        assert check_position(attempt.board, attempt.position)[0]
    user.press("h")
    user.still()
    assert user.pixels_of("magenta", user.scene.view.camera.box) == 0
    assert "hidden until the hint closes" in user.sees()
    user.press("escape")
    assert user.pixels_of("magenta", user.scene.view.camera.box) > 0


def test_a_false_cross_is_found_by_a_hint_and_by_check():
    attempt = RectangulaAttempt(Board.from_grid(GRID))
    attempt.play(RULE_OUT, RIGHT)
    is_sound, said = check_position(attempt.board, attempt.position)
    assert (is_sound, said.title) == (False, "A cross is wrong.")
    assert advise(attempt.board, attempt.position).change == (ALLOW, (RIGHT,))
    attempt.play(DRAW, RIGHT)
    assert check_position(attempt.board, attempt.position)[0]


def test_a_level_that_is_supposed_and_then_kept_earns_every_star(user):
    level = load_levels().levels[1]
    user.press("2", "a")
    user.click(level.name)
    user.suppose((0, 0, 2, 2))
    user.press("u", "w")
    for rect in find_solution(user.scene.attempt.board):
        user.draw(rect)
    assert not user.scene.attempt.finished
    user.press("k")
    assert user.app.store.load(STARS) == {level.key: 3}


def test_the_lesson_has_the_player_suppose_a_box_and_cross_it_out(user):
    user.press("2", "a")
    user.click("Lesson: What if")
    user.press("return")
    user.draw(WRONG)
    assert "That would be a real box" in user.sees()
    user.suppose(WRONG)
    user.press("return", "return", "d")
    assert "That would forget what you have found" in user.sees()
    user.press("k")
    assert user.scene.attempt.boxes == ()
    user.press("x")
    assert user.scene.attempt.position.ruled_out == (WRONG,)


def test_a_lesson_lets_the_player_try_a_box_but_offers_the_pencil_only_once_it_is_taught(user):
    user.press("2", "return")
    assert "Pencil" not in user.sees()
    user.suppose((0, 0, 2, 1))
    assert "Step 1 of" in user.sees()
    user.press("x")
    assert "That shape is possible" in user.sees()
    user.click("Keep")
    assert "Step 2 of" in user.sees()


def test_nothing_is_left_supposed_on_a_finished_board(user, attempt):
    user.suppose(WRONG)
    for rect in find_solution(attempt.board):
        user.draw(rect)
    user.still()
    assert user.pixels_of("magenta", user.scene.view.camera.box) == 0
    user.press("u")
    assert attempt.supposed == (WRONG,)


def test_the_way_to_suppose_is_told_for_the_device_in_use(user):
    user.press("2", "a")
    user.click("Level 41")
    assert "hold Shift and drag" in user.sees()
    user.press("left")
    assert "press W for the pencil" in user.sees()
    user.pad(14)
    assert "with a shoulder button" in user.sees()
