"""Choosing the next Rectangula puzzle."""

from collections.abc import Callable
from functools import partial
from random import Random

from game.engine.model.words import clock, sentence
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
from game.rectangula.model.attempt import RectangulaAttempt, record_kind
from game.rectangula.saves import RECORDS
from solvers.rectangula.generate import generator
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade

PRESETS = (7, 10, 15, 20, 30)


class NewPuzzleChoices:
    """The rows of a dialog that ask for a size and a grade."""

    def __init__(self, like: RectangulaAttempt | None) -> None:
        least, most = generator.MIN_SIDE, generator.MAX_SIDE
        rows, cols = (like.board.rows, like.board.cols) if like else (7, 7)
        self.rows = NumberField("rows", min(max(rows, least), most), least, most)
        self.cols = NumberField("columns", min(max(cols, least), most), least, most)
        self.grade = (like and like.grade) or Grade.EASY

    @property
    def problem(self) -> str:
        try:
            generator.check_request(self.rows.value, self.cols.value, self.grade)
        except ValueError as error:
            return sentence(str(error))
        return ""

    def make(self) -> RectangulaAttempt:
        board = generate(self.rows.value, self.cols.value, self.grade, Random())
        return RectangulaAttempt(board, self.grade)

    def _preset(self, side: int) -> None:
        self.rows.value = self.cols.value = side

    def draw(self, dialog: Dialog, canvas: Canvas, room: Box) -> Box:
        side = self.rows.value if self.rows.value == self.cols.value else 0
        sizes = Choice("size", {n: f"{n} × {n}" for n in PRESETS}, side, self._preset)
        room = dialog.row(canvas, room, "Size", sizes)
        room = dialog.row(canvas, room, "Rows, columns", self.rows, self.cols)
        names = {grade: grade.title() for grade in Grade}
        grades = Choice("grade", names, self.grade, partial(setattr, self, "grade"))
        return dialog.row(canvas, room, "Grade", grades)


class NewPuzzleDialog(Dialog):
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
        make = None if self.choices.problem else lambda: self._make(self.choices.make)
        return {actions.BACK: self.close, actions.CONFIRM: make, NEW: make}

    def _make(self, work: Callable[[], RectangulaAttempt]) -> None:
        self.app.scenes.push(WaitDialog(self.app, "Making a puzzle", work, self._open))

    def _open(self, attempt: RectangulaAttempt) -> None:
        self.close()
        self._begin(attempt)

    def _best_times(self) -> str:
        times, choices = self._times, self.choices
        found = []
        for hinted, how in ((False, ""), (True, " with help")):
            kind = record_kind(choices.rows.value, choices.cols.value, choices.grade, hinted=hinted)
            if kind in times:
                found.append(f"{clock(times[kind])}{how}")
        return (
            f"Best time: {' · '.join(found)}"
            if found
            else "No best time yet for this size and grade."
        )

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room, problem = self.choices.draw(self, canvas, room), self.choices.problem
        room = self.note(
            canvas, room, problem or self._best_times(), "red" if problem else "dim", lines=2
        )
        buttons = (
            self.button("Cancel", actions.BACK),
            self.button("Make it", actions.CONFIRM, "cyan"),
        )
        return self.row(canvas, room, "", *buttons)
