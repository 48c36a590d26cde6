"""The marks with which Rectangula's sentences point at its board."""

from game.engine.model.marks import TROUBLE, Kind, Mark, at_cell
from game.engine.model.words import in_words
from solvers.cells import Cell, cell_name
from solvers.rectangula.board import Clue, Rect, area_text, overlap, rect_name, shared_part


def number(clue: Clue, tone: str) -> Mark:
    area = area_text(clue.area)
    return Mark(Kind.NUMBER, (*clue.cell, 1, 1), tone, area, f"{area} at {cell_name(clue)}")


def cell(at: Cell, tone: str) -> Mark:
    return at_cell(Kind.CROSS if tone == TROUBLE else Kind.CELL, at, tone, "this cell")


def cells(rect: Rect, tone: str, words: str = "") -> Mark:
    words = words or f"these {in_words(rect.area)} cells"
    return Mark(Kind.CELLS, rect, tone, words, rect_name(rect))


def shape(rect: Rect, tone: str, blocker: Rect | None = None, words: str = "this shape") -> Mark:
    blocked = shared_part(rect, blocker) if blocker and overlap(rect, blocker) else None
    return Mark(Kind.SHAPE, rect, tone, words, rect_name(rect), blocked)
