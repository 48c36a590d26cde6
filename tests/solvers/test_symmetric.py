from random import Random

import pytest

from solvers.rectangula.generate.generator import generate
from solvers.rectangula.generate.pairing import Pairing
from solvers.rectangula.generate.reshaping import recut
from solvers.rectangula.hints.hinter import list_all_hints
from solvers.rectangula.hints.reasoning import Grade, Rule, grade_of
from tests.checkers import all_solutions, cells


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize(("rows", "cols"), [(7, 7), (6, 9), (8, 8)])
def test_the_places_survive_a_half_turn_and_there_is_one_solution(rows, cols, grade):
    board = generate(rows, cols, grade, Random(1))
    places = {clue.cell for clue in board.clues}
    assert places == {(rows - 1 - row, cols - 1 - col) for row, col in places}
    assert board.clue_total == rows * cols
    assert len(list(all_solutions(board.to_grid()))) == 1
    assert grade_of(board) is grade
    assert generate(rows, cols, grade, Random(1)) == board


@pytest.mark.parametrize("seed", range(3))
def test_a_large_hard_one_has_few_twos_and_needs_two_what_ifs(seed):
    board = generate(10, 10, Grade.HARD, Random(seed))
    links = [link for hint in list_all_hints(board) for link in hint.links]
    assert [link.rule for link in links].count(Rule.WHAT_IF) >= 2
    assert [clue.area for clue in board.clues].count(2) <= 0.15 * len(board.clues)


def test_cutting_again_keeps_the_clues_and_the_floor():
    rng = Random(2)
    plan = next(filter(None, (Pairing(9, 9, rng).make_plan() for _ in range(50))))
    changed = [new for clue in plan for _ in range(3) if (new := recut(plan, clue, rng))]
    assert changed
    for new in changed:
        assert new.keys() == plan.keys()
        assert new != plan
        assert sorted(cell for tile in new.values() for cell in cells(tile)) == sorted(
            cells((0, 0, 9, 9))
        )
        assert all(clue in cells(tile) for clue, tile in new.items())
