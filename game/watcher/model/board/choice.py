"""Chooses the variable that holds the moves of a search, and the way to read that variable.

The right variable gains a move (`Placement`) between a call and its recursive call. The way in
which it stores moves is guessed from its values.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.board.placement import Placement
from game.watcher.model.board.readings import (
    MAX_SIDE,
    Cells,
    Contents,
    Grid,
    GridReading,
    Groups,
    Queens,
    Writes,
    are_queens_safe,
    make_label,
    read_grid,
)
from game.watcher.model.board.variables import Variable, find_containers
from game.watcher.model.recording import Call, Function, ProgramRecording
from solvers.cells import Cell
from solvers.pauses import allow_pause

MIN_GROWTH = 0.6  # the fraction of recursive calls in which a variable must gain a move
MAX_SAMPLES = 40  # the maximum number of recursive calls to examine
BLANKS = (0, None, "", " ", ".", "-", "_")  # values that are drawn as an empty cell


class Sample(NamedTuple):
    """The value of a variable at the start of a call, and at the start of its recursive call."""

    parent: Contents
    child: Contents
    depth: int  # the recursion depth of the parent call


class Rating(NamedTuple):
    """How well one way of reading a variable works. A greater rating is better."""

    fit: float  # the fraction of the moves that are on the board and would be legal first moves
    growth: float  # the fraction of the examined calls in which the variable gained a move
    has_whole_placements: bool  # True if each item of the variable is a whole move


class ChosenVariable(NamedTuple):
    """The variable that holds the moves of a recursive function, and the way to read it."""

    function: Function
    variable: Variable
    reading: GridReading
    backdrop: dict[Cell, str]  # the text of each cell before the search; "" for an empty cell


Variables: TypeAlias = dict[Variable, Contents]


def choose_variable(
    recording: ProgramRecording, function: Function, puzzle: KnownPuzzle | None
) -> ChosenVariable | None:
    """Return the variable that best shows the search in `function`, or None if no variable does."""
    calls = (c for c in recording.list_watched_calls() if c.function is function and c.is_recursive)
    pairs = [(recording.outer_call(call) or call, call) for call in islice(calls, MAX_SAMPLES)]
    seen: dict[Call, Variables] = {}
    for call in {each for pair in pairs for each in pair}:
        seen[call] = find_containers(recording, call)
        allow_pause()
    rated = []
    for variable in dict.fromkeys(name for _, child in pairs for name in seen[child]):
        samples = [
            Sample(seen[parent][variable], seen[child][variable], _count_depth(recording, parent))
            for parent, child in pairs
            if variable in seen[parent] and variable in seen[child]
        ]
        for reading in _list_readings(samples, puzzle) if samples else ():
            allow_pause()
            if rating := _rate_reading(reading, samples, puzzle):
                rated.append((rating, variable, reading, samples))
    if not rated:
        return None
    _, variable, reading, samples = max(rated, key=lambda each: each[0])
    if isinstance(reading, Grid):
        grid = dict.fromkeys(read_grid(samples[0].child, reading.cols)) | reading.givens
    else:
        placements = [
            placement for s in samples for placement in _read_sample(reading, s)[1].values()
        ]
        grid = _find_walls([seen[child] for _, child in pairs], placements)
    texts = {cell: "" if x in BLANKS else make_label(x) or "#" for cell, x in grid.items()}
    return ChosenVariable(function, variable, reading, texts)


def _count_depth(recording: ProgramRecording, call: Call) -> int:
    """Return how many calls of the same function are waiting for `call`."""
    return sum(each.function is call.function for each in recording.ancestors(call))


def measure_grid(cells: Sequence[Cell]) -> tuple[int, int]:
    """Return the rows and columns of the smallest grid that starts at (0, 0) and holds `cells`."""
    rows, cols = zip((-1, -1), *cells, strict=True)
    return max(rows) + 1, max(cols) + 1


def _list_readings(samples: list[Sample], puzzle: KnownPuzzle | None) -> Iterator[GridReading]:
    """Yield the ways in which a variable with these values may store moves, most likely first."""
    keeps_its_size = all(len(each.parent) == len(each.child) for each in samples)
    if puzzle is None and any(each.parent != each.child for each in samples):
        yield Queens(is_overwritten=keeps_its_size)
    if keeps_its_size:
        yield from _guess_grid(samples, puzzle)
        return
    yield from puzzle.list_readings() if puzzle else (Cells(), Groups())


def _guess_grid(samples: list[Sample], puzzle: KnownPuzzle | None) -> Iterator[Grid]:
    """Yield a way to read the variable as a grid, if some cell changes in `samples`.

    The value that is overwritten most often is assumed to mean an empty cell.
    """
    first = samples[0].parent
    is_flat = puzzle is not None and len(first) == puzzle.rows * puzzle.cols
    cols = puzzle.cols if puzzle and is_flat and not read_grid(first) else 0
    grids = [(read_grid(s.parent, cols), read_grid(s.child, cols)) for s in samples]
    overwritten = Counter(
        old[cell] for old, new in grids for cell in old if old[cell] != new.get(cell, old[cell])
    )
    for blank, _ in overwritten.most_common(1):
        start = grids[0][0]
        givens = {cell: value for cell, value in start.items() if value != blank}
        if puzzle and measure_grid(list(start)) == (puzzle.rows, puzzle.cols):
            # For a course puzzle, keep only the puzzle's own clues. The search wrote the rest.
            clues = puzzle.clues()
            givens = {cell: x for cell, x in givens.items() if cell in clues and x is not True}
        yield Grid(blank, givens, cols)


def _read_sample(reading: GridReading, sample: Sample) -> tuple[Writes, Writes]:
    """Return the moves in the variable at the start of a call, and of its recursive call."""
    before = reading.find_writes(reading.get_part_in_use(sample.parent, sample.depth))
    return before, reading.find_writes(reading.get_part_in_use(sample.child, sample.depth + 1))


def _rate_reading(
    reading: GridReading, samples: list[Sample], puzzle: KnownPuzzle | None
) -> Rating | None:
    """Rate one way of reading a variable. Return None if it shows too few new, valid moves."""
    placements = []
    for sample in samples:
        before, after = _read_sample(reading, sample)
        if isinstance(reading, Queens) and not are_queens_safe(after):
            return None
        new = [placement for key, placement in after.items() if key not in before]
        if new and before.keys() <= after.keys():
            cells = tuple(sorted({cell for placement in new for cell in placement.cells}))
            placements.append(new[-1] if reading.has_whole_placements else Placement(cells))
    growth = len(placements) / len(samples)
    fit = sum(_is_valid(placement, puzzle) for placement in placements) / max(1, len(placements))
    is_readable = isinstance(reading, Grid) or fit >= (0.3 if puzzle else 1)
    if isinstance(reading, Queens):  # a few numbers can look like safe queens by chance
        is_readable = len(samples) > 3 and len({placement.cells[0] for placement in placements}) > 3
        is_readable = is_readable and len({s.depth for s in samples}) in range(3, len(samples))
    if growth < MIN_GROWTH or not is_readable:
        return None
    return Rating(round(fit, 1), round(growth, 1), reading.has_whole_placements)


def _is_valid(placement: Placement, puzzle: KnownPuzzle | None) -> bool:
    """Return whether `placement` is on the board, and would be a legal first move."""
    rows, cols = (puzzle.rows, puzzle.cols) if puzzle else (MAX_SIDE, MAX_SIDE)
    if not placement.cells or not all(
        0 <= row < rows and 0 <= col < cols for row, col in placement.cells
    ):
        return False
    return not (puzzle and puzzle.find_fault_in_move([], placement))


def _find_walls(
    snapshots: Sequence[Variables], placements: Sequence[Placement]
) -> dict[Cell, object]:
    """Return a grid that never changes and contains every move, such as a maze, or else {}."""
    marked = {cell for placement in placements for cell in placement.cells}
    for variable, contents in snapshots[0].items():
        grid = read_grid(contents)
        is_unchanged = all(snapshot.get(variable) == contents for snapshot in snapshots)
        if is_unchanged and marked <= grid.keys() and measure_grid(list(grid))[1] > 2:
            return grid
    return {}
