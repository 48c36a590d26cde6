"""The panel of what a program has printed."""

from game.engine.model.words import count
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import Style
from game.engine.ui.widgets.card import PANEL_FRAME, draw_panel
from game.playback.model.source import CodeLine
from game.playback.ui.code import columns_in, draw_rows

STYLE, ROW = Style(15, "Mono"), 20
FEW_ROWS, MOST_ROWS, LAST_LETTERS = 3, 9, 4_000


def height_wanted(text: str, *, is_alone: bool) -> float:
    """Beside data or a board, it shows only a few lines."""
    rows = sum(1 + len(line) // 60 for line in _last_lines(text))
    return PANEL_FRAME + ROW * min(rows, MOST_ROWS if is_alone else FEW_ROWS)


def _last_lines(text: str) -> list[str]:
    return text[-LAST_LETTERS:].expandtabs(4).removesuffix("\n").split("\n")


def draw_printed(canvas: Canvas, box: Box, text: str) -> None:
    """The end of the text. Long lines wrap."""
    room = draw_panel(canvas, box, "Printed", count(text.count("\n", 0, -1) + 1, "line"))
    columns, most = columns_in(canvas, room.w, STYLE), max(1, int((room.h + 4) // ROW))
    lines = (CodeLine.of((line, "")) for line in _last_lines(text)[-most:])
    rows = [row for line in lines for row in line.wrapped(columns)][-most:]
    draw_rows(canvas, room._replace(h=ROW * len(rows)), rows, STYLE)
