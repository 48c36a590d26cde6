"""How each look of OopyInvaders is drawn."""

from collections.abc import Mapping

from game.engine.model.entity import Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.renderer import EFFECT_PAINTERS, Painter
from game.invaders.ui import pixel_art


def _dot(canvas: Canvas, unit: float) -> float:
    """Pixels for each dot of pixel art."""
    return round(unit * canvas.scale, 2)


def paint_sprite(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    flash = look.flash and not canvas.calm
    if look.ring:
        bubble = box.inset(-2.2 * unit, -2.8 * unit)
        canvas.rounded(bubble, look.ring, bubble.h / 2, opacity=0.13)
        canvas.rounded(bubble, look.ring, bubble.h / 2, unit / 2, opacity=0.8)
    colour = canvas.colour("ink" if flash else look.colour)
    canvas.stamp(
        pixel_art.sprite(
            canvas.stamps, look.name, look.frame, colour, _dot(canvas, unit), flat=flash
        ),
        box.centre,
        look.opacity,
    )


def paint_bitmap(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    width, colour = round(box.w / unit), canvas.colour(look.colour)
    canvas.stamp(
        pixel_art.bitmap(canvas.stamps, look.pixels, width, colour, _dot(canvas, unit)), box.centre
    )


def paint_beam(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    if look.name == "warning":
        dash = 4 * unit
        for index in range(int(box.h / dash / 2)):
            y = box.y + (2 * index + look.frame % 16 / 8) * dash
            for x in (box.x, box.right - dash / 6):
                canvas.fill(Box(x, y, dash / 6, dash), look.colour)
    else:
        canvas.fill(box, look.colour)
        if not canvas.calm:
            canvas.fill(box.inset(box.w * (0.2 + 0.04 * (look.frame % 4)), 0), "ink")


def paint_caption(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    dot = max(1, round(box.h * canvas.scale))
    canvas.stamp(
        pixel_art.words(canvas.stamps, look.name, canvas.colour(look.colour), dot),
        box.centre,
        look.opacity,
    )


PAINTERS: Mapping[str, Painter] = {
    **EFFECT_PAINTERS,
    "sprite": paint_sprite,
    "bitmap": paint_bitmap,
    "beam": paint_beam,
    "caption": paint_caption,
}
