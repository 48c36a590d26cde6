"""Drawing in layout units and theme colours, with smooth edges and text at its real size."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

import pygame

from game.engine.ui.geometry import NOWHERE, Box, Point
from game.engine.ui.icons import ICONS, Outline
from game.engine.ui.surface_cache import SurfaceCache
from game.engine.ui.theme import BODY, PANEL_RADIUS, Paint, Rgb, Style, Theme, blend

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LARGEST_CACHED = 12_000  # pixels


@dataclass
class Canvas:
    """All that a view needs in order to draw. Any surface will do, with or without a window."""

    surface: pygame.Surface
    scale: float  # pixels for each layout unit
    theme: Theme
    surfaces: SurfaceCache
    calm: bool = False  # nothing is to shake or flash
    pointer: Point = NOWHERE
    has_time: Callable[[], bool] = lambda: True  # for painting that could wait for the next frame

    @property
    def box(self) -> Box:
        width, height = self.surface.get_size()
        return Box(0, 0, width / self.scale, height / self.scale)

    def colour(self, paint: Paint) -> Rgb:
        return self.theme[paint] if isinstance(paint, str) else paint

    def mix(self, start: Paint, end: Paint, share: float) -> Rgb:
        return blend(self.colour(start), self.colour(end), share)

    def pixels(self, box: Box) -> pygame.Rect:
        x, y, w, h = box
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        return pygame.Rect(left, top, round((x + w) * scale) - left, round((y + h) * scale) - top)

    def layer(self, box: Box) -> "Canvas":
        """A new canvas of this box's size, to be drawn once and put down often."""
        size = self.pixels(box).size
        surface = pygame.Surface((max(1, size[0]), max(1, size[1])), 0, self.surface)
        return replace(self, surface=surface)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.pixels(box)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def blit(self, picture: pygame.Surface, centre: Point, opacity: float = 1) -> None:
        width, height = picture.get_size()
        corner = (
            round(centre[0] * self.scale - width / 2),
            round(centre[1] * self.scale - height / 2),
        )
        self._blit(picture, corner, opacity)

    def _blit(self, picture: pygame.Surface, corner: tuple[int, int], opacity: float) -> None:
        if opacity >= 1:
            self.surface.blit(picture, corner)
        else:
            picture.set_alpha(round(255 * max(0, opacity)))
            self.surface.blit(picture, corner)
            picture.set_alpha(255)

    def fill(self, box: Box, paint: Paint) -> None:
        self.surface.fill(self.colour(paint), self.pixels(box).clip(self.surface.get_clip()))

    def rule(self, start: Point, end: Point, paint: Paint) -> None:
        """A thin line, level or upright. It is a whole number of pixels, wherever it falls."""
        left, top, right, bottom = (round(part * self.scale) for part in (*start, *end))
        thick = max(1, round(self.scale))
        line = pygame.Rect(left, top, max(thick, right - left), max(thick, bottom - top))
        self.surface.fill(self.colour(paint), line.clip(self.surface.get_clip()))

    def panel(self, box: Box) -> None:
        self.rounded(box, "panel", PANEL_RADIUS)

    def rounded(
        self, box: Box, paint: Paint, radius: float, border: float = 0, opacity: float = 1
    ) -> None:
        rect, colour = self.pixels(box), self.colour(paint)
        if rect.w <= 0 or rect.h <= 0:
            return
        corner = min(round(radius * self.scale), rect.w // 2, rect.h // 2)
        edge = max(1, round(border * self.scale)) if border else 0

        def make() -> pygame.Surface:
            picture = pygame.Surface(rect.size, pygame.SRCALPHA)
            self._paint_rounded(picture, picture.get_rect(), colour, corner, edge)
            return picture

        if rect.w * rect.h < LARGEST_CACHED:
            self._blit(
                self.surfaces.get((rect.size, colour, corner, edge), make), rect.topleft, opacity
            )
        elif opacity >= 1:
            self._paint_rounded(self.surface, rect, colour, corner, edge)
        else:
            rect = rect.clip(self.surface.get_clip().inflate(4 * corner + 8, 4 * corner + 8))
            self._blit(make(), rect.topleft, opacity)

    def _paint_rounded(
        self, onto: pygame.Surface, rect: pygame.Rect, colour: Rgb, r: int, edge: int
    ) -> None:
        x, y, w, h = rect
        if r:
            disc = self.surfaces.disc(r, min(edge, r), colour)
            for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
                onto.blit(
                    disc, (x + right * (w - r), y + low * (h - r)), (right * r, low * r, r, r)
                )
        across, down = edge or r, edge or w
        strips = [
            (x + r, y, w - 2 * r, across),
            (x + r, y + h - across, w - 2 * r, across),
            (x, y + r, down, h - 2 * r),
        ]
        if edge:
            strips.append((x + w - edge, y + r, edge, h - 2 * r))
        for strip in strips:
            onto.fill(colour, pygame.Rect(strip).clip(onto.get_clip()))

    def disc(
        self, centre: Point, radius: float, paint: Paint, border: float = 0, opacity: float = 1
    ) -> None:
        size = max(1, round(radius * self.scale))
        edge = min(size, max(1, round(border * self.scale))) if border else 0
        self.blit(self.surfaces.disc(size, edge, self.colour(paint)), centre, opacity)

    def icon(self, name: str, centre: Point, size: float, paint: Paint, opacity: float = 1) -> None:
        self.shape(name, ICONS[name], centre, size, paint, opacity)

    def shape(
        self,
        name: str,
        outlines: Sequence[Outline],
        centre: Point,
        size: float,
        paint: Paint,
        opacity: float = 1,
    ) -> None:
        """Filled outlines in a square of 100. The name tells them from all others."""
        pixels = max(2, round(size * self.scale))
        self.blit(self.surfaces.shape(name, outlines, pixels, self.colour(paint)), centre, opacity)

    def line(self, start: Point, end: Point, paint: Paint, width: float = 1) -> None:
        scale, colour = self.scale, self.colour(paint)
        x1, y1, x2, y2 = start[0] * scale, start[1] * scale, end[0] * scale, end[1] * scale
        length = math.hypot(x2 - x1, y2 - y1)
        if width * scale < 1.4 or length == 0:
            pygame.draw.aaline(self.surface, colour, (x1, y1), (x2, y2))
            return
        half = (width * scale - 1) / 2 / length  # the smooth outline adds half a pixel each side
        dx, dy = (y2 - y1) * half, (x1 - x2) * half
        # Smooth lines side by side. A filled polygon would show its jagged edge through them.
        strands = math.ceil((width * scale - 1) / 0.7)
        for strand in range(strands + 1):
            side = 2 * strand / strands - 1
            pygame.draw.aaline(
                self.surface,
                colour,
                (x1 + dx * side, y1 + dy * side),
                (x2 + dx * side, y2 + dy * side),
            )

    def arrow(self, start: Point, end: Point, paint: Paint, width: float = 2) -> None:
        self.line(start, end, paint, width)
        heading, length = math.atan2(start[1] - end[1], start[0] - end[0]), 5 + 2.5 * width
        for angle in (heading - 0.5, heading + 0.5):
            barb = end[0] + length * math.cos(angle), end[1] + length * math.sin(angle)
            self.line(end, barb, paint, width)

    def sign(self, icon: str, centre: Point, radius: float, paint: Paint) -> None:
        """An icon on a disc."""
        self.disc(centre, radius, paint)
        self.icon(icon, centre, radius * 1.15, "on_accent")

    def shortened(self, text: str, width: float, style: Style) -> str:
        """With … at its end, if that is needed to fit the width."""
        while len(text) > 1 and (full := self.measure(text, style)) > width:
            text = text[: max(0, min(len(text) - 2, int(len(text) * width / full)))] + "…"
        return text

    def dashed(
        self, points: Sequence[Point], paint: Paint, width: float = 2, dash: float = 7
    ) -> None:
        for (x1, y1), (x2, y2) in pairwise(points):
            parts = 2 * min(150, round(math.hypot(x2 - x1, y2 - y1) / dash / 2)) + 1
            ends = [
                (x1 + (x2 - x1) * n / parts, y1 + (y2 - y1) * n / parts) for n in range(parts + 1)
            ]
            for start, end in zip(ends[::2], ends[1::2], strict=True):
                self.line(start, end, paint, width)

    def dashed_box(self, box: Box, paint: Paint, width: float = 3, dash: float = 7) -> None:
        corners = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
        self.dashed([*corners, corners[0]], paint, width, dash)

    def _font_size(self, style: Style) -> int:
        return max(4, round(style.size * self.scale))

    def measure(self, text: str, style: Style) -> float:
        return self.surfaces.font(style.weight, self._font_size(style)).size(text)[0] / self.scale

    def text(
        self,
        text: str,
        at: Point,
        style: Style = BODY,
        paint: Paint = "ink",
        align: float = LEFT,
        fit: float = math.inf,
    ) -> float:
        """Write one line, centred on the height of `at`. It shrinks to `fit`. Return its width."""
        if not text:
            return 0
        size, colour = self._font_size(style), self.colour(paint)
        picture = self.surfaces.text(text, style.weight, size, colour)
        while picture.get_width() > fit * self.scale and size > 6:
            size = max(6, min(size - 1, int(size * fit * self.scale / picture.get_width()) + 1))
            picture = self.surfaces.text(text, style.weight, size, colour)
        top = at[1] * self.scale + 0.33 * size - self.surfaces.font(style.weight, size).get_ascent()
        self.surface.blit(
            picture, (round(at[0] * self.scale - align * picture.get_width()), round(top))
        )
        return picture.get_width() / self.scale

    def wrap(self, text: str, width: float, style: Style = BODY) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.measure(f"{lines[-1]} {word}", style) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def height_of(self, text: str, width: float, style: Style = BODY) -> float:
        return len(self.wrap(text, width, style)) * style.line_height

    def paragraph(self, text: str, box: Box, style: Style = BODY, paint: Paint = "dim") -> Box:
        """Write at the top of the box, and return what is left of it."""
        for line in self.wrap(text, box.w, style):
            row, box = box.cut_top(style.line_height, gap=0)
            self.text(line, row.mid_left, style, paint, fit=row.w)
        return box

    def meter(self, box: Box, share: float, paint: Paint) -> None:
        self.rounded(box, "line", box.h / 2)
        if share > 0:
            self.rounded(box._replace(w=max(box.h, box.w * min(1, share))), paint, box.h / 2)
