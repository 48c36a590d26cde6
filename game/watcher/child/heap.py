"""The recording of the student's objects, and of every change to them.

The student's methods are never called. For example, a subclass of `list` is read with the iterator
of `list` itself.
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

MAX_VALUES = 12_000_000  # the recording stops when it holds more values than this
MAX_TUPLE_DEPTH = 30
TYPES_SHOWN_AS_TEXT = (
    "range",
    "complex",
    "Fraction",
    "Decimal",
    "bytes",
    "PosixPath",
    "WindowsPath",
)
COLLECTIONS: dict[type, Shape] = {
    **dict.fromkeys((list, deque, bytearray), Shape.LIST),
    **dict.fromkeys((set, frozenset), Shape.SET),
}
_read_first_items = itemgetter(slice(MOST_ITEMS))


def _read_elements(base: Any, thing: Any) -> list[Any]:
    return list(islice(base.__iter__(thing), MOST_ITEMS))


def _read_entries(thing: Any) -> list[Any]:
    """Return a dict's first items as one flat list: key, value, key, value, and so on."""
    # An OrderedDict keeps its own order, but iterating over it hashes each key. Hashing may run the
    # student's code, so that order is used only if all the keys are simple, such as numbers.
    is_ordered = type(thing) is OrderedDict and PLAIN.issuperset(map(type, dict.keys(thing)))
    pairs = thing.items() if is_ordered else dict.items(thing)
    return list(islice(chain.from_iterable(pairs), 2 * MOST_ITEMS))


def _read_attributes(thing: Any) -> list[Any]:
    """Return an object's attributes as one flat list: name, value, name, value, and so on."""
    try:
        return _read_entries(object.__getattribute__(thing, "__dict__"))
    except AttributeError:
        return [part for kind in type(thing).__mro__ for part in _read_slots(thing, kind)]


def _read_test_attributes(thing: Any) -> list[Any]:
    """Return the attributes that the student has set on a `unittest.TestCase`, as a flat list."""
    own = object.__getattribute__(thing, "__dict__").items()
    return _read_entries({name: x for name, x in own if not name.startswith(("_", "test"))})


def _read_slots(thing: Any, kind: type) -> list[Any]:
    """Return the names and values of the `__slots__` that the class `kind` gives to `thing`."""
    found = []
    for name, slot in vars(kind).items():
        if type(slot) is MemberDescriptorType:
            try:
                found += [name, slot.__get__(thing)]
            except AttributeError:  # this slot has no value yet
                continue
    return found


def _read_array_rows(thing: Any) -> list[Any]:
    rows = thing[:MOST_ITEMS].tolist()
    return [tuple(row) if isinstance(row, list) else row for row in rows]


class Tracked:
    """One of the student's containers (a list, set, dict or object), and its last known items.

    Holding a reference to the container stops Python from reusing its id.
    """

    __slots__ = ("checked_in", "first_seen", "inner", "items", "kind", "read", "ref", "thing")

    def __init__(self, thing: object, read: Callable[[Any], list[Any]], ref: Ref) -> None:
        self.thing, self.kind, self.read, self.ref = thing, type(thing), read, ref
        self.items: list[Any] | None = None  # the items at the last check
        self.inner: list[Tracked] = []  # the containers among the items
        self.first_seen = -1  # the moment at which the container was first recorded
        self.checked_in = -1  # the value of the counter `Heap.epoch` at the last check


