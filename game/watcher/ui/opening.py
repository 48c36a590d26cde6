"""Chooses the screen for a function that is passed to `watch` or `playRectangula`."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

from game.engine.ui.app import App
from game.engine.ui.scene import Scene
from game.knight.model import attempt as knight
from game.knight.model.problem import KnightProblem
from game.knight.ui.view import KnightView
from game.playback.ui.search_scene import SearchScene, Subject
from game.rectangula.model import attempt as rectangula
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.ui.view import RectangulaView
from game.watcher.process.request import Request
from game.watcher.ui.scene import RefusalScene, WatchScene
from solvers.knight.rules import TourSpec
from solvers.knight.solve import knightsTour
from solvers.rectangula.board import Board
from solvers.rectangula.solve import solveRectangula


def make_scene(
    app: App, function: Callable[..., Any], arguments: Sequence[Any], as_part: str = ""
) -> Scene:
    """Return the scene that plays `function(*arguments)`, or that says why it cannot be run."""
    # If a built-in solver gets bad arguments, `WatchScene` below runs it and shows the error.
    with contextlib.suppress(TypeError, ValueError):
        if subject := _make_solver_subject(function, arguments):
            scene = SearchScene(app, subject)
            scene.shows_code = True
            return scene
    try:
        return WatchScene(app, Request.for_function(function, arguments, as_part))
    except ValueError as error:
        return RefusalScene(app, error)


def _make_solver_subject(
    function: Callable[..., Any], arguments: Sequence[Any]
) -> Subject[Any] | None:
    """Return the puzzle for `SearchScene` to show, or None if `function` is not a built-in solver.

    These solvers report their own steps, so they do not need to be recorded line by line.
    """
    if function is solveRectangula:
        board = rectangula.check_fits_on_screen(Board.from_grid(*arguments))
        return Subject("Rectangula", RectangulaProblem(board), lambda _: RectangulaView(board))
    if function is knightsTour:
        rows, cols = arguments
        spec = knight.check_fits_on_screen(TourSpec.from_arguments(rows, cols, False))
        return Subject("Knight’s tour", KnightProblem(spec, None), lambda _: KnightView(spec))
    return None
