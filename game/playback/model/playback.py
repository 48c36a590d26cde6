"""Watching a recording: where the viewer is, and how fast the steps go by."""

import math
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from game.playback.model.recording import Recording
from solvers.search import Step

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 250, 1000, 5000, 25_000, math.inf)  # steps a second
EVERY_STEP = 60  # up to this speed, no step goes undrawn
FIRST_SPEED = 2
DOUBLING_SECONDS = 4
STEPS_IN_A_MINUTE = 2700  # at the pace that those three give
LOOKAHEAD = 3000

Answer = TypeVar("Answer")


class Pace:
    """A speed that grows by itself until the viewer chooses one."""

    def __init__(self) -> None:
        self.speed: float = FIRST_SPEED
        self.automatic = True
        self._owed = 0.0

    @property
    def level(self) -> int:
        return max(level for level, speed in enumerate(SPEEDS) if speed <= self.speed)

    @property
    def fast_forward(self) -> bool:
        return self.speed > EVERY_STEP

    def choose(self, level: int) -> None:
        self.speed = SPEEDS[min(max(level, 0), len(SPEEDS) - 1)]
        self.automatic = False

    def steps_due(self, seconds: float) -> int:
        if self.automatic:
            self.speed = min(EVERY_STEP, self.speed * 2 ** (seconds / DOUBLING_SECONDS))
        if self.speed == math.inf:
            return 10**9
        whole, self._owed = divmod(self._owed + self.speed * seconds, 1)
        return int(whole) if self.fast_forward else min(int(whole), 1)


class Playback(Generic[Answer]):
    def __init__(self, recording: Recording[Answer], pace: Pace) -> None:
        self.recording = recording
        self.pace = pace
        self.moment = recording.moment_at(0)
        self.playing = True
        self._goal: float = 0  # the moment that is wanted; it may not be recorded yet

    @property
    def at_end(self) -> bool:
        return self.recording.finished and self.moment.index == self.recording.length

    @property
    def racing_to_end(self) -> bool:
        return self._goal == math.inf and not self.at_end

    @property
    def running(self) -> bool:
        return (self.playing or self.racing_to_end) and not self.at_end

    @property
    def is_a_blur(self) -> bool:
        """The steps go by too quickly for the cause of one to be worth working out."""
        return self.playing and self.pace.fast_forward

    @property
    def busy(self) -> bool:
        return not self.at_end and (self.playing or self._looking_ahead)

    def recent(self, count: int) -> list[Step[Any]]:
        """The steps that led to this moment, the latest last."""
        index = self.moment.index
        return list(self.recording.steps(max(self.recording.first, index - count), index))

    @property
    def step_shown(self) -> Step[Any] | None:
        """The one that has just been taken. At the end there is none, since the answer is shown."""
        steps = [] if self.at_end else self.recent(1)
        return steps[0] if steps else None

    def toggle(self) -> None:
        playing = not self.running
        self.seek(0 if self.at_end else self.moment.index)
        self.playing = playing

    def seek(self, index: float) -> None:
        """Pause at a moment. Infinity is the end of the search, however far off."""
        self.playing = False
        self._goal = index
        self._go()

    def step(self, count: int) -> None:
        self.seek(self.moment.index + count)

    def update(self, seconds: float, has_time: Callable[[], bool]) -> None:
        self.advance(self.pace.steps_due(seconds) if self.playing else 0, has_time)

    def advance(self, steps: int, has_time: Callable[[], bool]) -> None:
        if self.playing:
            self._goal = self.moment.index + steps
        self.recording.record(self._goal + LOOKAHEAD, has_time)
        self._go()

    @property
    def _looking_ahead(self) -> bool:
        return not self.recording.finished and self.recording.length < self._goal + LOOKAHEAD

    def _go(self) -> None:
        index = int(max(self.recording.first, min(self._goal, self.recording.length)))
        if index != self.moment.index:
            self.moment = self.recording.moment_at(index, self.moment)
