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
from game.puzzle.ui.board_scene import HINT, STEP_BACK, BoardScene, Status
from game.puzzle.ui.controls import Host
from game.puzzle.ui.puzzle import Puzzle

A = TypeVar("A", bound=Attempt[Any])


class WayOn(NamedTuple):
    """Where a lesson leads: the button at its end, and a note that is shown meanwhile."""

    label: str
    command: Callable[[], object]
    note: str = "F1 has the keys"


class LessonScene(BoardScene[A]):
    """It takes only what is right, and says why not."""

    help = "puzzle/lesson"

    def __init__(self, puzzle: Puzzle[A], level: Level[A], way_on: WayOn, index: int = 0) -> None:
        super().__init__(puzzle.app)
        assert level.lesson
        self.puzzle, self.level, self.lesson, self._way_on = puzzle, level, level.lesson, way_on
        self._go_to(index, afresh=True)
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
        return self._is_last and self.attempt.finished

    def _go_to(self, index: int, *, afresh: bool = False) -> None:
        self.index: int = index
        if afresh or self.exercise.start:
            host = Host(self, self.lesson.attempt_at(index), self._play)
            self.controls = self.puzzle.controls(host)
            self.controls.offers_tools = self.lesson.offers_tools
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
            return commands | {actions.CONFIRM: self._way_on.command}
        if not self.controls.is_live:
            return commands | dict.fromkeys(
                (actions.CONFIRM, HINT), partial(self._go_to, self.index + 1)
            )
        return commands | {HINT: self._show_me if self.puzzle.can_hint(self.attempt) else None}

    def wanted(self) -> Change | None:
        """The boards of lessons are tiny, so a hint is ready at once."""
        return next(iter(self.exercise.answers), None) or self.puzzle.hint(self.attempt).change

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
        return Status("Lesson", "Done" if self._is_done else steps, self._way_on.note)

    def card(self) -> Card:
        if self._is_done:
            button = self.button(self._way_on.label, actions.CONFIRM, "cyan")
            return Card("Lesson done", "green", page("Well done.", self.lesson.closing), (button,))
        exercise = self.exercise
        said = exercise.page._replace(table=exercise.table(self.attempt) if exercise.table else ())
        if not self.controls.is_live:
            return Card("Read", "cyan", said, (self.button("Next", actions.CONFIRM, "cyan"),))
        if self._is_last and not self.attempt.at_start:
            said = said._replace(unspoken=())  # they were about the opening position
        said = said._replace(unspoken=(*said.unspoken, *self._shown))
        if self._objection:
            said = said.and_then((word("Not quite.", TROUBLE), f" {self._objection}"))
        elif exercise.says_how:
            said = said.and_then(self.puzzle.how_to(exercise.answers[0].verb))
        button = self.button("Play it for me" if self._shown else "Show me", HINT)
        card = Card("Your move", "cyan", said, (button,))
        return self.controls.add_tools(card)

    def button_rows(self) -> list[list[Widget]]:
        return [[self.button("Back", STEP_BACK)]]
