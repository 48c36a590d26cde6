"""How a rectangle is drawn."""

from collections.abc import Mapping

from game.engine.model.entity import Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.renderer import Painter


def region_margins(unit: float) -> tuple[float, float]:
    """The gap round a cell or a rectangle, and the radius of its corners."""
    return max(0.5, unit * 0.018), min(9, unit * 0.13)


def paint_region(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    gap, radius = region_margins(unit)
    box = box.inset(gap)
    alarming = look.colour in ("wrong", "undo")
    fill = canvas.colour("wrong" if alarming else look.colour)
    canvas.rounded(
        box,
        fill if look.opacity >= 1 else canvas.mix("cell", fill, round(look.opacity, 1)),
        radius,
    )
    if ring := "undo" if alarming else look.ring:
        canvas.rounded(box, ring, radius, min(3, unit / 10))


PAINTERS: Mapping[str, Painter] = {"region": paint_region}
