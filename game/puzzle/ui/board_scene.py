"""The layout of every puzzle screen: a board, a status panel, a text panel, and buttons."""

import math
from abc import abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from game.engine.ui.actions import Action, Away, Commands, Event
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.scene import Scene
from game.engine.ui.theme import PANEL_GAP, SIDE_WIDTH, Paint, Style
from game.engine.ui.widgets.card import Card, draw_panel
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.view import View
from game.playback.ui.zoom import draw_camera_buttons
from game.puzzle.model.attempt import MOST_STARS, Attempt
from game.puzzle.ui.controls import BoardControls

A = TypeVar("A", bound=Attempt[Any])

HINT = Action("HINT", "h pad-y")
GO_BACK = Action("GO_BACK", "b")
STATUS_HEIGHT, ROW_HEIGHT = 138, 48
PANEL_HEIGHT = 400  # in a tall window, the height of the area below the board
SECONDS_PER_STAR = 0.22  # after a win, the stars appear one by one at this interval


class Status(NamedTuple):
    """The text and the stars in the status panel beside the board."""

    kicker: str  # the small heading at the top left
    headline: str
    note: str = ""
    aside: str = ""  # the small text at the top right
    stars: int | None = None


def draw_stars(
    canvas: Canvas, centre: Point, size: float, earned: int, paint: Paint = "ink"
) -> None:
    """Draw a row of three stars. Stars that are not earned are smaller and fainter."""
    for index in range(MOST_STARS):
        at = centre[0] + (index - 1) * size * 1.15, centre[1]
        if index < earned:
            canvas.draw_icon("star", at, size, paint)
        else:
            canvas.draw_icon("star", at, size * 0.66, "grid", 0.6)


class BoardScene(Scene, Generic[A]):
    """The base class for screens with a puzzle board. It draws them, and gives the board input."""

    controls: BoardControls[A, Any]
    since_won = math.inf  # seconds since the player won

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """Return the title, and the details to show beside it."""

    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def card(self) -> Card: ...

    @abstractmethod
    def button_rows(self) -> list[list[Widget]]: ...

    @property
    def attempt(self) -> A:
        return self.controls.attempt

    @property
    def view(self) -> View:
        view: View = self.controls.view
        return view

    def commands(self) -> Commands:
        own = self.controls.commands() if self.controls.is_live else {}
        return {**super().commands(), **self.view.camera.commands(), **own}

    def handle(self, event: Event) -> bool:
        controls = self.controls
        if controls.is_dragging and controls.handle(event):
            return True
        if super().handle(event) or self.view.camera.handle(event):
            return True
        return controls.is_live and controls.handle(event)

    def on_top(self) -> None:
        self.handle(Away())  # end any drag: the mouse button may have been released in a dialog

    def celebrate(self) -> None:
        self.app.audio.play("win")
        self.controls.celebrate()
        self.since_won = 0

    @property
    def moving(self) -> bool:
        return super().moving or self.controls.moving or self.since_won < 1

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.since_won += seconds
        self.controls.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(canvas, *self.heading())
        card, rows = self.card(), self.button_rows()
        height = len(rows) * (ROW_HEIGHT + 10) - 10
        if room.h - PANEL_HEIGHT > room.w - SIDE_WIDTH:
            board, below = room.cut_top(min(1.3 * room.w, room.h - PANEL_HEIGHT), PANEL_GAP)
            words, side = below._replace(h=min(below.h, PANEL_HEIGHT)).columns(2, PANEL_GAP)
            status, side = side.cut_top(STATUS_HEIGHT, PANEL_GAP)
            buttons = side._replace(h=height)
        else:
            side, board = room.cut_right(SIDE_WIDTH, PANEL_GAP)
            status, side = side.cut_top(STATUS_HEIGHT, PANEL_GAP)
            buttons, words = side.cut_bottom(height, PANEL_GAP)
        self.view.marks = card.page.marks
        self.controls.draw(canvas, board)
        self._draw_status(canvas, status)
        card.draw(canvas, self.form, words)
        for widgets, row in zip(rows, buttons.rows(len(rows), gap=10), strict=True):
            self.form.show_row(canvas, row, *widgets, gap=8)
        if not self.controls.sides:
            draw_camera_buttons(canvas, self, self.view)

    def _draw_status(self, canvas: Canvas, box: Box) -> None:
        status = self.status()
        headline, note = draw_panel(canvas, box, status.kicker, status.aside).cut_top(44, gap=2)
        canvas.draw_text(status.headline, headline.mid_left, Style(30, "Bold"), fit=headline.w)
        if status.stars is not None:
            stars, note = note.cut_left(82, gap=12)
            appeared = math.inf if canvas.calm else self.since_won / SECONDS_PER_STAR
            paint = "green" if self.attempt.finished else "ink"
            draw_stars(canvas, stars.centre, 24, int(min(status.stars, appeared)), paint)
        canvas.draw_text(status.note, note.mid_left, Style(16), "dim", fit=note.w)
