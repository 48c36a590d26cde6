"""The rendering of sprites and the pixel font, at any size.

A *dot* is one pixel of the art. `scale` is the size of a dot in screen pixels.
"""

import io
import math
from collections.abc import Sequence
from functools import cache

import pygame

from game.engine import content
from game.engine.ui.surface_cache import SurfaceCache
from game.engine.ui.theme import DARK, Rgb, blend
from game.invaders.content import FOLDER, Drawing, load_pixel_font, load_sprites, parse_drawing

# A sprite is written as rows of characters. These characters have the same colour in every sprite.
FIXED_DOTS = {
    "o": "ink",
    "=": "steel",
    "c": "cyan",
    "g": "green",
    "r": "red",
    "y": "yellow",
    "k": "space",
}
PLAIN_LETTERS = str.maketrans("’–−·…", "'---.")  # the pixel font has no ’ – − · or …
GLOW_DOTS, GLOW_ALPHA = 3, 60


def render_sprite(
    surfaces: SurfaceCache, name: str, frame: int, colour: Rgb, scale: float, *, flat: bool = False
) -> pygame.Surface:
    """Return the image of one frame of a sprite.

    `name` is usually a sprite's name. For a student's invader, it may be the picture itself, as
    text. With `flat`, a small sprite has one colour and no glow, and a large sprite is brighter.
    """
    if name not in load_sprites() and name.isidentifier():
        return _render_large_sprite(surfaces, name, frame, scale, flash=flat)
    frames = load_sprites().get(name) or (parse_drawing(name),)
    frame %= len(frames)

    def make() -> pygame.Surface:
        dots = _render_dots(frames[frame], colour, flat=flat)
        return _enlarge(dots, scale) if flat else _add_glow(dots, colour, scale)

    return surfaces.get(("sprite", name, frame, colour, scale, flat), make)


def load_picture(surfaces: SurfaceCache, name: str) -> pygame.Surface:
    def load() -> pygame.Surface:
        return pygame.image.load(io.BytesIO(content.picture(FOLDER, name) or b"")).convert_alpha()

    return surfaces.get(("picture", name), load)


@cache
def _count_frames(name: str) -> int:
    return next(frame for frame in range(99) if not content.picture(FOLDER, f"{name}-{frame}"))


def _render_large_sprite(
    surfaces: SurfaceCache, name: str, frame: int, scale: float, *, flash: bool
) -> pygame.Surface:
    frame %= _count_frames(name)

    def make() -> pygame.Surface:
        dots = load_picture(surfaces, f"{name}-{frame}").copy()
        if flash:  # only brighten, because a large white flash would hurt the eyes
            dots.fill((70, 70, 70), special_flags=pygame.BLEND_RGB_ADD)
        return _enlarge(dots, scale)

    return surfaces.get(("large", name, frame, scale, flash), make)


def _find_glyphs(text: str) -> list[Drawing]:
    """Return the drawing of each character of `text`. An unknown character is blank."""
    return [
        load_pixel_font().get(letter, ("...",) * 7)
        for letter in text.translate(PLAIN_LETTERS).upper()
    ]


def measure_width(text: str) -> int:
    """Return the width of `text` in the pixel font, in dots."""
    return sum(len(glyph[0]) + 1 for glyph in _find_glyphs(text))


def render_text(surfaces: SurfaceCache, text: str, colour: Rgb, scale: float) -> pygame.Surface:
    """Return an image of `text`. Bright text gets a shadow, so that it is easy to read."""

    def make() -> pygame.Surface:
        drawing = [".".join(row) for row in zip(*_find_glyphs(text), strict=True)]
        dots = pygame.Surface((len(drawing[0]) + 1, len(drawing) + 1), pygame.SRCALPHA)
        if sum(colour) > 200:
            dots.blit(_render_dots(drawing, blend(colour, DARK["space"], 0.8)), (1, 1))
        dots.blit(_render_dots(drawing, colour), (0, 0))
        return _enlarge(dots, scale)

    return surfaces.get(("words", text, colour, scale), make)


def render_ring(
    surfaces: SurfaceCache, width: int, height: int, colour: Rgb, scale: float
) -> pygame.Surface:
    """Return an image of the bubble that is drawn around a protected ship or enemy."""

    def make() -> pygame.Surface:
        dots = pygame.Surface((width, height), pygame.SRCALPHA)
        pygame.draw.ellipse(dots, (*colour, 36), dots.get_rect())
        pygame.draw.ellipse(dots, (*colour, 220), dots.get_rect(), 1)
        return pygame.transform.scale(dots, (round(width * scale), round(height * scale)))

    return surfaces.get(("ring", width, height, colour, scale), make)


def render_bitmap(
    surfaces: SurfaceCache, rows: Sequence[int], width: int, colour: Rgb, scale: float
) -> pygame.Surface:
    """Return an image of a bunker (a shelter). Each of `rows` is an integer, one bit per dot."""

    def dot_at(x: int, y: int) -> str:
        if not rows[y] & (1 << x):
            return "."
        is_shaded = y > 7 and (x + y) % 2 == 1  # the lower rows get a chessboard pattern
        return "+" if is_shaded else "#"

    def make() -> pygame.Surface:
        drawing = ["".join(dot_at(x, y) for x in range(width)) for y in range(len(rows))]
        return _enlarge(_render_dots(drawing, colour), scale)

    return surfaces.get(("bitmap", tuple(rows), colour, scale), make)


def _render_dots(drawing: Sequence[str], colour: Rgb, *, flat: bool = False) -> pygame.Surface:
    """Return an image of `drawing` with one pixel for each dot."""
    palette = {dot: DARK[name] for dot, name in FIXED_DOTS.items()} | {
        "+": blend(colour, DARK["space"], 0.4)
    }
    surface = pygame.Surface((len(drawing[0]), len(drawing)), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    for y, row in enumerate(drawing):
        for x, dot in enumerate(row):
            if dot != ".":
                surface.set_at((x, y), colour if flat else palette.get(dot, colour))
    return surface


def _enlarge(dots: pygame.Surface, scale: float) -> pygame.Surface:
    """Return `dots` enlarged by `scale`.

    The image is enlarged by a whole number and then smoothly shrunk, so that all dots look equal.
    """
    width, height = dots.get_size()
    whole = math.ceil(scale - 0.001)
    large = pygame.transform.scale(dots, (width * whole, height * whole))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return large if size == large.get_size() else pygame.transform.smoothscale(large, size)


def _add_glow(dots: pygame.Surface, colour: Rgb, scale: float) -> pygame.Surface:
    """Return `dots` enlarged by `scale`, with a soft glow around the shape."""
    sharp = _enlarge(dots, scale)
    padded = pygame.Surface(
        dots.get_rect().inflate(2 * GLOW_DOTS, 2 * GLOW_DOTS).size, pygame.SRCALPHA
    )
    padded.fill((*colour, 0))
    padded.blit(dots, (GLOW_DOTS, GLOW_DOTS))
    padded.fill((255, 255, 255, GLOW_ALPHA), special_flags=pygame.BLEND_RGBA_MULT)
    blurred = pygame.transform.smoothscale(
        padded, (padded.get_width() // 2, padded.get_height() // 2)
    )
    rim = round(GLOW_DOTS * scale)
    glow = pygame.transform.smoothscale(blurred, sharp.get_rect().inflate(2 * rim, 2 * rim).size)
    glow.blit(sharp, (rim, rim))
    return glow
