"""What OopyInvaders keeps: the best scores, and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from game.engine.storage.document import Document
from game.engine.storage.fields import typed, whole
from game.engine.storage.settings import Setting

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


SCORES = Document("scores", Scores, _parse_scores, lambda scores: {"tables": scores.tables})

# For each control, a key's place on the keyboard (its scancode) and its name.
Keys: TypeAlias = Mapping[str, tuple[int, str]]
USUAL_KEYS: Keys = {"left": (4, "A"), "right": (7, "D"), "fire": (44, "Space")}


def _parse_keys(data: Any) -> Keys:
    keys = {}
    for control in USUAL_KEYS:
        place, name = data[control]
        keys[control] = whole(place), typed(name, str)
    return keys


def _parse_initials(data: Any) -> str:
    if len(initials := typed(data, str)) != 3:
        raise ValueError("initials are three characters")
    return initials


def _parse_difficulty(data: Any) -> str:
    if (name := typed(data, str)) not in ("easy", "normal", "hard"):
        raise ValueError("there is no such difficulty")
    return name


KEYS = Setting("keys", USUAL_KEYS, _parse_keys)
INITIALS = Setting("initials", "AAA", _parse_initials)
DIFFICULTY = Setting("difficulty", "normal", _parse_difficulty)
