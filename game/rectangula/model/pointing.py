"""Functions that make a `Mark`: words in a sentence, with a drawing that shows their place."""

from game.engine.model.marks import TROUBLE, Kind, Mark, at_cell
from game.engine.model.words import spell_number
from solvers.cells import Cell, cell_name
from solvers.rectangula.board import Clue, Rect, area_text, overlap, rect_name, shared_part
from solvers.rectangula.hints.chains import Link


def mark_number(clue: Clue, tone: str) -> Mark:
    """Return a mark that highlights the number of `clue`."""
    area = area_text(clue.area)
    return Mark(Kind.NUMBER, (*clue.cell, 1, 1), tone, area, f"{area} at {cell_name(clue)}")


def mark_cell(at: Cell, tone: str) -> Mark:
    """Return a diamond mark on one cell. If the colour `tone` is TROUBLE, return a cross."""
    return at_cell(Kind.CROSS if tone == TROUBLE else Kind.CELL, at, tone, "this cell")


def mark_cells(rect: Rect, tone: str, words: str = "") -> Mark:
    """Return a mark that draws a solid outline around `rect`."""
    words = words or f"these {spell_number(rect.area)} cells"
    return Mark(Kind.CELLS, rect, tone, words, rect_name(rect))


def mark_needed(clue: Clue, rect: Rect, tone: str) -> Mark:
    """Return a mark with a dot in each cell of `rect`, to show that `clue` needs those cells."""
    words = "these cells" if rect.area > 2 else "these two cells"
    return Mark(Kind.NEEDED, rect, tone, words, rect_name(rect), (*clue.cell, 1, 1))


def mark_taken(link: Link, tone: str) -> Mark:
    """Return a mark on the cells that the deduction `link` gives to its clue."""
    return (
        mark_shape(link.cells, tone) if link.ways == 1 else mark_needed(link.clue, link.cells, tone)
    )


def mark_diamond(at: Cell, tone: str, words: str = "this cell") -> Mark:
    """Return a diamond mark on a cell that some clue must reach.

    The mark is never a cross, because a cross would look like two boxes that overlap.
    """
    return at_cell(Kind.CELL, at, tone, words)


def mark_shape(
    rect: Rect, tone: str, blocker: Rect | None = None, words: str = "this shape"
) -> Mark:
    """Return a dashed outline of `rect`, with a cross where it overlaps `blocker`, if given."""
    blocked = shared_part(rect, blocker) if blocker and overlap(rect, blocker) else None
    return Mark(Kind.SHAPE, rect, tone, words, rect_name(rect), blocked)
