"""The playback of a search, which plays quickly but stops to explain each new kind of event."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from game.engine.model.marks import Page
from game.playback.model.playback import FRAME_SECONDS, Pace, Playback
from game.playback.model.problem import Problem, Situation
from game.playback.model.recording import Recording
from solvers.pauses import allow_pause, countdown
from solvers.search import Step, Strategy

FIRST_STEP_SECONDS = 0.26
HALVING_STEPS = 60  # the time for one step halves after this many steps
STEPS_IN_A_MINUTE = 1200  # about how many steps are shown in the first minute of a playback
OPENING, LONG_OPENING = 4.0, 6.0  # seconds for which the introduction is shown
# How many seconds the playback waits at each kind of event, so that the user can read about it. For
# example, it waits 4.2 seconds at the first dead end of a kind, and 3.0 at the second.
AT_A_DEAD_END = (4.2, 3.0, 1.4, 0.7, 0.45)
AT_EACH_CAUSE = 2.0  # seconds to show each cause of a dead end, when its kind is new
BEFORE_GIVING_UP = (3.6, 1.8, 0.9, 0.5)
BEFORE_THE_NEXT_TRY = (3.0, 1.8, 0.9, 0.45)
AT_A_CHOICE = (7.0, 4.5, 3.5)
HURRIES_FROM = 30  # after `hurry` is called, the speed rises automatically from this step
BATCH_STEPS = 256  # steps to record between two chances to pause
# Record this many steps early, so that most trees are complete and keep their shape on screen.
STEPS_AHEAD = 150_000
LAST_PAGE = -1  # while paused, show a step's last page of text: why the move is undone

Answer = TypeVar("Answer")


def fast_step_seconds(index: int) -> float:
    """Return the seconds to show step `index` without an explanation. Later steps are faster."""
    return max(FRAME_SECONDS, FIRST_STEP_SECONDS * math.pow(0.5, min(9, index / HALVING_STEPS)))


def _stop_seconds(stops: Sequence[float], times_before: int) -> float:
    """Return the seconds to stop for an event that has already happened `times_before` times."""
    return stops[times_before] if times_before < len(stops) else 0


class SearchPlayback(Playback, Generic[Answer]):
    """Plays a recorded search, and decides which text to show at each step, and for how long."""

    def __init__(
        self, problem: Problem[Any, Answer], recording: Recording[Answer | None], pace: Pace
    ) -> None:
        super().__init__(recording, pace)
        self.problem, self.recording = problem, recording
        self.moment = recording.moment_at(recording.first)
        self.stops = True  # if False, the playback never waits for the user to read a text
        self._pages: list[Page] = []
        self._pages_key: object = None
        self._opening_title = ""
        # The cache of `explain_unnoticed_trouble`: (step number, result).
        self._trouble: tuple[int, Page | None] = -1, None

    def hurry(self, opening_title: str) -> None:
        """Show `opening_title` first, and then play faster and faster, without explanations."""
        self.stops, self.hurries_from = False, HURRIES_FROM
        self._opening_title = opening_title

    def arrive(self, index: int) -> None:
        super().arrive(index)
        self.moment = self.recording.moment_at(index, self.moment)

    @property
    def _is_recording_ahead(self) -> bool:
        recording = self.recording
        return not (recording.finished or recording.is_half_full or recording.length >= STEPS_AHEAD)

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self._is_recording_ahead

    def update(self, seconds: float, has_time: Callable[[], bool]) -> None:
        super().update(seconds, has_time)
        if self._is_recording_ahead:
            self.recording.record(STEPS_AHEAD, has_time)

    def seek(self, index: float) -> None:
        super().seek(index)
        self.page = LAST_PAGE

    def toggle(self) -> None:
        super().toggle()
        if self.playing:
            self.page = max(0, self.page)
        elif self.page == 0:
            self.page = LAST_PAGE

    @property
    def step_shown(self) -> Step[Any] | None:
        """The step that was just taken.

        It is None before the first step, and also when the playback has reached its end.
        """
        return None if self.at_end else self.moment.last

    @property
    def coming(self) -> Step[Any] | None:
        """The next step, or None if no next step is recorded."""
        return self.recording.step(self.index + 1)

    @property
    def at_a_dead_end(self) -> bool:
        last, coming = self.step_shown, self.coming
        return bool(last and coming and last.placing and not coming.placing)

    @property
    def is_going_forwards(self) -> bool:
        last, coming = self.step_shown, self.coming
        return bool(last and coming and last.placing and coming.placing)

    @property
    def situation(self) -> Situation:
        moves, recording = [step.move for step in self.moment.standing], self.recording
        after_that = recording.step(self.index + 2)
        return Situation(moves, self.step_shown, self.coming, after_that, recording.strategy)

    def explain_step(self) -> list[Page]:
        """Return the pages of text that explain the current step."""
        recording = self.recording
        key = self.index, min(recording.length, self.index + 2), recording.finished
        if key != self._pages_key:  # the pages are cached, because making them can be slow
            now, self._pages_key = self.situation, key
            self._pages = (
                [self.problem.explain_ending(recording.answer, now)]
                if self.at_end
                else self.problem.explain_step(now)
            )
            if self._opening_title and self.index == 0:
                self._pages = [self._pages[0]._replace(title=self._opening_title)]
        return self._pages

    def explain_unnoticed_trouble(self) -> Page | None:
        """Return a text about a problem on the board that the Plain search has not noticed yet."""
        if self.recording.strategy is not Strategy.PLAIN:
            return None
        if self._trouble[0] != self.index:
            self._trouble = self.index, self.problem.explain_unnoticed_trouble(self.situation)
        return self._trouble[1]

    def choice_seconds(self) -> float:
        """Return the seconds to wait here to explain a choice of the "Fewest first" search, or 0.

        The playback waits at the first three choices, and at the first choice of each new kind.
        """
        coming, given = self.coming, self.moment.reasons
        if not coming or not isinstance(coming.reason, self.problem.choices):
            return 0
        earlier = sum(given.get(kind, 0) for kind in self.problem.choices)
        seconds = _stop_seconds(AT_A_CHOICE, earlier if type(coming.reason) in given else 0)
        return seconds if seconds and self.problem.is_choice(self.situation) else 0

    def step_seconds(self) -> float:
        return fast_step_seconds(self.index)

    def page_seconds(self) -> Sequence[float]:
        fast, last, coming = self.step_seconds(), self.step_shown, self.coming
        if self._opening_title and self.index == 0:
            return [LONG_OPENING]
        if not self.stops or coming is None:
            return [fast]
        choice = self.choice_seconds()
        if last is None:
            return [OPENING, choice] if choice else [OPENING]
        if self.is_going_forwards:
            return [choice or fast]
        if coming.placing:
            return [max(fast, _stop_seconds(BEFORE_THE_NEXT_TRY, self.moment.dead_ends - 1))]
        times = self.moment.reasons.get(type(coming.reason), 0)
        if not last.placing:
            return [max(fast, _stop_seconds(BEFORE_GIVING_UP, times))]
        if stop := _stop_seconds(AT_A_DEAD_END, times):
            return [*[AT_EACH_CAUSE if times == 0 else 0] * (len(self.explain_step()) - 1), stop]
        return [fast]

    @property
    def may_have_dead_end_ahead(self) -> bool:
        met = self.moment.dead_ends + (1 if self.at_a_dead_end else 0)
        return not self.recording.finished or met < self.recording.latest.dead_ends

    def find_next_dead_end(self) -> int:
        """Return the number of the next step whose move is undone immediately (a dead end).

        If there is none, return the number of the last step. This is slow, so run it in a `Job`.
        """
        recording, index = self.recording, self.index + 1
        while not recording.finished or index < recording.length:
            recording.record(index + BATCH_STEPS + 2, countdown(BATCH_STEPS))
            index = max(index, recording.first + 1)
            for at in range(index, min(recording.length, index + BATCH_STEPS)):
                if recording.find_partner(at) == at + 1:
                    return at
                index = at + 1
            allow_pause()
        return recording.length

    def find_undo_of_move(self) -> int:
        """Return the number of the step that undoes the latest move on the board.

        If that move is never undone, return the number of the last step. This can be slow, so run
        it in a `Job`.
        """
        recording, start = self.recording, self.moment.starts[-1]
        while (
            not recording.find_partner(start) and not recording.finished and start > recording.first
        ):
            recording.record(recording.length + BATCH_STEPS, countdown(BATCH_STEPS))
            allow_pause()
        return recording.find_partner(start) or recording.length
