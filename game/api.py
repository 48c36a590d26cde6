"""The public names. A window is imported only when one is run."""

from collections.abc import Callable
from typing import Any

from game.invaders.oopy_invaders import OopyInvaders
from solvers.rectangula.solve import solveRectangula

__all__ = ["OopyInvaders", "playRectangula"]


def playRectangula(solver: Callable[[list[list[int]]], Any] = solveRectangula) -> None:
    """Open the board editor, whose Solve button runs `solver`. Return when it is closed."""
    if not callable(solver):
        raise TypeError(f"solver must be a function that takes a board, not {solver!r:.40}")
    from game.engine.ui.launch import launch
    from game.rectangula.ui.play import editor_alone

    launch(lambda app: [editor_alone(app, None if solver is solveRectangula else solver)])
