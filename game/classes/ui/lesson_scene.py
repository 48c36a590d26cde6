"""The lesson: predict whose method will run, see it run, and leave with a class of your own."""

import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.classes.model.class_code import read_code
from game.classes.ui.panels import ClassPanelsScene
from game.engine.content import asset_tables, asset_text
from game.engine.model.marks import Sentence, page, word
from game.engine.model.words import printable
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.export import document_folder, export
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.card import Card
from game.playback.model.lookup import LookupTable
from game.playback.model.source import Listing
from game.playback.ui.code import draw_code

FOLDER, STARTER = "classes", "my_invader.py"
VALUES_SHOWN = ("points", "sprite")
ANSWERS = tuple(Action(f"ANSWER_{n}", str(n)) for n in (1, 2, 3))


class Prediction(NamedTuple):
    """One step of the lesson, as `lesson.toml` explains."""

    kind: str
    method: str
    code: str
    facts: str
    question: str
    choices: dict[str, list[str]]
    moral: str


class ClassesLessonScene(ClassPanelsScene):
    """An answer is judged by the methods that then really run."""

    help = "classes/lesson"
    card_height = 312

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.steps = [Prediction(**row) for row in asset_tables(FOLDER, "lesson.toml")["steps"]]
        self._starter = asset_text(FOLDER, STARTER)
        self._listing = Listing.of_text(STARTER, self._starter, 1, frozenset(["Invader"]))
        self._saved: Path | None = None
        self._go_to(0)

    @property
    def step(self) -> Prediction | None:
        """None after the last, when the starter file is offered."""
        return self.steps[self.number] if self.number < len(self.steps) else None

    def _go_to(self, number: int) -> None:
        self.number, self.answer = number, ""
        self.choose(self.tree.find(self.step.kind if self.step else "Invader"))
        self.is_playing = not self.app.settings[REDUCED_MOTION]

    def _predict(self, answer: str, method: str) -> None:
        self.answer = answer
        self.run_to_call(method)

    def _save(self) -> None:
        folder, (stem, suffix) = document_folder(self.app.store), STARTER.split(".")
        self._saved = export(self.app, folder, stem, f".{suffix}", self._starter.encode())

    def commands(self) -> Commands:
        commands, step = super().commands(), self.step
        if step is None:
            copy = partial(self.app.copy, self._starter, "The file was")
            main = self.close if self._saved else self._save
            return commands | {actions.CONFIRM: main, actions.COPY: copy}
        if not self.answer:
            pairs = zip(ANSWERS, step.choices, strict=False)
            return commands | {key: partial(self._predict, x, step.method) for key, x in pairs}
        go_on = partial(self._go_to, self.number + 1) if self.call else None
        return commands | {actions.CONFIRM: go_on}

    def card(self) -> Card:
        step = self.step
        if step is None:
            return self._starter_card()
        kicker = f"Step {self.number + 1} of {len(self.steps)}"
        if not self.answer:
            buttons = tuple(map(self.button, step.choices, ANSWERS))
            return Card(kicker, "cyan", page(step.question, step.facts), buttons)
        if self.call is None:
            return Card(kicker, "yellow", page("Running on…", self.describe_wait()))
        ran = {owner.__name__ for owner in self.call.lines}
        right = next(label for label, names in step.choices.items() if set(names) == ran)
        verdict: Sentence = (word("Right.", "green"),)
        if self.answer != right:
            verdict = word("Not quite.", "red"), f" The answer is “{right}”."
        found, *rest = self.inspection.describe_call(self.call).lines
        said = page(verdict, found, *rest[: len(ran) - 1], step.moral)
        return Card(kicker, "cyan", said, (self.button("Next", actions.CONFIRM, "cyan"),))

    def _starter_card(self) -> Card:
        about = (
            "This file has a new subclass of Invader, and starts the game with it in every fleet."
        )
        said = page(
            "Now write your own.",
            about,
            "Save it, run it, and change it. You may override act() and destroyed() too.",
        )
        if self._saved:
            python = "a Python that has Oopy Arcade installed" if _is_frozen() else "Python"
            where = printable(f"It is {self._saved.name}, in {self._saved.parent}")
            then = f"Run it with {python}. Then press Classes, to see your class."
            said = page("The file is saved.", where, then)
        main = self.button("Done" if self._saved else "Save the file", actions.CONFIRM, "cyan")
        return Card("Your turn", "green", said, (main, self.button("Copy", actions.COPY)))

    def table(self) -> LookupTable:
        """It gains a row for each method that is asked about, so that it gives nothing away."""
        methods = [step.method for step in self.steps[: self.number + 1]]
        names = [*dict.fromkeys([*VALUES_SHOWN, *methods])]
        return self.inspection.table()._replace(
            names=names, hidden="" if self.call else methods[-1]
        )

    def draw_table_and_code(self, canvas: Canvas, room: Box, code_height: float) -> None:
        if self.step:
            super().draw_table_and_code(canvas, room, code_height)
        else:
            draw_code(canvas, room, self._listing, (1, 1))

    def draw_code(self, canvas: Canvas, box: Box) -> None:
        """Until the call is made, it is the code that the question is about."""
        if self.call or self.step is None:
            super().draw_code(canvas, box)
            return
        class_name, _, method = self.step.code.partition(".")
        owner: type = self.tree.find(class_name)
        source = read_code(owner).listing
        numbered = enumerate(source.lines, source.first_line)
        calls = {number for number, line in numbered if f".{self.step.method}(" in line}
        self.draw_member(canvas, box, owner, method, calls)

    def draw(self, canvas: Canvas) -> None:
        self.draw_panels(canvas, self.draw_header(canvas, "Lesson", "whose method will run?"))


def _is_frozen() -> bool:
    """Whether this is the single-file app, which brings no Python for other files."""
    return hasattr(sys, "frozen")
