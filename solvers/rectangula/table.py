"""All the fits of a board, numbered, so that a set of fits is one Python integer.

Bit i of a set stands for `rects[i]`. A clue's fits have neighbouring numbers, and one spare bit,
its *flag*, follows them. One subtraction then answers a question for every clue at once.
"""

from collections.abc import Iterator, Sequence
from operator import add, and_

from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.fits import find_fits
from solvers.search import Task

NOWHERE: Rect = (255, 255, 0, 0)  # what stands at a flag's number; it overlaps nothing
AT_MOST = b"1" * 256 + b"0" * 256
ABOVE = b"0" * 256 + b"1" * 256


def members(fits: int) -> Iterator[int]:
    """The numbers in a set, highest first."""
    while fits:
        number = fits.bit_length() - 1
        yield number
        fits ^= 1 << number


class FitTable:
    def __init__(self, board: Board, fits_by_clue: list[list[Rect]]) -> None:
        self.board = board
        self.rects: list[Rect] = []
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

        # Backwards, because the highest digit of a number is written first.
        tops, lefts, widths, heights = map(bytes, zip(NOWHERE, *reversed(self.rects), strict=True))
        bottoms, rights = bytes(map(add, tops, heights)), bytes(map(add, lefts, widths))
        self._starts_by_row = _select(tops, board.rows, AT_MOST)
        self._starts_by_col = _select(lefts, board.cols, AT_MOST)
        self._reaches_row = _select(bottoms, board.rows, ABOVE)
        self._reaches_col = _select(rights, board.cols, ABOVE)
        self.in_row: list[int] = list(map(and_, self._starts_by_row, self._reaches_row))
        self.in_col: list[int] = list(map(and_, self._starts_by_col, self._reaches_col))

    @classmethod
    def build(cls, board: Board, drawn: Sequence[Rect] = ()) -> Task["FitTable"]:
        return cls(board, (yield from find_fits(board, drawn)))

    def overlapping(self, rect: Rect) -> int:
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
        numbers = {rect: number for number, rect in enumerate(self.rects)} if drawn else {}
        for rect in drawn:
            fit = 1 << numbers[rect] if rect in numbers else 0
            if not fit & alive:
                return None
            alive = alive & ~self.overlapping(rect) | fit
            chosen |= fit
        return alive, chosen


def _select(values: bytes, limits: int, digits: bytes) -> list[int]:
    """For each limit, the set of the fits whose value is AT_MOST that limit, or ABOVE it.

    The values are turned into binary digits and read as one number, with no Python loop over them.
    """
    return [int(values.translate(digits[255 - limit : 511 - limit]), 2) for limit in range(limits)]
