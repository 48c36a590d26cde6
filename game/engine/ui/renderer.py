"""The one renderer. It draws any entity by its look, and never asks what class it is."""

from collections.abc import Callable, Iterable

from game.engine.model.entity import Entity, Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport
from game.invaders.ui.pixel_art import PixelArt


def region_margins(unit: float) -> tuple[float, float]:
    """The gap round a cell or a rectangle, and the radius of its corners."""
    return max(0.5, unit * 0.018), min(9, unit * 0.13)


class Renderer:
    def __init__(
        self, canvas: Canvas, art: PixelArt, view: Viewport, *, calm: bool = False
    ) -> None:
        self.canvas, self.art, self.view, self.calm = canvas, art, view, calm
        self._dot = round(view.unit * canvas.scale, 2)  # pixels for each dot of pixel art
        self._painters: dict[str, Callable[[Look, Box], None]] = {
            "sprite": self._sprite,
            "bitmap": self._bitmap,
            "beam": self._beam,
            "spark": self._spark,
            "ring": self._ring,
            "caption": self._caption,
            "region": self._region,
            "knight": self._knight,
            "stick": self._stick,
        }

    def draw(self, entities: Iterable[Entity], share: float = 1) -> None:
        """`share` is how far the frame lies between the last step and the latest one."""
        left, top, unit = self.view
        for entity in sorted(entities, key=lambda entity: entity.layer):
            x = entity.last_x + (entity.x - entity.last_x) * share if share < 1 else entity.x
            y = entity.last_y + (entity.y - entity.last_y) * share if share < 1 else entity.y
            w, h = entity.width * unit, entity.height * unit
            box = Box(left + x * unit - w / 2, top + y * unit - h / 2, w, h)
            self._painters[entity.look.shape](entity.look, box)

    def _sprite(self, look: Look, box: Box) -> None:
        canvas, flash = self.canvas, look.flash and not self.calm
        if look.ring:
            bubble = box.inset(-2.2 * self.view.unit, -2.8 * self.view.unit)
            canvas.rounded(bubble, look.ring, bubble.h / 2, opacity=0.13)
            canvas.rounded(bubble, look.ring, bubble.h / 2, self.view.unit / 2, opacity=0.8)
        colour = canvas.colour("ink" if flash else look.colour)
        canvas.stamp(
            self.art.sprite(look.name, look.frame, colour, self._dot, flat=flash),
            box.centre,
            look.opacity,
        )

    def _bitmap(self, look: Look, box: Box) -> None:
        width, colour = round(box.w / self.view.unit), self.canvas.colour(look.colour)
        self.canvas.stamp(self.art.bitmap(look.pixels, width, colour, self._dot), box.centre)

    def _beam(self, look: Look, box: Box) -> None:
        canvas = self.canvas
        if look.name == "warning":
            dash = 4 * self.view.unit
            for index in range(int(box.h / dash / 2)):
                y = box.y + (2 * index + look.frame % 16 / 8) * dash
                for x in (box.x, box.right - dash / 6):
                    canvas.fill(Box(x, y, dash / 6, dash), look.colour)
        else:
            canvas.fill(box, look.colour)
            if not self.calm:
                canvas.fill(box.inset(box.w * (0.2 + 0.04 * (look.frame % 4)), 0), "ink")

    def _spark(self, look: Look, box: Box) -> None:
        side = box.w * (0.4 + 0.6 * look.opacity)
        self.canvas.fill(Box(box.x, box.y, side, side), look.colour)

    def _ring(self, look: Look, box: Box) -> None:
        if box.w * self.canvas.scale < 500:  # larger ones are dear to smooth, and nearly faded
            self.canvas.disc(
                box.centre,
                round(box.w / 6) * 3,
                look.colour,
                self.view.unit * 0.7,
                look.opacity * 0.8,
            )

    def _caption(self, look: Look, box: Box) -> None:
        dot = max(1, round(box.h * self.canvas.scale))
        self.canvas.stamp(
            self.art.words(look.name, self.canvas.colour(look.colour), dot),
            box.centre,
            look.opacity,
        )

    def _region(self, look: Look, box: Box) -> None:
        canvas = self.canvas
        gap, radius = region_margins(self.view.unit)
        box = box.inset(gap)
        alarming = look.colour in ("wrong", "undo")
        fill = canvas.colour("wrong" if alarming else look.colour)
        canvas.rounded(
            box,
            fill if look.opacity >= 1 else canvas.mix("cell", fill, round(look.opacity, 1)),
            radius,
        )
        if ring := "undo" if alarming else look.ring:
            canvas.rounded(box, ring, radius, min(3, self.view.unit / 10))

    def _knight(self, look: Look, box: Box) -> None:
        size = round(box.w / 2) * 2
        for part, paint in (
            ("knight_edge", "ground"),
            ("knight", look.colour),
            ("knight_eye", "ground"),
        ):
            self.canvas.icon(part, box.centre, max(size, 18), paint, look.opacity)

    def _stick(self, look: Look, box: Box) -> None:
        x, head = box.centre[0], box.w / 2
        self.canvas.rounded(
            Box(x - head * 0.45, box.y + head, head * 0.9, box.h - head), look.colour, head / 2
        )
        self.canvas.disc((x, box.y + head), head, "match")
