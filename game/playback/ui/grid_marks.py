"""Draws *marks* on a grid: the outlines, arrows, dots and crosses that explain a hint or a step."""

import math
from collections.abc import Container, Sequence
from itertools import product

from game.engine.model.marks import COUNTS, FAINT, HELPER, LOOK, SUPPOSED, TROUBLE, Area, Kind, Mark
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point, Viewport
from game.engine.ui.sentences import draw_badge
from game.engine.ui.theme import Style
from solvers.cells import Cell

MAX_CROSSES = 6  # at most this many crosses are drawn in one blocked area
# A small number is drawn in a cell's corner only if the cell is this wide. The keys are colours.
MIN_CELL_FOR_COUNT = {HELPER: 21, FAINT: 26}
# The minimum cell width for a corner number beside the cell's own number.
MIN_CELL_FOR_CLUE_AND_COUNT = 44


def number_style(unit: float) -> Style:
    return Style(max(unit * 0.42, min(unit * 0.7, 15)), "Semibold")


def _box_of(view: Viewport, area: Area) -> Box:
    row, col, width, height = area
    return view.box(col, row, width, height).inset(max(1, view.unit * 0.03))


def draw_marks(
    canvas: Canvas, view: Viewport, marks: Sequence[Mark], written: Container[Cell] = ()
) -> None:
    """Draw `marks` on the board, without hiding the numbers in the `written` cells."""
    unit = view.unit
    counts = [mark for mark in marks if mark.kind in COUNTS]
    marks = [mark for mark in marks if mark.kind not in COUNTS]
    depths: dict[Box, int] = {}  # for each shape, the number of earlier shapes that it overlaps
    unique = dict.fromkeys(each._replace(words="", name="") for each in marks)
    for mark in sorted(unique, key=_drawing_order):
        if mark.kind is Kind.CELLS:
            _draw_outline(canvas, view, mark)
        elif mark.kind is Kind.SHAPE:
            box = _box_of(view, mark.area)
            below = depths.setdefault(box, len([other for other in depths if box.overlaps(other)]))
            _draw_outline(canvas, view, mark, below)
        elif mark.kind is Kind.NEEDED:
            _draw_needed(canvas, view, mark, written)
        elif mark.kind in (Kind.JUMP, Kind.BEND):
            _draw_jump(canvas, view, mark)
    for mark in marks:
        box = _box_of(view, mark.area)
        if mark.kind is Kind.CELL:
            canvas.draw_icon("diamond", box.centre, unit * 0.5, mark.tone)
        elif mark.kind is Kind.NUMBER:
            style = number_style(unit)
            draw_badge(canvas, mark, box.centre, max(unit * 0.62, style.size * 1.3), style)
        elif mark.kind is Kind.PIPS:
            _draw_pips(canvas, box, int(mark.label), mark.tone)
    for mark in counts:
        if unit >= MIN_CELL_FOR_COUNT.get(mark.tone, 0) or mark.kind is Kind.LARGE_COUNT:
            _draw_count(canvas, view.box(mark.area[1], mark.area[0], 1, 1), mark)
    for mark in marks:
        if mark.kind is Kind.CROSS:
            _draw_crosses(canvas, view, mark.area, written)
        elif mark.kind is Kind.SHAPE and mark.other:
            _draw_crosses(canvas, view, mark.other, written)


def _drawing_order(mark: Mark) -> tuple[bool, bool]:
    """Return a sort key that draws dots over outlines, and coloured dots over plain dots."""
    is_dots = mark.kind is Kind.NEEDED
    return is_dots, is_dots and mark.tone != HELPER


def _cells_of(area: Area) -> list[Cell]:
    top, left, width, height = area
    return list(product(range(top, top + height), range(left, left + width)))


def _point_towards(start: Point, end: Point, distance: float) -> Point:
    """Return the point that is `distance` away from `start`, in the direction of `end`."""
    share = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _draw_jump(canvas: Canvas, view: Viewport, mark: Mark) -> None:
    assert mark.other
    start, end = _box_of(view, mark.other).centre, _box_of(view, mark.area).centre
    width, clear = min(4, max(1.5, view.unit / 24)), 0.36 * view.unit
    if mark.kind is Kind.JUMP:
        canvas.draw_arrow(
            _point_towards(start, end, clear), _point_towards(end, start, clear), mark.tone, width
        )
        return
    corners = (start[0], end[1]), (end[0], start[1])
    corner = max(corners, key=lambda point: math.dist(start, point))
    canvas.draw_line(_point_towards(start, corner, clear), corner, mark.tone, width)
    canvas.draw_arrow(corner, _point_towards(end, corner, clear), mark.tone, width)
    # The dots help the player to count the squares.
    for point in (_point_towards(start, corner, view.unit), corner):
        canvas.draw_disc(point, 2 * width, mark.tone)


