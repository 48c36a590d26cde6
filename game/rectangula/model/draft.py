"""The board that the player is making in the editor, and a message about its solutions."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

from game.engine.model.marks import LOOK, TROUBLE, WIN, Kind, Page, at_cell, page, say
from game.engine.model.words import count
from game.puzzle.model.attempt import Attempt, Change
from game.rectangula.model.attempt import MAX_SCREEN_SIDE, check_fits_on_screen, make_board_key
from solvers.cells import Cell
from solvers.rectangula.board import Board, Clue, Rect, cells_of
from solvers.rectangula.questions import find_differences, find_solution

SET, RESIZE, REPLACE = "set", "resize", "replace"


class DraftCells(NamedTuple):
    """The size and the clues of a board in the editor.

    Clues outside the current size are kept, and appear again when the board grows.
    """

    rows: int
    cols: int
    # Each cell's clue (0 for none), in a grid of the maximum size. To save memory, the states in
    # the undo history share the rows that did not change.
    areas: tuple[tuple[int, ...], ...]

    @classmethod
    def from_clues(cls, rows: int, cols: int, clues: Iterable[Clue]) -> "DraftCells":
        cells = cls(rows, cols, ((0,) * MAX_SCREEN_SIDE,) * MAX_SCREEN_SIDE)
        for clue in clues:
            cells = cells.with_clue(clue)
        return cells

    def with_clue(self, clue: Clue) -> "DraftCells":
        """Return a copy with `clue` set in its cell. An area of 0 clears the cell."""
        if not (0 <= clue.row < MAX_SCREEN_SIDE and 0 <= clue.col < MAX_SCREEN_SIDE):
            raise ValueError("a cell is not on the board")
        areas, line = list(self.areas), list(self.areas[clue.row])
        line[clue.col] = clue.area
        areas[clue.row] = tuple(line)
        return self._replace(areas=tuple(areas))


class Draft(Attempt[DraftCells]):
    """A board that is being edited, with its undo history."""

    def __init__(self, board: Board) -> None:
        self.first_board = check_fits_on_screen(board)
        super().__init__(DraftCells.from_clues(*board))

    def after(self, position: DraftCells, change: Change) -> DraftCells:
        if change.verb == SET:
            (numbers,) = change.moves
            return position.with_clue(Clue(*numbers))
        if change.verb not in (RESIZE, REPLACE):
            raise ValueError(f"{change.verb!r} is not a change of the editor")
        (rows, cols), *clues = change.moves
        if not 1 <= min(rows, cols) <= max(rows, cols) <= MAX_SCREEN_SIDE:
            raise ValueError(f"the limit on screen is 1 to {MAX_SCREEN_SIDE} a side")
        if change.verb == RESIZE:
            return position._replace(rows=rows, cols=cols)
        return DraftCells.from_clues(rows, cols, (Clue(*numbers) for numbers in clues))

    @property
    def board(self) -> Board:
        rows, cols, areas = self.position
        cells = product(range(rows), range(cols))
        clues = (Clue(row, col, areas[row][col]) for row, col in cells if areas[row][col])
        return Board(rows, cols, tuple(clues))

    @property
    def finished(self) -> bool:
        return False

    @property
    def title(self) -> str:
        return f"{self.position.rows} × {self.position.cols}"

    @cached_property
    def key(self) -> str:
        return make_board_key(self.first_board)

    @property
    def progress(self) -> str:
        return f"{count(len(self.board.clues), 'number')} · {count(self.cursor, 'change')}"


def describe_clue_total(board: Board) -> str:
    """Return a sentence that compares the sum of the clues with the number of cells."""
    total, area = board.clue_total, board.area
    sums = f"The numbers add up to {total:,} of {area:,} cells"
    if total > area:
        return f"{sums}: {total - area:,} too many."
    if board.unknowns:
        return f"{sums}, which leaves {area - total:,} for ?."
    if total == area:
        return f"{sums}: they fill the board."
    return f"{sums}, so {area - total:,} would stay uncovered."


class Review(NamedTuple):
    """The editor's message about a board, and the colour in which to show it."""

    tone: str
    page: Page


def make_waiting_review(board: Board) -> Review:
    """Return the message to show while `review_board` is still running."""
    return Review("dim", page("Counting solutions…", describe_clue_total(board)))


def review_board(board: Board) -> Review:
    """Return a message that says whether the board has no solution, one, or several.

    This solves the board, so it can take a long time.
    """
    if not board.clues:
        return Review("cyan", page("An empty board.", "Choose a cell, and type a number or ?."))
    first, balance = find_solution(board), describe_clue_total(board)
    if first is None:
        return Review(TROUBLE, page("No solution.", balance))
    others = find_differences(board, first)
    if not others:
        return Review(WIN, page("Exactly one solution.", balance))
    # Find the cells that belong to a different clue in the second solution.
    owners, new = _map_cells_to_clues(board, first), _map_cells_to_clues(board, others)
    old = {cell: clue for cell, clue in owners.items() if clue in new.values()}
    unsure = [cell for cell in sorted({*old, *new}) if old.get(cell) != new.get(cell)]
    marks = [at_cell(Kind.CELL, cell, LOOK, "these cells") for cell in unsure]
    where = say("Two of them differ in {}.", marks[0])
    return Review(LOOK, Page("Several solutions.", (where, balance), tuple(marks)))


def _map_cells_to_clues(board: Board, rects: Iterable[Rect]) -> dict[Cell, Clue]:
    """Return a dict from each cell of `rects` to the clue whose rectangle covers that cell."""
    clue_at = {clue.cell: clue for clue in board.clues}
    owners: dict[Cell, Clue] = {}
    for rect in rects:
        clue = next(clue_at[cell] for cell in cells_of(rect) if cell in clue_at)
        owners |= dict.fromkeys(cells_of(rect), clue)
    return owners
