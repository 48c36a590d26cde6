"""How a stick is drawn."""

from collections.abc import Mapping

from game.engine.model.entity import Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.renderer import Painter


def paint_stick(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    x, head = box.centre[0], box.w / 2
    canvas.rounded(
        Box(x - head * 0.45, box.y + head, head * 0.9, box.h - head), look.colour, head / 2
    )
    canvas.disc((x, box.y + head), head, "match")


PAINTERS: Mapping[str, Painter] = {"stick": paint_stick}
