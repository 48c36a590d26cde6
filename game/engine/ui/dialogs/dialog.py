"""`Dialog`, the base class of all dialogs."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, BUTTON_HEIGHT, HEADING, PANEL_RADIUS
from game.engine.ui.widgets.widget import Widget

LABEL_WIDTH = 150


class Dialog(Scene):
    """A panel with a title, shown over the current screen. A subclass fills it row by row."""

    is_dialog = True
    is_menu = True
    width: ClassVar[float] = 560
    title = ""

    @abstractmethod
    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        """Draw the dialog's contents at the top of `room`, and return the space that is left."""

    def draw(self, canvas: Canvas) -> None:
        # Draw once with everything hidden, to measure the height of the contents.
        with canvas.clip_to(Box(0, 0, 0, 0)):
            height = self._draw_panel(canvas, Box(0, 0, self.width, 0))
        self.form.begin()
        self._draw_panel(canvas, Box.around(canvas.box.centre, self.width, height))

    def _draw_panel(self, canvas: Canvas, box: Box) -> float:
        """Draw the panel, its title and its contents. Return the height that they need."""
        canvas.draw_panel(box)
        canvas.draw_rounded_box(box, "line", PANEL_RADIUS, border=1)
        title, room = box.inset(32, 26).cut_top(40, gap=14)
        canvas.draw_text(self.title, title.mid_left, HEADING, fit=title.w)
        return self.draw_body(canvas, room).y - box.y + 18

    def row(self, canvas: Canvas, room: Box, label: str, *widgets: Widget) -> Box:
        """Draw a label, which may be empty, and a row of widgets. Return the space below them."""
        row, rest = room.cut_top(BUTTON_HEIGHT)
        if label:
            name, row = row.cut_left(LABEL_WIDTH, gap=0)
            canvas.draw_text(label, name.mid_left, BODY, "dim", fit=name.w - 8)
        self.form.show_row(canvas, row, *widgets)
        return rest

    def note(self, canvas: Canvas, room: Box, text: str, paint: str = "dim", lines: int = 1) -> Box:
        """Draw a paragraph, and return the space below it.

        The paragraph is at least `lines` lines tall, so that the dialog keeps its size when the
        text changes.
        """
        height = max(lines * BODY.line_height, canvas.measure_height(text, room.w))
        canvas.draw_paragraph(text, room, BODY, paint)
        return room.cut_top(height)[1]

    def close_then(self, then: Callable[[], object]) -> Callable[[], None]:
        """Return a callback that closes the dialog and then calls `then`."""

        def close_and_call() -> None:
            self.close()
            then()

        return close_and_call
