"""From a reasoner's findings to a chain that a person can follow: just those that it rests on."""

from itertools import chain
from typing import NamedTuple

from solvers.rectangula.board import Bounds, Clue, Rect, Spot
from solvers.rectangula.deductions import Deduction
from solvers.rectangula.options import Options
from solvers.rectangula.reasoning import Finding, Reasoner, Rule
from solvers.rectangula.table import FitSet, FitTable, add_to, common, joined, size, without


class Link(NamedTuple):
    """One deduction, as a person is shown it."""

    rule: Rule
    clue: Clue
    cells: Rect  # the shared cells, the one reached, the fit supposed, or the one to draw
    rules_out: tuple[tuple[Clue, Rect], ...] = ()
    then: tuple["Link", ...] = ()  # for what if: what would follow
    dead_end: Spot | None = None  # for what if: the clue or cell that is left with no fit

    @property
    def length(self) -> int:
        """In sentences. A what-if supposes, follows its own links, and concludes."""
        return len(self.then) + 2 if self.rule is Rule.WHAT_IF else 1


def trace(reasoner: Reasoner, position: Options, dead: FitSet) -> tuple[list[Link], FitSet]:
    """The links that rule out these fits, and the dead fits that they take for granted.

    A fit that is blocked in the `position` needs no link.
    """
    links: list[Link] = []
    while True:
        dead = position.living(dead)
        useful = [
            (finding, victims)
            for index, fits in dead.items()
            for finding in reasoner.findings.get(index, ())
            if finding.deduction.kills[index] & fits
            for victims in [common(finding.deduction.kills, dead)]
        ]
        if not useful:
            return links[::-1], dead
        finding, victims = max(useful, key=lambda pair: (pair[0].round, size(pair[1])))
        link, rests_on = _link(finding, position, victims)
        links.append(link)
        dead = joined(without(dead, finding.deduction.kills), rests_on)


def _link(finding: Finding, position: Options, victims: FitSet) -> tuple[Link, FitSet]:
    """A finding cut down to these victims, and the fits that had to be dead for it to hold."""
    table, deduction = position.table, finding.deduction
    clues, clue = table.board.clues, table.board.clues[deduction.clue]
    ruled_out = tuple(
        (clues[zone.owner[n]], Rect(*zone.rect(n))) for zone, n in table.each(victims)
    )
    if finding.trial:
        ((_, supposed),) = ruled_out
        dead_end = _dead_end(finding.trial, position)
        then, granted = trace(finding.trial, position, dead_end.need)
        link = Link(Rule.WHAT_IF, clue, supposed, ruled_out, tuple(then), dead_end.spot)
        return link, _apart_from(table, granted, supposed)
    if not isinstance(deduction.spot, Clue):
        link = Link(Rule.ONLY_REACH, clue, Rect(*deduction.spot, 1, 1), ruled_out)
        return link, _apart_from(table, deduction.need, Rect(*clue.cell, 1, 1))
    harmless = _apart_from(table, deduction.need, table.core(victims))
    blocking = position.living(without(deduction.need, harmless))
    return Link(Rule.SHARED_CELLS, clue, Rect(*table.core(blocking)), ruled_out), harmless


def _dead_end(trial: Reasoner, position: Options) -> Deduction:
    """The first need that the trial empties. What has been drawn since may make that sooner."""
    rounds: dict[int, list[Deduction]] = {}
    for finding in chain.from_iterable(trial.findings.values()):
        rounds.setdefault(finding.round, []).append(finding.deduction)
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
