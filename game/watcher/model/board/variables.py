"""The variables that a call can reach, in which its search may keep its placements."""

from collections import deque
from itertools import chain
from typing import NamedTuple

from game.watcher.model.board.readings import Contents
from game.watcher.model.recording import Call, Function, ProgramRecording
from game.watcher.model.values import Ref, Shape, Value

LONGEST_PATH = 3


class Variable(NamedTuple):
    owner: Function | None  # None: it is a global
    names: tuple[str, ...]  # the variable, and then attributes

    def __str__(self) -> str:
        return ".".join(self.names)

    def value(self, recording: ProgramRecording, call: Call, moment: int) -> Value:
        histories = recording.globals
        if self.owner:
            calls = chain([call], recording.ancestors(call))
            found = next((each for each in calls if each.function is self.owner), None)
            histories = found.variables if found else {}
        first, *attributes = self.names
        value = histories[first].at(moment, None) if first in histories else None
        for name in attributes:
            value = recording.memory(moment).attributes(value).get(name)
        return value


def reachable(recording: ProgramRecording, call: Call) -> dict[Variable, Contents]:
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
