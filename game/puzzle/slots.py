"""The save format of an attempt: the puzzle and its list of changes, which are replayed on load."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from game.engine.storage.document import Document
from game.engine.storage.fields import (
    Data,
    read_amount,
    read_flag,
    read_integer,
    read_integers,
    read_typed,
)
from game.puzzle.model.attempt import Attempt, Change

A = TypeVar("A", bound=Attempt[Any])


@dataclass(frozen=True)
class Slot:
    """A saved attempt. It can be shown in a list without replaying its moves."""

    key: str
    title: str
    progress: str
    played: float  # when the attempt was last opened or changed, in seconds since 1970
    finished: bool
    worth_keeping: bool  # True if the attempt has moves and is not finished
    hints: int
    was_told: bool
    seconds: float
    # `puzzle` and `history` stay as JSON text, so thousands of attempts load and save quickly.
    puzzle: str
    history: str


Slots: TypeAlias = dict[str, Slot]  # the saved attempts, each under its id


class AttemptFormat(Generic[A]):
    """Converts the attempts of one kind of puzzle to and from their saved form.

    `parse` and `dump` only have to handle the puzzle itself, with no moves made.
    """

    def __init__(self, name: str, parse: Callable[[Data], A], dump: Callable[[A], Data]) -> None:
        self.parse_puzzle, self.dump_puzzle = parse, dump
        self.document: Document[Slots] = Document(
            name, dict, _parse_slots, _dump_slots, label=self._rebuild_label, holds_attempts=True
        )

    def make_slot(self, attempt: A, played: float) -> Slot:
        history = {
            "changes": attempt.changes,
            "cursor": attempt.cursor,
            "rounds_counted": attempt.rounds_counted,
            "took_back": attempt.took_back,
        }
        return Slot(
            **_make_label(attempt),
            played=played,
            hints=attempt.hints,
            was_told=attempt.was_told,
            seconds=round(attempt.seconds, 2),
            puzzle=json.dumps(self.dump_puzzle(attempt)),
            history=json.dumps(history),
        )

    def make_unplayed(self, slot: Slot) -> A:
        """Return a new attempt, with no moves, at the same puzzle as the saved attempt `slot`."""
        return self.parse_puzzle(json.loads(slot.puzzle))

    def make_attempt(self, slot: Slot) -> A:
        attempt = self._replay(json.loads(slot.puzzle), json.loads(slot.history))
        attempt.hints, attempt.was_told, attempt.seconds = slot.hints, slot.was_told, slot.seconds
        return attempt

    def _replay(self, puzzle: Data, history: Data) -> A:
        """Build an attempt by replaying its saved changes. An illegal change raises ValueError."""
        attempt = self.parse_puzzle(puzzle)
        for verb, moves in read_typed(history["changes"], list):
            attempt.replay(
                Change(
                    read_typed(verb, str), tuple(read_integers(move, least=-1) for move in moves)
                )
            )
        attempt.cursor = read_integer(history["cursor"], most=len(attempt.changes))
        attempt.rounds_counted = read_integer(history["rounds_counted"])
        attempt.took_back = read_flag(history["took_back"])
        return attempt

    def _rebuild_label(self, puzzle: Data, history: Data) -> Data:
        return _make_label(self._replay(puzzle, history))


def _make_label(attempt: Attempt[Any]) -> Data:
    """Return the fields of `Slot` that are needed to list the attempt without replaying it."""
    return {
        "key": attempt.key,
        "title": attempt.title,
        "progress": attempt.progress,
        "finished": attempt.finished,
        "worth_keeping": bool(attempt.changes) and not attempt.finished,
    }


def _dump_slots(slots: Slots) -> Data:
    return {"attempts": {slot_id: vars(slot) for slot_id, slot in slots.items()}}


def _parse_slots(data: Data) -> Slots:
    return {
        slot_id: Slot(
            key=read_typed(slot["key"], str),
            title=read_typed(slot["title"], str),
            progress=read_typed(slot["progress"], str),
            played=read_amount(slot["played"]),
            finished=read_flag(slot["finished"]),
            worth_keeping=read_flag(slot["worth_keeping"]),
            hints=read_integer(slot["hints"]),
            was_told=read_flag(slot["was_told"]),
            seconds=read_amount(slot["seconds"]),
            puzzle=read_typed(slot["puzzle"], str),
            history=read_typed(slot["history"], str),
        )
        for slot_id, slot in data["attempts"].items()
    }
