"""The curved paths of invaders that enter the screen, and of the enemies in a bonus stage."""

import math
from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from game.invaders.model.data import WIDTH

Spot: TypeAlias = tuple[float, float]

# Each path is the start and the two control points of a Bézier curve that comes from the left. A
# mirrored path comes from the right.
PATHS: Mapping[str, tuple[Spot, Spot, Spot]] = {
    "swoop": ((40, -16), (60, 210), (250, 190)),
    "loop": ((-16, 170), (290, 190), (230, -50)),
    "cross": ((-16, 20), (330, 110), (10, 190)),
    "dive": ((120, -16), (130, 260), (-50, 120)),
    "rise": ((-16, 120), (110, 230), (150, 150)),
}


class Flight(NamedTuple):
    """A timed movement along a cubic Bézier curve."""

    points: tuple[Spot, ...]  # the start, the two control points and the end
    delay: int  # steps to wait before moving
    steps: int  # steps from the start to the end

    @classmethod
    def along(cls, path: str, end: Spot, delay: int, steps: int, *, mirrored: bool) -> "Flight":
        """Return a flight that follows the curve named `path` to the point `end`."""
        points = [(WIDTH - x if mirrored else x, y) for x, y in PATHS[path]]
        return cls((*points, end), delay, steps)

    def is_over(self, age: int) -> bool:
        return age >= self.delay + self.steps

    def compute_position(self, age: int) -> Spot:
        """Return the position after `age` steps."""
        gone = min(1.0, max(0.0, (age - self.delay) / self.steps))
        left = 1 - gone
        a, b, c, d = left**3, 3 * left * left * gone, 3 * left * gone * gone, gone**3
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = self.points
        return a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3


class Track:
    """The path by which one row of invaders enters: a curve, and then straight along the row.

    Positions are given by distance along the track, so that the invaders stay evenly spaced.
    """

    PIECES = 32  # the number of straight lines that approximate the curve

    def __init__(self, path: str, half_width: float, y: float, *, mirrored: bool) -> None:
        _, _, (last_pull_x, _) = PATHS[path]
        side = 1 if (last_pull_x > WIDTH / 2) != mirrored else -1
        self._entrance_x = WIDTH / 2 + side * half_width
        curve = Flight.along(path, (self._entrance_x, y), 0, self.PIECES, mirrored=mirrored)
        self._points = [
            *map(curve.compute_position, range(self.PIECES + 1)),
            (self._entrance_x - side * WIDTH, y),
        ]
        self._distances = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(self._points))]

    def distance_to(self, x: float) -> float:
        """Return the distance along the track from its start to position `x` in the row."""
        return self._distances[-2] + abs(x - self._entrance_x)

    def compute_position(self, distance: float) -> Spot:
        """Return the point that is `distance` pixels along the track."""
        end = bisect(self._distances, max(0, distance))
        before, after = self._distances[end - 1 : end + 1]
        share = (max(0, distance) - before) / (after - before)
        (x0, y0), (x1, y1) = self._points[end - 1 : end + 1]
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
