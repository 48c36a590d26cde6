"""A count that backtracking is bad at: can every square have two links at once?

Such a choice of links is a *matching*. A tour is one, but a matching may also be several loops.
Every link joins the two colours. So one matching turns into another only by swaps round a cycle,
whose links are in turn outside it and in it. A link on no such cycle is in all of them, or in none.
"""

from collections.abc import Sequence

from solvers.knight.smart.links import Links, members
from solvers.pauses import allow_pause


def keep_to_matchings(links: Links, earlier: Sequence[int] = ()) -> list[int] | None:
    """Use the links that every matching has, and forbid those that none has.

    Return one matching, as the set of squares that each is linked to. None: there is no tour.
    Mending an `earlier` matching is quicker than starting afresh.
    """
    light = _light_squares(links)
    matched = _matching(links, light, earlier)
    if matched is None:
        return None
    squares = range(len(matched))
    onward = [_swaps_from(square, links, matched, light) for square in squares]
    back = [links.possible[square] ^ links.used[square] ^ onward[square] for square in squares]
    waiting = set(squares)
    while waiting:
        first = waiting.pop()
        on_cycles = reached(first, onward) & reached(first, back)
        for a in members(on_cycles):
            waiting.discard(a)
            for b in members(onward[a] & ~on_cycles):
                decide = links.use if matched[a] & (1 << b) else links.forbid
                if not decide(a, b):
                    return None
        allow_pause()
    if reached(0, links.possible).bit_count() < len(squares):
        return None
    return _matching(links, light, matched)  # those decisions may have ruled out some of its links


def _light_squares(links: Links) -> set[int]:
    """One of the two colours. Doors have a colour too, so it is found from the links."""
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


def _swaps_from(square: int, links: Links, matched: Sequence[int], light: set[int]) -> int:
    """From a light square, a link may be added. From a dark one, a link may be given up."""
    if square in light:
        return links.possible[square] & ~matched[square]
    return matched[square] & ~links.used[square]


def _matching(links: Links, light: set[int], earlier: Sequence[int]) -> list[int] | None:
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
    """Take a link from a neighbour, who takes one from a neighbour, until a square has room."""
    came_from, waiting = {needy: needy}, [needy]
    for square in waiting:
        if square not in light and matched[square].bit_count() < 2:
            end = square
            while end != needy:
                matched[end] ^= 1 << came_from[end]
                matched[came_from[end]] ^= 1 << end
                end = came_from[end]
            return True
        for other in members(_swaps_from(square, links, matched, light)):
            if other not in came_from:
                came_from[other] = square
                waiting.append(other)
    return False


def reached(first: int, ways: Sequence[int]) -> int:
    seen, waiting = 1 << first, [first]
    while waiting:
        new = ways[waiting.pop()] & ~seen
        seen |= new
        waiting += members(new)
    return seen
