"""How attempts are saved: the puzzle and the changes, which are replayed through its rules."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from game.engine.storage.document import Data, Document
from game.engine.storage.fields import amount, flag, typed, whole, wholes
from game.puzzle.model.attempt import Attempt, Change

A = TypeVar("A", bound=Attempt[Any])
VERSION_1_PLACES = ("previous", "following", "current")


@dataclass(frozen=True)
class Slot:
    """A saved attempt. Its label is enough to list it, so it is replayed only to be opened."""

    key: str
    title: str
    progress: str
    played: float  # when it was last opened or changed, in seconds since 1970
    finished: bool
    worth_keeping: bool  # after the player has gone on to another
    hints: int
    seconds: float
    puzzle: Data
    history: Data

    @cached_property
    def as_json(self) -> str:
        """Kept, so that saving a full shelf encodes only what has changed."""
        return json.dumps({part.name: getattr(self, part.name) for part in fields(self)})


Slots: TypeAlias = dict[str, Slot]  # by stamp


class AttemptFormat(Generic[A]):
    """All that a puzzle has to say to get a shelf: how to save it with no move made."""

    def __init__(self, name: str, parse: Callable[[Data], A], dump: Callable[[A], Data]) -> None:
        self.parse_puzzle, self.dump_puzzle = parse, dump
        self.document: Document[Slots] = Document(
            name, dict, _parse_slots, _dump_slots, migrations=[self._from_version_1]
        )

    def slot_of(self, attempt: A, played: float) -> Slot:
        # The changes are not copied: any later change replaces this slot before it is written.
        history = {
            "changes": attempt.changes,
            "cursor": attempt.cursor,
            "rounds_counted": attempt.rounds_counted,
            "took_back": attempt.took_back,
        }
        return Slot(
            key=attempt.key,
            title=attempt.title,
            progress=attempt.progress,
            played=played,
            finished=attempt.finished,
            worth_keeping=bool(attempt.changes) and not attempt.finished,
            hints=attempt.hints,
            seconds=round(attempt.seconds, 2),
            puzzle=_as_saved(self.dump_puzzle(attempt)),
            history=history,
        )

    def attempt_of(self, slot: Slot) -> A:
        attempt = self._replayed(slot.puzzle, _as_saved(slot.history))
        attempt.hints, attempt.seconds = slot.hints, slot.seconds
        return attempt

    def _replayed(self, puzzle: Data, history: Data) -> A:
        attempt = self.parse_puzzle(puzzle)
        for verb, moves in typed(history["changes"], list):
            attempt.replay(
                Change(typed(verb, str), tuple(wholes(move, least=-1) for move in moves))
            )
        attempt.cursor = whole(history["cursor"], most=len(attempt.changes))
        attempt.rounds_counted = whole(history["rounds_counted"])
        attempt.took_back = flag(history.get("took_back", False))
        return attempt

    def _from_version_1(self, data: Data) -> Data:
        """Undo and redo could reach two more attempts. Both go on the shelf, played in or not."""
        slots = {}
        for order, place in enumerate(VERSION_1_PLACES):
            if place in data or place == "current":
                old = data[place]
                attempt = self._replayed(
                    old, old | {"rounds_counted": 1 if flag(old["counted"]) else 0}
                )
                attempt.hints, attempt.seconds = whole(old["hints"]), amount(old.get("seconds", 0))
                slots[place] = self.slot_of(attempt, played=order)
                if place != "current" and not attempt.finished:
                    slots[place] = replace(slots[place], worth_keeping=True)
        return {"attempts": {stamp: json.loads(slot.as_json) for stamp, slot in slots.items()}}


def _as_saved(data: Data) -> Data:
    """With lists for tuples, and so on, as it would come back from a file."""
    saved: Data = json.loads(json.dumps(data))
    return saved


def _dump_slots(slots: Slots) -> str:
    attempts = ", ".join(f"{json.dumps(stamp)}: {slot.as_json}" for stamp, slot in slots.items())
    return f'{{"attempts": {{{attempts}}}}}'


def _parse_slots(data: Data) -> Slots:
    return {
        stamp: Slot(
            key=typed(slot["key"], str),
            title=typed(slot["title"], str),
            progress=typed(slot["progress"], str),
            played=amount(slot["played"]),
            finished=flag(slot["finished"]),
            worth_keeping=flag(slot["worth_keeping"]),
            hints=whole(slot["hints"]),
            seconds=amount(slot["seconds"]),
            puzzle=typed(slot["puzzle"], dict),
            history=typed(slot["history"], dict),
        )
        for stamp, slot in data["attempts"].items()
    }
