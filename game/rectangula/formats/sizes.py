"""The size that a file states for its board, and the names that it goes by."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from game.rectangula.formats.text import Shape, cell_value, plain_name

SIZE_NAME = re.compile(
    "(?:grid|board|puzzle)?(?:n|num|numberof)?(?:"
    "(?P<rows>rows|rowcount|height|high|tall|h|sizey|ysize)"
    "|(?P<cols>col(?:umn)?(?:s|count)|width|wide|w|sizex|xsize)"
    "|(?P<both>size|dims?|dimensions?|side|shape)"
    ")|(?P<letter>[nm])"
)
FILLERS = {"x", "by", "and", "is", "the", "number", "of", "grid", "board", "puzzle", "cells"}
TOKEN = re.compile(
    r"""[0-9]++(?:\.[0-9]++)?(?:e\+[0-9]++)?|[a-z]++ count\b|[^\s0-9:=,;.()#/"'-]++"""
)
DIGIT = re.compile("[0-9]")
NUMBER = re.compile(r"-?[0-9.]++")
LONGEST_STATEMENT = 200  # characters


class Order(Enum):
    """Which side a size names first."""

    UNNAMED = auto()  # as in 3 x 4, where the columns may come first
    ROWS_FIRST = auto()
    COLS_FIRST = auto()


class Size(NamedTuple):
    """A side that is not stated is None."""

    rows: int | None = None
    cols: int | None = None
    order: Order = Order.UNNAMED

    @property
    def is_stated(self) -> bool:
        return self != NO_SIZE

    @property
    def shapes(self) -> list[Shape]:
        """What it may mean if it has both sides, the likelier first."""
        if self.rows is None or self.cols is None:
            return []
        may_be_turned = self.order is Order.UNNAMED and self.rows != self.cols
        shape = self.rows, self.cols
        return [shape, shape[::-1]] if may_be_turned else [shape]

    def allows(self, rows: int | None, cols: int | None) -> bool:
        agrees = self.rows in (None, rows) and self.cols in (None, cols)
        return agrees or (rows, cols) in self.shapes

    def __str__(self) -> str:
        if self.order is Order.UNNAMED:
            return f"{self.rows} x {self.cols}"
        sides = {"rows": self.rows, "columns": self.cols}
        return ", ".join(f"{name}: {side}" for name, side in sides.items() if side is not None)


NO_SIZE = Size()


def join_sizes(first: Size, second: Size) -> Size:
    """Make one size of two statements about the same board."""
    if not first.is_stated or not second.is_stated:
        return first if first.is_stated else second
    order = second.order if first.order is Order.UNNAMED else first.order
    rows = second.rows if first.rows is None else first.rows
    cols = second.cols if first.cols is None else first.cols
    for sides in [*first.shapes, *second.shapes, (rows, cols)]:
        if first.allows(*sides) and second.allows(*sides):
            return Size(*sides, order)
    raise ValueError(f"two sizes are stated ({first} and {second}): take the wrong one out")


def wrong_size(size: Size, rows: int, cols: int) -> ValueError:
    return ValueError(f"the stated size ({size}) does not match the grid, which is {rows} x {cols}")


def side_named(name: str) -> str | None:
    """Which of SIZE_NAME's groups the name belongs to."""
    named = SIZE_NAME.fullmatch(plain_name(name))
    return named.lastgroup if named else None


def _sides_in(text: str) -> list[int]:
    """The numbers of a value such as 3, 3.0 or 3x4."""
    words = re.split(r" ?(?:x|by|,|\*) ?| ", text.strip().lower(), maxsplit=2)
    sides = [
        side for word in words if word[:1].isdigit() and (side := cell_value(word)) is not None
    ]
    return sides if len(sides) == len(words) <= 2 else []


def size_of_fields(fields: Iterable[tuple[str, str]]) -> Size:
    """The size in some names and their values. An n or m may count other things, so it is last."""
    sizes, letters = [], {}
    for name, value in fields:
        side = side_named(name)
        match side, _sides_in(value) if side else []:
            case "rows", [rows]:
                sizes.append(Size(rows, None, Order.ROWS_FIRST))
            case "cols", [cols]:
                sizes.append(Size(None, cols, Order.COLS_FIRST))
            case "both", [first, *others]:
                sizes.append(Size(first, others[0] if others else first))
            case "letter", [number]:
                letters[name.lower()] = number
            case "rows" | "cols", [] if NUMBER.fullmatch(value):
                raise ValueError(f"the stated size has {name} {value[:20]}, not a whole number")
    if not sizes and "n" in letters:
        return Size(letters["n"], letters.get("m", letters["n"]))
    return reduce(join_sizes, sizes, NO_SIZE)


def size_alone(words: Sequence[str]) -> Size:
    """The size in a line that has nothing else, such as `rows: 3` or `4 wide, 3 high`."""
    tokens = _tokens(words)
    return _size_of_tokens(tokens) if tokens and all(map(_belongs_to_a_size, tokens)) else NO_SIZE


def size_in_title(words: Sequence[str]) -> Size:
    """The size among other words, if it has both sides and its names are more than letters."""
    tokens = [token for token in _tokens(words) if len(token) > 1 or token.isdigit()]
    runs = [list(run) for belongs, run in groupby(tokens, _belongs_to_a_size) if belongs]
    size = reduce(join_sizes, map(_size_after_a_number, runs), NO_SIZE)
    return size if size.shapes else NO_SIZE


def size_under_names(names: Sequence[str], values: Sequence[str]) -> Size:
    """The size in `width,height` above `4,3`. Other names count as they do in a title."""
    fields = list(zip(names, values, strict=True))
    if all(map(side_named, names)):
        return size_of_fields(fields)
    size = size_of_fields((name, value) for name, value in fields if len(name) > 1)
    return size if size.shapes else NO_SIZE


def _tokens(words: Sequence[str]) -> list[str]:
    text = " ".join(words).lower()
    return TOKEN.findall(text) if len(text) <= LONGEST_STATEMENT and DIGIT.search(text) else []


def _belongs_to_a_size(token: str) -> bool:
    return token[0].isdigit() or token in FILLERS or side_named(token) is not None


def _size_after_a_number(tokens: list[str]) -> Size:
    """A title may give the puzzle's own number first."""
    tokens = [token for token in tokens if token not in FILLERS]
    size = _size_of_tokens(tokens)
    return size if size.is_stated else _size_of_tokens(tokens[1:])


def _size_of_tokens(tokens: list[str]) -> Size:
    """Names and numbers are paired in their order, whichever of the two comes first."""
    tokens = [token for token in tokens if token not in FILLERS]
    numbers = [token for token in tokens if token[0].isdigit()]
    names = [token for token in tokens if token not in numbers]
    if len(names) == 1 and tokens[0] in names:
        return size_of_fields([(names[0], "x".join(numbers))])
    if len(names) > len(numbers):  # as in "size: 3 rows, 4 columns"
        names = [name for name in names if side_named(name) != "both"]
    is_paired = len(names) == len(numbers)
    return size_of_fields(zip(names, numbers, strict=True)) if is_paired else NO_SIZE
