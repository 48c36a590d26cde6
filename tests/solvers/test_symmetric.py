from random import Random

import pytest

from solvers.rectangula.reasoning import Grade, grade_of
from solvers.rectangula.symmetric import generate_symmetric
from solvers.search import finish
from tests.checkers import all_solutions


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize(("rows", "cols"), [(7, 7), (6, 9), (8, 8)])
def test_the_places_survive_a_half_turn_and_there_is_one_solution(rows, cols, grade):
    board = finish(generate_symmetric(rows, cols, grade, Random(1)))
    places = {clue.cell for clue in board.clues}
    assert places == {(rows - 1 - row, cols - 1 - col) for row, col in places}
    assert (board.clue_total, len(list(all_solutions(board.to_grid())))) == (rows * cols, 1)
    assert finish(grade_of(board)) is grade
    assert finish(generate_symmetric(rows, cols, grade, Random(1))) == board
