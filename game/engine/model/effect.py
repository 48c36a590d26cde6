"""Entities that are only for show."""

import math
from random import Random

from game.engine.model.entity import Entity, Look


class Effect(Entity[None]):
    """An entity that fades away."""

    layer = 3

    def __init__(self, x: float, y: float, size: float, look: Look, steps: int) -> None:
        super().__init__(x, y, size, size, look)
        self.age, self.steps = 0, steps

    def update(self, context: None) -> None:
        super().update(context)
        self.age += 1
        self.look.opacity = min(1.0, 2 * (1 - self.age / self.steps))
        self.alive = self.age < self.steps


class Spark(Effect):
    def __init__(self, x: float, y: float, colour: str, speed: float, rng: Random) -> None:
        super().__init__(x, y, rng.choice((1, 1, 1.6)), Look("spark", colour), rng.randint(14, 34))
        angle, speed = rng.uniform(0, math.tau), speed * rng.uniform(0.25, 1)
        self.dx, self.dy = speed * math.cos(angle), speed * math.sin(angle)

    def update(self, context: None) -> None:
        super().update(context)
        self.dx, self.dy = self.dx * 0.93, self.dy * 0.93 + 0.02
        self.x, self.y = self.x + self.dx, self.y + self.dy


class Ring(Effect):
    def __init__(self, x: float, y: float, colour: str, radius: float) -> None:
        super().__init__(x, y, 2, Look("ring", colour), 18)
        self.radius = radius

    def update(self, context: None) -> None:
        super().update(context)
        self.width = self.height = self.width + (2 * self.radius - self.width) * 0.25
