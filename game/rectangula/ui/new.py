"""The dialog in which the player chooses the size and difficulty (`Grade`) of a new puzzle."""

from collections.abc import Callable
from functools import partial
from random import Random

from game.engine.model.words import format_time, make_sentence
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.wait import WaitDialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Choice
from game.engine.ui.widgets.fields import NumberField
from game.puzzle.ui.attempt_scene import NEW
from game.rectangula.model.attempt import RectangulaAttempt, make_record_kind
from game.rectangula.saves import RECORDS
from solvers.rectangula.generate import generator
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade

# The sides, in cells, of the square boards that have their own button.
PRESETS = (7, 10, 15, 20, 30)


class NewPuzzleChoices:
    """The size and difficulty fields that the New and Print dialogs share."""

    def __init__(self, like: RectangulaAttempt | None) -> None:
        low, high = generator.MIN_SIDE, generator.MAX_SIDE
        rows, cols = (like.board.rows, like.board.cols) if like else (7, 7)
        self.rows = NumberField("rows", min(max(rows, low), high), low, high)
        self.cols = NumberField("columns", min(max(cols, low), high), low, high)
        self.grade = (like and like.grade) or Grade.EASY

    @property
    def error(self) -> str:
        """The reason why no puzzle of this size and difficulty can be made, or "" if one can."""
        try:
            generator.check_request(self.rows.value, self.cols.value, self.grade)
        except ValueError as error:
            return make_sentence(str(error))
        return ""

    def make(self) -> RectangulaAttempt:
        """Generate a puzzle of the chosen size and difficulty. This can take a long time."""
        board = generate(self.rows.value, self.cols.value, self.grade, Random())
        return RectangulaAttempt(board, self.grade)

    def _set_square_size(self, side: int) -> None:
        self.rows.value = self.cols.value = side

    def draw(self, dialog: Dialog, canvas: Canvas, room: Box) -> Box:
        side = self.rows.value if self.rows.value == self.cols.value else 0
        sizes = Choice("size", {n: f"{n} × {n}" for n in PRESETS}, side, self._set_square_size)
        room = dialog.row(canvas, room, "Size", sizes)
        room = dialog.row(canvas, room, "Rows, columns", self.rows, self.cols)
        names = {grade: grade.title() for grade in Grade}
        grades = Choice("grade", names, self.grade, partial(setattr, self, "grade"))
        return dialog.row(canvas, room, "Grade", grades)


class NewPuzzleDialog(Dialog):
    """A dialog that asks for a size and a difficulty, and then generates a puzzle."""

    title = "New"
    width = 680

    def __init__(
        self,
        app: App,
        begin: Callable[[RectangulaAttempt], object],
        like: RectangulaAttempt | None = None,
    ) -> None:
        super().__init__(app)
        self._begin, self.choices = begin, NewPuzzleChoices(like)
        self._times = dict(app.store.load(RECORDS).times)
        self.form.focus = actions.CONFIRM.name

    def commands(self) -> Commands:
        make = None if self.choices.error else self._make
        return {actions.BACK: self.close, actions.CONFIRM: make, NEW: make}

    def _make(self) -> None:
        self.app.scenes.push(WaitDialog(self.app, "Making a puzzle", self.choices.make, self._open))

    def _open(self, attempt: RectangulaAttempt) -> None:
        self.close()
        self._begin(attempt)

    def _describe_best_times(self) -> str:
        times, choices = self._times, self.choices
        found = []
        for hinted, how in ((False, ""), (True, " with help")):
            kind = make_record_kind(
                choices.rows.value, choices.cols.value, choices.grade, hinted=hinted
            )
            if kind in times:
                found.append(f"{format_time(times[kind])}{how}")
        if not found:
            return "No best time yet for this size and grade."
        return f"Best time: {' · '.join(found)}"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room, error = self.choices.draw(self, canvas, room), self.choices.error
        room = self.note(
            canvas, room, error or self._describe_best_times(), "red" if error else "dim", lines=2
        )
        buttons = (
            self.button("Cancel", actions.BACK),
            self.button("Make it", actions.CONFIRM, "cyan"),
        )
        return self.row(canvas, room, "", *buttons)
