"""The saved data of OopyInvaders: high scores, campaign progress and settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple, TypeAlias

from game.engine.storage.document import Document
from game.engine.storage.fields import read_flag, read_integer, read_texts, read_typed
from game.engine.storage.settings import Setting
from game.invaders.model.checkpoint import BONUS_STAGE, ENDING, Checkpoint, Pilot
from game.invaders.model.ships import SHIPS
from game.invaders.model.tally import Count
from game.invaders.model.upgrades import TOP_LEVEL, UPGRADES

BEST_SHOWN = 10  # the number of scores shown in a table; the file keeps every score


class HighScore(NamedTuple):
    """One entry in a table of high scores."""

    points: int
    wave: int
    initials: str
    game: str  # the game's unique id, so that this entry can be updated later


class TableKey(NamedTuple):
    """The key of one table of high scores. Each mode, difficulty and player count has a table."""

    # The mode is "campaign", "practice", "classic", or "daily-" and a date. For scores from
    # version 2 of the rules, the mode is "old-campaign" or "old-practice".
    mode: str
    difficulty: str
    players: int

    @property
    def name(self) -> str:
        kind, _, rest = self.mode.partition("-")
        return f"{rest}, old rules" if kind == "old" else f"{kind} {rest}".strip()


@dataclass
class Scores:
    """All the tables of high scores."""

    # Each table is sorted, with the best score first.
    tables: dict[TableKey, list[HighScore]] = field(default_factory=dict)

    def table(self, key: TableKey) -> list[HighScore]:
        return self.tables.get(key, [])[:BEST_SHOWN]

    def best(self, key: TableKey) -> int:
        return max((score.points for score in self.table(key)), default=0)

    def enter(self, key: TableKey, score: HighScore) -> None:
        """Add `score` to a table, or update the entry that the same game already has."""
        entries = {entry.game: entry for entry in self.tables.get(key, [])}
        # Keep the higher score, because a resumed game restarts its wave with fewer points.
        best = max(score, entries.get(score.game, score), key=lambda entry: entry.points)
        entries[score.game] = best._replace(initials=score.initials)
        self.tables[key] = sorted(entries.values(), key=lambda entry: -entry.points)


def _parse_scores(data: Any) -> Scores:
    scores = Scores()
    for name, table in data["tables"].items():
        mode, difficulty, players = read_typed(name, str).split()
        key = TableKey(mode, difficulty, int(players))
        entries = [
            HighScore(
                read_integer(points),
                read_integer(wave),
                read_typed(initials, str)[:3],
                read_typed(game, str),
            )
            for points, wave, initials, game in read_typed(table, list)
        ]
        scores.tables[key] = sorted(entries, key=lambda entry: -entry.points)
    return scores


def _dump_scores(scores: Scores) -> Any:
    return {"tables": {" ".join(map(str, key)): table for key, table in scores.tables.items()}}


SCORES = Document("scores", Scores, _parse_scores, _dump_scores)


@dataclass
class Progress:
    """The player's progress in the campaign: the furthest wave reached, and the saved games."""

    furthest_wave: int = 1  # a number past the last wave means that the campaign was finished
    # The saved games, oldest first. Each key is the id of a game.
    runs: dict[str, Checkpoint] = field(default_factory=dict)

    def keep(self, game: str, run: Checkpoint) -> None:
        """Store `run` as the newest saved game, with the id `game`."""
        self.runs.pop(game, None)
        self.runs[game] = run

    def list_runs(self) -> dict[str, Checkpoint]:
        """Return the saved games, newest first. Those that ended in a game over come last."""
        latest_first = reversed(self.runs.items())
        return dict(sorted(latest_first, key=lambda item: item[1].is_lost))

    def find_run_to_resume(self) -> str:
        """Return the id of the newest saved game that is not practice, or "" if there is none."""
        return next((game for game, run in self.list_runs().items() if not run.practice), "")

    def reach(self, wave: int) -> None:
        self.furthest_wave = max(self.furthest_wave, wave)


def _parse_pilot(
    points: Any, lives: Any, held: Any, ship: Any, links: Any, specials: Any, sector: Any
) -> Pilot:
    upgrades = read_texts(held)
    if not all(name in UPGRADES and upgrades.count(name) <= TOP_LEVEL for name in upgrades):
        raise ValueError("there is no such upgrade")
    return Pilot(
        read_integer(points),
        read_integer(lives, most=9),
        upgrades,
        _parse_ship(ship),
        read_integer(links),
        read_integer(specials, most=9),
        Count(*map(read_integer, sector)),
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
        read_typed(seed, int),
        read_integer(wave, 2 if interlude else 1, 9999),
        crew,
        read_flag(practice),
        read_integer(retries),
        read_typed(day, str) and date.fromisoformat(day).isoformat(),
        interlude,
    )


def _parse_progress(data: Any) -> Progress:
    runs = {game: _parse_run(*run) for game, run in data["runs"].items()}
    return Progress(read_integer(data["furthest_wave"], 1), runs)


PROGRESS = Document("invaders-campaign", Progress, _parse_progress, vars)

# For each control, the scancode (the position on the keyboard) and the name of its key.
Keys: TypeAlias = Mapping[str, tuple[int, str]]
DEFAULT_KEYS: Keys = {
    "left": (4, "A"),
    "right": (7, "D"),
    "fire": (44, "Space"),
    "special": (22, "S"),
}
SPARE_KEYS = ((22, "S"), (26, "W"), (20, "Q"), (8, "E"))


def _parse_keys(data: Any) -> Keys:
    """Parse the saved keys. A control with no saved key gets a key that is not in use."""
    keys, taken = {}, [place for place, _ in read_typed(data, dict).values()]
    for control, usual in DEFAULT_KEYS.items():
        free = (key for key in (usual, *SPARE_KEYS) if key[0] not in taken)
        place, name = data[control] if control in data else next(free, usual)
        keys[control] = read_integer(place), read_typed(name, str)
    return keys


def _parse_initials(data: Any) -> str:
    if len(initials := read_typed(data, str)) != 3:
        raise ValueError("initials are three characters")
    return initials


def _parse_difficulty(data: Any) -> str:
    if (name := read_typed(data, str)) not in ("easy", "normal", "hard"):
        raise ValueError("there is no such difficulty")
    return name


def _parse_ship(data: Any) -> str:
    return SHIPS[read_typed(data, str)].name


SHIP = Setting("ship", "arrow", _parse_ship)
KEYS = Setting("keys", DEFAULT_KEYS, _parse_keys)
INITIALS = Setting("initials", "YOU", _parse_initials)  # "YOU" until the player types initials
DIFFICULTY = Setting("difficulty", "normal", _parse_difficulty)