class Heap:
    """The recorder of the student's containers: lists, sets, dicts and objects.

    It keeps references to the objects that it has seen, which makes the next check quick. But a
    reference can change what a program does: for example, it keeps an unused file open. After such
    an object is seen, the references are dropped after each moment.

    `epoch` is a counter that increases whenever an object may have changed. Each container is
    checked at most once for each value of `epoch`.
    """

    def __init__(self, containers: list[Container], *, must_release: bool) -> None:
        self.must_release, self.epoch = must_release, 0
        # If true, any line may change an object, even a line that seems only to read.
        self.has_hidden_changes = must_release
        self._held: list[Tracked] = []
        self._containers = containers
        self._tracked: dict[int, Tracked] = {}
        self._lineages: dict[int, tuple[type, Lineage]] = {}
        self.size = 0  # roughly how many values have been recorded

    def record_value(self, thing: Any, found: list[Tracked], depth: int = 0) -> Value:
        """Return `thing` as a recorded value. Append its lists and other containers to `found`."""
        kind = type(thing)
        if kind is int:
            return thing if abs(thing) < LARGEST_NUMBER else Other(shorten_number(thing))
        if kind is bool or kind is float or thing is None:
            return thing
        if kind is str:
            return thing if len(thing) <= LONGEST_TEXT else thing[:LONGEST_TEXT] + "…"
        if issubclass(kind, tuple) and depth < MAX_TUPLE_DEPTH:
            parts = _read_elements(tuple, thing) if self.size < MAX_VALUES else []
            self.size += len(parts)
            return tuple([self.record_value(part, found, depth + 1) for part in parts])
        tracked = self._tracked.get(id(thing))
        if tracked is None or tracked.kind is not kind:
            tracked = self._track(thing)
            is_held = depth > 0 or tracked is not None
            if is_held and has_a_finalizer(kind):
                self.must_release = self.has_hidden_changes = True
        elif tracked.thing is None:
            tracked.thing = thing
            self._held.append(tracked)
        if tracked:
            found.append(tracked)
            return tracked.ref
        if kind.__module__ == "numpy" and getattr(thing, "shape", None) == ():
            return self.record_value(thing.item(), found)
        return Other(_describe_object(thing))

    def _track(self, thing: Any) -> Tracked | None:
        """Start to record changes to `thing`. Return None if it is not a container."""
        kind = type(thing)
        read: Callable[[Any], list[Any]]
        if kind is list:
            shape, read = Shape.LIST, _read_first_items
        elif base := next((each for each in COLLECTIONS if issubclass(kind, each)), None):
            shape, read = COLLECTIONS[base], partial(_read_elements, base)
        elif issubclass(kind, dict):
            shape, read = Shape.DICT, _read_entries
            # In a defaultdict, reading a missing key adds that key.
            self.has_hidden_changes |= hasattr(kind, "__missing__")
        elif (kind.__module__, kind.__name__) == ("numpy", "ndarray") and thing.ndim:
            shape, read = Shape.LIST, _read_array_rows
            self.has_hidden_changes = True  # `array += 1` changes the array in place
        elif any(each.__module__ == "unittest.case" for each in kind.__mro__[1:]):
            shape, read = Shape.OBJECT, _read_test_attributes
        elif _is_an_instance(thing):
            shape, read = Shape.OBJECT, _read_attributes
        else:
            return None
        self._tracked[id(thing)] = tracked = Tracked(thing, read, Ref(len(self._containers)))
        has_a_parent = len(kind.__mro__) > 2 and read is not _read_test_attributes
        lineage = self._get_lineage(kind) if has_a_parent and _is_an_instance(thing) else ()
        self._containers.append(Container(shape, kind.__name__, History([], []), lineage))
        self.size += 40
        self._held.append(tracked)
        return tracked

    def _get_lineage(self, kind: type) -> Lineage:
        """Return the class `kind` and its ancestors, from a cache.

        The cache's key is the id of the class, because hashing a class may run the student's code.
        """
        if id(kind) not in self._lineages:
            self._lineages[id(kind)] = kind, read_lineage(kind)
        return self._lineages[id(kind)][1]

    def release_objects(self) -> None:
        """Drop the references to the student's objects, so that Python can free them.

        A list, dict or set of simple values, such as numbers, is kept, because it does not stop
        Python from freeing any other object.
        """
        for tracked in (each for each in self._held if each.thing is not None):
            is_plain = tracked.kind in (list, dict, set)
            if not (is_plain and PLAIN.issuperset(map(type, tracked.read(tracked.thing)))):
                tracked.thing, tracked.items = None, None
        self._held.clear()

    def forget(self) -> None:
        """Drop every reference to the student's objects and classes."""
        self.release_objects()
        self._tracked.clear()
        self._lineages.clear()

    def record_changes(self, waiting: list[Tracked], moment: int) -> int:
        """Record the changes in the containers `waiting`, and in the containers inside them.

        Return the moment at which the oldest changed container was first seen. If no container
        changed, return NEVER.
        """
        oldest, checks_left = NEVER, MOST_LOOKED_AT
        for tracked in waiting:
            if tracked.checked_in == self.epoch:
                continue
            tracked.checked_in = self.epoch
            now, before = tracked.read(tracked.thing), tracked.items
            # Compare with `is`: `==` may run the student's code, and cannot tell an object from its
            # copy.
            is_same = before is not None and len(now) == len(before) and all(map(is_, now, before))
            if not is_same and self._record(tracked, now, moment):
                oldest = min(oldest, tracked.first_seen)
            waiting += tracked.inner
            checks_left -= 1
            if not checks_left:
                break
        return oldest

    def _record(self, tracked: Tracked, items: list[Any], moment: int) -> bool:
        """Add `items` to the container's history if they are new. Return whether they were."""
        history = self._containers[tracked.ref.number].history
        tracked.items, tracked.inner = items, []
        if self.must_release:
            self._held.append(tracked)
        if _are_small_numbers(items):
            values = tuple(items)
        else:
            values = tuple([self.record_value(item, tracked.inner, depth=1) for item in items])
        if not history.values:
            tracked.first_seen = moment
        elif is_same_value(values, history.values[-1]):
            return False
        history.add(moment, values)
        self.size += len(values) + 8
        return True


def has_a_finalizer(kind: type) -> bool:
    """Return whether code runs when an object of this class is freed, as it does for a file."""
    return kind is not list and any("__del__" in vars(base) for base in kind.__mro__)


def _are_small_numbers(items: list[Any]) -> bool:
    return set(map(type, items)) == {int} and max(map(abs, items)) < LARGEST_NUMBER


def is_data(thing: object) -> bool:
    """Return whether `thing` is data, and not a function, a class, a module or a type hint."""
    return not (callable(thing) or issubclass(type(thing), ModuleType)) and (
        type(thing).__module__ not in ("typing", "__future__", "types")
    )


def _is_an_instance(thing: object) -> bool:
    """Return whether `thing` should be recorded as an object with attributes.

    That is true of a SimpleNamespace, and of objects whose class is not from Python or numpy. It is
    not true of classes and enum members.
    """
    package = str(type(thing).__module__).partition(".")[0]
    is_theirs = package not in sys.stdlib_module_names or type(thing).__name__ == "SimpleNamespace"
    return is_theirs and package != "numpy" and not issubclass(type(thing), type | enum.Enum)


def _describe_object(thing: Any) -> str:
    """Return a short text for an object whose contents are not recorded, such as a function."""
    kind = type(thing)
    if issubclass(kind, enum.Enum):
        return f"{kind.__name__}.{object.__getattribute__(thing, '_name_')}"
    if kind.__name__ in TYPES_SHOWN_AS_TEXT:
        return str(thing)[:60]
    if issubclass(kind, BaseException):
        return kind.__name__
    is_named = kind in (FunctionType, BuiltinFunctionType, GeneratorType, ModuleType, type)
    return f"{thing.__name__ if is_named else ''} <{kind.__name__}>".strip()
