"""The *shelf* stores each attempt at a puzzle until it is finished or deleted.

A saved attempt is a `Slot`. An attempt gets a new id with every change, and the new `Slot` replaces
only the one with the old id. So if two windows continue the same saved attempt, both results are
kept. Also, a window that only saves the playing time cannot overwrite another window's moves.
"""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from game.engine.storage.document import DAMAGE
from game.engine.storage.store import Store
from game.puzzle.model.attempt import Attempt
from game.puzzle.slots import AttemptFormat, Slot, Slots

A = TypeVar("A", bound=Attempt[Any])


class Shelf(Generic[A]):
    """The saved attempts of one kind of puzzle."""

    def __init__(self, store: Store, save_format: AttemptFormat[A]) -> None:
        self._store, self._format, self._document = store, save_format, save_format.document

    def slots(self) -> Slots:
        """Read the save file again, and return all saved attempts, the most recent first."""
        return _sort_latest_first(self._store.reload(self._document))

    def unfinished(self) -> Slots:
        """Return the saved attempts that have at least one move and are not finished."""
        return {slot_id: slot for slot_id, slot in self.slots().items() if slot.worth_keeping}

    def open_latest(self, first: Callable[[], A]) -> A:
        """Return the attempt that was played last. If there is none, save and return `first()`."""
        for slot_id in self.slots():
            if attempt := self.take(slot_id):
                return attempt
        attempt = first()
        self.put(attempt)
        return attempt

    def open(self, fresh: A, key_start: str = "") -> A:
        """Return an unfinished saved attempt at the same puzzle as the new attempt `fresh`.

        A saved attempt also matches if it has moves and its key begins with `key_start`. If
        nothing matches, save and return `fresh`.
        """
        played_first = sorted(self.slots().items(), key=lambda item: not item[1].worth_keeping)
        for slot_id, slot in played_first:
            is_similar = bool(key_start) and slot.worth_keeping and slot.key.startswith(key_start)
            wanted = (slot.key == fresh.key or is_similar) and not slot.finished
            if wanted and (attempt := self.take(slot_id)):
                return attempt
        self.put(fresh)
        return fresh

    def begin_again(self, attempt: A) -> A:
        """Save and return a new attempt at the same puzzle, with no moves."""
        fresh = self._format.make_unplayed(self._format.make_slot(attempt, played=0))
        self.put(fresh)
        return fresh

    def take(self, slot_id: str) -> A | None:
        """Load a saved attempt, and make it the most recent. Return None if missing or damaged."""
        slot = self._store.load(self._document).get(slot_id)
        if slot is None:
            return None
        try:
            attempt = self._format.make_attempt(slot)
        except DAMAGE:
            self._remove_damaged(slot_id, slot)
            return None
        attempt.slot_id, now = slot_id, self._now()

        def make_latest(slots: Slots) -> None:
            if slot_id in slots:
                slots[slot_id] = replace(slots[slot_id], played=now)

        self._change(make_latest)
        return attempt

    def put(self, attempt: A) -> None:
        """Save an attempt whose position or history has changed."""
        old, new = attempt.slot_id, secrets.token_hex(6)
        slot = self._format.make_slot(attempt, self._now())
        attempt.slot_id = new

        def replace_slot(slots: Slots) -> None:
            slots.pop(old, None)
            slots[new] = slot

        self._change(replace_slot)

    def touch(self, attempt: A) -> None:
        """Save an attempt's time and hint count, but not its moves. Neither number can decrease."""
        slot_id, current = attempt.slot_id, self._format.make_slot(attempt, played=0)

        def update_slot(slots: Slots) -> None:
            if saved := slots.get(slot_id):
                slots[slot_id] = replace(
                    saved,
                    title=current.title,
                    puzzle=current.puzzle,
                    hints=max(current.hints, saved.hints),
                    was_told=current.was_told or saved.was_told,
                    seconds=max(current.seconds, saved.seconds),
                )

        self._change(update_slot)

    def delete(self, slot_id: str) -> None:
        self._change(lambda slots: slots.pop(slot_id, None))

    def _now(self) -> float:
        """Return the current time, but later than every saved time, in case the clock changed."""
        slots = self._store.load(self._document).values()
        return max([time.time(), *(slot.played + 0.001 for slot in slots)])

    def _change(self, edit: Callable[[Slots], object]) -> None:
        def edit_and_tidy(slots: Slots) -> None:
            edit(slots)
            _drop_unplayed(slots)

        self._store.change(self._document, edit_and_tidy)

    def _remove_damaged(self, slot_id: str, slot: Slot) -> None:
        """Copy the save file and tell the player. If that worked, delete the damaged attempt."""
        copy = self._store.keep_a_copy(self._document)
        where = f"A copy is in {copy}." if copy else "It is left as it is."
        self._store.tell(f"The saved game “{slot.title}” is damaged. {where}")
        if copy:
            self.delete(slot_id)


def _sort_latest_first(slots: Slots) -> Slots:
    return dict(sorted(slots.items(), key=lambda item: -item[1].played))


def _drop_unplayed(slots: Slots) -> None:
    """Delete the saved attempts that are finished or have no moves, except the most recent one."""
    latest = max(slots, key=lambda slot_id: slots[slot_id].played, default=None)
    for slot_id in [slot_id for slot_id, slot in slots.items() if not slot.worth_keeping]:
        if slot_id != latest:
            del slots[slot_id]
