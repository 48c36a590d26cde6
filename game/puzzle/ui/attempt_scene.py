"""A screen for working on an attempt: it is saved, can be undone, and comes from a shelf."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.layout import places_in
from game.engine.ui.theme import BUTTON_HEIGHT
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.view import View
from game.playback.ui.view_scene import ViewScene
from game.puzzle.model.attempt import Attempt
from game.puzzle.shelf import Shelf
from game.puzzle.ui.shelf_dialog import ShelfDialog, Thumbnail

A = TypeVar("A", bound=Attempt[Any])
V = TypeVar("V", bound=View)

UNDO = Action("UNDO", "u ctrl+z pad-x", repeats=True)
REDO = Action("REDO", "r ctrl+y ctrl+shift+z", repeats=True)
RESTART = Action("RESTART", "ctrl+r")
OPEN_SHELF = Action("OPEN_SHELF", "l")
SOLVE = Action("SOLVE", "s")


PANEL_HEIGHT = 400  # below the board, in a tall window


class AttemptScene(ViewScene[V], Generic[A, V]):
    """Every change of position, whatever made it, ends in `show_position`."""

    title: ClassVar[str]

    def __init__(self, app: App, shelf: Shelf[A], game: A, make_view: Callable[[A], V]) -> None:
        super().__init__(app, make_view(game))
        self.shelf, self.game, self._make_view = shelf, game, make_view
        self.board_box = Box(0, 0, 1, 1)
        self.buttons_apart = False  # in a tall window they have a column of their own
        self._shown = False

    @abstractmethod
    def draw_panel(self, canvas: Canvas, room: Box) -> None:
        """Fill the side of the screen, above the buttons."""

    def show_position(self) -> None:
        """Tell the view the position. Subclasses also forget what was about the one before."""
        self.view.show_attempt(self.game)

    def details(self) -> str:
        return self.game.title

    def draw_marks(self, canvas: Canvas) -> None:
        """Whatever lies over the view: a cursor, a drag, a hint."""

    def button_rows(self) -> list[list[Widget]]:
        return [
            [self.button("Undo", UNDO), self.button("Redo", REDO)],
            [self.button("Shelf", OPEN_SHELF), self.button("Restart", RESTART)],
        ]

    def main_button(self) -> Widget | None:
        return self.button("Solve", SOLVE, "cyan")

    def commands(self) -> Commands:
        return {
            **super().commands(),
            UNDO: self.undo if self.game.can_undo else None,
            REDO: self.redo if self.game.can_redo else None,
            RESTART: None if self.game.at_start else self.restart,
            OPEN_SHELF: self._open_shelf,
        }

    def on_top(self) -> None:
        super().on_top()
        if not self._shown:
            self._shown = True
            self.show_position()

    def begin(self, fresh: A, key_start: str = "") -> None:
        """Open a puzzle. If it is on the shelf, it is carried on."""
        self.shelf.touch(self.game)
        self.switch_to(self.shelf.open(fresh, key_start))
        self.say_if_carried_on()

    def say_if_carried_on(self) -> None:
        if not self.game.at_start:
            self.app.notify("Carried on from where you left it. Restart begins it again.")

    def switch_to(self, attempt: A) -> None:
        self.game, self.view = attempt, self._make_view(attempt)
        self.show_position()

    def change(self, edit: Callable[[], object]) -> None:
        """Change the attempt, show it, and save it."""
        before = self.game.cursor
        edit()
        self.show_position()
        if self.game.cursor != before:
            self.shelf.put(self.game)

    def undo(self) -> None:
        self.app.audio.play("undo")
        self.change(self.game.undo)

    def redo(self) -> None:
        self.app.audio.play("place")
        self.change(self.game.redo)

    def restart(self) -> None:
        self.app.audio.play("undo")
        self.change(self.game.restart)

    def on_close(self) -> None:
        super().on_close()
        self.shelf.touch(self.game)

    def _open_shelf(self) -> None:
        self.shelf.touch(self.game)
        slot_id = self.game.slot_id
        self.app.scenes.push(
            ShelfDialog(
                self.app, self.shelf, slot_id, self.carry_on, self._throw_away, self.thumbnails()
            )
        )

    def thumbnails(self) -> Thumbnail | None:
        """What draws a small picture of a saved attempt, for the shelf."""
        return None

    def carry_on(self, slot_id: str) -> None:
        if attempt := self.shelf.take(slot_id):
            self.switch_to(attempt)

    def _throw_away(self, slot_id: str) -> None:
        self.shelf.throw_away(slot_id)
        if slot_id == self.game.slot_id:
            self.switch_to(self.shelf.begin_again(self.game))

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(canvas, self.title, self.details())
        board, words, controls = places_in(room, PANEL_HEIGHT)
        self.board_box, self.buttons_apart = board, controls is not None
        self.view.draw(canvas, board)
        with canvas.clipped(board):
            self.draw_marks(canvas)
        self.draw_camera_buttons(canvas)
        rows, main_button = self.button_rows(), self.main_button()
        height = len(rows) * (BUTTON_HEIGHT + 10) - 10
        side = controls._replace(h=height + (64 if main_button else 0)) if controls else words
        main, side = side.cut_bottom(52) if main_button else (side, side)
        buttons, side = side.cut_bottom(height)
        self.draw_panel(canvas, words if controls else side)
        for widgets, box in zip(rows, buttons.rows(len(rows), gap=10), strict=True):
            self.form.show_row(canvas, box, *widgets)
        if main_button:
            self.form.show(canvas, main_button, main)
