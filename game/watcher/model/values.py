"""The values of a recorded program, as plain data.

A number, a string or a tuple is stored as itself. An object that can change is a *container*. Each
container is stored once, with its history, and a `Ref` refers to it. So if two variables hold the
same list, the recording also has only one list.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import Any, Generic, TypeAlias, TypeVar

from game.playback.model.lineage import Lineage

T = TypeVar("T")
Value: TypeAlias = Any  # None, bool, int, float, str, Ref, Other, or a tuple of values
PLAIN = frozenset([int, float, str, bool, type(None)])
MOST_ITEMS = 400  # the maximum number of items that are recorded for one list, set or dict
LONGEST_TEXT = 200  # the maximum number of characters that are recorded for one string
MOST_LOOKED_AT = 300  # the most lists, sets, dicts and objects that are recorded at one event
LARGEST_NUMBER = 10**200  # an integer of this size or more is recorded only as a short text
LONGEST_NUMBER = 30  # an integer with more digits than this is shortened when shown


@dataclass(frozen=True, slots=True)
class Ref:
    """A reference to one list, set, dict or object in a recording."""

    number: int  # the index in the recording's list of containers


@dataclass(frozen=True, slots=True)
class Other:
    """A value that is recorded only as a short text, such as a function."""

    text: str


class Shape(Enum):
    """Whether a recorded value is a list, set, dict or object. It says how the items are stored."""

    LIST = auto()
    SET = auto()
    DICT = auto()  # stored as a key, its value, the next key, its value, and so on
    OBJECT = auto()  # stored like a dict, with attribute names as keys


@dataclass(slots=True)
class History(Generic[T]):
    """All the values that something has had, with the moment at which each value was set."""

    moments: list[int]
    values: list[T]

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        # This is several times faster than the default pickling.
        return History, (self.moments, self.values)

    def add(self, moment: int, value: T) -> None:
        self.moments.append(moment)
        self.values.append(value)

    def version(self, moment: int) -> int:
        """Return the index of the value at `moment`, or -1 if no value was set yet."""
        return bisect_right(self.moments, moment) - 1

    def at(self, moment: int, default: T) -> T:
        version = self.version(moment)
        return self.values[version] if version >= 0 else default


@dataclass(slots=True)
class Container:
    """One recorded list, set, dict or object, with the history of its items."""

    shape: Shape
    type_name: str
    history: History[tuple[Value, ...]]
    # The object's class and its ancestors. It is empty unless the class is a student's subclass.
    lineage: Lineage = ()


def shorten_number(number: int) -> str:
    """Return a short text for a huge integer, such as "93326…(158 digits)".

    `str(number)` cannot be used, because Python raises an error for a very long integer.
    """
    hidden = max(0, int(math.log10(abs(number))) - 8)
    head = str(abs(number) // 10**hidden)
    return f"{'-' if number < 0 else ''}{head[:5]}…({len(head) + hidden:,} digits)"


def is_same_value(a: Value, b: Value) -> bool:
    """Return whether two values have equal contents and types. Unlike `==`, 1 differs from 1.0."""
    if type(a) is not type(b) or a != b:
        return False
    return not isinstance(a, tuple) or all(map(is_same_value, a, b))


class Entries(tuple[Any, ...]):
    """A copy of a dict, as a tuple of (key, value) pairs."""


@dataclass(frozen=True)
class Memory:
    """All the recorded lists, sets, dicts and objects, as they were at one moment of the run."""

    containers: list[Container]
    moment: int

    def shape(self, value: Value) -> Shape | None:
        return self.containers[value.number].shape if isinstance(value, Ref) else None

    def type_name(self, value: Value) -> str:
        return self.containers[value.number].type_name if isinstance(value, Ref) else ""

    def items(self, value: Value) -> tuple[Value, ...]:
        """Return the items of a container or a tuple, or () for any other value.

        If the container is first recorded at a later moment, return its first recorded items.
        """
        if isinstance(value, Ref):
            history = self.containers[value.number].history
            return history.at(self.moment, history.values[0]) if history.values else ()
        return value if isinstance(value, tuple) else ()

    def item(self, value: Value, index: Value, default: Value) -> Value:
        """Return `value[index]`, or `default` if that item was not recorded."""
        if self.shape(value) is Shape.DICT:
            return next((x for key, x in self.pairs(value) if key == index), default)
        items = value if isinstance(value, str) else self.items(value)
        is_whole = len(items) < (LONGEST_TEXT if isinstance(value, str) else MOST_ITEMS)
        has_indexes = isinstance(value, str) or self.is_sequence(value)
        if has_indexes and is_whole and type(index) is int and -len(items) <= index < len(items):
            return items[index]
        return default

    def was_seen(self, value: Ref) -> bool:
        """Return whether the container was recorded at or before this moment."""
        return self.containers[value.number].history.version(self.moment) >= 0

    def has_changed(self, value: Value) -> bool:
        """Return whether `value` is a container that has changed since it was first recorded."""
        return (
            isinstance(value, Ref)
            and self.containers[value.number].history.version(self.moment) > 0
        )

    def pairs(self, value: Value) -> list[tuple[Value, Value]]:
        """Return the (key, value) pairs of a dict, or the (name, value) pairs of an object."""
        items = self.items(value)
        return list(zip(items[::2], items[1::2], strict=True))

    def attributes(self, value: Value) -> dict[str, Value]:
        return dict(self.pairs(value)) if self.shape(value) is Shape.OBJECT else {}

    def is_sequence(self, value: Value) -> bool:
        return isinstance(value, tuple) or self.shape(value) is Shape.LIST

    def copy(self, value: Value, depth: int = 3) -> Any:
        """Return a copy of `value` as nested tuples, to compare with a copy from another moment."""
        if not isinstance(value, Ref | tuple):
            return value
        if depth == 0:
            return ()
        shape, items = self.shape(value), self.items(value)
        if shape is None and PLAIN.issuperset(map(type, items)):
            return value
        if shape is Shape.OBJECT:
            items = items[1::2]
        copies = [self.copy(x, depth - 1) if isinstance(x, Ref | tuple) else x for x in items]
        if shape is Shape.DICT:
            return Entries(zip(copies[::2], copies[1::2], strict=True))
        return tuple(copies)

    def is_whole(self, value: Value) -> bool:
        """Return whether all of `value` was recorded, so that comparing it with others is safe."""
        parts, seen = [value], set[Ref]()
        for part in parts:
            if isinstance(part, Other) and not part.text.endswith("<function>"):
                return False
            if isinstance(part, Ref | tuple) and part not in seen:
                seen |= {part} if isinstance(part, Ref) else set()
                parts += self.items(part)
            is_too_long = isinstance(part, str) and len(part) > LONGEST_TEXT
            if is_too_long or len(self.items(part)) >= MOST_ITEMS or len(seen) >= MOST_LOOKED_AT:
                return False
        return True

    def make_fingerprint(self, values: tuple[Value, ...]) -> str:
        """Return a string for comparing `values` with other values.

        Two strings are equal if the values have equal contents and share objects in the same way.
        For example, `(a, a)` and `(a, a.copy())` give different strings.
        """
        numbers: dict[Ref, int] = {}
        queue = [values]

        def renumber(value: Value) -> Value:
            if isinstance(value, tuple):
                return tuple(renumber(x) if isinstance(x, Ref | tuple) else x for x in value)
            if value not in numbers:
                numbers[value] = len(numbers)
                queue.append((self.type_name(value), *self.items(value)))
            return [numbers[value]]

        return repr([renumber(each) for each in islice(queue, MOST_LOOKED_AT)])

    def text(self, value: Value, max_length: int = 40, comma: str = ", ") -> str:
        """Return `value` as text, like `repr`. An object shows at most one attribute: `Node(1)`."""
        text = _Writer(self, comma, shows_attributes=False).write(value, max_length)
        return shorten_text(text, max_length)

    def format_in_full(self, value: Value, max_length: int) -> str:
        """Return `value` as text, with the attributes of each object: `Node(1, Node(2))`."""
        text = _Writer(self, ", ", shows_attributes=True).write(value, max_length)
        return shorten_text(text, max_length)

    def label(self, value: Value) -> str:
        """Return an object's label: its first attribute that is a number or a string."""
        plain = (x for x in self.attributes(value).values() if isinstance(x, int | float | str))
        return next((self.text(each, 20) for each in plain), "")


