"""The position and the speed of a playback, which shows a search or a program step by step.

In this package, such a playback is also called a *film*, and *moment* n is its state after n steps.
Each step has one or more pages of text, and each page is shown for some time.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Protocol

SPEEDS = (0.25, 0.5, 1, 2, 4, 16, 64, 256, 1024, math.inf)  # multiples of normal speed
SPEED_NAMES = {0.25: "quarter speed", 0.5: "half speed", 1: "normal speed", math.inf: "top speed"}
MAX_SPEED_WITH_STOPS = 4  # above this speed, the playback does not wait for the user to read
FRAME_SECONDS = 1 / 60
LOOKAHEAD = 3000  # this many steps are recorded beyond the step that is on screen
HURRIED_SECONDS = 15  # the speed stops rising automatically when the rest takes this long
SECONDS_AT_EACH_SPEED = 1.5  # the time between two automatic increases of speed


class Timeline(Protocol):
    """The recorded steps that a `Playback` shows. More may be recorded while it plays."""

    @property
    def first(self) -> int:
        """The earliest position that is still stored. It is 0 until old steps are deleted."""

    @property
    def length(self) -> int:
        """The number of steps recorded so far."""

    @property
    def finished(self) -> bool: ...

    def record(self, length: float, has_time: Callable[[], bool]) -> None:
        """Record until there are `length` steps, or until `has_time` returns False."""


class Pace:
    """The speed of a playback, which is always one of SPEEDS."""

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
    """Plays recorded steps like a video. It has the current step, page of text and speed."""

    def __init__(self, timeline: Timeline, pace: Pace) -> None:
        self.timeline, self.pace = timeline, pace
        self.index = self.page = 0
        self.playing = True
        self._goal: float = 0  # the step number to go to; that step may not be recorded yet
        self._waited = 0.0  # how long the current text has been shown, in seconds at normal speed
        self.hurries_from: float = math.inf  # from this step, the speed rises automatically
        self._at_this_speed = 0.0  # seconds since the last automatic increase of speed

    @abstractmethod
    def page_seconds(self) -> Sequence[float]:
        """Return the seconds to show each page of this step's text. A page with 0 is skipped."""

    @abstractmethod
    def step_seconds(self) -> float:
        """Return the seconds to show the current step when no explanation is shown."""

    def arrive(self, index: int) -> None:
        """Go to step number `index`, and show the first page of its text."""
        self.index, self.page = index, 0

    @property
    def at_end(self) -> bool:
        return self.timeline.finished and self.index == self.timeline.length

    @property
    def racing_to_end(self) -> bool:
        """Whether the user has asked to go to the last step, which is not reached yet."""
        return self._goal == math.inf and not self.at_end

    @property
    def running(self) -> bool:
        return (self.playing or self.racing_to_end) and not self.at_end

    @property
    def seconds_shown(self) -> float:
        """The seconds for which the current text stays on screen. Infinite while paused."""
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
        """Whether `update` has work to do: playing, or recording steps that will be needed soon."""
        timeline = self.timeline
        looking_ahead = not timeline.finished and timeline.length < self._goal + LOOKAHEAD
        return not self.at_end and (self.playing or looking_ahead)

    def take_over_from(self, other: "Playback") -> None:
        """Copy the position and speed of `other`. This playback begins with the same steps."""
        self.seek(other._goal if other.racing_to_end else other.index)
        self.playing, self.pace, self._waited = other.playing, other.pace, other._waited

    def toggle(self) -> None:
        """Pause or play. After the last step, play again from the start."""
        playing = not self.running
        if self.at_end:
            self.seek(0)
        self.playing, self._goal = playing, self.index

    def seek(self, index: float) -> None:
        """Go to step number `index`, and pause there. Pass `math.inf` to go to the end."""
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
        """Raise the speed at regular intervals, until the remaining steps take little time."""
        self._at_this_speed += seconds
        left = (self.timeline.length - self.index) * FRAME_SECONDS / self.pace.speed
        is_slow = left > HURRIED_SECONDS or not self.timeline.finished
        if is_slow and self._at_this_speed > SECONDS_AT_EACH_SPEED:
            self._at_this_speed = 0
            self.pace.change(1)

    def _play(self, seconds: float) -> None:
        """Play for `seconds`, and show each page of text for its own length of time."""
        self._waited += seconds * self.pace.speed
        # A step's text describes the next two steps, so those must already be recorded.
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
        """Go to step `self._goal`. If that step is not stored, go to the nearest stored step."""
        index = int(max(self.timeline.first, min(self._goal, self.timeline.length)))
        if index != self.index:
            self.arrive(index)
