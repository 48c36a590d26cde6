"""The plain search: the textbook backtracker."""

from solvers.knight.tour import Tour
from solvers.search import Search


def extend(tour: Tour, number: int) -> Search[bool]:
    """Try every square for move `number`. At a dead end, undo and try the next."""
    if number > tour.quest.squares:
        return tour.ends_well()
    for square in tour.options():
        yield tour.place(square, number)
        if (yield extend(tour, number + 1)):
            return True
        yield tour.remove(square, number)
    return False
