"""The ways in which a student's list, set or dict can store the moves of a search."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, ClassVar, TypeAlias, TypeGuard

from game.watcher.model.board.placement import Placement
from game.watcher.model.values import Entries
from solvers.cells import Cell

Contents: TypeAlias = tuple[Any, ...]  # a copy of a list, set or dict, as nested tuples
# The items in a student's variable. Each is a move or a part of a move, such as one filled cell.
# An item keeps the same key until it is removed.
Writes: TypeAlias = dict[Hashable, Placement]

MAX_SIDE = 100  # the maximum number of rows or columns of a board
# The orders in which four numbers may describe a rectangle. t: top, l: left, w: width, h: height,
# b: last row, r: last column, B: last row + 1, R: last column + 1.
FIELD_ORDERS = ("tlwh", "tlhw", "ltwh", "tlbr", "tlBR", "ltrb", "ltRB", "tblr", "tBlR", "lrtb")


class GridReading(ABC):
    """One way to interpret a student's list, set or dict as moves on a grid."""

    has_whole_placements: ClassVar[bool] = False  # True if each item is a complete move

    @abstractmethod
    def find_writes(self, contents: Contents) -> Writes:
        """Return the moves, or parts of moves, that `contents` holds."""

    def get_part_in_use(self, contents: Contents, depth: int) -> Contents:
        """Return the part of `contents` that is valid for a call at this recursion depth."""
        return contents


@dataclass
class Grid(GridReading):
    """A value for every cell. A cell shows a move if it is not blank, and differs from `givens`."""

    blank: Any  # the value of an empty cell
    givens: dict[Cell, Any]  # the values that were in the grid before the search
    cols: int = 0  # the number of columns if one list holds all the cells. Otherwise it is 0

    def find_writes(self, contents: Contents) -> Writes:
        return {
            (cell, value): Placement((cell,), make_label(value))
            for cell, value in read_grid(contents, self.cols).items()
            if value != self.blank and value != self.givens.get(cell, self.blank)
        }


class Items(GridReading):
    """A collection that gains an item for each move, such as a list, a set or a dict."""

    def find_writes(self, contents: Contents) -> Writes:
        writes: Writes = {}
        times: Counter[Any] = Counter()
        for item in contents:
            times[item] += 1
            parts = item if isinstance(contents, Entries) else (item, None)
            writes[item, times[item]] = self.read_item(*parts)
        return writes

    @abstractmethod
    def read_item(self, item: Any, value: Any) -> Placement:
        """Return the cells that an item fills. There are none if the item has the wrong form.

        For a dict, `item` is a key and `value` is its value. Otherwise `value` is None.
        """


@dataclass
class Cells(Items):
    """A collection in which each item is one cell, as a pair of numbers."""

    first: int = 0  # the number of the first row and column: 0 or 1
    col_first: bool = False

    def read_item(self, item: Any, value: Any) -> Placement:
        if not are_numbers(item, 2):
            return Placement(())
        row, col = reversed(item) if self.col_first else item
        return Placement(((row - self.first, col - self.first),), make_label(value))


class Groups(Items):
    """A collection in which each item lists all the cells of one move."""

    has_whole_placements = True

    def read_item(self, item: Any, value: Any) -> Placement:
        for part in (value, item):
            if isinstance(part, tuple) and part and all(are_numbers(cell, 2) for cell in part):
                return Placement(tuple(sorted(part)))
        return Placement(())


@dataclass
class Rectangles(Items):
    """A collection in which each item is one rectangle, as four numbers."""

    order: str  # one of FIELD_ORDERS
    has_whole_placements = True

    def read_item(self, item: Any, value: Any) -> Placement:
        numbers = value if are_numbers(value, 4) else item
        if not are_numbers(numbers, 4) or max(map(abs, numbers)) > MAX_SIDE:
            return Placement(())
        field = dict(zip(self.order, numbers, strict=True))
        return Placement(tuple(product(_find_span(field, "thbB"), _find_span(field, "lwrR"))))


@dataclass
class Remaining(GridReading):
    """A collection of the squares that are still free. Each missing square is a move."""

    squares: tuple[Cell, ...]

    def find_writes(self, contents: Contents) -> Writes:
        free = set(contents)
        return {square: Placement((square,)) for square in self.squares if square not in free}


@dataclass
class Queens(GridReading):
    """A list that holds the column of the queen in each row."""

    is_overwritten: bool  # True if the list's size is fixed, so unused rows may hold old values
    has_whole_placements = True

    def get_part_in_use(self, contents: Contents, depth: int) -> Contents:
        return contents[:depth] if self.is_overwritten else contents

    def find_writes(self, contents: Contents) -> Writes:
        is_a_column = [type(col) is int and 0 <= col < MAX_SIDE for col in contents]
        cells = enumerate(contents) if all(is_a_column) else ()
        return {cell: Placement((cell,), "Q") for cell in cells}


def are_queens_safe(queens: Writes) -> bool:
    """Return whether no two of the queens share a column or a diagonal."""
    pairs = combinations((write.cells[0] for write in queens.values()), 2)
    return all(abs(a[1] - b[1]) not in (0, abs(a[0] - b[0])) for a, b in pairs)


def _find_span(field: dict[str, int], letters: str) -> range:
    """Return the rows or the columns that a rectangle covers.

    `field` holds the rectangle's numbers by letter, as in {"t": 0, "h": 2, …}. `letters` gives the
    letters for the start, the size, the last index, and the last index + 1: "thbB" for rows.
    """
    start, size, last, past = list(letters)
    if size in field:
        return range(field[start], field[start] + field[size])
    return range(field[start], field[past] if past in field else field[last] + 1)


def are_numbers(item: Any, count: int) -> TypeGuard[tuple[int, ...]]:
    """Return whether `item` is a tuple of exactly `count` integers."""
    return isinstance(item, tuple) and [type(part) for part in item] == [int] * count


def read_grid(contents: Contents, cols: int = 0) -> dict[Cell, Any]:
    """Return the value in each cell, or {} if `contents` is not a grid.

    Pass `cols` if the grid is stored as one flat list.
    """
    if isinstance(contents, Entries):
        return {key: value for key, value in contents if are_numbers(key, 2)}  # type: ignore[misc]
    if cols:
        return {divmod(index, cols): value for index, value in enumerate(contents)}
    if not all(isinstance(line, tuple | str) for line in contents):
        return {}
    return {(r, c): value for r, line in enumerate(contents) for c, value in enumerate(line)}


def make_label(value: Any) -> str:
    """Return the short text to draw in a cell that holds `value`."""
    return "" if value is None or isinstance(value, bool | tuple) else str(value)[:6]
