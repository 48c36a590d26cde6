"""Functions that find the earlier deductions that a conclusion depends on.

The result is a *chain*: a list of deductions in order. Each deduction in a chain is a `Link`.
"""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import Bounds, Clue, Rect, Spot
from solvers.rectangula.fits.deductions import Deduction
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitSet, FitTable, add_to, common, join_sets, size, without
from solvers.rectangula.hints.reasoning import Conclusion, Reasoner, Rule


class Link(NamedTuple):
    """One deduction in a hint, in the form in which the player sees it."""

    rule: Rule
    clue: Clue
    cells: Rect  # the cells that the clue must cover; for WHAT_IF, the rectangle that is tried
    # How many rectangles the clue can still have; if `reached` is set, only the rectangles over
    # that cell count.
    ways: int = 0
    reached: Cell | None = None  # for ONLY_REACH: the cell that no other clue can reach
    then: tuple["Link", ...] = ()  # for WHAT_IF: the deductions that follow from trying `cells`
    dead_end: Spot | None = None  # for WHAT_IF: the clue or cell that ends with no rectangle

    @property
    def length(self) -> int:
        """The number of deductions in this link.

        A WHAT_IF link counts the deductions in `then`, plus its assumption and its conclusion.
        """
        return count_deductions(self.then) + 2 if self.rule is Rule.WHAT_IF else 1


def count_deductions(links: Iterable[Link]) -> int:
    return sum(link.length for link in links)


def trace_links(reasoner: Reasoner, position: Options, dead: FitSet) -> tuple[list[Link], FitSet]:
    """Return the deductions that disprove the rectangles in `dead`, and what they assume.

    The second result is the rectangles that the deductions assume to be impossible. A rectangle
    that is already impossible in `position` needs no deduction. `shorten.py` later checks the
    deductions and adds their details.
    """
    links: list[Link] = []
    while True:
        dead = position.living(dead)
        useful = [
            (conclusion, victims)
            for index, fits in dead.items()
            for conclusion in reasoner.conclusions.get(index, ())
            if conclusion.deduction.kills[index] & fits
            for victims in [common(conclusion.deduction.kills, dead)]
        ]
        if not useful:
            return links[::-1], dead
        conclusion, victims = max(useful, key=lambda pair: (pair[0].round, size(pair[1])))
        link, required = _make_link(conclusion, position, victims)
        links.append(link)
        dead = join_sets(without(dead, conclusion.deduction.kills), required)


def _make_link(conclusion: Conclusion, position: Options, victims: FitSet) -> tuple[Link, FitSet]:
    """Return the deduction that disproves `victims`, and the rectangles to disprove before it."""
    table, deduction = position.table, conclusion.deduction
    clue = table.board.clues[deduction.clue]
    own_cell = Rect(*clue.cell, 1, 1)
    if conclusion.trial:
        ((zone, number),) = table.each(victims)
        supposed, dead_end = (
            Rect(*zone.rect(number)),
            find_first_dead_end(conclusion.trial, position),
        )
        then, assumed = trace_links(conclusion.trial, position, dead_end.need)
        link = Link(Rule.WHAT_IF, clue, supposed, then=tuple(then), dead_end=dead_end.spot)
        return link, _drop_overlapping(table, assumed, supposed)
    if not isinstance(deduction.spot, Clue):
        link = Link(Rule.ONLY_REACH, clue, own_cell, reached=deduction.spot)
        return link, _drop_overlapping(table, deduction.need, own_cell)
    required = _drop_overlapping(table, deduction.need, table.core(victims))
    return Link(Rule.SHARED_CELLS, clue, own_cell), required


def find_first_dead_end(trial: Reasoner, position: Options) -> Deduction:
    """Return the earliest deduction of `trial` that leaves a clue or a cell with no rectangle.

    This may come before `trial.dead_end`, because `position` may have more rectangles drawn than
    when the trial ran.
    """
    rounds: dict[int, list[Deduction]] = {}
    for conclusion in chain.from_iterable(trial.conclusions.values()):
        rounds.setdefault(conclusion.round, []).append(conclusion.deduction)
    for _, deductions in sorted(rounds.items()):
        killed: FitSet = {}
        for deduction in deductions:
            if not position.living(deduction.left):
                return deduction
            add_to(killed, deduction.kills)
        for deduction in deductions:
            if not without(position.living(deduction.left), killed):
                return deduction
    assert trial.dead_end
    return trial.dead_end


def _drop_overlapping(table: FitTable, fits: FitSet, rect: Bounds) -> FitSet:
    """Return the rectangles in `fits` that do not overlap `rect`."""
    return without(fits, {index: table.zones[index].overlapping(rect) for index in fits})
