"""The moves that a puzzle shows at the start ("given moves"), such as "move 5 is on C2"."""

from collections.abc import Iterator

from solvers.cells import Cell
from solvers.knight.existence import measure_distances
from solvers.knight.rules import Jump, TourSpec


class GivenMoves:
    """Checks whether the knight can still make each move that the puzzle shows at the start."""

    def __init__(self, spec: TourSpec) -> None:
        self._distances = {given: measure_distances(spec, given.square) for given in spec.givens}

    def find_missed_move(self, square: Cell, number: int) -> Jump | None:
        """Return a required move that is impossible if move `number` is on `square`, or None."""
        for given, distances in self._distances.items():
            is_taken = given.square == square and given.number != number
            if is_taken or 0 <= given.number - number < distances.get(square, 0):
                return given
        return None


def tours_from(spec: TourSpec, path: list[Cell]) -> Iterator[list[Cell]]:
    """Yield every tour that starts with this path."""
    return (each for each in paths_from(spec, path) if len(each) == spec.squares)


def paths_from(spec: TourSpec, path: list[Cell]) -> Iterator[list[Cell]]:
    """Yield every path that starts with `path`. A path that clearly fails is not made longer.

    There are very many paths, so use this function only on a small board.
    """
    jumps = {square: set(spec.jumps(square)) for square in spec.all_squares()}
    given_moves = GivenMoves(spec)

    def extend(path: list[Cell], free: set[Cell]) -> Iterator[list[Cell]]:
        yield path
        ways_in = free | {path[-1]}
        if sum(len(jumps[square] & ways_in) <= 1 for square in free) > 1:
            return  # two free squares can be entered but not left, and only one square can be last
        for square in jumps[path[-1]] & free:
            if not given_moves.find_missed_move(square, len(path) + 1):
                yield from extend([*path, square], free - {square})

    return extend(path, jumps.keys() - set(path))
