"""Every route by which a game in progress could be lost."""

import json
import signal
import subprocess
import sys

import pygame
import pytest

from game.engine.storage.store import Store
from game.invaders.saves import SCORES
from game.knight.model.attempt import JUMP, KnightAttempt
from game.puzzle.shelf import Shelf
from game.puzzle.stars import award
from game.rectangula.content import load_levels
from game.rectangula.model.attempt import DRAW, RectangulaAttempt
from game.rectangula.saves import PUZZLES, RECORDS, STARS, Known, remember
from game.shell.cli import main
from solvers.knight.rules import TourSpec
from solvers.rectangula.solve import solveRectangula

SMALL = "3x2:2c4a"


def launches(scripted, arguments, first_script):
    """Play once, and then only look twice. Return the attempts that were seen."""
    seen = []

    def look(app):
        seen.append(app.scenes.top.attempt)
        yield None

    for script in (first_script, look, look):
        scripted(script)
        assert main(arguments.split()) == 0
    return seen


def test_the_same_command_carries_on_a_rectangula_puzzle(scripted):
    for attempt in launches(scripted, f"rectangula {SMALL}", lambda app: iter("hhh")):
        assert len(attempt.boxes) == 1
        assert attempt.hints == 1
        assert attempt.seconds > 0


def test_the_same_command_carries_on_a_tour_from_whichever_start(scripted):
    keys = ["down", "space", *"hhh"]
    for attempt in launches(scripted, "knight 8 8", lambda app: iter(keys)):
        assert attempt.start == (1, 0)
        assert len(attempt.path) == 2


def test_the_same_command_carries_on_nim(scripted):
    for attempt in launches(scripted, "nim 10", lambda app: iter("hhh")):
        assert attempt.position[0] == (0, 1)


def daily(user):
    user.press("t")
    return user.scene.attempt


def finish_by_hand(user):
    for rect in solveRectangula(user.scene.attempt.board.to_grid()):
        user.draw(rect)
    assert user.scene.attempt.finished


def test_todays_puzzle_is_carried_on_and_remembers_that_solve_was_watched(user):
    user.press("2")
    first = solveRectangula(daily(user).board.to_grid())[0]
    user.draw(first)
    user.wait(2)
    user.press("s", "s", "escape", "escape")
    attempt = daily(user)
    assert attempt.boxes == (first,)
    assert attempt.hints == 1
    assert attempt.seconds > 2
    finish_by_hand(user)
    assert [kind.endswith("hinted") for kind in user.app.store.load(RECORDS).times] == [True]


@pytest.mark.parametrize(
    "route", ["n return", "h h h l DELETE DELETE escape", "s end k", "s end k ctrl+r"]
)
def test_no_route_turns_help_into_an_unaided_record(user, route):
    user.press("board")
    user.send(pygame.DROPTEXT, text=SMALL)
    user.press("s", "escape")
    for step in route.split():
        user.click("delete 0") if step == "DELETE" else user.press(step)
    user.restart()
    user.press("board")
    user.send(pygame.DROPTEXT, text=SMALL)
    finish_by_hand(user)
    assert all(kind.endswith("hinted") for kind in user.app.store.load(RECORDS).times)


def test_help_in_another_window_counts(user):
    user.send(pygame.DROPTEXT, text=SMALL)
    other = Store(user.folder)
    remember(other, user.scene.attempt.key, Known(hints=1))
    other.flush()
    finish_by_hand(user)
    assert list(user.app.store.load(RECORDS).times) == ["2x3 easy hinted"]


def test_help_that_version_1_counted_still_counts(user):
    blank = {"board": [[2, 0, 0], [0, 4, 0]], "grade": None, "name": "", "seconds": 0}
    blank |= {"changes": [], "cursor": 0, "hints": 0, "counted": False}
    user.app.close()
    saved = {"version": 1, "current": blank, "previous": blank | {"hints": 2}}
    (user.folder / "rectangula.json").write_text(json.dumps(saved))
    user.restart()
    user.press("board")
    assert user.scene.attempt.hints == 2


def test_the_open_puzzle_can_be_deleted_for_good(user):
    user.press("board", *"hhh", "l")
    for _ in range(2):
        user.click("delete 0")
    user.press("escape", "l")
    assert "Nothing is here" in user.sees()


def test_a_solved_board_sets_no_second_record(user):
    user.press("board")
    user.send(pygame.DROPTEXT, text=SMALL)
    user.wait(5)
    finish_by_hand(user)
    times = dict(user.app.store.load(RECORDS).times)
    user.send(pygame.DROPTEXT, text=SMALL)
    finish_by_hand(user)
    assert user.app.store.load(RECORDS).times == times
    assert "this time is no record" in user.sees()


