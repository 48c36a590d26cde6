"""The function that draws one stick, which looks like a wooden matchstick."""

from collections.abc import Mapping

from game.engine.model.entity import Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.renderer import Painter


def paint_stick(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    x, head = box.centre[0], box.w / 2
    wood, tip = (
        canvas.mix("panel", paint, round(look.opacity, 1)) for paint in (look.colour, "tile0")
    )
    canvas.draw_rounded_box(
        Box(x - head * 0.62, box.y + head, head * 1.24, box.h - head), wood, head / 2
    )
    canvas.draw_rounded_box(Box(x - head, box.y, 2 * head, 3 * head), tip, head)


PAINTERS: Mapping[str, Painter] = {"stick": paint_stick}
