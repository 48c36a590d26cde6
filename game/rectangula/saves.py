"""Rectangula's saved data: attempts, drafts, stars, times, and the help given for each board."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.storage.document import Document
from game.engine.storage.fields import Data, read_amount, read_flag, read_integer, read_typed
from game.engine.storage.settings import Setting
from game.engine.storage.store import Store
from game.puzzle.slots import AttemptFormat
from game.puzzle.stars import stars_document
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.model.draft import Draft
from solvers.rectangula.board import Board
from solvers.rectangula.hints.reasoning import Grade

STARS = stars_document("rectangula")
HIDE_ERRORS = Setting("hide_errors", False, read_flag)


def _parse_board(data: Data) -> Board:
    board = Board.from_grid(data["board"])
    if board.area == 0:
        raise ValueError("the board has no cells")
    return board


def _parse_puzzle(data: Data) -> RectangulaAttempt:
    grade = None if data["grade"] is None else Grade(data["grade"])
    return RectangulaAttempt(_parse_board(data), grade, read_typed(data["name"], str))


def _dump_puzzle(attempt: RectangulaAttempt) -> Data:
    return {"board": attempt.board.to_grid(), "grade": attempt.grade, "name": attempt.name}


PUZZLES = AttemptFormat("rectangula", _parse_puzzle, _dump_puzzle)
DRAFTS = AttemptFormat(
    "editor",
    lambda data: Draft(_parse_board(data)),
    lambda draft: {"board": draft.first_board.to_grid()},
)


class Known(NamedTuple):
    """What the player has been shown of one board, over all attempts at that board."""

    hints: int = 0
    answer_seen: bool = False

    def merge(self, other: "Known") -> "Known":
        return Known(max(self.hints, other.hints), self.answer_seen or other.answer_seen)


@dataclass
class TimeRecords:
    """The player's solving times, and the help given for each board.

    Times are grouped by *kind*: a key such as "7x7 easy hinted" for the size, grade and use of
    help.
    """

    times: dict[str, float] = field(default_factory=dict)  # each kind's best time, in seconds
    known: dict[str, Known] = field(default_factory=dict)  # the help, by `make_board_key(board)`

    recent: dict[str, list[float]] = field(default_factory=dict)  # each kind's times, oldest first
    solved: dict[str, int] = field(default_factory=dict)  # how often each kind was solved

    def enter_time(self, kind: str, seconds: float) -> None:
        self.solved[kind] = self.solved.get(kind, 0) + 1
        self.recent.setdefault(kind, []).append(seconds)
        self.times[kind] = min(seconds, self.times.get(kind, seconds))

    def add_known(self, key: str, known: Known) -> None:
        self.known[key] = self.known.get(key, Known()).merge(known)


def _parse_records(data: Data) -> TimeRecords:
    return TimeRecords(
        {read_typed(kind, str): read_amount(seconds) for kind, seconds in data["times"].items()},
        {
            key: Known(read_integer(hints), read_flag(seen))
            for key, (hints, seen) in data["known"].items()
        },
        {kind: [read_amount(time) for time in times] for kind, times in data["recent"].items()},
        {kind: read_integer(number) for kind, number in data["solved"].items()},
    )


RECORDS: Document[TimeRecords] = Document(
    "rectangula-records",
    TimeRecords,
    _parse_records,
    vars,
    label=PUZZLES.document.label,
)


def load_known(store: Store, key: str) -> Known:
    """Return what the player has been shown of the board with this key."""
    return store.reload(RECORDS).known.get(key, Known())


def remember(store: Store, key: str, known: Known) -> None:
    """Add `known` to the saved record of the board with this key."""
    store.change(RECORDS, lambda records: records.add_known(key, known))
