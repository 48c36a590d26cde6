"""New puzzles. Their clues stand in the same places after a half turn, as in most published ones.

A plan is changed a little at a time. While its board has a second solution, the change is made
where the two differ. Once it has none, a change is kept if it brings the grade no further off.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import Board, Clue, Rect, holds
from solvers.rectangula.generate.pairing import HalfTurn, Pairing, Plan
from solvers.rectangula.generate.reshaping import moved, recut
from solvers.rectangula.hints.reasoning import Grade, reasoner_for, what_ifs_needed
from solvers.rectangula.questions import differences

MIN_SIDE, MAX_SIDE = 5, 30
MIN_HARD_SIDE = 7
PATIENCE = 30  # changes in a row that bring the grade no nearer, before the board is cut afresh
FIRST_REPAIRS, LATER_REPAIRS = 80, 3
MOST_MIRRORED = 0.5  # the share of clues whose partner may have the same number
MOST_TWOS = 0.15
MOVE_SHARE = 0.55  # of the changes; the others cut tiles again
TWO_WHAT_IFS_FROM = 100  # cells


class GradeRating(NamedTuple):
    """On a board with one solution."""

    done: bool
    nearness: tuple[int, int]  # to the grade that is wanted; the greater, the nearer
    too_hard: list[Cell]  # the clues that the grade's rules leave unsettled


def check_request(rows: int, cols: int, grade: Grade) -> None:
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
    """A puzzle with one solution. A large hard board needs two what-ifs or more."""
    check_request(rows, cols, grade)
    pairing = (HalfTurn if symmetric else Pairing)(rows, cols, rng)
    while True:
        allow_pause()
        plan = pairing.fresh()
        if plan and _looks_well(pairing, plan):
            board = _work_on(pairing, plan, grade)
            if board:
                return board


def _work_on(pairing: Pairing, first: Plan, grade: Grade) -> Board | None:
    plan = _made_unique(pairing, first, FIRST_REPAIRS)
    if plan is None:
        return None
    best, record = plan, _judge(_board(pairing, plan), grade)
    idle = tries = 0
    while not record.done:
        idle, tries = idle + 1, tries + 1
        if idle > PATIENCE:
            return None
        allow_pause(tries / (tries + PATIENCE))  # about half of all boards are done by the middle
        changed = _changed(pairing, best, record.too_hard or list(best))
        if plan := _made_unique(pairing, changed, LATER_REPAIRS):
            rating = _judge(_board(pairing, plan), grade)
            if rating.nearness > record.nearness:
                idle = 0
            if rating.done or rating.nearness >= record.nearness:
                best, record = plan, rating
    return _board(pairing, best)


def _made_unique(pairing: Pairing, plan: Plan, repairs: int) -> Plan | None:
    for _ in range(repairs + 1):
        rivals = differences(_board(pairing, plan), list(plan.values()))
        if not rivals:
            return plan
        suspects = [cell for cell in plan if any(holds(rect, cell) for rect in rivals)]
        plan = _changed(pairing, plan, suspects, rivals)
    return None


def _judge(board: Board, grade: Grade) -> GradeRating:
    reasoner = reasoner_for(board)
    fits = sum(alive.bit_count() for alive in reasoner.options.alive)  # more make it harder
    reasoner.exhaust(Grade.EASY)
    is_easy = not reasoner.unsettled()
    if grade is not Grade.EASY:
        reasoner.exhaust(Grade.MEDIUM)
    stuck = [board.clues[clue].cell for clue in reasoner.unsettled()]
    if grade is not Grade.HARD:
        done = not stuck and is_easy == (grade is Grade.EASY)
        return GradeRating(done, (-len(stuck), 0), stuck)
    what_ifs = what_ifs_needed(reasoner) if stuck else 0
    if what_ifs is None:
        return GradeRating(False, (-1, 0), stuck)
    wanted = 2 if board.area >= TWO_WHAT_IFS_FROM else 1
    return GradeRating(what_ifs >= wanted, (what_ifs, fits), [])


def _changed(pairing: Pairing, plan: Plan, among: list[Cell], rivals: Sequence[Rect] = ()) -> Plan:
    rng = pairing.rng
    for _ in range(20):
        clue, moving = rng.choice(among), rng.random() < MOVE_SHARE
        new = moved(pairing, plan, clue, rivals) if moving else recut(plan, clue, rng)
        if new and _looks_well(pairing, new):
            return new
    return plan


def _looks_well(pairing: Pairing, plan: Plan) -> bool:
    twos = sum(tile.area == 2 for tile in plan.values())
    return pairing.mirrored(plan) <= MOST_MIRRORED * len(plan) and twos <= MOST_TWOS * len(plan)


def _board(pairing: Pairing, plan: Plan) -> Board:
    clues = sorted(Clue(*cell, tile.area) for cell, tile in plan.items())
    return Board(pairing.rows, pairing.cols, tuple(clues))
