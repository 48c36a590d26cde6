"""The dialog that saves puzzles as a PDF for printing."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from typing import Any

from game.engine.model.words import make_sentence
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.wait import WaitDialog
from game.engine.ui.export import document_folder, export
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import on_a_thread
from game.engine.ui.widgets.buttons import Choice
from game.engine.ui.widgets.widget import Widget
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.ui.new import NewPuzzleChoices
from solvers.pauses import allow_pause

PRINT = Action("PRINT", "ctrl+p")
COUNTS = (1, 2, 6, 12)
PER_PAGE = {0: "Best fit", 1: "1", 2: "2", 4: "4", 6: "6"}


class PrintDialog(Dialog):
    """A dialog that saves a PDF for printing. The player chooses this puzzle or new puzzles."""

    title = "Print"
    width = 680

    def __init__(self, app: App, attempt: RectangulaAttempt | None) -> None:
        super().__init__(app)
        self.attempt, self.choices = attempt, NewPuzzleChoices(attempt)
        # How many new puzzles to print; 0 means the current puzzle.
        self.number = 0 if attempt else COUNTS[-2]
        self.per_page, self.paper, self.answers = 0, "a4", True
        self.form.focus = actions.CONFIRM.name

    def commands(self) -> Commands:
        possible = not (self.number and self.choices.error)
        return {**super().commands(), actions.CONFIRM: self._begin if possible else None}

    def _begin(self) -> None:
        self.app.scenes.push(WaitDialog(self.app, "Making the sheet", self._make_sheet, self._save))

    def _make_sheet(self) -> tuple[bytes, str]:
        """Generate any new puzzles, and return the PDF's bytes and a warning ("" if none)."""
        boards = [self.attempt.board] if self.attempt and not self.number else []
        for done in range(self.number):
            allow_pause(done / self.number)
            boards.append(self.choices.make().board)
        # The PDF library is slow to import, so a thread imports it while the window keeps drawing.
        printing = on_a_thread(lambda: import_module("..worksheet", __package__))
        sheet = printing.make_worksheet(
            boards, answers=self.answers, per_page=self.per_page or None, paper=self.paper
        )
        return tuple(sheet)

    def _save(self, sheet: tuple[bytes, str]) -> None:
        pdf, warning = sheet
        if warning:
            self.app.toasts.add(make_sentence(warning), problem=True, lasting=True)
        if export(self.app, document_folder(self.app.store), "rectangula", ".pdf", pdf):
            self.close()

    def _make_choice(self, name: str, labels: Mapping[Any, str]) -> Widget:
        """Return a widget that sets the dialog's attribute `name` to a key of `labels`."""
        return Choice(name, labels, getattr(self, name), partial(setattr, self, name))

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        which = {number: f"{number} new" for number in COUNTS}
        if self.attempt:
            which = {0: "This one"} | which
        room = self.row(canvas, room, "Puzzles", self._make_choice("number", which))
        if self.number:
            room = self.choices.draw(self, canvas, room)
        room = self.row(canvas, room, "On each page", self._make_choice("per_page", PER_PAGE))
        room = self.row(
            canvas, room, "Paper", self._make_choice("paper", {"a4": "A4", "letter": "Letter"})
        )
        room = self.row(
            canvas,
            room,
            "Answers",
            self._make_choice("answers", {False: "None", True: "At the end"}),
        )
        if self.number and self.choices.error:
            room = self.note(canvas, room, self.choices.error, "red")
        buttons = (
            self.button("Cancel", actions.BACK),
            self.button("Save a PDF", actions.CONFIRM, "cyan"),
        )
        return self.row(canvas, room, "", *buttons)
