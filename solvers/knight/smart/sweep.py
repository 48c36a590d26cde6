"""Covers a long leg of a thin board one stretch at a time, and copies the jumps that repeat.

The next jumps depend only on the *frontier*: which squares are visited beyond the first free one,
and where the knight stands among them. A sweep soon has a frontier that it had some lines earlier.
The jumps between the two can then be copied, with no search, until the leg changes shape.
"""

from collections.abc import Callable
from typing import NamedTuple

from solvers.cells import Cell
from solvers.knight.rules import Jump
from solvers.knight.smart.walk import STALLED, Leg
from solvers.knight.steps import report_copied
from solvers.search import Listener, Undo

STRETCH = 1200  # squares that are searched at a time, so that the recursion stays shallow
BACK_UP = 60  # jumps that are undone when a stretch cannot be covered
MAX_BACK_UPS = 10  # the tries at one stretch, after which the plan fails


class Frontier(NamedTuple):
    """The front edge of the visited squares, measured from the first free square."""

    place: int  # the first free square's byte of `Leg.pattern`
    knight: int  # the knight's rank, minus the first free square's
    visited: bytes  # 1 or 0 for each rank, from the first free square to the last visited


class LegSweep:
    """Adds a long leg to `path`. The function `walk` searches one stretch, and adds its squares."""

    def __init__(
        self, leg: Leg, path: list[Cell], walk: Callable[[Leg], bool], listener: Listener
    ) -> None:
        self.leg, self.path, self.walk, self.listener = leg, path, walk, listener
        self.ranks: list[int] = []  # the ranks of the latest squares of the path, in order
        self.visited = bytearray(len(leg.squares))  # 1 for each rank that is visited, else 0
        self.seen: dict[Frontier, int] = {}  # for each frontier so far, len(ranks) at that time

    def cover(self) -> bool:
        """Visit every square of the leg, and return whether that worked."""
        while 0 in self.visited:
            if not self._cover_stretch():
                return False
        return True

    def _cover_stretch(self) -> bool:
        """Cover the next stretch of the leg. If that fails, undo the latest jumps and try again."""
        end = min(self.visited.find(0) + STRETCH, len(self.visited))
        lookahead = 0 if end == len(self.visited) else 4 * (self.leg.window or 0)
        for _ in range(MAX_BACK_UPS):
            ranks = range(self.visited.find(0), end)
            free = {self.leg.squares[rank]: rank for rank in ranks if not self.visited[rank]}
            before = len(self.path)
            if self.walk(self.leg._replace(squares=list(free), lookahead=lookahead)):
                self._mark_visited([free[square] for square in self.path[before:]], ranks)
                return True
            if len(self.ranks) < BACK_UP:
                break
            self._back_up()
        return False

    def _mark_visited(self, walked: list[int], stretch: range) -> None:
        """Mark these ranks as visited. If the frontier was seen before, copy the jumps since."""
        gap, earlier = stretch.start, None
        for rank in walked:
            self.ranks.append(rank)
            self.visited[rank] = 1
            if stretch.stop < len(self.visited):
                gap = self.visited.find(0, gap)
                ahead = bytes(self.visited[gap : self.visited.rfind(1, 0, stretch.stop) + 1])
                frontier = Frontier(self.leg.pattern[gap], rank - gap, ahead)
                earlier = self.seen.get(frontier)
                self.seen[frontier] = len(self.ranks)
        if earlier:
            self._repeat(earlier, gap, ahead)

    def _repeat(self, earlier: int, gap: int, ahead: bytes) -> None:
        """Copy the jumps in `ranks[earlier:]` over and over, while the leg keeps its shape."""
        jumps, pattern = self.ranks[earlier:], self.leg.pattern
        period, first = len(jumps), min(self.ranks[earlier - 1 :])
        change = first + period + _count_equal(pattern[first:-period], pattern[first + period :])
        total = (change - gap - STRETCH // 2) // period * period
        if total <= 0:
            return
        # Each jump is made again once in every period, so one slice has all of its copies.
        copied = [self.path[-1]] * total
        for index, rank in enumerate(jumps):
            copied[index::period] = self.leg.squares[rank + period : rank + total + 1 : period]
        self.path += copied
        self.visited[gap : gap + total + len(ahead)] = b"\1" * total + ahead
        self.ranks, self.seen = [rank + total for rank in jumps], {}
        report_copied(self.path, total, self.listener)

    def _back_up(self) -> None:
        for _ in range(BACK_UP):
            self.listener(Undo(Jump(*self.path[-1], len(self.path)), STALLED))
            self.path.pop()
            self.visited[self.ranks.pop()] = 0
        self.seen = {each: at for each, at in self.seen.items() if at <= len(self.ranks)}


def _count_equal(one: bytes, other: bytes) -> int:
    """Count the bytes before the first difference, without a slow loop over them."""
    differing_bits = (int.from_bytes(one) ^ int.from_bytes(other)).bit_length()
    return len(one) - (differing_bits + 7) // 8
