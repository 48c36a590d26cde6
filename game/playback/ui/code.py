"""The pane of source code, with its current line."""

import math
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import CODE, PADDING, SMALL, Style
from game.engine.ui.widgets.card import PANEL_FRAME, draw_panel
from game.playback.model.source import CodeLine, Coloured, Listing

SMALLEST, READABLE = 13, 15  # a long listing scrolls, rather than be smaller than readable
GUTTER = 42
DEEP = 16  # spaces of indent
MOST_ROWS = 40  # that any panel has room for
ROW = 1.5  # times the size of the text


def style_for(canvas: Canvas, room: Box, lines: Sequence[str], rows: int) -> Style:
    """The largest text at which these lines fit across the room, and so many rows fit down it."""
    longest = "m" * (max(map(len, lines), default=0) + 1)
    largest = int(min(max(SMALLEST, room.h / rows / ROW), CODE.size))
    styles = [Style(size, "Mono") for size in range(largest, SMALLEST - 1, -1)]
    return next((s for s in styles if canvas.measure(longest, s) <= room.w - GUTTER), styles[-1])


def columns_in(canvas: Canvas, width: float, style: Style) -> int:
    """How many letters of code fit in this width."""
    return max(8, int(width / _letter_width(canvas, style)))


def _letter_width(canvas: Canvas, style: Style) -> float:
    return canvas.measure("m" * 20, style) / 20


def _narrowed(canvas: Canvas, listing: Listing, width: float) -> Listing:
    """With smaller indents, if deep ones would make lines wrap."""
    columns = columns_in(canvas, width - GUTTER, Style(SMALLEST, "Mono"))
    is_too_deep = any(len(line) > columns and line[:DEEP].isspace() for line in listing.lines)
    return listing.with_half_indents if is_too_deep else listing


def size_wanted(canvas: Canvas, listing: Listing, width: float) -> Point:
    """The width of a panel in which no line wraps, and the height of one that has this width."""
    lines = _narrowed(canvas, listing, width - 2 * PADDING).coloured[:MOST_ROWS]
    inside = Box(0, 0, width - 2 * PADDING, math.inf)
    style = style_for(canvas, inside, [line.text for line in lines], 1)
    columns = columns_in(canvas, inside.w - GUTTER, style)
    rows = sum(len(line.wrapped(columns)) for line in lines)
    longest = max(len(line.text) for line in lines) + 1
    across = longest * _letter_width(canvas, Style(READABLE, "Mono"))
    return across + GUTTER + 2 * PADDING, rows * style.size * ROW + PANEL_FRAME + 1


def draw_code(
    canvas: Canvas,
    box: Box,
    listing: Listing,
    lines: tuple[int, int],
    lit: Collection[int] = (),
    waiting: Collection[int] = (),
    flagged: Collection[int] = (),
    owner: str = "",
) -> None:
    """A panel with the part of a listing that has the second of these lines.

    It begins at the first of them, if there is room for that. `owner` is the code's class.
    """
    room = draw_panel(canvas, box, "Code", f"{owner}, in {listing.file}" if owner else listing.file)
    listing, total = _narrowed(canvas, listing, room.w), len(listing.lines)
    start, middle = (min(max(0, line - listing.first_line), total - 1) for line in lines)
    near = listing.lines[max(0, middle - MOST_ROWS) : middle + MOST_ROWS]
    style = style_for(canvas, room, near, max(1, min(total, int(room.h / (READABLE * ROW)))))
    rows = max(1, int(room.h // (style.size * ROW)))
    columns = columns_in(canvas, room.w - GUTTER, style)

    def first_to_show(last: int) -> int:
        heights = (len(each.wrapped(columns)) for each in listing.coloured[last::-1][:rows])
        return last + 1 - max(1, bisect_right(list(accumulate(heights)), rows))

    half = max(1, rows // 2)  # it turns half a page at a time, so that the text seldom jumps
    least = first_to_show(min(middle + 1, total - 1))
    top = start + max(0, math.ceil((least - start) / half)) * half
    top = min(top, middle, first_to_show(total - 1))
    notes = dict.fromkeys(lit if len(lit) == 1 else [*lit, 0], "")  # several lines get no frame
    draw_lines(canvas, room, listing, style, top, notes, waiting, flagged)


def draw_lines(
    canvas: Canvas,
    room: Box,
    listing: Listing,
    style: Style,
    top: int,
    lit: Mapping[int, str],
    waiting: Collection[int] = (),
    flagged: Collection[int] = (),
) -> None:
    """Each `lit` line has its note, and the last of them a frame. Long lines wrap.

    A bar marks each line that is `waiting` for a call, and a cross each that is `flagged`.
    """
    height, framed = style.size * ROW, list(lit)[-1:]
    columns = columns_in(canvas, room.w - GUTTER, style)
    for index in range(top, len(listing.lines)):
        rows = listing.coloured[index].wrapped(columns)[: int((room.h + 0.5) // height)]
        if not rows:
            return
        place, room = room.cut_top(len(rows) * height, gap=0)
        number = listing.first_line + index
        gutter, text = place._replace(h=height).cut_left(GUTTER - 16, gap=16)
        if number in lit:
            canvas.rounded(place.inset(-10, 0), canvas.mix("panel", "yellow_tint", 0.13), 6)
            if number in framed:
                canvas.rounded(place.inset(-10, 0), "yellow", 6, border=1.5)
            free = text.w - canvas.measure(rows[0].text, style) - 10
            note = lit[number] if canvas.measure(lit[number], SMALL) <= free else lit[number][:2]
            canvas.text(note, text.mid_right, SMALL, "yellow", RIGHT)
        elif number in waiting:
            canvas.rounded(Box(place.x - 12, place.y + 3, 4, place.h - 6), "cyan", 2)
        canvas.text(
            str(number), gutter.mid_right, SMALL, "yellow" if number in lit else "dim", RIGHT
        )
        if number in flagged:
            canvas.sign("cross", (gutter.x - 4, gutter.centre[1]), 8, "red")
        draw_rows(canvas, text._replace(h=place.h), rows, style)


def draw_rows(canvas: Canvas, box: Box, rows: Sequence[CodeLine], style: Style) -> None:
    """Draw rows of code, which share the height of the box."""
    letter = _letter_width(canvas, style)
    for (text, colours), row in zip(rows, box.rows(max(1, len(rows)), gap=0), strict=False):
        done = 0
        for start, end, colour in (*colours, Coloured(len(text), len(text), "")):
            plain, painted = (done, text[done:start], "ink"), (start, text[start:end], colour)
            for at, words, paint in (plain, painted):
                x = row.x + (at + len(words) - len(words.lstrip())) * letter
                canvas.text(words.strip(), (x, row.centre[1]), style, paint)
            done = end
