"""The piece that stands for a stick."""

import math

from game.engine.model.entity import Look
from game.engine.model.piece import Piece, eased


class Stick(Piece):
    """A match of Nim. It changes size on its way between a pile and a player's tray."""

    def __init__(self, x: float, y: float, height: float) -> None:
        super().__init__(x, y, height / 6, height, Look("stick", "wood"))
        self._heights = (height, height)

    def fly_to(self, anchor: tuple[float, float], height: float, seconds: float) -> None:
        if anchor != self.anchor:
            self._heights = (self.height, height)
            self.move_to(anchor, seconds)

    def pose(self, progress: float) -> None:
        super().pose(progress)
        before, after = self._heights
        self.height = before + (after - before) * eased(progress)
        self.width = self.height / 6
        self.y -= 0.06 * abs(self.anchor[0] - self.origin[0]) * math.sin(math.pi * eased(progress))
