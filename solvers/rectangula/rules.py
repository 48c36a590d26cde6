"""Rectangula's four rules. They judge an answer without using any of the searches."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import (
    UNKNOWN,
    Board,
    Clue,
    Rect,
    Spot,
    area_text,
    cells_of,
    rect_name,
    spot_name,
)
from solvers.trials import format_value

OFF_BOARD = "is not on the board"


class Naming(NamedTuple):
    """How a message names rectangles, clues and cells: as on screen, or as in Python code."""

    rect: Callable[[Rect], str]
    spot: Callable[[Spot], str]


def _spot_as_in_code(spot: Spot) -> str:
    return f"the {area_text(spot.area)} at {spot.cell}" if isinstance(spot, Clue) else str(spot)


AS_ON_SCREEN = Naming(rect_name, spot_name)
AS_IN_CODE = Naming(lambda rect: str(tuple(rect)), _spot_as_in_code)


def find_broken_rules(
    board: Board, rects: Sequence[Rect], name: Naming = AS_ON_SCREEN
) -> dict[Rect, str]:
    """Map each rectangle that breaks a rule to words that say how, such as "holds no number"."""
    clue_at = {clue.cell: clue for clue in board.clues}
    covered_by: dict[Cell, Rect] = {}
    broken: dict[Rect, str] = {}
    for rect in rects:
        if not board.has_on_it(rect):
            broken[rect] = OFF_BOARD
            continue
        cells = list(cells_of(rect))
        clues = [clue_at[cell] for cell in cells if cell in clue_at]
        if shared := [cell for cell in cells if cell in covered_by]:
            broken[rect] = f"overlaps {name.rect(covered_by[shared[0]])}"
        elif len(clues) != 1:
            broken[rect] = f"holds {len(clues)} numbers" if clues else "holds no number"
        elif clues[0].area not in (len(cells), UNKNOWN):
            broken[rect] = f"has area {len(cells)}, but holds {name.spot(clues[0])}"
        covered_by.update(dict.fromkeys(cells, rect))
    return broken


def split_off_notes(board: Board, marks: Sequence[Rect]) -> tuple[list[Rect], list[Rect]]:
    """Split the boxes that a player drew into two lists: rectangles and notes.

    A note contains one number but is too small for it, such as a box of 2 cells around a 6.
    """
    area_at = {clue.cell: clue.area for clue in board.clues}
    rects: list[Rect] = []
    notes: list[Rect] = []
    for mark in marks:
        areas = [area_at[cell] for cell in cells_of(mark) if cell in area_at]
        (notes if len(areas) == 1 and mark.area < areas[0] else rects).append(mark)
    return rects, notes


def unfinished(board: Board, rects: Sequence[Rect], name: Naming = AS_ON_SCREEN) -> str | None:
    """Say what these legal rectangles leave to be done, or return None if they solve the board."""
    covered = {cell for rect in rects for cell in cells_of(rect)}
    for clue in board.clues:
        if clue.cell not in covered:
            return f"{name.spot(clue)} has no rectangle"
    if board.unknowns and len(covered) < board.area:
        gap = next(cell for cell in cells_of(board.whole) if cell not in covered)
        return f"{name.spot(gap)} is uncovered, but a board with a ? must be covered whole"
    return None


def as_rects(answer: Any) -> list[Rect]:
    """Convert a student's answer to rectangles, or raise TypeError if it has the wrong form."""
    form = "(row0, col0, width, height)"
    if not isinstance(answer, list | tuple):
        raise TypeError(
            f"the answer must be a list of {form} tuples or None, not {format_value(answer, 60)}"
        )
    for rect in answer:
        if not isinstance(rect, list | tuple) or [type(part) for part in rect] != [int] * 4:
            raise TypeError(f"{format_value(rect, 60)} is not four whole numbers {form}")
    return [Rect(*rect) for rect in answer]


def find_fault(board: Board, answer: Any, *, solvable: bool) -> str | None:
    """Return what is wrong with a solver's answer, or None if the answer is right."""
    if answer is None:
        return "the answer is None, but the board has a solution" if solvable else None
    try:
        rects = as_rects(answer)
    except TypeError as error:
        return str(error)
    rects = rects[: len(board.clues) + 1]  # one rectangle too many is enough to break a rule
    broken = find_broken_rules(board, rects, AS_IN_CODE)
    faults = [f"the rectangle {tuple(rect)} {rule}" for rect, rule in broken.items()]
    fault = faults[0] if faults else unfinished(board, rects, AS_IN_CODE)
    return fault if solvable else f"the board has no solution, so the answer is None: {fault}"
