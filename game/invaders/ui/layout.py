"""What the screens of OopyInvaders share: their three columns, and their page of help."""

from game.engine.content import HelpPage
from game.engine.ui.geometry import Box
from game.invaders.saves import Keys
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.playfield import Playfield

LEAST_SIDE, WIDEST_SIDE = 180, 250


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
