"""Zoom and pan for a tree, whose columns may need far more zoom than its rows."""

from typing import Any

from game.engine.ui.camera import Camera
from game.engine.ui.geometry import Box, Point
from game.playback.model.tree import TreeDiagram
from game.playback.ui.tree_picture import TreeScale

ZOOMED_ROW = 46
MOST_ZOOM = 1e9  # past that, a float cannot say where a column is


class TreeCamera(Camera):
    """Its `unit` is the zoom, which is 1 when the whole tree is in sight."""

    zoom_step = 1.6
    _widest_column = _tallest_row = 1.0

    @property
    def _fitting(self) -> float:
        return 1

    @property
    def _whole(self) -> Point:
        """The scales at which the whole tree is in sight."""
        across, down = self.box.w / self.size[0], self.box.h / self.size[1]
        return min(across, self._widest_column), min(down, self._tallest_row)

    @property
    def units(self) -> Point:
        across, down = self._whole
        tallest = max(down, ZOOMED_ROW)
        return min(across * self.unit, self._widest_column), min(down * self.unit, tallest)

    def frame_tree(self, box: Box, diagram: TreeDiagram[Any]) -> TreeScale:
        self._widest_column, self._tallest_row = diagram.widest_column, diagram.tallest_row
        self.box, self.size = box, (diagram.columns, diagram.rows)
        across, down = self._whole
        self.closest = min(MOST_ZOOM, max(self._widest_column / across, ZOOMED_ROW / down))
        self.look_at(self.centre)
        (x, y), (across, down) = self.centre, self.units
        return TreeScale(box.w / 2 - x * across, box.h / 2 - y * down, across, down, box.w, box.h)
