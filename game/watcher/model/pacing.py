"""The film of a program: how long it stays at each moment, and the larger steps through it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.playback.model.playback import FRAME_SECONDS, Pace, Playback
from game.watcher.model.analysis import Analysis
from game.watcher.model.finding import Finding
from game.watcher.model.recording import NEVER, TOP_LEVEL, Event

CALL_SECONDS, HALVING_STEPS = 1.1, 110
LINE_SHARE, HELPER_SHARE = 0.5, 0.15
FINDING_SECONDS = 6.0


class ProgramTimeline(NamedTuple):
    """The steps of a recording, which another process makes. The last step is its verdict."""

    length: int
    finished: bool
    first: int = 0

    def record(self, length: float, has_time: Callable[[], bool]) -> None:
        pass


class ProgramPlayback(Playback):
    def __init__(self, analysis: Analysis, pace: Pace) -> None:
        self.analysis, self.recording = analysis, analysis.run.recording
        length, is_whole = len(self.recording) - self.recording.first, analysis.is_recorded
        super().__init__(ProgramTimeline(length if is_whole else length - 1, is_whole), pace)
        calls = analysis.outline.parents
        self._call_moments = sorted(m for call in calls for m in (call.began, call.ended))

    @property
    def moment(self) -> int:
        return self.recording.first + self.index

    def index_of(self, moment: int | None) -> int:
        """What has no moment belongs to the end."""
        if moment is None:
            return self.timeline.length
        return max(0, min(moment - self.recording.first, self.timeline.length))

    @property
    def call_steps(self) -> list[int]:
        """The steps at which a call of the tree begins or ends."""
        return [self.index_of(moment) for moment in self._call_moments if moment != NEVER]

    def findings_here(self) -> list[Finding]:
        return [each for each in self.analysis.findings if self.index_of(each.moment) == self.index]

    def step_seconds(self) -> float:
        return max(FRAME_SECONDS, CALL_SECONDS * 0.5 ** min(9, self.index / HALVING_STEPS))

    def page_seconds(self) -> Sequence[float]:
        if self.at_end or self.findings_here():
            return [FINDING_SECONDS]
        call = self.recording.call_at(self.moment)
        if call not in self.analysis.outline.parents:
            share = HELPER_SHARE
        else:
            share = LINE_SHARE if self.recording.events[self.moment] == Event.LINE else 1
        return [max(FRAME_SECONDS, share * self.step_seconds())]

    def next_call_step(self) -> int:
        """At which a call of the tree begins or ends."""
        place = bisect_right(self._call_moments, self.moment)
        return self.index_of(next(iter(self._call_moments[place : place + 1]), None))

    def previous_call_step(self) -> int:
        place = bisect_left(self._call_moments, self.moment)
        return self.index_of(self._call_moments[place - 1]) if place else 0

    def end_of_this_call(self) -> int:
        call = self.recording.call_at(self.moment)
        if call.ended == self.moment:
            call = self.recording.parent(call) or call
        is_over = call.function.name == TOP_LEVEL or call.ended <= self.moment
        return self.index_of(None if is_over else call.ended)

    def next_undo(self) -> int | None:
        steps = self.analysis.search.steps if self.analysis.search else []
        later = steps[bisect_right(steps, self.moment, key=lambda step: step.moment) :]
        return next((self.index_of(step.moment) for step in later if not step.placing), None)
