"""Which variable holds a search's placements, and how to read it.

It is the one that grows from each call to the next one down. All else is learned from its data.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from game.watcher.model.film import Puzzle, Written
from game.watcher.model.readings import (
    FIELD_ORDERS,
    LONGEST_SIDE,
    Cells,
    Grid,
    GridReading,
    Groups,
    Items,
    Rectangles,
    Remaining,
    grid_cells,
    label_of,
)
from game.watcher.model.variables import Contents, Variable
from solvers.cells import Cell
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board
from solvers.rectangula.rules import broken_rules

LEAST_SHARE = 0.6  # of the calls, in which a variable must have grown
MOST_CHECKED = 4  # variables, for marks that are left behind
BLANKS = (0, None, "", " ", ".", "-", "_")

Variables: TypeAlias = dict[Variable, Contents]
Pair: TypeAlias = tuple[Variables, Variables]  # as a call began, and as its child did
FunctionKey: TypeAlias = tuple[str, int, str]  # file, first line and name


class Source(NamedTuple):
    variable: Variable
    reading: GridReading


class VariableChoice(NamedTuple):
    function: FunctionKey
    followed: Source | None  # None: nothing that grows can be read as cells
    growing: list[Source]
    givens: dict[Cell, str]
    size: tuple[int, int]  # as far as a grid shows it


def choose(function: FunctionKey, pairs: Sequence[Pair], puzzle: Puzzle) -> VariableChoice:
    rated = []
    for variable in dict.fromkeys(name for _, child in pairs for name in child):
        samples = [(p[variable], c[variable]) for p, c in pairs if variable in p and variable in c]
        ratings = [
            (_rating(reading, samples, puzzle), Source(variable, reading))
            for reading in (_readings(samples, puzzle) if samples else ())
        ]
        if ratings:
            rated.append(max(ratings, key=lambda pair: pair[0]))
    rated.sort(key=lambda pair: pair[0], reverse=True)
    growing = [source for rating, source in rated if rating.grows][:MOST_CHECKED]
    if not growing or not rated[0][0].readable:
        return VariableChoice(function, None, growing, {}, (0, 0))
    followed, first = growing[0], pairs[0][0]
    if isinstance(followed.reading, Grid):
        contents = next(c[followed.variable] for _, c in pairs if followed.variable in c)
        grid, givens = grid_cells(contents, followed.reading.cols), followed.reading.givens
    else:
        grid = givens = _backdrop(first, followed, pairs)
    shown = {cell: label_of(value) or "#" for cell, value in givens.items() if value not in BLANKS}
    return VariableChoice(function, followed, growing, shown, extent(list(grid)))


def extent(cells: Sequence[Cell]) -> tuple[int, int]:
    rows, cols = zip((-1, -1), *cells, strict=True)
    return max(rows) + 1, max(cols) + 1


def _readings(samples: list[tuple[Contents, Contents]], puzzle: Puzzle) -> Iterator[GridReading]:
    """The likeliest first."""
    if all(len(parent) == len(child) for parent, child in samples):
        is_flat = puzzle is not None and len(samples[0][0]) == puzzle.rows * puzzle.cols
        flat = puzzle.cols if puzzle and is_flat and not grid_cells(samples[0][0]) else 0
        overwritten = Counter(
            before[cell]
            for before, after in ((grid_cells(p, flat), grid_cells(c, flat)) for p, c in samples)
            for cell in before.keys() & after.keys()
            if before[cell] != after[cell]
        )
        if overwritten:
            blank = overwritten.most_common(1)[0][0]
            start = grid_cells(samples[0][0], flat)
            givens = {cell: value for cell, value in start.items() if value != blank}
            yield Grid(blank, _true_givens(givens, start, puzzle), flat)
        return
    if isinstance(puzzle, Board):
        yield from map(Rectangles, FIELD_ORDERS)
    yield Cells()
    yield Groups()
    if puzzle:
        yield from (Cells(1), Cells(0, col_first=True), Cells(1, col_first=True))
    if isinstance(puzzle, TourSpec):
        yield Remaining(tuple(product(range(puzzle.rows), range(puzzle.cols))))
    yield Items()


def _true_givens(
    givens: dict[Cell, object], grid: dict[Cell, object], puzzle: Puzzle
) -> dict[Cell, object]:
    """What stands on a known board when we first look was placed there, unless it is a clue."""
    if puzzle is None or extent(list(grid)) != (puzzle.rows, puzzle.cols):
        return givens
    clues = {clue.cell: clue.area for clue in puzzle.clues} if isinstance(puzzle, Board) else {}
    return {cell: value for cell, value in givens.items() if cell in clues and value is not True}


class Rating(NamedTuple):
    """The greater is the better."""

    grows: bool
    readable: bool
    fit: float  # the share of its placements that suit the puzzle
    growth: float
    whole: bool


def _rating(
    reading: GridReading, samples: list[tuple[Contents, Contents]], puzzle: Puzzle
) -> Rating:
    grown, placements = 0, []
    for parent, child in samples:
        before, after = reading.marks(parent), reading.marks(child)
        new = [mark for key, mark in after.items() if key not in before]
        if len(after) > len(before):
            grown += 1
        if new:
            cells = sorted(cell for mark in new for cell in mark.cells)
            placements.append(new[-1] if reading.whole else Written(tuple(cells)))
    growth = grown / len(samples)
    fit = sum(_suits(mark, puzzle) for mark in placements) / max(1, len(placements))
    # A grid is what it seems. Any other reading is a guess until the puzzle bears it out.
    readable = isinstance(reading, Grid) or fit >= (0.3 if puzzle else 1)
    return Rating(growth >= LEAST_SHARE, readable, round(fit, 1), round(growth, 1), reading.whole)


def _suits(mark: Written, puzzle: Puzzle) -> bool:
    rows, cols = (puzzle.rows, puzzle.cols) if puzzle else (LONGEST_SIDE, LONGEST_SIDE)
    if not mark.cells or not all(0 <= row < rows and 0 <= col < cols for row, col in mark.cells):
        return False
    if isinstance(puzzle, Board):
        return mark.is_rectangle and not broken_rules(puzzle, [mark.bounds])
    return True


def _backdrop(first: Variables, followed: Source, pairs: Sequence[Pair]) -> dict[Cell, object]:
    """A grid that never changes and holds every mark, such as a maze's walls."""
    marked = {
        cell
        for _, child in pairs
        for mark in followed.reading.marks(child.get(followed.variable, ())).values()
        for cell in mark.cells
    }
    for variable, contents in first.items():
        grid = grid_cells(contents)
        unchanged = all(child.get(variable) == contents for _, child in pairs)
        if unchanged and marked <= grid.keys() and extent(list(grid))[1] > 2:
            return grid
    return {}
