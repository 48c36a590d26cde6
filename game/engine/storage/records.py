"""What the player has achieved. These documents are merged, so two windows lose nothing."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from game.engine.storage.fields import amount, typed, whole
from game.engine.storage.store import Document

BEST_KEPT = 10


class HighScore(NamedTuple):
    points: int
    wave: int
    initials: str
    game: str  # tells one game from another, so that its initials can be changed


@dataclass
class Scores:
    tables: dict[str, list[HighScore]] = field(default_factory=dict)  # by difficulty, best first

    def table(self, difficulty: str) -> list[HighScore]:
        return self.tables.get(difficulty, [])

    def best(self, difficulty: str) -> int:
        return max((score.points for score in self.table(difficulty)), default=0)

    def enter(self, difficulty: str, score: HighScore) -> None:
        table = self.table(difficulty)
        entries = {entry.game: entry for entry in (*table, score)}
        self.tables[difficulty] = sorted(entries.values(), key=lambda entry: -entry.points)[
            :BEST_KEPT
        ]


def _parse_scores(data: Any) -> Scores:
    scores = Scores()
    for difficulty, table in data["tables"].items():
        for points, wave, initials, game in typed(table, list):
            entry = HighScore(
                whole(points), whole(wave), typed(initials, str)[:3], typed(game, str)
            )
            scores.enter(difficulty, entry)
    return scores


@dataclass
class Records:
    times: dict[str, float] = field(default_factory=dict)  # Rectangula's best, in seconds
    tours: list[str] = field(default_factory=list)  # the knight's finished boards
    nim: dict[str, list[int]] = field(default_factory=dict)  # by opponent: won, and lost

    def enter_time(self, kind: str, seconds: float) -> None:
        self.times[kind] = min(seconds, self.times.get(kind, seconds))

    def enter_tour(self, board: str) -> None:
        if board not in self.tours:
            self.tours.append(board)

    def enter_nim(self, opponent: str, winner: int) -> None:
        self.nim.setdefault(opponent, [0, 0])[winner] += 1


def _parse_records(data: Any) -> Records:
    return Records(
        {typed(kind, str): amount(seconds) for kind, seconds in data["times"].items()},
        [typed(board, str) for board in typed(data["tours"], list)],
        {opponent: [whole(won), whole(lost)] for opponent, (won, lost) in data["nim"].items()},
    )


SCORES = Document("scores", Scores, _parse_scores, lambda scores: {"tables": scores.tables})
RECORDS = Document("records", Records, _parse_records, asdict)
