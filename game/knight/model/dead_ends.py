"""Why a path cannot be finished, and how much of it can be kept."""

from collections.abc import Iterator
from functools import partial

from game.engine.model.marks import Sentence, say
from game.engine.model.words import count
from game.knight.model.game import Path
from game.knight.model.pointing import crossed
from game.playback.model.step_count import StepCount
from solvers.knight.given_moves import GivenMoves
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import smart_search
from solvers.pauses import allow_pause


def simple_cause(spec: TourSpec, path: Path) -> Sentence:
    """A reason that anyone can check, if there is one."""
    if missed := GivenMoves(spec).missed(path[-1], len(path)):
        jumps = count(missed.number - len(path), "jump")
        return say(
            f"{{}} cannot be reached in {jumps}.", crossed(missed.square, f"The {missed.number}")
        )
    free = set(spec.all_squares()) - set(path)
    reachable = set(spec.jumps(path[-1])) & free
    home = set(spec.jumps(path[0])) & free if spec.closed else set()
    if spec.closed and not home:
        return say(
            "No free square is a jump from {}, so the loop cannot close.",
            crossed(path[0], "the start"),
        )
    if not reachable:
        return say("No jump is free from {}.", crossed(path[-1], "there"))
    dead_ends = []
    for index, at in enumerate(sorted(free)):
        ways = len(free.intersection(spec.jumps(at))) + (1 if at in reachable else 0)
        if ways == 0:
            return say("{} has no way in left.", crossed(at, "This square"))
        if ways == 1 and at not in home:
            dead_ends.append(at)
        if index % 200 == 0:
            allow_pause()
    if spec.closed and dead_ends:
        return say(
            "{} has a way in but none out, and a loop cannot end there.",
            crossed(dead_ends[0], "This square"),
        )
    if len(dead_ends) > 1:
        both = crossed(dead_ends[0], "This square"), crossed(dead_ends[1], "this one")
        return say("{} and {} each have a way in but none out. Only one can be last.", *both)
    return ()


def failing_ways(spec: TourSpec, path: Path) -> Iterator[tuple[Path, Sentence]]:
    """Yield each way to go on with a lost puzzle, up to where anyone can see why it fails.

    Jumps that plainly miss a given number are left out, unless there is no other.
    """
    given_moves = GivenMoves(spec)

    def extend(way: Path) -> Iterator[tuple[Path, Sentence]]:
        allow_pause()
        if cause := simple_cause(spec, way):
            yield way, cause
            return
        free = [at for at in spec.jumps(way[-1]) if at not in way]
        on_time = [at for at in free if not given_moves.missed(at, len(way) + 1)]
        for at in on_time or free[:1]:
            yield from extend((*way, at))

    return extend(path)


def carry_on(spec: TourSpec, path: Path, steps: int) -> Path | None:
    """The whole tour; () if there is none; None if so many steps could not tell."""
    search = StepCount(partial(smart_search, spec, None, path))
    if not search.up_to(steps + 2 * spec.squares):
        return None
    return tuple(search.answer or ())


def last_good(spec: TourSpec, path: Path, known: Path, steps: int) -> tuple[int, Path]:
    """The longest beginning of the path that is known to lead to a tour, by halving."""
    if known[:1] != path[:1]:
        known = (carry_on(spec, path[:1], 10 * steps if spec.is_shaped else 10**9)) or ()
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
        if tour := carry_on(spec, path[:middle], steps):
            known = tour
        else:
            lost = middle
