"""Small boards side by side, for the shapes of a hint that would be tangled on one board."""

import math
from collections.abc import Sequence

from game.engine.model.marks import TROUBLE, Side, as_read, bounds_of
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import LABEL, Style
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect

LEAST_CELLS = 5  # along a side, however small the marks are
SMALL_CAPTION = Style(15, "Semibold")
CAPTION_HEIGHT, LABELS = 34, 22  # the labels are those of the rows and the columns


def part_shown(view: RectangulaView, sides: Sequence[Side]) -> Rect:
    """Find the cells that every side shows: all that they draw or rely on, and a margin."""
    marks = [mark for side in sides for mark in (*side.marks, *side.relies_on)]
    top, left, width, height = bounds_of([area for mark in marks for area in mark.areas])
    top, height = _widened(top, height, view.rows)
    left, width = _widened(left, width, view.cols)
    return Rect(top, left, width, height)


def _widened(start: int, length: int, whole: int) -> tuple[int, int]:
    wanted = min(whole, max(LEAST_CELLS, length + 2))
    return min(max(0, start - (wanted - length) // 2), whole - wanted), wanted


def draw_sides(canvas: Canvas, box: Box, view: RectangulaView, sides: Sequence[Side]) -> None:
    """Draw them in as many rows as makes their cells the largest."""
    canvas.panel(box)
    part, room = part_shown(view, sides), box.inset(18, 12)

    def unit_in(place: Box) -> float:
        return min(
            (place.w - LABELS) / part.width, (place.h - CAPTION_HEIGHT - LABELS) / part.height
        )

    grids = (
        [
            place
            for row in room.rows(rows, gap=10)
            for place in row.columns(math.ceil(len(sides) / rows), gap=18)
        ]
        for rows in range(1, len(sides) + 1)
    )
    places = max(grids, key=lambda grid: unit_in(grid[0]))
    for side, place in zip(sides, places, strict=False):
        width, height = part.width * unit_in(place), part.height * unit_in(place)
        whole = Box.around(place.centre, place.w, height + CAPTION_HEIGHT + LABELS)
        caption, below = whole.cut_top(CAPTION_HEIGHT, gap=LABELS)
        x = caption.centre[0] + LABELS / 2
        _draw_caption(
            canvas, Box.around((x, caption.centre[1]), caption.w - LABELS, caption.h), side
        )
        view.marks = side.marks
        view.draw_part(canvas, Box.around((x, below.centre[1]), width, height), part)


def _draw_caption(canvas: Canvas, box: Box, side: Side) -> None:
    """A long one takes two lines."""
    words, (x, _), width = as_read(side.caption), box.centre, box.w - 28
    style = LABEL if canvas.measure(words, LABEL) <= width else SMALL_CAPTION
    first, *rest = canvas.wrap(words, width, style)
    lines = [first, " ".join(rest)] if rest else [first]
    for line, row in zip(lines, box.rows(len(lines), gap=0), strict=True):
        used = canvas.text(line, (x + 10, row.centre[1]), style, side.tone, CENTRE, width)
        if side.tone == TROUBLE and line is first:
            canvas.sign("cross", (x - used / 2 - 3, row.centre[1]), 8, TROUBLE)
