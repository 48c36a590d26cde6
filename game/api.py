"""The public functions and classes. The window's code is imported only when a window opens."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from game.invaders.model.invader import Invader
from game.oopy_invaders import OopyInvaders
from solvers.rectangula.board import Board
from solvers.rectangula.solve import solveRectangula

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene

__all__ = ["Invader", "OopyInvaders", "playRectangula", "watch"]


def playRectangula(solver: Callable[[list[list[int]]], Any] = solveRectangula) -> None:
    """Open the board editor, whose Solve button runs `solver`. Return when the window closes."""
    if not callable(solver):
        raise TypeError(f"solver must be a function that takes a board, not {solver!r:.40}")
    from game.engine.ui.launch import launch
    from game.rectangula.ui.screens import open_editor_alone
    from game.watcher.ui.opening import make_scene

    def watch_solver(app: "App", board: Board) -> "Scene":
        return make_scene(app, solver, [board.to_grid()], as_part="solveRectangula")

    launch(
        lambda app: [open_editor_alone(app, None if solver is solveRectangula else watch_solver)]
    )


def watch(function: Callable[..., Any], *arguments: Any) -> None:
    """Show `function(*arguments)` running, next to its code. Return when the window closes."""
    if not callable(function):
        raise TypeError(f"watch takes a function and then its arguments, not {function!r:.40}")
    from game.engine.ui.launch import launch
    from game.watcher.ui.opening import make_scene

    launch(lambda app: [make_scene(app, function, arguments)])
