"""The piece of the default grid view."""

from game.engine.model.entity import Look
from game.engine.model.piece import Piece, eased
from solvers.cells import Cell

SIZE = 0.72  # of a cell


class Token(Piece):
    """A value in a cell. It swells into place, and shrinks away."""

    def __init__(self, cell: Cell, value: str) -> None:
        row, col = cell
        super().__init__(col + 0.5, row + 0.5, SIZE, SIZE, Look("token", "cyan", value))

    def pose(self, progress: float) -> None:
        super().pose(progress)
        self.width = self.height = SIZE * (1 - progress if self.leaving else eased(progress))
