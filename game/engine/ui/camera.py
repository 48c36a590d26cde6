"""Zooming and moving the view, for large boards and trees."""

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

GLIDE_SECONDS = 0.35  # in this time, `Camera.glide` moves about two thirds of the distance
PAN_DISTANCE = 80  # how far one key press moves the view, in layout units
PANS = {
    PAN_LEFT: (-1, 0),
    PAN_RIGHT: (1, 0),
    PAN_UP: (0, -1),
    PAN_DOWN: (0, 1),
}


class Camera:
    """Chooses which part of some content, such as a board, is visible in a box on the screen.

    `unit` is the size on the screen of one unit of the content, such as one cell. At first the
    content is fitted to the box, with `unit` between `least` and `most`. The player can zoom in
    until `unit` equals `closest`.
    """

    zoom_step = 1.25  # one step of the mouse wheel multiplies the zoom by this

    def __init__(self, least: float = 0, most: float = math.inf, closest: float = 72) -> None:
        self.least, self.most, self.closest = least, most, closest
        self.box = Box(0, 0, 1, 1)
        self.size: Point = (1, 1)  # the width and height of the content
        self.centre: Point = (0, 0)  # the point of the content that is in the middle of the box
        # The cell size (`unit`) that the player zoomed to, if any.
        self._chosen_unit: float | None = None
        self._drag_point: Point | None = None  # the point of the content that the mouse is dragging

    @property
    def _fitting(self) -> float:
        """The size on the screen of one cell (`unit`) at which all the content fits in the box."""
        return max(0.01, min(self.box.w / self.size[0], self.box.h / self.size[1], self.most))

    @property
    def unit(self) -> float:
        """The current size on the screen of one unit of the content."""
        wanted = self.least if self._chosen_unit is None else min(self._chosen_unit, self.closest)
        return max(self._fitting, wanted)

    @property
    def units(self) -> Point:
        """The width and height on the screen of one cell. They differ only in a subclass."""
        return self.unit, self.unit

    def content_at(self, at: Point) -> Point:
        """Return the point of the content that is shown at the screen point `at`."""
        (x, y), (across, down) = self.box.centre, self.units
        return self.centre[0] + (at[0] - x) / across, self.centre[1] + (at[1] - y) / down

    @property
    def view(self) -> Viewport:
        unit, (x, y) = self.unit, self.box.centre
        return Viewport(x - self.centre[0] * unit, y - self.centre[1] * unit, unit)

    def frame(self, box: Box, width: float, height: float) -> Viewport:
        """Set the box on the screen and the size of the content, and return the viewport."""
        self.box, self.size = box, (max(1, width), max(1, height))
        self.look_at(self.centre)
        return self.view

    def look_at(self, centre: Point) -> None:
        """Centre the view on a point, or as near as possible without going past the edges."""
        x, y = (
            min(max(at, min(half, size / 2)), max(size - half, size / 2))
            for at, size, half in zip(centre, self.size, self._half_extent(), strict=True)
        )
        self.centre = x, y

    def reveal(self, point: Point, margin: float = 1) -> None:
        """Move the view just enough to show `point`, with `margin` content units around it."""
        x, y = (
            min(max(centre, at - max(0, half - margin)), at + max(0, half - margin))
            for centre, at, half in zip(self.centre, point, self._half_extent(), strict=True)
        )
        self.look_at((x, y))

    def include(self, part: Box) -> None:
        """Move and zoom out just enough to show this part of the content."""
        if self._chosen_unit:
            self._chosen_unit = min(self._chosen_unit, self.box.w / part.w, self.box.h / part.h)
        self.reveal((part.right, part.bottom), margin=0)
        self.reveal((part.x, part.y), margin=0)

    def _half_extent(self) -> Point:
        """Return half of the visible width and height, in content units."""
        across, down = self.units
        return self.box.w / 2 / across, self.box.h / 2 / down

    def zoom(self, notches: float, at: Point | None = None) -> None:
        """Zoom in by `notches` steps of the mouse wheel. A negative number zooms out.

        The content at the screen point `at` does not move.
        """
        at = at or self.box.centre
        held = self.content_at(at)
        self._chosen_unit = self.unit * self.zoom_step ** min(max(notches, -10), 10)
        self._pin(held, at)

    def glide(self, unit: float, centre: Point, seconds: float) -> bool:
        """Move smoothly towards the zoom `unit` and `centre`. Return whether the view changed."""
        fraction = 1 - math.exp(-seconds / GLIDE_SECONDS)
        before, unit = (self.unit, *self.centre), max(unit, self._fitting)
        is_near = abs(unit / self.unit - 1) < 0.004
        self._chosen_unit = unit if is_near else self.unit * (unit / self.unit) ** fraction
        x, y = self.centre
        self.look_at((x + (centre[0] - x) * fraction, y + (centre[1] - y) * fraction))
        return math.dist(before, (self.unit, *self.centre)) > 0.002

    def fit(self) -> None:
        """Zoom out until all of the content is visible."""
        self._chosen_unit = 0

    def has_more(self, dx: int, dy: int) -> bool:
        """Return whether some content is out of view in the direction (dx, dy)."""
        axis = abs(dy)
        ahead = self.size[axis] - self.centre[axis] if dx + dy > 0 else self.centre[axis]
        return ahead > self._half_extent()[axis] + 0.05

    def pan(self, dx: int, dy: int) -> None:
        x, y = self.box.centre
        self.look_at(self.content_at((x + dx * PAN_DISTANCE, y + dy * PAN_DISTANCE)))

    def _pin(self, point: Point, at: Point) -> None:
        """Move the view so that `point` of the content is at the screen point `at`."""
        (x, y), (across, down) = self.box.centre, self.units
        self.look_at((point[0] + (x - at[0]) / across, point[1] + (y - at[1]) / down))

    def commands(self) -> Commands:
        zoomed = self.unit > self._fitting
        return {
            ZOOM_IN: partial(self.zoom, 1) if self.unit < self.closest else None,
            ZOOM_OUT: partial(self.zoom, -1) if zoomed else None,
            ZOOM_FIT: self.fit if zoomed else None,
            **{
                action: partial(self.pan, *direction) if self.has_more(*direction) else None
                for action, direction in PANS.items()
            },
        }

    def handle(self, event: Event) -> bool:
        """Zoom with the wheel, and drag with the middle button. Return whether `event` was used."""
        match event:
            case Wheel(at, notches) if self.box.contains(at):
                self.zoom(notches, at)
            case Pointer(Phase.DOWN, at, button) if button == MIDDLE and self.box.contains(at):
                self._drag_point = self.content_at(at)
            case Pointer(Phase.MOVE, at) if self._drag_point:
                self._pin(self._drag_point, at)
            case Pointer(Phase.UP) | Away() if self._drag_point:
                self._drag_point = None
                return False
            case _:
                return False
        return True
