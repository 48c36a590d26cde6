"""Functions that drop the unneeded links of a chain, by following the chain as a player would.

A player notes the cells that a clue must cover. Such a note blocks those cells for every other
clue, so one note often does the work of several links.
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


def shorten_chain(position: Options, plan: Sequence[Link], dead_end: Spot | None = None) -> "Chain":
    """Return `plan` without the links that are not needed to reach its result.

    The result is a dead end if `dead_end` is given, or else a clue with only one rectangle left.
    """
    chain = _follow(position, plan, dead_end)
    assert chain is not None, "the plan was traced from true deductions"
    return _prune(position, chain)


class Chain(NamedTuple):
    """A list of deductions that ends by proving a rectangle, or by reaching a dead end."""

    links: tuple[Link, ...]
    dead_end: Spot | None  # the clue or cell left with no fit; None if the chain proves a rectangle


def _prune(position: Options, chain: Chain) -> Chain:
    """Try to remove each link, last link first, and return the shortest chain that still works."""
    needed = 0 if chain.dead_end else 1
    for index in reversed(range(len(chain.links) - needed)):
        fewer = chain.links[:index] + chain.links[index + 1 :]
        chain = _follow(position, fewer, chain.dead_end) or chain
    return chain


def _follow(position: Options, plan: Sequence[Link], dead_end: Spot | None) -> Chain | None:
    """Apply the links of `plan` in order, and return the chain up to where it reaches its result.

    Return None if a link is no longer true, or if the result is not reached. In every case,
    `position` is restored before the function returns.
    """
    table, changes_before = position.table, len(position.trail)
    followed: list[Link] = []

    def is_stuck(spot: Spot) -> bool:
        return not position.living(_fits_at(table, spot))

    try:
        for link in plan:
            watched = (dead_end, link.reached or link.clue) if dead_end else ()
            for spot in watched:
                if is_stuck(spot):
                    return Chain(tuple(followed), spot)
            applied = (
                _apply_what_if(position, link)
                if link.rule is Rule.WHAT_IF
                else _apply_simple_link(position, link)
            )
            if applied is None:
                return None
            followed.append(applied)
            if dead_end is None and applied.ways == 1:
                return Chain(tuple(followed), None)
        return Chain(tuple(followed), dead_end) if dead_end and is_stuck(dead_end) else None
    finally:
        while len(position.trail) > changes_before:
            position.take_back()


def _fits_at(table: FitTable, spot: Spot) -> FitSet:
    """Return all the fits of a clue, or all the fits that cover a cell."""
    if isinstance(spot, Clue):
        return table.fits_of(bisect_left(table.board.clues, spot))
    return table.covering(spot)


def _apply_simple_link(position: Options, link: Link) -> Link | None:
    """Give a clue the cells that all its fits share, and return the link with its details.

    If `link.reached` is set, only the fits over that cell count. Return None if another clue can
    also reach that cell.
    """
    table = position.table
    left = position.living(_fits_at(table, link.reached or link.clue))
    if not all(table.board.clues[zone.owner[n]] == link.clue for zone, n in table.each(left)):
        return None
    cells, ways = Rect(*table.core(left)), size(left)
    rule = Rule.ONLY_REACH if link.reached else Rule.ONE_FIT if ways == 1 else Rule.SHARED_CELLS
    position.rule_out(position.living(table.find_fits_against(cells)))
    return Link(rule, link.clue, cells, ways, link.reached)


def _apply_what_if(position: Options, link: Link) -> Link | None:
    """Check a what-if link, rule out its rectangle, and return the link with a shortened trial.

    Return None if the trial no longer reaches a dead end.
    """
    fit = position.table.find(link.cells)
    assert fit
    zone, number = fit
    supposed = position.living({zone.index: only(number)})
    if not supposed:
        # An earlier link has already ruled out this rectangle, so `_prune` will drop this link.
        return link._replace(ways=0)
    ways = size(position.living(_fits_at(position.table, link.clue)))
    position.place(zone, number)
    trial = _follow(position, link.then, link.dead_end)
    trial = trial and _prune(position, trial)
    position.take_back()
    if trial is None:
        return None
    position.rule_out(supposed)
    return link._replace(ways=ways, then=trial.links, dead_end=trial.dead_end)
