"""The pane of source code, with its current line."""

from collections.abc import Collection

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import CODE, SMALL, Style
from game.engine.ui.widgets.card import draw_panel
from game.playback.model.source import Coloured, Listing

SMALLEST = 13
GUTTER = 42
ROW = 1.5  # times the size of the text


def height_for(listing: Listing) -> float:
    return 56 + len(listing.lines) * CODE.size * ROW


def draw_code(
    canvas: Canvas,
    box: Box,
    listing: Listing,
    line: int,
    waiting: Collection[int] = (),
    flagged: Collection[int] = (),
) -> None:
    """A bar marks each line that is `waiting` for a call, and a cross each that is `flagged`."""
    room = draw_panel(canvas, box, "Code", listing.file)
    lit, total = line - listing.first_line, len(listing.lines)
    near = listing.lines[max(0, lit - 30) : max(0, lit) + 30]
    widest = canvas.measure("m", CODE) * max(map(len, near), default=1)
    wanted = min(CODE.size * (room.w - GUTTER) / max(1, widest), max(15, room.h / total / ROW))
    style = Style(int(min(max(wanted, SMALLEST), CODE.size)), "Mono")
    rows = max(1, int(room.h // (style.size * ROW)))
    half = max(1, rows // 2)  # it turns half a page at a time, so that the text seldom jumps
    top = max(0, min((lit - half // 2) // half * half, total - rows))
    for index in range(top, min(total, top + rows)):
        row, room = room.cut_top(style.size * ROW, gap=0)
        number = listing.first_line + index
        if index == lit:
            canvas.rounded(row.inset(-10, 0), canvas.mix("panel", "yellow_tint", 0.13), 6)
            canvas.rounded(row.inset(-10, 0), "yellow", 6, border=1.5)
        elif number in waiting:
            canvas.rounded(Box(row.x - 12, row.y + 3, 4, row.h - 6), "cyan", 2)
        gutter, text = row.cut_left(GUTTER - 16, gap=16)
        canvas.text(
            str(number), gutter.mid_right, SMALL, "yellow" if index == lit else "dim", RIGHT
        )
        if number in flagged:
            sign, text = text.cut_right(16, gap=4)
            canvas.sign("cross", sign.centre, 9, "red")
        _draw_line(canvas, text, listing.lines[index], listing.colours[index], style)


def _draw_line(canvas: Canvas, row: Box, text: str, parts: list[Coloured], style: Style) -> None:
    letter = canvas.measure("m" * 20, style) / 20
    if len(text) > (most := int(row.w / letter)):
        text = text[: most - 1] + "…"
    done = 0
    for start, end, colour in (*parts, Coloured(len(text), len(text), "")):
        for at, words, paint in ((done, text[done:start], "ink"), (start, text[start:end], colour)):
            x = row.x + (at + len(words) - len(words.lstrip())) * letter
            canvas.text(words.strip(), (x, row.centre[1]), style, paint)
        done = end
