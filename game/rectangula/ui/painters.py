"""The functions that draw complete boxes, incomplete boxes (notes) and grid lines."""

import math
from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from game.engine.model.entity import Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.renderer import Painter

FILL, DIMMED_FILL = 0.42, 0.2  # a rectangle's colour strength (0 to 1): normal, and dimmed


def region_margins(unit: float) -> tuple[float, float]:
    """Return the gap around a rectangle and its corner radius, for cells of size `unit`."""
    return max(1.0, unit * 0.03), min(10, unit * 0.13)


def draw_grid_lines(canvas: Canvas, board: Box, rows: int, cols: int, paint: str) -> None:
    for column in board.columns(cols, gap=0)[1:]:
        canvas.draw_rule((column.x, board.y), (column.x, board.bottom), paint)
    for row in board.rows(rows, gap=0)[1:]:
        canvas.draw_rule((board.x, row.y), (board.right, row.y), paint)


def paint_region(canvas: Canvas, look: Look, box: Box, unit: float, fill: float = FILL) -> None:
    gap, radius = region_margins(unit)
    box, strength = box.inset(gap), round(look.opacity, 1) * fill
    canvas.draw_rounded_box(box, canvas.mix("panel", look.colour, strength), radius)
    edge = canvas.mix("panel", look.colour, min(1, 1.9 * strength))
    canvas.draw_rounded_box(box, edge, radius, min(2, unit / 12))


def paint_note(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    """Draw an incomplete box as a dotted outline, so that it looks unlike a complete box."""
    box, spacing = box.inset(unit * 0.11), max(4.0, unit / 9)
    canvas.draw_rounded_box(box, look.colour, unit * 0.08, opacity=0.13 * look.opacity)
    corners = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
    for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]]):
        dots = max(1, round(math.hypot(x2 - x1, y2 - y1) / spacing))
        for dot in range(dots):
            at = x1 + (x2 - x1) * dot / dots, y1 + (y2 - y1) * dot / dots
            canvas.draw_disc(at, min(2, spacing / 4), look.colour, opacity=look.opacity)


PAINTERS: Mapping[str, Painter] = {"region": paint_region, "note": paint_note}
DIMMED_PAINTERS: Mapping[str, Painter] = {
    **PAINTERS,
    "region": partial(paint_region, fill=DIMMED_FILL),
}