def shorten_text(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else text[: max(0, max_length - 1)] + "…"


class _Writer:
    """A helper that writes recorded values as text. It stops soon after `room` characters."""

    def __init__(self, memory: Memory, comma: str, *, shows_attributes: bool) -> None:
        self._memory, self._comma, self._shows_attributes = memory, comma, shows_attributes
        self._in_progress: set[Ref] = set()  # the containers that are being written now

    def write(self, value: Value, room: int) -> str:
        memory = self._memory
        if isinstance(value, Other):
            return value.text
        if type(value) is int and len(repr(value)) > max(min(room, LONGEST_NUMBER), 18):
            return shorten_number(value)
        if not isinstance(value, Ref | tuple):
            return repr(value)
        shape, items = memory.shape(value), memory.items(value)
        if shape is None:
            return f"({self._join(items, shape, room)}{',' if len(items) == 1 else ''})"
        if shape is Shape.OBJECT and not self._shows_attributes:
            return f"{memory.type_name(value)}({memory.label(value)})"
        if shape is Shape.SET and not items:
            return "set()"
        assert isinstance(value, Ref)
        if shape is Shape.OBJECT and value in self._in_progress:
            return f"<{memory.text(value)} again>"
        inside = "..."  # Python also writes "..." for a container that contains itself
        if value not in self._in_progress:
            self._in_progress.add(value)
            inside = self._join(items, shape, room)
            self._in_progress.remove(value)
        if shape is Shape.OBJECT:
            return f"{memory.type_name(value)}({inside})"
        return f"[{inside}]" if shape is Shape.LIST else f"{{{inside}}}"

    def _join(self, items: tuple[Value, ...], shape: Shape | None, room: int) -> str:
        if shape is Shape.SET:
            items = tuple(sorted(items, key=repr))
        elif shape is Shape.OBJECT:
            items = items[1::2]
            while items and items[-1] is None:
                items = items[:-1]
        inside = ""
        for index, item in enumerate(items):
            if len(inside) >= room:
                break
            inside += ": " if shape is Shape.DICT and index % 2 else self._comma if index else ""
            inside += self.write(item, room - len(inside) - 1)
        return inside
