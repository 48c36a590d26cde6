"""A puzzle's given moves, as appointments that the knight has to keep."""

from collections.abc import Iterator

from solvers.cells import Cell
from solvers.knight.existence import distances_from
from solvers.knight.rules import Jump, Quest


class Timetable:
    def __init__(self, quest: Quest) -> None:
        self._distances = {given: distances_from(quest, given.square) for given in quest.givens}

    def missed(self, square: Cell, number: int) -> Jump | None:
        """A given that cannot be kept if this square is that move."""
        for given, distances in self._distances.items():
            is_taken = given.square == square and given.number != number
            if is_taken or 0 <= given.number - number < distances.get(square, 0):
                return given
        return None


def tours_from(quest: Quest, path: list[Cell]) -> Iterator[list[Cell]]:
    return (each for each in paths_from(quest, path) if len(each) == quest.squares)


def paths_from(quest: Quest, path: list[Cell]) -> Iterator[list[Cell]]:
    """Every way to carry this path on, until it plainly fails. It is for small puzzles."""
    jumps = {square: set(quest.jumps(square)) for square in quest.all_squares()}
    timetable = Timetable(quest)

    def extend(path: list[Cell], free: set[Cell]) -> Iterator[list[Cell]]:
        yield path
        ways_in = free | {path[-1]}
        if sum(len(jumps[square] & ways_in) <= 1 for square in free) > 1:
            return  # only one dead end can come last
        for square in jumps[path[-1]] & free:
            if not timetable.missed(square, len(path) + 1):
                yield from extend([*path, square], free - {square})

    return extend(path, jumps.keys() - set(path))
