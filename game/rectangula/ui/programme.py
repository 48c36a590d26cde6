"""The programme of Watch backtracking. Its boards are on no level, since it gives them away."""

from functools import partial

from game.engine.ui.app import App
from game.playback.ui.programme import ProgrammePart, open_programme
from game.playback.ui.race import RaceScene
from game.playback.ui.search_scene import SearchScene, Subject
from game.rectangula.formats import read_puzzle
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect
from solvers.search import Strategy

SMALL_BOARD = "7x7:b3a3_6k6d4b8b5d4a2g4c4a"
# Plain tries 5,560 moves on it. Fewest first meets both kinds of dead end.
HARD_BOARD = "9x9:a6k4_4b8d4f4b4c5g8c6b6f2d4b9_4k3a"


def _subject(text: str) -> Subject[list[Rect]]:
    problem = RectangulaProblem(read_puzzle(text))
    return Subject("Rectangula", problem, lambda problem: RectangulaView(problem.board))


def _first_search(app: App) -> SearchScene:
    return SearchScene(app, _subject(SMALL_BOARD), Strategy.PLAIN)


def _long_search(app: App) -> SearchScene:
    opening = "Here, the first number takes Plain five tries."
    return SearchScene(app, _subject(HARD_BOARD), Strategy.PLAIN, opening)


def _short_search(app: App) -> SearchScene:
    return SearchScene(app, _subject(HARD_BOARD), Strategy.FEWEST)


watch_backtracking = partial(
    open_programme,
    (
        ProgrammePart("Try, and take back", _first_search),
        ProgrammePart("A costly mistake", _long_search),
        ProgrammePart("A better order", _short_search),
        ProgrammePart("The race", lambda app: RaceScene(app, _subject(HARD_BOARD))),
    ),
)