def test_new_twice_keeps_the_first_and_undo_stays_inside_one_puzzle(user):
    user.press("board", *"hhh")
    first = user.scene.attempt
    user.press("n", "return", "n", "return")
    third = user.scene.attempt
    user.press("u", "u", *"hhh")
    assert user.scene.attempt is third
    user.restart()
    user.press("board", "l")
    assert "7 × 7 · Easy 1 of 12 placed" in user.sees()
    user.press("down", "return")
    assert user.scene.attempt.board == first.board
    assert user.scene.attempt.position == first.position


@pytest.mark.parametrize("keys", ["board h h h", "tour h h h", "sticks h h h", "2 e 7"])
def test_a_restart_can_be_undone_even_after_leaving(user, keys):
    user.press(*keys.split(), "ctrl+r")
    assert user.scene.attempt.at_start
    user.restart()
    user.press(*keys.split()[: 2 if "e" in keys else 1], "u")
    assert user.scene.attempt.cursor == (0 if keys.startswith("sticks") else 1)
    assert user.scene.attempt.can_redo


def test_a_draft_is_carried_on_and_waits_on_the_shelf(user):
    user.press("board", "e", "9", "escape", "e", "down", "8")
    assert "Resumed where" in user.sees()
    assert [row[0] for row in user.scene.board.to_grid()[:2]] == [9, 8]
    user.press("escape", "n", "return", "e", "5")
    user.restart()
    user.press("board", "e", "l")
    user.click("slot 1")
    assert [row[0] for row in user.scene.board.to_grid()[:2]] == [9, 8]


def test_deleting_takes_two_presses_and_pages_turn(user):
    user.press("tour")
    for side in range(5, 13):
        user.scene.begin(KnightAttempt(TourSpec(side, side), (0, 0)))
        user.scene.controls.play(JUMP, (1, 2))
    user.press("l")
    user.click("Older")
    user.click("delete 1")
    assert "5 × 5" in user.sees()
    user.click("delete 1")
    assert "5 × 5" not in user.sees()
    assert "7 unfinished" in user.sees()


@pytest.mark.parametrize("begun", [False, True])
def test_an_idle_window_does_not_undo_what_another_has_played(user, begun):
    user.press("board", *("hhh" if begun else ""))
    if begun:
        user.app.store.flush()
    other = Store(user.folder)
    shelf = Shelf(other, PUZZLES)
    attempt = shelf.open(RectangulaAttempt(user.scene.attempt.board))
    for rect in solveRectangula(attempt.board.to_grid())[:5]:
        attempt.play(DRAW, rect)
        shelf.put(attempt)
    other.flush()
    user.wait(12)
    user.restart()
    user.press("board")
    assert user.scene.attempt.position == attempt.position
    assert len(user.scene.shelf.slots()) == 1


HANG_UP = """
import os, signal
from game import OopyInvaders
from game.engine.ui.main_loop import MainLoop
from tests.user import tap

frame = MainLoop.frame

def play(loop, seconds):
    frame(loop, seconds)
    if loop.scenes.stack and hasattr(loop.scenes.top, "world"):
        loop.scenes.top.world.players[0].score.points = 730
        os.kill(os.getpid(), signal.SIGHUP)
    else:
        tap("return")

signal.signal(signal.SIGHUP, signal.SIG_DFL)
MainLoop.frame = play
OopyInvaders().run()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_closing_the_terminal_keeps_the_score_and_ends_the_script(home):
    run = subprocess.run(
        [sys.executable, "-c", HANG_UP], capture_output=True, timeout=60, check=False
    )
    assert run.returncode == -signal.SIGHUP
    assert run.stderr == b""
    assert Store(home).load(SCORES).best(("campaign", "normal", 1)) == 730


def test_a_score_is_saved_while_the_game_goes_on(user):
    user.press("1", "return")
    user.scene.world.players[0].score.points = 90
    user.wait(3.2)
    user.app.store.flush()
    assert Store(user.folder).load(SCORES).best(("campaign", "normal", 1)) == 90


def test_the_records_have_the_time_that_the_clock_showed(user):
    user.send(pygame.DROPTEXT, text=SMALL)
    user.app.input.focused, user.scene.attempt.seconds = False, 2.97
    finish_by_hand(user)
    assert list(user.app.store.load(RECORDS).times.values()) == [2.9]


def test_after_the_first_lesson_enter_goes_on_to_level_1(user):
    award(user.app.store, STARS, load_levels().levels[0].key, 1)
    user.press("2", "return")
    assert user.scene.level.name == "Level 1"
