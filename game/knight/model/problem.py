"""The knight's tour as a problem for the Solve screen, with words that explain each step."""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from game.engine.model.marks import (
    HELPER,
    LOOK,
    TROUBLE,
    Kind,
    Mark,
    Page,
    Text,
    at_cell,
    say,
    word,
)
from game.engine.model.words import Remark, count
from game.knight.model.attempt import describe
from game.knight.model.pointing import mark_cross, mark_dots, mark_jump, mark_square
from game.playback.model.problem import MOST_LOOKED_OVER, Problem, Situation, has_the_fewest
from solvers.cells import Cell, cell_name
from solvers.knight import solve
from solvers.knight.existence import explain_no_tour, measure_distances
from solvers.knight.fewest import FewestFirstTour
from solvers.knight.plain import Tour, extend
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.steps import (
    AsBefore,
    BestLeft,
    Cramped,
    FewestExits,
    FewestWaysOn,
    KnownDeadEnd,
    LastChance,
    NoEnding,
    NotClosed,
    OffPlan,
    OnlyJump,
    OnTrail,
    PlanFailed,
    ReportedFewestFirstTour,
    Stalled,
    Start,
    Strands,
    WayHome,
)
from solvers.search import (
    AllTried,
    Listener,
    NextOption,
    NoOption,
    Reason,
    Step,
    Strategy,
    ignore_step,
)

# The sentence that explains a step of a search, for each reason that needs no details.
BECAUSE: Mapping[type[Reason], str] = {
    Start: "The tour begins here.",
    NextOption: "It is the next free jump, clockwise from the bottom.",
    OnlyJump: "It is the only free jump.",
    OffPlan: "No jump from here follows the plan.",
    OnTrail: "A narrow trail leads to the near end, and leaves room to come back.",
    AsBefore: "An earlier block was just like this one, so its path is used again.",
    WayHome: "The last squares are placed first, to keep a way back to the start.",
    NoOption: "No jump is possible from here.",
    NotClosed: "The board is full, but the start is not a jump away.",
    NoEnding: "No square is left on which this part of the tour could end.",
    KnownDeadEnd: "The search has met this dead end before.",
    AllTried: "No other jump from here is left to try.",
    Stalled: "The search is making no progress, so it undoes several moves.",
    PlanFailed: "This plan has failed, so the search starts again with another.",
}


