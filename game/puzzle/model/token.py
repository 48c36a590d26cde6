"""The piece that `TokenView` draws on its grid."""

from game.engine.model.entity import Look
from game.engine.model.piece import Piece, ease_out
from solvers.cells import Cell

SIZE = 0.72  # a token's width, as a fraction of a cell


class Token(Piece):
    """A value in a cell. It grows when it appears, and shrinks when it is removed."""

    def __init__(self, cell: Cell, value: str) -> None:
        row, col = cell
        super().__init__(col + 0.5, row + 0.5, SIZE, SIZE, Look("token", "cyan", value))

    def pose(self, progress: float) -> None:
        super().pose(progress)
        self.width = self.height = SIZE * (1 - progress if self.leaving else ease_out(progress))
