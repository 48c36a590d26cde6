"""The animated pieces that show the complete and incomplete boxes on the board."""

from game.engine.model.entity import Look
from game.engine.model.piece import Piece, ease_out
from solvers.rectangula.board import Rect


class Region(Piece):
    """A rectangle on the board. It grows when placed, and turns red and shrinks when undone."""

    def __init__(self, rect: Rect, colour: str) -> None:
        top, left, width, height = self.rect = rect
        super().__init__(left + width / 2, top + height / 2, width, height, Look("region", colour))

    def leave(self, seconds: float, *, undone: bool = False) -> None:
        if undone:
            self.look.colour = "red"
        super().leave(seconds)

    def pose(self, progress: float) -> None:
        presence = 1 - progress**2 if self.leaving else ease_out(progress)
        shrunk = 0.6 * (1 - presence)
        self.width, self.height = self.rect.width - shrunk, self.rect.height - shrunk
        self.look.opacity = presence


class Note(Region):
    """A dotted box that marks cells that a clue is sure to have."""

    layer = 1

    def __init__(self, rect: Rect) -> None:
        super().__init__(rect, "dim")
        self.look.shape = "note"
