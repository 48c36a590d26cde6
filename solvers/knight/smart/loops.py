"""A second search for a shaped board: cover it with loops, and join them into one.

The knight's own search fails far from the cause, if that is a narrow place elsewhere on the board.
Here a matching covers every square with loops. Where there is room, two loops are easily joined. So
a loop that is left over shows where the board is narrow, and only its ways out need backtracking.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from solvers.knight.smart.links import Links, members
from solvers.knight.smart.matching import find_reachable, keep_to_matchings
from solvers.pauses import allow_pause

Link: TypeAlias = tuple[int, int]


def find_one_loop(links: Links, earlier: Sequence[int] = ()) -> Links | None:
    """Return the links of a whole tour, or None if there is none. This also narrows `links`."""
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
    """Choose the next link to try: one out of the loop that has the fewest links out."""

    def list_links_out(loop: int) -> list[Link]:
        return [(a, b) for a in members(loop) for b in members(links.possible[a] & ~loop)]

    def jumps(ways: list[Link]) -> list[Link]:
        return [way for way in ways if max(way) < links.first_door]

    ways = min(map(list_links_out, sorted(loops)), key=lambda each: len(jumps(each)))
    return min(jumps(ways) or ways, key=lambda way: sum(links.possible[n].bit_count() for n in way))


def _join_loops(links: Links, matched: list[int]) -> set[int]:
    """Join every two loops that one swap can join, and return the loops that are left."""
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
    """Join two loops that run side by side: a-b and c-d become a-c and b-d."""
    for b in members(matched[a] & ~links.used[a]):
        for d in members(matched[c] & ~links.used[c] & links.possible[b]):
            for one, other in ((a, b), (c, d), (a, c), (b, d)):
                matched[one] ^= 1 << other
                matched[other] ^= 1 << one
            return True
    return False
