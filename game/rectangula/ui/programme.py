"""The four animated searches that "Watch backtracking" shows.

They show the solutions of their boards, so no level uses those boards.
"""

from functools import partial

from game.engine.ui.app import App
from game.playback.ui.programme import ProgrammePart, open_programme
from game.playback.ui.race import RaceScene
from game.playback.ui.search_scene import SearchScene, Subject
from game.rectangula.formats import read_puzzle
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Board, Rect
from solvers.search import Strategy

SMALL_BOARD = "7x7:b3a3_6k6d4b8b5d4a2g4c4a"
# On this board, the strategy Plain tries 5,560 moves. The strategy Fewest first meets both kinds of
# dead end: a clue with no room, and a cell that no clue can reach.
HARD_BOARD = "9x9:a6k4_4b8d4f4b4c5g8c6b6f2d4b9_4k3a"


def make_subject(board: Board) -> Subject[list[Rect]]:
    """Return the problem and the view that are needed to animate a search of `board`."""
    return Subject("Rectangula", RectangulaProblem(board), lambda _: RectangulaView(board))


def _make_first_search(app: App) -> SearchScene:
    return SearchScene(app, make_subject(read_puzzle(SMALL_BOARD)), Strategy.PLAIN)


def _make_long_search(app: App) -> SearchScene:
    opening = "Here, the first number takes Plain five tries."
    return SearchScene(app, make_subject(read_puzzle(HARD_BOARD)), Strategy.PLAIN, opening)


def _make_short_search(app: App) -> SearchScene:
    return SearchScene(app, make_subject(read_puzzle(HARD_BOARD)), Strategy.FEWEST)


def _make_race(app: App) -> RaceScene:
    return RaceScene(app, make_subject(read_puzzle(HARD_BOARD)))


watch_backtracking = partial(
    open_programme,
    (
        ProgrammePart("Try, and take back", _make_first_search),
        ProgrammePart("A costly mistake", _make_long_search),
        ProgrammePart("A better order", _make_short_search),
        ProgrammePart("The race", _make_race),
    ),
)
