"""The board of a tour, and how a knight moves on it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solvers.arguments import check_bool, check_integer
from solvers.cells import Cell, cell_name
from solvers.knight.plain import JUMPS

MAX_SQUARES = 1_000_000
MAX_SHAPED_SIDE = 30


class Jump(NamedTuple):
    """One move of a tour: its square, and its number in the tour, counted from 1."""

    row: int
    col: int
    number: int

    @property
    def square(self) -> Cell:
        return self.row, self.col


class TourSpec(NamedTuple):
    """The tour that is wanted: the size and holes of its board, and any conditions on it."""

    rows: int
    cols: int
    closed: bool = False  # whether the last square must be one jump from the first
    holes: frozenset[Cell] = frozenset()
    givens: tuple[Jump, ...] = ()  # the moves that the puzzle shows at the start, in order

    @classmethod
    def from_arguments(cls, rows: Any, cols: Any, closed: Any, holes: Any = ()) -> "TourSpec":
        """Make a `TourSpec`. If an argument is not valid, raise an error that names it."""
        spec = cls(
            check_integer(rows, "rows"), check_integer(cols, "cols"), check_bool(closed, "closed")
        )
        if spec.squares > MAX_SQUARES:
            raise ValueError(f"{rows} x {cols} is over the limit of {MAX_SQUARES:,} squares")
        if not isinstance(holes, list | tuple | set | frozenset):
            raise TypeError(f"holes must be a list of (row, col) pairs, not {holes!r:.40}")
        if holes and max(rows, cols) > MAX_SHAPED_SIDE:
            side = MAX_SHAPED_SIDE
            raise ValueError(f"{rows} x {cols} is over the limit of {side} x {side} with holes")
        return spec._replace(holes=frozenset(spec._check_cell(hole, "hole") for hole in holes))

    @property
    def squares(self) -> int:
        return self.rows * self.cols - len(self.holes)

    @property
    def is_shaped(self) -> bool:
        """Whether the board has holes or required moves (`givens`).

        Such a board may need a search to prove that it has no tour.
        """
        return bool(self.holes or self.givens)

    def all_squares(self) -> Iterator[Cell]:
        """Yield every square that is not a hole, row by row."""
        cells = (divmod(index, self.cols) for index in range(self.rows * self.cols))
        return (cell for cell in cells if cell not in self.holes)

    def allows(self, square: Cell, number: int) -> bool:
        """Whether move `number` may be on `square`, if the tour must make the moves in `givens`."""
        return all((given.square == square) == (given.number == number) for given in self.givens)

    def check_start(self, start: Any) -> Cell:
        square = self._check_cell(start, "start")
        if square in self.holes:
            raise ValueError(f"the start {cell_name(square)}, or {square}, is a hole")
        return square

    def _check_cell(self, cell: Any, what: str) -> Cell:
        if not isinstance(cell, tuple | list) or len(cell) != 2:
            raise TypeError(f"a {what} must be a (row, col) pair, not {cell!r:.40}")
        row = check_integer(cell[0], f"the {what}'s row")
        col = check_integer(cell[1], f"the {what}'s column")
        if row >= self.rows or col >= self.cols:
            raise ValueError(
                f"the {what} {cell_name((row, col))}, or ({row}, {col}), is off the {self.rows} "
                f"x {self.cols} board"
            )
        return row, col

    def jumps(self, square: Cell) -> Iterator[Cell]:
        for down, right in JUMPS:
            row, col = square[0] + down, square[1] + right
            if 0 <= row < self.rows and 0 <= col < self.cols and (row, col) not in self.holes:
                yield row, col

    def is_done(self, path: Sequence[Cell]) -> bool:
        if not path or len(path) != self.squares:
            return False
        return not self.closed or path[0] in self.jumps(path[-1])

    def number_squares(self, path: Sequence[Cell]) -> list[list[int]]:
        """Return a grid with the move's number on each square of the path, and 0 elsewhere."""
        grid = [[0] * self.cols for _ in range(self.rows)]
        for number, (row, col) in enumerate(path, 1):
            grid[row][col] = number
        return grid


def is_jump(start: Cell, end: Cell) -> bool:
    return abs((start[0] - end[0]) * (start[1] - end[1])) == 2


def colour(square: Cell) -> int:
    return (square[0] + square[1]) % 2
