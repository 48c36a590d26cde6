"""Words for the direction of a shape, such as "across" or "further up", for use in hints.

A *fit* is a shape that a clue can still take. A *misfit* is a shape that is blocked.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from game.engine.model.marks import bounds_of
from game.rectangula.model.claims import MAX_ON_ONE_BOARD
from game.rectangula.model.obstacles import (
    Causes,
    Obstacle,
    Obstacles,
    choose_obstacles,
    keep_blocked,
)
from solvers.cells import Cell
from solvers.rectangula.board import Clue, Rect, shared_part, spanning

MAX_DESCRIPTIONS = 4  # the maximum phrases for one clue: enough for up, down, left and right
OPPOSITES = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Description(NamedTuple):
    """A phrase such as "Further up", with a test of whether a shape matches the phrase."""

    words: str
    applies: Callable[[Rect], bool]
    # For a "Further ..." phrase: the nearest cell in that direction that is outside all the clue's
    # possible rectangles.
    first_cell: Cell | None = None


class Misfits(NamedTuple):
    """A group of blocked shapes: the phrase that describes them, and what blocks them."""

    words: str
    causes: Causes
    wall: Cell | None = None  # a blocked cell that all the shapes would cover, if there is one


ANY_OTHER = Description("Any other way", lambda _: True)


def group_misfits(obstacles: Obstacles, clue: Clue) -> list[Misfits]:
    """Group the blocked shapes of `clue` by description, so that few obstacles need to be named.

    Each shape goes in the first group whose description it matches.
    """
    stopped = keep_blocked(obstacles.check_shapes(clue))
    known = _list_descriptions(clue, obstacles.find_fits(clue))
    members = {each: frozenset(filter(each.applies, stopped)) for each in (*known, ANY_OTHER)}

    @cache
    def make_group(each: Description, rects: frozenset[Rect]) -> Misfits | None:
        """Return `rects` as one group, or None if the phrase `each` would mislead the player."""
        if each.first_cell is None:
            return Misfits(each.words, choose_obstacles({r: stopped[r] for r in sorted(rects)}))
        wall = obstacles.find_blockers(clue, spanning(each.first_cell))[:1]
        causes = {r: wall or _keep_obstacles_on_side(each, r, stopped[r]) for r in sorted(rects)}
        if not all(causes.values()):
            return None
        return Misfits(each.words, choose_obstacles(causes), each.first_cell if wall else None)

    def count_causes(each: Description) -> int:
        """Return how many obstacles are needed to explain the shapes of this description."""
        whole = make_group(each, members[each])
        return len(whole.causes) if whole else len(stopped)

    def make_groups(chosen: Sequence[Description]) -> list[Misfits]:
        """Split the blocked shapes among the `chosen` descriptions, the simplest first."""
        found, left = [], frozenset(stopped)
        simplest_first = sorted(chosen, key=count_causes)
        for each in (*simplest_first, ANY_OTHER):
            if members[each] & left and (each_group := make_group(each, members[each] & left)):
                found.append(each_group)
                left -= members[each]
        return found

    useful = [each for each in known if members[each]]
    choices = (c for n in range(MAX_DESCRIPTIONS + 1) for c in combinations(useful, n))
    return min(map(make_groups, choices), key=_score_grouping)


def _keep_obstacles_on_side(
    side: Description, rect: Rect, stops: Sequence[Obstacle]
) -> Sequence[Obstacle]:
    """Return the obstacles in `stops` that `rect` hits in the direction that `side` describes.

    For example, a shape that is described as "further right" must hit something on the right.
    """
    return [each for each in stops if side.applies(shared_part(rect, each.cells))]


def _score_grouping(groups: Sequence[Misfits]) -> tuple[int, int, int]:
    """Return a sort key for a grouping: the lower the key, the simpler the explanation.

    The key counts the obstacles under "Any other way", then all obstacles, then the shapes to draw.
    """
    vague = sum(len(each.causes) for each in groups if each.words == ANY_OTHER.words)
    named = sum(len(each.causes) for each in groups)
    drawn = sum(len(each.causes) for each in groups if not each.wall)
    return vague, named, drawn if named > MAX_ON_ONE_BOARD else named


def _list_descriptions(clue: Clue, fits: Sequence[Rect]) -> list[Description]:
    """Return the descriptions that match none of the rectangles in `fits`, the simplest first."""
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


def describe_direction(clue: Clue, rect: Rect, others: Sequence[Rect]) -> str:
    """Return the direction in which `rect` extends from its clue, such as "across" or "up".

    Return "this way" if no word describes `rect` without also describing one of the `others`.
    """

    def find_direction(each: Rect) -> tuple[str, str]:
        (top, left), (bottom, right) = each.corner, each.far_corner
        if each.width > each.height:
            return "across", {left: "right", right: "left"}.get(clue.col, "")
        if each.width < each.height:
            return "vertically", {top: "down", bottom: "up"}.get(clue.row, "")
        return "this way", ""

    axis, end = find_direction(rect)
    ends_on_same_axis = {
        other_end for other_axis, other_end in map(find_direction, others) if other_axis == axis
    }
    if not ends_on_same_axis:
        return end if end and axis == "vertically" else axis
    return end if ends_on_same_axis == {OPPOSITES.get(end)} else "this way"
