"""Sprites and the pixel font, at any size."""

import io
import math
from collections.abc import Sequence
from functools import cache

import pygame

from game.engine import content
from game.engine.ui.surface_cache import SurfaceCache
from game.engine.ui.theme import DARK, Rgb, blend
from game.invaders.content import FOLDER, Drawing, drawing_of, pixel_font, sprites

FIXED_DOTS = {
    "o": "ink",
    "=": "steel",
    "c": "cyan",
    "g": "green",
    "r": "red",
    "y": "yellow",
    "k": "space",
}
PLAIN_LETTERS = str.maketrans("’–−·…", "'---.")
GLOW_DOTS, GLOW_ALPHA = 3, 60


def sprite(
    surfaces: SurfaceCache, name: str, frame: int, colour: Rgb, scale: float, *, flat: bool = False
) -> pygame.Surface:
    """A flat sprite is all of one colour, and has no glow."""
    if name not in sprites() and name.isidentifier():
        return _large_sprite(surfaces, name, frame, scale, flash=flat)
    frames = sprites().get(name) or (drawing_of(name),)
    frame %= len(frames)

    def make() -> pygame.Surface:
        dots = _dots(frames[frame], colour, flat=flat)
        return _enlarged(dots, scale) if flat else _glowing(dots, colour, scale)

    return surfaces.get(("sprite", name, frame, colour, scale, flat), make)


def picture(surfaces: SurfaceCache, name: str) -> pygame.Surface:
    def load() -> pygame.Surface:
        return pygame.image.load(io.BytesIO(content.picture(FOLDER, name) or b"")).convert_alpha()

    return surfaces.get(("picture", name), load)


@cache
def _frames_of(name: str) -> int:
    return next(frame for frame in range(99) if not content.picture(FOLDER, f"{name}-{frame}"))


def _large_sprite(
    surfaces: SurfaceCache, name: str, frame: int, scale: float, *, flash: bool
) -> pygame.Surface:
    frame %= _frames_of(name)

    def make() -> pygame.Surface:
        dots = picture(surfaces, f"{name}-{frame}").copy()
        if flash:  # a white shape so large would dazzle
            dots.fill((70, 70, 70), special_flags=pygame.BLEND_RGB_ADD)
        return _enlarged(dots, scale)

    return surfaces.get(("large", name, frame, scale, flash), make)


def _glyphs(text: str) -> list[Drawing]:
    return [
        pixel_font().get(letter, ("...",) * 7) for letter in text.translate(PLAIN_LETTERS).upper()
    ]


def width_of(text: str) -> int:
    """In dots."""
    return sum(len(glyph[0]) + 1 for glyph in _glyphs(text))


def words(surfaces: SurfaceCache, text: str, colour: Rgb, scale: float) -> pygame.Surface:
    """Light words cast a shadow, so that they can be read over anything."""

    def make() -> pygame.Surface:
        drawing = [".".join(row) for row in zip(*_glyphs(text), strict=True)]
        dots = pygame.Surface((len(drawing[0]) + 1, len(drawing) + 1), pygame.SRCALPHA)
        if sum(colour) > 200:
            dots.blit(_dots(drawing, blend(colour, DARK["space"], 0.8)), (1, 1))
        dots.blit(_dots(drawing, colour), (0, 0))
        return _enlarged(dots, scale)

    return surfaces.get(("words", text, colour, scale), make)


def ring(
    surfaces: SurfaceCache, width: int, height: int, colour: Rgb, scale: float
) -> pygame.Surface:
    def make() -> pygame.Surface:
        dots = pygame.Surface((width, height), pygame.SRCALPHA)
        pygame.draw.ellipse(dots, (*colour, 36), dots.get_rect())
        pygame.draw.ellipse(dots, (*colour, 220), dots.get_rect(), 1)
        return pygame.transform.scale(dots, (round(width * scale), round(height * scale)))

    return surfaces.get(("ring", width, height, colour, scale), make)


def bitmap(
    surfaces: SurfaceCache, rows: Sequence[int], width: int, colour: Rgb, scale: float
) -> pygame.Surface:
    def dot_at(x: int, y: int) -> str:
        if not rows[y] & (1 << x):
            return "."
        is_shaded = y > 7 and (x + y) % 2 == 1  # the foot is dithered
        return "+" if is_shaded else "#"

    def make() -> pygame.Surface:
        drawing = ["".join(dot_at(x, y) for x in range(width)) for y in range(len(rows))]
        return _enlarged(_dots(drawing, colour), scale)

    return surfaces.get(("bitmap", tuple(rows), colour, scale), make)


def _dots(drawing: Sequence[str], colour: Rgb, *, flat: bool = False) -> pygame.Surface:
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


def _enlarged(dots: pygame.Surface, scale: float) -> pygame.Surface:
    """Whole dots first, and then smoothly down, so that all dots look the same size."""
    width, height = dots.get_size()
    whole = math.ceil(scale - 0.001)
    large = pygame.transform.scale(dots, (width * whole, height * whole))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return large if size == large.get_size() else pygame.transform.smoothscale(large, size)


def _glowing(dots: pygame.Surface, colour: Rgb, scale: float) -> pygame.Surface:
    sharp = _enlarged(dots, scale)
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
