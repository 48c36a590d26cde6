"""The marks with which Rectangula's sentences point at its board."""

from game.engine.model.marks import TROUBLE, Kind, Mark, at_cell
from game.engine.model.words import in_words
from solvers.cells import Cell, cell_name
from solvers.rectangula.board import Clue, Rect, area_text, overlap, rect_name, shared_part
from solvers.rectangula.hints.chains import Link


def number(clue: Clue, tone: str) -> Mark:
    area = area_text(clue.area)
    return Mark(Kind.NUMBER, (*clue.cell, 1, 1), tone, area, f"{area} at {cell_name(clue)}")


def cell(at: Cell, tone: str) -> Mark:
    return at_cell(Kind.CROSS if tone == TROUBLE else Kind.CELL, at, tone, "this cell")


def cells(rect: Rect, tone: str, words: str = "") -> Mark:
    words = words or f"these {in_words(rect.area)} cells"
    return Mark(Kind.CELLS, rect, tone, words, rect_name(rect))


def needed(clue: Clue, rect: Rect, tone: str) -> Mark:
    """Cells that a number needs, though they are not all of its rectangle."""
    words = "these cells" if rect.area > 2 else "these two cells"
    return Mark(Kind.NEEDED, rect, tone, words, rect_name(rect), (*clue.cell, 1, 1))


def taken(link: Link, tone: str) -> Mark:
    """The cells that a deduction gives to its number."""
    return shape(link.cells, tone) if link.ways == 1 else needed(link.clue, link.cells, tone)


def diamond(at: Cell, tone: str, words: str = "this cell") -> Mark:
    """A cell that some number must reach. A cross would be taken for a clash."""
    return at_cell(Kind.CELL, at, tone, words)


def shape(rect: Rect, tone: str, blocker: Rect | None = None, words: str = "this shape") -> Mark:
    blocked = shared_part(rect, blocker) if blocker and overlap(rect, blocker) else None
    return Mark(Kind.SHAPE, rect, tone, words, rect_name(rect), blocked)
