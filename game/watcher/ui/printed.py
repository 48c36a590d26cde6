"""The panel that shows what a program has printed."""

from game.engine.model.words import count
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import Style
from game.engine.ui.widgets.card import PANEL_FRAME, draw_panel
from game.playback.model.source import CodeLine
from game.playback.ui.code import columns_in, draw_rows

STYLE, ROW_HEIGHT = Style(15, "Mono"), 20
FEW_ROWS, MAX_ROWS, MAX_CHARACTERS = 3, 9, 4_000


def measure_height(text: str, *, is_alone: bool) -> float:
    """Return the height that the panel needs. It may have more rows if `is_alone` is True.

    `is_alone` means that the screen has no panel of variables and no board.
    """
    rows = sum(1 + len(line) // 60 for line in _split_last_lines(text))
    return PANEL_FRAME + ROW_HEIGHT * min(rows, MAX_ROWS if is_alone else FEW_ROWS)


def _split_last_lines(text: str) -> list[str]:
    return text[-MAX_CHARACTERS:].expandtabs(4).removesuffix("\n").split("\n")


def draw_printed(canvas: Canvas, box: Box, text: str) -> None:
    """Draw the last lines of `text` in a panel, and wrap the long lines."""
    room = draw_panel(canvas, box, "Printed", count(text.count("\n", 0, -1) + 1, "line"))
    columns, max_rows = columns_in(canvas, room.w, STYLE), max(1, int((room.h + 4) // ROW_HEIGHT))
    lines = (CodeLine.of((line, "")) for line in _split_last_lines(text)[-max_rows:])
    rows = [row for line in lines for row in line.wrap_rows(columns)][-max_rows:]
    draw_rows(canvas, room._replace(h=ROW_HEIGHT * len(rows)), rows, STYLE)
