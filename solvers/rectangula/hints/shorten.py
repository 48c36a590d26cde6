"""Drops the needless links of a chain, by following it as a player with a pencil would.

A note closes its cells to every other clue, so it often does the work of several links.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from solvers.rectangula.board import Clue, Rect, Spot
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitSet, FitTable, add_to, common, size, without
from solvers.rectangula.fits.zone import only
from solvers.rectangula.hints.chains import Link
from solvers.rectangula.hints.reasoning import Rule


class Followed(NamedTuple):
    link: Link
    need: FitSet  # the fits that it looked at
    kills: FitSet


def shortest(position: Options, plan: Sequence[Link], dead_end: Spot | None = None) -> "Chain":
    """The fewest of these links that still settle a clue, or still reach a dead end."""
    chain = _follow(position, plan, dead_end)
    assert chain is not None, "the plan was traced from true deductions"
    return _pruned(position, chain)


class Chain(NamedTuple):
    links: tuple[Link, ...]
    dead_end: Spot | None  # None: the last link settles a clue
    looked_at: FitSet


def _pruned(position: Options, chain: Chain) -> Chain:
    needed = 0 if chain.dead_end else 1
    for index in reversed(range(len(chain.links) - needed)):
        fewer = chain.links[:index] + chain.links[index + 1 :]
        chain = _follow(position, fewer, chain.dead_end) or chain
    return chain


def _follow(position: Options, plan: Sequence[Link], dead_end: Spot | None) -> Chain | None:
    """None: a link no longer holds, or the end is not reached. The position is left as it was."""
    table, changes_before = position.table, len(position.trail)
    followed: list[Followed] = []

    def is_stuck(spot: Spot) -> bool:
        return not position.living(_need(table, spot))

    try:
        for link in plan:
            watched = (dead_end, link.reached or link.clue) if dead_end else ()
            for spot in watched:
                if is_stuck(spot):
                    return _chain(table, followed, spot)
            step = _suppose(position, link) if link.rule is Rule.WHAT_IF else _note(position, link)
            if step is None:
                return None
            followed.append(step)
            if dead_end is None and step.link.ways == 1:
                return _chain(table, followed, None)
        return _chain(table, followed, dead_end) if dead_end and is_stuck(dead_end) else None
    finally:
        while len(position.trail) > changes_before:
            position.take_back()


def _need(table: FitTable, spot: Spot) -> FitSet:
    if isinstance(spot, Clue):
        return table.fits_of(bisect_left(table.board.clues, spot))
    return table.covering(spot)


def _note(position: Options, link: Link) -> Followed | None:
    """Give a clue the cells common to all its fits, or to those over the cell that it reaches."""
    table = position.table
    need = _need(table, link.reached or link.clue)
    left = position.living(need)
    if not all(table.board.clues[zone.owner[n]] == link.clue for zone, n in table.each(left)):
        return None
    cells, ways = Rect(*table.core(left)), size(left)
    rule = Rule.ONLY_REACH if link.reached else Rule.ONE_FIT if ways == 1 else Rule.SHARED_CELLS
    kills = position.rule_out(position.living(table.against(cells)))
    return Followed(Link(rule, link.clue, cells, ways, link.reached), need, kills)


def _suppose(position: Options, link: Link) -> Followed | None:
    fit = position.table.find(link.cells)
    assert fit
    zone, number = fit
    supposed = position.living({zone.index: only(number)})
    if not supposed:
        return Followed(
            link._replace(ways=0), {}, {}
        )  # an earlier note has ruled it out, so it will be dropped
    ways = size(position.living(_need(position.table, link.clue)))
    position.place(zone, number)
    trial = _follow(position, link.then, link.dead_end)
    trial = trial and _pruned(position, trial)
    position.take_back()
    if trial is None:
        return None
    link = link._replace(ways=ways, then=trial.links, dead_end=trial.dead_end)
    return Followed(link, trial.looked_at, position.rule_out(supposed))


def _chain(table: FitTable, followed: list[Followed], dead_end: Spot | None) -> Chain:
    """Tell each link which of its kills the next link to use any of them needs."""
    needs = [step.need for step in followed] + ([_need(table, dead_end)] if dead_end else [])
    links, looked_at = [], FitSet()
    for need in needs:
        add_to(looked_at, need)
    for index, (link, _, kills) in enumerate(followed):
        others = without(kills, _need(table, link.clue))
        used = next((both for need in needs[index + 1 :] if (both := common(others, need))), {})
        fits = [(table.board.clues[z.owner[n]], Rect(*z.rect(n))) for z, n in table.each(used)]
        links.append(link._replace(blocks=tuple(sorted(f for f in fits if f[0] != link.clue))))
    return Chain(tuple(links), dead_end, looked_at)
