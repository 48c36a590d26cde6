"""Icons as filled outlines, in a square of 100."""

import math
from itertools import pairwise

from game.engine.ui.geometry import Point

Outline = list[Point]


def _bar(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _dot(x: float, y: float, radius: float) -> Outline:
    return [
        (x + radius * math.cos(n * math.tau / 16), y + radius * math.sin(n * math.tau / 16))
        for n in range(16)
    ]


def _stroke(*points: Point, width: float = 13) -> list[Outline]:
    outlines = [_dot(x, y, width / 2) for x, y in points]
    for (x1, y1), (x2, y2) in pairwise(points):
        share = width / 2 / math.hypot(x2 - x1, y2 - y1)
        dx, dy = (y2 - y1) * share, (x1 - x2) * share
        outlines.append(
            [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]
        )
    return outlines


def _mirrored(outlines: list[Outline]) -> list[Outline]:
    return [[(100 - x, y) for x, y in outline] for outline in outlines]


_HORSE: Outline = [
    (30, 78), (31, 71), (36, 63), (44, 56), (49, 49), (50, 43), (44, 47), (36, 49), (30, 53),
    (25, 58), (19, 57), (14, 52), (13, 47), (18, 40), (25, 31), (29, 23), (35, 18), (36, 7),
    (44, 14), (49, 6), (54, 15), (63, 19), (71, 26), (77, 37), (80, 50), (81, 64), (80, 78),
]  # fmt: skip
_KNIGHT = [_HORSE, *_stroke((28, 87), (82, 87), width=11)]
_LEFT = _stroke((64, 14), (30, 50), (64, 86))
_END: list[Outline] = [[(14, 12), (70, 50), (14, 88)], _bar(72, 12, 86, 88)]

ICONS: dict[str, list[Outline]] = {
    "left": _LEFT,
    "right": _mirrored(_LEFT),
    "up": _stroke((16, 66), (50, 32), (84, 66)),
    "down": _stroke((16, 34), (50, 68), (84, 34)),
    "play": [[(22, 8), (90, 50), (22, 92)]],
    "pause": [_bar(20, 12, 42, 88), _bar(58, 12, 80, 88)],
    "end": _END,
    "start": _mirrored(_END),
    "minus": _stroke((18, 50), (82, 50)),
    "plus": _stroke((18, 50), (82, 50)) + _stroke((50, 18), (50, 82)),
    "cross": _stroke((18, 18), (82, 82)) + _stroke((82, 18), (18, 82)),
    "tick": _stroke((14, 54), (40, 78), (86, 24)),
    "fit": _stroke((14, 40), (14, 14), (40, 14)) + _stroke((86, 60), (86, 86), (60, 86)),
    "knight": _KNIGHT,
    "knight_edge": _KNIGHT
    + _stroke(*_HORSE, _HORSE[0], width=8)
    + _stroke((28, 87), (82, 87), width=19),
    "knight_eye": [_dot(37, 30, 3)],
}
