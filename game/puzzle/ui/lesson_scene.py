"""The screen of a lesson, for any puzzle."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from game.engine.model.marks import TROUBLE, Mark, page, word
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.puzzle.model.attempt import Attempt, Change
from game.puzzle.model.lesson import Exercise
from game.puzzle.model.levels import Level
from game.puzzle.stars import award
from game.puzzle.ui.board_scene import GO_BACK, HINT, BoardScene, Status
from game.puzzle.ui.controls import Host
from game.puzzle.ui.puzzle import Puzzle

A = TypeVar("A", bound=Attempt[Any])


class LessonEnding(NamedTuple):
    """The button at the end of a lesson, and a line of text (`note`) for the status panel."""

    label: str
    command: Callable[[], object]
    note: str = "F1 has the keys"


class LessonScene(BoardScene[A]):
    """The screen of a lesson. It accepts only correct moves, and explains why a move is wrong."""

    help = "puzzle/lesson"

    def __init__(
        self, puzzle: Puzzle[A], level: Level[A], ending: LessonEnding, index: int = 0
    ) -> None:
        super().__init__(puzzle.app)
        assert level.lesson
        self.puzzle, self.level, self.lesson, self._ending = puzzle, level, level.lesson, ending
        self._go_to(index, reset=True)
        if level is puzzle.levels().levels[0] and len(self.exercise.answers) == 1:
            self._show_me()  # point at the first move of the first lesson, to help a new player

    @property
    def exercise(self) -> Exercise[A]:
        return self.lesson.exercises[self.index]

    @property
    def _is_last(self) -> bool:
        return self.index == len(self.lesson.exercises) - 1

    @property
    def _is_done(self) -> bool:
        return self._is_last and self.attempt.finished

    def _go_to(self, index: int, *, reset: bool = False) -> None:
        """Show step `index`. With `reset`, also set the board to that step's starting position."""
        self.index: int = index
        if reset or self.exercise.start:
            host = Host(self, self.lesson.make_attempt_at(index), self._play)
            self.controls = self.puzzle.controls(host)
            self.controls.offers_tools = self.lesson.offers_tools
        self.controls.is_live = self._is_last or bool(self.exercise.answers)
        self._show_position()

    def _show_position(self) -> None:
        self.controls.show_position()
        self._objection, self._move_marks = "", tuple[Mark, ...]()

    def commands(self) -> Commands:
        commands = super().commands()
        if self.index:
            commands[GO_BACK] = partial(self._go_to, self.index - 1, reset=True)
        if self._is_done:
            return commands | {actions.CONFIRM: self._ending.command}
        if not self.controls.is_live:
            return commands | dict.fromkeys(
                (actions.CONFIRM, HINT), partial(self._go_to, self.index + 1)
            )
        return commands | {HINT: self._show_me if self.puzzle.can_hint(self.attempt) else None}

    def wanted(self) -> Change | None:
        """Return the correct next change.

        Lesson boards are tiny, so this is fast and does not have to run in the background.
        """
        return next(iter(self.exercise.answers), None) or self.puzzle.hint(self.attempt).change

    def _show_me(self) -> None:
        """Show where the correct move is. If it is already shown, make that move."""
        wanted = self.wanted()
        if wanted and self._move_marks:
            self._play(wanted)
        elif wanted:
            self._move_marks = (self.controls.point_at(wanted),)

    def _play(self, change: Change) -> None:
        answers = self.exercise.answers
        self._objection = (
            "" if change in answers else self.lesson.objection(self.attempt, change, answers)
        )
        if self._objection:
            self.app.audio.play("wrong")
            return
        self.attempt.play(change.verb, *change.moves)
        self.app.audio.play("place")
        self._show_position()
        if change in answers:
            self._go_to(self.index + 1)
        elif self.attempt.finished:
            self.controls.is_live = False
            self.celebrate()
            award(self.app.store, self.puzzle.stars, self.level.key, 1)

    def heading(self) -> tuple[str, str]:
        return self.puzzle.title, self.level.name

    def status(self) -> Status:
        steps = f"Step {self.index + 1} of {len(self.lesson.exercises)}"
        return Status("Lesson", "Done" if self._is_done else steps, self._ending.note)

    def card(self) -> Card:
        if self._is_done:
            button = self.button(self._ending.label, actions.CONFIRM, "cyan")
            return Card("Lesson done", "green", page("Well done.", self.lesson.closing), (button,))
        exercise = self.exercise
        shown = exercise.page._replace(table=exercise.table(self.attempt) if exercise.table else ())
        if not self.controls.is_live:
            return Card("Read", "cyan", shown, (self.button("Next", actions.CONFIRM, "cyan"),))
        if self._is_last and not self.attempt.at_start:
            # These drawings are right only for the starting position.
            shown = shown._replace(unspoken=())
        shown = shown._replace(unspoken=(*shown.unspoken, *self._move_marks))
        if self._objection:
            shown = shown.and_then((word("Not quite.", TROUBLE), f" {self._objection}"))
        elif exercise.says_how:
            shown = shown.and_then(self.puzzle.describe_how_to(exercise.answers[0].verb))
        button = self.button("Play it for me" if self._move_marks else "Show me", HINT)
        card = Card("Your move", "cyan", shown, (button,))
        return self.controls.add_tools(card)

    def button_rows(self) -> list[list[Widget]]:
        return [[self.button("Back", GO_BACK)]]
