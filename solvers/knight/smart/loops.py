"""A second search for a board with holes: cover it with loops of jumps, and join them into one.

A search that goes jump by jump is slow to notice a problem in a narrow part of the board that is
far away. This search first covers every square with loops (see `matching.py`). Where there is
space, two loops are easy to join. So a loop that cannot be joined shows where the board is narrow,
and only the jumps that leave that loop need backtracking.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from solvers.knight.smart.links import Links, members
from solvers.knight.smart.matching import find_reachable, keep_to_matchings
from solvers.pauses import allow_pause

Link: TypeAlias = tuple[int, int]


def find_one_loop(links: Links, earlier: Sequence[int] = ()) -> Links | None:
    """Return the jumps of a whole tour, or None. This also removes failed jumps from `links`."""
    while matched := keep_to_matchings(links, earlier):
        loops = _join_loops(links, matched)
        if len(loops) == 1:
            return replace(links, possible=matched, used=matched.copy(), count=len(matched))
        a, b = _choose_link(links, loops)
        after = links.copy()
        if after.use(a, b) and (tour := find_one_loop(after, matched)):
            return tour
        if not links.forbid(a, b):
            return None
        earlier = matched
    return None


def _choose_link(links: Links, loops: set[int]) -> Link:
    """Choose the next jump to try. It leaves the loop that has the fewest jumps to other loops."""

    def list_links_out(loop: int) -> list[Link]:
        return [(a, b) for a in members(loop) for b in members(links.possible[a] & ~loop)]

    def jumps(ways: list[Link]) -> list[Link]:
        return [way for way in ways if max(way) < links.first_door]

    ways = min(map(list_links_out, sorted(loops)), key=lambda each: len(jumps(each)))
    return min(jumps(ways) or ways, key=lambda way: sum(links.possible[n].bit_count() for n in way))


def _join_loops(links: Links, matched: list[int]) -> set[int]:
    """Join loops wherever `_swap` can join them, and return the loops that remain."""
    loop_of = [0] * len(matched)

    def find_loop(square: int) -> None:
        loop = find_reachable(square, matched)
        for each in members(loop):
            loop_of[each] = loop

    for square in range(len(matched)):
        if not loop_of[square]:
            find_loop(square)
    before = None
    while before != loop_of:
        before = loop_of.copy()
        for a in range(len(matched)):
            for c in members(links.possible[a]):
                if loop_of[a] is not loop_of[c] and _swap(links, matched, a, c):
                    find_loop(a)
                    allow_pause()
    return set(loop_of)


def _swap(links: Links, matched: list[int], a: int, c: int) -> bool:
    """Try to join two loops, by replacing their jumps a-b and c-d with a-c and b-d."""
    for b in members(matched[a] & ~links.used[a]):
        for d in members(matched[c] & ~links.used[c] & links.possible[b]):
            for one, other in ((a, b), (c, d), (a, c), (b, d)):
                matched[one] ^= 1 << other
                matched[other] ^= 1 << one
            return True
    return False
