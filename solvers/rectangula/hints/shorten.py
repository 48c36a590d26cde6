"""Functions that remove the unneeded deductions from a hint, by following it as a player would.

A player marks the cells that a clue must cover. No other clue may then use those cells, so one such
mark can often replace several deductions.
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
    """Return `plan` without the deductions that are not needed to reach its result.

    If `dead_end` is a clue or a cell, the result is that it has no rectangle left. If `dead_end` is
    None, the result is that some clue has only one rectangle left.
    """
    chain = _follow(position, plan, dead_end)
    assert chain is not None, "the plan was traced from true deductions"
    return _prune(position, chain)


class Chain(NamedTuple):
    """A list of deductions that ends by proving a rectangle, or by reaching a dead end."""

    links: tuple[Link, ...]
    # The clue or cell that has no rectangle left; None if `links` prove a rectangle.
    dead_end: Spot | None


def _prune(position: Options, chain: Chain) -> Chain:
    """Try to remove each deduction, last one first, and return the shortest proof found."""
    needed = 0 if chain.dead_end else 1
    for index in reversed(range(len(chain.links) - needed)):
        fewer = chain.links[:index] + chain.links[index + 1 :]
        chain = _follow(position, fewer, chain.dead_end) or chain
    return chain


def _follow(position: Options, plan: Sequence[Link], dead_end: Spot | None) -> Chain | None:
    """Apply the deductions in `plan` in order, and return those used to reach its result.

    Return None if a deduction is no longer true, or if the result is not reached. In every case,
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
    """Return all the rectangles that could cover `spot`, which is a clue or a cell."""
    if isinstance(spot, Clue):
        return table.fits_of(bisect_left(table.board.clues, spot))
    return table.covering(spot)


def _apply_simple_link(position: Options, link: Link) -> Link | None:
    """Give a clue the cells that all its rectangles share. Return `link` with details added.

    If `link.reached` is set, only the rectangles over that cell count. Return None if another clue
    can also reach that cell.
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
    """Check a WHAT_IF deduction, remove its rectangle, and return it with a shorter proof.

    Return None if placing that rectangle no longer leads to a dead end.
    """
    fit = position.table.find(link.cells)
    assert fit
    zone, number = fit
    supposed = position.living({zone.index: only(number)})
    if not supposed:
        # An earlier deduction already removed this rectangle, so `_prune` will delete this one.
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
