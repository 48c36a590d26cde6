"""Turns the student's objects into recorded values, and notices when one has changed.

None of the student's methods is called: a subclass of `list` is read by `list`'s own iterator.
"""

import enum
import sys
from collections import OrderedDict, deque
from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from operator import is_, itemgetter
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    ModuleType,
)
from typing import Any

from game.playback.model.lineage import Lineage, read_lineage
from game.watcher.model.recording import NEVER
from game.watcher.model.values import (
    LARGEST_NUMBER,
    LONGEST_TEXT,
    MOST_ITEMS,
    MOST_LOOKED_AT,
    PLAIN,
    Container,
    History,
    Other,
    Ref,
    Shape,
    Value,
    is_same_value,
    shorten_number,
)

MOST_VALUES = 12_000_000  # in a recording
DEEPEST_TUPLE = 30
SAYS_ITS_VALUE = ("range", "complex", "Fraction", "Decimal", "bytes", "PosixPath", "WindowsPath")
COLLECTIONS: dict[type, Shape] = {
    **dict.fromkeys((list, deque, bytearray), Shape.LIST),
    **dict.fromkeys((set, frozenset), Shape.SET),
}
_first_items = itemgetter(slice(MOST_ITEMS))


def _elements(base: Any, thing: Any) -> list[Any]:
    return list(islice(base.__iter__(thing), MOST_ITEMS))


def _entries(thing: Any) -> list[Any]:
    # An OrderedDict has an order of its own, but hashes each key to go through it.
    is_ordered = type(thing) is OrderedDict and PLAIN.issuperset(map(type, dict.keys(thing)))
    pairs = thing.items() if is_ordered else dict.items(thing)
    return list(islice(chain.from_iterable(pairs), 2 * MOST_ITEMS))


def _attributes(thing: Any) -> list[Any]:
    try:
        return _entries(object.__getattribute__(thing, "__dict__"))
    except AttributeError:
        return [part for kind in type(thing).__mro__ for part in _slots(thing, kind)]


def _attributes_of_a_test(thing: Any) -> list[Any]:
    """Those that the student has set, without the many of `unittest.TestCase` itself."""
    own = object.__getattribute__(thing, "__dict__").items()
    return _entries({name: x for name, x in own if not name.startswith(("_", "test"))})


def _slots(thing: Any, kind: type) -> list[Any]:
    found = []
    for name, slot in vars(kind).items():
        if type(slot) is MemberDescriptorType:
            try:
                found += [name, slot.__get__(thing)]
            except AttributeError:  # it has not been set
                continue
    return found


def _array_rows(thing: Any) -> list[Any]:
    rows = thing[:MOST_ITEMS].tolist()
    return [tuple(row) if isinstance(row, list) else row for row in rows]


class Watched:
    """A container of the student's. Holding it keeps its id from being used again."""

    __slots__ = ("first_seen", "inner", "items", "kind", "looked_at", "read", "ref", "thing")

    def __init__(self, thing: object, read: Callable[[Any], list[Any]], ref: Ref) -> None:
        self.thing, self.kind, self.read, self.ref = thing, type(thing), read, ref
        self.items: list[Any] | None = None  # as last seen
        self.inner: list[Watched] = []
        self.first_seen = -1  # a moment
        self.looked_at = -1  # an epoch


