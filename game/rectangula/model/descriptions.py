"""The words that a person uses for the way that a shape goes."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from game.engine.model.marks import bounds_of
from game.rectangula.model.claims import MOST_ON_ONE_BOARD
from game.rectangula.model.obstacles import Causes, Obstacle, Obstacles, fewest_obstacles, misfits
from solvers.cells import Cell
from solvers.rectangula.board import Clue, Rect, shared_part, spanning

MOST_DESCRIPTIONS = 4  # one for each side
OPPOSITES = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Description(NamedTuple):
    """Words for some of a number's shapes."""

    words: str
    applies: Callable[[Rect], bool]
    first_cell: Cell | None = None  # every such shape has it, just outside the fits


class Misfits(NamedTuple):
    """Shapes that do not fit, in words, and what stops them."""

    words: str
    causes: Causes
    wall: Cell | None = None  # where they all meet one obstacle at once, if they do


ANY_OTHER = Description("Any other way", lambda _: True)


def describe(obstacles: Obstacles, clue: Clue) -> list[Misfits]:
    """Put all the shapes that a number cannot take into groups, with the fewest causes in all.

    Each group is of the shapes that the groups before it have left.
    """
    stopped = misfits(obstacles.shapes_of(clue))
    known = _descriptions(clue, obstacles.fits_of(clue))
    members = {each: frozenset(filter(each.applies, stopped)) for each in (*known, ANY_OTHER)}

    @cache
    def group(each: Description, rects: frozenset[Rect]) -> Misfits | None:
        if each.first_cell is None:
            return Misfits(each.words, fewest_obstacles({r: stopped[r] for r in sorted(rects)}))
        wall = obstacles.stopping(clue, spanning(each.first_cell))[:1]
        causes = {r: wall or _on_that_side(each, r, stopped[r]) for r in sorted(rects)}
        if not all(causes.values()):
            return None
        return Misfits(each.words, fewest_obstacles(causes), each.first_cell if wall else None)

    def size(each: Description) -> int:
        whole = group(each, members[each])
        return len(whole.causes) if whole else len(stopped)

    def groups(chosen: Sequence[Description]) -> list[Misfits]:
        found, left = [], frozenset(stopped)
        simplest_first = sorted(chosen, key=size)
        for each in (*simplest_first, ANY_OTHER):
            if members[each] & left and (each_group := group(each, members[each] & left)):
                found.append(each_group)
                left -= members[each]
        return found

    useful = [each for each in known if members[each]]
    choices = (c for n in range(MOST_DESCRIPTIONS + 1) for c in combinations(useful, n))
    return min(map(groups, choices), key=_cost)


def _on_that_side(side: Description, rect: Rect, stops: Sequence[Obstacle]) -> Sequence[Obstacle]:
    """A shape that is "further right" must hit something on the right, or the words mislead."""
    return [each for each in stops if side.applies(shared_part(rect, each.cells))]


def _cost(groups: Sequence[Misfits]) -> tuple[int, int, int]:
    """Count the causes with no description, then all, then those that need a shape drawn."""
    vague = sum(len(each.causes) for each in groups if each.words == ANY_OTHER.words)
    named = sum(len(each.causes) for each in groups)
    drawn = sum(len(each.causes) for each in groups if not each.wall)
    return vague, named, drawn if named > MOST_ON_ONE_BOARD else named


def _descriptions(clue: Clue, fits: Sequence[Rect]) -> list[Description]:
    """List the descriptions that apply to none of a number's fits, the most natural first."""
    found = [
        Description("Across", lambda rect: rect.width > rect.height),
        Description("Vertically", lambda rect: rect.width < rect.height),
        Description("As a square", lambda rect: rect.width == rect.height),
    ]
    if fits:
        room = Rect(*bounds_of(fits))
        (top, left), (bottom, right) = room.corner, room.far_corner
        widest, tallest = max(fit.width for fit in fits), max(fit.height for fit in fits)
        found += [
            Description("Further up", lambda r: r.row < top, (top - 1, clue.col)),
            Description("Further down", lambda r: r.far_corner[0] > bottom, (bottom + 1, clue.col)),
            Description("Further left", lambda r: r.col < left, (clue.row, left - 1)),
            Description("Further right", lambda r: r.far_corner[1] > right, (clue.row, right + 1)),
            Description("Any wider", lambda r: r.width > widest),
            Description("Any taller", lambda r: r.height > tallest),
        ]
    return [each for each in found if not any(map(each.applies, fits))]


def direction(clue: Clue, rect: Rect, others: Sequence[Rect]) -> str:
    """Say which way a shape goes from its number, in words that suit none of the others."""

    def way_of(each: Rect) -> tuple[str, str]:
        (top, left), (bottom, right) = each.corner, each.far_corner
        if each.width > each.height:
            return "across", {left: "right", right: "left"}.get(clue.col, "")
        if each.width < each.height:
            return "vertically", {top: "down", bottom: "up"}.get(clue.row, "")
        return "this way", ""

    lie, end = way_of(rect)
    ends_alike = {other_end for other_lie, other_end in map(way_of, others) if other_lie == lie}
    if not ends_alike:
        return end if end and lie == "vertically" else lie
    return end if ends_alike == {OPPOSITES.get(end)} else "this way"
