from functools import partial
from itertools import pairwise

import pygame
import pytest

from game.engine.model.marks import Kind
from game.engine.storage.settings import REDUCED_MOTION
from game.knight.model.attempt import KnightAttempt
from game.rectangula.model.attempt import RectangulaAttempt
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board
from solvers.search import Strategy
from tests.checkers import replay
from tests.user import tap

each_puzzle = pytest.mark.parametrize("key", ["board", "tour", "sticks"])


def pixels_in(area):
    return pygame.image.tobytes(pygame.display.get_surface().subsurface(area), "RGB")


def board_picture(user):
    user.wait(0.5)
    return pixels_in(user.app.canvas().pixels(user.scene.view.camera.box))


@each_puzzle
def test_solve_ends_by_saying_what_happened_and_gives_the_position_back(user, key):
    user.press(key)
    attempt = user.scene.attempt
    before = attempt.position
    user.press("s", "end")
    user.until(lambda: not user.scene.moving, 0.25)
    problem = user.scene.problem
    strategies = list(problem.methods)[:2]
    plain, other = (replay(partial(problem.search, each))[2] for each in strategies)
    tried, fewer = (sum(step.placing for step in steps) for steps in (plain, other))
    dead_ends = sum(a.placing and not b.placing for a, b in pairwise(plain))
    assert f"It tried {tried} moves, met {dead_ends} {problem.dead_end}s" in user.sees()
    assert f"{strategies[1].label} would try {fewer} moves" in user.sees()
    user.press("escape")
    assert attempt.position == before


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
    for _ in user.scene.playback.explain_step():
        user.press(".")
        shown += [mark.area for mark in user.scene.view.marks if mark.kind is Kind.SHAPE]
    assert len(shown) == len(set(shown)) == len(user.scene.playback.explain_step()) > 1


def test_a_click_on_the_scrubber_goes_there(user):
    user.frames(6)
    user.press("k")
    playback = user.scene.playback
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
    attempt = user.scene.attempt
    assert attempt.cursor == 1
    assert attempt.was_kept
    user.press("u")
    assert attempt.cursor == 0


def test_a_doomed_position_offers_the_start(user):
    user.press("board")
    user.scene.begin(RectangulaAttempt(Board.from_grid([[2, 0, 0], [0, 4, 0]])))
    user.frames(1)
    user.draw((0, 0, 2, 1))
    user.press("s", "end")
    assert "No solution from here" in user.sees()
    user.click("Solve from the start")
    user.press("home", "right")
    assert "The 4 has no room left" in user.sees()
    user.press("end", "k")
    assert user.scene.attempt.finished


def test_an_endless_plain_search_offers_the_next_strategy_and_never_says_no_solution(user):
    user.press("tour")
    user.scene.begin(KnightAttempt(TourSpec(8, 8, True), (0, 0)))
    user.scene.strategy = Strategy.PLAIN
    user.press("s", *"+" * 12)
    user.until(lambda: user.scene.playback.moment.index > 5000)
    user.resize(800, 600)
    user.press("space")
    assert "No solution" not in user.sees()
    user.click("Still searching: try Fewest first")
    user.until(lambda: user.scene.playback.moment.index > 5000)
    user.click("Still searching: try Smart")
    user.until(lambda: user.scene.playback.at_end)
    assert "A full tour" in user.sees()


def test_a_large_board_is_painted_the_same_after_a_rewind(user):
    user.press("tour")
    user.scene.begin(KnightAttempt(TourSpec(40, 40), (7, 7)))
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


@pytest.mark.parametrize("side", [8, 30])
def test_a_board_shows_only_positions_that_occurred_and_the_card_waits_for_it(
    user, side, monkeypatch
):
    monkeypatch.setattr("game.engine.ui.app.PAINT_SECONDS", 0)
    user.app.change_setting(REDUCED_MOTION, True)
    user.press("tour")
    user.scene.begin(KnightAttempt(TourSpec(side, side), (0, 0)))
    user.press("s", "right", "g", "2", "0", "return")
    user.until(lambda: user.scene.stage.is_up_to_date)
    user.still()
    area = user.app.canvas().pixels(user.scene.view.cell_box((0, 0), side, side))
    before, shown = pixels_in(area), []
    tap("end")
    while not (shown and shown[-1][0]):
        shown.append(("A full tour" in user.sees(), pixels_in(area)))
    user.until(lambda: not user.scene.stage.moving)
    final = pixels_in(area)
    assert final != before
    assert all(picture == final for is_full, picture in shown if is_full)
    assert {picture for _, picture in shown} <= {before, final}


def test_a_skip_that_ends_late_does_not_move_a_film_that_was_scrubbed_meanwhile(user):
    user.press("tour", "s", "home", "right")
    user.scene.find_and_seek(lambda: 9)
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
