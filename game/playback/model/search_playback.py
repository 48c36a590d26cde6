"""The film of a search. It goes briskly forwards, and stops at whatever is new."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from game.engine.model.marks import Page
from game.playback.model.playback import FRAME_SECONDS, Pace, Playback
from game.playback.model.problem import Problem, Situation
from game.playback.model.recording import Recording
from solvers.pauses import allow_pause, countdown
from solvers.search import Step, Strategy

FIRST_STEP_SECONDS, HALVING_STEPS = 0.26, 60
STEPS_IN_A_MINUTE = 1200  # at that pace, with the stops
# How long the film stays, the first time that each thing happens, the second time, and so on.
OPENING, LONG_OPENING = 4.0, 6.0
AT_A_DEAD_END = (4.2, 3.0, 1.4, 0.7, 0.45)
AT_EACH_CAUSE = 2.0  # of the first dead end of its kind
BEFORE_GIVING_UP = (3.6, 1.8, 0.9, 0.5)
BEFORE_THE_NEXT_TRY = (3.0, 1.8, 0.9, 0.45)
AT_A_CHOICE = (7.0, 4.5, 3.5)
HURRIES_FROM = 30  # steps
STRIDE = 256
STEPS_AHEAD = 150_000  # recorded at the start, so that the tree has its final shape
LAST_PAGE = -1  # a paused film shows it, since it says why the move is taken back

Answer = TypeVar("Answer")


def brisk_seconds(index: int) -> float:
    return max(FRAME_SECONDS, FIRST_STEP_SECONDS * math.pow(0.5, min(9, index / HALVING_STEPS)))


def _nth(stops: Sequence[float], times_before: int) -> float:
    return stops[times_before] if times_before < len(stops) else 0


class SearchPlayback(Playback, Generic[Answer]):
    def __init__(
        self, problem: Problem[Any, Answer], recording: Recording[Answer | None], pace: Pace
    ) -> None:
        super().__init__(recording, pace)
        self.problem, self.recording = problem, recording
        self.moment = recording.moment_at(recording.first)
        self.stops = True  # if not, it keeps an even pace
        self._pages: list[Page] = []
        self._pages_for: object = None
        self._opening_title = ""
        self._trouble: tuple[int, Page | None] = -1, None  # at one moment

    def hurry(self, opening_title: str) -> None:
        """For a long film that is to be seen whole: open with this title, then gather speed."""
        self.stops, self.hurries_from = False, HURRIES_FROM
        self._opening_title = opening_title

    def arrive(self, index: int) -> None:
        super().arrive(index)
        self.moment = self.recording.moment_at(index, self.moment)

    @property
    def _records_ahead(self) -> bool:
        recording = self.recording
        return not (recording.finished or recording.is_half_full or recording.length >= STEPS_AHEAD)

    @property
    def busy(self) -> bool:
        return super().busy or self._records_ahead

    def update(self, seconds: float, has_time: Callable[[], bool]) -> None:
        super().update(seconds, has_time)
        if self._records_ahead:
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
        """The one that has just been taken. At the end there is none, since the answer is shown."""
        return None if self.at_end else self.moment.last

    @property
    def coming(self) -> Step[Any] | None:
        return self.recording.step(self.index + 1)

    @property
    def at_a_dead_end(self) -> bool:
        last, coming = self.step_shown, self.coming
        return bool(last and coming and last.placing and not coming.placing)

    @property
    def goes_forwards(self) -> bool:
        last, coming = self.step_shown, self.coming
        return bool(last and coming and last.placing and coming.placing)

    @property
    def situation(self) -> Situation:
        moves, recording = [step.move for step in self.moment.standing], self.recording
        after_that = recording.step(self.index + 2)
        return Situation(moves, self.step_shown, self.coming, after_that, recording.strategy)

    def pages(self) -> list[Page]:
        recording = self.recording
        known = self.index, min(recording.length, self.index + 2), recording.finished
        if known != self._pages_for:  # they may take a while to make
            now, self._pages_for = self.situation, known
            self._pages = (
                [self.problem.closing(recording.answer, now)]
                if self.at_end
                else self.problem.pages(now)
            )
            if self._opening_title and self.index == 0:
                self._pages = [self._pages[0]._replace(title=self._opening_title)]
        return self._pages

    def unnoticed_trouble(self) -> Page | None:
        """What Plain would see if it looked ahead, as Fewest first does."""
        if self.recording.strategy is not Strategy.PLAIN:
            return None
        if self._trouble[0] != self.index:
            self._trouble = self.index, self.problem.unnoticed_trouble(self.situation)
        return self._trouble[1]

    def choice_seconds(self) -> float:
        """How long the film stops here for a choice: at the first three, and at each new kind."""
        coming, given = self.coming, self.moment.reasons
        if not coming or not isinstance(coming.reason, self.problem.choices):
            return 0
        earlier = sum(given.get(kind, 0) for kind in self.problem.choices)
        seconds = _nth(AT_A_CHOICE, earlier if type(coming.reason) in given else 0)
        return seconds if seconds and self.problem.is_choice(self.situation) else 0

    def step_seconds(self) -> float:
        return brisk_seconds(self.index)

    def page_seconds(self) -> Sequence[float]:
        brisk, last, coming = self.step_seconds(), self.step_shown, self.coming
        if self._opening_title and self.index == 0:
            return [LONG_OPENING]
        if not self.stops or coming is None:
            return [brisk]
        choice = self.choice_seconds()
        if last is None:
            return [OPENING, choice] if choice else [OPENING]
        if self.goes_forwards:
            return [choice or brisk]
        if coming.placing:
            return [max(brisk, _nth(BEFORE_THE_NEXT_TRY, self.moment.dead_ends - 1))]
        times = self.moment.reasons.get(type(coming.reason), 0)
        if not last.placing:
            return [max(brisk, _nth(BEFORE_GIVING_UP, times))]
        if stop := _nth(AT_A_DEAD_END, times):
            return [*[AT_EACH_CAUSE if times == 0 else 0] * (len(self.pages()) - 1), stop]
        return [brisk]

    @property
    def may_have_dead_end_ahead(self) -> bool:
        met = self.moment.dead_ends + (1 if self.at_a_dead_end else 0)
        return not self.recording.finished or met < self.recording.latest.dead_ends

    def next_dead_end(self) -> int:
        """Long work. With no more of them, it is the end."""
        recording, index = self.recording, self.index + 1
        while not recording.finished or index < recording.length:
            recording.record(index + STRIDE + 2, countdown(STRIDE))
            index = max(index, recording.first + 1)
            for at in range(index, min(recording.length, index + STRIDE)):
                if recording.partner(at) == at + 1:
                    return at
                index = at + 1
            allow_pause()
        return recording.length

    def end_of_this_move(self) -> int:
        """Long work: the moment at which the latest standing move has been taken back."""
        recording, start = self.recording, self.moment.starts[-1]
        while not recording.partner(start) and not recording.finished and start > recording.first:
            recording.record(recording.length + STRIDE, countdown(STRIDE))
            allow_pause()
        return recording.partner(start) or recording.length
