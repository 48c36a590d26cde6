"""Finds which jumps a tour can still use, and which it must use, on a board of any shape.

A *link* is a jump between two squares, in either direction. A closed tour gives each square two
links. To make an open tour into a loop, the code adds a *door*: an imaginary square that is linked
to both ends of the tour. If the ends differ in colour, each end has its own door. So every tour is
a loop, and three rules are always true:

    a square with just two links left must use both
    a square that uses two links has no others
    no link may close a loop that misses a square

A set of squares is stored as one integer, with a bit for each square: 0b101 is squares 0 and 2.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from solvers.cells import Cell
from solvers.knight.rules import TourSpec, colour
from solvers.pauses import allow_pause


def members(squares: int) -> Iterator[int]:
    """Yield the index of each square in a set, highest first."""
    while squares:
        square = squares.bit_length() - 1
        yield square
        squares ^= 1 << square


@dataclass
class Links:
    """The links (jumps between two squares) that a tour may still use, and those that it uses."""

    possible: list[int]  # for each square, the squares that the tour may still join it to
    used: list[int]  # for each square, the squares that the tour already joins it to
    # For the square at each end of a path of used jumps, the square at the other end.
    far_end: list[int]
    first_door: int
    count: int = 0  # the number of jumps that the tour already uses

    @classmethod
    def of(cls, spec: TourSpec, squares: Sequence[Cell], start: Cell | None) -> "Links | None":
        """Find the possible jumps of a board. Return None if they show that it has no tour.

        A door is an imaginary square that joins the two ends of an open tour. The doors are
        numbered after the real squares, and the first door leads to `start`.
        """
        index = {square: number for number, square in enumerate(squares)}
        possible = [sum(1 << index[other] for other in spec.jumps(square)) for square in squares]
        doors = _list_door_colours(spec, squares, start)
        for door, door_colour in enumerate(doors, len(squares)):
            ends = [index[square] for square in squares if colour(square) == door_colour]
            possible.append(sum(1 << end for end in ends))
            for end in ends:
                possible[end] |= 1 << door
        door = len(squares)
        links = cls(possible, [0] * len(possible), list(range(len(possible))), door)
        if len(doors) == 2:
            possible[door] |= 1 << (door + 1)
            possible[door + 1] |= 1 << door
            if not links.use(door, door + 1):
                return None
        if doors and start and not links.use(door, index[start]):
            return None
        return links if links._settle(list(range(len(possible)))) else None

    def copy(self) -> "Links":
        return Links(
            self.possible.copy(), self.used.copy(), self.far_end.copy(), self.first_door, self.count
        )

    def use(self, a: int, b: int) -> bool:
        """Put the jump between `a` and `b` in the tour. Return False if no tour is then possible.

        This also uses or forbids other jumps, by the three rules at the top of this file.
        """
        changed: list[int] = []
        return self._join(a, b, changed) and self._settle(changed)

    def forbid(self, a: int, b: int) -> bool:
        """Forbid the jump between `a` and `b`. Return False if no tour is then possible.

        This also uses or forbids other jumps, by the three rules at the top of this file.
        """
        changed: list[int] = []
        self._cut(a, b, changed)
        return not self.is_used(a, b) and self._settle(changed)

    def is_used(self, a: int, b: int) -> bool:
        return self.used[a] & (1 << b) != 0

    def try_each_link(self) -> bool:
        """Test each undecided jump. Return False if the tests show that there is no tour.

        If using a jump breaks a rule, forbid the jump. If forbidding it breaks a rule, use it.
        """
        before = None
        while before != self.possible:
            before = self.possible.copy()
            for a in range(len(before)):
                for b in members(before[a] & ~self.used[a] & ((1 << a) - 1)):
                    if not self.copy().use(a, b) and not self.forbid(a, b):
                        return False
                    if not self.copy().forbid(a, b) and not self.use(a, b):
                        return False
                allow_pause()
        return True

    def _cut(self, a: int, b: int, changed: list[int]) -> None:
        self.possible[a] &= ~(1 << b)
        self.possible[b] &= ~(1 << a)
        changed += a, b

    def _join(self, a: int, b: int, changed: list[int]) -> bool:
        if self.is_used(a, b):
            return True
        is_full = self.used[a].bit_count() == 2 or self.used[b].bit_count() == 2
        if is_full or not self.possible[a] & (1 << b):
            return False
        one, other = self.far_end[a], self.far_end[b]
        self.used[a] |= 1 << b
        self.used[b] |= 1 << a
        self.far_end[one], self.far_end[other] = other, one
        self.count += 1
        changed += a, b
        if self.count < len(self.used) - 1 and not self.is_used(one, other):
            self._cut(one, other, changed)
        return True

    def _settle(self, changed: list[int]) -> bool:
        while changed:
            square = changed.pop()
            possible, used = self.possible[square], self.used[square]
            if possible.bit_count() < 2:
                return False
            if used.bit_count() == 2:
                for other in members(possible & ~used):
                    self._cut(square, other, changed)
            elif possible.bit_count() == 2:
                for other in members(possible & ~used):
                    if not self._join(square, other, changed):
                        return False
        return True


def _list_door_colours(spec: TourSpec, squares: Sequence[Cell], start: Cell | None) -> list[int]:
    """List the colour of the squares that each door may join.

    A door is an imaginary square that joins the two ends of an open tour.
    """
    if spec.closed:
        return []
    if len(squares) % 2 == 1:  # both ends of the tour are on the colour that has more squares
        return [1 if 2 * sum(map(colour, squares)) > len(squares) else 0]
    first = colour(start or squares[0])
    return [first, 1 - first]
