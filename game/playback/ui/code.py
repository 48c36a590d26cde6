"""The pane of source code, with its current line."""

from collections.abc import Collection, Mapping, Sequence

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import CODE, SMALL, Style
from game.engine.ui.widgets.card import draw_panel
from game.playback.model.source import Coloured, Listing

SMALLEST, READABLE = 13, 15  # a long listing scrolls, rather than be smaller than readable
GUTTER = 42
ROW = 1.5  # times the size of the text


def style_for(canvas: Canvas, room: Box, lines: Sequence[str], rows: int) -> Style:
    """The largest text at which these lines fit across the room, and so many rows fit down it."""
    longest = "m" * (max(map(len, lines), default=0) + 1)
    largest = int(min(max(SMALLEST, room.h / rows / ROW), CODE.size))
    styles = [Style(size, "Mono") for size in range(largest, SMALLEST - 1, -1)]
    return next((s for s in styles if canvas.measure(longest, s) <= room.w - GUTTER), styles[-1])


def draw_code(
    canvas: Canvas,
    box: Box,
    listing: Listing,
    line: int,
    waiting: Collection[int] = (),
    flagged: Collection[int] = (),
) -> None:
    """A panel with the part of a listing that is round its current line."""
    room = draw_panel(canvas, box, "Code", listing.file)
    lit, total = line - listing.first_line, len(listing.lines)
    near = listing.lines[max(0, lit - 30) : max(0, lit) + 30]
    style = style_for(canvas, room, near, max(1, min(total, int(room.h / (READABLE * ROW)))))
    rows = max(1, int(room.h // (style.size * ROW)))
    half = max(1, rows // 2)  # it turns half a page at a time, so that the text seldom jumps
    top = max(0, min((lit - half // 2) // half * half, total - rows))
    draw_lines(canvas, room, listing, style, top, {line: ""}, waiting, flagged)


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
    """Each `lit` line has its note, and the last of them a frame.

    A bar marks each line that is `waiting` for a call, and a cross each that is `flagged`.
    """
    rows, framed = max(1, int(room.h // (style.size * ROW))), list(lit)[-1:]
    for index in range(top, min(len(listing.lines), top + rows)):
        row, room = room.cut_top(style.size * ROW, gap=0)
        number = listing.first_line + index
        gutter, text = row.cut_left(GUTTER - 16, gap=16)
        if number in lit:
            canvas.rounded(row.inset(-10, 0), canvas.mix("panel", "yellow_tint", 0.13), 6)
            if number in framed:
                canvas.rounded(row.inset(-10, 0), "yellow", 6, border=1.5)
            free = text.w - canvas.measure(listing.lines[index], style) - 10
            note = lit[number] if canvas.measure(lit[number], SMALL) <= free else lit[number][:2]
            canvas.text(note, text.mid_right, SMALL, "yellow", RIGHT)
        elif number in waiting:
            canvas.rounded(Box(row.x - 12, row.y + 3, 4, row.h - 6), "cyan", 2)
        canvas.text(
            str(number), gutter.mid_right, SMALL, "yellow" if number in lit else "dim", RIGHT
        )
        if number in flagged:
            sign, text = text.cut_right(16, gap=4)
            canvas.sign("cross", sign.centre, 9, "red")
        draw_line(canvas, text, listing.lines[index], listing.colours[index], style)


def draw_line(canvas: Canvas, row: Box, text: str, parts: list[Coloured], style: Style) -> None:
    letter = canvas.measure("m" * 20, style) / 20
    if len(text) > (most := int(row.w / letter)):
        text = text[: most - 1] + "…"
    done = 0
    for start, end, colour in (*parts, Coloured(len(text), len(text), "")):
        for at, words, paint in ((done, text[done:start], "ink"), (start, text[start:end], colour)):
            x = row.x + (at + len(words) - len(words.lstrip())) * letter
            canvas.text(words.strip(), (x, row.centre[1]), style, paint)
        done = end
