"""The board is one view of a recording."""

from itertools import pairwise

import pytest

from game.engine.content import read_asset_text
from game.playback.model.playback import Pace
from game.watcher.model.board.placement import Placement
from game.watcher.model.course.puzzles import KnownTour
from game.watcher.model.pacing import ProgramPlayback
from tests.checkers import solves
from tests.game.watcher import solvers as theirs

OVERWRITES = """
def place(columns, row):
    if row == len(columns):
        return True
    for col in range(len(columns)):
        if all(abs(col - c) not in (0, row - r) for r, c in enumerate(columns[:row])):
            columns[row] = col
            if place(columns, row + 1):
                return True
"""


def standing_at_the_end(analysis):
    standing = []
    for step in analysis.search.steps:
        if step.placing:
            standing.append(step.placement)
        else:
            assert standing.pop() == step.placement
    assert any(not step.placing for step in analysis.search.steps)
    return standing


@pytest.mark.parametrize("style", ["KNIGHT", "FLAT_KNIGHT", "GENERATOR_KNIGHT", "SHRINKING_KNIGHT"])
def test_a_right_knight_is_followed_to_its_tour(analysis_of, style):
    rows, cols = (3, 4) if style == "GENERATOR_KNIGHT" else (4, 5)  # each needs some undos
    analysis = analysis_of(getattr(theirs, style), f"knightsTour({rows}, {cols})")
    path = [placement.cells[0] for placement in standing_at_the_end(analysis)]
    assert (analysis.verdict, analysis.findings) == ("right", [])
    assert sorted(path) == [(row, col) for row in range(rows) for col in range(cols)]
    assert all(abs((a[0] - b[0]) * (a[1] - b[1])) == 2 for a, b in pairwise(path))


@pytest.mark.parametrize("style", ["RECTANGLES", "DEEP_COPIES"])
def test_right_rectangles_are_followed_to_their_solution(analysis_of, style):
    analysis = analysis_of(getattr(theirs, style))
    assert (analysis.verdict, analysis.findings) == ("right", [])
    assert solves(
        *analysis.run.puzzle.arguments(),
        [placement.bounds for placement in standing_at_the_end(analysis)],
    )


@pytest.mark.parametrize(
    ("source", "call"),
    [(read_asset_text("watcher", "queens.py"), "queens(6, [])"), (OVERWRITES, "place([0] * 6, 0)")],
    ids=["appended", "overwritten"],
)
def test_a_column_for_each_row_is_a_queen(analysis_of, source, call):
    analysis = analysis_of(source, call)
    assert [placement.cells for placement in standing_at_the_end(analysis)] == [
        (cell,) for cell in enumerate([1, 3, 5, 0, 2, 4])
    ]


def test_the_next_undo_is_an_undo(analysis_of):
    analysis = analysis_of(read_asset_text("watcher", "queens.py"), "queens(6, [])")
    playback = ProgramPlayback(analysis, Pace())
    playback.seek(playback.next_undo())
    steps = analysis.search.steps
    assert analysis.search.step_at(playback.moment) == next(s for s in steps if not s.placing)


@pytest.mark.parametrize(
    ("square", "fault"),
    [((1, 2), ""), ((1, 1), "cannot jump"), ((0, 0), "already"), ((-1, 2), "off the board")],
)
def test_a_jump_is_held_to_the_rules(square, fault):
    said = KnownTour(3, 4).find_fault_in_move([Placement(((0, 0),))], Placement((square,)))
    assert fault in said
    assert bool(said) == bool(fault)


def test_a_maze_has_its_walls(analysis_of):
    analysis = analysis_of(read_asset_text("watcher", "maze.py"), "walk([(0, 0)])")
    assert (analysis.search.size, analysis.search.backdrop[1, 1]) == ((6, 6), "#")
    assert standing_at_the_end(analysis)[-1].cells == ((5, 5),)


def test_other_lists_of_numbers_get_no_board_but_still_their_calls(analysis_of):
    source = "def orders(done, left):\n    for x in left:\n        orders([*done, x], left - {x})"
    analysis = analysis_of(source, "orders([], {0, 1, 2, 3})")
    assert analysis.search is None
    assert len(analysis.outline.parents) == 65
