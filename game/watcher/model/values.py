"""The values of a recorded program, as plain data.

A number, a string or a tuple is kept as itself. Whatever can change is a *container*, which is
kept once with its history, and is referred to by a `Ref`. So two names for one list stay one list.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar("T")
Value: TypeAlias = Any  # None, bool, int, float, str, Ref, Other, or a tuple of values
PLAIN = frozenset([int, float, str, bool, type(None)])
MOST_ITEMS, LONGEST_TEXT = 400, 200  # no more of a container, or of a string, is recorded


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

    moments: list[int] = field(default_factory=list)
    values: list[T] = field(default_factory=list)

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
    history: History[tuple[Value, ...]] = field(default_factory=History)


def is_same_value(a: Value, b: Value) -> bool:
    """Stricter than `==`, to which 1, 1.0 and True are alike."""
    if isinstance(a, tuple) and isinstance(b, tuple):
        return a == b and all(map(is_same_value, a, b))
    return type(a) is type(b) and bool(a == b)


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
        """Of a container or a tuple. Anything else has none."""
        if isinstance(value, Ref):
            return self.containers[value.number].history.at(self.moment, ())
        return value if isinstance(value, tuple) else ()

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

    def is_whole(self, value: Value, depth: int) -> bool:
        """Whether a copy of this depth holds all of it, so that equal copies mean equal values."""
        if isinstance(value, Other):
            return value.text.endswith("<function>")
        if not isinstance(value, Ref | tuple):
            return not isinstance(value, str) or len(value) <= LONGEST_TEXT
        items = self.items(value)
        is_complete = depth > 0 and len(items) < MOST_ITEMS
        return is_complete and all(self.is_whole(item, depth - 1) for item in items)

    def text(self, value: Value, most: int = 40, comma: str = ", ") -> str:
        """Much as Python writes it, in at most so many letters."""
        text = self._written(value, most, comma)
        return text if len(text) <= most else text[: max(0, most - 1)] + "…"

    def _written(self, value: Value, room: int, comma: str) -> str:
        if isinstance(value, Other):
            return value.text
        if not isinstance(value, Ref | tuple):
            return repr(value)
        shape, items = self.shape(value), self.items(value)
        if shape is Shape.OBJECT:
            return f"{self.type_name(value)}({self.label(value)})"
        if shape is Shape.SET:
            if not items:
                return "set()"
            items = tuple(sorted(items, key=repr))
        inside = ""
        for index, item in enumerate(items):
            if len(inside) >= room:
                break
            inside += ": " if shape is Shape.DICT and index % 2 else comma if index else ""
            inside += self._written(item, room - len(inside) - 1, comma)
        if shape is None:
            return f"({inside},)" if len(items) == 1 else f"({inside})"
        return f"[{inside}]" if shape is Shape.LIST else f"{{{inside}}}"

    def label(self, value: Value) -> str:
        """An object is known by its first plain attribute."""
        plain = (x for x in self.attributes(value).values() if isinstance(x, int | float | str))
        return next(map(repr, plain), "")
