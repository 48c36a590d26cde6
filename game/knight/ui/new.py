"""The dialogs in which the player chooses a new board: by its size, or from the shapes."""

from collections.abc import Callable
from functools import partial

from game.engine.model.words import make_sentence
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
from game.knight.model.attempt import check_fits_on_screen, name_board
from game.knight.saves import RECORDS
from game.knight.ui.holes import HolesScene
from solvers.knight.existence import explain_no_tour
from solvers.knight.rules import MAX_SHAPED_SIDE, TourSpec
from solvers.knight.smart.plans import SCREEN_SIDE

PRESETS = ((5, 5), (6, 6), (8, 8), (3, 10), (20, 20), (100, 100))
SHAPES_PER_ROW, SHAPE_HEIGHT = 4, 150


class NewBoardDialog(Dialog):
    """The "New" dialog, which asks for a board's size and whether the tour must be closed."""

    title = "New"
    width = 720

    def __init__(self, app: App, spec: TourSpec, begin: Callable[..., object]) -> None:
        """Show the size of `spec` in the input fields.

        The dialog later calls `begin` with the chosen board, and sometimes also a start square.
        """
        super().__init__(app)
        self._current, self._toured = spec, set(app.store.load(RECORDS).tours)
        self._begin = begin
        self.rows = NumberField("rows", spec.rows, 1, SCREEN_SIDE)
        self.cols = NumberField("columns", spec.cols, 1, SCREEN_SIDE)
        self.closed = spec.closed
        self.form.focus = "rows"

    def _read_spec(self) -> TourSpec | str:
        """Return the board that the user has entered. If it is invalid, return an error message."""
        try:
            return check_fits_on_screen(TourSpec(self.rows.value, self.cols.value, self.closed))
        except ValueError as error:
            return make_sentence(str(error))

    def commands(self) -> Commands:
        spec = self._read_spec()
        start = None if isinstance(spec, str) else self.close_then(partial(self._begin, spec))
        return {actions.BACK: self.close, actions.CONFIRM: start}

    def _paint_holes(self) -> None:
        spec = TourSpec(self.rows.value, self.cols.value, self.closed)
        if spec[:2] == self._current[:2]:
            spec = spec._replace(holes=self._current.holes)
        self.app.scenes.push(HolesScene(self.app, spec, self._begin))

    def _set_size(self, size: tuple[int, int]) -> None:
        self.rows.value, self.cols.value = size

    def _describe_board(self) -> tuple[str, str]:
        """Return a message about the chosen board, and the colour of that message."""
        spec = self._read_spec()
        if isinstance(spec, str):
            return spec, "red"
        if reason := explain_no_tour(spec):
            return f"This board has no such tour. {reason}", "red"
        if name_board(spec) in self._toured:
            return "You have toured this board.", "green"
        return "A closed tour ends a jump away from its start.", "dim"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        presets = {size: "{}×{}".format(*size) for size in PRESETS}
        sizes = Choice("size", presets, (self.rows.value, self.cols.value), self._set_size)
        room = self.row(canvas, room, "Size", sizes)
        room = self.row(canvas, room, "Rows, columns", self.rows, self.cols)
        kind = switch("closed", self.closed, partial(setattr, self, "closed"), "Open", "Closed")
        room = self.row(canvas, room, "Tour", kind)
        can_paint = all(1 <= side.value <= MAX_SHAPED_SIDE for side in (self.rows, self.cols))
        paint = Button(
            "Paint holes" if can_paint else f"Holes: up to {MAX_SHAPED_SIDE} a side",
            self.close_then(self._paint_holes) if can_paint else None,
        )
        pick = Button(
            "Pick a shape",
            self.close_then(lambda: self.app.scenes.push(ShapesDialog(self.app, self._begin))),
        )
        room = self.row(canvas, room, "Shape", pick, paint)
        room = self.note(canvas, room, *self._describe_board(), lines=2)
        use = self.button("Use this board", actions.CONFIRM, "cyan")
        return self.row(canvas, room, "", self.button("Cancel", actions.BACK), use)


class ShapeButton(Button):
    """A button with a small picture of a shaped board, and the name of the shape."""

    def __init__(self, name: str, spec: TourSpec, on_click: Callable[[], object]) -> None:
        super().__init__(name, on_click)
        self.spec = spec

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        caption, room = self.box.inset(10).cut_bottom(22, gap=6)
        canvas.draw_text(self.label, caption.centre, SMALL, paint, CENTRE, fit=caption.w)
        view = Viewport.fit_into(room, self.spec.cols, self.spec.rows)
        for row, col in self.spec.all_squares():
            shade = canvas.mix("cyan", "violet", row / self.spec.rows)
            canvas.fill(
                view.box(col, row, 1, 1), canvas.mix(shade, "button", 0.3 * ((row + col) % 2))
            )


class ShapesDialog(Dialog):
    """A dialog in which the player picks one of the ready-made shaped boards."""

    title = "Shapes"
    width = 760

    def __init__(self, app: App, begin: Callable[[TourSpec], object]) -> None:
        super().__init__(app)
        self._begin = begin
        self.form.focus = next(iter(shapes()))

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        buttons = [
            ShapeButton(name, spec, self.close_then(partial(self._begin, spec)))
            for name, spec in shapes().items()
        ]
        for first in range(0, len(buttons), SHAPES_PER_ROW):
            row, room = room.cut_top(SHAPE_HEIGHT)
            self.form.show_row(canvas, row, *buttons[first : first + SHAPES_PER_ROW])
        return self.row(canvas, room, "", self.button("Cancel", actions.BACK))
