"""Covers a long, thin board one section at a time, and copies the jumps that repeat.

The squares to cover (a `Leg`) are in a list, and a square's *rank* is its index there. The next
jumps depend only on the *frontier*: which squares after the first free one are visited, and where
the knight stands. Soon a frontier appears for the second time. The jumps made since its first time
can then be copied, with no search, for as long as the free squares ahead have the same pattern.
"""

from collections.abc import Callable
from typing import NamedTuple

from solvers.cells import Cell
from solvers.knight.rules import Jump
from solvers.knight.smart.walk import STALLED, Leg
from solvers.knight.steps import report_copied
from solvers.search import Listener, Undo

STRETCH = 1200  # how many squares are searched at a time, so that the recursion is not too deep
BACK_UP = 60  # how many jumps are undone when a section of the board cannot be covered
MAX_BACK_UPS = 10  # the plan fails after this many tries at one section of the board


class Frontier(NamedTuple):
    """The front edge of the visited squares, measured from the first free square."""

    place: int  # the first free square's byte of `Leg.pattern`
    knight: int  # the index of the knight's square, minus the index of the first free square
    visited: bytes  # 1 (visited) or 0 for each square, from the first free to the last visited


class LegSweep:
    """Adds a long part of a tour (`leg`) to `path`. `walk` finds and adds each section."""

    def __init__(
        self, leg: Leg, path: list[Cell], walk: Callable[[Leg], bool], listener: Listener
    ) -> None:
        self.leg, self.path, self.walk, self.listener = leg, path, walk, listener
        self.ranks: list[int] = []  # the path's latest squares, as indexes into `leg.squares`
        self.visited = bytearray(len(leg.squares))  # 1 for each visited square, else 0
        self.seen: dict[Frontier, int] = {}  # the length of `ranks` when each `Frontier` was seen

    def cover(self) -> bool:
        """Visit every square in `leg.squares`, and return whether that worked."""
        while 0 in self.visited:
            if not self._cover_stretch():
                return False
        return True

    def _cover_stretch(self) -> bool:
        """Cover the next STRETCH squares. If that fails, undo the latest jumps and try again."""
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
        """Record the `walked` squares as visited. If their `Frontier` is not new, repeat jumps."""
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
        """Repeat the jumps in `ranks[earlier:]` while the squares ahead have the same pattern."""
        jumps, pattern = self.ranks[earlier:], self.leg.pattern
        period, first = len(jumps), min(self.ranks[earlier - 1 :])
        change = first + period + _count_equal(pattern[first:-period], pattern[first + period :])
        total = (change - gap - STRETCH // 2) // period * period
        if total <= 0:
            return
        # Each jump repeats every `period` squares, so one slice has all of its copies.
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