@dataclass(frozen=True)
class KnightProblem(Problem[Jump, list[Cell]]):
    """The search for a tour of one board, and the words that explain each step of that search."""

    spec: TourSpec
    start: Cell | None
    begun: tuple[Cell, ...] = ()  # the player's path so far, which the search continues

    noun = "jump"
    choices = (FewestWaysOn,)
    methods: ClassVar[Mapping[Strategy, str]] = {
        Strategy.PLAIN: "Plain takes the first free jump, clockwise from the bottom. When stuck, "
        "it takes a jump back and tries the next: that is backtracking.",
        Strategy.FEWEST: "Fewest first jumps to the square with the fewest onward jumps. So "
        "hard squares are visited before they are cut off.",
        Strategy.SMART: "Smart follows a plan for the whole board, and takes a jump back as soon "
        "as it cuts a square off.",
    }

    def search(self, strategy: Strategy, listener: Listener) -> list[Cell] | None:
        return solve.search(self.spec, strategy, self.start, self.begun, listener)

    def code(self, strategy: Strategy) -> Sequence[Callable[..., object]]:
        if strategy is Strategy.FEWEST:
            return extend, FewestFirstTour.next_squares, FewestFirstTour.count_onward_jumps
        return (extend, Tour.next_squares) if strategy is Strategy.PLAIN else ()

    def summary(self) -> str:
        return describe(self.spec, self.start)

    def point_at(self, move: Jump, tone: str, words: str = "") -> Mark:
        return mark_square(move.square, tone, words or "this jump")

    def explain_step(self, now: Situation) -> list[Page]:
        """Return the pages of text that explain the current step.

        If the Smart search chose a square by counting the jumps from it, dots show the counts of
        the squares that it did not choose.
        """
        pages, last = super().explain_step(now), now.last
        if (
            last
            and last.placing
            and isinstance(last.reason, Cramped)
            and (not now.coming or now.coming.placing)
        ):
            square_of = dict(enumerate(self.begun, 1))
            square_of.update((move.number, move.square) for move in now.moves)
            if before := square_of.get(last.move.number - 1):
                visited, taken = set(square_of.values()), last.move.square
                counts = count_choices(self.spec, before, taken, visited, last.reason.limit)
                del counts[taken]  # The knight would hide the dots on this square.
                return [pages[0]._replace(unspoken=mark_dots(counts))]
        return pages

    def _build_path(self, now: Situation) -> list[Cell]:
        return [*self.begun, *(move.square for move in now.moves)]

    def explain_choice(self, now: Situation) -> Page:
        """Return a text that shows how many free squares each possible next square leads to."""
        assert now.coming
        path = self._build_path(now)
        tour = ReportedFewestFirstTour(self.spec, self.start, path, ignore_step)
        counts = {each: tour.count_onward_jumps(each) for each in tour.next_squares()}
        best = now.coming.move.square
        this = mark_square(best, LOOK, "This square")
        title = this, has_the_fewest(counts.values(), "onward jumps")
        lines = (
            "Each tag counts the onward jumps from its square.",
            "A square with few is soon cut off, so it goes first.",
        )
        tags = (
            at_cell(Kind.LARGE_COUNT, each, LOOK if each == best else HELPER, label=str(ways))
            for each, ways in counts.items()
        )
        marks = (*(mark_jump(path[-1], each, HELPER) for each in counts), *tags)
        return Page(title, lines, marks)

    def explain_dead_end(self, now: Situation, undo: Step[Jump]) -> list[Page]:
        """Return the pages of text that explain why the search cannot continue after this jump."""
        if not isinstance(undo.reason, NoOption):
            return super().explain_dead_end(now, undo)
        here, left = undo.move.square, self.spec.squares - undo.move.number
        ends = list(self.spec.jumps(here))
        arrows = [mark_jump(here, end, TROUBLE, "jump") for end in ends]
        title = f"The knight is stuck, with {count(left, 'square')} still free."
        if not arrows:
            return [Page(title, (BECAUSE[NoOption],))]
        if self.spec.givens:
            line = "Each jump lands on a visited square, or misses a numbered square ahead."
            return [Page(title, (line,), tuple(arrows))]
        marks = (*arrows, *map(mark_cross, ends))
        return [
            Page(title, (say("Every {} from here lands on a visited square.", arrows[0]),), marks)
        ]

    def explain_unnoticed_trouble(self, now: Situation) -> Page | None:
        """Return a text, with a cross on each unvisited square that the knight cannot reach.

        Return None if the board is too large to check in every frame.
        """
        if self.spec.squares > MOST_LOOKED_OVER:
            return None
        path = self._build_path(now)
        left = self.spec._replace(holes=self.spec.holes.union(path[:-1]))
        cut_off = (
            set(left.all_squares()) - measure_distances(left, path[-1]).keys() if path else set()
        )
        line = say(
            "Whenever a square is cut off, it gets {}, and no tour can follow. Plain does not "
            "notice, and tries every path through the rest.",
            word("a red cross", TROUBLE),
        )
        return Page("", (line,), tuple(map(mark_cross, sorted(cut_off))))

    def row_name(self, depth: int) -> str:
        return f"{len(self.begun) + depth:,}" if depth else "jump"

    def node_name(self, step: Step[Jump], depth: int) -> str:
        number, name = step.move.number, cell_name(step.move.square)
        return f"Jump {number:,} to {name}" if number > 1 else f"The start on {name}"

    def explain_reason(self, reason: Reason) -> Text:
        where = " within the lit part" if isinstance(reason, Cramped) and reason.limit else ""
        match reason:
            case FewestWaysOn(ways=ways):
                return f"Of the jumps not yet tried, it has the fewest onward jumps: {ways}."
            case BestLeft(exits=exits):
                return f"It has {count(exits, 'onward jump')}. Those with fewer are ruled out."
            case FewestExits(exits=exits):
                return f"It has {count(exits, 'onward jump')}{where}. Squares with few go first."
            case LastChance():
                return f"It has one way out left{where}, so it must be visited now."
            case Strands(square=stranded):
                return say(
                    f"{{}} has too few ways in and out left{where}.",
                    mark_cross(stranded, "This square"),
                )
        return BECAUSE[type(reason)]

    def move_as_json(self, move: Jump) -> Cell:
        return move.square

    def describe_result(self, answer: list[Cell] | None) -> Remark:
        if answer is not None:
            loop = ", and the last is a jump from the first" if self.spec.closed else ""
            return Remark("A full tour.", f"Every square is visited once{loop}.")
        if reason := self.explain_if_hopeless():
            return Remark("No solution.", reason)
        if not self.begun:
            return Remark("No solution.", "Every path has failed, or is ruled out.")
        return Remark("No solution from here.", "Your path cannot be continued to a full tour.")

    def from_the_start(self) -> Self | None:
        return type(self)(self.spec, self.start) if self.begun else None

    def explain_if_hopeless(self) -> str | None:
        return explain_no_tour(self.spec, self.start)

    def spot_of(self, move: Jump) -> Hashable:
        return move.square


def count_choices(
    spec: TourSpec,
    before: Cell,
    taken: Cell,
    visited: Container[Cell],
    limit: Container[Cell] | None,
) -> dict[Cell, int]:
    """Return each square that the knight could reach from `before`, and its number of next jumps.

    The counts are for the time just before the knight jumped to `taken`. If there is a `limit`,
    only the squares in `limit` are counted.
    """

    def is_free(square: Cell) -> bool:
        is_in_limit = limit is None or square in limit
        return is_in_limit and square != before and (square == taken or square not in visited)

    return {
        square: sum(map(is_free, spec.jumps(square)))
        for square in filter(is_free, spec.jumps(before))
    }
