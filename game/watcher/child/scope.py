"""The recording of variables and their values."""

from typing import Any

from game.watcher.child.heap import Heap, Tracked, has_a_finalizer, is_data
from game.watcher.model.recording import ProgramRecording
from game.watcher.model.values import LARGEST_NUMBER, History, Value, is_same_value

UNSET = object()


class Scope:
    """The variables of one call, or the global variables, with the history of each."""

    __slots__ = ("containers", "histories", "things")

    def __init__(self, histories: dict[str, History[Value]]) -> None:
        self.histories = histories
        self.things: dict[str, object] = {}
        # The lists, sets, dicts and objects that each variable refers to.
        self.containers: dict[str, list[Tracked]] = {}

    def note(self, name: str, thing: Any, heap: Heap, moment: int, *, is_wanted: bool) -> bool:
        """Record that the variable `name` is now `thing`. Return whether it had a different value.

        A function, a class or a module is recorded only if `is_wanted` is true.
        """
        self.things[name] = value = thing
        if self.containers:
            self.containers.pop(name, None)
        if not (type(thing) is int and abs(thing) < LARGEST_NUMBER):
            if not (is_wanted or is_data(thing)):
                return False
            found: list[Tracked] = []
            value = heap.record_value(thing, found)
            if found:
                self.containers[name] = found
            if value is not thing and has_a_finalizer(type(thing)):
                self.things[name] = UNSET
        history = self.histories.get(name)
        if history is None:
            self.histories[name] = History([moment], [value])
            return False
        if is_same_value(history.values[-1], value):
            return False
        history.moments.append(moment)
        history.values.append(value)
        return True

    def release_objects(self) -> None:
        """Drop the references to the student's objects, so that Python can free them."""
        self.things.clear()
        self.containers.clear()


def take_snapshot(things: dict[str, object]) -> ProgramRecording:
    """Return a recording that has no moments, and has `things` as its global variables."""
    snapshot = ProgramRecording()
    scope, heap = Scope(snapshot.globals), Heap(snapshot.containers, must_release=False)
    for name, thing in things.items():
        if not name.startswith("__"):
            scope.note(name, thing, heap, 0, is_wanted=not name.isidentifier())
    heap.record_changes([each for found in scope.containers.values() for each in found], 0)
    return snapshot
