"""The functions that draw the objects of OopyInvaders, one for each shape such as "beam"."""

import math
from collections.abc import Mapping
from itertools import product
from random import Random

from game.engine.model.entity import Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.renderer import EFFECT_PAINTERS, Painter
from game.invaders.content import load_sprites
from game.invaders.ui import pixel_art


def _dot_size(canvas: Canvas, unit: float) -> float:
    """Return the size of one dot of pixel art, in screen pixels."""
    return round(unit * canvas.scale, 2)


def paint_sprite(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    flash = look.flash and not canvas.calm
    if look.ring:
        width, height = (round(side / unit * 1.3) + 4 for side in (box.w, box.h))
        bubble = pixel_art.render_ring(
            canvas.surfaces, width, height, canvas.colour(look.ring), _dot_size(canvas, unit)
        )
        canvas.blit(bubble, box.centre)
    colour = canvas.colour("ink" if flash else look.colour)
    name = posed if (posed := f"{look.name}_{look.pose}") in load_sprites() else look.name
    canvas.blit(
        pixel_art.render_sprite(
            canvas.surfaces, name, look.frame, colour, _dot_size(canvas, unit), flat=flash
        ),
        box.centre,
        look.opacity,
    )


def paint_layers(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    """Draw a ship and its upgrades, one sprite over another.

    During a dash (a fast sideways move), `look.pose` is "-1" for left or "1" for right, and faint
    copies of the ship are drawn behind it.
    """
    x, y = box.centre
    for behind in (3, 2, 1) if look.pose else ():
        ghost = Look("sprite", "cyan", look.name.split()[-1], opacity=0.7 - 0.18 * behind)
        at = x - int(look.pose) * behind * 6 * unit, y
        paint_sprite(canvas, ghost, Box.around(at, box.w, box.h), unit)
    ring = look.ring
    for name in look.name.split():
        layer = Look("sprite", look.colour, name, frame=look.frame, flash=look.flash, ring=ring)
        paint_sprite(canvas, layer, Box.around((x, y), 12 * unit, 8 * unit), unit)
        ring = ""


def paint_sight(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    """Draw a dotted line from (x, y), the centre of `box`, to (x + box.w, y + box.h)."""
    (x, y), dots = box.centre, max(1, round(math.hypot(box.w, box.h) / unit / 6))
    for dot in range(dots):
        along = (dot + (0 if canvas.calm else look.frame % 10 / 10)) / dots
        canvas.fill(
            Box.around((x + box.w * along, y + box.h * along), unit, unit * 1.6), look.colour
        )


def paint_bitmap(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    width, colour = round(box.w / unit), canvas.colour(look.colour)
    canvas.blit(
        pixel_art.render_bitmap(
            canvas.surfaces, look.pixels, width, colour, _dot_size(canvas, unit)
        ),
        box.centre,
    )


def paint_beam(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    """Draw a laser beam as a solid column. Before it fires, draw two dashed lines as a warning."""
    if look.name == "warning":
        dash = 4 * unit
        for index in range(int(box.h / dash / 2)):
            y = box.y + (2 * index + look.frame % 16 / 8) * dash
            for x in (box.x, box.right - unit):
                canvas.fill(Box(x, y, unit, dash), look.colour)
    else:
        canvas.fill(box, look.colour)
        if not canvas.calm:
            canvas.fill(box.inset(box.w * (0.2 + 0.04 * (look.frame % 4)), 0), "ink")


def paint_lightning(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    if look.name == "warning":
        paint_beam(canvas, look, box, unit)
        return
    rng, x = Random(0 if canvas.calm else look.frame // 3), 0
    for index in range(int(box.h / unit / 4)):
        x = max(-3, min(3, x + rng.choice((-2, -1, 1, 2))))
        piece = Box(box.centre[0] + (x - 3) * unit, box.y + 4 * index * unit, 6 * unit, 4 * unit)
        canvas.fill(piece, look.colour)
        canvas.fill(piece.inset(unit, 0), "ink")


def paint_target(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    """Draw two brackets, [ and ], that move inwards until they reach the edges of `box`."""
    box = box.inset(-max(0, 30 - look.frame) / 4 * unit)
    for x in (box.x, box.right - unit):
        canvas.fill(Box(x, box.y, unit, box.h), look.colour)
    for x, y in product((box.x, box.right - 6 * unit), (box.y, box.bottom - unit)):
        canvas.fill(Box(x, y, 6 * unit, unit), look.colour)


def paint_belt(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    """Draw the moving floor, with arrows that show its direction."""
    canvas.fill(box, "button")
    sign = ">" if look.name == "right" else "<"
    arrows = pixel_art.render_text(
        canvas.surfaces, f"{sign}    " * 15, canvas.colour(look.colour), _dot_size(canvas, unit)
    )
    shift = 0 if canvas.calm else look.frame % 21 - 10
    with canvas.clip_to(box):
        canvas.blit(arrows, (box.centre[0] + shift * unit, box.centre[1] + unit / 2))


def paint_ring(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    """Draw a circle of dots."""
    (x, y), radius = box.centre, box.w / 2
    dots = min(90, 10 + round(radius / unit))
    side = unit * (2 if look.opacity > 0.7 else 1)
    for dot in range(dots):
        angle = dot * math.tau / dots
        canvas.fill(
            Box(x + radius * math.cos(angle), y + radius * math.sin(angle), side, side), look.colour
        )


def paint_caption(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    dot = max(1, round(box.h * canvas.scale))
    canvas.blit(
        pixel_art.render_text(canvas.surfaces, look.name, canvas.colour(look.colour), dot),
        box.centre,
        look.opacity,
    )


PAINTERS: Mapping[str, Painter] = {
    **EFFECT_PAINTERS,
    "sprite": paint_sprite,
    "layers": paint_layers,
    "sight": paint_sight,
    "bitmap": paint_bitmap,
    "beam": paint_beam,
    "lightning": paint_lightning,
    "target": paint_target,
    "belt": paint_belt,
    "ring": paint_ring,
    "caption": paint_caption,
}
