"""The parsing of a board size that a file states, such as "3 x 4" or "width: 4"."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from game.rectangula.formats.text import Shape, parse_cell_value, simplify_name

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
MAX_SIZE_LINE = 200  # a line of more characters than this is not searched for a size


class Order(Enum):
    """Whether a written size gives the rows or the columns first."""

    UNNAMED = auto()  # as in "3 x 4", where either number could be the rows
    ROWS_FIRST = auto()
    COLS_FIRST = auto()


class Size(NamedTuple):
    """The size that a file states for its board. A side that is not stated is None."""

    rows: int | None = None
    cols: int | None = None
    order: Order = Order.UNNAMED

    @property
    def is_stated(self) -> bool:
        return self != NO_SIZE

    @property
    def shapes(self) -> list[Shape]:
        """The (rows, columns) pairs that this size may mean, the most likely first.

        The list is empty unless both sides are stated.
        """
        if self.rows is None or self.cols is None:
            return []
        may_be_swapped = self.order is Order.UNNAMED and self.rows != self.cols
        shape = self.rows, self.cols
        return [shape, shape[::-1]] if may_be_swapped else [shape]

    def allows(self, rows: int | None, cols: int | None) -> bool:
        """Return whether a board with these rows and columns agrees with this size."""
        agrees = self.rows in (None, rows) and self.cols in (None, cols)
        return agrees or (rows, cols) in self.shapes

    def __str__(self) -> str:
        if self.order is Order.UNNAMED:
            return f"{self.rows} x {self.cols}"
        sides = {"rows": self.rows, "columns": self.cols}
        return ", ".join(f"{name}: {side}" for name, side in sides.items() if side is not None)


NO_SIZE = Size()


def join_sizes(first: Size, second: Size) -> Size:
    """Combine two stated sizes of the same board. Raise ValueError if they disagree."""
    if not first.is_stated or not second.is_stated:
        return first if first.is_stated else second
    order = second.order if first.order is Order.UNNAMED else first.order
    rows = second.rows if first.rows is None else first.rows
    cols = second.cols if first.cols is None else first.cols
    for sides in [*first.shapes, *second.shapes, (rows, cols)]:
        if first.allows(*sides) and second.allows(*sides):
            return Size(*sides, order)
    raise ValueError(f"two sizes are stated ({first} and {second}): take the wrong one out")


def make_size_error(size: Size, rows: int, cols: int) -> ValueError:
    return ValueError(f"the stated size ({size}) does not match the grid, which is {rows} x {cols}")


def classify_name(name: str) -> str | None:
    """Return the meaning of a field name: "rows", "cols", "both", "letter" (n or m), or None."""
    named = SIZE_NAME.fullmatch(simplify_name(name))
    return named.lastgroup if named else None


def _parse_sides(text: str) -> list[int]:
    """Return the one or two numbers in a value such as "3", "3.0" or "3x4", or else []."""
    words = re.split(r" ?(?:x|by|,|\*) ?| ", text.strip().lower(), maxsplit=2)
    sides = [
        side
        for word in words
        if word[:1].isdigit() and (side := parse_cell_value(word)) is not None
    ]
    return sides if len(sides) == len(words) <= 2 else []


def read_size_fields(fields: Iterable[tuple[str, str]]) -> Size:
    """Return the size that these (name, value) pairs state.

    The names n and m could count other things, so they are used only if no other name gives a size.
    """
    sizes, letters = [], {}
    for name, value in fields:
        side = classify_name(name)
        match side, _parse_sides(value) if side else []:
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


def read_size_line(words: Sequence[str]) -> Size:
    """Return the size in a line such as "4 wide, 3 high", or NO_SIZE if it has other words."""
    tokens = _split_tokens(words)
    return _read_size_tokens(tokens) if tokens and all(map(_is_size_token, tokens)) else NO_SIZE


def find_size_in_title(words: Sequence[str]) -> Size:
    """Return the size that a title mentions among other words, or NO_SIZE.

    Both rows and columns must be given, and one-letter names such as "w" are ignored.
    """
    tokens = [token for token in _split_tokens(words) if len(token) > 1 or token.isdigit()]
    phrases = [list(phrase) for belongs, phrase in groupby(tokens, _is_size_token) if belongs]
    size = reduce(join_sizes, map(_read_size_phrase, phrases), NO_SIZE)
    return size if size.shapes else NO_SIZE


def read_size_columns(names: Sequence[str], values: Sequence[str]) -> Size:
    """Return the size in a row of names above a row of values, such as "width,height" and "4,3".

    If the row has other names too, both width and height are needed, and "w" and "h" are ignored.
    """
    fields = list(zip(names, values, strict=True))
    if all(map(classify_name, names)):
        return read_size_fields(fields)
    size = read_size_fields((name, value) for name, value in fields if len(name) > 1)
    return size if size.shapes else NO_SIZE


def _split_tokens(words: Sequence[str]) -> list[str]:
    text = " ".join(words).lower()
    return TOKEN.findall(text) if len(text) <= MAX_SIZE_LINE and DIGIT.search(text) else []


def _is_size_token(token: str) -> bool:
    return token[0].isdigit() or token in FILLERS or classify_name(token) is not None


def _read_size_phrase(tokens: list[str]) -> Size:
    """Return the size in `tokens`. The first may be a puzzle's number, as in "2: size 7"."""
    tokens = [token for token in tokens if token not in FILLERS]
    size = _read_size_tokens(tokens)
    return size if size.is_stated else _read_size_tokens(tokens[1:])


def _read_size_tokens(tokens: list[str]) -> Size:
    """Return the size in `tokens`, by pairing the first name with the first number, and so on."""
    tokens = [token for token in tokens if token not in FILLERS]
    numbers = [token for token in tokens if token[0].isdigit()]
    names = [token for token in tokens if token not in numbers]
    if len(names) == 1 and tokens[0] in names:
        return read_size_fields([(names[0], "x".join(numbers))])
    if len(names) > len(numbers):  # as in "size: 3 rows, 4 columns"
        names = [name for name in names if classify_name(name) != "both"]
    is_paired = len(names) == len(numbers)
    return read_size_fields(zip(names, numbers, strict=True)) if is_paired else NO_SIZE
