"""Watching a film: where the viewer is, and how fast it goes by.

A film is a row of *moments*. Each has one or more pages to read, and a time for each page.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Protocol

SPEEDS = (0.25, 0.5, 1, 2, 4, 16, 64, 256, 1024, math.inf)  # times the film's own pace
SPEED_NAMES = {0.25: "quarter speed", 0.5: "half speed", 1: "normal speed", math.inf: "top speed"}
FASTEST_WITH_STOPS = 4
FRAME_SECONDS = 1 / 60
LOOKAHEAD = 3000
HURRIED_SECONDS = 15  # what is left of a film that hurries
SECONDS_AT_EACH_SPEED = 1.5  # while it gathers speed


class Timeline(Protocol):
    @property
    def first(self) -> int: ...

    @property
    def length(self) -> int: ...

    @property
    def finished(self) -> bool: ...

    def record(self, length: float, has_time: Callable[[], bool]) -> None: ...


class Pace:
    def __init__(self, speed: float = 1) -> None:
        self.speed = speed
        self.is_chosen = False  # the viewer has changed it

    @property
    def name(self) -> str:
        return SPEED_NAMES.get(self.speed, f"{self.speed:,.0f} × speed")

    def choose(self, levels: int) -> None:
        self.is_chosen = True
        self.change(levels)

    def change(self, levels: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + levels, 0), len(SPEEDS) - 1)]


class Playback(ABC):
    def __init__(self, timeline: Timeline, pace: Pace) -> None:
        self.timeline, self.pace = timeline, pace
        self.index = self.page = 0
        self.playing = True
        self._goal: float = 0  # the moment that is wanted; it may not be recorded yet
        self._waited = 0.0  # on this page, in the film's own seconds
        self.hurries_from: float = math.inf  # the moment from which it speeds up by itself
        self._at_this_speed = 0.0  # seconds

    @abstractmethod
    def page_seconds(self) -> Sequence[float]:
        """How long each page of this moment is shown. The film passes over one that has 0."""

    @abstractmethod
    def step_seconds(self) -> float:
        """How long a step takes here, if there is nothing to stop for."""

    def arrive(self, index: int) -> None:
        self.index, self.page = index, 0

    @property
    def at_end(self) -> bool:
        return self.timeline.finished and self.index == self.timeline.length

    @property
    def racing_to_end(self) -> bool:
        return self._goal == math.inf and not self.at_end

    @property
    def running(self) -> bool:
        return (self.playing or self.racing_to_end) and not self.at_end

    @property
    def seconds_shown(self) -> float:
        """How long this page stays on the screen."""
        if not self.running:
            return math.inf
        if self.racing_to_end or self.pace.speed > FASTEST_WITH_STOPS:
            return 0 if self.racing_to_end else self.step_seconds() / self.pace.speed
        return self._own_seconds() / self.pace.speed

    def _own_seconds(self) -> float:
        seconds = self.page_seconds()
        return seconds[min(self.page, len(seconds) - 1)]

    @property
    def busy(self) -> bool:
        timeline = self.timeline
        looking_ahead = not timeline.finished and timeline.length < self._goal + LOOKAHEAD
        return not self.at_end and (self.playing or looking_ahead)

    def take_over_from(self, other: "Playback") -> None:
        """Go on as another does, whose timeline is the start of this one."""
        self.seek(other._goal if other.racing_to_end else other.index)
        self.playing, self.pace, self._waited = other.playing, other.pace, other._waited

    def toggle(self) -> None:
        playing = not self.running
        if self.at_end:
            self.seek(0)
        self.playing, self._goal = playing, self.index

    def seek(self, index: float) -> None:
        """Pause at a moment. Infinity is the end, however far off."""
        self.playing, self._goal, self._waited = False, index, 0
        self._go()

    def step(self, count: int) -> None:
        self.seek(self.index + count)

    def update(self, seconds: float, has_time: Callable[[], bool]) -> None:
        if self.playing and self.index >= self.hurries_from and not self.pace.is_chosen:
            self._hurry(seconds)
        if self.playing and self.pace.speed > FASTEST_WITH_STOPS:
            due = min(
                10**9, self._waited + seconds * min(self.pace.speed, 10**9) / self.step_seconds()
            )
            steps, self._waited = divmod(due, 1)
            self._goal = self.index + steps
        self.timeline.record(self._goal + LOOKAHEAD, has_time)
        if self.playing and self.pace.speed <= FASTEST_WITH_STOPS:
            self._play(seconds)
        self._go()

    def _hurry(self, seconds: float) -> None:
        self._at_this_speed += seconds
        left = (self.timeline.length - self.index) * FRAME_SECONDS / self.pace.speed
        is_slow = left > HURRIED_SECONDS or not self.timeline.finished
        if is_slow and self._at_this_speed > SECONDS_AT_EACH_SPEED:
            self._at_this_speed = 0
            self.pace.change(1)

    def _play(self, seconds: float) -> None:
        self._waited += seconds * self.pace.speed
        # A moment's pages depend on the next step, so the film stays two behind the search.
        last = self.timeline.length - (0 if self.timeline.finished else 2)
        while self.index < last and self._waited >= (wait := self._own_seconds()):
            self._waited -= wait
            if self.page + 1 < len(self.page_seconds()):
                self.page += 1
            else:
                self.arrive(self.index + 1)
            if self.pace.speed <= 1 and wait:  # so that no step goes undrawn
                self._waited = min(self._waited, FRAME_SECONDS / 2)
        self._goal, self._waited = self.index, self._waited if self.index < last else 0

    def _go(self) -> None:
        index = int(max(self.timeline.first, min(self._goal, self.timeline.length)))
        if index != self.index:
            self.arrive(index)
