"""`Canvas`, which draws smooth shapes and text on a pygame surface."""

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

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # the values for a text's `align`
MAX_CACHED_AREA = 12_000  # a rounded box with this many pixels or more is not cached


@dataclass
class Canvas:
    """A surface to draw on, with or without a window.

    Positions and sizes are in *layout units*, which the canvas converts to pixels. A `paint` is the
    name of a colour in the theme, or an RGB tuple.
    """

    surface: pygame.Surface
    scale: float  # pixels for each layout unit
    theme: Theme
    surfaces: SurfaceCache
    calm: bool = False  # if True, nothing may shake or flash
    pointer: Point = NOWHERE
    # Returns whether this frame has time left for drawing that could wait for the next frame.
    has_time: Callable[[], bool] = lambda: True

    @property
    def box(self) -> Box:
        width, height = self.surface.get_size()
        return Box(0, 0, width / self.scale, height / self.scale)

    def colour(self, paint: Paint) -> Rgb:
        return self.theme[paint] if isinstance(paint, str) else paint

    def mix(self, start: Paint, end: Paint, share: float) -> Rgb:
        """Return a mix of two colours. A `share` of 0 gives `start`, and 1 gives `end`."""
        return blend(self.colour(start), self.colour(end), share)

    def pixels(self, box: Box) -> pygame.Rect:
        """Convert a box in layout units to a rectangle in pixels."""
        x, y, w, h = box
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        return pygame.Rect(left, top, round((x + w) * scale) - left, round((y + h) * scale) - top)

    def make_layer(self, box: Box) -> "Canvas":
        """Return a new off-screen canvas of the box's size, for a picture that is reused."""
        size = self.pixels(box).size
        surface = pygame.Surface((max(1, size[0]), max(1, size[1])), 0, self.surface)
        return replace(self, surface=surface)

    @contextmanager
    def clip_to(self, box: Box) -> Iterator[None]:
        """Limit all drawing to `box` inside a `with` block."""
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.pixels(box)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def blit(self, picture: pygame.Surface, centre: Point, opacity: float = 1) -> None:
        """Draw a pygame surface with its centre at `centre`."""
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

    def draw_rule(self, start: Point, end: Point, paint: Paint) -> None:
        """Draw a thin horizontal or vertical line, aligned to whole pixels so it is sharp."""
        left, top, right, bottom = (round(part * self.scale) for part in (*start, *end))
        thick = max(1, round(self.scale))
        line = pygame.Rect(left, top, max(thick, right - left), max(thick, bottom - top))
        self.surface.fill(self.colour(paint), line.clip(self.surface.get_clip()))

    def draw_panel(self, box: Box) -> None:
        self.draw_rounded_box(box, "panel", PANEL_RADIUS)

    def draw_rounded_box(
        self, box: Box, paint: Paint, radius: float, border: float = 0, opacity: float = 1
    ) -> None:
        """Draw a filled box with rounded corners. If `border` is not 0, draw only its outline."""
        rect, colour = self.pixels(box), self.colour(paint)
        if rect.w <= 0 or rect.h <= 0:
            return
        corner = min(round(radius * self.scale), rect.w // 2, rect.h // 2)
        edge = max(1, round(border * self.scale)) if border else 0

        def make() -> pygame.Surface:
            picture = pygame.Surface(rect.size, pygame.SRCALPHA)
            self._paint_rounded(picture, picture.get_rect(), colour, corner, edge)
            return picture

        if rect.w * rect.h < MAX_CACHED_AREA:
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
        """Draw a rounded box as four corners of radius `r` and some strips, all in pixels.

        `edge` is the width of the outline. If it is 0, the box is filled.
        """
        x, y, w, h = rect
        if r:
            disc = self.surfaces.render_disc(r, min(edge, r), colour)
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

    def draw_disc(
        self, centre: Point, radius: float, paint: Paint, border: float = 0, opacity: float = 1
    ) -> None:
        """Draw a filled circle. If `border` is not 0, draw only its outline."""
        size = max(1, round(radius * self.scale))
        edge = min(size, max(1, round(border * self.scale))) if border else 0
        self.blit(self.surfaces.render_disc(size, edge, self.colour(paint)), centre, opacity)

    def draw_icon(
        self, name: str, centre: Point, size: float, paint: Paint, opacity: float = 1
    ) -> None:
        self.draw_shape(name, ICONS[name], centre, size, paint, opacity)

    def draw_shape(
        self,
        name: str,
        outlines: Sequence[Outline],
        centre: Point,
        size: float,
        paint: Paint,
        opacity: float = 1,
    ) -> None:
        """Draw filled polygons, whose coordinates run from 0 to 100, in a square of side `size`.

        The picture is cached under `name`, so each shape needs a name of its own.
        """
        pixels = max(2, round(size * self.scale))
        self.blit(
            self.surfaces.render_shape(name, outlines, pixels, self.colour(paint)), centre, opacity
        )

    def draw_line(self, start: Point, end: Point, paint: Paint, width: float = 1) -> None:
        scale, colour = self.scale, self.colour(paint)
        x1, y1, x2, y2 = start[0] * scale, start[1] * scale, end[0] * scale, end[1] * scale
        length = math.hypot(x2 - x1, y2 - y1)
        if width * scale < 1.4 or length == 0:
            pygame.draw.aaline(self.surface, colour, (x1, y1), (x2, y2))
            return
        half = (width * scale - 1) / 2 / length  # smoothing adds half a pixel on each side
        dx, dy = (y2 - y1) * half, (x1 - x2) * half
        # Draw thin smooth lines side by side, because a filled polygon would have jagged edges.
        thin_lines = math.ceil((width * scale - 1) / 0.7)
        for index in range(thin_lines + 1):
            side = 2 * index / thin_lines - 1
            pygame.draw.aaline(
                self.surface,
                colour,
                (x1 + dx * side, y1 + dy * side),
                (x2 + dx * side, y2 + dy * side),
            )

    def draw_arrow(self, start: Point, end: Point, paint: Paint, width: float = 2) -> None:
        self.draw_line(start, end, paint, width)
        heading, length = math.atan2(start[1] - end[1], start[0] - end[0]), 5 + 2.5 * width
        for angle in (heading - 0.5, heading + 0.5):
            head_end = end[0] + length * math.cos(angle), end[1] + length * math.sin(angle)
            self.draw_line(end, head_end, paint, width)

    def draw_sign(self, icon: str, centre: Point, radius: float, paint: Paint) -> None:
        """Draw an icon on a filled circle."""
        self.draw_disc(centre, radius, paint)
        self.draw_icon(icon, centre, radius * 1.15, "on_accent")

    def shorten(self, text: str, width: float, style: Style) -> str:
        """Return the text, cut short and ending in "…" if it is wider than `width`."""
        while len(text) > 1 and (full := self.measure(text, style)) > width:
            text = text[: max(0, min(len(text) - 2, int(len(text) * width / full)))] + "…"
        return text

    def draw_dashed_line(
        self, points: Sequence[Point], paint: Paint, width: float = 2, dash: float = 7
    ) -> None:
        """Draw a dashed line through the points. `dash` is the approximate length of one dash."""
        for (x1, y1), (x2, y2) in pairwise(points):
            parts = 2 * min(150, round(math.hypot(x2 - x1, y2 - y1) / dash / 2)) + 1
            ends = [
                (x1 + (x2 - x1) * n / parts, y1 + (y2 - y1) * n / parts) for n in range(parts + 1)
            ]
            for start, end in zip(ends[::2], ends[1::2], strict=True):
                self.draw_line(start, end, paint, width)

    def draw_dashed_box(self, box: Box, paint: Paint, width: float = 3, dash: float = 7) -> None:
        corners = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
        self.draw_dashed_line([*corners, corners[0]], paint, width, dash)

    def _font_size(self, style: Style) -> int:
        return max(4, round(style.size * self.scale))

    def measure(self, text: str, style: Style) -> float:
        """Return the width of the text, in layout units."""
        return self.surfaces.font(style.weight, self._font_size(style)).size(text)[0] / self.scale

    def draw_text(
        self,
        text: str,
        at: Point,
        style: Style = BODY,
        paint: Paint = "ink",
        align: float = LEFT,
        fit: float = math.inf,
    ) -> float:
        """Draw one line of text, vertically centred on `at`, and return its width.

        If the text is wider than `fit`, a smaller font is used.
        """
        if not text:
            return 0
        size, colour = self._font_size(style), self.colour(paint)
        picture = self.surfaces.render_text(text, style.weight, size, colour)
        while picture.get_width() > fit * self.scale and size > 6:
            size = max(6, min(size - 1, int(size * fit * self.scale / picture.get_width()) + 1))
            picture = self.surfaces.render_text(text, style.weight, size, colour)
        top = at[1] * self.scale + 0.33 * size - self.surfaces.font(style.weight, size).get_ascent()
        self.surface.blit(
            picture, (round(at[0] * self.scale - align * picture.get_width()), round(top))
        )
        return picture.get_width() / self.scale

    def wrap(self, text: str, width: float, style: Style = BODY) -> list[str]:
        """Split the text at spaces into lines that fit in `width`."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.measure(f"{lines[-1]} {word}", style) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def measure_height(self, text: str, width: float, style: Style = BODY) -> float:
        """Return the height of the text when it is wrapped to `width`."""
        return len(self.wrap(text, width, style)) * style.line_height

    def draw_paragraph(self, text: str, box: Box, style: Style = BODY, paint: Paint = "dim") -> Box:
        """Draw wrapped text at the top of the box, and return the part of the box below it."""
        for line in self.wrap(text, box.w, style):
            row, box = box.cut_top(style.line_height, gap=0)
            self.draw_text(line, row.mid_left, style, paint, fit=row.w)
        return box

    def draw_meter(self, box: Box, share: float, paint: Paint) -> None:
        """Draw a progress bar. `share` is how full the bar is, from 0 to 1."""
        self.draw_rounded_box(box, "line", box.h / 2)
        if share > 0:
            self.draw_rounded_box(
                box._replace(w=max(box.h, box.w * min(1, share))), paint, box.h / 2
            )
