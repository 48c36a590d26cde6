from functools import partial
from itertools import pairwise

import pygame
import pytest

from game.engine.model.marks import Kind
from game.knight.model.game import KnightGame
from game.rectangula.model.game import RectangulaGame
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board
from solvers.search import Strategy
from tests.checkers import replay

each_puzzle = pytest.mark.parametrize("key", ["board", "tour", "sticks"])


def board_picture(user):
    user.wait(0.5)
    area = user.app.canvas().pixels(user.scene.view.camera.box)
    return pygame.image.tobytes(pygame.display.get_surface().subsurface(area), "RGB")


@each_puzzle
def test_solve_ends_by_saying_what_happened_and_gives_the_position_back(user, key):
    user.press(key)
    game = user.scene.game
    before = game.position
    user.press("s", "end")
    user.settle()
    problem = user.scene.problem
    plain, smart = (replay(partial(problem.search, each))[2] for each in Strategy)
    tried, saved = (sum(step.placing for step in steps) for steps in (plain, smart))
    dead_ends = sum(a.placing and not b.placing for a, b in pairwise(plain))
    assert f"It tried {tried} moves, met {dead_ends} {problem.dead_end}s" in user.sees()
    assert f"Smart would have saved {tried - saved} moves" in user.sees()
    user.press("escape")
    assert game.position == before


@each_puzzle
def test_n_goes_to_a_dead_end_and_the_code_follows(user, key):
    user.press(key, "s", "home", "c", "n")
    playback = user.scene.playback
    assert playback.index == playback.recording.dead_ends[0]
    assert all(words in user.sees() for words in ("for", "plain.py", " 1 "))
    user.press("c", "o")
    assert "plain.py" not in user.sees()
    assert playback.moment.undone == 1


def test_a_dead_end_shows_one_cause_at_a_time(user):
    user.press("board", "s", "n")
    shown = []
    for _ in user.scene.playback.pages():
        user.press(".")
        shown += [mark.area for mark in user.scene.view.marks if mark.kind is Kind.SHAPE]
    assert len(shown) == len(set(shown)) == len(user.scene.playback.pages()) > 1


def test_a_click_on_a_node_or_on_the_scrubber_goes_there(user):
    user.frames(6)
    user.press("k", "n", "n")
    user.still()
    playback = user.scene.playback
    node, box = next(each for each in user.scene.stage.tree.boxes.items() if each[0].start < 25)
    user.click_at(box.centre)
    assert playback.moment.standing[-1] == node.placement
    assert playback.index == node.start
    user.click("scrubber", across=0.999)
    assert playback.at_end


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
    assert game.was_kept
    user.press("u")
    assert game.cursor == 0


def test_a_doomed_position_offers_the_start(user):
    user.press("board")
    user.scene.begin(RectangulaGame(Board.from_grid([[2, 0, 0], [0, 4, 0]])))
    user.frames(1)
    user.draw((0, 0, 2, 1))
    user.press("s", "end")
    assert "No solution from here" in user.sees()
    user.click("Solve from the start")
    user.press("home", "right")
    assert "The 4 has no room left" in user.sees()
    user.press("end", "k")
    assert user.scene.game.finished


def test_an_endless_plain_search_offers_smart_and_never_says_no_solution(user):
    user.press("tour")
    user.scene.begin(KnightGame(TourSpec(8, 8, True), (0, 0)))
    user.press("s", "t", *"+" * 12)
    user.until(lambda: user.scene.playback.moment.index > 5000)
    user.resize(800, 600)
    user.press("space")
    assert "No solution" not in user.sees()
    user.click("No end in sight: try Smart")
    user.until(lambda: user.scene.playback.at_end)
    assert "A full tour" in user.sees()


def test_a_large_board_is_painted_the_same_after_a_rewind(user):
    user.press("tour")
    user.scene.begin(KnightGame(TourSpec(40, 40), (7, 7)))
    user.press("s", "space")
    pictures = []
    for stops in ((900,), (1500, 1000, 905, 900)):
        for index in stops:
            user.scene.playback.seek(index)
            user.until(lambda index=index: user.scene.playback.moment.index == index)
            user.app.redraw()
            user.frames(2)
            user.until(lambda: not user.scene.moving)
        pictures.append(board_picture(user))
    assert pictures[0] == pictures[1]


def test_a_skip_that_ends_late_does_not_move_a_film_that_was_scrubbed_meanwhile(user):
    user.press("tour", "s", "home", "right")
    user.scene.look_for(lambda: 9)
    user.scene.playback.seek(3)  # as the scrubber and the tree do
    user.settle()
    assert user.scene.playback.index == 3


def test_with_the_focus_on_the_scrubber_the_arrows_stride_their_own_way(user):
    user.press("tour", "s", "end")
    user.settle()
    user.press("home")
    user.scene.form.focus = "scrubber"
    user.press("right")
    assert user.scene.playback.index > 0
