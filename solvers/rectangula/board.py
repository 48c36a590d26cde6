"""A Rectangula board, and the geometry of its rectangles."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, compress
from typing import Any, NamedTuple, TypeAlias

from solvers.arguments import check_integer
from solvers.cells import Cell, cell_name, cells_text

MAX_SIDE = 200
UNKNOWN = -1  # the area of a ? clue

Bounds: TypeAlias = tuple[int, int, int, int]  # a Rect as a plain tuple, which is quicker to make


class Rect(NamedTuple):
    """A rectangle of cells, given by its top left cell and its size."""

    row: int
    col: int
    width: int
    height: int

    @property
    def corner(self) -> Cell:
        return self.row, self.col

    @property
    def far_corner(self) -> Cell:
        return self.row + self.height - 1, self.col + self.width - 1

    @property
    def area(self) -> int:
        return self.width * self.height


class Clue(NamedTuple):
    """A number on the board: the area of its rectangle. For a "?" clue, `area` is UNKNOWN."""

    row: int
    col: int
    area: int

    @property
    def cell(self) -> Cell:
        return self.row, self.col


Spot: TypeAlias = Clue | Cell  # a clue or a cell that needs a rectangle


class Board(NamedTuple):
    """A puzzle: its size and its clues."""

    rows: int
    cols: int
    clues: tuple[Clue, ...]  # sorted from left to right, row by row

    @classmethod
    def from_grid(cls, grid: Any) -> "Board":
        """Read rows of whole numbers, with 0 for a blank and "?" for an unknown area."""
        if not isinstance(grid, list | tuple):
            raise TypeError(f"a board must be a list of rows, not {grid!r:.40}")
        for row, line in enumerate(grid):
            if not isinstance(line, list | tuple):
                raise TypeError(f"row {row + 1} must be a list of numbers, not {line!r:.40}")
            if len(line) != len(grid[0]):
                raise ValueError(
                    f"row {row + 1} has {cells_text(len(line))}, but row 1 has {len(grid[0])}"
                )
        rows, cols = len(grid), len(grid[0]) if grid else 0
        check_size(rows, cols)
        cells = list(chain.from_iterable(grid))
        if set(map(type, cells)) != {int} or min(cells) < 0:
            cells = [_read_area(value, divmod(index, cols)) for index, value in enumerate(cells)]
        places = compress(range(len(cells)), cells)
        triples = [(at // cols, at % cols, cells[at]) for at in places]
        # `tuple.__new__` makes a Clue twice as quickly as calling the class does.
        return cls(rows, cols, tuple(map(partial(tuple.__new__, Clue), triples)))

    def to_grid(self) -> list[list[int | str]]:
        grid: list[list[int | str]] = [[0] * self.cols for _ in range(self.rows)]
        for row, col, area in self.clues:
            grid[row][col] = "?" if area == UNKNOWN else area
        return grid

    @property
    def area(self) -> int:
        return self.rows * self.cols

    @property
    def whole(self) -> Rect:
        return Rect(0, 0, self.cols, self.rows)

    def has_on_it(self, rect: Bounds) -> bool:
        top, left, width, height = rect
        return 0 <= top < top + height <= self.rows and 0 <= left < left + width <= self.cols

    def list_clues(self, rect: Bounds) -> list[Clue]:
        return [clue for clue in self.clues if holds(rect, clue.cell)]

    @property
    def clue_total(self) -> int:
        areas = [clue.area for clue in self.clues]
        return sum(areas) - UNKNOWN * areas.count(UNKNOWN)

    @property
    def unknowns(self) -> int:
        return [clue.area for clue in self.clues].count(UNKNOWN)

    @property
    def must_be_covered(self) -> bool:
        """Whether every cell must be covered: true if the clues sum to `area`, or any is a "?"."""
        return self.clue_total == self.area or self.unknowns > 0


def _read_area(value: object, cell: Cell) -> int:
    if isinstance(value, str) and value == "?":
        return UNKNOWN
    return check_integer(value, f"the clue at {cell_name(cell)} (row {cell[0] + 1})")


def check_size(rows: int, cols: int, limit: int = MAX_SIDE, where: str = "") -> None:
    if max(rows, cols) > limit:
        raise ValueError(
            f"a board of {rows} x {cols} is over the limit of {limit} x {limit}{where}"
        )


def area_text(area: int) -> str:
    return "?" if area == UNKNOWN else str(area)


def spot_name(spot: Spot) -> str:
    """Return a name to show to the player: "the 6 at C4" for a clue, and "C4" for a cell."""
    if isinstance(spot, Clue):
        return f"the {area_text(spot.area)} at {cell_name(spot.cell)}"
    return cell_name(spot)


def rect_name(rect: Rect) -> str:
    top, left, width, height = rect
    first, last = cell_name((top, left)), cell_name((top + height - 1, left + width - 1))
    return first if first == last else f"{first}:{last}"


def cells_of(rect: Bounds) -> Iterator[Cell]:
    top, left, width, height = rect
    return ((row, col) for row in range(top, top + height) for col in range(left, left + width))


def holds(rect: Bounds, cell: Cell) -> bool:
    (top, left, width, height), (row, col) = rect, cell
    return top <= row < top + height and left <= col < left + width


def overlap(a: Rect, b: Rect) -> bool:
    in_rows = a.row < b.row + b.height and b.row < a.row + a.height
    return in_rows and a.col < b.col + b.width and b.col < a.col + a.width


def contains(outer: Rect, inner: Rect) -> bool:
    return holds(outer, inner.corner) and holds(outer, inner.far_corner)


def shared_part(a: Rect, b: Rect) -> Rect:
    """Return the rectangle that two overlapping rectangles have in common."""
    top, left = max(a.row, b.row), max(a.col, b.col)
    bottom, right = min(a.row + a.height, b.row + b.height), min(a.col + a.width, b.col + b.width)
    return Rect(top, left, right - left, bottom - top)


def spanning(*cells: Cell) -> Rect:
    """Return the smallest rectangle that contains all these cells."""
    rows, cols = zip(*cells, strict=True)
    return Rect(min(rows), min(cols), max(cols) - min(cols) + 1, max(rows) - min(rows) + 1)


def shapes(area: int, rows: int, cols: int) -> list[tuple[int, int]]:
    """List every (width, height) with this area that fits on a board of this size."""
    heights = range(max(1, (area + cols - 1) // cols), min(area, rows) + 1)
    return [(area // high, high) for high in heights if area % high == 0]
