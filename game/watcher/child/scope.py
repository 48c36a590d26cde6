"""Records the values of a set of variables."""

from typing import Any

from game.watcher.child.heap import Heap, Watched, has_a_finalizer, is_data
from game.watcher.model.recording import ProgramRecording
from game.watcher.model.values import LARGEST_NUMBER, History, Value, is_same_value

UNSET = object()


class Scope:
    """Variables, each as it was last seen."""

    __slots__ = ("containers", "histories", "things")

    def __init__(self, histories: dict[str, History[Value]]) -> None:
        self.histories = histories
        self.things: dict[str, object] = {}
        self.containers: dict[str, list[Watched]] = {}  # of the variables that have any

    def note(self, name: str, thing: Any, heap: Heap, moment: int, *, is_wanted: bool) -> bool:
        """Return whether it had another value before. A function is noted only if `is_wanted`."""
        self.things[name] = value = thing
        if self.containers:
            self.containers.pop(name, None)
        if not (type(thing) is int and abs(thing) < LARGEST_NUMBER):
            if not (is_wanted or is_data(thing)):
                return False
            found: list[Watched] = []
            value = heap.value_of(thing, found)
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

    def let_go(self) -> None:
        self.things.clear()
        self.containers.clear()


def take_snapshot(things: dict[str, object]) -> ProgramRecording:
    """A recording with no moments, with these things as its global variables."""
    snapshot = ProgramRecording()
    scope, heap = Scope(snapshot.globals), Heap(snapshot.containers, lets_go=False)
    for name, thing in things.items():
        if not name.startswith("__"):
            scope.note(name, thing, heap, 0, is_wanted=not name.isidentifier())
    heap.look([each for found in scope.containers.values() for each in found], 0)
    return snapshot
