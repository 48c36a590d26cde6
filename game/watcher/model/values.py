"""The values of a recorded program, as plain data.

A number, a string or a tuple is kept as itself. Whatever can change is a *container*, which is
kept once with its history, and is referred to by a `Ref`. So two names for one list stay one list.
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
MOST_ITEMS, LONGEST_TEXT = 400, 200  # no more of a container, or of a string, is recorded
MOST_LOOKED_AT = 300  # containers at one moment, the nearest first
LARGEST_NUMBER = 10**200  # that is recorded in full
LONGEST_NUMBER = 30  # digits that are written in full


@dataclass(frozen=True, slots=True)
class Ref:
    number: int  # in the recording's list of containers


@dataclass(frozen=True, slots=True)
class Other:
    """Something that is only named, such as a function."""

    text: str


class Shape(Enum):
    LIST = auto()
    SET = auto()
    DICT = auto()  # its items are a key, its value, the next key, and so on
    OBJECT = auto()  # likewise, with the names of its attributes


@dataclass(slots=True)
class History(Generic[T]):
    """A value, and the moments at which it changed."""

    moments: list[int]
    values: list[T]

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return History, (self.moments, self.values)  # several times as fast as the usual way

    def add(self, moment: int, value: T) -> None:
        self.moments.append(moment)
        self.values.append(value)

    def version(self, moment: int) -> int:
        """It is -1 before the first value."""
        return bisect_right(self.moments, moment) - 1

    def at(self, moment: int, otherwise: T) -> T:
        version = self.version(moment)
        return self.values[version] if version >= 0 else otherwise


@dataclass(slots=True)
class Container:
    shape: Shape
    type_name: str
    history: History[tuple[Value, ...]]
    lineage: Lineage = ()  # if its class is the program's, and has a parent


def shorten_number(number: int) -> str:
    """Such as "93326…(158 digits)". Python itself refuses to write a very long one."""
    hidden = max(0, int(math.log10(abs(number))) - 8)
    head = str(abs(number) // 10**hidden)
    return f"{'-' if number < 0 else ''}{head[:5]}…({len(head) + hidden:,} digits)"


def is_same_value(a: Value, b: Value) -> bool:
    """Stricter than `==`, to which 1, 1.0 and True are alike."""
    if type(a) is not type(b) or a != b:
        return False
    return not isinstance(a, tuple) or all(map(is_same_value, a, b))


class Entries(tuple[Any, ...]):
    """A copy of a dict: its keys, each with its value."""


@dataclass(frozen=True)
class Memory:
    """Every container, as it was at one moment."""

    containers: list[Container]
    moment: int

    def shape(self, value: Value) -> Shape | None:
        return self.containers[value.number].shape if isinstance(value, Ref) else None

    def type_name(self, value: Value) -> str:
        return self.containers[value.number].type_name if isinstance(value, Ref) else ""

    def items(self, value: Value) -> tuple[Value, ...]:
        """Of a container or a tuple. Before a container was seen, it is as it first was."""
        if isinstance(value, Ref):
            history = self.containers[value.number].history
            return history.at(self.moment, history.values[0]) if history.values else ()
        return value if isinstance(value, tuple) else ()

    def item(self, value: Value, index: Value, otherwise: Value) -> Value:
        """What `value[index]` is, if that was recorded."""
        if self.shape(value) is Shape.DICT:
            return next((x for key, x in self.pairs(value) if key == index), otherwise)
        items = value if isinstance(value, str) else self.items(value)
        is_whole = len(items) < (LONGEST_TEXT if isinstance(value, str) else MOST_ITEMS)
        has_indexes = isinstance(value, str) or self.is_sequence(value)
        if has_indexes and is_whole and type(index) is int and -len(items) <= index < len(items):
            return items[index]
        return otherwise

    def was_seen(self, value: Ref) -> bool:
        return self.containers[value.number].history.version(self.moment) >= 0

    def has_changed(self, value: Value) -> bool:
        return (
            isinstance(value, Ref)
            and self.containers[value.number].history.version(self.moment) > 0
        )

    def pairs(self, value: Value) -> list[tuple[Value, Value]]:
        items = self.items(value)
        return list(zip(items[::2], items[1::2], strict=True))

    def attributes(self, value: Value) -> dict[str, Value]:
        return dict(self.pairs(value)) if self.shape(value) is Shape.OBJECT else {}

    def is_sequence(self, value: Value) -> bool:
        return isinstance(value, tuple) or self.shape(value) is Shape.LIST

    def copy(self, value: Value, depth: int = 3) -> Any:
        """As nested tuples, which can be compared with those of another moment."""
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
        """Whether all of it was recorded, so that equal fingerprints mean equal values."""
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

    def fingerprint(self, values: tuple[Value, ...]) -> str:
        """It is equal for values of equal contents and sharing, whichever containers hold them."""
        numbers: dict[Ref, int] = {}
        waiting = [values]

        def renumber(value: Value) -> Value:
            if isinstance(value, tuple):
                return tuple(renumber(x) if isinstance(x, Ref | tuple) else x for x in value)
            if value not in numbers:
                numbers[value] = len(numbers)
                waiting.append((self.type_name(value), *self.items(value)))
            return [numbers[value]]

        return repr([renumber(each) for each in islice(waiting, MOST_LOOKED_AT)])

    def text(self, value: Value, most: int = 40, comma: str = ", ") -> str:
        """Much as Python writes it, in at most so many letters. An object has only its label."""
        text = _Writer(self, comma, opens_objects=False).write(value, most)
        return shorten_text(text, most)

    def full_text(self, value: Value, most: int) -> str:
        """The same, but an object is written with its attributes, as `Node(1, Node(2))`."""
        return shorten_text(_Writer(self, ", ", opens_objects=True).write(value, most), most)

    def label(self, value: Value) -> str:
        """An object is known by its first plain attribute."""
        plain = (x for x in self.attributes(value).values() if isinstance(x, int | float | str))
        return next((self.text(each, 20) for each in plain), "")


def shorten_text(text: str, most: int) -> str:
    return text if len(text) <= most else text[: max(0, most - 1)] + "…"


class _Writer:
    """Writes a value as text. It stops soon after its room is used up."""

    def __init__(self, memory: Memory, comma: str, *, opens_objects: bool) -> None:
        self._memory, self._comma, self._opens_objects = memory, comma, opens_objects
        self._open: set[Ref] = set()  # the containers that are being written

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
        if shape is Shape.OBJECT and not self._opens_objects:
            return f"{memory.type_name(value)}({memory.label(value)})"
        if shape is Shape.SET and not items:
            return "set()"
        assert isinstance(value, Ref)
        if shape is Shape.OBJECT and value in self._open:
            return f"<{memory.text(value)} again>"
        inside = "..."  # as Python writes a container that holds itself
        if value not in self._open:
            self._open.add(value)
            inside = self._join(items, shape, room)
            self._open.remove(value)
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
