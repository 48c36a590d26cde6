"""Boards whose cells are all in one run."""

import json

import pytest

from game.rectangula.formats import read_puzzle, read_puzzles
from solvers.rectangula.board import Board

THREE = [[0, 4, 0], [0, 0, 3], [2, 0, 0]]
OTHER = [[3, 6, 0], [0, 0, 0], [0, 0, 0]]


def columns(side):
    """Each column is a rectangle, with its clue at the top."""
    return [[side] * side] + [[0] * side] * (side - 1)


def run(grid, between="", blank="0"):
    return between.join(str(cell or blank) for row in grid for cell in row)


def ways(grid):
    cells, side = [cell for row in grid for cell in row], len(grid)
    return [
        run(grid), run(grid, blank="."), run(grid, " "), run(grid, ",", ""), run(grid, "\n"),
        str(cells), run(grid) + ",,",
        f"board = {cells}", f"Today\n{run(grid)}\n", f"{side}\n{run(grid)}",
        f"{side} x {side}\n{run(grid, ' ')}", f"size: {side}\n{run(grid)}",
        json.dumps({"id": 2024, "grid": cells}), json.dumps({"puzzle": run(grid)}),
        json.dumps({"size": side, "data": run(grid)}), json.dumps({"width": side, "cells": cells}),
    ]  # fmt: skip


@pytest.mark.parametrize("grid", [THREE, columns(4), columns(5), columns(9)])
def test_a_run_is_folded_to_the_shape_that_has_a_solution(grid):
    for text in ways(grid):
        assert read_puzzle(text).to_grid() == grid, text


def test_a_run_may_be_longer_than_any_row():
    assert read_puzzle(run(columns(17), " ")).to_grid() == columns(17)


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("2 . 4 . . .", [[2, 0, 4, 0, 0, 0]]),
        ("2.....7..", [[2, 0, 0, 0, 0, 0, 7, 0, 0]]),
        ("1 x 9\n3..3..3..", [[3, 0, 0] * 3]),
        ("1 9\n3 3 3 . . . . . .", [[3, 3, 3] + [0] * 6]),
        ("[[3, 3, 3, 0, 0, 0, 0, 0, 0]]", [[3, 3, 3] + [0] * 6]),
        ("cols 3\nrows 2\n222...", [[2, 2, 2], [0, 0, 0]]),
        ("3 x 2\n222...", [[2, 2, 2], [0, 0, 0]]),
        ("2 x 3\n2.2.2.", [[2, 0, 2], [0, 2, 0]]),
    ],
)
def test_a_size_or_a_solution_gives_the_shape(text, grid):
    assert read_puzzle(text).to_grid() == grid


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3..3..3..", "1 x 9 as written, or .* 3 x 3"),
        ("4...4...4...", "can be read as"),
        ("55.......", "can be read as"),
        ("222...", "run of 6 cells"),
        ("040 003 200", "run of 3 cells"),
        ('{"cells": [2, 2, 2, 0, 0, 0]}', "run of 6 cells"),
        (f"size 4\n{run(THREE)}", "stated size"),
        (json.dumps({"rows": 2, "grid": run(THREE)}), "stated size"),
    ],
)
def test_a_run_of_no_plain_shape_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_puzzle(text)


def test_each_line_may_be_a_board():
    runs, boards = [run(THREE), run(OTHER)], list(map(Board.from_grid, [THREE, OTHER]))
    assert read_puzzles("\n".join(runs)) == read_puzzles(json.dumps(runs)) == boards


def test_a_grid_with_a_solution_is_not_cut_into_its_rows():
    assert read_puzzle("3..3..3..\n3..3..3..").to_grid() == [[3, 0, 0] * 3] * 2


def test_a_link_comes_before_numbers_beside_it():
    assert read_puzzle('{"puzzle": 2020, "id": "2x1:2a"}').to_grid() == [[2, 0]]
