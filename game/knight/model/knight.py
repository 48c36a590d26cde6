"""The knight as an animated piece on the board."""

import math

from game.engine.model.entity import Look
from game.engine.model.piece import Piece, ease_out


class Knight(Piece):
    """The knight piece. During a jump it rises in an arc and grows, as if nearer to the viewer."""

    layer = 1

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y, 0.8, 0.8, Look("knight"))
        self.ground = x, y  # the point on the board under the knight, even during a jump

    def pose(self, progress: float) -> None:
        super().pose(progress)
        lift = math.sin(math.pi * ease_out(progress)) if self.origin != self.anchor else 0
        self.ground = self.x, self.y
        self.y -= 0.8 * lift
        self.width = self.height = 0.8 + 0.2 * lift
