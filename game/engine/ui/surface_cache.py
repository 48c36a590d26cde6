"""A cache of fonts and small pictures that are used many times: text, circles and icons."""

from collections.abc import Callable, Hashable, Sequence
from importlib.resources import files

import pygame

from game.engine.ui.geometry import Point
from game.engine.ui.theme import Rgb

OVERSAMPLE = 4  # a small shape is drawn this many times larger and then shrunk, for smooth edges
# After this many pixels are cached, the unused pictures are removed.
GENERATION_PIXELS = 6_000_000


class SurfaceCache:
    """A cache of fonts and pygame surfaces.

    Each app has its own cache, because fonts and surfaces become invalid when pygame quits.
    """

    def __init__(self) -> None:
        self._fonts: dict[tuple[str, int], pygame.font.Font] = {}
        self._new: dict[Hashable, pygame.Surface] = {}
        self._old: dict[Hashable, pygame.Surface] = {}
        self._pixels = 0

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """Return the surface that is cached under `key`. If there is none, call `make` for it.

        Each surface that is used goes into `_new`. When `_new` is full, it replaces `_old`. So the
        surfaces in `_old` that were not used again are removed.
        """
        surface = self._new.get(key)
        if surface is None:
            if self._pixels > GENERATION_PIXELS:
                self._old, self._new, self._pixels = self._new, {}, 0
            surface = self._new[key] = self._old.pop(key) if key in self._old else make()
            self._pixels += surface.get_width() * surface.get_height() + 200
        return surface

    def font(self, weight: str, size: int) -> pygame.font.Font:
        if (weight, size) not in self._fonts:
            if len(self._fonts) > 80:  # each font keeps a file open, and zooming uses many sizes
                self._fonts.clear()
            path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
            if weight == "Mono":
                path = files("fontpkg_ibm_plex_mono") / "files" / "IBMPlexMono-Regular.ttf"
            self._fonts[weight, size] = pygame.font.Font(str(path), size)
        return self._fonts[weight, size]

    def render_text(self, text: str, weight: str, size: int, colour: Rgb) -> pygame.Surface:
        return self.get(
            (text, weight, size, colour), lambda: self.font(weight, size).render(text, True, colour)
        )

    def render_disc(self, radius: int, border: int, colour: Rgb) -> pygame.Surface:
        """Return a picture of a filled circle. If `border` is not 0, it is only an outline."""

        def paint(surface: pygame.Surface, side: int) -> None:
            pygame.draw.circle(surface, colour, (side / 2, side / 2), side / 2)
            if border:
                hole = (radius - border) * side / (2 * radius)
                pygame.draw.circle(surface, (*colour, 0), (side / 2, side / 2), hole)

        return self.get(
            ("disc", radius, border, colour), lambda: _paint_smoothly(2 * radius, colour, paint)
        )

    def render_shape(
        self, name: str, outlines: Sequence[Sequence[Point]], size: int, colour: Rgb
    ) -> pygame.Surface:
        """Return a picture of filled polygons, whose coordinates run from 0 to 100."""

        def paint(surface: pygame.Surface, side: int) -> None:
            for outline in outlines:
                pygame.draw.polygon(
                    surface, colour, [(x * side / 100, y * side / 100) for x, y in outline]
                )

        return self.get(("shape", name, size, colour), lambda: _paint_smoothly(size, colour, paint))


def _paint_smoothly(
    size: int, colour: Rgb, paint: Callable[[pygame.Surface, int], None]
) -> pygame.Surface:
    """Call `paint` on a large square surface, and return it shrunk, which smooths its edges."""
    side = size * (OVERSAMPLE if size < 150 else 2)
    large = pygame.Surface((side, side), pygame.SRCALPHA)
    large.fill((*colour, 0))  # transparent black would make the edges dark
    paint(large, side)
    return pygame.transform.smoothscale(large, (size, size))
