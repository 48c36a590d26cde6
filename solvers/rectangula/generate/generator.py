"""The generator of new Rectangula puzzles, each with one solution and a chosen difficulty.

By default the clues are in the same cells after the board is turned by 180°, as in most published
puzzles.

The generator changes a *plan* (each clue's cell and rectangle) a little at a time. While the board
has a second solution, it changes the plan where the two solutions differ. After that, it keeps a
change only if the board is at least as close to the wanted grade as before.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import Board, Clue, Rect, holds
from solvers.rectangula.generate.pairing import HalfTurn, Pairing, Plan
from solvers.rectangula.generate.reshaping import move_clue, recut
from solvers.rectangula.hints.reasoning import Grade, count_what_ifs_needed, make_reasoner
from solvers.rectangula.questions import find_differences

MIN_SIDE, MAX_SIDE = 5, 30
MIN_HARD_SIDE = 7
# If this many changes, one after another, make no progress, start again with a new board.
MAX_IDLE_CHANGES = 30
# How many changes may be tried to remove a second solution. FIRST_REPAIRS is for a new puzzle, and
# LATER_REPAIRS is for a puzzle that was just changed to adjust its difficulty.
FIRST_REPAIRS, LATER_REPAIRS = 80, 3
# The maximum fraction of clues that have the same number as the clue in the opposite cell (the cell
# that a 180° turn of the board moves them to).
MAX_MIRRORED_SHARE = 0.5
MAX_TWOS_SHARE = 0.15  # the maximum fraction of clues that are the number 2
MOVE_CHANCE = 0.55  # the chance that a change moves a clue, instead of cutting new rectangles
# A hard board with at least this many cells must need the what-if rule (try a rectangle, and reach
# a dead end) at least twice.
MIN_AREA_FOR_TWO_WHAT_IFS = 100


class GradeRating(NamedTuple):
    """How close a board with one solution is to the difficulty (`Grade`) that is wanted."""

    done: bool  # whether the board has the wanted difficulty
    closeness: tuple[int, int]  # a greater value means closer to the wanted difficulty
    too_hard: list[Cell]  # the cells of the clues that need harder rules than are allowed


def check_request(rows: int, cols: int, grade: Grade) -> None:
    """Raise ValueError if the generator cannot make a puzzle of this size and grade."""
    if min(rows, cols) < MIN_SIDE or max(rows, cols) > MAX_SIDE:
        raise ValueError(
            f"the limit for a new puzzle is {MIN_SIDE} to {MAX_SIDE} a side, not {rows} x {cols}"
        )
    if grade is Grade.HARD and rows * cols < MIN_HARD_SIDE**2:
        raise ValueError(
            f"{rows} x {cols} is too small for a hard puzzle: "
            f"that takes {MIN_HARD_SIDE} x {MIN_HARD_SIDE}, or as many cells"
        )


def generate(rows: int, cols: int, grade: Grade, rng: Random, *, symmetric: bool = True) -> Board:
    """Return a new puzzle of this size and grade, which has exactly one solution.

    The same seed in `rng` always gives the same puzzle.
    """
    check_request(rows, cols, grade)
    pairing = (HalfTurn if symmetric else Pairing)(rows, cols, rng)
    while True:
        allow_pause()
        plan = pairing.make_plan()
        if plan and _is_varied(pairing, plan):
            board = _reach_grade(pairing, plan, grade)
            if board:
                return board


def _reach_grade(pairing: Pairing, first: Plan, grade: Grade) -> Board | None:
    """Change the puzzle `first` until it has the wanted difficulty. Return its board, or None."""
    plan = _make_unique(pairing, first, FIRST_REPAIRS)
    if plan is None:
        return None
    best, best_rating = plan, _rate(_make_board(pairing, plan), grade)
    idle = tries = 0
    while not best_rating.done:
        idle, tries = idle + 1, tries + 1
        if idle > MAX_IDLE_CHANGES:
            return None
        # The progress is a guess: about half of all boards are done within MAX_IDLE_CHANGES tries.
        allow_pause(tries / (tries + MAX_IDLE_CHANGES))
        changed = _change_plan(pairing, best, best_rating.too_hard or list(best))
        if plan := _make_unique(pairing, changed, LATER_REPAIRS):
            rating = _rate(_make_board(pairing, plan), grade)
            if rating.closeness > best_rating.closeness:
                idle = 0
            if rating.done or rating.closeness >= best_rating.closeness:
                best, best_rating = plan, rating
    return _make_board(pairing, best)


def _make_unique(pairing: Pairing, plan: Plan, repairs: int) -> Plan | None:
    """Change a puzzle until it has one solution. Return None if `repairs` changes are too few."""
    for _ in range(repairs + 1):
        rivals = find_differences(_make_board(pairing, plan), list(plan.values()))
        if not rivals:
            return plan
        suspects = [cell for cell in plan if any(holds(rect, cell) for rect in rivals)]
        plan = _change_plan(pairing, plan, suspects, rivals)
    return None


def _rate(board: Board, grade: Grade) -> GradeRating:
    """Solve the board by reasoning, and return how close the board is to the wanted grade."""
    reasoner = make_reasoner(board)
    # A board with more possible rectangles is harder.
    fits = sum(alive.bit_count() for alive in reasoner.options.alive)
    reasoner.exhaust(Grade.EASY)
    is_easy = not reasoner.list_unsettled()
    if grade is not Grade.EASY:
        reasoner.exhaust(Grade.MEDIUM)
    stuck = [board.clues[clue].cell for clue in reasoner.list_unsettled()]
    if grade is not Grade.HARD:
        done = not stuck and is_easy == (grade is Grade.EASY)
        return GradeRating(done, (-len(stuck), 0), stuck)
    what_ifs = count_what_ifs_needed(reasoner) if stuck else 0
    if what_ifs is None:
        return GradeRating(False, (-1, 0), stuck)
    wanted = 2 if board.area >= MIN_AREA_FOR_TWO_WHAT_IFS else 1
    return GradeRating(what_ifs >= wanted, (what_ifs, fits), [])


def _change_plan(
    pairing: Pairing, plan: Plan, among: list[Cell], rivals: Sequence[Rect] = ()
) -> Plan:
    """Return the puzzle `plan` with one random change at one of the clues in `among`.

    `rivals` are the rectangles of a second solution, if there is one. If 20 tries give no
    acceptable change, return the same plan.
    """
    rng = pairing.rng
    for _ in range(20):
        clue, moving = rng.choice(among), rng.random() < MOVE_CHANCE
        new = move_clue(pairing, plan, clue, rivals) if moving else recut(plan, clue, rng)
        if new and _is_varied(pairing, new):
            return new
    return plan


def _is_varied(pairing: Pairing, plan: Plan) -> bool:
    """Return whether few clues are 2, and few have the same number as the opposite clue."""
    twos = sum(tile.area == 2 for tile in plan.values())
    return pairing.count_mirrored(plan) <= MAX_MIRRORED_SHARE * len(
        plan
    ) and twos <= MAX_TWOS_SHARE * len(plan)


def _make_board(pairing: Pairing, plan: Plan) -> Board:
    clues = sorted(Clue(*cell, tile.area) for cell, tile in plan.items())
    return Board(pairing.rows, pairing.cols, tuple(clues))
