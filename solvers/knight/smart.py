"""The smart search: follow a plan leg by leg, and draw another plan if it fails."""

from collections.abc import Sequence
from itertools import count
from random import Random

from solvers.cells import Cell
from solvers.knight.plans import Plan, draw_plan, rest_of_board
from solvers.knight.reasons import Start, WayHome
from solvers.knight.tours import Jump, Quest, why_no_tour
from solvers.knight.walk import RESTART, Walk
from solvers.search import Place, Search, Undo, luby

STALLS_PER_PLAN = 30


def smart_search(
    quest: Quest, start: Cell | None = None, begun: Sequence[Cell] = ()
) -> Search[list[Cell] | None]:
    """Find a tour from `start`, or one that carries on the path `begun`."""
    start = begun[0] if begun else start or (0, 0)  # where any tour exists, one starts in a corner
    if why_no_tour(quest, start):
        return None
    rng = Random(0)
    if len(begun) > 1:
        path: list[Cell] | None = yield carry_on(quest, list(begun), rng)
        return path
    if not begun:
        yield Place(Jump(*start, 1), Start())
    loop = quest._replace(closed=True)
    for attempt in count(1):
        # From a square that touches two corners, every tour is a loop: so try loops too.
        wanted = loop if attempt % 2 == 0 and not why_no_tour(loop) else quest
        plan = draw_plan(wanted, start, rng)
        if path := (yield follow(plan, quest, start, rng, STALLS_PER_PLAN * luby(attempt))):
            break
    return path


def follow(
    plan: Plan, quest: Quest, start: Cell, rng: Random, max_stalls: int
) -> Search[list[Cell] | None]:
    """Walk every leg of the plan, or undo everything but the start and return None."""
    way_home = [Jump(*square, quest.squares - index) for index, square in enumerate(plan.way_home)]
    for move in way_home:
        yield Place(move, WayHome())
    path = [start]
    for leg in plan.legs:
        walk = Walk(leg, path[-1], range(len(path) + 1, quest.squares + 1), rng, max_stalls)
        squares = yield walk.cover()
        if squares is None:
            break
        path += squares
    else:
        return path + plan.way_home[::-1]
    while len(path) > 1:
        yield Undo(Jump(*path[-1], len(path)), RESTART)
        path.pop()
    for move in reversed(way_home):
        yield Undo(move, RESTART)
    return None


def carry_on(quest: Quest, path: list[Cell], rng: Random) -> Search[list[Cell] | None]:
    """A plan that fails proves nothing, so a path that is begun gets one leg with no limits."""
    walk = Walk(
        rest_of_board(quest, path), path[-1], range(len(path) + 1, quest.squares + 1), rng, None
    )
    rest = yield walk.cover()
    return path + rest if rest is not None and quest.is_done(path + rest) else None
