"""What a finished puzzle earns, where that is written down, and how it is told."""

import math
import re
from statistics import median

from game.engine.model.records import Row, Table
from game.engine.model.words import Remark, clock
from game.engine.storage.store import Store
from game.rectangula import daily
from game.rectangula.daily import DAYS, DayResult
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.saves import RECORDS, Known, known_of
from solvers.rectangula.board import Board
from solvers.rectangula.hints.reasoning import Grade

TIMES_IN_A_TREND = 20
SECONDS_A_NUMBER = 8  # the par of a board that reasoning does not settle


def rough_par(board: Board) -> float:
    return SECONDS_A_NUMBER * len(board.clues)


def _time_of(attempt: RectangulaAttempt) -> float:
    """Rounded down, as the clock shows it."""
    return math.floor(attempt.seconds * 10) / 10


def recall_help(attempt: RectangulaAttempt, known: Known) -> None:
    """Until a board has been solved, help with it counts, wherever it was given."""
    if not known.answer_seen and known.hints > attempt.hints:
        attempt.hints, attempt.was_told = known.hints, True


def enter(store: Store, attempt: RectangulaAttempt) -> bool:
    """Return whether the time counts, which it does only for a board's first solve."""
    known = known_of(store, attempt.key)
    recall_help(attempt, known)  # another window may have helped since
    kind, seconds, stars = attempt.record_kind, _time_of(attempt), attempt.stars
    if day := daily.day_of(attempt):
        seen_before = known.answer_seen
        result = (
            DayResult(seconds, max(1, known.hints), 1)
            if seen_before
            else DayResult(seconds, attempt.hints, stars)
        )
        store.change(DAYS, lambda days: days.setdefault(day, result))
    if not known.answer_seen:
        store.change(RECORDS, lambda records: records.enter_time(kind, seconds))
    return not known.answer_seen


def verdict(store: Store, attempt: RectangulaAttempt, *, timed: bool) -> Remark:
    records, how = store.load(RECORDS), " with help" if attempt.hints else ""
    best = records.times.get(attempt.record_kind)
    if not timed and best != _time_of(attempt):
        record = "You had seen its answer, so this time is no record."
    elif best is None or records.solved.get(attempt.record_kind, 0) < 2:
        record = ""
    elif best == _time_of(attempt):
        record = f"Your best{how} for this size and grade!"
    else:
        record = f"Your best{how} for this size and grade is {clock(best)}."
    return Remark(f"Done in {clock(attempt.seconds)}.", record)


def solved_in_all(store: Store) -> int:
    return sum(store.load(RECORDS).solved.values())


def times_table(store: Store) -> Table:
    records, rows = store.reload(RECORDS), []
    for kind in sorted({kind.removesuffix(" hinted") for kind in records.times}, key=_order):
        kinds = kind, f"{kind} hinted"
        bests = [clock(records.times[each]) if each in records.times else "–" for each in kinds]
        trend = records.recent.get(kind) or records.recent.get(kinds[1], [])
        lately = clock(median(trend[-5:])) if trend else "–"
        name, solved = kind.replace("x", " × "), sum(records.solved.get(each, 0) for each in kinds)
        rows.append(Row((name, str(solved), *bests, lately), trend[-TIMES_IN_A_TREND:]))
    headings = "Size and grade", "Solved", "Best", "With help", "Of late", "Trend"
    return Table("Rectangula", headings, rows, "Solve a puzzle, and its time is kept here.")


def _order(kind: str) -> tuple[list[int], int]:
    """By size, and then by grade."""
    grades = [index for index, grade in enumerate(Grade) if grade in kind]
    return [int(side) for side in re.findall(r"\d{1,3}", kind)], min(grades, default=len(Grade))
