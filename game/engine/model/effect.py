"""Visual effects: entities that are drawn but do not change the game."""

import math
from random import Random

from game.engine.model.entity import STEPS_PER_SECOND, Entity, Look


class Effect(Entity):
    """An entity that fades away.

    `age` and `life` (the age at which it disappears) are counted in steps of 1/60 second.
    """

    layer = 3

    def __init__(self, x: float, y: float, size: float, look: Look, life: int) -> None:
        super().__init__(x, y, size, size, look)
        self.age, self.life = 0.0, life

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.age += seconds * STEPS_PER_SECOND
        self.look.opacity = min(1.0, 2 * (1 - self.age / self.life))
        self.alive = self.age < self.life


class Spark(Effect):
    """A small dot that flies off in a random direction, slows down and falls."""

    def __init__(self, x: float, y: float, colour: str, speed: float, rng: Random) -> None:
        super().__init__(x, y, rng.choice((1, 1, 1.6)), Look("spark", colour), rng.randint(14, 34))
        angle, speed = rng.uniform(0, math.tau), speed * rng.uniform(0.25, 1)
        self.dx, self.dy = speed * math.cos(angle), speed * math.sin(angle)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        steps = seconds * STEPS_PER_SECOND
        drag = 0.93**steps
        self.dx, self.dy = self.dx * drag, self.dy * drag + 0.02 * steps
        self.x, self.y = self.x + self.dx * steps, self.y + self.dy * steps


class Ring(Effect):
    """A circle that grows until it reaches its radius."""

    def __init__(self, x: float, y: float, colour: str, radius: float) -> None:
        super().__init__(x, y, 2, Look("ring", colour), 18)
        self.radius = radius

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.width = self.height = 2 * self.radius * (1 - 0.75**self.age)
