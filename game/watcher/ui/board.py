"""Draws the board of a student's backtracking search, with the moves that are on it now."""

import math
from itertools import pairwise, product

from game.engine.model.words import make_printable
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point, Viewport
from game.engine.ui.theme import Paint, Style
from game.watcher.model.board.placement import Placement
from game.watcher.model.board.search import GridSearch
from solvers.knight.rules import is_jump

INDEX_STYLE = Style(13, "Mono")
MIN_CELL_FOR_INDEXES = 17  # row and column numbers are hidden if a cell is narrower than this
LARGEST_CELL = 84
WALLS = ("#", "X", "x", "█", "|", "+", "W")


def draw_board(canvas: Canvas, box: Box, search: GridSearch, moment: int) -> None:
    rows, cols = search.size
    room = Box(box.x + 14, box.y + 14, box.w - 14, box.h - 14)
    room = Box.around(
        room.centre, min(room.w, LARGEST_CELL * cols), min(room.h, LARGEST_CELL * rows)
    )
    view, step = Viewport.fit_into(room, cols, rows), search.step_at(moment)
    _draw_cells(canvas, view, search)
    placements = step.standing.placements() if step and step.standing else []
    placements = [
        placement
        for placement in placements
        if all(0 <= r < rows and 0 <= c < cols for r, c in placement.cells)
    ]
    if _is_a_path(placements):
        for start, end in pairwise(_centre_of(view, placement) for placement in placements):
            canvas.draw_line(start, end, canvas.mix("cell", "cyan", 0.6), min(2.5, view.unit / 10))
    for placement in placements:
        paint = "yellow" if placement is placements[-1] else "cyan"
        _draw_placement(canvas, view, placement, paint)
    style = Style(view.unit * 0.48, "Semibold")
    for (row, col), text in search.backdrop.items():
        if not _is_a_wall(search, text):
            centre = view.point(col + 0.5, row + 0.5)
            canvas.draw_text(make_printable(text), centre, style, "ink", CENTRE, view.unit)
    if step and not step.placing:
        row, col, width, height = step.placement.bounds
        if 0 <= row <= rows - height and 0 <= col <= cols - width:
            undone = view.box(col, row, width, height).inset(2)
            canvas.draw_dashed_box(undone, "red", 2, dash=5)
            canvas.draw_sign(
                "cross", (undone.right - 3, undone.y + 3), min(8, view.unit / 3), "red"
            )


def _centre_of(view: Viewport, placement: Placement) -> Point:
    row, col = placement.cells[0]
    return view.point(col + 0.5, row + 0.5)


def _is_a_wall(search: GridSearch, text: str) -> bool:
    """Return whether a cell with this text is a wall. In a maze of 0s and 1s, a 1 is a wall."""
    return text in WALLS or (text == "1" and set(search.backdrop.values()) <= {"", "1"})


def _draw_cells(canvas: Canvas, view: Viewport, search: GridSearch) -> None:
    rows, cols = search.size
    canvas.fill(view.box(0, 0, cols, rows), "cell")
    for row, col in product(range(rows), range(cols)) if view.unit > 5 else search.backdrop:
        if _is_a_wall(search, search.backdrop.get((row, col), "")):
            canvas.fill(view.box(col, row, 1, 1), "grid")
        elif (row + col) % 2 == 0 and view.unit > 5:
            canvas.fill(view.box(col, row, 1, 1), canvas.mix("cell", "line", 0.7))
    side, givens = math.isqrt(rows), set(search.backdrop.values()) - {""}
    is_a_sudoku = rows == cols == side**2 and len(givens) > 1 and all(map(str.isdigit, givens))
    if is_a_sudoku:
        for at in range(side, rows, side):
            canvas.draw_line(view.point(at, 0), view.point(at, rows), "grid", 2)
            canvas.draw_line(view.point(0, at), view.point(cols, at), "grid", 2)
    if view.unit >= MIN_CELL_FOR_INDEXES:
        for row in range(rows):
            _, y = view.point(0, row + 0.5)
            canvas.draw_text(str(row), (view.x - 5, y), INDEX_STYLE, "dim", RIGHT)
        for col in range(cols):
            x, _ = view.point(col + 0.5, 0)
            canvas.draw_text(str(col), (x, view.y - 9), INDEX_STYLE, "dim", CENTRE)


def _is_a_path(placements: list[Placement]) -> bool:
    """Return whether the moves on the board form a path, which is drawn with connecting lines.

    In a path, most moves are knight's jumps or go to a neighbouring cell. Moves to a neighbour
    count only if all the moves show the same text, so the digits of a Sudoku are not a path.
    """
    if any(len(placement.cells) > 1 or placement.label == "Q" for placement in placements):
        return False
    moves = list(pairwise(placement.cells[0] for placement in placements))
    near = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in moves)
    is_unnumbered = len({placement.label for placement in placements}) == 1
    jumps = sum(is_jump(*move) for move in moves)
    return 2 * (max(jumps, near) if is_unnumbered else jumps) > len(moves)


def _draw_placement(canvas: Canvas, view: Viewport, placement: Placement, paint: Paint) -> None:
    if len(placement.cells) == 1:
        centre = _centre_of(view, placement)
        canvas.draw_disc(centre, view.unit * (0.38 if placement.label else 0.22), paint)
        style = Style(view.unit * 0.44, "Bold")
        canvas.draw_text(
            make_printable(placement.label), centre, style, "on_accent", CENTRE, view.unit * 0.66
        )
        return
    areas = (
        [placement.bounds]
        if placement.is_rectangle
        else [(*cell, 1, 1) for cell in placement.cells]
    )
    for row, col, width, height in areas:
        area = view.box(col, row, width, height).inset(1.5)
        canvas.draw_rounded_box(area, paint, 5, opacity=0.25)
        canvas.draw_rounded_box(area, paint, 5, border=2)
