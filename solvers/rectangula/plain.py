"""The plain search: the textbook backtracker."""

from solvers.rectangula.layout import Layout
from solvers.search import Search


def fill(layout: Layout, index: int) -> Search[bool]:
    """Give each clue from `index` on a rectangle. At a dead end, undo and try the next."""
    if index == len(layout.clues):
        return layout.is_solved()
    for rect in layout.options(index):
        yield layout.place(rect)
        if (yield fill(layout, index + 1)):
            return True
        yield layout.remove(rect)
    return False
