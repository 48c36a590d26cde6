"""The cells of a board that no rectangle covers yet, as the bits of one integer."""

from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect


class Floor:
    def __init__(self, board: Board) -> None:
        self._stride = board.cols + 1  # a spare column keeps the rows apart
        self._columns = [0]  # for each height, a rectangle one cell wide
        for _ in range(board.rows):
            self._columns.append(self._columns[-1] << self._stride | 1)
        self._free = 0
        self.toggle(board.whole)

    def toggle(self, rect: Rect) -> None:
        """Cover the rectangle's cells, or uncover them again."""
        top, left, width, height = rect
        column = self._columns[height] << top * self._stride + left
        self._free ^= (column << width) - column

    def corners(self) -> list[Cell]:
        """The free cells with a wall both beside them and above or below. Few fits reach those."""
        free, stride = self._free, self._stride
        bits = free & ~(free << 1 & free >> 1 | free << stride & free >> stride)
        cells = []
        while bits:
            index = bits.bit_length() - 1
            cells.append(divmod(index, stride))
            bits ^= 1 << index
        return cells
