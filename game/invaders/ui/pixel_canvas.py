"""The canvas that gives OopyInvaders its pixel-art style."""

import math

from game.engine.ui.canvas import LEFT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import BODY, DARK, Paint, Style
from game.invaders.ui import pixel_art

# A letter is made of square dots. The size of a dot is the text size divided by this number.
SIZE_PER_DOT = 8.6


class PixelCanvas(Canvas):
    """A canvas that draws the normal widgets and dialogs as pixel art."""

    @classmethod
    def over(cls, canvas: Canvas) -> "PixelCanvas":
        """Return a pixel canvas on the same surface as `canvas`. It always uses the dark theme."""
        return cls(canvas.surface, canvas.scale, DARK, canvas.surfaces, canvas.calm, canvas.pointer)

    def _dot_size(self, style: Style) -> int:
        """Return the size, in screen pixels, of the dots that form the letters in `style`."""
        return max(1, round(max(style.size, BODY.size) * self.scale / SIZE_PER_DOT + 0.03))

    def measure(self, text: str, style: Style) -> float:
        return pixel_art.measure_width(text) * self._dot_size(style) / self.scale

    def draw_text(
        self,
        text: str,
        at: Point,
        style: Style = BODY,
        paint: Paint = "ink",
        align: float = LEFT,
        fit: float = math.inf,
    ) -> float:
        if not text:
            return 0
        colour, dot = self.colour(paint), float(self._dot_size(style))
        picture = pixel_art.render_text(self.surfaces, text, colour, dot)
        if picture.get_width() > fit * self.scale:
            dot *= fit * self.scale / picture.get_width()
            dot = math.floor(dot) if dot >= 2 else max(0.5, math.floor(dot * 10) / 10)
            picture = pixel_art.render_text(self.surfaces, text, colour, dot)
        corner = at[0] * self.scale - align * picture.get_width(), at[1] * self.scale - 3.5 * dot
        self.surface.blit(picture, (round(corner[0]), round(corner[1])))
        return picture.get_width() / self.scale

    def draw_rounded_box(
        self, box: Box, paint: Paint, radius: float, border: float = 0, opacity: float = 1
    ) -> None:
        """Draw a box with a small square cut from each corner, in place of round corners."""
        notch = min(3, box.h / 3) if radius else 0
        if opacity < 1:
            super().draw_rounded_box(box, paint, 0, border, opacity)
        elif border:
            wide, tall = box.inset(notch, 0), box.inset(0, notch)
            for side, _ in (
                wide.cut_top(3),
                wide.cut_bottom(3),
                tall.cut_left(3),
                tall.cut_right(3),
            ):
                self.fill(side, paint)
        else:
            self.fill(box.inset(notch, 0), paint)
            self.fill(box.inset(0, notch), paint)

    def draw_panel(self, box: Box) -> None:
        self.draw_rounded_box(box.inset(-6), "cyan", 1, border=3)
        self.fill(box.inset(-3), "space")

    def draw_sprite(
        self,
        name: str,
        centre: Point,
        paint: Paint,
        dot: float,
        frame: int = 0,
        *,
        flat: bool = False,
    ) -> None:
        size = max(1, round(dot * self.scale))
        self.blit(
            pixel_art.render_sprite(
                self.surfaces, name, frame, self.colour(paint), size, flat=flat
            ),
            centre,
        )

    def draw_hull(
        self, names: str, centre: Point, paint: Paint, dot: float, frame: int = 0
    ) -> None:
        """Draw a ship with its upgrades. `names` is its sprites' names, separated by spaces."""
        for name in names.split():
            self.draw_sprite(name, centre, paint, dot, frame)
