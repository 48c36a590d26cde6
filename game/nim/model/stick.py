"""A stick of Nim as an animated piece."""

from game.engine.model.entity import Look
from game.engine.model.piece import Piece, ease_out


class Stick(Piece):
    """One stick, drawn as a match. The stick rises and fades when a player takes it."""

    def __init__(self, x: float, y: float, height: float) -> None:
        super().__init__(x, y, min(34, height / 5), height, Look("stick", "wood"))

    def pose(self, progress: float) -> None:
        super().pose(progress)
        if self.leaving:
            self.y -= 0.25 * self.height * ease_out(progress)
            self.look.opacity = 1 - progress
