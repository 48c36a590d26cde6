"""One part of a board (a *zone*), with every possible rectangle (*fit*) that touches it.

A set of fits is one integer, in which bit i means `rect(i)`. The fits of the zone's own clues come
first. The fits of one clue have consecutive numbers, and one extra bit, the clue's *flag*, follows
them. One subtraction then finds every clue that has a fit in a set. The last numbers are for
*visitors*: fits whose clues are in other zones.

A *floor* is a set of the zone's cells, also as one integer. All the arithmetic on these integers is
in this module. Other modules only intersect, unite and count the sets.
"""

import re
import struct
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import and_, or_

from solvers.cells import Cell
from solvers.rectangula.board import Bounds, Rect
from solvers.rectangula.fits.listing import COL, ROW, Packed

# A rectangle that overlaps nothing; it fills the unused number after each clue's rectangles.
NOWHERE: Packed = 255 * ROW + 255 * COL
FOUR_BYTES = struct.Struct("4B")
LONG_SET = 20_000

ALL = -1  # the set of all rectangles, because every bit of -1 is 1
# For each binary digit of a byte, a table that translates the byte into that digit.
DIGIT_TABLES = tuple((b"0" * 2**place + b"1" * 2**place) * 2 ** (7 - place) for place in range(8))


def only(number: int) -> int:
    """Return a set, stored as bits, that has only this number: `only(3)` is 0b1000."""
    return 1 << number


def highest(bits: int) -> int:
    return bits.bit_length() - 1


def members(bits: int) -> Iterator[int]:
    """Yield the positions of the 1 bits, highest first: 0b101 gives 2 and then 0."""
    if bits.bit_length() > LONG_SET and bits.bit_count() > 100:  # the loop below would be slow
        digits = f"{bits:b}"
        yield from (len(digits) - 1 - one.start() for one in re.finditer("1", digits))
        return
    while bits:
        number = bits.bit_length() - 1
        yield number
        bits ^= 1 << number


