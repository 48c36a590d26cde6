"""Hints: the shortest chain of deductions that we can find from a position to a rectangle.

The reasoner runs forward until some clue is settled. Then each settled clue is traced back to
just the deductions that it rests on, and the shortest chain is the hint.
"""

from collections.abc import Sequence
from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, Spot
from solvers.rectangula.chains import Link, trace
from solvers.rectangula.options import Options
from solvers.rectangula.reasoning import Grade, Reasoner, Rule
from solvers.rectangula.solve import solution
from solvers.rectangula.table import FitTable
from solvers.rectangula.zone import highest
from solvers.search import Task

EXTRA_ROUNDS = 2  # a clue that is settled a little later may have the shorter chain


class Hint(NamedTuple):
    links: tuple[Link, ...]  # the last one is the rectangle to draw

    @property
    def rect(self) -> Rect:
        return self.links[-1].cells

    @property
    def rule(self) -> Rule:
        return max((link.rule for link in self.links), key=list(Rule).index)

    @property
    def length(self) -> int:
        return sum(link.length for link in self.links)


class Hinter:
    """Hints for a position that can be finished, as more and more of it is drawn."""

    def __init__(self, table: FitTable, drawn: Sequence[Rect], known: Sequence[Rect] = ()) -> None:
        """`known` is a solution with the drawn rectangles, if one is at hand."""
        self.table, self.drawn = table, list(drawn)
        self._must_cover = table.board.must_be_covered
        self._position = Options(table)  # only what the drawn rectangles block is dead here
        if not self._position.draw(drawn):
            raise ValueError("a drawn rectangle breaks a rule")
        self._reasoner: Reasoner | None = None
        self._solution = set(known)
        self._first_open = 0  # the zones before this one are settled

    def draw(self, rect: Rect) -> None:
        fit = self.table.find(rect)
        assert fit
        self.drawn.append(rect)
        self._position.place(*fit)
        if len(self.table.zones) == 1:
            self._reasoner = (
                None  # reasoning afresh finds shorter chains, but costs the whole board
            )
        elif self._reasoner:
            self._reasoner.place(*fit)

    def next_hint(self) -> Task[Hint]:
        if clues := self._settled(self._position):
            rects = {self._last_fit(self._position, clue): clue for clue in clues}
            nearest = min(rects, key=self._distance)
            return Hint((Link(Rule.ONE_FIT, self.table.board.clues[rects[nearest]], nearest),))
        reasoner = self._reasoner or Reasoner(self._position.copy(), self._must_cover)
        self._reasoner = reasoner
        grade, rounds_before = Grade.EASY, reasoner.rounds
        while not self._settled(reasoner.options):
            rule = yield from reasoner.advance(Grade.HARD)
            if rule is None:
                return (yield from self._reveal(reasoner))
            if rule is not Rule.SHARED_CELLS:
                grade = Grade.MEDIUM
        for _ in range(EXTRA_ROUNDS if reasoner.rounds > rounds_before else 0):
            yield from reasoner.advance(grade)
        hints = []
        for clue in self._settled(reasoner.options):
            dead = reasoner.options.dead(self.table.fits_of(clue))
            links, _ = trace(reasoner, self._position, dead)
            rect = self._last_fit(reasoner.options, clue)
            hints.append(Hint((*links, Link(Rule.ONE_FIT, self.table.board.clues[clue], rect))))
            yield None
        return min(hints, key=lambda hint: (hint.length, self._distance(hint.rect)))

    def _settled(self, options: Options) -> list[int]:
        """Clues with one fit left that is not drawn, all from one zone: if it can, the player's."""
        zone = self.table.zone_at(self._eye)
        while True:
            index = zone.index
            if clues := zone.clues_without_a_choice(options.alive[index], options.placed[index]):
                return clues
            options.changed.pop(index, None)
            if not options.changed:
                return []
            zone = self.table.zones[next(reversed(options.changed))]

    def _last_fit(self, options: Options, clue: int) -> Rect:
        zone = self.table.home[clue]
        return Rect(*zone.rect(highest(self.table.of_clue[clue] & options.alive[zone.index])))

    @property
    def _eye(self) -> Cell:
        return self.drawn[-1].corner if self.drawn else (0, 0)

    def _distance(self, rect: Rect) -> int:
        row, col = self._eye
        return abs(rect.row - row) + abs(rect.col - col)

    def _reveal(self, reasoner: Reasoner) -> Task[Hint]:
        table = self.table
        if not self._solution:
            self._solution = set((yield from solution(table.board, self.drawn)) or ())
        while not (unsettled := reasoner.unsettled([table.zones[self._first_open]])):
            self._first_open += 1
        clue = min(unsettled)
        for zone, number in table.each(table.fits_of(clue)):
            if (rect := Rect(*zone.rect(number))) in self._solution:
                return Hint((Link(Rule.REVEAL, table.board.clues[clue], rect),))
        raise ValueError("the position cannot be finished")


def all_hints(board: Board) -> Task[list[Hint] | None]:
    """The hints from the empty board to a solution, or None if there is none."""
    known = yield from solution(board)
    if not known:
        return None if known is None else []
    hinter = Hinter((yield from FitTable.build(board)), (), known)
    hints: list[Hint] = []
    while len(hints) < len(board.clues):
        hints.append((yield from hinter.next_hint()))
        hinter.draw(hints[-1].rect)
        yield None
    return hints


def dead_end_after(table: FitTable, drawn: Sequence[Rect]) -> Task[Spot | None]:
    """The clue or cell that these rectangles leave with no fit, if simple rules show one."""
    options = Options(table)
    if not options.draw(drawn):
        return None
    reasoner = Reasoner(options, table.board.must_be_covered)
    yield from reasoner.exhaust(Grade.MEDIUM)
    return reasoner.dead_end.spot if reasoner.dead_end else None
