"""Why a path cannot be finished, and how much of it can be kept."""

from collections.abc import Iterator
from functools import partial

from game.engine.model.marks import HELPER, TROUBLE, Sentence, say
from game.engine.model.words import count
from game.knight.model.attempt import Path
from game.knight.model.pointing import crossed, jump, square
from game.playback.model.step_count import StepCount
from solvers.cells import Cell
from solvers.knight.given_moves import GivenMoves
from solvers.knight.rules import Jump, TourSpec, colour, is_jump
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
    ends = []
    for at, ways in _ways_in(spec, path):
        if not ways:
            return say("{} has no way in left.", crossed(at, "This square"))
        if len(ways) == 1 and at not in home:
            ends.append((at, ways[0]))
    if spec.closed and ends:
        return *_no_way_out(*ends[0], "This square"), " A loop cannot end there."
    if len(ends) > 1:
        both = _no_way_out(*ends[0], "This square"), _no_way_out(*ends[1], "This one")
        return *both[0], " ", *both[1], " Only one can be last."
    if ends and colour(ends[0][0]) != (colour(path[-1]) + len(free)) % 2:
        why = _ends_on(len(free), "the other colour")
        return *_no_way_out(*ends[0], "This square"), f" So it must be last. {why}"
    return ()


def _ways_in(spec: TourSpec, path: Path) -> Iterator[tuple[Cell, list[Cell]]]:
    """Yield each free square, with the squares from which the knight could still come to it."""
    behind = set(path[:-1])
    for index, at in enumerate(spec.all_squares()):
        if at not in behind and at != path[-1]:
            yield at, [other for other in spec.jumps(at) if other not in behind]
        if index % 200 == 0:
            allow_pause()


def _no_way_out(at: Cell, way_in: Cell, name: str) -> Sentence:
    return say("{} has {} but none out.", crossed(at, name), jump(way_in, at, HELPER, "a way in"))


def _ends_on(jumps: int, which: str) -> str:
    return f"But each jump changes colour, and {jumps} are left, so the knight ends on {which}."


def why_not_last(spec: TourSpec, path: Path, at: Cell, way_in: Cell) -> Sentence:
    """Say why a square that the knight can jump to cannot come last, if that is easy to see.

    `way_in` is the only free square that is a jump from it.
    """
    if spec.closed and not is_jump(at, path[0]):
        return say("But a loop must end one jump from {}.", square(path[0], HELPER, "its start"))
    for given in spec.givens:
        mark = square(given.square, HELPER, f"the {given.number}")
        if given.number == spec.squares and given.square != at:
            return say("But {} is last.", mark)
        if given.square == way_in and given.number != spec.squares - 1:
            return say(f"But it would follow {{}}, and the last move is {spec.squares}.", mark)
    for other, ways in _ways_in(spec, path):
        if len(ways) == 1 and not spec.closed:
            marks = square(other, HELPER, "this other square"), jump(ways[0], other, HELPER, "one")
            return say("But {} must be last, since it has just {} jump left.", *marks)
    left = spec.squares - len(path)
    if left % 2 == 0:
        return (_ends_on(left, "the colour that it is on now"),)
    return ()


def failing_ways(spec: TourSpec, path: Path) -> Iterator[tuple[Path, Sentence]]:
    """Yield each way to go on with a lost puzzle, up to where anyone can see why it fails.

    Jumps that plainly miss a given number are left out.
    """
    given_moves = GivenMoves(spec)

    def extend(way: Path) -> Iterator[tuple[Path, Sentence]]:
        allow_pause()
        if cause := simple_cause(spec, way):
            yield way, cause
            return
        free = [at for at in spec.jumps(way[-1]) if at not in way]
        missed = {at: given_moves.missed(at, len(way) + 1) for at in free}
        if all(missed.values()):
            yield way, _every_jump_misses(way[-1], set(filter(None, missed.values())))
        for at in free:
            if not missed[at]:
                yield from extend((*way, at))

    return extend(path)


def _every_jump_misses(at: Cell, givens: set[Jump]) -> Sentence:
    marks = [square(given.square, TROUBLE, f"the {given.number}") for given in sorted(givens)]
    either = " or ".join("{}" for _ in marks)
    return say(f"Any jump from {{}} would miss {either}.", crossed(at, "there"), *marks)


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
