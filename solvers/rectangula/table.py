"""All the fits of a board, numbered, so that a set of fits is one Python integer.

Bit i of a set stands for `rects[i]`. A clue's fits have neighbouring numbers, and one spare bit,
its *flag*, follows them. One subtraction then answers a question for every clue at once.
"""

import re
from collections.abc import Iterator, Sequence
from operator import add, and_, itemgetter

from solvers.cells import Cell
from solvers.rectangula.board import Board, Bounds, Rect
from solvers.rectangula.fits import find_fits
from solvers.search import Task

NOWHERE: Bounds = (255, 255, 0, 0)  # what stands at a flag's number; it overlaps nothing
LONG_SET = 20_000
AT_MOST = b"1" * 256 + b"0" * 256
ABOVE = b"0" * 256 + b"1" * 256


def members(fits: int) -> Iterator[int]:
    """The numbers in a set, highest first."""
    if (
        fits.bit_length() > LONG_SET and fits.bit_count() > 100
    ):  # peeling bits off would be quadratic
        digits = f"{fits:b}"
        yield from (len(digits) - 1 - one.start() for one in re.finditer("1", digits))
        return
    while fits:
        number = fits.bit_length() - 1
        yield number
        fits ^= 1 << number


class FitTable:
    def __init__(self, board: Board, fits_by_clue: list[list[Bounds]]) -> None:
        self.board = board
        self.rects: list[Bounds] = []
        self.owner: list[int] = []  # the index of each fit's clue
        self.of_clue: list[int] = []
        self.flags = 0
        first = 1
        for clue, fits in enumerate(fits_by_clue):
            self.rects += fits
            self.rects.append(NOWHERE)
            self.owner += [clue] * (len(fits) + 1)
            flag = first << len(fits)
            self.of_clue.append(flag - first)
            self.flags |= flag
            first = flag << 1
        self.everything = (first - 1) ^ self.flags
        self._firsts = (self.flags << 1 | 1) ^ first

    @classmethod
    def build(cls, board: Board, drawn: Sequence[Rect] = ()) -> Task["FitTable"]:
        table = cls(board, (yield from find_fits(board, drawn)))
        yield from table._index_by_place()
        return table

    def _index_by_place(self) -> Task[None]:
        """For each row and column, the fits that start by it, and those that reach it."""
        backwards = [NOWHERE, *reversed(self.rects)]  # a number's highest digit is written first
        self._starts_by_row, self._reaches_row = yield from _along(backwards, 0, 3, self.board.rows)
        self._starts_by_col, self._reaches_col = yield from _along(backwards, 1, 2, self.board.cols)
        self.in_row: list[int] = list(map(and_, self._starts_by_row, self._reaches_row))
        self.in_col: list[int] = list(map(and_, self._starts_by_col, self._reaches_col))

    def rect(self, number: int) -> Rect:
        return Rect._make(self.rects[number])

    def shared_cells(self, fits: int) -> Rect:
        """The cells that lie in all these fits of one clue. They form a rectangle round it."""
        row, col, _ = self.board.clues[self.owner[fits.bit_length() - 1]]
        top, bottom = _run_through(self.in_row, row, fits)
        left, right = _run_through(self.in_col, col, fits)
        return Rect(top, left, right - left, bottom - top)

    def overlapping(self, rect: Bounds) -> int:
        top, left, width, height = rect
        return (
            self._starts_by_row[top + height - 1]
            & self._reaches_row[top]
            & self._starts_by_col[left + width - 1]
            & self._reaches_col[left]
        )

    def covering(self, cell: Cell) -> int:
        return self.in_row[cell[0]] & self.in_col[cell[1]]

    def clues_with(self, fits: int) -> int:
        """The flags of the clues that have a fit in the set: the others borrow theirs away."""
        return ((fits | self.flags) - self._firsts) & self.flags

    def less_one_each(self, fits: int) -> int:
        """The set without the lowest fit of each clue."""
        return fits & ((fits | self.flags) - self._firsts)

    def cells_under(self, fits: int) -> Iterator[tuple[Cell, int]]:
        """Each cell that lies in one of these fits (-1: every cell), with all the fits over it."""
        columns = [
            (col, in_col) for col, in_col in enumerate(self.in_col) if fits < 0 or in_col & fits
        ]
        for row, in_row in enumerate(self.in_row):
            here = in_row & fits
            if here or fits < 0:
                for col, in_col in columns:
                    if fits < 0 or in_col & here:
                        yield (row, col), in_row & in_col

    def after_drawing(self, drawn: Sequence[Rect]) -> tuple[int, int] | None:
        """The fits that stay possible, and those drawn; None if a drawn one breaks a rule."""
        alive, chosen = self.everything, 0
        wanted = set(drawn)
        numbers = {rect: n for n, rect in enumerate(self.rects) if rect in wanted} if drawn else {}
        for rect in drawn:
            fit = 1 << numbers[rect] if rect in numbers else 0
            if not fit & alive:
                return None
            alive = alive & ~self.overlapping(rect) | fit
            chosen |= fit
        return alive, chosen


def _run_through(lines: list[int], start: int, fits: int) -> tuple[int, int]:
    """The lines round `start` that every one of the fits lies in."""
    first, end = start, start + 1
    while first > 0 and lines[first - 1] & fits == fits:
        first -= 1
    while end < len(lines) and lines[end] & fits == fits:
        end += 1
    return first, end


def _along(
    rects: list[Bounds], start_at: int, size_at: int, lines: int
) -> Task[tuple[list[int], list[int]]]:
    starts = bytes(map(itemgetter(start_at), rects))
    ends = bytes(map(add, starts, map(itemgetter(size_at), rects)))
    yield None
    started = _select(starts, lines, AT_MOST)
    yield None
    return started, _select(ends, lines, ABOVE)


def _select(values: bytes, limits: int, digits: bytes) -> list[int]:
    """For each limit, the set of the fits whose value is AT_MOST that limit, or ABOVE it.

    The values are turned into binary digits and read as one number, with no Python loop over them.
    """
    return [int(values.translate(digits[255 - limit : 511 - limit]), 2) for limit in range(limits)]
