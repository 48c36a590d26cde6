"""The results of solved puzzles: saving times, and describing them to the player."""

import math
import re
from statistics import median

from game.engine.model.records import Row, Table
from game.engine.model.words import Remark, format_time
from game.engine.storage.store import Store
from game.rectangula import daily
from game.rectangula.daily import DAYS, DayResult
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.saves import RECORDS, Known, load_known
from solvers.rectangula.board import Board
from solvers.rectangula.hints.reasoning import Grade

TIMES_IN_A_TREND = 20  # how many recent times the Trend column plots
SECONDS_PER_CLUE = 8  # the limit for three stars, if the board's difficulty is unknown


def guess_par(board: Board) -> float:
    """Return the time limit for three stars, in seconds, estimated from the number of clues."""
    return SECONDS_PER_CLUE * len(board.clues)


def _round_time(attempt: RectangulaAttempt) -> float:
    """Return the attempt's time in seconds, rounded down to a tenth."""
    return math.floor(attempt.seconds * 10) / 10


def add_earlier_hints(attempt: RectangulaAttempt, known: Known) -> None:
    """Add to the attempt the hints that were given for the same board in other attempts.

    This applies only until the board is solved for the first time.
    """
    if not known.answer_seen and known.hints > attempt.hints:
        attempt.hints, attempt.was_told = known.hints, True


def save_result(store: Store, attempt: RectangulaAttempt) -> bool:
    """Save the result of a solved attempt, and return whether its time was recorded.

    Only the first solve of a board is timed.
    """
    known = load_known(store, attempt.key)
    add_earlier_hints(attempt, known)  # another window may have given hints for this board
    kind, seconds = attempt.record_kind, _round_time(attempt)
    if not known.answer_seen:
        store.change(RECORDS, lambda records: records.enter_time(kind, seconds))
    return not known.answer_seen


def save_day(store: Store, attempt: RectangulaAttempt) -> None:
    """Mark the day as solved, if `attempt` is a daily puzzle. A day keeps its first result."""
    if day := daily.find_day(attempt):
        known, seconds = load_known(store, attempt.key), _round_time(attempt)
        result = (
            DayResult(seconds, max(1, known.hints), 1)
            if known.answer_seen
            else DayResult(seconds, attempt.hints, attempt.stars)
        )
        store.change(DAYS, lambda days: days.setdefault(day, result))


def describe_result(store: Store, attempt: RectangulaAttempt, *, timed: bool) -> Remark:
    """Return the message that gives the attempt's time, and compares it with the best time."""
    records, how = store.load(RECORDS), " with help" if attempt.hints else ""
    best = records.times.get(attempt.record_kind)
    if not timed and best != _round_time(attempt):
        record = "You had seen its answer, so this time is no record."
    elif best is None or records.solved.get(attempt.record_kind, 0) < 2:
        record = ""
    elif best == _round_time(attempt):
        record = f"Your best{how} for this size and grade!"
    else:
        record = f"Your best{how} for this size and grade is {format_time(best)}."
    return Remark(f"Done in {format_time(attempt.seconds)}.", record)


def count_solved(store: Store) -> int:
    return sum(store.load(RECORDS).solved.values())


def make_times_table(store: Store) -> Table:
    """Return the table for the Records page, with one row for each size and difficulty."""
    records, rows = store.reload(RECORDS), []
    for kind in sorted(
        {kind.removesuffix(" hinted") for kind in records.times}, key=_make_sort_key
    ):
        kinds = kind, f"{kind} hinted"
        bests = [
            format_time(records.times[each]) if each in records.times else "–" for each in kinds
        ]
        trend = records.recent.get(kind) or records.recent.get(kinds[1], [])
        recent_time = format_time(median(trend[-5:])) if trend else "–"
        name, solved = kind.replace("x", " × "), sum(records.solved.get(each, 0) for each in kinds)
        rows.append(Row((name, str(solved), *bests, recent_time), trend[-TIMES_IN_A_TREND:]))
    headings = "Size and grade", "Solved", "Best", "With help", "Recent", "Trend"
    return Table("Rectangula", headings, rows, "Solve a puzzle, and its time is kept here.")


def _make_sort_key(kind: str) -> tuple[list[int], int]:
    """Return a key that sorts names such as "7x7 easy" by size, and then by difficulty."""
    grades = [index for index, grade in enumerate(Grade) if grade in kind]
    return [int(side) for side in re.findall(r"\d{1,3}", kind)], min(grades, default=len(Grade))
