"""Migrations, which upgrade old save files. No other module knows the old formats.

A migration turns the JSON of one version into the JSON of the next version. It must never use the
app's classes, because those classes may change later.
"""

import contextlib
import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from game.engine.storage.fields import Data, read_flag


class Sources(NamedTuple):
    """What a function that upgrades a save file may use, besides the data of that file."""

    other_file: Callable[[str], Data]  # reads another save file by name; {} if it is missing
    # Replays a puzzle's saved moves, and returns details such as the title and the progress.
    label: Callable[[Data, Data], Data]


Migration: TypeAlias = Callable[[Data, Sources], Data]


def _upgrade_attempts_to_2(data: Data, sources: Sources) -> Data:
    """Upgrade a puzzle's saved attempts from version 1 to 2.

    Version 1 had the current attempt, and two more that undo and redo could reach. All three are
    kept, even those that have no moves.
    """
    slots = {}
    for order, place in enumerate(("previous", "following", "current")):
        if place in data or place == "current":
            puzzle = dict(data[place])
            history = {name: puzzle.pop(name) for name in ("changes", "cursor")}
            history["rounds_counted"] = int(read_flag(puzzle.pop("counted")))
            slot = {"hints": puzzle.pop("hints"), "seconds": puzzle.pop("seconds", 0)}
            slot |= sources.label(puzzle, _upgrade_history_to_3(history))
            if place != "current":
                slot["worth_keeping"] = not slot["finished"]
            slots[place] = slot | {"played": order, "puzzle": puzzle, "history": history}
    return {"attempts": slots}


def _upgrade_history_to_3(history: Data) -> Data:
    return {"took_back": False, **history}


def _upgrade_attempts_to_3(data: Data, sources: Sources) -> Data:
    for slot in data["attempts"].values():
        slot["was_told"] = bool(slot["hints"])
        slot["puzzle"] = json.dumps(slot["puzzle"])
        slot["history"] = json.dumps(_upgrade_history_to_3(slot["history"]))
    return data


def _upgrade_rectangula_records_to_2(shared: Data, sources: Sources) -> Data:
    """Upgrade Rectangula's records from version 1 to 2.

    Version 1 kept a board's hint count, and whether its answer was seen, only in the saved attempt.
    Version 2 has both in the records.
    """
    shelf, known = sources.other_file("rectangula"), {}
    # Skip rectangula.json if it is from a newer version, or damaged.
    with contextlib.suppress(ValueError, TypeError, LookupError):
        for slot in _upgrade_attempts_to_2(shelf, sources)["attempts"].values():
            answer_seen = slot["finished"] or slot["history"]["rounds_counted"] > 0
            if answer_seen or slot["hints"]:
                known[slot["key"]] = [slot["hints"], answer_seen]
    return {"times": shared["times"], "known": known, "recent": {}, "solved": {}}


def _upgrade_rectangula_records_to_3(data: Data, sources: Sources) -> Data:
    """Upgrade Rectangula's records to version 3: a best time means at least one solved board."""
    return data | {"solved": dict.fromkeys(data["times"], 1) | data["solved"]}


def _upgrade_scores_to_2(data: Data, sources: Sources) -> Data:
    """Upgrade the score tables from version 1 to 2, which gives them new names.

    An old name was `[campaign|practice] DIFFICULTY [pair]`. Campaign and practice games had
    different scoring rules then, so their modes get the prefix `old-`.
    """
    tables = {}
    for name, table in data["tables"].items():
        mode, _, difficulty = name.removesuffix(" pair").rpartition(" ")
        mode = f"old-{mode}" if mode else "classic"
        tables[f"{mode} {difficulty} {2 if name.endswith(' pair') else 1}"] = table
    return {"tables": tables}


# For each ship upgrade of version 1, the most similar kind of ship upgrade in version 2.
NEAREST_LINES = {
    "twin gun": "rapid", "rapid fire": "rapid", "pierce": "lance", "heavy shot": "lance",
    "railgun": "lance", "side guns": "wings", "seeker": "seeker", "shrapnel": "shrapnel",
    "wingman": "drones", "plating": "drones", "mason": "shrapnel", "thrusters": "engine",
    "magnet": "engine", "jammer": "engine", "shipyard": "drones",
}  # fmt: skip


def _upgrade_campaign_to_2(data: Data, sources: Sources) -> Data:
    """Upgrade saved campaigns from version 1 to 2.

    Each old ship upgrade becomes one level of the most similar new kind. No kind gets more than
    three levels.
    """
    for run in data["runs"].values():
        run[3] = [
            [points, lives, [NEAREST_LINES[name] for name in held], "arrow", 0, 1, [0] * 6]
            for points, lives, held in run[3]
        ]
        run.append("")
    return data


def _upgrade_campaign_to_3(data: Data, sources: Sources) -> Data:
    """Upgrade saved campaigns to version 3, which adds the `interlude` field.

    The field is empty, because version 2 saved a campaign only at the start of a wave of enemies.
    """
    for run in data["runs"].values():
        run.append("")
    return data


# The upgrade functions for every file of saved attempts at a puzzle.
FOR_ATTEMPTS: Sequence[Migration] = (_upgrade_attempts_to_2, _upgrade_attempts_to_3)
# The upgrade functions for one file each, by its name. They run after any in `FOR_ATTEMPTS`.
BY_FILE: Mapping[str, Sequence[Migration]] = {
    # Version 4 changes no data. It adds kinds of move that an older app would report as damage.
    "rectangula": (lambda data, sources: data,),
    "rectangula-records": (_upgrade_rectangula_records_to_2, _upgrade_rectangula_records_to_3),
    "knight-records": (lambda shared, sources: {"tours": shared["tours"]},),
    "nim-records": (lambda shared, sources: {"games": shared["nim"]},),
    "scores": (_upgrade_scores_to_2,),
    "invaders-campaign": (_upgrade_campaign_to_2, _upgrade_campaign_to_3),
}
# In version 1, these three files were one file, records.json. If one of the three is missing,
# records.json is read instead.
FORMER_FILES = dict.fromkeys(("rectangula-records", "knight-records", "nim-records"), "records")
EMPTY_FORMER_FILE = b'{"version": 1, "times": {}, "tours": [], "nim": {}}'
