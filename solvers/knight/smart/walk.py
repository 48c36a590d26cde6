"""The smart search over one part of a tour. It tries the square with the fewest exits first.

That order is Warnsdorff's rule. The search also notices dead ends early. It uses these words:

leg      a list of squares that the knight must all visit before any other
rank     a square's index in its leg; of two equally good squares, the lower rank goes first
exits    the number of unvisited squares of the leg that a square can jump to
gap      the lowest rank that is not visited
head     the square on which the knight stands
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from solvers.cells import Cell
from solvers.knight.plain import JUMPS
from solvers.knight.rules import Jump, TourSpec, colour
from solvers.knight.steps import (
    FewestExits,
    KnownDeadEnd,
    LastChance,
    NoEnding,
    OffPlan,
    OnTrail,
    PlanFailed,
    Stalled,
    Strands,
)
from solvers.pauses import allow_pause
from solvers.search import (
    AllTried,
    Listener,
    NoOption,
    Place,
    Reason,
    Undo,
    luby,
    raise_recursion_limit,
)

PATIENCE = 24  # after this many dead ends with no progress, the search undoes several moves
RETREAT_MOVES = 6
MEMORY_BITS = 200_000_000
SQUARES_PER_PAUSE = 500
NO_SQUARE = -1

# These reasons are made once, because a million jumps may use them.
STALLED, PLAN_FAILED, ON_TRAIL = Stalled(), PlanFailed(), OnTrail()
FEWEST_EXITS = tuple(FewestExits(exits) for exits in range(len(JUMPS) + 1))


class Leg(NamedTuple):
    """Some squares that the knight must all visit before any other, and the rules for doing so."""

    squares: Sequence[Cell]
    # Says whether the knight may finish on a square; None allows every square.
    may_end: Callable[[Cell], bool] | None = None
    # The knight stays fewer than this many places after the first unvisited item of `squares`.
    window: int | None = None
    is_trail: bool = False
    # On a thin board, a byte for each square; where the bytes repeat, the shape repeats too.
    pattern: bytes = b""
    lookahead: int = 0  # how many squares stay unvisited, for the next part of the tour to cover
    is_the_rest: bool = False  # whether `squares` has every free square of the board
    # Whether each step's `Reason` includes `squares`, so that the screen can draw them.
    is_drawn: bool = False


def sort_towards(squares: list[Cell], goal: tuple[float, float]) -> None:
    """Sort the squares in place, farthest from `goal` first."""
    squares.sort(key=lambda square: -((square[0] - goal[0]) ** 2 + (square[1] - goal[1]) ** 2))


def make_jump_test(spec: TourSpec, square: Cell) -> Callable[[Cell], bool]:
    """Return a test for whether a square is one jump from this one."""
    jumps = set(spec.jumps(square))
    return lambda other: other in jumps


class Walk:
    """A backtracking search for a path over the squares of `leg`.

    The knight starts on `head`, which is not one of those squares. If `leg.window` and `max_stalls`
    are both None, the search finds a path whenever there is one.
    """

    def __init__(
        self,
        leg: Leg,
        head: Cell,
        numbers: range,
        rng: Random,
        max_stalls: int | None,
        listener: Listener,
    ) -> None:
        self.leg, self.numbers, self.rng, self.max_stalls = leg, numbers, rng, max_stalls
        self.listener = listener
        self.squares = [*leg.squares, head]
        self.size = len(leg.squares)
        rank = {square: index for index, square in enumerate(leg.squares)}.get
        self.links: list[list[int]] = []
        for row, col in self.squares:
            ranks = [rank((row + down, col + right)) for down, right in JUMPS]
            self.links.append([other for other in ranks if other is not None])
            if len(self.links) % SQUARES_PER_PAUSE == 0:
                allow_pause()
        self.exits = [len(links) for links in self.links]
        self.free = [True] * self.size
        last_colour = (colour(head) + self.size) % 2  # each jump changes colour
        self.endings = {
            index
            for index, square in enumerate(leg.squares)
            if colour(square) == last_colour and (leg.may_end is None or leg.may_end(square))
        }
        # The tour continues after these squares, so the last ones have more onward jumps.
        if leg.lookahead:
            self.endings = {NO_SQUARE}
            for rank_near_end in range(self.size - leg.lookahead // 2, self.size):
                self.exits[rank_near_end] += 2
        self.limit = frozenset(leg.squares) if leg.is_drawn and not leg.is_the_rest else None
        self.last_chance, self.fewest_exits = LastChance(limit=self.limit), FEWEST_EXITS
        if self.limit:
            self.fewest_exits = tuple(replace(each, limit=self.limit) for each in FEWEST_EXITS)
        self.path: list[int] = []
        self.dead: set[tuple[int, int, int]] = set()
        self.record = self.stalls = 0
        self.patience = PATIENCE
        self.retreat_to: int | None = None

    def cover(self) -> list[Cell] | None:
        """Return a path that visits the squares in `leg.squares`, or None if none is found."""
        beside_head = self.links[self.size]
        cramped = [
            rank for rank in range(self.size) if self.exits[rank] <= 1 and rank not in beside_head
        ]
        last = self.find_last_square(cramped, NO_SQUARE)
        if last is None:
            return None
        with raise_recursion_limit(self.size):
            if self.extend(self.size, last, 0, 0, len(self.endings)) is not None:
                return None
        return [self.squares[rank] for rank in self.path]

    def extend(self, head: int, last: int, gap: int, visited: int, endings: int) -> Reason | None:
        """Finish the path and return None. If that fails, restore the path and return the reason.

        Squares are indexes into `self.squares`. The knight is on `head`. `last` is the square that
        must come last, if any. `gap` is the first unvisited square, and `visited` has a bit for
        each square from `gap` onwards. `endings` counts the free squares on which the path may end.
        """
        depth = len(self.path)
        if depth == self.size - self.leg.lookahead:
            return None
        if depth > self.record:
            self.record, self.stalls, self.patience = depth, 0, PATIENCE
        while visited & 1:
            gap, visited = gap + 1, visited >> 1
        if not endings:
            return NoEnding()
        if self.dead and (head, gap, visited) in self.dead:
            return KnownDeadEnd()

        choices = self.list_choices(head, last, gap)
        why_not = None if choices else self.explain_dead_end(head)
        while choices:
            _, rank, then_last, reason = choices.pop()
            move = Jump(*self.squares[rank], self.numbers[depth])
            self.visit(rank)
            self.listener(Place(move, reason))
            then_visited = visited | (1 << (rank - gap))
            then_endings = endings - 1 if rank in self.endings else endings
            outcome = self.extend(rank, then_last, gap, then_visited, then_endings)
            if outcome is None:
                return None
            self.leave()
            self.listener(Undo(move, outcome))
            why_not = AllTried()

            if self.retreat_to is None and (choices or outcome is STALLED):
                self.count_dead_end()
            if self.retreat_to is not None:
                if depth > self.retreat_to:
                    return STALLED if self.retreat_to >= 0 else PLAN_FAILED
                self.retreat_to = None
                choices = self.list_choices(head, last, gap)

        if len(self.dead) * (visited.bit_length() + 1000) > MEMORY_BITS:
            self.dead.clear()
        self.dead.add((head, gap, visited))
        return why_not

    def list_choices(self, head: int, last: int, gap: int) -> list[tuple[float, int, int, Reason]]:
        """List the jumps that are worth trying, with the best one last."""
        exits, free = self.exits, self.free
        near = [rank for rank in self.links[head] if free[rank]]
        # If a neighbour has only one onward jump and is not visited now, it must come last.
        cramped = [rank for rank in near if exits[rank] <= 1]
        limit = gap + (self.leg.window or self.size)
        choices: list[tuple[float, int, int, Reason]] = []
        for rank in near:
            then_last = (
                self.find_last_square([r for r in cramped if r != rank], last) if cramped else last
            )
            if then_last is None or rank >= limit:
                continue
            if rank == last and len(self.path) + 1 < self.size:
                continue
            score: float = exits[rank]
            if self.leg.may_end is not None and rank in self.endings:
                score += 1  # the path may end on only a few squares, so keep this one for later
            if self.stalls:
                score += 1.5 * self.rng.random()
            reason: Reason = self.fewest_exits[min(exits[rank], len(JUMPS))]
            if self.leg.is_trail:
                reason = ON_TRAIL
            elif exits[rank] == 1 and len(near) > 1:
                reason = self.last_chance
            choices.append((score, rank, then_last, reason))
        choices.sort(reverse=True)
        return choices

    def explain_dead_end(self, head: int) -> Reason:
        near = [rank for rank in self.links[head] if self.free[rank]]
        for rank in near:
            if self.exits[rank] <= 1:
                return Strands(self.squares[rank], limit=self.limit)
        return NoOption() if self.leg.is_the_rest and not near else OffPlan()

    def find_last_square(self, cramped: list[int], last: int) -> int | None:
        """Return the square that must come last. `cramped` lists squares that cannot be left again.

        Return NO_SQUARE if no square must come last. Return None if the path cannot be finished.
        """
        for rank in cramped:
            if self.exits[rank] == 0 or rank not in self.endings or last not in (NO_SQUARE, rank):
                return None
            last = rank
        return last

    def visit(self, rank: int) -> None:
        self.path.append(rank)
        self.free[rank] = False
        for other in self.links[rank]:
            self.exits[other] -= 1

    def leave(self) -> None:
        rank = self.path.pop()
        self.free[rank] = True
        for other in self.links[rank]:
            self.exits[other] += 1

    def count_dead_end(self) -> None:
        """Count a dead end. After too many, go back several moves to look for the mistake."""
        self.patience -= 1
        if self.patience > 0:
            return
        self.stalls += 1
        self.patience = PATIENCE * luby(self.stalls)
        if self.max_stalls is not None and self.stalls > self.max_stalls:
            self.retreat_to = -1
        else:
            self.retreat_to = max(0, self.record - RETREAT_MOVES * 2 * luby(self.stalls))
