"""How long a student's code may run. CPU time counts, so a busy machine costs it nothing."""

import time
from enum import Enum

SECONDS = 10.0
TICK = 0.05  # seconds between two looks at the clock
ASLEEP_BELOW = 0.02  # of a core
SLOWEST = 12  # times the limit, by the wall clock; this ends code that mostly sleeps


class Overrun(Enum):
    """Which limit was passed."""

    CPU = "{:g} seconds of CPU time"
    SLEEP = "{:g} seconds of sleeping or waiting"
    MEMORY = "using more than 1 GB of memory"

    def in_words(self, seconds: float) -> str:
        return self.value.format(seconds)


class TimeLimit:
    def __init__(self, seconds: float = SECONDS) -> None:
        self.seconds = seconds
        self._began = self._latest = time.process_time()
        self._waited = self._asleep = 0.0

    def tick(self) -> Overrun | None:
        """Call it after each wait of one TICK. Return how the limit was passed, if it was."""
        before, self._latest = self._latest, time.process_time()
        self._waited += TICK
        if self._latest - before < ASLEEP_BELOW * TICK:
            self._asleep += TICK
        if self._latest - self._began > self.seconds:
            return Overrun.CPU
        if self._asleep > self.seconds or self._waited > SLOWEST * self.seconds:
            return Overrun.SLEEP
        return None
