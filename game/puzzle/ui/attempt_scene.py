"""The base screen for working on an attempt, with undo, redo, restart and saving."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.dialogs.menu import MenuItem, add_menu_commands
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.grid import GridView
from game.puzzle.model.attempt import Attempt
from game.puzzle.shelf import Shelf
from game.puzzle.ui.board_scene import BoardScene
from game.puzzle.ui.controls import BoardControls
from game.puzzle.ui.shelf_dialog import ShelfDialog, Thumbnail

A = TypeVar("A", bound=Attempt[Any])

UNDO = Action("UNDO", "u ctrl+z pad-x", repeats=True)
REDO = Action("REDO", "r ctrl+y ctrl+shift+z", repeats=True)
RESTART = Action("RESTART", "ctrl+r")
OPEN_SHELF = Action("OPEN_SHELF", "l")
SOLVE = Action("SOLVE", "s")
NEW = Action("NEW", "n")


class AttemptScene(BoardScene[A]):
    """A board screen that saves its attempt after every change, and offers undo and redo."""

    thumbnail: Thumbnail | None = None  # draws a small picture of a saved attempt

    def __init__(self, app: App, shelf: Shelf[A], attempt: A) -> None:
        super().__init__(app)
        self.shelf, self.controls = shelf, self.make_controls(attempt)
        self.show_position()
        self.notify_if_resumed()

    @abstractmethod
    def make_controls(self, attempt: A) -> BoardControls[A, Any]: ...

    @abstractmethod
    def solve(self) -> None: ...

    def show_position(self) -> None:
        """Show the current position. This is called after every change.

        Subclasses extend this to clear anything that was about the previous position.
        """
        self.controls.show_position()

    def list_menu_items(self) -> list[MenuItem]:
        restart = self._add_undo_price("Restart")
        return [
            MenuItem(restart, RESTART, None if self.attempt.at_start else self.restart),
            MenuItem("The shelf", OPEN_SHELF, self._open_shelf),
        ]

    def commands(self) -> Commands:
        return {
            **super().commands(),
            **add_menu_commands(self.app, self.list_menu_items()),
            UNDO: self.undo if self.attempt.can_undo else None,
            REDO: self.redo if self.attempt.can_redo else None,
            SOLVE: self.solve,
        }

    def add_price(self, label: str, stars_left: int = 1) -> str:
        """Return a button's label, with its cost in stars added if it has a cost.

        `stars_left` is the most stars that the player can still earn after pressing the button.
        """
        return label

    def solve_label(self) -> str:
        return self.add_price("Solve")

    def _add_undo_price(self, label: str) -> str:
        costs = self.attempt.taking_back_costs_a_star and not self.attempt.at_start
        return self.add_price(label, stars_left=2) if costs else label

    def button_rows(self) -> list[list[Widget]]:
        undo = self.button(self._add_undo_price("Undo"), UNDO)
        undo.share = 1 if undo.label == "Undo" else 2
        return [
            [undo, self.button("Redo", REDO)],
            [self.button(self.solve_label(), SOLVE)],
            [self.button("More", actions.MENU)],
        ]

    def notify_if_resumed(self) -> None:
        if not self.attempt.at_start and not self.attempt.finished:
            self.app.notify("Resumed where you left it. To begin again, use Restart.")

    def switch_to(self, attempt: A) -> None:
        old, self.controls = self.view, self.make_controls(attempt)
        if isinstance(self.view, GridView) and old.camera.size == (self.view.cols, self.view.rows):
            self.view.camera = old.camera  # keep the zoom, because the new board has the same size
        self.show_position()

    def change(self, edit: Callable[[], object]) -> None:
        """Call `edit` to change the attempt, then show and save the result."""
        before = self.attempt.cursor
        edit()
        self.show_position()
        if self.attempt.cursor != before:
            self.shelf.put(self.attempt)

    def undo(self) -> None:
        self.app.audio.play("undo")
        self.change(self.attempt.undo)

    def redo(self) -> None:
        self.app.audio.play("place")
        self.change(self.attempt.redo)

    def restart(self) -> None:
        """Go back to the start.

        A finished attempt is replaced by a new one, so the time and the hint count return to 0.
        """
        self.app.audio.play("undo")
        if self.attempt.finished:
            self.switch_to(self.shelf.begin_again(self.attempt))
        else:
            self.change(self.attempt.restart)

    def on_close(self) -> None:
        super().on_close()
        self.shelf.touch(self.attempt)

    def _open_shelf(self) -> None:
        self.shelf.touch(self.attempt)
        choices = self._resume, self._delete
        dialog = ShelfDialog(self.app, self.shelf, self.attempt.slot_id, *choices, self.thumbnail)
        self.app.scenes.push(dialog)

    def _resume(self, slot_id: str) -> None:
        if attempt := self.shelf.take(slot_id):
            self.switch_to(attempt)

    def _delete(self, slot_id: str) -> None:
        self.shelf.delete(slot_id)
        if slot_id == self.attempt.slot_id:
            self.switch_to(self.shelf.begin_again(self.attempt))