class Heap:
    """It holds on to the objects that it has seen, which makes the next look at them quick.

    That would keep alive an object whose end the program can notice, such as an open file. Once
    there is one, it *lets go* of them after each moment.

    A new *epoch* begins whenever an object may have changed. In each, one look at it is enough.
    """

    def __init__(self, containers: list[Container], *, lets_go: bool) -> None:
        self.lets_go, self.epoch = lets_go, 0
        self.changes_unseen = lets_go  # any line may change an object, whatever its text
        self._held: list[Watched] = []
        self._containers = containers
        self._watched: dict[int, Watched] = {}
        self._lineages: dict[int, tuple[type, Lineage]] = {}
        self.size = 0  # how many values have been kept

    def value_of(self, thing: Any, found: list[Watched], depth: int = 0) -> Value:
        """The containers that it is or holds are added to `found`."""
        kind = type(thing)
        if kind is int:
            return thing if abs(thing) < LARGEST_NUMBER else Other(shorten_number(thing))
        if kind is bool or kind is float or thing is None:
            return thing
        if kind is str:
            return thing if len(thing) <= LONGEST_TEXT else thing[:LONGEST_TEXT] + "…"
        if issubclass(kind, tuple) and depth < DEEPEST_TUPLE:
            parts = _elements(tuple, thing) if self.size < MOST_VALUES else []
            self.size += len(parts)
            return tuple([self.value_of(part, found, depth + 1) for part in parts])
        watched = self._watched.get(id(thing))
        if watched is None or watched.kind is not kind:
            watched = self._watch(thing)
            is_held = depth > 0 or watched is not None
            if is_held and has_a_finalizer(kind):
                self.lets_go = self.changes_unseen = True
        elif watched.thing is None:
            watched.thing = thing
            self._held.append(watched)
        if watched:
            found.append(watched)
            return watched.ref
        if kind.__module__ == "numpy" and getattr(thing, "shape", None) == ():
            return self.value_of(thing.item(), found)
        return Other(_name_of(thing))

    def _watch(self, thing: Any) -> Watched | None:
        kind = type(thing)
        read: Callable[[Any], list[Any]]
        if kind is list:
            shape, read = Shape.LIST, _first_items
        elif base := next((each for each in COLLECTIONS if issubclass(kind, each)), None):
            shape, read = COLLECTIONS[base], partial(_elements, base)
        elif issubclass(kind, dict):
            shape, read = Shape.DICT, _entries
            self.changes_unseen |= hasattr(kind, "__missing__")  # reading a key may add it
        elif (kind.__module__, kind.__name__) == ("numpy", "ndarray") and thing.ndim:
            shape, read = Shape.LIST, _array_rows
            self.changes_unseen = True  # `array += 1` changes it in place
        elif any(each.__module__ == "unittest.case" for each in kind.__mro__[1:]):
            shape, read = Shape.OBJECT, _attributes_of_a_test
        elif _is_an_instance(thing):
            shape, read = Shape.OBJECT, _attributes
        else:
            return None
        self._watched[id(thing)] = watched = Watched(thing, read, Ref(len(self._containers)))
        has_a_parent = len(kind.__mro__) > 2 and read is not _attributes_of_a_test
        lineage = self._lineage_of(kind) if has_a_parent and _is_an_instance(thing) else ()
        self._containers.append(Container(shape, kind.__name__, History([], []), lineage))
        self.size += 40
        self._held.append(watched)
        return watched

    def _lineage_of(self, kind: type) -> Lineage:
        """Read each class once. The key is its id, since hashing may run the student's code."""
        if id(kind) not in self._lineages:
            self._lineages[id(kind)] = kind, read_lineage(kind)
        return self._lineages[id(kind)][1]

    def let_go(self) -> None:
        """A container of plain values is still held, since it keeps nothing else alive."""
        for watched in (each for each in self._held if each.thing is not None):
            is_plain = watched.kind in (list, dict, set)
            if not (is_plain and PLAIN.issuperset(map(type, watched.read(watched.thing)))):
                watched.thing, watched.items = None, None
        self._held.clear()

    def forget(self) -> None:
        """Hold nothing at all, not even a class."""
        self.let_go()
        self._watched.clear()
        self._lineages.clear()

    def look(self, waiting: list[Watched], moment: int) -> int:
        """Record what has changed. Return when the oldest such thing was first seen, or NEVER."""
        oldest, looks = NEVER, MOST_LOOKED_AT
        for watched in waiting:
            if watched.looked_at == self.epoch:
                continue
            watched.looked_at = self.epoch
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
        if self.lets_go:
            self._held.append(watched)
        if _are_small_numbers(items):
            values = tuple(items)
        else:
            values = tuple([self.value_of(item, watched.inner, depth=1) for item in items])
        if not history.values:
            watched.first_seen = moment
        elif is_same_value(values, history.values[-1]):
            return False
        history.add(moment, values)
        self.size += len(values) + 8
        return True


def has_a_finalizer(kind: type) -> bool:
    """Whether something happens when such an object is freed, as for a file or a generator."""
    return kind is not list and any("__del__" in vars(base) for base in kind.__mro__)


def _are_small_numbers(items: list[Any]) -> bool:
    return set(map(type, items)) == {int} and max(map(abs, items)) < LARGEST_NUMBER


def is_data(thing: object) -> bool:
    return not (callable(thing) or issubclass(type(thing), ModuleType)) and (
        type(thing).__module__ not in ("typing", "__future__", "types")
    )


def _is_an_instance(thing: object) -> bool:
    """Of a class that does not come with Python."""
    package = str(type(thing).__module__).partition(".")[0]
    is_theirs = package not in sys.stdlib_module_names or type(thing).__name__ == "SimpleNamespace"
    return is_theirs and package != "numpy" and not issubclass(type(thing), type | enum.Enum)


def _name_of(thing: Any) -> str:
    kind = type(thing)
    if issubclass(kind, enum.Enum):
        return f"{kind.__name__}.{object.__getattribute__(thing, '_name_')}"
    if kind.__name__ in SAYS_ITS_VALUE:
        return str(thing)[:60]
    if issubclass(kind, BaseException):
        return kind.__name__
    is_named = kind in (FunctionType, BuiltinFunctionType, GeneratorType, ModuleType, type)
    return f"{thing.__name__ if is_named else ''} <{kind.__name__}>".strip()
