"""One part of a board, with every fit that touches it, numbered so that a set is one integer.

Bit i of a set stands for `rect(i)`. The fits of the zone's own clues come first. Each clue's have
neighbouring numbers, and one spare bit, its *flag*, follows them: one subtraction then answers a
question for every clue at once. After those come the *visitors*, whose clues lie in other zones.

The arithmetic on these numbers is all in this module. Others only meet, join and count the sets.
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

NOWHERE: Packed = 255 * ROW + 255 * COL  # what stands at a flag's number; it overlaps nothing
FOUR_BYTES = struct.Struct("4B")
LONG_SET = 20_000

ALL = -1  # the set of whatever there is
# For each binary digit of a byte, a table that translates the byte into that digit.
DIGIT_TABLES = tuple((b"0" * 2**place + b"1" * 2**place) * 2 ** (7 - place) for place in range(8))


def only(number: int) -> int:
    return 1 << number


def highest(bits: int) -> int:
    return bits.bit_length() - 1


def members(bits: int) -> Iterator[int]:
    """The numbers in a set, highest first."""
    if bits.bit_length() > LONG_SET and bits.bit_count() > 100:  # peeling would be quadratic
        digits = f"{bits:b}"
        yield from (len(digits) - 1 - one.start() for one in re.finditer("1", digits))
        return
    while bits:
        number = bits.bit_length() - 1
        yield number
        bits ^= 1 << number


class Zone:
    def __init__(self, index: int, area: Rect) -> None:
        self.index, self.area = index, area
        self.fits: list[Packed] = []
        self.owner: list[int] = []  # the index of each fit's clue on the board
        self.flags = self.everything = 0
        self.shared = 0  # the fits that touch another zone as well
        self.twins: dict[int, list[tuple[int, int]]] = {}  # for those: each zone, and number there
        self._firsts = 0
        self._stride = area.width + 1  # of the floor; a spare column keeps the rows apart
        self._origin = area.row * self._stride + area.col
        self._columns = [0]  # for each height, the floor of a rectangle one cell wide
        for _ in range(area.height):
            self._columns.append((self._columns[-1] << self._stride) | 1)

    def add_clues(self, clues: Sequence[int], fits_of: Sequence[list[Packed]]) -> list[int]:
        """Number the fits of the zone's own clues, and return the set of each."""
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
        """For each row and column of the board, the fits that start by it, and that reach it."""
        self.everything = ((1 << len(self.fits)) - 1) ^ self.flags
        for number in self.twins:
            self.shared |= 1 << number
        # Backwards, since a number's highest digit is written first.
        flat = self._flat = struct.pack(f">{len(self.fits) + 1}I", *self.fits, NOWHERE)
        tops, lefts, widths, heights = (flat[start::-4] for start in (-4, -3, -2, -1))
        self._starts_by_row, self._reaches_row = self._along(tops, heights, rows)
        self._starts_by_col, self._reaches_col = self._along(lefts, widths, cols)
        self.in_row: list[int] = [*map(and_, self._starts_by_row, self._reaches_row), 0]
        self.in_col: list[int] = [*map(and_, self._starts_by_col, self._reaches_col), 0]

    def _along(self, starts: bytes, sizes: bytes, lines: int) -> tuple[list[int], list[int]]:
        # No end is past 255, so all the bytes can be added at once.
        ends = (int.from_bytes(starts) + int.from_bytes(sizes)).to_bytes(len(starts))
        everything = self.everything
        ended = _at_most(ends, everything, lines)
        return _at_most(starts, everything, lines), [everything ^ fits for fits in ended]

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
        """The lowest top, the rightmost left, the highest bottom and the leftmost right."""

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

    def core_round(self, row: int, col: int, fits: int) -> Bounds:
        """The cells that lie in all of some fits, which are known to share this one."""
        in_row, in_col = self.in_row, self.in_col  # the 0 at the end of each stops both ways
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
        """The top, left, bottom and right of the box round all these fits."""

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
        """Its own clues with a fit in the set, or ALL, but for those placed; the last first."""
        flags = self.flags if fits == ALL else self._flags_of(fits)
        return self._clues(flags & ~self._flags_of(placed))

    def clues_with_a_choice(self, alive: int) -> list[int]:
        return self._clues(self._flags_of(self._less_one_each(alive)))

    def clues_without_a_choice(self, alive: int, placed: int) -> list[int]:
        """Those that are not placed: any with no fit alive, or else those with just one."""
        flags, firsts = self.flags, self._firsts  # the two helpers below, written out for speed
        less_one = (alive | flags) - firsts
        cramped = flags & ~((placed | (alive & less_one) | flags) - firsts)
        return self._clues(cramped & ~less_one or cramped) if cramped else []

    def tightest_clue(self, alive: int, placed: int) -> int | None:
        """Of those that are not placed, the first with the fewest fits alive."""
        waiting = self.flags ^ self._flags_of(placed)
        if not waiting:
            return None
        while not (emptied := waiting & ~self._flags_of(alive)):
            alive = self._less_one_each(alive)
        return self.owner[(emptied & -emptied).bit_length() - 1]

    def _flags_of(self, fits: int) -> int:
        """The flags of the clues that have a fit in the set: the others borrow theirs away."""
        return ((fits | self.flags) - self._firsts) & self.flags

    def _less_one_each(self, fits: int) -> int:
        """The set without the lowest fit of each clue."""
        return fits & ((fits | self.flags) - self._firsts)

    def _clues(self, flags: int) -> list[int]:
        owner, clues = self.owner, []
        while flags:
            flag = flags.bit_length() - 1
            clues.append(owner[flag])
            flags ^= 1 << flag
        return clues

    def cells_under(self, fits: int) -> Iterator[tuple[Cell, int]]:
        """Each cell of the zone in one of these fits, or in ALL, with all the fits over it."""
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

    def sweep(self, number: int) -> tuple[int, int]:
        """`overlapping` and `floor_of` in one, for a fit that is being placed."""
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
        """A *floor* is a set of the zone's cells. This one has those of a rectangle within it."""
        top, left, width, height = rect
        column = self._columns[height] << (top * self._stride + left - self._origin)
        return (column << width) - column

    def tight_corners(self, floor: int, alive: int) -> list[tuple[int, Cell, int]]:
        """The corners with one fit alive; or else one with none, or with the fewest.

        A corner has an edge both beside it and above or below, so few fits reach it. Each comes
        with its count of fits alive, and with all the fits over it.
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


def _at_most(values: bytes, fits: int, limits: int) -> list[int]:
    """For each limit, those of the fits whose value is at most that.

    One binary digit of all the values is read as one number, with no Python loop over them. Each
    such number splits the fits in two, until they are sorted by their values.
    """
    by_value = [fits]
    for place in reversed(range(limits.bit_length())):
        ones = int(values.translate(DIGIT_TABLES[place]), 2)
        zeros = fits & ~ones
        by_value = [part & digit for part in by_value for digit in (zeros, ones)]
        del by_value[(limits >> place) + 1 :]
    return list(accumulate(by_value[:limits], or_))
