"""Bursts of sparks over a finished puzzle."""

from random import Random

from game.engine.model.effect import Effect, Spark
from game.engine.model.entity import Entities
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.renderer import EFFECT_PAINTERS, render

BURSTS = 9
BURST_SECONDS = 0.16


class Fireworks:
    def __init__(self) -> None:
        self._sparks: Entities[Effect] = Entities()
        self._seconds_left = 0.0
        self._rng = Random()

    def set_off(self) -> None:
        self._seconds_left = BURSTS * BURST_SECONDS

    @property
    def moving(self) -> bool:
        return self._seconds_left > 0 or len(self._sparks) > 0

    def update(self, seconds: float) -> None:
        self._sparks.update(seconds)
        before, self._seconds_left = self._seconds_left, max(0, self._seconds_left - seconds)
        if before // BURST_SECONDS != self._seconds_left // BURST_SECONDS:
            x, y = self._rng.uniform(20, 140), self._rng.uniform(20, 130)
            colour = self._rng.choice(("cyan", "magenta", "yellow", "green"))
            self._sparks.add(*(Spark(x, y, colour, 2.4, self._rng) for _ in range(36)))

    def draw(self, canvas: Canvas, box: Box) -> None:
        render(canvas, Viewport.fitting(box, 160, 160), EFFECT_PAINTERS, self._sparks)
