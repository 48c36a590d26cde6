"""The tour that somebody asks for: its board, and how a knight moves on it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solvers.arguments import true_or_false, whole_number
from solvers.cells import Cell, cell_name
from solvers.knight.plain import JUMPS

MAX_SQUARES = 1_000_000
MAX_SHAPED_SIDE = 30


class Jump(NamedTuple):
    """A move: a square, and its place in the tour, from 1."""

    row: int
    col: int
    number: int

    @property
    def square(self) -> Cell:
        return self.row, self.col


class TourSpec(NamedTuple):
    """Which tour is wanted."""

    rows: int
    cols: int
    closed: bool = False  # the last square must be a jump from the first
    holes: frozenset[Cell] = frozenset()
    givens: tuple[Jump, ...] = ()  # a puzzle's moves that are known, in their order

    @classmethod
    def checked(cls, rows: Any, cols: Any, closed: Any, holes: Any = ()) -> "TourSpec":
        spec = cls(
            whole_number(rows, "rows"), whole_number(cols, "cols"), true_or_false(closed, "closed")
        )
        if spec.squares > MAX_SQUARES:
            raise ValueError(f"{rows} x {cols} is past the limit of {MAX_SQUARES:,} squares")
        if not isinstance(holes, list | tuple | set | frozenset):
            raise TypeError(f"holes must be a list of (row, col) pairs, not {holes!r:.40}")
        if holes and max(rows, cols) > MAX_SHAPED_SIDE:
            side = MAX_SHAPED_SIDE
            raise ValueError(f"{rows} x {cols} is past the limit of {side} x {side} with holes")
        return spec._replace(holes=frozenset(spec._checked_cell(hole, "hole") for hole in holes))

    @property
    def squares(self) -> int:
        return self.rows * self.cols - len(self.holes)

    @property
    def is_shaped(self) -> bool:
        """If so, no theorem says whether it has a tour."""
        return bool(self.holes or self.givens)

    def all_squares(self) -> Iterator[Cell]:
        """In reading order."""
        cells = (divmod(index, self.cols) for index in range(self.rows * self.cols))
        return (cell for cell in cells if cell not in self.holes)

    def allows(self, square: Cell, number: int) -> bool:
        """Whether the givens let this square be that move."""
        return all((given.square == square) == (given.number == number) for given in self.givens)

    def checked_start(self, start: Any) -> Cell:
        square = self._checked_cell(start, "start")
        if square in self.holes:
            raise ValueError(f"the start {cell_name(square)}, or {square}, is a hole")
        return square

    def _checked_cell(self, cell: Any, what: str) -> Cell:
        if not isinstance(cell, tuple | list) or len(cell) != 2:
            raise TypeError(f"a {what} must be a (row, col) pair, not {cell!r:.40}")
        row = whole_number(cell[0], f"the {what}'s row")
        col = whole_number(cell[1], f"the {what}'s column")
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

    def numbered(self, path: Sequence[Cell]) -> list[list[int]]:
        grid = [[0] * self.cols for _ in range(self.rows)]
        for number, (row, col) in enumerate(path, 1):
            grid[row][col] = number
        return grid


def is_jump(start: Cell, end: Cell) -> bool:
    return abs((start[0] - end[0]) * (start[1] - end[1])) == 2


def colour(square: Cell) -> int:
    return (square[0] + square[1]) % 2
