"""The curves along which fleets fly in, and along which the targets of a bonus stage fly by."""

import math
from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from game.invaders.model.data import WIDTH

Spot: TypeAlias = tuple[float, float]

# The start and the two pulls of a Bézier curve, from the left. Every other file takes its mirror.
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


class Track:
    """The way of one row into the fleet: along a curve to the row's end, and then along the row.

    A place on it is a distance, so that invaders who follow one another keep their spacing.
    """

    PIECES = 32

    def __init__(self, path: str, half_width: float, y: float, *, mirrored: bool) -> None:
        _, _, (last_pull_x, _) = PATHS[path]
        side = 1 if (last_pull_x > WIDTH / 2) != mirrored else -1
        self._entrance_x = WIDTH / 2 + side * half_width
        curve = Flight.along(path, (self._entrance_x, y), 0, self.PIECES, mirrored=mirrored)
        self._points = [
            *map(curve.place, range(self.PIECES + 1)),
            (self._entrance_x - side * WIDTH, y),
        ]
        self._distances = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(self._points))]

    def distance_to(self, x: float) -> float:
        """Return the distance from the start to this place in the row."""
        return self._distances[-2] + abs(x - self._entrance_x)

    def place(self, distance: float) -> Spot:
        end = bisect(self._distances, max(0, distance))
        before, after = self._distances[end - 1 : end + 1]
        share = (max(0, distance) - before) / (after - before)
        (x0, y0), (x1, y1) = self._points[end - 1 : end + 1]
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
