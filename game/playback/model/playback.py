"""The position and the speed of a film while it plays.

A *film* is a search or a program that is played back. Moment n is its state after n steps. Each
moment has one or more pages of text, and each page is shown for some time.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Protocol

SPEEDS = (0.25, 0.5, 1, 2, 4, 16, 64, 256, 1024, math.inf)  # multiples of normal speed
SPEED_NAMES = {0.25: "quarter speed", 0.5: "half speed", 1: "normal speed", math.inf: "top speed"}
MAX_SPEED_WITH_STOPS = 4  # above this speed, the film does not stop to explain anything
FRAME_SECONDS = 1 / 60
LOOKAHEAD = 3000  # steps that are recorded ahead of the current moment
HURRIED_SECONDS = 15  # a film that speeds up by itself does so until this much time is left
SECONDS_AT_EACH_SPEED = 1.5  # the time between two automatic increases of speed


class Timeline(Protocol):
    """The steps that a film plays. More steps may be recorded while the film plays."""

    @property
    def first(self) -> int:
        """The earliest moment that is still stored."""

    @property
    def length(self) -> int:
        """The number of steps recorded so far."""

    @property
    def finished(self) -> bool: ...

    def record(self, length: float, has_time: Callable[[], bool]) -> None:
        """Record until there are `length` steps, or until `has_time` returns False."""


class Pace:
    """The speed of a film, which is always one of SPEEDS."""

    def __init__(self, speed: float = 1) -> None:
        self.speed = speed
        self.is_chosen = False  # True once the user has changed the speed

    @property
    def name(self) -> str:
        return SPEED_NAMES.get(self.speed, f"{self.speed:,.0f} × speed")

    def choose(self, levels: int) -> None:
        """Change the speed at the user's request. The speed then stops rising automatically."""
        self.is_chosen = True
        self.change(levels)

    def change(self, levels: int) -> None:
        """Change the speed by `levels` entries of SPEEDS. A negative number means slower."""
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + levels, 0), len(SPEEDS) - 1)]


class Playback(ABC):
    """The state of a film as it plays: the current moment and page, and whether it is paused."""

    def __init__(self, timeline: Timeline, pace: Pace) -> None:
        self.timeline, self.pace = timeline, pace
        self.index = self.page = 0
        self.playing = True
        self._goal: float = 0  # the moment to go to, which may not be recorded yet
        self._waited = 0.0  # seconds spent on this page, measured at normal speed
        self.hurries_from: float = math.inf  # the moment from which the film speeds up by itself
        self._at_this_speed = 0.0  # seconds since the last automatic increase of speed

    @abstractmethod
    def page_seconds(self) -> Sequence[float]:
        """Return the seconds for each page of the current moment. A page with 0 is skipped."""

    @abstractmethod
    def step_seconds(self) -> float:
        """Return how long the current step takes if the film does not stop to explain it."""

    def arrive(self, index: int) -> None:
        """Make `index` the current moment, and show its first page."""
        self.index, self.page = index, 0

    @property
    def at_end(self) -> bool:
        return self.timeline.finished and self.index == self.timeline.length

    @property
    def racing_to_end(self) -> bool:
        """Whether the user has asked for the end, and the film has not reached the end yet."""
        return self._goal == math.inf and not self.at_end

    @property
    def running(self) -> bool:
        return (self.playing or self.racing_to_end) and not self.at_end

    @property
    def seconds_shown(self) -> float:
        """The seconds for which the current page stays on screen. Infinite while paused."""
        if not self.running:
            return math.inf
        if self.racing_to_end:
            return 0
        if self.pace.speed > MAX_SPEED_WITH_STOPS:
            return self.step_seconds() / self.pace.speed
        return self._current_page_seconds() / self.pace.speed

    def _current_page_seconds(self) -> float:
        seconds = self.page_seconds()
        return seconds[min(self.page, len(seconds) - 1)]

    @property
    def is_busy(self) -> bool:
        """Whether `update` has work to do: playing, or recording ahead."""
        timeline = self.timeline
        looking_ahead = not timeline.finished and timeline.length < self._goal + LOOKAHEAD
        return not self.at_end and (self.playing or looking_ahead)

    def take_over_from(self, other: "Playback") -> None:
        """Copy the position and speed of `other`, whose timeline is the first part of ours."""
        self.seek(other._goal if other.racing_to_end else other.index)
        self.playing, self.pace, self._waited = other.playing, other.pace, other._waited

    def toggle(self) -> None:
        """Pause or play. At the end of the film, play again from the start."""
        playing = not self.running
        if self.at_end:
            self.seek(0)
        self.playing, self._goal = playing, self.index

    def seek(self, index: float) -> None:
        """Go to moment `index`, and pause there. Pass `math.inf` to go to the end."""
        self.playing, self._goal, self._waited = False, index, 0
        self._move_to_goal()

    def step(self, count: int) -> None:
        """Move `count` steps forwards (or back, if negative), and pause."""
        self.seek(self.index + count)

    def update(self, seconds: float, has_time: Callable[[], bool]) -> None:
        if self.playing and self.index >= self.hurries_from and not self.pace.is_chosen:
            self._hurry(seconds)
        if self.playing and self.pace.speed > MAX_SPEED_WITH_STOPS:
            due = min(
                10**9, self._waited + seconds * min(self.pace.speed, 10**9) / self.step_seconds()
            )
            steps, self._waited = divmod(due, 1)
            self._goal = self.index + steps
        self.timeline.record(self._goal + LOOKAHEAD, has_time)
        if self.playing and self.pace.speed <= MAX_SPEED_WITH_STOPS:
            self._play(seconds)
        self._move_to_goal()

    def _hurry(self, seconds: float) -> None:
        """Raise the speed at regular intervals, until the rest of the film is short enough."""
        self._at_this_speed += seconds
        left = (self.timeline.length - self.index) * FRAME_SECONDS / self.pace.speed
        is_slow = left > HURRIED_SECONDS or not self.timeline.finished
        if is_slow and self._at_this_speed > SECONDS_AT_EACH_SPEED:
            self._at_this_speed = 0
            self.pace.change(1)

    def _play(self, seconds: float) -> None:
        """Play for `seconds`, and show each page for its own length of time."""
        self._waited += seconds * self.pace.speed
        # A moment's pages describe the next steps, so stay two steps behind the recording.
        last = self.timeline.length - (0 if self.timeline.finished else 2)
        while self.index < last and self._waited >= (wait := self._current_page_seconds()):
            self._waited -= wait
            if self.page + 1 < len(self.page_seconds()):
                self.page += 1
            else:
                self.arrive(self.index + 1)
            if self.pace.speed <= 1 and wait:  # drop the extra time, so that every step is drawn
                self._waited = min(self._waited, FRAME_SECONDS / 2)
        self._goal, self._waited = self.index, self._waited if self.index < last else 0

    def _move_to_goal(self) -> None:
        """Move as close to the goal as the recorded steps allow."""
        index = int(max(self.timeline.first, min(self._goal, self.timeline.length)))
        if index != self.index:
            self.arrive(index)
