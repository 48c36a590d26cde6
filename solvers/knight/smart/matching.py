"""Checks whether every square can have exactly two links (jumps to or from it) at the same time.

Such a choice of links is a *matching*. Backtracking is slow to notice that there is none. Every
tour is a matching, but a matching may also be several loops. To change one matching into another,
find a cycle in which every second link is in the matching, and use the cycle's other links instead.
So a link that is on no such cycle is either in every matching or in none.
"""

from collections.abc import Sequence

from solvers.knight.smart.links import Links, members
from solvers.pauses import allow_pause


def keep_to_matchings(links: Links, earlier: Sequence[int] = ()) -> list[int] | None:
    """Use the jumps that every matching has, and forbid the jumps that no matching has.

    A matching is a choice of jumps that joins each square to exactly two others. Return one
    matching, as a set of two squares for each square. Return None if there is no tour. Repairing an
    `earlier` matching is quicker than making a new one.
    """
    light = _find_light_squares(links)
    matched = _find_matching(links, light, earlier)
    if matched is None:
        return None
    squares = range(len(matched))
    onward = [_find_swaps(square, links, matched, light) for square in squares]
    back = [links.possible[square] ^ links.used[square] ^ onward[square] for square in squares]
    waiting = set(squares)
    while waiting:
        first = waiting.pop()
        on_cycles = find_reachable(first, onward) & find_reachable(first, back)
        for a in members(on_cycles):
            waiting.discard(a)
            for b in members(onward[a] & ~on_cycles):
                decide = links.use if matched[a] & (1 << b) else links.forbid
                if not decide(a, b):
                    return None
        allow_pause()
    if find_reachable(0, links.possible).bit_count() < len(squares):
        return None
    # Repair `matched`, because the loop above may have forbidden some of its jumps.
    return _find_matching(links, light, matched)


def _find_light_squares(links: Links) -> set[int]:
    """Find the squares of one colour. This follows jumps, because a door has no row or column.

    A door is an imaginary square that joins the two ends of an open tour.
    """
    light: set[int] = set()
    seen: set[int] = set()
    for first in range(len(links.possible)):
        waiting = [(first, True)]
        while waiting:
            square, is_light = waiting.pop()
            if square not in seen:
                seen.add(square)
                if is_light:
                    light.add(square)
                waiting += [(other, not is_light) for other in members(links.possible[square])]
    return light


def _find_swaps(square: int, links: Links, matched: Sequence[int], light: set[int]) -> int:
    """Return the squares whose jump to `square` may be added to `matched` or removed from it.

    A light square may only add a jump, and a dark square may only remove one.
    """
    if square in light:
        return links.possible[square] & ~matched[square]
    return matched[square] & ~links.used[square]


def _find_matching(links: Links, light: set[int], earlier: Sequence[int]) -> list[int] | None:
    matched = links.used.copy()
    for a, others in enumerate(earlier):
        for b in members(others & links.possible[a]):
            if matched[a].bit_count() < 2 and matched[b].bit_count() < 2:
                matched[a] |= 1 << b
                matched[b] |= 1 << a
    for square in light:
        while matched[square].bit_count() < 2:
            if not _gain_a_link(square, links, matched, light):
                return None
        allow_pause()
    return matched if all(each.bit_count() == 2 for each in matched) else None


def _gain_a_link(needy: int, links: Links, matched: list[int], light: set[int]) -> bool:
    """Give the square `needy` one more jump in `matched`. Other squares may have to swap jumps."""
    came_from, waiting = {needy: needy}, [needy]
    for square in waiting:
        if square not in light and matched[square].bit_count() < 2:
            end = square
            while end != needy:
                matched[end] ^= 1 << came_from[end]
                matched[came_from[end]] ^= 1 << end
                end = came_from[end]
            return True
        for other in members(_find_swaps(square, links, matched, light)):
            if other not in came_from:
                came_from[other] = square
                waiting.append(other)
    return False


def find_reachable(first: int, ways: Sequence[int]) -> int:
    """Return the squares that can be reached from `first`. Square n leads to those in `ways[n]`."""
    seen, waiting = 1 << first, [first]
    while waiting:
        new = ways[waiting.pop()] & ~seen
        seen |= new
        waiting += members(new)
    return seen
