"""The five examples of "Watch a tour", from a first tour with dead ends to a 100 × 100 board."""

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


def make_tour_subject(spec: TourSpec, start: Cell | None) -> Subject[list[Cell]]:
    """Return what the Solve screen or the race screen needs to show a search on this board."""
    return Subject(TITLE, KnightProblem(spec, start), lambda problem: KnightView(problem.spec))


def _make_first_film(app: App) -> SearchScene:
    return SearchScene(app, make_tour_subject(FIRST_SPEC, FIRST_START), Strategy.PLAIN)


def _make_mistake_film(app: App) -> SearchScene:
    opening = "Here, Plain goes wrong at its third square."
    return SearchScene(app, make_tour_subject(TourSpec(4, 5), CORNER), Strategy.PLAIN, opening)


def make_corner_race(app: App) -> RaceScene:
    return RaceScene(app, make_tour_subject(TourSpec(6, 6), CORNER))


def _make_shape_film(app: App) -> SearchScene:
    heart = shapes()["Heart"]
    return SearchScene(app, make_tour_subject(heart, KnightAttempt(heart).start), Strategy.FEWEST)


def _make_largest_film(app: App) -> SearchScene:
    subject = make_tour_subject(TourSpec(100, 100), CORNER)
    return SearchScene(app, subject, Strategy.FEWEST, "The same rule, on 10,000 squares.")


watch_backtracking = partial(
    open_programme,
    (
        ProgrammePart("A first tour", _make_first_film),
        ProgrammePart("A costly mistake", _make_mistake_film),
        ProgrammePart("The race", make_corner_race),
        ProgrammePart("A shape", _make_shape_film),
        ProgrammePart("100 × 100", _make_largest_film),
    ),
)
