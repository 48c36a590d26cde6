"""The variables that a call can reach, in which its search may keep its placements."""

from collections import deque
from typing import NamedTuple

from game.watcher.model.board.readings import Contents
from game.watcher.model.recording import Call, Function, Recording
from game.watcher.model.values import Ref, Shape, Value

LONGEST_PATH = 3


class Variable(NamedTuple):
    owner: Function | None  # None: it is a global
    names: tuple[str, ...]  # the variable, and then attributes

    def __str__(self) -> str:
        return ".".join(self.names)

    def value(self, recording: Recording, call: Call, moment: int) -> Value:
        histories = recording.globals
        if self.owner:
            owners = (c for c in (call,) if c.function is self.owner)
            found = next(owners, None) or next(
                (c for c in recording.ancestors(call) if c.function is self.owner), None
            )
            histories = found.variables if found else {}
        first, *attributes = self.names
        value = histories[first].at(moment, None) if first in histories else None
        for name in attributes:
            value = recording.memory(moment).attributes(value).get(name)
        return value

    def contents(self, recording: Recording, call: Call, moment: int) -> Contents | None:
        value = self.value(recording, call, moment)
        is_a_container = isinstance(value, Ref | tuple)
        return recording.memory(moment).copy(value) if is_a_container else None


def reachable(recording: Recording, call: Call) -> dict[Variable, Contents]:
    """Every container as the call begins, each under its nearest name."""
    memory = recording.memory(call.began)
    callers = {c.function: c for c in reversed([call, *recording.ancestors(call)])}
    scopes = [(call.function, call.variables), (None, recording.globals)]
    scopes += [(f, c.variables) for f, c in callers.items() if f is not call.function]
    waiting = deque(
        (Variable(owner, (name,)), history.at(call.began, None))
        for owner, histories in scopes
        for name, history in histories.items()
    )
    found, seen = {}, set()
    while waiting:
        variable, value = waiting.popleft()
        if isinstance(value, Ref) and value in seen:
            continue
        seen.add(value)
        if memory.shape(value) is not Shape.OBJECT:
            if isinstance(value, Ref | tuple):
                found[variable] = memory.copy(value)
        elif len(variable.names) < LONGEST_PATH:
            inner = memory.attributes(value).items()
            waiting += ((variable._replace(names=(*variable.names, n)), v) for n, v in inner)
    return found
