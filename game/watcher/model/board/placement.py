"""A placement: one move that a student's search makes on a grid."""

from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import Rect


class Placement(NamedTuple):
    """The cells that one move fills, and the text to show in them."""

    cells: tuple[Cell, ...]
    label: str = ""

    @property
    def bounds(self) -> Rect:
        """The smallest rectangle that contains all the cells."""
        rows, cols = zip(*self.cells, strict=True)
        top, left = min(rows), min(cols)
        return Rect(top, left, max(cols) - left + 1, max(rows) - top + 1)

    @property
    def is_rectangle(self) -> bool:
        return self.bounds.width * self.bounds.height == len(self.cells)

    def __str__(self) -> str:
        if len(self.cells) > 2 and self.is_rectangle:
            return f"{min(self.cells)} to {max(self.cells)}"
        more = f" and {len(self.cells) - 3} more" if len(self.cells) > 3 else ""
        return ", ".join(map(str, self.cells[:3])) + more
