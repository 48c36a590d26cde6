"""The curves along which fleets fly in, and along which the targets of a bonus stage fly by."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from game.invaders.model.data import WIDTH

Spot: TypeAlias = tuple[float, float]

# The start and the two pulls of a Bézier curve, from the left. Every other flier takes its mirror.
PATHS: Mapping[str, tuple[Spot, Spot, Spot]] = {
    "swoop": ((40, -16), (60, 210), (250, 190)),
    "loop": ((-16, 170), (290, 190), (230, -50)),
    "cross": ((-16, 20), (330, 110), (10, 190)),
    "dive": ((120, -16), (130, 260), (-50, 120)),
    "rise": ((-16, 120), (110, 230), (150, 150)),
}


class Flight(NamedTuple):
    points: tuple[Spot, ...]
    delay: int  # steps
    steps: int

    @classmethod
    def along(cls, path: str, end: Spot, delay: int, steps: int, *, mirrored: bool) -> "Flight":
        points = [(WIDTH - x if mirrored else x, y) for x, y in PATHS[path]]
        return cls((*points, end), delay, steps)

    def is_over(self, age: int) -> bool:
        return age >= self.delay + self.steps

    def place(self, age: int) -> Spot:
        gone = min(1.0, max(0.0, (age - self.delay) / self.steps))
        left = 1 - gone
        a, b, c, d = left**3, 3 * left * left * gone, 3 * left * gone * gone, gone**3
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = self.points
        return a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3
