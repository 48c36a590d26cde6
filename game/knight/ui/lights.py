"""What glows over the path: its newest stretch, and the light that runs through a finished tour."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.theme import Paint, Rgb

TAIL = 16  # jumps


def run_seconds(squares: int) -> float:
    return min(4.0, 1.2 + squares / 60)


def draw_glow(
    canvas: Canvas, points: Sequence[Point], colour: Rgb, unit: float, clear: float
) -> None:
    """A line that grows brighter and wider towards its end. It keeps `clear` of each point."""
    widest = min(5.0, max(2.2, unit / 9))
    for index, (start, end) in enumerate(pairwise(points), 1):
        share, length = index / (len(points) - 1), math.dist(start, end)
        if length <= 2 * clear:
            continue
        cut = clear / length
        start, end = (
            (a[0] + (b[0] - a[0]) * cut, a[1] + (b[1] - a[1]) * cut)
            for a, b in ((start, end), (end, start))
        )
        width = widest * (0.45 + 0.55 * share)
        if share > 0.6 and len(points) <= TAIL + 2:
            canvas.line(start, end, canvas.mix("cell", colour, 0.3), width * 2.2)
        bright = canvas.mix(canvas.mix("cell", colour, 0.5 + share / 2), "ink", 0.75 * share**3)
        canvas.line(start, end, bright, width)


def draw_halo(canvas: Canvas, centre: Point, radius: float, paint: Paint) -> None:
    for share in (1, 0.72, 0.48):
        canvas.disc(centre, round(radius * share), paint, opacity=0.13)
