"""Finds the variables that a call can reach. One of them may hold the moves of a search."""

from collections import deque
from itertools import chain
from typing import NamedTuple

from game.watcher.model.board.readings import Contents
from game.watcher.model.recording import Call, Function, ProgramRecording
from game.watcher.model.values import Ref, Shape, Value

MAX_PATH_LENGTH = 3  # the maximum number of names in a path such as `self.board.cells`


class Variable(NamedTuple):
    """A variable of the student's program, or a path of attributes such as `self.board`."""

    owner: Function | None  # the function that has the variable, or None for a global
    names: tuple[str, ...]  # the name of the variable, followed by any attribute names

    def __str__(self) -> str:
        return ".".join(self.names)

    def value(self, recording: ProgramRecording, call: Call, moment: int) -> Value:
        """Return the value at `moment`, as seen from `call`, or None if there is no value."""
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


def find_containers(recording: ProgramRecording, call: Call) -> dict[Variable, Contents]:
    """Return a copy of each list, tuple, set or dict that `call` can reach when it begins.

    A list that has several names is listed once, under the first name that is found.
    """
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
        elif len(variable.names) < MAX_PATH_LENGTH:
            inner = memory.attributes(value).items()
            waiting += ((variable._replace(names=(*variable.names, n)), v) for n, v in inner)
    return found
