"""The pages of a hint that follow a lost tour to its dead ends."""

from itertools import islice, pairwise

from game.engine.model.marks import SUPPOSED, Kind, Page, Text, page, say
from game.knight.model.attempt import Path
from game.knight.model.dead_ends import failing_ways
from game.knight.model.pointing import jump, move_number
from solvers.knight.rules import TourSpec

MOST_WAYS = 4  # that are drawn for one wrong jump


def failing_pages(spec: TourSpec, path: Path, title: Text) -> list[Page]:
    """Draw the ways to go on from a path that cannot be finished, each to its dead end."""
    ways = list(islice(failing_ways(spec, path), MOST_WAYS + 1))
    how = "It could go on {way}, which is way {number} of {ways}. They all fail."
    if len(ways) == 1:
        how = ("To keep to the given numbers, it" if spec.givens else "It") + " must go on {way}."
    elif len(ways) > MOST_WAYS:
        ways = ways[:1]
        how = "A search tried every way on, and all fail. Of so many, {way} is one example."
    pages = []
    for number, (way, cause) in enumerate(ways, 1):
        jumps = tuple(jump(*ends, SUPPOSED, "this way") for ends in pairwise(way[len(path) - 1 :]))
        words = how.format(way="{}", number=number, ways=len(ways))
        onward = say(words, jumps[0]) if jumps else ()
        if spec.givens and len(ways) > 1:
            onward += (" Jumps that would miss a given number are left out.",)
        shown = page(title, onward, cause)
        pages.append(_numbered(shown._replace(unspoken=jumps), spec, way))
    return pages


def _numbered(shown: Page, spec: TourSpec, way: Path) -> Page:
    """Give its move number to each empty square that a supposed jump lands on."""
    landings = {mark.area[:2] for mark in shown.marks if mark.tone == SUPPOSED}
    landings -= {mark.area[:2] for mark in shown.marks if mark.kind is Kind.CROSS}
    landings -= {given.square for given in spec.givens}
    numbers = (move_number(at, number) for number, at in enumerate(way, 1) if at in landings)
    return shown._replace(unspoken=(*shown.unspoken, *numbers))
