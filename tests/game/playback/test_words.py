"""What is said of each step is true of the position at that step."""

import math

import pytest

from game.engine.model.marks import Kind, as_read
from game.engine.model.words import format_time
from game.knight.model.problem import KnightProblem
from game.nim.model.attempt import Setup
from game.nim.model.problem import NimProblem
from game.playback.model.playback import Pace
from game.playback.model.search_playback import SearchPlayback
from solvers.knight.rules import TourSpec
from solvers.nim.rules import Rules
from solvers.search import Strategy
from tests.checkers import cells, mover_wins
from tests.game.playback.test_playback import FIRST_FILMS, go_to


def before_each_undo(problem, strategy=Strategy.PLAIN):
    """The moves that stand, whether the last has only just been made, and the pages."""
    playback = go_to(SearchPlayback(problem, problem.recording(strategy), Pace()), math.inf)
    for index in range(playback.recording.length):
        playback.seek(index)
        if not playback.coming.placing:
            moves = [step.move for step in playback.moment.standing]
            yield moves, playback.at_a_dead_end, playback.explain_step()


def words(page):
    return " ".join(map(as_read, (page.title, *page.lines)))


@pytest.mark.parametrize("strategy", NimProblem.methods)
@pytest.mark.parametrize("misere", [False, True])
def test_nim_names_the_mover_and_who_really_wins(strategy, misere):
    problem = NimProblem((2, 4), Rules(2, misere), ("Red", "Blue"))
    for moves, _, (page,) in before_each_undo(problem, strategy):
        left = Setup(problem.piles).piles_after(moves)
        wins, mover = not mover_wins(left, 2, misere), "Red" if len(moves) % 2 else "Blue"
        assert f"{'wins' if wins else 'loses'} for {mover}" in words(page)
        assert page.marks[0].tone == ("green" if wins else "red")
        assert ("last stick" in words(page)) == (not any(left))


def test_the_knight_says_whether_it_was_stuck_or_had_tried_everything():
    problem = KnightProblem(TourSpec(4, 5), (0, 2))
    for moves, _, (page,) in before_each_undo(problem):
        ends = set(problem.spec.jumps(moves[-1].square))
        is_stuck = ends <= {jump.square for jump in moves}
        assert (f"stuck, with {20 - len(moves)} square" in words(page)) == is_stuck
        crossed = {mark.area[:2] for mark in page.marks if mark.kind is Kind.CROSS}
        assert crossed == (ends if is_stuck else set())


def test_rectangula_shows_shapes_of_the_stuck_number_and_where_they_are_blocked():
    problem = FIRST_FILMS["rectangula"]
    for moves, is_dead_end, pages in before_each_undo(problem):
        clue = problem.board.clues[len(moves)]
        assert (f"The {clue.area} has no room" in words(pages[-1])) == is_dead_end
        for page in pages if is_dead_end else ():
            (shape,) = (mark for mark in page.marks if mark.kind is Kind.SHAPE)
            assert len(cells(shape.area)) == clue.area
            assert clue.cell in cells(shape.area)
            taken = {each.cell for each in problem.board.clues}.union(*map(cells, moves))
            assert cells(shape.other) <= cells(shape.area) & taken


@pytest.mark.parametrize(("seconds", "text"), [(5.9, "0:05"), (754, "12:34"), (3723, "1:02:03")])
def test_the_clock(seconds, text):
    assert format_time(seconds) == text