class Zone:
    """A rectangular part of the board. Each possible rectangle that touches it has a number."""

    def __init__(self, index: int, area: Rect) -> None:
        self.index, self.area = index, area
        self.fits: list[Packed] = []
        self.owner: list[int] = []  # for each rectangle in `fits`, the index of its clue
        self.flags = self.everything = 0
        self.shared = 0  # the rectangles that also touch another zone, as bits
        # For each rectangle that is in several zones, its (zone index, number) in each of them.
        self.twins: dict[int, list[tuple[int, int]]] = {}
        self._firsts = 0
        # The bits per row in a set of cells; one unused bit separates the rows.
        self._stride = area.width + 1
        self._origin = area.row * self._stride + area.col
        self._columns = [0]  # for each height, the cells of a rectangle one cell wide, as bits
        for _ in range(area.height):
            self._columns.append((self._columns[-1] << self._stride) | 1)

    def add_clues(self, clues: Sequence[int], fits_of: Sequence[list[Packed]]) -> list[int]:
        """Number the rectangles of the zone's own clues. Return a bit set of them for each clue."""
        sets, first, flags = [], 1, 0
        listed, owner = self.fits, self.owner
        for clue in clues:
            fits = fits_of[clue]
            listed += fits
            listed.append(NOWHERE)
            owner += [clue] * (len(fits) + 1)
            flag = first << len(fits)
            sets.append(flag - first)
            flags |= flag
            first = flag << 1
        self.flags = flags
        self._firsts = ((flags << 1) | 1) ^ first
        return sets

    def add_visitor(self, clue: int, fit: Packed) -> int:
        self.fits.append(fit)
        self.owner.append(clue)
        return len(self.fits) - 1

    def rect(self, number: int) -> Bounds:
        return FOUR_BYTES.unpack_from(self._flat, 4 * number)

    def index_by_place(self, rows: int, cols: int) -> None:
        """Compute, for each row and column, the set of rectangles that cover a part of it.

        Also store the rectangles that start at or before it, and those that end at or after it.
        """
        self.everything = ((1 << len(self.fits)) - 1) ^ self.flags
        for number in self.twins:
            self.shared |= 1 << number
        # The bytes are read backwards below, because a number's highest digit is written first.
        flat = self._flat = struct.pack(f">{len(self.fits) + 1}I", *self.fits, NOWHERE)
        tops, lefts, widths, heights = (flat[start::-4] for start in (-4, -3, -2, -1))
        self._starts_by_row, self._reaches_row = self._index_lines(tops, heights, rows)
        self._starts_by_col, self._reaches_col = self._index_lines(lefts, widths, cols)
        self.in_row: list[int] = [*map(and_, self._starts_by_row, self._reaches_row), 0]
        self.in_col: list[int] = [*map(and_, self._starts_by_col, self._reaches_col), 0]

    def _index_lines(self, starts: bytes, sizes: bytes, lines: int) -> tuple[list[int], list[int]]:
        # No sum is more than 255, so all the pairs of bytes can be added as two big integers.
        ends = (int.from_bytes(starts) + int.from_bytes(sizes)).to_bytes(len(starts))
        everything = self.everything
        ended = _group_at_most(ends, everything, lines)
        return _group_at_most(starts, everything, lines), [everything ^ fits for fits in ended]

    def overlapping(self, rect: Bounds) -> int:
        top, left, width, height = rect
        return (
            self._starts_by_row[top + height - 1]
            & self._reaches_row[top]
            & self._starts_by_col[left + width - 1]
            & self._reaches_col[left]
        )

    def covering(self, cell: Cell) -> int:
        row, col = cell
        return self.in_row[row] & self.in_col[col]

    def inner_edges(self, fits: int) -> tuple[int, int, int, int]:
        """Return the top, left, bottom and right of the cells that every one of `fits` covers."""

        def has_all(line: int) -> bool:
            return line & fits == fits

        def lacks_one(line: int) -> bool:
            return line & fits != fits

        return (
            bisect_left(self._starts_by_row, True, key=has_all),
            bisect_left(self._starts_by_col, True, key=has_all),
            bisect_left(self._reaches_row, True, key=lacks_one),
            bisect_left(self._reaches_col, True, key=lacks_one),
        )

    def core_around(self, row: int, col: int, fits: int) -> Bounds:
        """Return the area that all the rectangles in `fits` share. All must cover (row, col)."""
        in_row, in_col = self.in_row, self.in_col  # each list ends in 0, which stops every loop
        top, bottom, left, right = row, row + 1, col, col + 1
        while in_row[top - 1] & fits == fits:
            top -= 1
        while in_row[bottom] & fits == fits:
            bottom += 1
        while in_col[left - 1] & fits == fits:
            left -= 1
        while in_col[right] & fits == fits:
            right += 1
        return top, left, right - left, bottom - top

    def outer_edges(self, fits: int) -> tuple[int, int, int, int]:
        """Return the top, left, bottom and right of the smallest box around all of `fits`."""

        def has_one(line: int) -> bool:
            return line & fits != 0

        def has_none(line: int) -> bool:
            return line & fits == 0

        return (
            bisect_left(self._starts_by_row, True, key=has_one),
            bisect_left(self._starts_by_col, True, key=has_one),
            bisect_left(self._reaches_row, True, key=has_none),
            bisect_left(self._reaches_col, True, key=has_none),
        )

    def clues_with(self, fits: int, placed: int = 0) -> list[int]:
        """List the zone's unplaced clues that have a rectangle in `fits`, last clue first."""
        flags = self.flags if fits == ALL else self._flags_of(fits)
        return self._list_clues(flags & ~self._flags_of(placed))

    def clues_with_a_choice(self, alive: int) -> list[int]:
        return self._list_clues(self._flags_of(self._drop_lowest_fits(alive)))

    def clues_without_a_choice(self, alive: int, placed: int) -> list[int]:
        """List the unplaced clues that have no possible rectangle left.

        If there is no such clue, list the unplaced clues that have exactly one.
        """
        flags, firsts = self.flags, self._firsts  # this repeats `_flags_of`, to save a call
        less_one = (alive | flags) - firsts
        cramped = flags & ~((placed | (alive & less_one) | flags) - firsts)
        return self._list_clues(cramped & ~less_one or cramped) if cramped else []

    def find_tightest_clue(self, alive: int, placed: int) -> int | None:
        """Return the first unplaced clue with the fewest possible rectangles, or None."""
        waiting = self.flags ^ self._flags_of(placed)
        if not waiting:
            return None
        while not (emptied := waiting & ~self._flags_of(alive)):
            alive = self._drop_lowest_fits(alive)
        return self.owner[(emptied & -emptied).bit_length() - 1]

    def _flags_of(self, fits: int) -> int:
        """Return one bit (the clue's flag) for each clue that has a rectangle in `fits`.

        A flag is the bit just above a clue's rectangles. The subtraction borrows from the flag, and
        so clears it, only if all the bits of those rectangles are 0.
        """
        return ((fits | self.flags) - self._firsts) & self.flags

    def _drop_lowest_fits(self, fits: int) -> int:
        """Return `fits` without the lowest-numbered rectangle that each clue has there."""
        return fits & ((fits | self.flags) - self._firsts)

    def _list_clues(self, flags: int) -> list[int]:
        owner, clues = self.owner, []
        while flags:
            flag = flags.bit_length() - 1
            clues.append(owner[flag])
            flags ^= 1 << flag
        return clues

    def cells_under(self, fits: int) -> Iterator[tuple[Cell, int]]:
        """Yield each cell of the zone that `fits` covers, with all the rectangles over it."""
        top, left, width, height = self.area
        columns = [
            (col, in_col)
            for col, in_col in enumerate(self.in_col[left : left + width], left)
            if fits == ALL or in_col & fits
        ]
        for row, in_row in enumerate(self.in_row[top : top + height], top):
            if fits == ALL:
                yield from (((row, col), in_row & in_col) for col, in_col in columns)
            elif here := in_row & fits:
                for col, in_col in columns:
                    if in_col & here:
                        yield (row, col), in_row & in_col

    def find_rivals_and_floor(self, number: int) -> tuple[int, int]:
        """Return `overlapping` and `floor_of` for one rectangle. One call is quicker than two."""
        top, left, width, height = self.fits[number].to_bytes(4)
        inside = number not in self.twins
        column = (
            self._columns[height] << (top * self._stride + left - self._origin) if inside else 0
        )
        return (
            self._starts_by_row[top + height - 1]
            & self._reaches_row[top]
            & self._starts_by_col[left + width - 1]
            & self._reaches_col[left]
        ), (column << width) - column

    def floor_of(self, rect: Bounds) -> int:
        """Return the cells of a rectangle within the zone, as a bit set."""
        top, left, width, height = rect
        column = self._columns[height] << (top * self._stride + left - self._origin)
        return (column << width) - column

    def find_tight_corners(self, floor: int, alive: int) -> list[tuple[int, Cell, int]]:
        """List the corners of the uncovered area (`floor`) that the fewest rectangles can cover.

        A corner is a free cell that is blocked on its left or right, and also above or below. If
        every corner has two or more possible rectangles, list only one corner. Each item is (the
        number of possible rectangles, the cell, all the rectangles over the cell).
        """
        stride, (top, left, _, _) = self._stride, self.area
        in_row, in_col = self.in_row[top:], self.in_col[left:]
        between = ((floor << 1) & (floor >> 1)) | ((floor << stride) & (floor >> stride))
        corners = floor & ~between
        found: list[tuple[int, Cell, int]] = []
        fewest = len(self.fits)
        while corners:
            index = corners.bit_length() - 1
            corners ^= 1 << index
            fits = in_row[index // stride] & in_col[index % stride]
            count = (fits & alive).bit_count()
            if count <= fewest:
                if fewest > 1:
                    found, fewest = [], count
                found.append((count, (top + index // stride, left + index % stride), fits))
                if count == 0:
                    break
        return found


def _group_at_most(values: bytes, fits: int, limits: int) -> list[int]:
    """Return a list whose item n is the set of rectangles whose byte in `values` is at most n.

    One binary digit of all the values is read as one number, with no Python loop over the values.
    Each such number splits every group of rectangles in two, until they are grouped by value.
    """
    by_value = [fits]
    for place in reversed(range(limits.bit_length())):
        ones = int(values.translate(DIGIT_TABLES[place]), 2)
        zeros = fits & ~ones
        by_value = [part & digit for part in by_value for digit in (zeros, ones)]
        del by_value[(limits >> place) + 1 :]
    return list(accumulate(by_value[:limits], or_))
