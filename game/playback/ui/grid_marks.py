"""Draws marks on a board of cells. Each kind has a form as well as a colour."""

import math
from collections.abc import Container, Sequence
from itertools import product

from game.engine.model.marks import COUNTS, FAINT, HELPER, LOOK, TROUBLE, Area, Kind, Mark
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.sentences import draw_badge
from game.engine.ui.theme import Style
from solvers.cells import Cell

MOST_CROSSES = 6  # in one blocked part
COUNTS_FROM = {HELPER: 21, FAINT: 26}  # the width of a cell that has room for a count in its corner
NUMBER_AND_TAG = 44  # and of one with room for a clue beside that


def number_style(unit: float) -> Style:
    return Style(max(unit * 0.42, min(unit * 0.7, 15)), "Semibold")


def _box_of(view: Viewport, area: Area) -> Box:
    row, col, width, height = area
    return view.box(col, row, width, height).inset(max(1, view.unit * 0.03))


def draw_marks(
    canvas: Canvas, view: Viewport, marks: Sequence[Mark], written: Container[Cell] = ()
) -> None:
    """Whatever is `written` in a cell stays in sight."""
    unit = view.unit
    counts = [mark for mark in marks if mark.kind in COUNTS]
    marks = [mark for mark in marks if mark.kind not in COUNTS]
    for mark in dict.fromkeys(each._replace(words="", name="") for each in marks):
        box = _box_of(view, mark.area)
        if mark.kind in (Kind.CELLS, Kind.SHAPE):
            _draw_outline(canvas, view, mark)
        elif mark.kind is Kind.JUMP and mark.other:
            start, end = _box_of(view, mark.other).centre, box.centre
            cut = 0.36 * unit / math.dist(start, end)
            dx, dy = (end[0] - start[0]) * cut, (end[1] - start[1]) * cut
            width = min(4, max(1.5, unit / 24))
            canvas.arrow(
                (start[0] + dx, start[1] + dy), (end[0] - dx, end[1] - dy), mark.tone, width
            )
    for mark in marks:
        box = _box_of(view, mark.area)
        if mark.kind is Kind.CELL:
            canvas.icon("diamond", box.centre, unit * 0.5, mark.tone)
        elif mark.kind is Kind.NUMBER:
            style = number_style(unit)
            draw_badge(canvas, mark, box.centre, max(unit * 0.62, style.size * 1.3), style)
        elif mark.kind is Kind.PIPS:
            draw_pips(canvas, box, int(mark.label), mark.tone)
    for mark in counts:
        if unit >= COUNTS_FROM.get(mark.tone, 0) or mark.kind is Kind.LARGE_COUNT:
            _draw_count(canvas, view.box(mark.area[1], mark.area[0], 1, 1), mark)
    for mark in marks:
        if (
            blocked := mark.area
            if mark.kind is Kind.CROSS
            else mark.kind is Kind.SHAPE and mark.other
        ):
            _draw_crosses(canvas, view, blocked, written)


def _draw_outline(canvas: Canvas, view: Viewport, mark: Mark) -> None:
    box, unit = _box_of(view, mark.area), view.unit
    radius, width = min(10, unit * 0.13), min(4, max(1.5, unit / 20))
    if mark.kind is Kind.SHAPE:
        canvas.dashed_box(box.inset(unit * 0.07), mark.tone, width * 0.85, dash=max(4, unit / 10))
    else:
        canvas.rounded(box, "yellow_tint" if mark.tone == LOOK else mark.tone, radius, opacity=0.14)
        canvas.rounded(box, mark.tone, radius, border=width)
    size = min(13, max(8, unit * 0.24))
    if mark.label:
        corner = box.x + size * 0.7, box.y + size * 0.7
        canvas.disc(corner, size, mark.tone)
        canvas.text(mark.label, corner, Style(size * 1.3, "Bold"), "on_accent", CENTRE, size * 1.7)
    elif mark.tone == TROUBLE and not mark.other:
        canvas.sign("cross", (box.right - size * 0.7, box.y + size * 0.7), size, TROUBLE)


def _draw_crosses(canvas: Canvas, view: Viewport, area: Area, written: Container[Cell]) -> None:
    top, left, width, height = area
    cells = list(product(range(top, top + height), range(left, left + width)))
    free = [cell for cell in cells if cell not in written]
    for row, col in (free or cells)[:MOST_CROSSES]:
        centre = view.point(col + 0.5, row + 0.5) if free else view.point(col + 0.8, row + 0.2)
        canvas.sign("cross", centre, max(6, view.unit * (0.23 if free else 0.15)), TROUBLE)


def _draw_count(canvas: Canvas, box: Box, mark: Mark) -> None:
    """It is square, so that it is never taken for a clue or a move's number."""
    if mark.kind is Kind.LARGE_COUNT:
        side = max(17, box.w * 0.44)
        canvas.rounded(Box.around(box.centre, side, side), mark.tone, side * 0.15)
        canvas.text(mark.label, box.centre, Style(side * 0.8, "Bold"), "on_accent", CENTRE)
        return
    size = min(20, max(11, box.w * 0.3))
    if mark.tone == FAINT:
        canvas.text(
            mark.label, (box.right - size * 0.3, box.y + size * 0.7), Style(size), FAINT, RIGHT
        )
        return
    style = Style(size, "Bold")
    width = max(size * 1.1, canvas.measure(mark.label, style) + 5)
    tag = Box(box.right - width - 2, box.y + 2, width, size * 1.1)
    overhang = min(8, max(0, 0.6 * (NUMBER_AND_TAG - box.w)))  # or it would hide the clue
    right, top = (edge / canvas.scale for edge in canvas.surface.get_clip().topright)
    across, up = (max(0, min(overhang, room)) for room in (right - tag.right, tag.y - top))
    tag = tag._replace(x=tag.x + across, y=tag.y - up)
    canvas.rounded(tag, "dim" if mark.tone == HELPER else mark.tone, 3)  # so the clue stands out
    canvas.text(mark.label, tag.centre, style, "on_accent", CENTRE)


def draw_pips(canvas: Canvas, box: Box, number: int, paint: str) -> None:
    """A count as dots in a ring, which is never taken for the number of a move."""
    (x, y), reach = box.centre, box.w * (0.11 + 0.012 * number) if number > 1 else 0
    canvas.disc(box.centre, box.w * 0.33, paint, border=max(1, box.w * 0.02))
    for index in range(number):
        angle = math.tau * (index / number - 0.25)
        at = x + reach * math.cos(angle), y + reach * math.sin(angle)
        canvas.disc(at, max(1.2, box.w * 0.05), paint)
