"""Every older form of a save file, and the steps from it to today's. No other file knows them.

A step turns the JSON of one version into that of the next. It must never use today's classes,
since those change.
"""

import contextlib
import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from game.engine.storage.fields import Data, flag


class Sources(NamedTuple):
    """What a step may use besides its own file."""

    other_file: Callable[[str], Data]  # by name; empty if there is none
    label: Callable[[Data, Data], Data]  # replays a puzzle and its history, to describe them


Migration: TypeAlias = Callable[[Data, Sources], Data]


def _attempts_to_2(data: Data, sources: Sources) -> Data:
    """Undo and redo could reach two more attempts. Both go on the shelf, played in or not."""
    slots = {}
    for order, place in enumerate(("previous", "following", "current")):
        if place in data or place == "current":
            puzzle = dict(data[place])
            history = {name: puzzle.pop(name) for name in ("changes", "cursor")}
            history["rounds_counted"] = int(flag(puzzle.pop("counted")))
            slot = {"hints": puzzle.pop("hints"), "seconds": puzzle.pop("seconds", 0)}
            slot |= sources.label(puzzle, _history_to_3(history))
            if place != "current":
                slot["worth_keeping"] = not slot["finished"]
            slots[place] = slot | {"played": order, "puzzle": puzzle, "history": history}
    return {"attempts": slots}


def _history_to_3(history: Data) -> Data:
    return {"took_back": False, **history}


def _attempts_to_3(data: Data, sources: Sources) -> Data:
    for slot in data["attempts"].values():
        slot["was_told"] = bool(slot["hints"])
        slot["puzzle"] = json.dumps(slot["puzzle"])
        slot["history"] = json.dumps(_history_to_3(slot["history"]))
    return data


def _rectangula_records_to_2(shared: Data, sources: Sources) -> Data:
    """What was known of a board was kept only in its attempt."""
    shelf, known = sources.other_file("rectangula"), {}
    with contextlib.suppress(ValueError, TypeError, LookupError):  # it is newer, or damaged
        for slot in _attempts_to_2(shelf, sources)["attempts"].values():
            answer_seen = slot["finished"] or slot["history"]["rounds_counted"] > 0
            if answer_seen or slot["hints"]:
                known[slot["key"]] = [slot["hints"], answer_seen]
    return {"times": shared["times"], "known": known, "recent": {}, "solved": {}}


def _rectangula_records_to_3(data: Data, sources: Sources) -> Data:
    """A best time shows at least one solve."""
    return data | {"solved": dict.fromkeys(data["times"], 1) | data["solved"]}


def _scores_to_2(data: Data, sources: Sources) -> Data:
    """A name was `[campaign|practice] DIFFICULTY [pair]`. Those two were scored by other rules."""
    tables = {}
    for name, table in data["tables"].items():
        mode, _, difficulty = name.removesuffix(" pair").rpartition(" ")
        mode = f"old-{mode}" if mode else "classic"
        tables[f"{mode} {difficulty} {2 if name.endswith(' pair') else 1}"] = table
    return {"tables": tables}


NEAREST_LINES = {
    "twin gun": "rapid", "rapid fire": "rapid", "pierce": "lance", "heavy shot": "lance",
    "railgun": "lance", "side guns": "wings", "seeker": "seeker", "shrapnel": "shrapnel",
    "wingman": "drones", "plating": "drones", "mason": "shrapnel", "thrusters": "engine",
    "magnet": "engine", "jammer": "engine", "shipyard": "drones",
}  # fmt: skip


def _campaign_to_2(data: Data, sources: Sources) -> Data:
    """Each upgrade becomes a level of the nearest weapon line. No line gets more than three."""
    for run in data["runs"].values():
        run[3] = [
            [points, lives, [NEAREST_LINES[name] for name in held], "arrow", 0, 1, [0] * 6]
            for points, lives, held in run[3]
        ]
        run.append("")
    return data


def _campaign_to_3(data: Data, sources: Sources) -> Data:
    """A run was saved only at the start of a wave, so it has no interlude."""
    for run in data["runs"].values():
        run.append("")
    return data


OF_ATTEMPTS: Sequence[Migration] = (_attempts_to_2, _attempts_to_3)
BY_FILE: Mapping[str, Sequence[Migration]] = {  # for a shelf, these come after those
    "rectangula": (lambda data, sources: data,),  # 4 only adds verbs, which 3 would call damage
    "rectangula-records": (_rectangula_records_to_2, _rectangula_records_to_3),
    "knight-records": (lambda shared, sources: {"tours": shared["tours"]},),
    "nim-records": (lambda shared, sources: {"games": shared["nim"]},),
    "scores": (_scores_to_2,),
    "invaders-campaign": (_campaign_to_2, _campaign_to_3),
}
# In version 1 these were one file, which is read if the file of that name is missing.
FORMER_FILES = dict.fromkeys(("rectangula-records", "knight-records", "nim-records"), "records")
EMPTY_FORMER_FILE = b'{"version": 1, "times": {}, "tours": [], "nim": {}}'
