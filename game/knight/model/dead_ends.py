"""Functions that explain why a path cannot become a tour, and find how far back to go."""

from collections.abc import Iterator
from functools import partial

from game.engine.model.marks import HELPER, TROUBLE, Sentence, say
from game.engine.model.words import count
from game.knight.model.attempt import Path
from game.knight.model.pointing import mark_cross, mark_jump, mark_square
from game.playback.model.step_count import StepCount
from solvers.cells import Cell
from solvers.knight.given_moves import GivenMoves
from solvers.knight.rules import Jump, TourSpec, colour, is_jump
from solvers.knight.smart.search import run_smart_search
from solvers.pauses import allow_pause


def find_simple_cause(spec: TourSpec, path: Path) -> Sentence:
    """Return a sentence that gives a simple reason why `path` cannot become a tour.

    The sentence is empty if there is no reason that a player could easily check.
    """
    if missed := GivenMoves(spec).find_missed_move(path[-1], len(path)):
        jumps = count(missed.number - len(path), "jump")
        return say(
            f"{{}} cannot be reached in {jumps}.", mark_cross(missed.square, f"The {missed.number}")
        )
    free = set(spec.all_squares()) - set(path)
    reachable = set(spec.jumps(path[-1])) & free
    next_to_start = set(spec.jumps(path[0])) & free if spec.closed else set()
    if spec.closed and not next_to_start:
        return say(
            "No free square is a jump from {}, so the loop cannot close.",
            mark_cross(path[0], "the start"),
        )
    if not reachable:
        return say("No jump is free from {}.", mark_cross(path[-1], "there"))
    # (square, its only entrance) for each square that the knight could enter but not leave.
    ends = []
    for at, ways in _find_ways_in(spec, path):
        if not ways:
            return say("{} has no way in left.", mark_cross(at, "This square"))
        if len(ways) == 1 and at not in next_to_start:
            ends.append((at, ways[0]))
    if spec.closed and ends:
        return *_describe_no_way_out(*ends[0], "This square"), " A loop cannot end there."
    if len(ends) > 1:
        both = (
            _describe_no_way_out(*ends[0], "This square"),
            _describe_no_way_out(*ends[1], "This one"),
        )
        return *both[0], " ", *both[1], " Only one can be last."
    if ends and colour(ends[0][0]) != (colour(path[-1]) + len(free)) % 2:
        why = _describe_last_colour(len(free), "the other colour")
        return *_describe_no_way_out(*ends[0], "This square"), f" So it must be last. {why}"
    return ()


def _find_ways_in(spec: TourSpec, path: Path) -> Iterator[tuple[Cell, list[Cell]]]:
    """Yield each unvisited square, with the squares from which the knight could still enter."""
    visited = set(path[:-1])
    for index, at in enumerate(spec.all_squares()):
        if at not in visited and at != path[-1]:
            yield at, [other for other in spec.jumps(at) if other not in visited]
        if index % 200 == 0:
            allow_pause()


def _describe_no_way_out(at: Cell, way_in: Cell, name: str) -> Sentence:
    """Return a sentence which says that the knight can enter the square `at` but not leave it."""
    return say(
        "{} has {} but none out.", mark_cross(at, name), mark_jump(way_in, at, HELPER, "a way in")
    )


def _describe_last_colour(jumps: int, which: str) -> str:
    """Return a sentence which says that the tour must end on the colour named by `which`."""
    return f"But each jump changes colour, and {jumps} are left, so the knight ends on {which}."


def explain_why_not_last(spec: TourSpec, path: Path, at: Cell, way_in: Cell) -> Sentence:
    """Return a sentence that says why the square `at` cannot be the last square of the tour.

    The knight can jump to `at` now, and `way_in` is the only unvisited square a jump from `at`. The
    sentence is empty if there is no simple reason.
    """
    if spec.closed and not is_jump(at, path[0]):
        return say(
            "But a loop must end one jump from {}.", mark_square(path[0], HELPER, "its start")
        )
    for given in spec.givens:
        mark = mark_square(given.square, HELPER, f"the {given.number}")
        if given.number == spec.squares and given.square != at:
            return say("But {} is last.", mark)
        if given.square == way_in and given.number != spec.squares - 1:
            return say(f"But it would follow {{}}, and the last move is {spec.squares}.", mark)
    for other, ways in _find_ways_in(spec, path):
        if len(ways) == 1 and not spec.closed:
            marks = (
                mark_square(other, HELPER, "this other square"),
                mark_jump(ways[0], other, HELPER, "one"),
            )
            return say("But {} must be last, since it has just {} jump left.", *marks)
    left = spec.squares - len(path)
    if left % 2 == 0:
        return (_describe_last_colour(left, "the colour that it is on now"),)
    return ()


def find_failing_paths(spec: TourSpec, path: Path) -> Iterator[tuple[Path, Sentence]]:
    """Yield each way to continue a `path` that has no tour, with the reason why that way fails.

    Each way stops as soon as there is a simple reason. A jump is skipped if the knight then clearly
    cannot reach one of the puzzle's numbered squares on the right move.
    """
    given_moves = GivenMoves(spec)

    def extend(way: Path) -> Iterator[tuple[Path, Sentence]]:
        allow_pause()
        if cause := find_simple_cause(spec, way):
            yield way, cause
            return
        free = [at for at in spec.jumps(way[-1]) if at not in way]
        missed = {at: given_moves.find_missed_move(at, len(way) + 1) for at in free}
        if all(missed.values()):
            yield way, _describe_missed_givens(way[-1], set(filter(None, missed.values())))
        for at in free:
            if not missed[at]:
                yield from extend((*way, at))

    return extend(path)


def _describe_missed_givens(at: Cell, givens: set[Jump]) -> Sentence:
    """Return a sentence: after any jump from `at`, one of these numbered squares is missed."""
    marks = [mark_square(given.square, TROUBLE, f"the {given.number}") for given in sorted(givens)]
    either = " or ".join("{}" for _ in marks)
    return say(f"Any jump from {{}} would miss {either}.", mark_cross(at, "there"), *marks)


def carry_on(spec: TourSpec, path: Path, max_steps: int) -> Path | None:
    """Search for a tour that begins with `path`, and return the whole tour.

    Return () if there is no such tour. Return None if the search reaches its limit, which is
    `max_steps` steps, and two more for each square of the board.
    """
    search = StepCount(partial(run_smart_search, spec, None, path))
    if not search.run_up_to(max_steps + 2 * spec.squares):
        return None
    return tuple(search.answer or ())


def find_longest_good_start(
    spec: TourSpec, path: Path, known: Path, max_steps: int
) -> tuple[int, Path]:
    """Return how many squares of `path` can be kept, and a tour that begins with those squares.

    `known` is a tour that was found earlier, or (). The function uses binary search on the length
    of the path. It returns (0, ()) if it finds no tour from the start square.
    """
    if known[:1] != path[:1]:
        known = (carry_on(spec, path[:1], 10 * max_steps if spec.is_shaped else 10**9)) or ()
    if not known:
        return 0, ()
    lost = len(path)  # the shortest length at which no tour was found
    while True:
        kept = next(
            index
            for index in range(len(path) + 1)
            if index == len(path) or path[index] != known[index]
        )
        if kept + 1 >= lost:
            return min(kept, len(path) - 1), known
        middle = (kept + lost) // 2
        if tour := carry_on(spec, path[:middle], max_steps):
            known = tour
        else:
            lost = middle
