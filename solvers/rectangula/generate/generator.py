"""New puzzles whose clues stand in the same places after a half turn, as most published ones do.

A plan is changed a little at a time. While its board has a second solution, the change is made
where the two differ. Once it has none, a change is kept if it brings the grade no further off.
"""

from collections.abc import Generator, Sequence
from random import Random
from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import Board, Clue, Rect, holds
from solvers.rectangula.generate.pairing import Pairing, Plan
from solvers.rectangula.generate.reshaping import moved, recut
from solvers.rectangula.generate.tiling import check_request
from solvers.rectangula.hints.reasoning import Grade, reasoner_for, what_ifs_needed
from solvers.rectangula.solve import differences
from solvers.search import Task

PATIENCE = 30  # changes in a row that bring the grade no nearer, before the board is cut afresh
FIRST_REPAIRS, LATER_REPAIRS = 80, 3
MOST_MIRRORED = 0.5  # the share of clues whose partner may have the same number
MOST_TWOS = 0.15
MOVE_SHARE = 0.55  # of the changes; the others cut tiles again
TWO_WHAT_IFS_FROM = 100  # cells


class Verdict(NamedTuple):
    """On a board with one solution."""

    done: bool
    nearness: tuple[int, int]  # to the grade that is wanted; the greater, the nearer
    too_hard: list[Cell]  # the clues that the grade's rules leave unsettled


def generate_symmetric(
    rows: int, cols: int, grade: Grade, rng: Random
) -> Generator[float | None, None, Board]:
    """As `generator.generate`. A large hard board needs two what-ifs or more."""
    check_request(rows, cols, grade)
    pairing = Pairing(rows, cols, rng)
    while True:
        yield None
        plan = pairing.fresh()
        if plan and _looks_well(pairing, plan):
            board = yield from _work_on(pairing, plan, grade)
            if board:
                return board


def _work_on(pairing: Pairing, first: Plan, grade: Grade) -> Task[Board | None]:
    plan = yield from _made_unique(pairing, first, FIRST_REPAIRS)
    if plan is None:
        return None
    best, record = plan, (yield from _judge(_board(pairing, plan), grade))
    idle = tries = 0
    while not record.done:
        idle, tries = idle + 1, tries + 1
        if idle > PATIENCE:
            return None
        yield tries / (tries + PATIENCE)  # about half of all boards are done by the middle
        changed = _changed(pairing, best, record.too_hard or list(best))
        if plan := (yield from _made_unique(pairing, changed, LATER_REPAIRS)):
            verdict = yield from _judge(_board(pairing, plan), grade)
            if verdict.nearness > record.nearness:
                idle = 0
            if verdict.done or verdict.nearness >= record.nearness:
                best, record = plan, verdict
    return _board(pairing, best)


def _made_unique(pairing: Pairing, plan: Plan, repairs: int) -> Task[Plan | None]:
    for _ in range(repairs + 1):
        rivals = yield from differences(_board(pairing, plan), list(plan.values()))
        if not rivals:
            return plan
        suspects = [cell for cell in plan if any(holds(rect, cell) for rect in rivals)]
        plan = _changed(pairing, plan, suspects, rivals)
    return None


def _judge(board: Board, grade: Grade) -> Task[Verdict]:
    reasoner = yield from reasoner_for(board)
    fits = sum(alive.bit_count() for alive in reasoner.options.alive)  # more make it harder
    yield from reasoner.exhaust(Grade.EASY)
    is_easy = not reasoner.unsettled()
    if grade is not Grade.EASY:
        yield from reasoner.exhaust(Grade.MEDIUM)
    stuck = [board.clues[clue].cell for clue in reasoner.unsettled()]
    if grade is not Grade.HARD:
        done = not stuck and is_easy == (grade is Grade.EASY)
        return Verdict(done, (-len(stuck), 0), stuck)
    what_ifs = (yield from what_ifs_needed(reasoner)) if stuck else 0
    if what_ifs is None:
        return Verdict(False, (-1, 0), stuck)
    wanted = 2 if board.area >= TWO_WHAT_IFS_FROM else 1
    return Verdict(what_ifs >= wanted, (what_ifs, fits), [])


def _changed(pairing: Pairing, plan: Plan, among: list[Cell], rivals: Sequence[Rect] = ()) -> Plan:
    rng = pairing.rng
    for _ in range(20):
        clue, moving = rng.choice(among), rng.random() < MOVE_SHARE
        new = moved(pairing, plan, clue, rivals) if moving else recut(plan, clue, rng)
        if new and _looks_well(pairing, new):
            return new
    return plan


def _looks_well(pairing: Pairing, plan: Plan) -> bool:
    mirrored = sum(tile.area == plan[pairing.opposite(cell)].area for cell, tile in plan.items())
    twos = sum(tile.area == 2 for tile in plan.values())
    return mirrored <= MOST_MIRRORED * len(plan) and twos <= MOST_TWOS * len(plan)


def _board(pairing: Pairing, plan: Plan) -> Board:
    clues = sorted(Clue(*cell, tile.area) for cell, tile in plan.items())
    return Board(pairing.rows, pairing.cols, tuple(clues))
