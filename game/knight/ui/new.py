"""Choosing the knight's board."""

from collections.abc import Callable
from functools import partial

from game.engine.model.words import sentence
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.theme import SMALL, Paint
from game.engine.ui.widgets.buttons import Button, Choice, switch
from game.engine.ui.widgets.fields import NumberField
from game.knight.content import shapes
from game.knight.model.attempt import KnightAttempt, board_name
from game.knight.saves import RECORDS
from game.knight.ui.holes import HolesScene
from solvers.knight.existence import why_no_tour
from solvers.knight.rules import MAX_SHAPED_SIDE, TourSpec
from solvers.knight.smart.plans import SCREEN_SIDE

PRESETS = ((5, 5), (6, 6), (8, 8), (3, 10), (20, 20), (100, 100))
ACROSS, TILE_HEIGHT = 4, 150


class NewBoardDialog(Dialog):
    title = "New"
    width = 720

    def __init__(self, app: App, spec: TourSpec, begin: Callable[..., object]) -> None:
        """`begin` takes a spec, and perhaps a start."""
        super().__init__(app)
        self._current, self._toured = spec, set(app.store.load(RECORDS).tours)
        self._begin = begin
        self.rows = NumberField("rows", spec.rows, 1, SCREEN_SIDE)
        self.cols = NumberField("columns", spec.cols, 1, SCREEN_SIDE)
        self.closed = spec.closed
        self.form.focus = "rows"

    def _attempt(self) -> KnightAttempt | str:
        """The game that the fields describe, or why there is none."""
        try:
            return KnightAttempt(TourSpec(self.rows.value, self.cols.value, self.closed), (0, 0))
        except ValueError as error:
            return sentence(str(error))

    def commands(self) -> Commands:
        attempt = self._attempt()
        return {
            actions.BACK: self.close,
            actions.CONFIRM: None
            if isinstance(attempt, str)
            else self.closing(partial(self._begin, attempt.spec)),
        }

    def _paint_holes(self) -> None:
        spec = TourSpec(self.rows.value, self.cols.value, self.closed)
        if spec[:2] == self._current[:2]:
            spec = spec._replace(holes=self._current.holes)
        self.app.scenes.push(HolesScene(self.app, spec, self._begin))

    def _preset(self, size: tuple[int, int]) -> None:
        self.rows.value, self.cols.value = size

    def _remark(self) -> tuple[str, str]:
        attempt = self._attempt()
        if isinstance(attempt, str):
            return attempt, "red"
        if reason := why_no_tour(attempt.spec):
            return f"This board has no such tour. {reason}", "red"
        if board_name(attempt.spec) in self._toured:
            return "You have toured this board.", "green"
        return "A closed tour ends a jump away from its start.", "dim"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        presets = {size: "{}×{}".format(*size) for size in PRESETS}
        room = self.row(
            canvas,
            room,
            "Size",
            Choice("size", presets, (self.rows.value, self.cols.value), self._preset),
        )
        room = self.row(canvas, room, "Rows, columns", self.rows, self.cols)
        room = self.row(
            canvas,
            room,
            "Tour",
            switch("closed", self.closed, partial(setattr, self, "closed"), "Open", "Closed"),
        )
        can_paint = all(1 <= side.value <= MAX_SHAPED_SIDE for side in (self.rows, self.cols))
        paint = Button(
            "Paint holes" if can_paint else f"Holes: up to {MAX_SHAPED_SIDE} a side",
            self.closing(self._paint_holes) if can_paint else None,
        )
        pick = Button(
            "Pick a shape",
            self.closing(lambda: self.app.scenes.push(ShapesDialog(self.app, self._begin))),
        )
        room = self.row(canvas, room, "Shape", pick, paint)
        room = self.note(canvas, room, *self._remark(), lines=2)
        return self.row(
            canvas,
            room,
            "",
            self.button("Cancel", actions.BACK),
            self.button("Use this board", actions.CONFIRM, "cyan"),
        )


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
