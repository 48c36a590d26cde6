"""The outline of the knight piece, and the function that draws it."""

from collections.abc import Mapping

from game.engine.model.entity import Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.icons import Outline, dot, stroke
from game.engine.ui.renderer import Painter

HORSE: Outline = [
    (30, 78), (31, 71), (36, 63), (44, 56), (49, 49), (50, 43), (44, 47), (36, 49), (30, 53),
    (25, 58), (19, 57), (14, 52), (13, 47), (18, 40), (25, 31), (29, 23), (35, 18), (36, 7),
    (44, 14), (49, 6), (54, 15), (63, 19), (71, 26), (77, 37), (80, 50), (81, 64), (80, 78),
]  # fmt: skip
BODY = [HORSE, *stroke((28, 87), (82, 87), width=11)]
EDGE = BODY + stroke(*HORSE, HORSE[0], width=8) + stroke((28, 87), (82, 87), width=19)
EYE = [dot(37, 30, 3)]


def paint_knight(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    size = max(26, round(box.w / 2) * 2)
    x, y = box.centre
    top = canvas.surface.get_clip().top / canvas.scale
    # A knight that is larger than its square moves down, so that the top edge does not clip it.
    if size > box.w + 2 and y > top - box.h:
        y = max(y, top + size / 2)
    for name, outlines, paint in (
        ("knight's edge", EDGE, "ground"),
        ("knight", BODY, look.colour),
        ("knight's eye", EYE, "ground"),
    ):
        canvas.draw_shape(name, outlines, (x, y), size, paint, look.opacity)


PAINTERS: Mapping[str, Painter] = {"knight": paint_knight}
