"""A quick first try for a small board that must be covered. Each set of cells is one integer.

Two simple rules and a few guesses solve most published puzzles, in less time than it takes to build
a `FitTable`. An answer is returned only if it is the board's only solution, so it is always the
same answer that the Solve screen shows for the smart search.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from solvers.pauses import allow_pause, countdown, run_while
from solvers.rectangula.board import Board, Bounds, shapes

MAX_CELLS, MAX_CLUES, MAX_AREA, MAX_GUESSES = 1600, 130, 100, 16

Cells: TypeAlias = int  # one bit for each cell. An unused column separates the rows
ALL_CELLS: Cells = -1
# A clue that still has several possible rectangles. The items are: the cells that are in some but
# not all of those rectangles, and the rectangles.
Waiting: TypeAlias = tuple[Cells, list[Cells]]


def find_only_solution(board: Board) -> list[Bounds] | None:
    """Return the board's only solution. Return None if it has none or several, or is too hard."""
    areas = [clue.area for clue in board.clues]
    is_small = board.area <= MAX_CELLS and 0 < len(areas) <= MAX_CLUES
    if not is_small or sum(areas) != board.area or min(areas) < 1 or max(areas) > MAX_AREA:
        return None
    solutions = islice(_solve(board), 2)
    found: list[list[Cells]] = run_while(countdown(MAX_GUESSES), lambda: list(solutions), [])
    return [_to_bounds(fit, board.cols + 1) for fit in found[0]] if len(found) == 1 else None


@lru_cache(maxsize=512)
def _list_rectangles(area: int, rows: int, cols: int) -> tuple[int, list[Cells]]:
    """Return the bit index of a reference cell, and every rectangle of this area that covers it."""
    stride = cols + 1
    centre = min(area, rows) * stride
    rectangles = []
    for width, height in shapes(area, rows, cols):
        shape = sum(((1 << width) - 1) << row * stride for row in range(height))
        cells = (row * stride + col for row in range(height) for col in range(width))
        rectangles += [shape << (centre - cell) for cell in cells]
    return centre, rectangles


def _solve(board: Board) -> Iterator[list[Cells]]:
    """List each clue's possible rectangles, and yield the solutions.

    A cell is `taken` once all the rectangles of one clue cover it. No other clue may then use it.
    """
    rows, cols, clues = board
    stride = cols + 1
    margin = rows * stride  # how many bits above the board, and below it, are blocked
    floor = sum(((1 << cols) - 1) << row * stride for row in range(rows))
    taken = sum([1 << row * stride + col for row, col, _ in clues])
    wall = ((1 << 3 * margin) - 1) ^ (floor << margin)
    waiting, placed = [], []
    for row, col, area in clues:
        cell = row * stride + col
        centre, rectangles = _list_rectangles(area, rows, cols)
        in_the_way = ((wall | taken << margin) >> (margin + cell - centre)) ^ (1 << centre)
        in_all, in_any, fits = ALL_CELLS, 0, []
        for rect in rectangles:
            if not rect & in_the_way:
                fit = rect << cell >> centre
                fits.append(fit)
                in_all &= fit
                in_any |= fit
        if not fits:
            return
        taken |= in_all
        if len(fits) == 1:
            placed.append(in_all)
        else:
            waiting.append((in_any ^ in_all, fits))
    yield from _search(waiting, taken, placed)


def _search(waiting: list[Waiting], taken: Cells, placed: list[Cells]) -> Iterator[list[Cells]]:
    """Yield the solutions. Apply two rules until they find nothing new, and then guess.

    If all of a clue's rectangles cover a cell, no other clue may use that cell. If only one clue
    can reach a cell, that clue must cover it.
    """
    alone = 0  # the free cells that only one clue can reach; that clue must cover them
    while waiting:
        decided = decided_before = taken | alone
        reached = reached_twice = 0
        clues, waiting = waiting, []
        for clue in reversed(clues):
            unsure, old_fits = clue
            if newly_decided := unsure & decided:
                wanted = newly_decided & alone
                in_all, in_any, fits = ALL_CELLS, 0, []
                for fit in old_fits:
                    if fit & newly_decided == wanted:
                        fits.append(fit)
                        in_all &= fit
                        in_any |= fit
                if not fits:
                    return
                decided |= in_all
                if len(fits) == 1:
                    placed.append(in_all)
                    continue
                clue = unsure, _ = in_any ^ in_all, fits
            waiting.append(clue)
            reached_twice |= reached & unsure
            reached |= unsure
        taken, alone = decided, reached & ~(reached_twice | decided)
        if waiting and decided == decided_before and not alone:
            allow_pause()
            tightest = min(waiting, key=lambda each: len(each[1]))
            waiting.remove(tightest)
            for fit in tightest[1]:
                yield from _search(waiting, taken | fit, [*placed, fit])
            return
    yield placed


def _to_bounds(fit: Cells, stride: int) -> Bounds:
    top, left = divmod((fit & -fit).bit_length() - 1, stride)
    bottom, right = divmod(fit.bit_length() - 1, stride)
    return top, left, right + 1 - left, bottom + 1 - top
