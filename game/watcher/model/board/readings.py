"""The ways in which a container can hold a search's placements."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, ClassVar, TypeAlias, TypeGuard

from game.watcher.model.board.placement import Placement
from game.watcher.model.values import Entries
from solvers.cells import Cell

Contents: TypeAlias = tuple[Any, ...]  # a copy of a container, as nested tuples
# A *write* is a placement or a part of one. Its key lasts for as long as it does.
Writes: TypeAlias = dict[Hashable, Placement]

LONGEST_SIDE = 100
# The fields of a rectangle: t and l its top and left; w and h its size; b and r its last row and
# column; B and R the ones just past those.
FIELD_ORDERS = ("tlwh", "tlhw", "ltwh", "tlbr", "tlBR", "ltrb", "ltRB", "tblr", "tBlR", "lrtb")


class GridReading(ABC):
    whole: ClassVar[bool] = False  # each write is a placement; else several may make up one

    @abstractmethod
    def writes(self, contents: Contents) -> Writes: ...

    def part_in_use(self, contents: Contents, depth: int) -> Contents:
        """For a call that has so many of its own function above it."""
        return contents


@dataclass
class Grid(GridReading):
    """A value for every cell. A write is one that is neither blank nor given."""

    blank: Any
    givens: dict[Cell, Any]
    cols: int = 0  # of a grid that is kept as one flat list

    def writes(self, contents: Contents) -> Writes:
        return {
            (cell, value): Placement((cell,), label_of(value))
            for cell, value in grid_cells(contents, self.cols).items()
            if value != self.blank and value != self.givens.get(cell, self.blank)
        }


class Items(GridReading):
    """Things that are collected. We need not know what they are to see that one is left behind."""

    def writes(self, contents: Contents) -> Writes:
        writes: Writes = {}
        times: Counter[Any] = Counter()
        for item in contents:
            times[item] += 1
            parts = item if isinstance(contents, Entries) else (item, None)
            writes[item, times[item]] = self.write_of(*parts)
        return writes

    def write_of(self, item: Any, value: Any) -> Placement:
        """It has no cells if the item is not of the kind that is looked for."""
        return Placement(())


@dataclass
class Cells(Items):
    first: int = 0  # what rows and columns count from
    col_first: bool = False

    def write_of(self, item: Any, value: Any) -> Placement:
        if not are_numbers(item, 2):
            return Placement(())
        row, col = reversed(item) if self.col_first else item
        return Placement(((row - self.first, col - self.first),), label_of(value))


class Groups(Items):
    """Each item lists the cells of one write."""

    whole = True

    def write_of(self, item: Any, value: Any) -> Placement:
        for part in (value, item):
            if isinstance(part, tuple) and part and all(are_numbers(cell, 2) for cell in part):
                return Placement(tuple(sorted(part)))
        return Placement(())


@dataclass
class Rectangles(Items):
    order: str  # one of FIELD_ORDERS
    whole = True

    def write_of(self, item: Any, value: Any) -> Placement:
        numbers = value if are_numbers(value, 4) else item
        if not are_numbers(numbers, 4) or max(map(abs, numbers)) > LONGEST_SIDE:
            return Placement(())
        field = dict(zip(self.order, numbers, strict=True))
        return Placement(tuple(product(_span(field, "thbB"), _span(field, "lwrR"))))


@dataclass
class Remaining(GridReading):
    """The squares that are still free. A write is one that is missing."""

    squares: tuple[Cell, ...]

    def writes(self, contents: Contents) -> Writes:
        free = set(contents)
        return {square: Placement((square,)) for square in self.squares if square not in free}


@dataclass
class Queens(GridReading):
    """A column for each row."""

    is_overwritten: bool  # then those below the row in hand are left over from an earlier try
    whole = True

    def part_in_use(self, contents: Contents, depth: int) -> Contents:
        return contents[:depth] if self.is_overwritten else contents

    def writes(self, contents: Contents) -> Writes:
        is_a_column = [type(col) is int and 0 <= col < LONGEST_SIDE for col in contents]
        cells = enumerate(contents) if all(is_a_column) else ()
        return {cell: Placement((cell,), "Q") for cell in cells}


def no_queen_attacks(queens: Writes) -> bool:
    pairs = combinations((write.cells[0] for write in queens.values()), 2)
    return all(abs(a[1] - b[1]) not in (0, abs(a[0] - b[0])) for a, b in pairs)


def _span(field: dict[str, int], letters: str) -> range:
    start, size, last, past = list(letters)
    if size in field:
        return range(field[start], field[start] + field[size])
    return range(field[start], field[past] if past in field else field[last] + 1)


def are_numbers(item: Any, count: int) -> TypeGuard[tuple[int, ...]]:
    return isinstance(item, tuple) and [type(part) for part in item] == [int] * count


def grid_cells(contents: Contents, cols: int = 0) -> dict[Cell, Any]:
    """Empty, if the contents are no grid."""
    if isinstance(contents, Entries):
        return {key: value for key, value in contents if are_numbers(key, 2)}  # type: ignore[misc]
    if cols:
        return {divmod(index, cols): value for index, value in enumerate(contents)}
    if not all(isinstance(line, tuple | str) for line in contents):
        return {}
    return {(r, c): value for r, line in enumerate(contents) for c, value in enumerate(line)}


def label_of(value: Any) -> str:
    return "" if value is None or isinstance(value, bool | tuple) else str(value)[:6]
