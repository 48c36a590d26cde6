"""Choosing one of our shapes."""

from collections.abc import Callable
from functools import partial

from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.theme import SMALL, Paint
from game.engine.ui.widgets.buttons import Button
from game.knight.content import shapes
from solvers.knight.rules import TourSpec

ACROSS, TILE_HEIGHT = 4, 150


class ShapeButton(Button):
    def __init__(self, name: str, spec: TourSpec, on_click: Callable[[], object]) -> None:
        super().__init__(name, on_click)
        self.spec = spec

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        caption, room = self.box.inset(10).cut_bottom(22, gap=6)
        canvas.text(self.label, caption.centre, SMALL, paint, CENTRE, fit=caption.w)
        view = Viewport.fitting(room, self.spec.cols, self.spec.rows)
        for row, col in self.spec.all_squares():
            shade = canvas.mix("cyan", "violet", row / self.spec.rows)
            canvas.fill(
                view.box(col, row, 1, 1), canvas.mix(shade, "button", 0.3 * ((row + col) % 2))
            )


class ShapesDialog(Dialog):
    title = "Shapes"
    width = 760

    def __init__(self, app: App, begin: Callable[[TourSpec], object]) -> None:
        super().__init__(app)
        self._begin = begin
        self.form.focus = next(iter(shapes()))

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        buttons = [
            ShapeButton(name, spec, self.closing(partial(self._begin, spec)))
            for name, spec in shapes().items()
        ]
        for first in range(0, len(buttons), ACROSS):
            row, room = room.cut_top(TILE_HEIGHT)
            self.form.show_row(canvas, row, *buttons[first : first + ACROSS])
        return self.row(canvas, room, "", self.button("Cancel", actions.BACK))
