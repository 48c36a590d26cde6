"""Choosing the knight's board."""

from collections.abc import Callable
from functools import partial

from game.engine.model.words import sentence
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button, Choice, switch
from game.engine.ui.widgets.fields import NumberField
from game.knight.model.attempt import KnightAttempt, board_name
from game.knight.saves import RECORDS
from game.knight.ui.holes import HolesScene
from game.knight.ui.shapes import ShapesDialog
from solvers.knight.existence import why_no_tour
from solvers.knight.rules import MAX_SHAPED_SIDE, TourSpec
from solvers.knight.smart.plans import SCREEN_SIDE

PRESETS = ((5, 5), (6, 6), (8, 8), (3, 10), (20, 20), (100, 100))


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
