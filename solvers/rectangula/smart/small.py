"""A first try at a small board that is to be covered, with each set of cells as one integer.

Most published puzzles fall to the two simple rules and a guess or two. Building the smart search's
table takes longer than that. Only an answer that is the board's one solution is given from here, so
it is the one that the film of the smart search ends with.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from solvers.pauses import allow_pause, countdown, run_while
from solvers.rectangula.board import Board, Bounds, shapes

MOST_CELLS, MOST_CLUES, LARGEST_CLUE, MOST_GUESSES = 1600, 130, 100, 16

Cells: TypeAlias = int  # a bit for each. A spare column keeps the rows apart
# A clue with a choice: the cells in all its fits, the cells in any of them, and the fits.
Waiting: TypeAlias = tuple[Cells, Cells, list[Cells]]


def only_solution(board: Board) -> list[Bounds] | None:
    """None says nothing: the board may have no solution, or several, or be too much for this."""
    areas = [clue.area for clue in board.clues]
    is_small = board.area <= MOST_CELLS and 0 < len(areas) <= MOST_CLUES
    if not is_small or sum(areas) != board.area or min(areas) < 1 or max(areas) > LARGEST_CLUE:
        return None
    solutions = islice(_solutions_of(board), 2)
    found: list[list[Cells]] = run_while(countdown(MOST_GUESSES), lambda: list(solutions), [])
    return [_bounds(fit, board.cols + 1) for fit in found[0]] if len(found) == 1 else None


@lru_cache(maxsize=512)
def _rectangles_round(area: int, rows: int, cols: int) -> tuple[int, list[Cells]]:
    """The bit of a cell that has room above it, and every rectangle of this area that holds it."""
    stride = cols + 1
    centre = min(area, rows) * stride
    rectangles = []
    for width, height in shapes(area, rows, cols):
        shape = sum(((1 << width) - 1) << row * stride for row in range(height))
        cells = (row * stride + col for row in range(height) for col in range(width))
        rectangles += [shape << (centre - cell) for cell in cells]
    return centre, rectangles


def _solutions_of(board: Board) -> Iterator[list[Cells]]:
    """List each clue's fits, but for those over a cell that an earlier clue is sure of."""
    rows, cols, clues = board
    stride = cols + 1
    margin = rows * stride  # of wall, above the board and below it
    floor = sum(((1 << cols) - 1) << row * stride for row in range(rows))
    taken = sum([1 << row * stride + col for row, col, _ in clues])
    wall = ((1 << 3 * margin) - 1) ^ (floor << margin)
    waiting = []
    for row, col, area in clues:
        cell = row * stride + col
        centre, rectangles = _rectangles_round(area, rows, cols)
        in_the_way = ((wall | taken << margin) >> (margin + cell - centre)) ^ (1 << centre)
        fits = [rect << cell >> centre for rect in rectangles if not rect & in_the_way]
        if not fits:
            return
        sure, reach = _all_and_any(fits)
        taken |= sure
        waiting.append((sure, reach, fits))
    yield from _solutions(waiting, taken, [])


def _all_and_any(fits: list[Cells]) -> tuple[Cells, Cells]:
    sure = reach = fits[0]
    for fit in fits:
        sure &= fit
        reach |= fit
    return sure, reach


def _solutions(waiting: list[Waiting], taken: Cells, placed: list[Cells]) -> Iterator[list[Cells]]:
    """Use shared cells and only reach until they give nothing, then try each fit of one clue."""
    alone = 0  # the free cells that only one clue can reach
    while waiting:
        taken_before, reached, reached_twice = taken, 0, 0
        looked_at, waiting = waiting, []
        for sure, reach, fits in reversed(looked_at):
            wanted = reach & alone
            if matters := reach & (taken ^ sure) | wanted:
                fits = [fit for fit in fits if fit & matters == wanted]
                if not fits:
                    return
                sure, reach = _all_and_any(fits)
                taken |= sure
            if sure == reach:
                placed.append(sure)
                continue
            waiting.append((sure, reach, fits))
            reached_twice |= reached & reach
            reached |= reach
        alone = reached & ~(reached_twice | taken)
        if waiting and taken == taken_before and not alone:
            allow_pause()
            tightest = min(waiting, key=lambda each: len(each[2]))
            waiting.remove(tightest)
            for fit in tightest[2]:
                yield from _solutions(waiting, taken | fit, [*placed, fit])
            return
    yield placed


def _bounds(fit: Cells, stride: int) -> Bounds:
    top, left = divmod((fit & -fit).bit_length() - 1, stride)
    bottom, right = divmod(fit.bit_length() - 1, stride)
    return top, left, right + 1 - left, bottom + 1 - top
