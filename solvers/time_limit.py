"""The time limit on a student's code. It counts CPU time, so other programs do not affect it."""

import time
from enum import Enum

SECONDS = 10.0
TICK = 0.05  # the seconds between two checks of the clock
ASLEEP_BELOW = 0.02  # code that uses less than this fraction of a CPU core counts as sleeping
SLOWEST = 12  # code is also stopped when the real time is this many times the CPU time limit


class Overrun(Enum):
    """The limit that a program went past. Each value is the text that describes the limit."""

    CPU = "{:g} seconds of CPU time"
    SLEEP = "{:g} seconds of sleeping or waiting"
    MEMORY = "using more than 1 GB of memory"

    def describe(self, seconds: float) -> str:
        return self.value.format(seconds)


class TimeLimit:
    """A timer that says when this process has computed, or has slept, for too long."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self.seconds = seconds
        self._began = self._latest = time.process_time()
        self._waited = self._asleep = 0.0

    def tick(self) -> Overrun | None:
        """Return the limit that has been passed, if any. Call this after each wait of one TICK."""
        before, self._latest = self._latest, time.process_time()
        self._waited += TICK
        if self._latest - before < ASLEEP_BELOW * TICK:
            self._asleep += TICK
        if self._latest - self._began > self.seconds:
            return Overrun.CPU
        if self._asleep > self.seconds or self._waited > SLOWEST * self.seconds:
            return Overrun.SLEEP
        return None
