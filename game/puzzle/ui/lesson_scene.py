"""The screen of a lesson, for any puzzle."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from game.engine.model.marks import TROUBLE, Mark, page, word
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.puzzle.model.attempt import Attempt, Change
from game.puzzle.model.lesson import Exercise
from game.puzzle.model.levels import Level
from game.puzzle.stars import award
from game.puzzle.ui.board_scene import HINT, STEP_BACK, BoardScene, Status
from game.puzzle.ui.controls import Host
from game.puzzle.ui.puzzle import Puzzle

A = TypeVar("A", bound=Attempt[Any])


class LessonScene(BoardScene[A]):
    """It takes only what is right, and says why not."""

    help = "puzzle/lesson"

    def __init__(self, puzzle: Puzzle[A], level: Level[A], then: Callable[[], object]) -> None:
        super().__init__(puzzle.app)
        assert level.lesson
        self.puzzle, self.level, self.lesson, self._then = puzzle, level, level.lesson, then
        self._go_to(0, afresh=True)
        if level is puzzle.levels().levels[0] and len(self.exercise.answers) == 1:
            self._show_me()  # the very first thing that a newcomer is asked to do is acted out

    @property
    def exercise(self) -> Exercise[A]:
        return self.lesson.exercises[self.index]

    @property
    def _is_last(self) -> bool:
        return self.index == len(self.lesson.exercises) - 1

    @property
    def _is_done(self) -> bool:
        return self._is_last and self.game.finished

    def _go_to(self, index: int, *, afresh: bool = False) -> None:
        self.index: int = index
        if afresh or self.exercise.start:
            host = Host(self, self.lesson.attempt_at(index), self._play)
            self.controls = self.puzzle.controls(host)
        self.controls.is_live = self._is_last or bool(self.exercise.answers)
        self._show_position()

    def _show_position(self) -> None:
        self.controls.show_position()
        self._objection, self._shown = "", tuple[Mark, ...]()

    def commands(self) -> Commands:
        commands = super().commands()
        if self.index:
            commands[STEP_BACK] = partial(self._go_to, self.index - 1, afresh=True)
        if self._is_done:
            return commands | {actions.CONFIRM: self._then}
        if not self.controls.is_live:
            return commands | dict.fromkeys(
                (actions.CONFIRM, HINT), partial(self._go_to, self.index + 1)
            )
        return commands | {HINT: self._show_me if self.puzzle.can_hint(self.game) else None}

    def wanted(self) -> Change | None:
        """The boards of lessons are tiny, so a hint is ready at once."""
        return next(iter(self.exercise.answers), None) or self.puzzle.hint(self.game).change

    def _show_me(self) -> None:
        """The first press points at the move, and the second makes it."""
        wanted = self.wanted()
        if wanted and self._shown:
            self._play(wanted)
        elif wanted:
            self._shown = (self.controls.point_at(wanted),)

    def _play(self, change: Change) -> None:
        answers = self.exercise.answers
        self._objection = (
            "" if change in answers else self.lesson.objection(self.game, change, answers)
        )
        if self._objection:
            self.app.audio.play("wrong")
            return
        self.game.play(change.verb, *change.moves)
        self.app.audio.play("place")
        self._show_position()
        if answers:
            self._go_to(self.index + 1)
        elif self.game.finished:
            self.controls.is_live = False
            self.celebrate()
            award(self.app.store, self.puzzle.stars, self.level.key, 1)

    def heading(self) -> tuple[str, str]:
        return self.puzzle.title, self.level.name

    def status(self) -> Status:
        steps = f"Step {self.index + 1} of {len(self.lesson.exercises)}"
        return Status("Lesson", "Done" if self._is_done else steps, "F1 has the keys")

    def card(self) -> Card:
        if self._is_done:
            button = self.button("First level", actions.CONFIRM, "cyan")
            return Card("Lesson done", "green", page("Well done.", self.lesson.closing), (button,))
        said = self.exercise.page
        if not self.controls.is_live:
            return Card("Read", "cyan", said, (self.button("Next", actions.CONFIRM, "cyan"),))
        if self._is_last and not self.game.at_start:
            said = said._replace(unspoken=())  # they were about the opening position
        said = said._replace(unspoken=(*said.unspoken, *self._shown))
        if self._objection:
            said = said.and_then((word("Not quite.", TROUBLE), f" {self._objection}"))
        button = self.button("Play it for me" if self._shown else "Show me", HINT)
        return Card("Your move", "cyan", said, (button,))

    def button_rows(self) -> list[list[Widget]]:
        return [[self.button("Back", STEP_BACK)]]
