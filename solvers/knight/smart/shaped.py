"""The smart search on a board with holes or required moves. If it finds no tour, there is none."""

import math
from collections.abc import Sequence
from itertools import count, pairwise
from random import Random

from solvers.cells import Cell
from solvers.knight.given_moves import GivenMoves
from solvers.knight.plain import extend
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.smart.links import Links, members
from solvers.knight.smart.loops import find_one_loop
from solvers.knight.steps import BestLeft, FewestExits, PlanFailed, ReportedTour, Start
from solvers.search import AllTried, Listener, Place, Reason, Undo, luby, raise_recursion_limit

PATIENCE = 40  # the number of undos before the first restart
SMALLEST = 4  # a board with fewer squares than this has no loop, so it uses the plain search


def run_shaped_search(
    spec: TourSpec, start: Cell | None, begun: Sequence[Cell], listener: Listener
) -> list[Cell] | None:
    squares = list(spec.all_squares())
    if spec.squares < SMALLEST:
        tour = ReportedTour(spec, start, begun, listener)
        return tour.path if extend(tour) else None
    start = start or (squares[0] if spec.closed else None)
    links = Links.of(spec, squares, start)
    search = ShapedSearch(spec, squares, start, begun, listener)
    if links is None or not all(links.use(a, b) for a, b in pairwise(search.path)):
        return None
    with raise_recursion_limit(2 * spec.squares):
        for attempt in count(1):
            search.patience = PATIENCE * luby(attempt)
            if search.extend(links):
                return [squares[square] for square in search.path]
            if search.patience > 0:
                return None
            if spec.givens:  # `find_one_loop` would ignore the puzzle's required moves
                search.shuffle = 1.5
                if attempt == 2 and not links.try_each_link():
                    return None
            elif whole := find_one_loop(links):
                links = whole  # `whole` is a complete tour, so the next attempt just follows it
            else:
                return None
    raise AssertionError("the attempts never run out")


class ShapedSearch:
    """A backtracking search that computes, after each jump, which jumps are still possible."""

    def __init__(
        self,
        spec: TourSpec,
        squares: list[Cell],
        start: Cell | None,
        begun: Sequence[Cell],
        listener: Listener,
    ) -> None:
        self.spec, self.squares, self.start = spec, squares, start
        self.listener = listener
        index = {square: number for number, square in enumerate(squares)}
        self.jumps = [sum(1 << index[other] for other in spec.jumps(each)) for each in squares]
        self.path = [index[square] for square in begun]
        self.free = (1 << len(squares)) - 1 - sum(1 << square for square in self.path)
        self.given_moves = GivenMoves(spec)
        self.rng, self.shuffle, self.patience = Random(0), 0.0, 0

    def extend(self, links: Links) -> bool:
        """Finish the tour, and return whether that worked. Forbid failed jumps in `links`."""
        if not self.free:
            return self.spec.is_done([self.squares[square] for square in self.path])
        # An empty path is at the imaginary square that comes before the start (a "door" in
        # `links.py`).
        head = self.path[-1] if self.path else len(self.squares)
        begins_loop = self.spec.closed and not self.path
        choices = self._list_choices(links, head)
        for square in choices:
            after = links.copy()
            if begins_loop or after.use(head, square):
                move = Jump(*self.squares[square], len(self.path) + 1)
                self.listener(Place(move, self._find_reason(square)))
                self._toggle(square)
                self.path.append(square)
                if self.extend(after):
                    return True
                self._toggle(self.path.pop())
                self.patience -= 1
                self.listener(Undo(move, AllTried() if self.patience > 0 else PlanFailed()))
                if self.patience <= 0:
                    return False
            # A jump that fails as the first one could still be the last one, so do not forbid it.
            if len(self.path) > 1 and not links.forbid(head, square):
                return False
        return False

    def _toggle(self, square: int) -> None:
        self.free ^= 1 << square

    def _list_choices(self, links: Links, head: int) -> list[int]:
        """List the next jumps: fewest onward jumps first, and then farthest from the centre."""
        if not self.path and self.start:
            return [self.squares.index(self.start)]
        number, middle = len(self.path) + 1, ((self.spec.rows - 1) / 2, (self.spec.cols - 1) / 2)

        def rank(square: int) -> tuple[float, float]:
            noise = self.shuffle * self.rng.random()
            if not self.path:
                return (self._count_exits(square) + noise if noise else square), 0
            return self._count_exits(square) + noise, -math.dist(self.squares[square], middle)

        near = members(links.possible[head] & self.free)
        return sorted(
            (s for s in near if not self.given_moves.find_missed_move(self.squares[s], number)),
            key=rank,
        )

    def _count_exits(self, square: int) -> int:
        return (self.jumps[square] & self.free).bit_count()

    def _find_reason(self, square: int) -> Reason:
        if not self.path:
            return Start()
        near = members(self.jumps[self.path[-1]] & self.free)
        if self.shuffle or self._count_exits(square) == min(map(self._count_exits, near)):
            return FewestExits(self._count_exits(square))
        return BestLeft(self._count_exits(square))
