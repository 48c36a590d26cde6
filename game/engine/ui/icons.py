"""The icons. Each is a list of polygons (outlines), with coordinates from 0 to 100."""

import math
from itertools import pairwise

from game.engine.ui.geometry import Point

Outline = list[Point]


def _make_rectangle(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def dot(x: float, y: float, radius: float) -> Outline:
    """Return a polygon that looks like a circle."""
    return [
        (x + radius * math.cos(n * math.tau / 16), y + radius * math.sin(n * math.tau / 16))
        for n in range(16)
    ]


def stroke(*points: Point, width: float = 13) -> list[Outline]:
    """Return the polygons of a thick line through the points, with round ends."""
    outlines = [dot(x, y, width / 2) for x, y in points]
    for (x1, y1), (x2, y2) in pairwise(points):
        share = width / 2 / math.hypot(x2 - x1, y2 - y1)
        dx, dy = (y2 - y1) * share, (x1 - x2) * share
        outlines.append(
            [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]
        )
    return outlines


def _mirror(outlines: list[Outline]) -> list[Outline]:
    return [[(100 - x, y) for x, y in outline] for outline in outlines]


_STAR: Outline = [
    (50 + radius * math.sin(n * math.tau / 10), 54 - radius * math.cos(n * math.tau / 10))
    for n, radius in enumerate((52, 23) * 5)
]
_LEFT = stroke((64, 14), (30, 50), (64, 86))
_END: list[Outline] = [[(14, 12), (70, 50), (14, 88)], _make_rectangle(72, 12, 86, 88)]

ICONS: dict[str, list[Outline]] = {
    "left": _LEFT,
    "right": _mirror(_LEFT),
    "up": stroke((16, 66), (50, 32), (84, 66)),
    "down": stroke((16, 34), (50, 68), (84, 34)),
    "play": [[(22, 8), (90, 50), (22, 92)]],
    "pause": [_make_rectangle(20, 12, 42, 88), _make_rectangle(58, 12, 80, 88)],
    "end": _END,
    "start": _mirror(_END),
    "minus": stroke((18, 50), (82, 50)),
    "plus": stroke((18, 50), (82, 50)) + stroke((50, 18), (50, 82)),
    "cross": stroke((18, 18), (82, 82)) + stroke((82, 18), (18, 82)),
    "star": [_STAR],
    "dot": [dot(50, 50, 36)],
    "diamond": [[(50, 0), (100, 50), (50, 100), (0, 50)]],
    "pointer": [[(50, 50), (50, 94), (61, 84), (69, 100), (77, 96), (69, 81), (83, 80)]],
    "tick": stroke((14, 54), (40, 78), (86, 24)),
    "arrow": stroke((12, 88), (84, 16)) + stroke((40, 14), (86, 14), (86, 60)),
    "fit": stroke((14, 40), (14, 14), (40, 14)) + stroke((86, 60), (86, 86), (60, 86)),
}
