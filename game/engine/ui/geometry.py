"""Points, boxes and viewports. A scene positions its contents by splitting boxes."""

from typing import NamedTuple, TypeAlias

from game.engine.ui.theme import GAP

Point: TypeAlias = tuple[float, float]
NOWHERE: Point = (-1.0, -1.0)  # a point outside the window


class Box(NamedTuple):
    """A rectangle: its top left corner, its width and its height."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> "Box":
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def mid_left(self) -> Point:
        return self.x, self.y + self.h / 2

    @property
    def mid_right(self) -> Point:
        return self.right, self.y + self.h / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.w and self.y <= point[1] < self.y + self.h

    def overlaps(self, other: "Box") -> bool:
        overlaps_in_x = self.x < other.right and other.x < self.right
        return overlaps_in_x and self.y < other.bottom and other.y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Box":
        """Return a smaller box, with a margin of `across` at the sides and `down` above and below.

        By default, `down` is the same as `across`.
        """
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def cut_top(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        """Split the box, and return its top part and the rest, with `gap` between the two.

        The other three `cut_` methods use the same order: (the part of this `size`, the rest).
        """
        return self._replace(h=size), self._replace(y=self.y + size + gap, h=self.h - size - gap)

    def cut_bottom(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        return self._replace(y=self.bottom - size, h=size), self._replace(h=self.h - size - gap)

    def cut_left(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        return self._replace(w=size), self._replace(x=self.x + size + gap, w=self.w - size - gap)

    def cut_right(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        return self._replace(x=self.right - size, w=size), self._replace(w=self.w - size - gap)

    def columns(self, count: int, gap: float = GAP) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / count
        return [Box(self.x + index * (w + gap), self.y, w, self.h) for index in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list["Box"]:
        h = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + index * (h + gap), self.w, h) for index in range(count)]


class Viewport(NamedTuple):
    """A mapping from a game's own coordinates to the screen.

    `x` and `y` are the screen position of the game's (0, 0). `unit` is the size of one game unit.
    """

    x: float
    y: float
    unit: float

    @classmethod
    def fit_into(cls, box: Box, width: float, height: float) -> "Viewport":
        """Return the viewport that shows a `width` by `height` area as large as fits in `box`."""
        unit = min(box.w / width, box.h / height)
        return cls(*Box.around(box.centre, width * unit, height * unit)[:2], unit)

    def point(self, x: float, y: float) -> Point:
        """Convert a point in game coordinates to a point on the screen."""
        return self.x + x * self.unit, self.y + y * self.unit

    def box(self, x: float, y: float, w: float, h: float) -> Box:
        """Convert a rectangle in game coordinates to a box on the screen."""
        return Box(self.x + x * self.unit, self.y + y * self.unit, w * self.unit, h * self.unit)

    def back(self, point: Point) -> Point:
        """Convert a point on the screen to game coordinates."""
        return (point[0] - self.x) / self.unit, (point[1] - self.y) / self.unit
