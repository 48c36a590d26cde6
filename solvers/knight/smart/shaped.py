"""The smart search on a board with holes or givens. It is complete: None is a proof."""

import math
from collections.abc import Sequence
from itertools import count, pairwise
from random import Random

from solvers.cells import Cell
from solvers.knight.given_moves import Timetable
from solvers.knight.plain import extend
from solvers.knight.rules import Jump, Quest
from solvers.knight.smart.links import Links, members
from solvers.knight.steps import BestLeft, FewestExits, Restart, Start
from solvers.knight.tour import Tour
from solvers.search import AllTried, Place, Reason, Search, Undo, luby

PATIENCE = 40  # undos, before the first restart
SMALLEST = 4  # with fewer squares there is no loop to reason about


def shaped_search(
    quest: Quest, start: Cell | None, begun: Sequence[Cell]
) -> Search[list[Cell] | None]:
    squares = list(quest.all_squares())
    if quest.squares < SMALLEST:
        tour = Tour(quest, start, begun)
        return tour.path if (yield extend(tour, len(begun) + 1)) else None
    start = start or (squares[0] if quest.closed else None)
    links = Links.of(quest, squares, start)
    search = ShapedSearch(quest, squares, start, begun)
    if links is None or not all(links.use(a, b) for a, b in pairwise(search.path)):
        return None
    for attempt in count(1):
        search.patience = PATIENCE * luby(attempt)
        if (yield search.extend(links)):
            return [squares[square] for square in search.path]
        if search.patience > 0 or (attempt == 2 and not (yield from links.try_each_link())):
            break
        search.shuffle = 1.5
    return None


class ShapedSearch:
    def __init__(
        self, quest: Quest, squares: list[Cell], start: Cell | None, begun: Sequence[Cell]
    ) -> None:
        self.quest, self.squares, self.start = quest, squares, start
        index = {square: number for number, square in enumerate(squares)}
        self.jumps = [sum(1 << index[other] for other in quest.jumps(each)) for each in squares]
        self.path = [index[square] for square in begun]
        self.free = (1 << len(squares)) - 1 - sum(1 << square for square in self.path)
        self.timetable = Timetable(quest)
        self.rng, self.shuffle, self.patience = Random(0), 0.0, 0

    def extend(self, links: Links) -> Search[bool]:
        """`links` keeps what is learned of the jumps from here."""
        if not self.free:
            return self.quest.is_done([self.squares[square] for square in self.path])
        head = self.path[-1] if self.path else len(self.squares)  # at first, the door
        begins_loop = self.quest.closed and not self.path
        choices = self._choices(links, head)
        for square in choices:
            after = links.copy()
            if begins_loop or after.use(head, square):
                move = Jump(*self.squares[square], len(self.path) + 1)
                yield Place(move, self._reason(square, len(choices)))
                self._toggle(square)
                self.path.append(square)
                if (yield self.extend(after)):
                    return True
                self._toggle(self.path.pop())
                self.patience -= 1
                yield Undo(move, AllTried() if self.patience > 0 else Restart())
                if self.patience <= 0:
                    return False
            # A first square or a first jump could still be the last, so it teaches nothing.
            if len(self.path) > 1 and not links.forbid(head, square):
                return False
        return False

    def _toggle(self, square: int) -> None:
        self.free ^= 1 << square

    def _choices(self, links: Links, head: int) -> list[int]:
        """The most cramped first, and of those the farthest from the centre."""
        if not self.path and self.start:
            return [self.squares.index(self.start)]
        number, middle = len(self.path) + 1, ((self.quest.rows - 1) / 2, (self.quest.cols - 1) / 2)

        def rank(square: int) -> tuple[float, float]:
            noise = self.shuffle * self.rng.random()
            if not self.path:
                return (self._exits(square) + noise if noise else square), 0
            return self._exits(square) + noise, -math.dist(self.squares[square], middle)

        near = members(links.possible[head] & self.free)
        return sorted(
            (s for s in near if not self.timetable.missed(self.squares[s], number)), key=rank
        )

    def _exits(self, square: int) -> int:
        return (self.jumps[square] & self.free).bit_count()

    def _reason(self, square: int, choices: int) -> Reason:
        if not self.path:
            return Start()
        near = members(self.jumps[self.path[-1]] & self.free)
        if self.shuffle or self._exits(square) == min(map(self._exits, near)):
            return FewestExits(self._exits(square))
        return BestLeft(self._exits(square))
