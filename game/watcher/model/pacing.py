"""The speed at which a program's run is replayed, and the jumps from call to call in that replay.

An *index* is a position in the replay. At index 0, the call that the user asked to watch begins.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.playback.model.playback import FRAME_SECONDS, Pace, Playback
from game.watcher.model.analysis import Analysis
from game.watcher.model.finding import Finding
from game.watcher.model.recording import NEVER, TOP_LEVEL, Event

CALL_SECONDS = 1.1  # how long a call or a return is shown, at the start of the replay
HALVING_MOMENTS = 110  # the replay doubles its speed each time that it has shown this many events
# A line is shown for half as long as a call. An event in a helper function gets even less time.
LINE_SHARE, HELPER_SHARE = 0.5, 0.15
FINDING_SECONDS = 6.0


class ProgramTimeline(NamedTuple):
    """The length of the replay of a run. Once finished, its end says whether the code is right."""

    length: int
    finished: bool
    first: int = 0

    def record(self, length: float, has_time: Callable[[], bool]) -> None:
        """Do nothing, because a child process makes the recording."""


class ProgramPlayback(Playback):
    """The current position in the replay of a program's run, and how long each event is shown."""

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
        """Return the position of `moment` in the replay. If it is None, return the end."""
        if moment is None:
            return self.timeline.length
        return max(0, min(moment - self.recording.first, self.timeline.length))

    @property
    def call_indexes(self) -> list[int]:
        """The positions in the replay at which a call in the call tree begins or ends."""
        return [self.index_of(moment) for moment in self._call_moments if moment != NEVER]

    def list_current_findings(self) -> list[Finding]:
        return [each for each in self.analysis.findings if self.index_of(each.moment) == self.index]

    def step_seconds(self) -> float:
        return max(FRAME_SECONDS, CALL_SECONDS * 0.5 ** min(9, self.index / HALVING_MOMENTS))

    def page_seconds(self) -> Sequence[float]:
        if self.at_end or self.list_current_findings():
            return [FINDING_SECONDS]
        call = self.recording.call_at(self.moment)
        if call not in self.analysis.outline.parents:
            share = HELPER_SHARE
        else:
            share = LINE_SHARE if self.recording.events[self.moment] == Event.LINE else 1
        return [max(FRAME_SECONDS, share * self.step_seconds())]

    def find_next_call(self) -> int:
        """Return the next replay position at which a call in the call tree begins or ends."""
        place = bisect_right(self._call_moments, self.moment)
        return self.index_of(self._call_moments[place] if place < len(self._call_moments) else None)

    def find_previous_call(self) -> int:
        place = bisect_left(self._call_moments, self.moment)
        return self.index_of(self._call_moments[place - 1]) if place else 0

    def find_end_of_call(self) -> int:
        """Return the position in the replay at which the current call ends.

        If the call is ending right now, return the position at which its caller ends.
        """
        call = self.recording.call_at(self.moment)
        if call.ended == self.moment:
            call = self.recording.parent(call) or call
        is_over = call.function.name == TOP_LEVEL or call.ended <= self.moment
        return self.index_of(None if is_over else call.ended)

    def next_undo(self) -> int | None:
        steps = self.analysis.search.steps if self.analysis.search else []
        later = steps[bisect_right(steps, self.moment, key=lambda step: step.moment) :]
        return next((self.index_of(step.moment) for step in later if not step.placing), None)
