"""Which variable holds a search's placements, and how to read it.

It is the one that grows from each call to the next one down. All else is learned from its data.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.board.placement import Placement
from game.watcher.model.board.readings import (
    LONGEST_SIDE,
    Cells,
    Contents,
    Grid,
    GridReading,
    Groups,
    Queens,
    Writes,
    grid_cells,
    label_of,
    no_queen_attacks,
)
from game.watcher.model.board.variables import Variable, reachable
from game.watcher.model.recording import Call, Function, ProgramRecording
from solvers.cells import Cell
from solvers.pauses import allow_pause

LEAST_SHARE = 0.6  # of the calls, in which a variable must have grown
SAMPLES = 40
BLANKS = (0, None, "", " ", ".", "-", "_")


class Sample(NamedTuple):
    """A variable as a call began, and as its child did."""

    parent: Contents
    child: Contents
    depth: int  # of the parent


class Rating(NamedTuple):
    """The greater is the better."""

    fit: float  # the share of its placements that suit the puzzle
    growth: float
    whole: bool


class ChosenVariable(NamedTuple):
    function: Function
    variable: Variable
    reading: GridReading
    backdrop: dict[Cell, str]  # what stands on the grid throughout; empty text for a blank


Variables: TypeAlias = dict[Variable, Contents]


def choose(
    recording: ProgramRecording, function: Function, puzzle: KnownPuzzle | None
) -> ChosenVariable | None:
    calls = (c for c in recording.calls_watched() if c.function is function and c.is_recursive)
    pairs = [(recording.outer_call(call) or call, call) for call in islice(calls, SAMPLES)]
    seen: dict[Call, Variables] = {}
    for call in {each for pair in pairs for each in pair}:
        seen[call] = reachable(recording, call)
        allow_pause()
    rated = []
    for variable in dict.fromkeys(name for _, child in pairs for name in seen[child]):
        samples = [
            Sample(seen[parent][variable], seen[child][variable], depth_of(recording, parent))
            for parent, child in pairs
            if variable in seen[parent] and variable in seen[child]
        ]
        for reading in _readings(samples, puzzle) if samples else ():
            allow_pause()
            if rating := _rating(reading, samples, puzzle):
                rated.append((rating, variable, reading, samples))
    if not rated:
        return None
    _, variable, reading, samples = max(rated, key=lambda each: each[0])
    if isinstance(reading, Grid):
        grid = dict.fromkeys(grid_cells(samples[0].child, reading.cols)) | reading.givens
    else:
        placements = [placement for s in samples for placement in _writes(reading, s)[1].values()]
        grid = _walls([seen[child] for _, child in pairs], placements)
    shown = {cell: "" if x in BLANKS else label_of(x) or "#" for cell, x in grid.items()}
    return ChosenVariable(function, variable, reading, shown)


def depth_of(recording: ProgramRecording, call: Call) -> int:
    return sum(each.function is call.function for each in recording.ancestors(call))


def extent(cells: Sequence[Cell]) -> tuple[int, int]:
    rows, cols = zip((-1, -1), *cells, strict=True)
    return max(rows) + 1, max(cols) + 1


def _readings(samples: list[Sample], puzzle: KnownPuzzle | None) -> Iterator[GridReading]:
    """The likeliest first."""
    keeps_its_size = all(len(each.parent) == len(each.child) for each in samples)
    if puzzle is None and any(each.parent != each.child for each in samples):
        yield Queens(is_overwritten=keeps_its_size)
    if keeps_its_size:
        yield from _as_a_grid(samples, puzzle)
        return
    yield from puzzle.readings() if puzzle else (Cells(), Groups())


def _as_a_grid(samples: list[Sample], puzzle: KnownPuzzle | None) -> Iterator[Grid]:
    """Its blank is the value that is most often written over."""
    first = samples[0].parent
    is_flat = puzzle is not None and len(first) == puzzle.rows * puzzle.cols
    cols = puzzle.cols if puzzle and is_flat and not grid_cells(first) else 0
    grids = [(grid_cells(s.parent, cols), grid_cells(s.child, cols)) for s in samples]
    overwritten = Counter(
        old[cell] for old, new in grids for cell in old if old[cell] != new.get(cell, old[cell])
    )
    for blank, _ in overwritten.most_common(1):
        start = grids[0][0]
        givens = {cell: value for cell, value in start.items() if value != blank}
        if puzzle and extent(list(start)) == (puzzle.rows, puzzle.cols):
            # What stands on a known board at first was placed there, unless it is a clue.
            clues = puzzle.clues()
            givens = {cell: x for cell, x in givens.items() if cell in clues and x is not True}
        yield Grid(blank, givens, cols)


def _writes(reading: GridReading, sample: Sample) -> tuple[Writes, Writes]:
    before = reading.writes(reading.part_in_use(sample.parent, sample.depth))
    return before, reading.writes(reading.part_in_use(sample.child, sample.depth + 1))


def _rating(
    reading: GridReading, samples: list[Sample], puzzle: KnownPuzzle | None
) -> Rating | None:
    """None if the variable does not grow, when it is read in this way."""
    placements = []
    for sample in samples:
        before, after = _writes(reading, sample)
        if isinstance(reading, Queens) and not no_queen_attacks(after):
            return None
        new = [placement for key, placement in after.items() if key not in before]
        if new and before.keys() <= after.keys():
            cells = tuple(sorted({cell for placement in new for cell in placement.cells}))
            placements.append(new[-1] if reading.whole else Placement(cells))
    growth = len(placements) / len(samples)
    fit = sum(_suits(placement, puzzle) for placement in placements) / max(1, len(placements))
    is_readable = isinstance(reading, Grid) or fit >= (0.3 if puzzle else 1)
    if isinstance(reading, Queens):  # any two or three numbers may be peaceful by chance
        is_readable = len(samples) > 3 and len({placement.cells[0] for placement in placements}) > 3
        is_readable = is_readable and len({s.depth for s in samples}) in range(3, len(samples))
    if growth < LEAST_SHARE or not is_readable:
        return None
    return Rating(round(fit, 1), round(growth, 1), reading.whole)


def _suits(placement: Placement, puzzle: KnownPuzzle | None) -> bool:
    rows, cols = (puzzle.rows, puzzle.cols) if puzzle else (LONGEST_SIDE, LONGEST_SIDE)
    if not placement.cells or not all(
        0 <= row < rows and 0 <= col < cols for row, col in placement.cells
    ):
        return False
    return not (puzzle and puzzle.fault_in_move([], placement))


def _walls(views: Sequence[Variables], placements: Sequence[Placement]) -> dict[Cell, object]:
    """A grid that never changes and holds every placement, such as a maze."""
    marked = {cell for placement in placements for cell in placement.cells}
    for variable, contents in views[0].items():
        grid = grid_cells(contents)
        is_unchanged = all(view.get(variable) == contents for view in views)
        if is_unchanged and marked <= grid.keys() and extent(list(grid))[1] > 2:
            return grid
    return {}
