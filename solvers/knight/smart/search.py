"""The smart search: follow a plan leg by leg, and draw another plan if it fails."""

from collections.abc import Sequence
from itertools import count, product
from random import Random

from solvers.cells import Cell
from solvers.knight.existence import why_no_tour
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.smart.blocks import Crossing
from solvers.knight.smart.plans import SCREEN_SIDE, Plan, draw_plan, rest_of_board
from solvers.knight.smart.shaped import shaped_search
from solvers.knight.smart.walk import PLAN_FAILED, STALLED, Leg, Walk
from solvers.knight.steps import AsBefore, Start, WayHome
from solvers.pauses import allow_pause
from solvers.search import Listener, Place, Undo, luby, nobody

STALLS_PER_PLAN = 30
STRETCH = 2000  # squares of a long sweep that are searched at a time
BACK_UP, MOST_BACK_UPS = 60, 10  # when a stretch finds that the one before has left it no way on


def smart_search(
    spec: TourSpec,
    start: Cell | None = None,
    begun: Sequence[Cell] = (),
    listener: Listener = nobody,
) -> list[Cell] | None:
    """Find a tour from `start`, or one that carries on the path `begun`."""
    if spec.is_shaped:
        start = begun[0] if begun else start
        return None if why_no_tour(spec, start) else shaped_search(spec, start, begun, listener)
    start = begun[0] if begun else start or (0, 0)  # where any tour exists, one starts in a corner
    if why_no_tour(spec, start):
        return None
    rng = Random(0)
    if len(begun) > 1:
        return carry_on(spec, list(begun), rng, listener)
    if not begun:
        listener(Place(Jump(*start, 1), Start()))
    loop = spec._replace(closed=True)
    for attempt in count(1):
        # From a square that touches two corners, every tour is a loop: so try loops too.
        wanted = loop if attempt % 2 == 0 and not why_no_tour(loop) else spec
        plan = draw_plan(wanted, start, attempt, rng)
        if path := follow(plan, spec, start, rng, STALLS_PER_PLAN * luby(attempt), listener):
            break
    return path


def follow(
    plan: Plan, spec: TourSpec, start: Cell, rng: Random, max_stalls: int, listener: Listener
) -> list[Cell] | None:
    """Walk every leg of the plan, or undo everything but the start and return None."""
    way_home = [Jump(*square, spec.squares - index) for index, square in enumerate(plan.way_home)]
    for move in way_home:
        listener(Place(move, WayHome()))
    path = [start]
    known: dict[tuple[int, ...], list[int]] = {}  # for a pattern, the order of its squares

    def walk(leg: Leg) -> bool:
        leg = leg._replace(is_drawn=max(spec.rows, spec.cols) <= SCREEN_SIDE)
        return sweep(leg, spec, path, rng, max_stalls, listener)

    def cross(crossing: Crossing) -> bool:
        pattern, before = crossing.pattern(path[-1]), len(path)
        squares = list(product(*crossing.block))
        if pattern in known:
            path.extend(map(squares.__getitem__, known[pattern]))
            if listener is not nobody:
                for number, square in enumerate(path[before:], before + 1):
                    listener(Place(Jump(*square, number), AsBefore()))
            allow_pause()
            return True
        if not walk(crossing.leg(spec)):
            return False
        known[pattern] = [squares.index(square) for square in path[before:]]
        return True

    if all(cross(leg) if isinstance(leg, Crossing) else walk(leg) for leg in plan.legs):
        path += plan.way_home[::-1]
        return path
    while len(path) > 1:
        listener(Undo(Jump(*path[-1], len(path)), PLAN_FAILED))
        path.pop()
    for move in reversed(way_home):
        listener(Undo(move, PLAN_FAILED))
    return None


def sweep(
    leg: Leg, spec: TourSpec, path: list[Cell], rng: Random, max_stalls: int, listener: Listener
) -> bool:
    """Add a leg to the path. A long one goes in stretches, so that its calls do not pile up."""
    stride = STRETCH if leg.window else max(1, len(leg.squares))
    before: list[Cell] = []  # the squares of the stretch before
    visited: set[Cell] = set()  # of those
    for first in range(0, len(leg.squares), stride):
        is_last = first + stride >= len(leg.squares)
        lookahead = 0 if is_last else 4 * (leg.window or 0)
        for _ in range(MOST_BACK_UPS):
            squares = [square for square in before if square not in visited]
            squares += leg.squares[first : first + stride]
            stretch = leg._replace(squares=squares, lookahead=lookahead)
            numbers = range(len(path) + 1, spec.squares + 1)
            walked = Walk(stretch, path[-1], numbers, rng, max_stalls, listener).cover()
            if walked is not None or len(visited) < BACK_UP:
                break
            for _ in range(BACK_UP):
                listener(Undo(Jump(*path[-1], len(path)), STALLED))
                visited.remove(path.pop())
        if walked is None:
            return False
        path += walked
        before, visited = squares, set(walked)
    return True


def carry_on(
    spec: TourSpec, path: list[Cell], rng: Random, listener: Listener
) -> list[Cell] | None:
    """A plan that fails proves nothing, so a path that is begun gets one leg with no limits."""
    walk = Walk(
        rest_of_board(spec, path),
        path[-1],
        range(len(path) + 1, spec.squares + 1),
        rng,
        None,
        listener,
    )
    rest = walk.cover()
    return path + rest if rest is not None and spec.is_done(path + rest) else None
