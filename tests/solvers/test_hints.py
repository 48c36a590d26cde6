from collections import Counter
from random import Random

import pytest
from hypothesis import given

from game.rectangula import if_quick
from game.rectangula.if_quick import grade_if_quick
from solvers.pauses import countdown, run_while
from solvers.rectangula.board import Board
from solvers.rectangula.generate.generator import check_request, generate
from solvers.rectangula.hints.hinter import list_all_hints
from solvers.rectangula.hints.reasoning import Grade, Rule, grade_of
from tests.checkers import all_solutions, cells, small_boards, solves, tiled


@given(small_boards())
def test_reasoning_draws_only_what_every_solution_has(grid):
    board, left = Board.from_grid(grid), all_solutions(grid)
    hints = list_all_hints(board)
    assert grade_of(board) is None or len(left) == 1
    assert (hints is None) == (not left)
    for hint in hints or ():
        assert hint.rule is Rule.REVEAL or all(hint.rect in solution for solution in left)
        left = [solution for solution in left if hint.rect in solution]
        assert left


def follow(links, options):
    """Hold each link to its own words, knowing nothing but the links before it."""
    for link in links:
        own, marked = options[link.clue], cells(link.cells)
        if link.rule is Rule.WHAT_IF:
            trial = placing(link.clue, link.cells, options)
            follow(link.then, trial)
            spot = link.dead_end
            assert not (trial[spot] if len(spot) == 3 else reaching(spot, trial))
            own.remove(link.cells)
            continue
        if link.rule is Rule.ONLY_REACH:
            assert reaching(link.reached, options) == {link.clue}
            own = {rect for rect in own if link.reached in cells(rect)}
        assert marked == set.intersection(*map(cells, own))
        assert link.ways == len(own)
        assert link.rule is not Rule.ONE_FIT or len(own) == 1
        for clue in options:
            options[clue] = {rect for rect in options[clue] if not marked & cells(rect)}
        options[link.clue] = own


def reaching(cell, options):
    return {clue for clue in options for rect in options[clue] if cell in cells(rect)}


def one_look_is_enough(options, drawn):
    open_fits = [rects for rects in options.values() if not rects & drawn]
    over = Counter(cell for rects in open_fits for rect in rects for cell in cells(rect))
    return 1 in map(len, open_fits) or 1 in over.values()


def placing(clue, placed, options):
    return {
        other: {placed}
        if other == clue
        else {rect for rect in rects if not cells(rect) & cells(placed)}
        for other, rects in options.items()
    }


def fits(board):
    spots = {clue[:2] for clue in board.clues}
    rects = [
        (top, left, width, height)
        for top in range(board.rows)
        for left in range(board.cols)
        for height in range(1, board.rows - top + 1)
        for width in range(1, board.cols - left + 1)
    ]
    return {
        clue: {r for r in rects if r[2] * r[3] == clue[2] and cells(r) & spots == {clue[:2]}}
        for clue in board.clues
    }


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize("seed", range(4))
def test_each_chain_is_complete_and_one_look_is_one_link(grade, seed):
    board = generate(8, 9, grade, Random(seed))
    hints, options, drawn = list_all_hints(board), fits(board), set()
    for hint in hints:
        assert (len(hint.links) == 1) == one_look_is_enough(options, drawn)
        follow(hint.links, {clue: set(rects) for clue, rects in options.items()})
        options = placing(hint.links[-1].clue, hint.rect, options)
        drawn.add(hint.rect)
    assert solves(board.to_grid(), drawn)
    assert any(hint.rule is Rule.WHAT_IF for hint in hints) == (grade is Grade.HARD)


@pytest.mark.parametrize("seed", range(12))
def test_zones_change_no_grade_and_break_no_chain(seed, monkeypatch):
    if seed % 2:
        board = generate(10, 10, Grade.HARD, Random(seed))
    else:
        board = Board.from_grid(tiled(Random(seed), 11, 11, 5))
    grade = grade_of(board)
    monkeypatch.setattr("solvers.rectangula.fits.table.MAX_CLUES_IN_ONE_ZONE", 0)
    monkeypatch.setattr("solvers.rectangula.fits.table.CLUES_PER_ZONE", 4)
    monkeypatch.setattr("solvers.rectangula.fits.table.MIN_SIDE_IN_FITS", 1)
    assert grade_of(board) == grade
    hints, options = list_all_hints(board), fits(board)
    for hint in hints:
        if hint.rule is not Rule.REVEAL:
            follow(hint.links, {clue: set(rects) for clue, rects in options.items()})
        options = placing(hint.links[-1].clue, hint.rect, options)
    assert solves(board.to_grid(), [hint.rect for hint in hints])
    assert any(hint.rule is Rule.REVEAL for hint in hints) == (grade is None)


def test_only_a_board_that_reasoning_cannot_settle_is_revealed():
    hints = list_all_hints(Board.from_grid([[2, 0], [0, 2]]))
    assert [hint.rule for hint in hints] == [Rule.REVEAL, Rule.ONE_FIT]


@pytest.mark.parametrize(
    ("rows", "cols", "grade"),
    [
        (5, 5, Grade.EASY),
        (5, 5, Grade.MEDIUM),
        (7, 7, Grade.HARD),
        (5, 10, Grade.HARD),
        (6, 8, Grade.MEDIUM),
    ],
)
def test_a_new_puzzle_has_one_solution_and_no_1(rows, cols, grade):
    boards = [generate(rows, cols, grade, Random(seed)) for seed in (0, 1, 2, 0)]
    assert len(set(boards)) == 3
    for board in boards:
        assert board.rows == rows
        assert board.cols == cols
        assert board.clue_total == rows * cols
        assert len(all_solutions(board.to_grid())) == 1
        assert grade_of(board) is grade
        assert min(area for _, _, area in board.clues) > 1


@pytest.mark.parametrize(
    ("rows", "cols", "cause"), [(4, 9, "5 to 30"), (9, 31, "5 to 30"), (6, 6, "too small")]
)
def test_impossible_requests(rows, cols, cause):
    with pytest.raises(ValueError, match=cause):
        check_request(rows, cols, Grade.HARD)


def sparse_unknowns():
    grid, rng = [[0] * 30 for _ in range(30)], Random(1)
    for _ in range(12):
        grid[rng.randrange(30)][rng.randrange(30)] = "?"
    return Board.from_grid(grid)


def test_a_wide_open_board_gets_its_hints_without_supposing_every_fit():
    hints = run_while(countdown(30_000), lambda: list_all_hints(sparse_unknowns()), None)
    assert hints[0].rule is Rule.REVEAL


def test_the_grade_is_left_out_when_its_time_is_up(monkeypatch):
    easy = Board.from_grid([[2, 0], [2, 0]])
    assert grade_if_quick(easy) is Grade.EASY
    monkeypatch.setattr(if_quick, "SECONDS", 0)
    assert grade_if_quick(easy) is grade_if_quick(sparse_unknowns()) is None
