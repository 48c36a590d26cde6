"""The film of a search. It goes briskly forwards, and stops at whatever is new."""

import math
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from game.engine.model.marks import Page, page
from game.playback.model.playback import FRAME_SECONDS, Pace, Playback
from game.playback.model.problem import Problem, Situation
from game.playback.model.recording import Recording
from solvers.pauses import allow_pause, countdown
from solvers.search import Step

FIRST_STEP_SECONDS, HALVING_STEPS = 0.26, 60
STEPS_IN_A_MINUTE = 1800  # at that pace, with the stops
# How long the film stays, the first time that each thing happens, the second time, and so on.
OPENING = 2.0
AT_A_DEAD_END = (4.2, 3.0, 1.4, 0.7, 0.45)
AT_EACH_CAUSE = 2.0  # of the first dead end of its kind
BEFORE_GIVING_UP = (3.6, 1.8, 0.9, 0.5)
BEFORE_THE_NEXT_TRY = (3.0, 1.8, 0.9, 0.45)
STRIDE = 256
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

    def arrive(self, index: int) -> None:
        super().arrive(index)
        self.moment, self._pages = self.recording.moment_at(index, self.moment), []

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
        return self.moment.last.step if self.moment.last and not self.at_end else None

    @property
    def coming(self) -> Step[Any] | None:
        return self.recording.step(self.index + 1)

    @property
    def at_a_dead_end(self) -> bool:
        last, coming = self.step_shown, self.coming
        return bool(last and coming and last.placing and not coming.placing)

    def pages(self) -> list[Page]:
        if self.at_end:
            return [page(*self.problem.verdict(self.recording.answer))]
        if self._pages:
            return self._pages
        moves = [step.move for step in self.moment.standing]
        now = Situation(moves, self.step_shown, self.coming, self.recording.step(self.index + 2))
        pages = self.problem.pages(now)
        if now.after_that or self.recording.finished:
            self._pages = pages
        return pages

    def step_seconds(self) -> float:
        return brisk_seconds(self.index)

    def page_seconds(self) -> Sequence[float]:
        brisk, last, coming = self.step_seconds(), self.step_shown, self.coming
        if not self.stops or coming is None or (last and last.placing and coming.placing):
            return [brisk]
        if last is None:
            return [OPENING]
        if coming.placing:
            return [max(brisk, _nth(BEFORE_THE_NEXT_TRY, self.moment.dead_ends - 1))]
        times = self.moment.reasons.get(type(coming.reason), 0)
        if not last.placing:
            return [max(brisk, _nth(BEFORE_GIVING_UP, times))]
        if stop := _nth(AT_A_DEAD_END, times):
            return [*[AT_EACH_CAUSE if times == 0 else 0] * (len(self.pages()) - 1), stop]
        return [brisk]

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
