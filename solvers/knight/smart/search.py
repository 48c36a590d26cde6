"""The smart search: make a plan, follow it part by part, and make another plan if it fails."""

from collections.abc import Sequence
from itertools import count, product
from random import Random

from solvers.cells import Cell
from solvers.knight.existence import explain_no_tour
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.smart.blocks import Crossing
from solvers.knight.smart.plans import SCREEN_SIDE, Plan, make_leg_of_the_rest, make_plan
from solvers.knight.smart.shaped import run_shaped_search
from solvers.knight.smart.sweep import LegSweep
from solvers.knight.smart.walk import PLAN_FAILED, Leg, Walk
from solvers.knight.steps import Start, WayHome, report_copied
from solvers.search import Listener, Place, Undo, ignore_step, luby

STALLS_PER_PLAN = 30


def run_smart_search(
    spec: TourSpec,
    start: Cell | None = None,
    begun: Sequence[Cell] = (),
    listener: Listener = ignore_step,
) -> list[Cell] | None:
    """Find a tour from `start`. If `begun` has any squares, the tour begins with them instead."""
    if spec.is_shaped:
        start = begun[0] if begun else start
        return (
            None
            if explain_no_tour(spec, start)
            else run_shaped_search(spec, start, begun, listener)
        )
    # If a board without holes has any tour, it has one that starts in a corner.
    start = begun[0] if begun else start or (0, 0)
    if explain_no_tour(spec, start):
        return None
    rng = Random(0)
    if len(begun) > 1:
        return continue_path(spec, list(begun), rng, listener)
    if not begun:
        listener(Place(Jump(*start, 1), Start()))
    loop = spec._replace(closed=True)
    for attempt in count(1):
        # Try closed tours too, because from some squares next to two corners every tour is closed.
        wanted = loop if attempt % 2 == 0 and not explain_no_tour(loop) else spec
        plan = make_plan(wanted, start, attempt, rng)
        if path := follow(plan, spec, start, rng, STALLS_PER_PLAN * luby(attempt), listener):
            break
    return path


def follow(
    plan: Plan, spec: TourSpec, start: Cell, rng: Random, max_stalls: int, listener: Listener
) -> list[Cell] | None:
    """Follow `plan` and return the tour. If that fails, undo all its jumps and return None."""
    is_watched = listener is not ignore_step  # with no listener, skip reporting steps, to save time
    reported = plan.way_home if is_watched else []
    way_home = [Jump(*square, spec.squares - index) for index, square in enumerate(reported)]
    for move in way_home:
        listener(Place(move, WayHome()))
    path = [start]
    # For each kind of block that has been solved, the order in which to visit its squares.
    known: dict[tuple[int, ...], list[int]] = {}

    def walk(leg: Leg) -> bool:
        leg = leg._replace(is_drawn=max(spec.rows, spec.cols) <= SCREEN_SIDE)
        numbers = range(len(path) + 1, spec.squares + 1)
        walked = Walk(leg, path[-1], numbers, rng, max_stalls, listener).cover()
        path.extend(walked or ())
        return walked is not None

    def cross(crossing: Crossing) -> bool:
        pattern, before = crossing.make_key(path[-1]), len(path)
        squares = list(product(*crossing.block))
        if pattern in known:
            path.extend(map(squares.__getitem__, known[pattern]))
            report_copied(path, len(squares), listener)
            return True
        if not walk(crossing.make_leg(spec)):
            return False
        known[pattern] = [squares.index(square) for square in path[before:]]
        return True

    def cover(leg: Leg | Crossing) -> bool:
        if isinstance(leg, Crossing):
            return cross(leg)
        return walk(leg) if leg.window is None else LegSweep(leg, path, walk, listener).cover()

    if all(map(cover, plan.legs)):
        path += plan.way_home[::-1]
        return path
    while is_watched and len(path) > 1:
        listener(Undo(Jump(*path[-1], len(path)), PLAN_FAILED))
        path.pop()
    for move in reversed(way_home):
        listener(Undo(move, PLAN_FAILED))
    return None


def continue_path(
    spec: TourSpec, path: list[Cell], rng: Random, listener: Listener
) -> list[Cell] | None:
    """Continue a player's path to a whole tour, or return None if that is impossible.

    A plan that fails would prove nothing, so this searches all the free squares, with no limit.
    """
    walk = Walk(
        make_leg_of_the_rest(spec, path),
        path[-1],
        range(len(path) + 1, spec.squares + 1),
        rng,
        None,
        listener,
    )
    rest = walk.cover()
    return path + rest if rest is not None and spec.is_done(path + rest) else None
