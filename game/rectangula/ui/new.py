"""Choosing the next Rectangula puzzle."""

import datetime
from collections.abc import Callable
from functools import partial
from random import Random

from game.engine.model.words import clock, sentence
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button, Choice
from game.engine.ui.widgets.fields import NumberField
from game.player.ui.puzzle import NEW
from game.rectangula.content import starter_boards
from game.rectangula.model.game import RectangulaGame, daily_recipe, record_kind
from game.rectangula.saves import RECORDS
from solvers.rectangula import generator
from solvers.rectangula.reasoning import Grade

PRESETS = (7, 10, 15, 20, 30)


class NewPuzzleDialog(Dialog):
    title = "New puzzle"
    width = 680

    def __init__(
        self, app: App, current: RectangulaGame, begin: Callable[[RectangulaGame], None]
    ) -> None:
        super().__init__(app)
        self._begin = begin
        least, most = generator.MIN_SIDE, generator.MAX_SIDE
        self.rows = NumberField("rows", min(max(current.board.rows, least), most), least, most)
        self.cols = NumberField("columns", min(max(current.board.cols, least), most), least, most)
        self.grade = current.grade or Grade.EASY
        self.starters = starter_boards()
        self.form.focus = actions.CONFIRM.name

    def _problem(self) -> str:
        try:
            generator.check_request(self.rows.value, self.cols.value, self.grade)
        except ValueError as error:
            return sentence(str(error))
        return ""

    def commands(self) -> Commands:
        if self.jobs:
            return {actions.BACK: partial(self.jobs.cancel, "generate")}
        make = (
            None
            if self._problem()
            else lambda: self._make(self.rows.value, self.cols.value, self.grade, Random(), "")
        )
        return {actions.BACK: self.close, actions.CONFIRM: make, NEW: make}

    def _make(self, rows: int, cols: int, grade: Grade, rng: Random, name: str) -> None:
        task = generator.generate(rows, cols, grade, rng)
        self.jobs.start(
            "generate", task, lambda board: self._open(RectangulaGame(board, grade, name))
        )

    def _daily(self) -> None:
        today = datetime.date.today()
        side, grade, rng = daily_recipe(today.toordinal())
        self._make(side, side, grade, rng, f"Daily {today}")

    def _starter(self, name: str) -> None:
        self._open(RectangulaGame(self.starters[name], name=name))

    def _open(self, game: RectangulaGame) -> None:
        self.jobs.cancel("generate")
        self.close()
        self._begin(game)

    def _preset(self, side: int) -> None:
        self.rows.value = self.cols.value = side

    def _best_times(self) -> str:
        times = self.app.store.load(RECORDS).times
        plain, hinted = (
            times.get(record_kind(self.rows.value, self.cols.value, self.grade, hinted=h))
            for h in (False, True)
        )
        found = [
            f"{clock(time)}{how}"
            for time, how in ((plain, ""), (hinted, " with help"))
            if time is not None
        ]
        return (
            f"Best time: {' · '.join(found)}"
            if found
            else "No best time yet for this size and grade."
        )

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        side = self.rows.value if self.rows.value == self.cols.value else 0
        room = self.row(
            canvas,
            room,
            "Size",
            Choice("size", {n: f"{n} × {n}" for n in PRESETS}, side, self._preset),
        )
        room = self.row(canvas, room, "Rows, columns", self.rows, self.cols)
        grades = {grade: grade.title() for grade in Grade}
        room = self.row(
            canvas,
            room,
            "Grade",
            Choice("grade", grades, self.grade, partial(setattr, self, "grade")),
        )
        if self.jobs:
            canvas.meter(Box(room.x, room.y + 30, room.w, 8), self.jobs.progress, "cyan")
            room = self.note(canvas, room, "Making a puzzle with exactly one solution…", lines=2)
        else:
            room = self.note(
                canvas,
                room,
                self._problem() or self._best_times(),
                "undo" if self._problem() else "dim",
                lines=2,
            )
        buttons = (
            self.button("Cancel", actions.BACK),
            Button("Today’s puzzle", self._daily),
            self.button("Make it", actions.CONFIRM, "cyan"),
        )
        room = self.row(canvas, room, "", *buttons)
        room = self.note(canvas, room.cut_top(0)[1], "Or one of ours, from small to large:")
        return self.row(
            canvas,
            room,
            "",
            *(Button(name, partial(self._starter, name)) for name in self.starters),
        )
