import pygame
import pytest

from game.knight.model.game import KnightGame
from game.rectangula.model.game import DRAW, RectangulaGame
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board
from solvers.search import Strategy

each_puzzle = pytest.mark.parametrize("key", ["board", "3", "4"])


def board_picture(user):
    user.wait(0.5)
    area = user.app.canvas().pixels(user.scene.view.camera.box)
    return pygame.image.tobytes(pygame.display.get_surface().subsurface(area), "RGB")


@each_puzzle
def test_solve_plays_every_step_to_the_end_and_gives_the_position_back(user, key):
    user.press(key)
    game = user.scene.game
    before = game.position
    user.press("s")
    assert "Plain, because" in user.sees()
    playback, seen = user.scene.playback, set()
    while not playback.at_end:
        user.frames(1, 0.1)
        seen.add(playback.moment.index)
    assert seen >= set(range(1, playback.recording.length + 1))
    user.settle()
    assert all(words in user.sees() for words in ("FINISHED", "STEPS ON THIS POSITION", "undone"))
    assert user.scene.counts[Strategy.SMART].steps < playback.recording.length
    user.press("escape")
    assert game.position == before


@each_puzzle
def test_seeking_draws_what_stepping_draws(user, key):
    user.press(key, "s", "h", "home", *["right"] * 38)
    stepped = board_picture(user)
    user.press("end")
    assert board_picture(user) != stepped
    user.press("g", "3", "8", "return")
    assert user.scene.playback.moment.index == 38
    assert board_picture(user) == stepped


@each_puzzle
def test_the_result_is_kept_as_one_move(user, key):
    user.press(key, "s", "t", "end", "k")
    game = user.scene.game
    assert game.cursor == 1
    assert game.counted
    user.press("u")
    assert game.cursor == 0


def test_a_doomed_position_offers_the_start(user):
    user.press("board")
    user.scene.begin(RectangulaGame(Board.from_grid([[2, 0, 0], [0, 4, 0]])))
    user.scene.play(DRAW, (0, 0, 2, 1))
    user.press("s")
    assert "No solution from here" in user.sees()
    user.click("Solve from the start")
    user.press("home", "right", "right")
    assert "The 4 at B2 has no room left" in user.sees()
    user.press("end", "k")
    assert user.scene.game.finished


def test_an_endless_plain_search_offers_smart_and_never_says_no_solution(user):
    user.press("3")
    user.scene.begin(KnightGame(TourSpec(8, 8, True), (0, 0)))
    user.press("s", "t", *"+" * 12)
    user.until(lambda: user.scene.playback.moment.index > 5000)
    user.resize(800, 600)
    user.press("space")
    assert "FAST-FORWARD" in user.sees()
    assert "No solution" not in user.sees()
    user.click("No end in sight: try Smart")
    user.until(lambda: user.scene.playback.at_end)
    assert "A full tour" in user.sees()


def test_a_large_board_is_painted_the_same_after_a_rewind(user):
    user.press("3")
    user.scene.begin(KnightGame(TourSpec(40, 40), (7, 7)))
    user.press("s", "space")
    pictures = []
    for stops in ((900,), (1500, 1000, 905, 900)):
        for index in stops:
            user.scene.playback.seek(index)
            user.until(lambda index=index: user.scene.playback.moment.index == index)
            user.frames(2)
            user.until(lambda: not user.scene.view.moving)
        pictures.append(board_picture(user))
    assert pictures[0] == pictures[1]
