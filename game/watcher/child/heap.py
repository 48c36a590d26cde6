"""Turns the student's objects into recorded values, and notices when one has changed."""

import enum
import sys
from collections import deque
from collections.abc import Callable
from itertools import chain, islice
from operator import is_
from types import ModuleType
from typing import Any

from game.watcher.model.recording import NEVER
from game.watcher.model.values import Container, Other, Ref, Shape, Value, is_same_value

MOST_ITEMS = 400  # of one container
MOST_VALUES = 12_000_000  # in a recording
MOST_LOOKED_AT = 300  # containers at one moment, the nearest first
LONGEST_TEXT, LARGEST_NUMBER, DEEPEST_TUPLE = 200, 10**200, 30
SAYS_ITS_VALUE = ("range", "complex", "Fraction", "Decimal", "bytes", "PosixPath", "WindowsPath")


def _elements(thing: Any) -> list[Any]:
    return list(islice(thing, MOST_ITEMS))


def _entries(thing: Any) -> list[Any]:
    return list(islice(chain.from_iterable(thing.items()), 2 * MOST_ITEMS))


def _attributes(thing: Any) -> list[Any]:
    try:
        return _entries(object.__getattribute__(thing, "__dict__"))
    except AttributeError:
        names = [name for kind in type(thing).__mro__ for name in getattr(kind, "__slots__", ())]
        return _entries({name: getattr(thing, name, None) for name in names})


def _array_rows(thing: Any) -> list[Any]:
    rows = thing[:MOST_ITEMS].tolist()
    return [tuple(row) if isinstance(row, list) else row for row in rows]


class Watched:
    """A container of the student's. Holding it keeps its id from being used again."""

    __slots__ = ("first_seen", "inner", "items", "looked_at", "read", "ref", "thing")

    def __init__(self, thing: object, read: Callable[[Any], list[Any]], ref: Ref) -> None:
        self.thing, self.read, self.ref = thing, read, ref
        self.items: list[Any] | None = None  # as last seen
        self.inner: list[Watched] = []
        self.first_seen = self.looked_at = -1


class Heap:
    def __init__(self, containers: list[Container]) -> None:
        self._containers = containers
        self._watched: dict[int, Watched] = {}
        self.size = 0  # how many values have been kept

    def value_of(self, thing: Any, found: list[Watched], depth: int = 0) -> Value:
        """The containers that it is or holds are added to `found`."""
        kind = type(thing)
        if kind is int:
            return thing if abs(thing) < LARGEST_NUMBER else Other("a huge number")
        if kind is bool or kind is float or thing is None:
            return thing
        if kind is str:
            return thing if len(thing) <= LONGEST_TEXT else thing[:LONGEST_TEXT] + "…"
        if issubclass(kind, tuple) and depth < DEEPEST_TUPLE:
            self.size += min(len(thing), MOST_ITEMS)
            parts = thing[:MOST_ITEMS] if self.size < MOST_VALUES else ()
            return tuple([self.value_of(part, found, depth + 1) for part in parts])
        if watched := self._watched.get(id(thing)) or self._watch(thing):
            found.append(watched)
            return watched.ref
        if kind.__module__ == "numpy" and getattr(thing, "shape", None) == ():
            return self.value_of(thing.item(), found)
        return Other(_name_of(thing))

    def _watch(self, thing: Any) -> Watched | None:
        kind = type(thing)
        if issubclass(kind, list | deque | bytearray):
            shape, read = Shape.LIST, _elements
        elif issubclass(kind, set | frozenset):
            shape, read = Shape.SET, _elements
        elif issubclass(kind, dict):
            shape, read = Shape.DICT, _entries
        elif kind.__name__ == "ndarray" and thing.ndim:
            shape, read = Shape.LIST, _array_rows
        elif _is_an_instance(thing):
            shape, read = Shape.OBJECT, _attributes
        else:
            return None
        self._watched[id(thing)] = watched = Watched(thing, read, Ref(len(self._containers)))
        self._containers.append(Container(shape, kind.__name__))
        self.size += 40
        return watched

    def look(self, waiting: list[Watched], moment: int) -> int:
        """Record what has changed. Return when the oldest such thing was first seen, or NEVER."""
        oldest, looks = NEVER, MOST_LOOKED_AT
        for watched in waiting:
            if watched.looked_at == moment:
                continue
            watched.looked_at = moment
            now, before = watched.read(watched.thing), watched.items
            # By identity, since `==` may run the student's code, and takes a copy for the original.
            is_same = before is not None and len(now) == len(before) and all(map(is_, now, before))
            if not is_same and self._record(watched, now, moment):
                oldest = min(oldest, watched.first_seen)
            waiting += watched.inner
            looks -= 1
            if not looks:
                break
        return oldest

    def _record(self, watched: Watched, items: list[Any], moment: int) -> bool:
        history = self._containers[watched.ref.number].history
        watched.items, watched.inner = items, []
        values = tuple([self.value_of(item, watched.inner) for item in items])
        if not history.values:
            watched.first_seen = moment
        elif is_same_value(values, history.values[-1]):
            return False
        history.add(moment, values)
        self.size += len(values) + 8
        return True


def is_data(thing: object) -> bool:
    return not (callable(thing) or isinstance(thing, ModuleType)) and (
        type(thing).__module__ not in ("typing", "__future__", "types")
    )


def _is_an_instance(thing: object) -> bool:
    """Of a class that does not come with Python."""
    package = str(type(thing).__module__).partition(".")[0]
    is_theirs = package not in sys.stdlib_module_names or type(thing).__name__ == "SimpleNamespace"
    return is_theirs and package != "numpy" and not issubclass(type(thing), type | enum.Enum)


def _name_of(thing: Any) -> str:
    kind = type(thing)
    if kind.__name__ in SAYS_ITS_VALUE or issubclass(kind, enum.Enum):
        return str(thing)[:60]
    if issubclass(kind, BaseException):
        return kind.__name__
    return f"{getattr(thing, '__name__', '')} <{kind.__name__}>".strip()
