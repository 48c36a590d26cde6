"""The one shelf: every attempt that has been begun, until it is finished or thrown away.

An attempt gets a new *slot id* with every change, and its slot replaces only the one with its old
id. So if two windows play on from the same slot, both results stay; and a window that only
lets its clock run cannot put back what another has moved on from.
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
    def __init__(self, store: Store, form: AttemptFormat[A]) -> None:
        self._store, self._form, self._document = store, form, form.document

    def slots(self) -> Slots:
        """What is on the shelf now, the latest first."""
        return _latest_first(self._store.reload(self._document))

    def unfinished(self) -> Slots:
        """Those of the slots that have been played in."""
        return {slot_id: slot for slot_id, slot in self.slots().items() if slot.worth_keeping}

    def open_latest(self, first: Callable[[], A]) -> A:
        """The attempt that was last played, or else a newcomer's."""
        for slot_id in self.slots():
            if attempt := self.take(slot_id):
                return attempt
        attempt = first()
        self.put(attempt)
        return attempt

    def open(self, fresh: A, key_start: str = "") -> A:
        """Carry on the same puzzle, or one whose key starts so; or else begin the fresh one."""
        played_first = sorted(self.slots().items(), key=lambda item: not item[1].worth_keeping)
        for slot_id, slot in played_first:
            alike = bool(key_start) and slot.worth_keeping and slot.key.startswith(key_start)
            wanted = (slot.key == fresh.key or alike) and not slot.finished
            if wanted and (attempt := self.take(slot_id)):
                return attempt
        self.put(fresh)
        return fresh

    def begin_again(self, attempt: A) -> A:
        """A new attempt at the same puzzle."""
        fresh = self._form.unplayed(self._form.slot_of(attempt, played=0))
        self.put(fresh)
        return fresh

    def take(self, slot_id: str) -> A | None:
        """Open a slot, which becomes the latest. None: it has gone, or it is damaged."""
        slot = self._store.load(self._document).get(slot_id)
        if slot is None:
            return None
        try:
            attempt = self._form.attempt_of(slot)
        except DAMAGE:
            self._set_aside(slot_id, slot)
            return None
        attempt.slot_id, now = slot_id, self._now()

        def bring_forward(slots: Slots) -> None:
            if slot_id in slots:
                slots[slot_id] = replace(slots[slot_id], played=now)

        self._change(bring_forward)
        return attempt

    def put(self, attempt: A) -> None:
        """Save an attempt whose position or history has changed."""
        old, new = attempt.slot_id, secrets.token_hex(6)
        slot = self._form.slot_of(attempt, self._now())
        attempt.slot_id = new

        def replace_slot(slots: Slots) -> None:
            slots.pop(old, None)
            slots[new] = slot

        self._change(replace_slot)

    def touch(self, attempt: A) -> None:
        """Save an attempt's clock and its count of help, which can only grow."""
        slot_id, mine = attempt.slot_id, self._form.slot_of(attempt, played=0)

        def catch_up(slots: Slots) -> None:
            if theirs := slots.get(slot_id):
                slots[slot_id] = replace(
                    theirs,
                    title=mine.title,
                    puzzle=mine.puzzle,
                    hints=max(mine.hints, theirs.hints),
                    was_told=mine.was_told or theirs.was_told,
                    seconds=max(mine.seconds, theirs.seconds),
                )

        self._change(catch_up)

    def throw_away(self, slot_id: str) -> None:
        self._change(lambda slots: slots.pop(slot_id, None))

    def _now(self) -> float:
        """Later than every slot, even if the clock has been put back."""
        slots = self._store.load(self._document).values()
        return max([time.time(), *(slot.played + 0.001 for slot in slots)])

    def _change(self, edit: Callable[[Slots], object]) -> None:
        def edit_and_tidy(slots: Slots) -> None:
            edit(slots)
            _drop_unplayed(slots)

        self._store.change(self._document, edit_and_tidy)

    def _set_aside(self, slot_id: str, slot: Slot) -> None:
        copy = self._store.keep_a_copy(self._document)
        where = f"It is set aside in {copy}." if copy else "It is left as it is."
        self._store.tell(f"The saved game “{slot.title}” is damaged. {where}")
        if copy:
            self.throw_away(slot_id)


def _latest_first(slots: Slots) -> Slots:
    return dict(sorted(slots.items(), key=lambda item: -item[1].played))


def _drop_unplayed(slots: Slots) -> None:
    """One that is finished, or has no move, stays only while it is the latest."""
    latest = max(slots, key=lambda slot_id: slots[slot_id].played, default=None)
    for slot_id in [slot_id for slot_id, slot in slots.items() if not slot.worth_keeping]:
        if slot_id != latest:
            del slots[slot_id]
