"""The board that the editor is making."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

from game.engine.model.marks import LOOK, TROUBLE, WIN, Kind, Page, at_cell, page, say
from game.engine.model.words import count
from game.puzzle.model.attempt import Attempt, Change
from game.rectangula.model.attempt import SCREEN_SIDE, board_key, check_fits_on_screen
from solvers.cells import Cell
from solvers.rectangula.board import Board, Clue, Rect, cells_of
from solvers.rectangula.questions import differences, solution

SET, RESIZE, REPLACE = "set", "resize", "replace"


class DraftCells(NamedTuple):
    """Clues beyond the edge are kept, and come back when the board grows again."""

    rows: int
    cols: int
    areas: tuple[tuple[int, ...], ...]  # of the largest board; one change shares most of its rows

    @classmethod
    def of(cls, rows: int, cols: int, clues: Iterable[Clue]) -> "DraftCells":
        sheet = cls(rows, cols, ((0,) * SCREEN_SIDE,) * SCREEN_SIDE)
        for clue in clues:
            sheet = sheet.with_clue(clue)
        return sheet

    def with_clue(self, clue: Clue) -> "DraftCells":
        """An area of 0 clears the cell."""
        if not (0 <= clue.row < SCREEN_SIDE and 0 <= clue.col < SCREEN_SIDE):
            raise ValueError("a cell is not on the board")
        areas, line = list(self.areas), list(self.areas[clue.row])
        line[clue.col] = clue.area
        areas[clue.row] = tuple(line)
        return self._replace(areas=tuple(areas))


class Draft(Attempt[DraftCells]):
    def __init__(self, board: Board) -> None:
        self.first_board = check_fits_on_screen(board)
        super().__init__(DraftCells.of(*board))

    def after(self, position: DraftCells, change: Change) -> DraftCells:
        if change.verb == SET:
            (numbers,) = change.moves
            return position.with_clue(Clue(*numbers))
        if change.verb not in (RESIZE, REPLACE):
            raise ValueError(f"{change.verb!r} is not a change of the editor")
        (rows, cols), *clues = change.moves
        if not 1 <= min(rows, cols) <= max(rows, cols) <= SCREEN_SIDE:
            raise ValueError(f"the limit on screen is 1 to {SCREEN_SIDE} a side")
        if change.verb == RESIZE:
            return position._replace(rows=rows, cols=cols)
        return DraftCells.of(rows, cols, (Clue(*numbers) for numbers in clues))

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
        return board_key(self.first_board)

    @property
    def progress(self) -> str:
        return f"{count(len(self.board.clues), 'number')} · {count(self.cursor, 'change')}"


def clue_balance(board: Board) -> str:
    """How the clues add up against the area."""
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
    """What the editor says of a board."""

    tone: str
    page: Page

    @classmethod
    def counting(cls, board: Board) -> "Review":
        return cls("dim", page("Counting solutions…", clue_balance(board)))


def review(board: Board) -> Review:
    """Long work."""
    if not board.clues:
        return Review("cyan", page("An empty board.", "Choose a cell, and type a number or ?."))
    first, balance = solution(board), clue_balance(board)
    if first is None:
        return Review(TROUBLE, page("No solution.", balance))
    others = differences(board, first)
    if not others:
        return Review(WIN, page("Exactly one solution.", balance))
    theirs = _owners(board, others)
    mine = {cell: clue for cell, clue in _owners(board, first).items() if clue in theirs.values()}
    unsure = [cell for cell in sorted({*mine, *theirs}) if mine.get(cell) != theirs.get(cell)]
    marks = [at_cell(Kind.CELL, cell, LOOK, "these cells") for cell in unsure]
    where = say("Two of them differ in {}.", marks[0])
    return Review(LOOK, Page("Several solutions.", (where, balance), tuple(marks)))


def _owners(board: Board, rects: Iterable[Rect]) -> dict[Cell, Clue]:
    clue_at = {clue.cell: clue for clue in board.clues}
    owners: dict[Cell, Clue] = {}
    for rect in rects:
        clue = next(clue_at[cell] for cell in cells_of(rect) if cell in clue_at)
        owners |= dict.fromkeys(cells_of(rect), clue)
    return owners
