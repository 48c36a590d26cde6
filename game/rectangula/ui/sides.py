"""Small boards drawn side by side, for a hint that has too many shapes for one board."""

import math
from collections.abc import Sequence

from game.engine.model.marks import TROUBLE, Side, as_read, bounds_of
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import LABEL, Style
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect

MIN_CELLS = 5  # the minimum rows and columns that a small board shows
SMALL_CAPTION = Style(15, "Semibold")
CAPTION_HEIGHT = 34
LABEL_SPACE = 22  # the space for the row numbers and column letters, in layout units


def _find_visible_part(view: RectangulaView, sides: Sequence[Side]) -> Rect:
    """Return the part of the board that holds everything drawn in `sides`, with a margin."""
    marks = [mark for side in sides for mark in (*side.marks, *side.relies_on)]
    top, left, width, height = bounds_of([area for mark in marks for area in mark.areas])
    top, height = _widen(top, height, view.rows)
    left, width = _widen(left, width, view.cols)
    return Rect(top, left, width, height)


def _widen(start: int, length: int, whole: int) -> tuple[int, int]:
    """Add a margin to a range of rows or columns, and return its new start and length.

    The result stays between 0 and `whole`.
    """
    wanted = min(whole, max(MIN_CELLS, length + 2))
    return min(max(0, start - (wanted - length) // 2), whole - wanted), wanted


def draw_sides(canvas: Canvas, box: Box, view: RectangulaView, sides: Sequence[Side]) -> None:
    """Draw the small boards in `box`, in the arrangement that makes their cells largest."""
    canvas.draw_panel(box)
    part, room = _find_visible_part(view, sides), box.inset(18, 12)

    def cell_size_in(place: Box) -> float:
        return min(
            (place.w - LABEL_SPACE) / part.width,
            (place.h - CAPTION_HEIGHT - LABEL_SPACE) / part.height,
        )

    grids = (
        [
            place
            for row in room.rows(rows, gap=10)
            for place in row.columns(math.ceil(len(sides) / rows), gap=18)
        ]
        for rows in range(1, len(sides) + 1)
    )
    places = max(grids, key=lambda grid: cell_size_in(grid[0]))
    for side, place in zip(sides, places, strict=False):
        width, height = part.width * cell_size_in(place), part.height * cell_size_in(place)
        whole = Box.around(place.centre, place.w, height + CAPTION_HEIGHT + LABEL_SPACE)
        caption, below = whole.cut_top(CAPTION_HEIGHT, gap=LABEL_SPACE)
        x = caption.centre[0] + LABEL_SPACE / 2
        _draw_caption(
            canvas, Box.around((x, caption.centre[1]), caption.w - LABEL_SPACE, caption.h), side
        )
        view.marks = side.marks
        view.draw_part(canvas, Box.around((x, below.centre[1]), width, height), part)


def _draw_caption(canvas: Canvas, box: Box, side: Side) -> None:
    """Draw the caption of a small board, on two lines if it is long."""
    words, (x, _), width = as_read(side.caption), box.centre, box.w - 28
    style = LABEL if canvas.measure(words, LABEL) <= width else SMALL_CAPTION
    first, *rest = canvas.wrap(words, width, style)
    lines = [first, " ".join(rest)] if rest else [first]
    for line, row in zip(lines, box.rows(len(lines), gap=0), strict=True):
        used = canvas.draw_text(line, (x + 10, row.centre[1]), style, side.tone, CENTRE, width)
        if side.tone == TROUBLE and line is first:
            canvas.draw_sign("cross", (x - used / 2 - 3, row.centre[1]), 8, TROUBLE)
