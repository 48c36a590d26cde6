"""From a reasoner's conclusions to a chain: just the deductions that a conclusion rests on."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import Bounds, Clue, Rect, Spot
from solvers.rectangula.fits.deductions import Deduction
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitSet, FitTable, add_to, common, joined, size, without
from solvers.rectangula.hints.reasoning import Conclusion, Reasoner, Rule


class Link(NamedTuple):
    """One deduction, as a person is shown it."""

    rule: Rule
    clue: Clue
    cells: Rect  # those that the clue is sure of; for what if, the fit that is supposed
    ways: int = 0  # how many of the clue's fits have those cells; for what if, it has in all
    reached: Cell | None = None  # for only reach: the cell
    then: tuple["Link", ...] = ()  # for what if: what would follow
    dead_end: Spot | None = None  # for what if: the clue or cell that is left with no fit

    @property
    def length(self) -> int:
        """In steps. A what-if supposes, follows its own links, and concludes."""
        return length_of(self.then) + 2 if self.rule is Rule.WHAT_IF else 1


def length_of(links: Iterable[Link]) -> int:
    return sum(link.length for link in links)


def trace(reasoner: Reasoner, position: Options, dead: FitSet) -> tuple[list[Link], FitSet]:
    """The links that rule out these fits, and the dead fits that they take for granted.

    A fit that is blocked in the `position` needs no link. The links are only a plan, which
    `shorten.py` follows and fills in.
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
        link, rests_on = _link(conclusion, position, victims)
        links.append(link)
        dead = joined(without(dead, conclusion.deduction.kills), rests_on)


def _link(conclusion: Conclusion, position: Options, victims: FitSet) -> tuple[Link, FitSet]:
    """A conclusion cut down to these victims, and the fits that had to be dead for it to hold."""
    table, deduction = position.table, conclusion.deduction
    clue = table.board.clues[deduction.clue]
    own_cell = Rect(*clue.cell, 1, 1)
    if conclusion.trial:
        ((zone, number),) = table.each(victims)
        supposed, dead_end = Rect(*zone.rect(number)), first_dead_end(conclusion.trial, position)
        then, granted = trace(conclusion.trial, position, dead_end.need)
        link = Link(Rule.WHAT_IF, clue, supposed, then=tuple(then), dead_end=dead_end.spot)
        return link, _apart_from(table, granted, supposed)
    if not isinstance(deduction.spot, Clue):
        link = Link(Rule.ONLY_REACH, clue, own_cell, reached=deduction.spot)
        return link, _apart_from(table, deduction.need, own_cell)
    harmless = _apart_from(table, deduction.need, table.core(victims))
    return Link(Rule.SHARED_CELLS, clue, own_cell), harmless


def first_dead_end(trial: Reasoner, position: Options) -> Deduction:
    """The first need that the trial empties. What has been drawn since may make that sooner."""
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


def _apart_from(table: FitTable, fits: FitSet, rect: Bounds) -> FitSet:
    return without(fits, {index: table.zones[index].overlapping(rect) for index in fits})
