"""Glow effects for the newest part of the path, and for the light that runs along a full tour."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.theme import Paint, Rgb

TAIL = 16  # how many of the newest jumps glow during a search


def run_seconds(squares: int) -> float:
    """Return how many seconds the light takes to run along a finished tour."""
    return min(4.0, 1.2 + squares / 60)


def draw_glow(
    canvas: Canvas, points: Sequence[Point], colour: Rgb, unit: float, gap: float
) -> None:
    """Draw a line through `points` that gets brighter and wider towards its end.

    The line stops a distance of `gap` from each point, so that it does not cover the move numbers.
    """
    widest = min(5.0, max(2.2, unit / 9))
    for index, (start, end) in enumerate(pairwise(points), 1):
        share, length = index / (len(points) - 1), math.dist(start, end)
        if length <= 2 * gap:
            continue
        cut = gap / length
        start, end = (
            (a[0] + (b[0] - a[0]) * cut, a[1] + (b[1] - a[1]) * cut)
            for a, b in ((start, end), (end, start))
        )
        width = widest * (0.45 + 0.55 * share)
        if share > 0.6 and len(points) <= TAIL + 2:
            canvas.draw_line(start, end, canvas.mix("cell", colour, 0.3), width * 2.2)
        bright = canvas.mix(canvas.mix("cell", colour, 0.5 + share / 2), "ink", 0.75 * share**3)
        canvas.draw_line(start, end, bright, width)


def draw_halo(canvas: Canvas, centre: Point, radius: float, paint: Paint) -> None:
    """Draw a soft round glow, as three transparent discs."""
    for share in (1, 0.72, 0.48):
        canvas.draw_disc(centre, round(radius * share), paint, opacity=0.13)
