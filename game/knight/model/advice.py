"""Hints for a tour that the player has begun."""

from functools import partial
from typing import NamedTuple

from game.engine.model.words import Remark, count
from game.knight.model.game import Path, onward_counts
from game.playback.model.step_count import StepCount
from solvers.cells import Cell, cell_name
from solvers.knight.existence import why_no_tour
from solvers.knight.given_moves import GivenMoves, paths_from
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import smart_search
from solvers.pauses import allow_pause

STEPS_TO_TELL = 150_000


class KnightAdvice(NamedTuple):
    remark: Remark
    jump: Cell | None = None
    back_to: Cell | None = None
    trouble: tuple[Cell, ...] = ()
    tour: Path = ()  # the full tour that the advice leads to


def advise(
    spec: TourSpec, path: Path, known: Path = (), steps: int = STEPS_TO_TELL
) -> KnightAdvice:
    """Advice on an unfinished path. `known` is a tour that was found earlier."""
    if reason := why_no_tour(spec, path[0]):
        return KnightAdvice(Remark("No tour starts here.", reason), trouble=path[:1])
    cause = simple_cause(spec, path)
    if cause is None:
        tour = known if known[: len(path)] == path else _carry_on(spec, path, steps)
        if tour is None:
            unsure = (
                "The search found neither a tour nor proof that there is none. Solve keeps looking."
            )
            return KnightAdvice(Remark("Cannot tell yet.", unsure))
        if tour and spec.givens:
            return _puzzle_jump(spec, path, tour)
        if tour:
            return KnightAdvice(
                _why_jump(spec, path, tour[len(path)]), jump=tour[len(path)], tour=tour
            )
    why, trouble = cause or ("Every way to go on has been tried, and none visits every square.", ())
    kept, tour = _last_good(spec, path, known, steps // 10)
    if not tour:
        return KnightAdvice(Remark("No tour is known from this start.", why), trouble=path[:1])
    back = (
        f"Go back {count(len(path) - kept, 'move')}, to {cell_name(path[kept - 1])}: a tour is "
        "known from there."
    )
    return KnightAdvice(
        Remark("This tour is lost.", f"{why} {back}"), None, path[kept - 1], trouble, tour
    )


def simple_cause(spec: TourSpec, path: Path) -> tuple[str, tuple[Cell, ...]] | None:
    """A reason that anyone can check why the path cannot be finished, and its squares."""
    if missed := GivenMoves(spec).missed(path[-1], len(path)):
        jumps = count(missed.number - len(path), "jump")
        return f"The {missed.number} cannot be reached in {jumps}.", (missed.square,)
    free = set(spec.all_squares()) - set(path)
    reachable = set(spec.jumps(path[-1])) & free
    home = set(spec.jumps(path[0])) & free if spec.closed else set()
    if spec.closed and not home:
        return (
            f"No free square is a jump from {cell_name(path[0])}, so the loop cannot close.",
            path[:1],
        )
    if not reachable:
        return "The knight has no free jump.", path[-1:]
    dead_ends = []
    for index, square in enumerate(sorted(free)):
        ways = len(free.intersection(spec.jumps(square)))
        if square in reachable:
            ways += 1
        if ways == 0:
            return f"{cell_name(square)} is stranded: no free square is a jump from it.", (square,)
        if ways == 1 and square not in home:
            dead_ends.append(square)
        if index % 200 == 0:
            allow_pause()
    names = [cell_name(square) for square in dead_ends]
    if spec.closed and dead_ends:
        return f"{names[0]} is a dead end, and a loop can have none.", (dead_ends[0],)
    if len(dead_ends) > 1:
        return f"{names[0]} and {names[1]} are both dead ends, and only one can be last.", tuple(
            dead_ends[:2]
        )
    return None


def _carry_on(spec: TourSpec, path: Path, steps: int) -> Path | None:
    """The whole tour; () if there is none; None if so many steps could not tell."""
    search = StepCount(partial(smart_search, spec, None, path))
    if not search.up_to(steps + 2 * spec.squares):
        return None
    return tuple(search.answer or ())


def _last_good(spec: TourSpec, path: Path, known: Path, steps: int) -> tuple[int, Path]:
    """The longest beginning of the path that is known to lead to a tour, by halving."""
    if known[:1] != path[:1]:
        known = (_carry_on(spec, path[:1], 10 * steps if spec.is_shaped else 10**9)) or ()
    if not known:
        return 0, ()
    lost = len(path)
    while True:
        kept = next(
            index
            for index in range(len(path) + 1)
            if index == len(path) or path[index] != known[index]
        )
        if kept + 1 >= lost:
            return min(kept, len(path) - 1), known
        middle = (kept + lost) // 2
        if tour := _carry_on(spec, path[:middle], steps):
            known = tour
        else:
            lost = middle


def _puzzle_jump(spec: TourSpec, path: Path, tour: Path) -> KnightAdvice:
    """A puzzle has one tour, so each other jump has something against it."""
    number, right = len(path) + 1, tour[len(path)]
    others = [s for s in onward_counts(spec, path) if s != right and spec.allows(s, number)]
    reasons = []
    for square in others:
        cause = simple_cause(spec, (*path, square))
        why = cause[0] if cause else _why_later(spec, (*path, square))
        reasons.append(
            f"Not {cell_name(square)}: {why[0].lower() + why[1:] if why[1].islower() else why}"
        )
    if any(given.number == number for given in spec.givens):
        reasons = [f"Move {number} is given."]
    because = " ".join(reasons) or "Every other jump lands on a visited square or a later number."
    return KnightAdvice(
        Remark(f"Jump to {cell_name(right)}.", because), right, None, tuple(others), tour
    )


def _why_later(spec: TourSpec, path: Path) -> str:
    furthest = 0
    for way in paths_from(spec, list(path)):
        furthest = max(furthest, len(way))
        allow_pause()
    if given := next((given for given in spec.givens if given.number > furthest), None):
        return (
            f"From there, no way reaches the {given.number} on time without cutting a square off."
        )
    return f"From there, every way leaves two dead ends by move {furthest}."


def _why_jump(spec: TourSpec, path: Path, square: Cell) -> Remark:
    counts = onward_counts(spec, path)
    exits = count(counts[square], "onward jump")
    if len(counts) == 1:
        why = "It is the only free jump."
    elif counts[square] == min(counts.values()):
        why = f"It has {exits}, and no other has fewer. Visit cramped squares while you can."
    else:
        why = f"It has {exits}. Another square has fewer, but that is only a rule of thumb."
    return Remark(
        f"Jump to {cell_name(square)}.", f"{why} The search has found a full tour this way."
    )
