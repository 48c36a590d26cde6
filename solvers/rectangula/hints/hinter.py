"""Hints: the shortest chain of deductions that we can find from a position to a rectangle.

If one look settles a clue, that is the hint. Otherwise the reasoner runs forward until some clue
is settled. Each settled clue is traced back to the deductions that it rests on, the most
promising chains are shortened, and the shortest is the hint.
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
from solvers.rectangula.hints.chains import Link, first_dead_end, length_of, trace
from solvers.rectangula.hints.reasoning import FEWEST_STEPS, Grade, Reasoner, Rule
from solvers.rectangula.hints.shorten import Chain, shortest
from solvers.rectangula.questions import has_another, solution

EXTRA_ROUNDS = 2  # a clue that is settled a little later may have the shorter chain
MOST_SHORTENED = 3
MOST_SUPPOSED = 600  # fits in a zone, on a board with several solutions


class Argument(NamedTuple):
    """The deductions that lead from a position to one more rectangle."""

    links: tuple[Link, ...]  # the last one is the rectangle to draw

    @property
    def rect(self) -> Rect:
        return self.links[-1].cells

    @property
    def rule(self) -> Rule:
        return max((link.rule for link in self.links), key=list(Rule).index)

    @property
    def length(self) -> int:
        return length_of(self.links)


class Hinter:
    """Hints for a position that can be finished, as more and more of it is drawn."""

    def __init__(self, table: FitTable, drawn: Sequence[Rect], known: Sequence[Rect] = ()) -> None:
        """`known` is a solution with the drawn rectangles, if one is at hand."""
        self.table, self.drawn = table, list(drawn)
        self.eye: Cell = drawn[-1].corner if drawn else (0, 0)  # of equal hints, the nearest wins
        self._must_cover = table.board.must_be_covered
        self._position = Options(table)  # only what the drawn rectangles block is dead here
        if not self._position.draw(drawn):
            raise ValueError("a drawn rectangle breaks a rule")
        self._reasoner: Reasoner | None = None
        self._known = known
        self._first_open = 0  # the zones before this one are settled

    def draw(self, rect: Rect) -> None:
        fit = self.table.find(rect)
        assert fit
        self.drawn.append(rect)
        self.eye = rect.corner
        self._position.place(*fit)
        if len(self.table.zones) == 1:
            # Reasoning afresh finds shorter chains, but costs the whole board.
            self._reasoner = None
        elif self._reasoner:
            self._reasoner.place(*fit)

    def rule_out(self, rects: Sequence[Rect]) -> None:
        """Before the first hint: fits that an earlier what-if has disproved."""
        for zone, number in filter(None, map(self.table.find, rects)):
            self._position.rule_out(self._position.living({zone.index: only(number)}))

    def ways_of(self, clue: Clue) -> list[Rect]:
        fits = self._position.living(self.table.fits_of(self.table.board.clues.index(clue)))
        return sorted({Rect(*zone.rect(number)) for zone, number in self.table.each(fits)})

    def next_hint(self) -> Argument:
        if looks := self._one_fit() or self._one_reach():
            return Argument((min(looks, key=lambda link: self._distance(link.cells)),))
        if self._reasoner is None:
            self._reasoner = Reasoner(self._position.copy(), self._must_cover, stages=FEWEST_STEPS)
        reasoner, rounds_before = self._reasoner, self._reasoner.rounds
        while not self._settled(reasoner.options):
            if not reasoner.advance(Grade.MEDIUM if self._is_wide_open(reasoner) else Grade.HARD):
                return self._reveal(reasoner)
        for _ in range(EXTRA_ROUNDS if reasoner.rounds > rounds_before else 0):
            reasoner.advance(Grade.MEDIUM)
        plans, hints = [], []
        for clue in self._settled(reasoner.options):
            dead = reasoner.options.dead(self.table.fits_of(clue))
            links, _ = trace(reasoner, self._position, dead)
            plans.append(Argument((*links, self._last_fit(reasoner.options, clue))))
            allow_pause()
        for plan in sorted(plans, key=self._cost)[:MOST_SHORTENED]:
            hints.append(Argument(shortest(self._position, plan.links).links))
            allow_pause()
        return min(hints, key=self._cost)

    def _is_wide_open(self, reasoner: Reasoner) -> bool:
        """What if would take minutes there, and then a guess would still be needed."""
        return max(map(int.bit_count, reasoner.options.alive)) > MOST_SUPPOSED and self._has_several

    @cached_property
    def _has_several(self) -> bool:
        return has_another(self.table.board, list(self._solution))

    def _cost(self, hint: Argument) -> tuple[int, int, int]:
        return hint.length, list(Rule).index(hint.rule), self._distance(hint.rect)

    @cached_property
    def _solution(self) -> set[Rect]:
        return set(self._known or solution(self.table.board, self.drawn) or ())

    def _one_fit(self) -> list[Link]:
        return [self._last_fit(self._position, clue) for clue in self._settled(self._position)]

    def _one_reach(self) -> list[Link]:
        """The cells in the player's zone that have just one fit over them."""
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

    def _settled(self, options: Options) -> list[int]:
        """Clues with one fit left that is not drawn, all from one zone: if it can, the player's."""
        zone = self.table.zone_at(self.eye)
        while True:
            index = zone.index
            if clues := zone.clues_without_a_choice(options.alive[index], options.placed[index]):
                return clues
            options.changed.pop(index, None)
            if not options.changed:
                return []
            zone = self.table.zones[next(reversed(options.changed))]

    def _last_fit(self, options: Options, clue: int) -> Link:
        zone = self.table.home[clue]
        rect = Rect(*zone.rect(highest(self.table.of_clue[clue] & options.alive[zone.index])))
        return Link(Rule.ONE_FIT, self.table.board.clues[clue], rect, ways=1)

    def _distance(self, rect: Rect) -> int:
        row, col = self.eye
        return abs(rect.row - row) + abs(rect.col - col)

    def _reveal(self, reasoner: Reasoner) -> Argument:
        table = self.table
        while not (unsettled := reasoner.unsettled([table.zones[self._first_open]])):
            self._first_open += 1
        clue = min(unsettled)
        for zone, number in table.each(table.fits_of(clue)):
            if (rect := Rect(*zone.rect(number))) in self._solution:
                return Argument((Link(Rule.REVEAL, table.board.clues[clue], rect),))
        raise ValueError("the position cannot be finished")


def all_hints(board: Board) -> list[Argument] | None:
    """The hints from the empty board to a solution, or None if there is none."""
    known = solution(board)
    if not known:
        return None if known is None else []
    hinter = Hinter(FitTable.build(board), (), known)
    hints: list[Argument] = []
    while len(hints) < len(board.clues):
        hints.append(hinter.next_hint())
        hinter.draw(hints[-1].rect)
        allow_pause()
    return hints


def dead_end_after(table: FitTable, drawn: Sequence[Rect]) -> Chain | None:
    """How these rectangles leave a clue or a cell with no fit, if reasoning shows it."""
    position = Options(table)
    if not position.draw(drawn):
        return None
    reasoner = Reasoner(position.copy(), table.board.must_be_covered, stages=FEWEST_STEPS)
    reasoner.exhaust(Grade.HARD)
    if reasoner.dead_end is None:
        return None
    dead_end = first_dead_end(reasoner, position)
    plan, _ = trace(reasoner, position, dead_end.need)
    return shortest(position, plan, dead_end.spot)
