"""Sprites and the pixel font, at any size."""

import math
from collections.abc import Sequence

import pygame

from game.engine.ui.stamps import Stamps
from game.engine.ui.theme import DARK, Rgb, blend
from game.invaders.content import pixel_font, sprites

FIXED_DOTS = {"o": "ink", "=": "steel", "c": "cyan", "g": "green", "r": "red", "y": "yellow"}
GLOW_DOTS, GLOW_ALPHA = 3, 60


def sprite(
    stamps: Stamps, name: str, frame: int, colour: Rgb, scale: float, *, flat: bool = False
) -> pygame.Surface:
    """A flat sprite is all of one colour, and has no glow."""
    frames = sprites()[name]
    frame %= len(frames)

    def make() -> pygame.Surface:
        dots = _dots(frames[frame], colour, flat=flat)
        return _enlarged(dots, scale) if flat else _glowing(dots, colour, scale)

    return stamps.get(("sprite", name, frame, colour, scale, flat), make)


def words(stamps: Stamps, text: str, colour: Rgb, scale: float) -> pygame.Surface:
    def make() -> pygame.Surface:
        glyphs = [pixel_font().get(letter, ("...",) * 7) for letter in text.upper()]
        return _enlarged(_dots([".".join(row) for row in zip(*glyphs, strict=True)], colour), scale)

    return stamps.get(("words", text, colour, scale), make)


def bitmap(
    stamps: Stamps, rows: Sequence[int], width: int, colour: Rgb, scale: float
) -> pygame.Surface:
    def make() -> pygame.Surface:
        drawing = ["".join(".#"[row >> col & 1] for col in range(width)) for row in rows]
        return _enlarged(_dots(drawing, colour), scale)

    return stamps.get(("bitmap", tuple(rows), colour, scale), make)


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
