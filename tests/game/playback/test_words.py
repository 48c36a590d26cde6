"""What is said of each step is true of the position at that step."""

from functools import partial

import pytest

from game.engine.model.words import clock
from game.knight.model.problem import KnightProblem
from game.nim.model.game import Setup
from game.nim.model.problem import NimProblem
from game.rectangula.content import starter_boards
from game.rectangula.model.problem import RectangulaProblem
from solvers.cells import cell_name
from solvers.knight.rules import TourSpec
from solvers.nim.rules import Rules
from solvers.rectangula.board import spot_name
from solvers.search import Strategy
from tests.checkers import mover_wins, replay


def steps_with_positions(problem, strategy):
    """Each step, the moves that stand without its own, and the step before it."""
    _, _, steps = replay(partial(problem.search, strategy))
    standing, before = [], None
    for step in steps:
        if not step.placing:
            standing.pop()
        yield step, list(standing), before
        if step.placing:
            standing.append(step.move)
        before = step


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize("misere", [False, True])
def test_nim_names_the_mover_and_who_really_wins(strategy, misere):
    problem = NimProblem((2, 4), Rules(2, misere), ("Red", "Blue"))
    for step, standing, _ in steps_with_positions(problem, strategy):
        mover, other = ("Blue", "Red") if len(standing) % 2 else ("Red", "Blue")
        left = Setup(problem.piles).piles_after((*standing, step.move))
        title, because = problem.explain(step)
        assert mover in title
        if not step.placing:
            wins = not mover_wins(left, 2, misere)
            assert f"{'wins' if wins else 'loses'} for {mover}" in title
            assert problem.log_line(step).endswith(f"{mover if wins else other} wins")
            assert ("last stick" in because) == (not any(left))
            assert ("There is a winning reply" if wins else "Every reply loses") not in because


def test_the_knight_says_whether_it_was_stuck_or_had_tried_everything():
    problem = KnightProblem(TourSpec(4, 5), (0, 2))
    for step, standing, _ in steps_with_positions(problem, Strategy.PLAIN):
        title, because = problem.explain(step)
        assert title.startswith("Back from") != step.placing
        assert cell_name(step.move.square) in title
        if not step.placing:
            free = set(problem.spec.jumps(step.move.square)) - {jump.square for jump in standing}
            assert ("has failed" if free else "No jump from there") in because


def test_rectangula_says_whether_the_next_number_had_no_room():
    problem = RectangulaProblem(starter_boards()["First steps"])
    for step, standing, before in steps_with_positions(problem, Strategy.PLAIN):
        clue = problem.board.clues[len(standing) + (0 if step.placing else 1)]
        because = problem.explain(step).because
        assert spot_name(clue) in because.replace("The ", "the ")
        assert ("no room" in because) == (not step.placing and before.placing)


def test_the_counters_count(user):
    user.press("3", "s", "end")
    steps = list(user.scene.playback.recording.steps(0, user.scene.playback.recording.length))
    undone = len([step for step in steps if not step.placing])
    assert f"of {len(steps)} · {undone + 25} placed · {undone} undone" in user.sees()


@pytest.mark.parametrize(("seconds", "text"), [(5.9, "0:05"), (754, "12:34"), (3723, "1:02:03")])
def test_the_clock(seconds, text):
    assert clock(seconds) == text
