"""A screen for a puzzle that is played by choosing cells, with the mouse or with the keys."""

from abc import abstractmethod
from functools import partial
from typing import Any, TypeVar

from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, PRIMARY, Commands, Event, Phase, Pointer
from game.engine.ui.canvas import Canvas
from game.playback.ui.grid import GridView
from game.puzzle.model.attempt import Attempt
from game.puzzle.ui.puzzle_scene import PuzzleScene
from solvers.cells import Cell

A = TypeVar("A", bound=Attempt[Any])
V = TypeVar("V", bound=GridView)


class CellScene(PuzzleScene[A, V]):
    cursor: Cell | None = None  # the keyboard's, once an arrow has been pressed

    @abstractmethod
    def choose(self, cell: Cell) -> None:
        """The player has clicked a cell, or pressed Space on it."""

    def home_cell(self) -> Cell:
        """Where the keyboard's cursor sets out from."""
        return 0, 0

    def pointed_at(self) -> Cell | None:
        return self.cursor or self.view.cell_at(self.app.input.pointer)

    def commands(self) -> Commands:
        choose = partial(self.choose, self.cursor) if self.cursor else None
        return {
            **super().commands(),
            **{action: partial(self._step, *way) for action, way in ARROWS.items()},
            actions.SELECT: choose,
            actions.CONFIRM: choose,
        }

    def handle(self, event: Event) -> bool:
        if super().handle(event):
            return True
        match event:
            case Pointer(Phase.DOWN, at, button) if button == PRIMARY and (
                cell := self.view.cell_at(at)
            ):
                self.cursor = None
                self.choose(cell)
                return True
        return False

    def switch_to(self, attempt: A) -> None:
        self.cursor = None
        super().switch_to(attempt)

    def _step(self, dx: int, dy: int) -> None:
        self.cursor = self.view.moved(self.cursor or self.home_cell(), dx, dy)

    def draw_marks(self, canvas: Canvas) -> None:
        if cell := self.pointed_at():
            self.view.draw_cursor(canvas, cell)
        super().draw_marks(canvas)
