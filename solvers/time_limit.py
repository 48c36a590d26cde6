"""How long a student's code may run. CPU time counts, so a busy machine costs it nothing."""

import time

SECONDS = 10.0
TICK = 0.05  # seconds between two looks at the clock
ASLEEP_BELOW = 0.02  # of a core
SLOWEST = 12  # times the limit, by the wall clock; this ends code that mostly sleeps


class TimeLimit:
    def __init__(self, seconds: float = SECONDS) -> None:
        self.seconds = seconds
        self._began = self._latest = time.process_time()
        self._waited = self._asleep = 0.0

    def tick(self) -> str:
        """Call it after each wait of one TICK. Return how the limit was passed, if it was."""
        before, self._latest = self._latest, time.process_time()
        self._waited += TICK
        if self._latest - before < ASLEEP_BELOW * TICK:
            self._asleep += TICK
        if self._latest - self._began > self.seconds:
            return f"{self.seconds:g} seconds of CPU time"
        if self._asleep > self.seconds or self._waited > SLOWEST * self.seconds:
            return f"{self.seconds:g} seconds of sleeping or waiting"
        return ""
