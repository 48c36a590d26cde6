"""What OopyInvaders keeps: the best scores, the campaign's progress, and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple, TypeAlias

from game.engine.storage.document import Document
from game.engine.storage.fields import flag, texts, typed, whole
from game.engine.storage.settings import Setting
from game.invaders.model.checkpoint import BONUS_STAGE, ENDING, Checkpoint, Pilot
from game.invaders.model.ships import SHIPS
from game.invaders.model.tally import Count
from game.invaders.model.upgrades import TOP_LEVEL, UPGRADES

BEST_SHOWN = 10  # all are kept


class HighScore(NamedTuple):
    points: int
    wave: int
    initials: str
    game: str  # tells one game from another, so that its initials can be changed


class TableKey(NamedTuple):
    # "campaign", "practice", "classic", "daily-" and a date, or for the rules of version 2
    # "old-campaign" or "old-practice"
    mode: str
    difficulty: str
    players: int

    @property
    def name(self) -> str:
        kind, _, rest = self.mode.partition("-")
        return f"{rest}, old rules" if kind == "old" else f"{kind} {rest}".strip()


@dataclass
class Scores:
    tables: dict[TableKey, list[HighScore]] = field(default_factory=dict)  # best first

    def table(self, key: TableKey) -> list[HighScore]:
        return self.tables.get(key, [])[:BEST_SHOWN]

    def best(self, key: TableKey) -> int:
        return max((score.points for score in self.table(key)), default=0)

    def enter(self, key: TableKey, score: HighScore) -> None:
        entries = {entry.game: entry for entry in self.tables.get(key, [])}
        # A resumed run is back at the start of its wave, but keeps what it had scored.
        best = max(score, entries.get(score.game, score), key=lambda entry: entry.points)
        entries[score.game] = best._replace(initials=score.initials)
        self.tables[key] = sorted(entries.values(), key=lambda entry: -entry.points)


def _parse_scores(data: Any) -> Scores:
    scores = Scores()
    for name, table in data["tables"].items():
        mode, difficulty, players = typed(name, str).split()
        key = TableKey(mode, difficulty, int(players))
        entries = [
            HighScore(whole(points), whole(wave), typed(initials, str)[:3], typed(game, str))
            for points, wave, initials, game in typed(table, list)
        ]
        scores.tables[key] = sorted(entries, key=lambda entry: -entry.points)
    return scores


def _dump_scores(scores: Scores) -> Any:
    return {"tables": {" ".join(map(str, key)): table for key, table in scores.tables.items()}}


SCORES = Document("scores", Scores, _parse_scores, _dump_scores)


@dataclass
class Progress:
    furthest_wave: int = 1  # past the last one, the ending has been seen
    runs: dict[str, Checkpoint] = field(default_factory=dict)  # by game id, the latest last

    def keep(self, game: str, run: Checkpoint) -> None:
        self.runs.pop(game, None)
        self.runs[game] = run

    def listed(self) -> dict[str, Checkpoint]:
        """The live runs and then the lost ones, each with the latest first."""
        latest_first = reversed(self.runs.items())
        return dict(sorted(latest_first, key=lambda item: item[1].is_lost))

    def to_resume(self) -> str:
        """The id of the latest run that is still ranked, if there is one."""
        return next((game for game, run in self.listed().items() if not run.practice), "")

    def reach(self, wave: int) -> None:
        self.furthest_wave = max(self.furthest_wave, wave)


def _parse_pilot(
    points: Any, lives: Any, held: Any, ship: Any, links: Any, specials: Any, sector: Any
) -> Pilot:
    upgrades = texts(held)
    if not all(name in UPGRADES and upgrades.count(name) <= TOP_LEVEL for name in upgrades):
        raise ValueError("there is no such upgrade")
    return Pilot(
        whole(points),
        whole(lives, most=9),
        upgrades,
        _parse_ship(ship),
        whole(links),
        whole(specials, most=9),
        Count(*map(whole, sector)),
    )


def _parse_run(
    difficulty: Any,
    seed: Any,
    wave: Any,
    pilots: Any,
    practice: Any,
    retries: Any,
    day: Any,
    interlude: Any,
) -> Checkpoint:
    crew = tuple(_parse_pilot(*pilot) for pilot in pilots)
    if len(crew) > 2 or not any(pilot.lives for pilot in crew):
        raise ValueError("a run has one or two pilots, and a life")
    if interlude not in ("", BONUS_STAGE, ENDING):
        raise ValueError("there is no such interlude")
    return Checkpoint(
        _parse_difficulty(difficulty),
        typed(seed, int),
        whole(wave, 2 if interlude else 1, 9999),
        crew,
        flag(practice),
        whole(retries),
        typed(day, str) and date.fromisoformat(day).isoformat(),
        interlude,
    )


def _parse_progress(data: Any) -> Progress:
    runs = {game: _parse_run(*run) for game, run in data["runs"].items()}
    return Progress(whole(data["furthest_wave"], 1), runs)


PROGRESS = Document("invaders-campaign", Progress, _parse_progress, vars)

# For each control, a key's place on the keyboard (its scancode) and its name.
Keys: TypeAlias = Mapping[str, tuple[int, str]]
USUAL_KEYS: Keys = {
    "left": (4, "A"),
    "right": (7, "D"),
    "fire": (44, "Space"),
    "special": (22, "S"),
}
SPARE_KEYS = ((22, "S"), (26, "W"), (20, "Q"), (8, "E"))


def _parse_keys(data: Any) -> Keys:
    """A missing key gets one that is free."""
    keys, taken = {}, [place for place, _ in typed(data, dict).values()]
    for control, usual in USUAL_KEYS.items():
        free = (key for key in (usual, *SPARE_KEYS) if key[0] not in taken)
        place, name = data[control] if control in data else next(free, usual)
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


def _parse_ship(data: Any) -> str:
    return SHIPS[typed(data, str)].name


SHIP = Setting("ship", "arrow", _parse_ship)
KEYS = Setting("keys", USUAL_KEYS, _parse_keys)
INITIALS = Setting("initials", "YOU", _parse_initials)  # until the player has signed a score
DIFFICULTY = Setting("difficulty", "normal", _parse_difficulty)
