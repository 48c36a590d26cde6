"""The inheritance lesson. The student predicts which method will run, and then sees it run."""

import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.classes.model.class_code import read_code
from game.classes.ui.panels import ClassPanelsScene
from game.engine.content import read_asset_tables, read_asset_text
from game.engine.model.marks import Sentence, page, word
from game.engine.model.words import make_printable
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


class LessonQuestion(NamedTuple):
    """One question of the lesson. The top of `lesson.toml` explains the fields."""

    kind: str
    method: str
    code: str
    facts: str
    text: str
    choices: dict[str, list[str]]
    conclusion: str


class ClassesLessonScene(ClassPanelsScene):
    """The lesson's screen. It checks each answer against the methods that really run in the game.

    After the last question, the student can save a file with an invader class, and change it.
    """

    help = "classes/lesson"
    card_height = 312

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.questions = [
            LessonQuestion(**row) for row in read_asset_tables(FOLDER, "lesson.toml")["questions"]
        ]
        self._starter = read_asset_text(FOLDER, STARTER)
        self._listing = Listing.from_text(STARTER, self._starter, 1, frozenset(["Invader"]))
        self._saved: Path | None = None
        self._go_to(0)

    @property
    def step(self) -> LessonQuestion | None:
        """The current question, or None after the last question."""
        return self.questions[self.number] if self.number < len(self.questions) else None

    def _go_to(self, number: int) -> None:
        self.number, self.answer = number, ""
        self.choose(self.tree.find(self.step.kind if self.step else "Invader"))
        self.is_playing = not self.app.settings[REDUCED_MOTION]

    def _predict(self, answer: str, method: str) -> None:
        """Record the student's answer, and run the game until `method` is called."""
        self.answer = answer
        self.run_to_call(method)

    def _save(self) -> None:
        folder, (stem, suffix) = document_folder(self.app.store), STARTER.split(".")
        self._saved = export(self.app, folder, stem, f".{suffix}", self._starter.encode())

    def commands(self) -> Commands:
        commands, question = super().commands(), self.step
        if question is None:
            copy = partial(self.app.copy, self._starter, "The file was")
            main = self.close if self._saved else self._save
            return commands | {actions.CONFIRM: main, actions.COPY: copy}
        if not self.answer:
            pairs = zip(ANSWERS, question.choices, strict=False)
            return commands | {key: partial(self._predict, x, question.method) for key, x in pairs}
        next_question = partial(self._go_to, self.number + 1) if self.call else None
        return commands | {actions.CONFIRM: next_question}

    def make_card(self) -> Card:
        question = self.step
        if question is None:
            return self._make_starter_card()
        kicker = f"Question {self.number + 1} of {len(self.questions)}"
        if not self.answer:
            buttons = tuple(map(self.button, question.choices, ANSWERS))
            return Card(kicker, "cyan", page(question.text, question.facts), buttons)
        if self.call is None:
            return Card(kicker, "yellow", page("Running…", self.describe_wait()))
        ran = {owner.__name__ for owner in self.call.lines}
        right = next(label for label, names in question.choices.items() if set(names) == ran)
        verdict: Sentence = (word("Right.", "green"),)
        if self.answer != right:
            verdict = word("Not quite.", "red"), f" The answer is “{right}”."
        found, *rest = self.inspection.describe_call(self.call).lines
        content = page(verdict, found, *rest[: len(ran) - 1], question.conclusion)
        return Card(kicker, "cyan", content, (self.button("Next", actions.CONFIRM, "cyan"),))

    def _make_starter_card(self) -> Card:
        """Return the lesson's last text panel, which offers to save or copy `my_invader.py`."""
        about = (
            "This file has a new subclass of Invader, and starts the game with it in every fleet."
        )
        content = page(
            "Now write your own.",
            about,
            "Save it, run it, and change it. You may override act() and destroyed() too.",
        )
        if self._saved:
            python = "a Python that has Oopy Arcade installed" if _is_frozen() else "Python"
            where = make_printable(f"It is {self._saved.name}, in {self._saved.parent}")
            then = f"Run it with {python}. Then press Classes, to see your class."
            content = page("The file is saved.", where, then)
        main = self.button("Done" if self._saved else "Save the file", actions.CONFIRM, "cyan")
        return Card("Your turn", "green", content, (main, self.button("Copy", actions.COPY)))

    def make_table(self) -> LookupTable:
        """Return a table without the methods of later questions, so that it shows no answers."""
        methods = [question.method for question in self.questions[: self.number + 1]]
        names = [*dict.fromkeys([*VALUES_SHOWN, *methods])]
        return self.inspection.make_table()._replace(
            names=names, hidden="" if self.call else methods[-1]
        )

    def draw_table_and_code(self, canvas: Canvas, room: Box, code_height: float) -> None:
        if self.step:
            super().draw_table_and_code(canvas, room, code_height)
        else:
            draw_code(canvas, room, self._listing, (1, 1))

    def draw_code(self, canvas: Canvas, box: Box) -> None:
        """Draw the code that the question is about.

        After the game has called the question's method, draw the code that ran instead.
        """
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
    """Return whether this is the single-file app, which cannot run other Python files."""
    return hasattr(sys, "frozen")
