"""Boxes, and ways of cutting them up. Layout is done with these, afresh for every frame."""

from typing import NamedTuple, TypeAlias

from game.engine.ui.theme import GAP

Point: TypeAlias = tuple[float, float]
NOWHERE: Point = (-1.0, -1.0)


class Box(NamedTuple):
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
        in_line = self.x < other.right and other.x < self.right
        return in_line and self.y < other.bottom and other.y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def cut_top(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        """The piece that is cut off, and the rest. The other three cuts do the same."""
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
    """Where a game's own units lie on the screen."""

    x: float
    y: float
    unit: float

    @classmethod
    def fitting(cls, box: Box, width: float, height: float) -> "Viewport":
        unit = min(box.w / width, box.h / height)
        return cls(*Box.around(box.centre, width * unit, height * unit)[:2], unit)

    def point(self, x: float, y: float) -> Point:
        return self.x + x * self.unit, self.y + y * self.unit

    def box(self, x: float, y: float, w: float, h: float) -> Box:
        return Box(self.x + x * self.unit, self.y + y * self.unit, w * self.unit, h * self.unit)

    def back(self, point: Point) -> Point:
        return (point[0] - self.x) / self.unit, (point[1] - self.y) / self.unit
