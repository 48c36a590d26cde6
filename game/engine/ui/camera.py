"""Zoom and pan, for large boards and trees."""

import math
from functools import partial

from game.engine.ui.actions import MIDDLE, Action, Away, Commands, Event, Phase, Pointer, Wheel
from game.engine.ui.geometry import Box, Point, Viewport

ZOOM_IN = Action("ZOOM_IN", "ctrl++", repeats=True)
ZOOM_OUT = Action("ZOOM_OUT", "ctrl+-", repeats=True)
ZOOM_FIT = Action("ZOOM_FIT", "ctrl+0")
PAN_UP = Action("PAN_UP", "ctrl+up", repeats=True)
PAN_DOWN = Action("PAN_DOWN", "ctrl+down", repeats=True)
PAN_LEFT = Action("PAN_LEFT", "ctrl+left", repeats=True)
PAN_RIGHT = Action("PAN_RIGHT", "ctrl+right", repeats=True)

GLIDE_SECONDS = 0.35
PAN_STEP = 80
PANS = {
    PAN_LEFT: (-1, 0),
    PAN_RIGHT: (1, 0),
    PAN_UP: (0, -1),
    PAN_DOWN: (0, 1),
}


class Camera:
    """It starts by fitting the content, at a scale between `least` and `most`."""

    zoom_step = 1.25

    def __init__(self, least: float = 0, most: float = math.inf, closest: float = 72) -> None:
        self.least, self.most, self.closest = least, most, closest
        self.box = Box(0, 0, 1, 1)
        self.size: Point = (1, 1)
        self.centre: Point = (0, 0)
        self._chosen: float | None = None  # the unit, once the player has zoomed
        self._grip: Point | None = None

    @property
    def _fitting(self) -> float:
        return max(0.01, min(self.box.w / self.size[0], self.box.h / self.size[1], self.most))

    @property
    def unit(self) -> float:
        wanted = self.least if self._chosen is None else min(self._chosen, self.closest)
        return max(self._fitting, wanted)

    @property
    def units(self) -> Point:
        """The scale across, and the scale down."""
        return self.unit, self.unit

    def content_at(self, at: Point) -> Point:
        """The point of the content that is at a point of the screen."""
        (x, y), (across, down) = self.box.centre, self.units
        return self.centre[0] + (at[0] - x) / across, self.centre[1] + (at[1] - y) / down

    @property
    def view(self) -> Viewport:
        unit, (x, y) = self.unit, self.box.centre
        return Viewport(x - self.centre[0] * unit, y - self.centre[1] * unit, unit)

    def frame(self, box: Box, width: float, height: float) -> Viewport:
        self.box, self.size = box, (max(1, width), max(1, height))
        self.look_at(self.centre)
        return self.view

    def look_at(self, centre: Point) -> None:
        """As near as it can without showing more than the content."""
        x, y = (
            min(max(at, min(half, size / 2)), max(size - half, size / 2))
            for at, size, half in zip(centre, self.size, self._half_extent(), strict=True)
        )
        self.centre = x, y

    def reveal(self, point: Point, margin: float = 1) -> None:
        x, y = (
            min(max(centre, at - max(0, half - margin)), at + max(0, half - margin))
            for centre, at, half in zip(self.centre, point, self._half_extent(), strict=True)
        )
        self.look_at((x, y))

    def include(self, part: Box) -> None:
        """Move and zoom out no more than is needed to show this part of the content."""
        if self._chosen:
            self._chosen = min(self._chosen, self.box.w / part.w, self.box.h / part.h)
        self.reveal((part.right, part.bottom), margin=0)
        self.reveal((part.x, part.y), margin=0)

    def _half_extent(self) -> Point:
        across, down = self.units
        return self.box.w / 2 / across, self.box.h / 2 / down

    def zoom(self, notches: float, at: Point | None = None) -> None:
        at = at or self.box.centre
        held = self.content_at(at)
        self._chosen = self.unit * self.zoom_step ** min(max(notches, -10), 10)
        self._hold(held, at)

    def glide(self, unit: float, centre: Point, seconds: float) -> bool:
        """Ease towards a scale and a place. Return whether it is still on its way."""
        share = 1 - math.exp(-seconds / GLIDE_SECONDS)
        before, unit = (self.unit, *self.centre), max(unit, self._fitting)
        is_near = abs(unit / self.unit - 1) < 0.004
        self._chosen = unit if is_near else self.unit * (unit / self.unit) ** share
        x, y = self.centre
        self.look_at((x + (centre[0] - x) * share, y + (centre[1] - y) * share))
        return math.dist(before, (self.unit, *self.centre)) > 0.002

    def fit(self) -> None:
        self._chosen = 0

    def has_more(self, dx: int, dy: int) -> bool:
        """Whether some of the content lies out of sight that way."""
        axis = abs(dy)
        ahead = self.size[axis] - self.centre[axis] if dx + dy > 0 else self.centre[axis]
        return ahead > self._half_extent()[axis] + 0.05

    def pan(self, dx: int, dy: int) -> None:
        x, y = self.box.centre
        self.look_at(self.content_at((x + dx * PAN_STEP, y + dy * PAN_STEP)))

    def _hold(self, point: Point, at: Point) -> None:
        """Put a point of the content at a point of the screen."""
        (x, y), (across, down) = self.box.centre, self.units
        self.look_at((point[0] + (x - at[0]) / across, point[1] + (y - at[1]) / down))

    def commands(self) -> Commands:
        zoomed = self.unit > self._fitting
        return {
            ZOOM_IN: partial(self.zoom, 1) if self.unit < self.closest else None,
            ZOOM_OUT: partial(self.zoom, -1) if zoomed else None,
            ZOOM_FIT: self.fit if zoomed else None,
            **{
                action: partial(self.pan, *way) if self.has_more(*way) else None
                for action, way in PANS.items()
            },
        }

    def handle(self, event: Event) -> bool:
        match event:
            case Wheel(at, notches) if self.box.contains(at):
                self.zoom(notches, at)
            case Pointer(Phase.DOWN, at, button) if button == MIDDLE and self.box.contains(at):
                self._grip = self.content_at(at)
            case Pointer(Phase.MOVE, at) if self._grip:
                self._hold(self._grip, at)
            case Pointer(Phase.UP) | Away() if self._grip:
                self._grip = None
                return False
            case _:
                return False
        return True
