"""The same puzzles for OR-Tools' CP-SAT, with one worker."""

from itertools import product

from ortools.sat.python import cp_model

from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board, cells_of
from solvers.rectangula.fits.listing import find_fits, unpack_fits

LIMIT_SECONDS = 20


def _solve(model, seconds=LIMIT_SECONDS):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    return solver.solve(model)


def rectangula(grid, seconds=LIMIT_SECONDS):
    """It is given our own list of rectangles, so that only the searches differ."""
    board, model = Board.from_grid(grid), cp_model.CpModel()
    over = {cell: [] for cell in cells_of(board.whole)}
    for fits in find_fits(board):
        chosen = [model.new_bool_var("") for _ in fits]
        for rect, variable in zip(map(unpack_fits, fits), chosen, strict=True):
            for cell in cells_of(rect):
                over[cell].append(variable)
    # Only a clue's own rectangles lie over its cell, so a clue needs no constraint of its own.
    to_cover = over if board.must_be_covered else {clue.cell for clue in board.clues}
    for cell, variables in over.items():
        (model.add_exactly_one if cell in to_cover else model.add_at_most_one)(variables)
    return _solve(model, seconds)


def closed_tour(side):
    spec, model = TourSpec(side, side), cp_model.CpModel()
    model.add_circuit(
        [
            (row * side + col, to_row * side + to_col, model.new_bool_var(""))
            for row, col in product(range(side), repeat=2)
            for to_row, to_col in spec.jumps((row, col))
        ]
    )
    return _solve(model)
