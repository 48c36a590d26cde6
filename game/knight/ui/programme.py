"""The programme that K plays: from a first tour with its dead ends, to ten thousand squares."""

from functools import partial

from game.engine.ui.app import App
from game.knight.content import shapes
from game.knight.model.attempt import FIRST_SPEC, FIRST_START, KnightAttempt
from game.knight.model.problem import KnightProblem
from game.knight.ui.view import KnightView
from game.playback.ui.programme import ProgrammePart, open_programme
from game.playback.ui.race import RaceScene
from game.playback.ui.search_scene import SearchScene, Subject
from solvers.cells import Cell
from solvers.knight.rules import TourSpec
from solvers.search import Strategy

TITLE = "Knight’s Tour"
CORNER = (0, 0)


def tour_subject(spec: TourSpec, start: Cell | None) -> Subject[list[Cell]]:
    return Subject(TITLE, KnightProblem(spec, start), lambda problem: KnightView(problem.spec))


def _first_tour(app: App) -> SearchScene:
    return SearchScene(app, tour_subject(FIRST_SPEC, FIRST_START), Strategy.PLAIN)


def _long_search(app: App) -> SearchScene:
    opening = "Here, Plain goes wrong at its third square."
    return SearchScene(app, tour_subject(TourSpec(4, 5), CORNER), Strategy.PLAIN, opening)


def race_from_a_corner(app: App) -> RaceScene:
    return RaceScene(app, tour_subject(TourSpec(6, 6), CORNER))


def _shape(app: App) -> SearchScene:
    heart = shapes()["Heart"]
    return SearchScene(app, tour_subject(heart, KnightAttempt(heart).start), Strategy.FEWEST)


def _largest(app: App) -> SearchScene:
    subject = tour_subject(TourSpec(100, 100), CORNER)
    return SearchScene(app, subject, Strategy.FEWEST, "The same rule, on 10,000 squares.")


watch_backtracking = partial(
    open_programme,
    (
        ProgrammePart("A first tour", _first_tour),
        ProgrammePart("A costly mistake", _long_search),
        ProgrammePart("The race", race_from_a_corner),
        ProgrammePart("A shape", _shape),
        ProgrammePart("100 × 100", _largest),
    ),
)
