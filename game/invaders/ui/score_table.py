"""The table of the best scores."""

from collections.abc import Sequence

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, LABEL, SMALL
from game.invaders.saves import BEST_SHOWN, HighScore

SCORE_ROW = 28


def draw_scores(canvas: Canvas, room: Box, table: Sequence[HighScore], highlight: str = "") -> Box:
    for rank in range(BEST_SHOWN):
        row, room = room.cut_top(SCORE_ROW, gap=0)
        y = row.centre[1]
        canvas.text(str(rank + 1), (row.x + 22, y), SMALL, "dim", RIGHT)
        if rank >= len(table):
            canvas.text("–", row.mid_right, BODY, "dim", RIGHT)
            continue
        paint = "yellow" if table[rank].game == highlight else "ink"
        canvas.text(table[rank].initials, (row.x + 30, y), LABEL, paint, fit=44)
        canvas.text(str(table[rank].points), row.mid_right, BODY, paint, RIGHT, fit=row.w - 78)
    return room
