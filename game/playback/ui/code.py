"""Draws a panel of source code, with the current line highlighted."""

import math
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import CODE, PADDING, SMALL, Style
from game.engine.ui.widgets.card import PANEL_FRAME, draw_panel
from game.playback.model.source import CodeLine, Coloured, Listing

MIN_FONT_SIZE = 13
READABLE_FONT_SIZE = 15  # long code scrolls instead of using a font size below this
GUTTER = 42  # the width of the column of line numbers
DEEP_INDENT = 16  # a line with this many leading spaces counts as deeply indented
MAX_ROWS = 40  # no panel has space for more rows of code than this
ROW_SPACING = 1.5  # the height of a row, as a multiple of the font size


def choose_font(canvas: Canvas, room: Box, lines: Sequence[str], rows: int) -> Style:
    """Return the largest font at which each line fits the width of `room`, and `rows` rows fit."""
    longest = "m" * (max(map(len, lines), default=0) + 1)
    largest = int(min(max(MIN_FONT_SIZE, room.h / rows / ROW_SPACING), CODE.size))
    styles = [Style(size, "Mono") for size in range(largest, MIN_FONT_SIZE - 1, -1)]
    return next((s for s in styles if canvas.measure(longest, s) <= room.w - GUTTER), styles[-1])


def columns_in(canvas: Canvas, width: float, style: Style) -> int:
    """Return how many characters of code fit in `width`."""
    return max(8, int(width / _letter_width(canvas, style)))


def _letter_width(canvas: Canvas, style: Style) -> float:
    return canvas.measure("m" * 20, style) / 20


def _fit_indents(canvas: Canvas, listing: Listing, width: float) -> Listing:
    """Return the code, with its indents halved if deep indents would make lines wrap."""
    columns = columns_in(canvas, width - GUTTER, Style(MIN_FONT_SIZE, "Mono"))
    is_too_deep = any(
        len(line) > columns and line[:DEEP_INDENT].isspace() for line in listing.lines
    )
    return listing.with_half_indents if is_too_deep else listing


def size_wanted(canvas: Canvas, listing: Listing, width: float) -> Point:
    """Return the panel width at which no line wraps, and the panel height needed at `width`."""
    lines = _fit_indents(canvas, listing, width - 2 * PADDING).coloured[:MAX_ROWS]
    inside = Box(0, 0, width - 2 * PADDING, math.inf)
    style = choose_font(canvas, inside, [line.text for line in lines], 1)
    columns = columns_in(canvas, inside.w - GUTTER, style)
    rows = sum(len(line.wrap_rows(columns)) for line in lines)
    longest = max(len(line.text) for line in lines) + 1
    across = longest * _letter_width(canvas, Style(READABLE_FONT_SIZE, "Mono"))
    return across + GUTTER + 2 * PADDING, rows * style.size * ROW_SPACING + PANEL_FRAME + 1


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
    """Draw a panel with the part of the source code that fits in `box`.

    `lines` has two line numbers: where to start if there is space, and a line that must be visible.
    `owner` is the name of the class that the code belongs to.
    """
    room = draw_panel(canvas, box, "Code", f"{owner}, in {listing.file}" if owner else listing.file)
    listing, total = _fit_indents(canvas, listing, room.w), len(listing.lines)
    start, middle = (min(max(0, line - listing.first_line), total - 1) for line in lines)
    near = listing.lines[max(0, middle - MAX_ROWS) : middle + MAX_ROWS]
    style = choose_font(
        canvas, room, near, max(1, min(total, int(room.h / (READABLE_FONT_SIZE * ROW_SPACING))))
    )
    rows = max(1, int(room.h // (style.size * ROW_SPACING)))
    columns = columns_in(canvas, room.w - GUTTER, style)

    def find_top(last: int) -> int:
        """Return the index of the earliest top line that keeps line `last` visible."""
        heights = (len(each.wrap_rows(columns)) for each in listing.coloured[last::-1][:rows])
        return last + 1 - max(1, bisect_right(list(accumulate(heights)), rows))

    half = max(1, rows // 2)  # scroll half a page at a time, so that the text rarely jumps
    min_top = find_top(min(middle + 1, total - 1))
    top = start + max(0, math.ceil((min_top - start) / half)) * half
    top = min(top, middle, find_top(total - 1))
    # `draw_lines` draws a border around the last line in `notes`. If several lines are highlighted,
    # add line 0, which does not exist, so that none gets a border.
    notes = dict.fromkeys(lit if len(lit) == 1 else [*lit, 0], "")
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
    """Draw the lines of code from index `top`, with line numbers. Long lines wrap.

    `lit` maps each highlighted line's number to a text to show beside it. The last of these lines
    gets a border. A line that is `waiting` for a function to return gets a bar, and a `flagged`
    line gets a cross.
    """
    height, framed = style.size * ROW_SPACING, list(lit)[-1:]
    columns = columns_in(canvas, room.w - GUTTER, style)
    for index in range(top, len(listing.lines)):
        rows = listing.coloured[index].wrap_rows(columns)[: int((room.h + 0.5) // height)]
        if not rows:
            return
        place, room = room.cut_top(len(rows) * height, gap=0)
        number = listing.first_line + index
        gutter, text = place._replace(h=height).cut_left(GUTTER - 16, gap=16)
        if number in lit:
            canvas.draw_rounded_box(
                place.inset(-10, 0), canvas.mix("panel", "yellow_tint", 0.13), 6
            )
            if number in framed:
                canvas.draw_rounded_box(place.inset(-10, 0), "yellow", 6, border=1.5)
            free = text.w - canvas.measure(rows[0].text, style) - 10
            note = lit[number] if canvas.measure(lit[number], SMALL) <= free else lit[number][:2]
            canvas.draw_text(note, text.mid_right, SMALL, "yellow", RIGHT)
        elif number in waiting:
            canvas.draw_rounded_box(Box(place.x - 12, place.y + 3, 4, place.h - 6), "cyan", 2)
        canvas.draw_text(
            str(number), gutter.mid_right, SMALL, "yellow" if number in lit else "dim", RIGHT
        )
        if number in flagged:
            canvas.draw_sign("cross", (gutter.x - 4, gutter.centre[1]), 8, "red")
        draw_rows(canvas, text._replace(h=place.h), rows, style)


def draw_rows(canvas: Canvas, box: Box, rows: Sequence[CodeLine], style: Style) -> None:
    """Draw rows of coloured code, spaced evenly over the height of `box`."""
    letter = _letter_width(canvas, style)
    for (text, colours), row in zip(rows, box.rows(max(1, len(rows)), gap=0), strict=False):
        done = 0
        for start, end, colour in (*colours, Coloured(len(text), len(text), "")):
            plain, painted = (done, text[done:start], "ink"), (start, text[start:end], colour)
            for at, words, paint in (plain, painted):
                x = row.x + (at + len(words) - len(words.lstrip())) * letter
                canvas.draw_text(words.strip(), (x, row.centre[1]), style, paint)
            done = end
