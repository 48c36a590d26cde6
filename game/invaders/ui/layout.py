"""What the screens of OopyInvaders share: their three columns, and the score table."""

from collections.abc import Sequence

from game.engine.content import HelpPage
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, LABEL, SMALL
from game.invaders.saves import BEST_SHOWN, HighScore, Keys
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.playfield import Playfield

LEAST_SIDE, WIDEST_SIDE = 180, 250
SCORE_ROW = 28


def help_with_keys(page: HelpPage, keys: Keys) -> HelpPage:
    """The page with the names of the keys that the player has chosen."""
    names = {control: name for control, (_, name) in keys.items()}
    return page._replace(keys=[(key.format(**names), meaning) for key, meaning in page.keys])


def draw_field(canvas: PixelCanvas, field: Playfield) -> tuple[Box, Box, Box]:
    """Draw the playfield, and return the boxes to its left, of itself, and to its right."""
    box = field.draw(canvas, canvas.box, spare=LEAST_SIDE)
    width, height = min(WIDEST_SIDE, box.x) - 40, max(box.h - 32, 736)
    left = Box.around((box.x - 16 - width / 2, box.centre[1]), width, height)
    return left, box, left._replace(x=box.right + 24)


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
