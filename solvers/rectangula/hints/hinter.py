"""The search for a hint: a short series of deductions that proves one more rectangle.

A clue is *settled* when it has only one fit (possible rectangle) left. If a single deduction
settles a clue, that deduction is the hint. Otherwise the reasoner runs until some clues are
settled. Each settled clue is traced back to the deductions that it depends on. The best few chains
are shortened, and the shortest one is the hint.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import Board, Clue, Rect
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitTable
from solvers.rectangula.fits.zone import ALL, highest, only
from solvers.rectangula.hints.chains import Link, count_deductions, find_first_dead_end, trace_links
from solvers.rectangula.hints.reasoning import HINT_STAGES, Grade, Reasoner, Rule
from solvers.rectangula.hints.shorten import Chain, shorten_chain
from solvers.rectangula.questions import find_solution, has_another

# After some clue has only one rectangle left, apply the rules this many more times, because another
# clue may then have a shorter proof.
EXTRA_ROUNDS = 2
MAX_CHAINS_SHORTENED = 3  # how many of the best proofs are shortened and compared
# On a board with several solutions, skip the slow rule `Rule.WHAT_IF` if one part of the board has
# more possible rectangles than this.
MAX_FITS_FOR_WHAT_IF = 600


class Argument(NamedTuple):
    """A hint: the deductions that prove one more rectangle, starting from the current position."""

    links: tuple[Link, ...]  # the deductions in order; the last one gives the rectangle to draw

    @property
    def rect(self) -> Rect:
        return self.links[-1].cells

    @property
    def rule(self) -> Rule:
        """The hardest rule that any of the deductions uses."""
        return max((link.rule for link in self.links), key=list(Rule).index)

    @property
    def length(self) -> int:
        return count_deductions(self.links)


class Hinter:
    """An object that finds one hint after another, in a position that can still be solved."""

    def __init__(self, table: FitTable, drawn: Sequence[Rect], known: Sequence[Rect] = ()) -> None:
        """Start from the `drawn` rectangles. `known` is an optional solution that includes them."""
        self.table, self.drawn = table, list(drawn)
        # The cell where the player last worked. Among equally good hints, the nearest is chosen.
        self.eye: Cell = drawn[-1].corner if drawn else (0, 0)
        self._must_cover = table.board.must_be_covered
        self._position = Options(table)  # the rectangles that are still possible
        if not self._position.draw(drawn):
            raise ValueError("a drawn rectangle breaks a rule")
        self._reasoner: Reasoner | None = None
        self._known = known
        self._first_open = 0  # in the zones before this index, every clue has one rectangle left

    def draw(self, rect: Rect) -> None:
        """Add a rectangle to the position, so that the next hint starts from there."""
        fit = self.table.find(rect)
        assert fit
        self.drawn.append(rect)
        self.eye = rect.corner
        self._position.place(*fit)
        if len(self.table.zones) == 1:
            # A new `Reasoner` finds shorter proofs, but making one is too slow on a large board.
            self._reasoner = None
        elif self._reasoner:
            self._reasoner.place(*fit)

    def rule_out(self, rects: Sequence[Rect]) -> None:
        """Remove `rects`, which an earlier hint showed to be impossible. Call this first."""
        for zone, number in filter(None, map(self.table.find, rects)):
            self._position.rule_out(self._position.living({zone.index: only(number)}))

    def list_rectangles_left(self, clue: Clue) -> list[Rect]:
        """Return the rectangles that `clue` can still have in the current position."""
        fits = self._position.living(self.table.fits_of(self.table.board.clues.index(clue)))
        return sorted({Rect(*zone.rect(number)) for zone, number in self.table.each(fits)})

    def find_next_hint(self) -> Argument:
        """Return the shortest hint found. If reasoning fails, give a rectangle with no proof."""
        if single_links := self._find_one_fit_links() or self._find_only_reach_links():
            return Argument((min(single_links, key=lambda link: self._distance_to(link.cells)),))
        if self._reasoner is None:
            self._reasoner = Reasoner(self._position.copy(), self._must_cover, stages=HINT_STAGES)
        reasoner, rounds_before = self._reasoner, self._reasoner.rounds
        while not self._find_settled_clues(reasoner.options):
            if not reasoner.advance(
                Grade.MEDIUM if self._should_skip_what_if(reasoner) else Grade.HARD
            ):
                return self._reveal(reasoner)
        for _ in range(EXTRA_ROUNDS if reasoner.rounds > rounds_before else 0):
            reasoner.advance(Grade.MEDIUM)
        plans, hints = [], []
        for clue in self._find_settled_clues(reasoner.options):
            dead = reasoner.options.dead(self.table.fits_of(clue))
            links, _ = trace_links(reasoner, self._position, dead)
            plans.append(Argument((*links, self._make_one_fit_link(reasoner.options, clue))))
            allow_pause()
        for plan in sorted(plans, key=self._rank)[:MAX_CHAINS_SHORTENED]:
            hints.append(Argument(shorten_chain(self._position, plan.links).links))
            allow_pause()
        return min(hints, key=self._rank)

    def _should_skip_what_if(self, reasoner: Reasoner) -> bool:
        """Return whether the board has very many possible rectangles, and also several solutions.

        On such a board, the what-if rule would take minutes, and a guess would still be needed.
        """
        return (
            max(map(int.bit_count, reasoner.options.alive)) > MAX_FITS_FOR_WHAT_IF
            and self._has_several
        )

    @cached_property
    def _has_several(self) -> bool:
        return has_another(self.table.board, list(self._solution))

    def _rank(self, hint: Argument) -> tuple[int, int, int]:
        """Return a sort key that prefers short hints, then easy rules, then nearby rectangles."""
        return hint.length, list(Rule).index(hint.rule), self._distance_to(hint.rect)

    @cached_property
    def _solution(self) -> set[Rect]:
        return set(self._known or find_solution(self.table.board, self.drawn) or ())

    def _find_one_fit_links(self) -> list[Link]:
        """Return a deduction for each clue that has only one possible rectangle, not yet drawn."""
        return [
            self._make_one_fit_link(self._position, clue)
            for clue in self._find_settled_clues(self._position)
        ]

    def _find_only_reach_links(self) -> list[Link]:
        """Return a deduction for each empty cell that only one rectangle can cover.

        Only the part of the board (`Zone`) where the player last worked is checked.
        """
        if not self._must_cover:
            return []
        zone, links = self.table.zone_at(self.eye), []
        alive, placed = self._position.alive[zone.index], self._position.placed[zone.index]
        for cell, fits in zone.cells_under(ALL):
            if (fits & alive).bit_count() == 1 and not fits & placed:
                number = highest(fits & alive)
                clue = self.table.board.clues[zone.owner[number]]
                links.append(Link(Rule.ONLY_REACH, clue, Rect(*zone.rect(number)), 1, cell))
        return links

    def _find_settled_clues(self, options: Options) -> list[int]:
        """Return the clues that have only one possible rectangle, which is not yet drawn.

        They all come from one part of the board (`Zone`), starting where the player last worked.
        """
        zone = self.table.zone_at(self.eye)
        while True:
            index = zone.index
            if clues := zone.clues_without_a_choice(options.alive[index], options.placed[index]):
                return clues
            options.changed.pop(index, None)
            if not options.changed:
                return []
            zone = self.table.zones[next(reversed(options.changed))]

    def _make_one_fit_link(self, options: Options, clue: int) -> Link:
        """Return the deduction that gives a clue the only rectangle that it has left."""
        zone = self.table.home[clue]
        rect = Rect(*zone.rect(highest(self.table.of_clue[clue] & options.alive[zone.index])))
        return Link(Rule.ONE_FIT, self.table.board.clues[clue], rect, ways=1)

    def _distance_to(self, rect: Rect) -> int:
        """Return the distance in cells from where the player last worked to `rect`."""
        row, col = self.eye
        return abs(rect.row - row) + abs(rect.col - col)

    def _reveal(self, reasoner: Reasoner) -> Argument:
        """Return a hint with no proof, which copies one clue's rectangle from a solution."""
        table = self.table
        while not (unsettled := reasoner.list_unsettled([table.zones[self._first_open]])):
            self._first_open += 1
        clue = min(unsettled)
        for zone, number in table.each(table.fits_of(clue)):
            if (rect := Rect(*zone.rect(number))) in self._solution:
                return Argument((Link(Rule.REVEAL, table.board.clues[clue], rect),))
        raise ValueError("the position cannot be finished")


def list_all_hints(board: Board) -> list[Argument] | None:
    """Return the hints that solve the board from the start, or None if it has no solution."""
    known = find_solution(board)
    if not known:
        return None if known is None else []
    hinter = Hinter(FitTable.build(board), (), known)
    hints: list[Argument] = []
    while len(hints) < len(board.clues):
        hints.append(hinter.find_next_hint())
        hinter.draw(hints[-1].rect)
        allow_pause()
    return hints


def find_dead_end_after(table: FitTable, drawn: Sequence[Rect]) -> Chain | None:
    """Return deductions which show that `drawn` leaves a clue or a cell with no rectangle.

    Return None if reasoning finds no such dead end, or if a drawn rectangle breaks a rule.
    """
    position = Options(table)
    if not position.draw(drawn):
        return None
    reasoner = Reasoner(position.copy(), table.board.must_be_covered, stages=HINT_STAGES)
    reasoner.exhaust(Grade.HARD)
    if reasoner.dead_end is None:
        return None
    dead_end = find_first_dead_end(reasoner, position)
    plan, _ = trace_links(reasoner, position, dead_end.need)
    return shorten_chain(position, plan, dead_end.spot)
