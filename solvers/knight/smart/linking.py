"""A second search for a shaped board: decide each link, from one end of the board to the other.

The knight's own search fails far from the cause, if that lies at the other end of a narrow board.
This one leaves nothing undecided behind it. All that matters of the part behind is then its loose
ends, and a pattern of them that has failed is never tried again.
"""

from collections.abc import Sequence

from solvers.knight.smart.links import Links, members
from solvers.pauses import allow_pause

MOST_REMEMBERED = 500_000  # in squares, over all patterns


class Linking:
    def __init__(self, order: Sequence[int]) -> None:
        self.order = order
        self.failed: set[tuple[tuple[int, int], ...]] = set()

    def finish(self, links: Links) -> Links | None:
        """The links of a whole tour, or None if there is none."""
        allow_pause()
        square = next((each for each in self.order if links.undecided(each)), None)
        if square is None:
            return links
        pattern = links.pattern()
        if pattern in self.failed:
            return None
        # The most cramped neighbour first, as in Warnsdorff's rule.
        other = min(members(links.undecided(square)), key=lambda n: links.possible[n].bit_count())
        for decide in (Links.use, Links.forbid):
            after = links.copy()
            if decide(after, square, other) and (tour := self.finish(after)):
                return tour
        if len(self.failed) * len(self.order) > MOST_REMEMBERED:
            self.failed.clear()
        self.failed.add(pattern)
        return None