def _draw_needed(canvas: Canvas, view: Viewport, mark: Mark, written: Container[Cell]) -> None:
    """Draw a dot in each cell that a clue's rectangle must cover, and join the dots to the clue.

    The lines that join them form no loop, so that they do not look like a rectangle.
    """
    assert mark.other
    home, unit = mark.other[:2], view.unit
    for row, col in _cells_of(mark.area):
        if (row, col) != home:
            nearer = _move_towards(row, home[0]), col
            if row == home[0]:
                nearer = row, _move_towards(col, home[1])
            at, towards = (view.point(x + 0.5, y + 0.5) for y, x in ((row, col), nearer))
            start = _point_towards(at, towards, 0.3 * unit) if (row, col) in written else at
            end = _point_towards(towards, at, 0.3 * unit) if nearer in written else towards
            canvas.draw_line(start, end, mark.tone, max(1.5, unit / 22))
            if (row, col) not in written:
                canvas.draw_disc(at, max(3, unit * 0.13), mark.tone)


def _move_towards(start: int, goal: int) -> int:
    return start + 1 if start < goal else start - 1


def _draw_outline(canvas: Canvas, view: Viewport, mark: Mark, shapes_below: int = 0) -> None:
    """Draw a solid or dashed outline around the cells of `mark`.

    A dashed outline is smaller for each outline under it (`shapes_below`), so all edges are
    visible.
    """
    box, unit = _box_of(view, mark.area), view.unit
    radius, width = min(10, unit * 0.13), min(4, max(1.5, unit / 20))
    tint = "yellow_tint" if mark.tone == LOOK else mark.tone
    if mark.kind is Kind.SHAPE:
        inner = box.inset(unit * (0.04 + 0.065 * min(shapes_below, 3)))
        canvas.draw_rounded_box(
            inner, tint, 0, opacity=0.14 if mark.tone in (LOOK, SUPPOSED) else 0.06
        )
        canvas.draw_dashed_box(inner, mark.tone, width * 0.75, dash=max(4, unit / 10))
    else:
        canvas.draw_rounded_box(box, tint, radius, opacity=0.14)
        canvas.draw_rounded_box(box, mark.tone, radius, border=width)
    size = min(13, max(8, unit * 0.24))
    if mark.label:
        corner = box.x + size, box.y + size
        canvas.draw_disc(corner, size, mark.tone)
        canvas.draw_text(
            mark.label, corner, Style(size * 1.3, "Bold"), "on_accent", CENTRE, size * 1.7
        )
    elif mark.tone == TROUBLE and not mark.other:
        canvas.draw_sign("cross", (box.right - size, box.y + size), size, TROUBLE)


def _draw_crosses(canvas: Canvas, view: Viewport, area: Area, written: Container[Cell]) -> None:
    cells = _cells_of(area)
    free = [cell for cell in cells if cell not in written]
    for row, col in (free or cells)[:MAX_CROSSES]:
        x, y = view.point(col + 0.5, row + 0.5)
        # Put the cross above the cell's number. In the top row, put it below, so that it stays on
        # the board.
        if not free:
            x, y = x + view.unit * 0.3, y + max(14, view.unit * 0.3) * (1 if row == 0 else -1)
        canvas.draw_sign("cross", (x, y), max(6, view.unit * (0.23 if free else 0.15)), TROUBLE)


def _draw_count(canvas: Canvas, box: Box, mark: Mark) -> None:
    """Draw a number of options in a cell, on a square, so it differs from the puzzle's numbers."""
    if mark.kind is Kind.LARGE_COUNT:
        side = max(17, box.w * 0.44)
        canvas.draw_rounded_box(Box.around(box.centre, side, side), mark.tone, side * 0.15)
        canvas.draw_text(mark.label, box.centre, Style(side * 0.8, "Bold"), "on_accent", CENTRE)
        return
    size = min(20, max(11, box.w * 0.3))
    if mark.tone == FAINT:
        canvas.draw_text(
            mark.label, (box.right - size * 0.3, box.y + size * 0.7), Style(size), FAINT, RIGHT
        )
        return
    style = Style(size, "Bold")
    width = max(size * 1.1, canvas.measure(mark.label, style) + 5)
    tag = Box(box.right - width - 2, box.y + 2, width, size * 1.1)
    # In a small cell, move `tag` outwards, so that it does not hide the cell's own number.
    overhang = min(8, max(0, 0.6 * (MIN_CELL_FOR_CLUE_AND_COUNT - box.w)))
    right, top = (edge / canvas.scale for edge in canvas.surface.get_clip().topright)
    across, up = (max(0, min(overhang, room)) for room in (right - tag.right, tag.y - top))
    tag = tag._replace(x=tag.x + across, y=tag.y - up)
    # A `tag` with no special colour is dim, so that the cell's own number is easier to see.
    canvas.draw_rounded_box(tag, "dim" if mark.tone == HELPER else mark.tone, 3)
    canvas.draw_text(mark.label, tag.centre, style, "on_accent", CENTRE)


def _draw_pips(canvas: Canvas, box: Box, number: int, paint: str) -> None:
    """Draw `number` dots in a ring. A digit could be confused with the number of a move."""
    (x, y), reach = box.centre, box.w * (0.11 + 0.012 * number) if number > 1 else 0
    canvas.draw_disc(box.centre, box.w * 0.33, paint, border=max(1, box.w * 0.02))
    for index in range(number):
        angle = math.tau * (index / number - 0.25)
        at = x + reach * math.cos(angle), y + reach * math.sin(angle)
        canvas.draw_disc(at, max(1.2, box.w * 0.05), paint)
