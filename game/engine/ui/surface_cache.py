"""Small pictures that are made once and used many times: text, smooth corners, icons.

The cache belongs to the app, because fonts and surfaces go stale when pygame quits.
"""

from collections.abc import Callable, Hashable, Sequence
from importlib.resources import files

import pygame

from game.engine.ui.geometry import Point
from game.engine.ui.theme import Rgb

OVERSAMPLE = 4
BUDGET_PIXELS = 6_000_000


class SurfaceCache:
    def __init__(self) -> None:
        self._fonts: dict[tuple[str, int], pygame.font.Font] = {}
        self._fresh: dict[Hashable, pygame.Surface] = {}
        self._stale: dict[Hashable, pygame.Surface] = {}
        self._pixels = 0

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """Whatever has not been used while the budget filled twice is forgotten."""
        surface = self._fresh.get(key)
        if surface is None:
            if self._pixels > BUDGET_PIXELS:
                self._stale, self._fresh, self._pixels = self._fresh, {}, 0
            surface = self._fresh[key] = self._stale.pop(key) if key in self._stale else make()
            self._pixels += surface.get_width() * surface.get_height() + 200
        return surface

    def font(self, weight: str, size: int) -> pygame.font.Font:
        if (weight, size) not in self._fonts:
            if len(self._fonts) > 80:  # each keeps a file open, and zooming asks for every size
                self._fonts.clear()
            path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
            if weight == "Mono":
                path = files("fontpkg_ibm_plex_mono") / "files" / "IBMPlexMono-Regular.ttf"
            self._fonts[weight, size] = pygame.font.Font(str(path), size)
        return self._fonts[weight, size]

    def text(self, text: str, weight: str, size: int, colour: Rgb) -> pygame.Surface:
        return self.get(
            (text, weight, size, colour), lambda: self.font(weight, size).render(text, True, colour)
        )

    def disc(self, radius: int, border: int, colour: Rgb) -> pygame.Surface:
        def paint(surface: pygame.Surface, side: int) -> None:
            pygame.draw.circle(surface, colour, (side / 2, side / 2), side / 2)
            if border:
                hole = (radius - border) * side / (2 * radius)
                pygame.draw.circle(surface, (*colour, 0), (side / 2, side / 2), hole)

        return self.get(
            ("disc", radius, border, colour), lambda: _smooth(2 * radius, colour, paint)
        )

    def shape(
        self, name: str, outlines: Sequence[Sequence[Point]], size: int, colour: Rgb
    ) -> pygame.Surface:
        """Filled outlines, whose coordinates run from 0 to 100."""

        def paint(surface: pygame.Surface, side: int) -> None:
            for outline in outlines:
                pygame.draw.polygon(
                    surface, colour, [(x * side / 100, y * side / 100) for x, y in outline]
                )

        return self.get(("shape", name, size, colour), lambda: _smooth(size, colour, paint))


def _smooth(size: int, colour: Rgb, paint: Callable[[pygame.Surface, int], None]) -> pygame.Surface:
    side = size * (OVERSAMPLE if size < 150 else 2)
    large = pygame.Surface((side, side), pygame.SRCALPHA)
    large.fill((*colour, 0))  # or the edges would fade towards black
    paint(large, side)
    return pygame.transform.smoothscale(large, (size, size))
