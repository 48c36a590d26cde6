"""Drops the needless links of a chain, by following it as a player with a pencil would.

A note closes its cells to every other clue, so it often does the work of several links.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from solvers.rectangula.board import Clue, Rect, Spot
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitSet, FitTable, size
from solvers.rectangula.fits.zone import only
from solvers.rectangula.hints.chains import Link
from solvers.rectangula.hints.reasoning import Rule


def shortest(position: Options, plan: Sequence[Link], dead_end: Spot | None = None) -> "Chain":
    """The fewest of these links that still settle a clue, or still reach a dead end."""
    chain = _follow(position, plan, dead_end)
    assert chain is not None, "the plan was traced from true deductions"
    return _pruned(position, chain)


class Chain(NamedTuple):
    links: tuple[Link, ...]
    dead_end: Spot | None  # None: the last link settles a clue


def _pruned(position: Options, chain: Chain) -> Chain:
    needed = 0 if chain.dead_end else 1
    for index in reversed(range(len(chain.links) - needed)):
        fewer = chain.links[:index] + chain.links[index + 1 :]
        chain = _follow(position, fewer, chain.dead_end) or chain
    return chain


def _follow(position: Options, plan: Sequence[Link], dead_end: Spot | None) -> Chain | None:
    """None: a link no longer holds, or the end is not reached. The position is left as it was."""
    table, changes_before = position.table, len(position.trail)
    followed: list[Link] = []

    def is_stuck(spot: Spot) -> bool:
        return not position.living(_need(table, spot))

    try:
        for link in plan:
            watched = (dead_end, link.reached or link.clue) if dead_end else ()
            for spot in watched:
                if is_stuck(spot):
                    return Chain(tuple(followed), spot)
            step = _suppose(position, link) if link.rule is Rule.WHAT_IF else _note(position, link)
            if step is None:
                return None
            followed.append(step)
            if dead_end is None and step.ways == 1:
                return Chain(tuple(followed), None)
        return Chain(tuple(followed), dead_end) if dead_end and is_stuck(dead_end) else None
    finally:
        while len(position.trail) > changes_before:
            position.take_back()


def _need(table: FitTable, spot: Spot) -> FitSet:
    if isinstance(spot, Clue):
        return table.fits_of(bisect_left(table.board.clues, spot))
    return table.covering(spot)


def _note(position: Options, link: Link) -> Link | None:
    """Give a clue the cells common to all its fits, or to those over the cell that it reaches."""
    table = position.table
    left = position.living(_need(table, link.reached or link.clue))
    if not all(table.board.clues[zone.owner[n]] == link.clue for zone, n in table.each(left)):
        return None
    cells, ways = Rect(*table.core(left)), size(left)
    rule = Rule.ONLY_REACH if link.reached else Rule.ONE_FIT if ways == 1 else Rule.SHARED_CELLS
    position.rule_out(position.living(table.against(cells)))
    return Link(rule, link.clue, cells, ways, link.reached)


def _suppose(position: Options, link: Link) -> Link | None:
    fit = position.table.find(link.cells)
    assert fit
    zone, number = fit
    supposed = position.living({zone.index: only(number)})
    if not supposed:
        return link._replace(ways=0)  # an earlier note has ruled it out, so it will be dropped
    ways = size(position.living(_need(position.table, link.clue)))
    position.place(zone, number)
    trial = _follow(position, link.then, link.dead_end)
    trial = trial and _pruned(position, trial)
    position.take_back()
    if trial is None:
        return None
    position.rule_out(supposed)
    return link._replace(ways=ways, then=trial.links, dead_end=trial.dead_end)
