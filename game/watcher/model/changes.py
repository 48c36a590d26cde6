"""What has changed in some variables, between two moments."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from game.watcher.model.values import Memory, Ref, Shape, Value, is_same_value

MOST_CONTAINERS = 400
MOST_PARTS = 3  # if more of a container has changed, it counts as one change


class ValueChange(NamedTuple):
    """A place, as Python would name it, and what it holds afterwards."""

    variable: str
    inside: str  # such as "[0][2]" or ".next". It is empty for the variable's own container
    value: Value

    @property
    def place(self) -> str:
        return self.variable + self.inside


def changes_in(
    old: Mapping[str, Value], new: Mapping[str, Value], before: Memory, after: Memory
) -> Iterator[ValueChange]:
    """How some variables differ between two moments, the nearest change first.

    A list that has been replaced by another as long, such as a copy, is compared with that.
    """
    pairs = [
        (old[name], ValueChange(name, "", value)) for name, value in new.items() if name in old
    ]
    seen: set[Ref] = set()
    for was, place in pairs:
        value = place.value
        if not _are_alike(was, value, before, after):
            yield place
        elif isinstance(value, Ref | tuple) and value not in seen and len(seen) < MOST_CONTAINERS:
            seen |= {value} if isinstance(value, Ref) else set()
            olds, news = parts_of(before, was), parts_of(after, value)
            parts = {k: ValueChange(place.variable, place.inside + k, x) for k, x in news.items()}
            if _has_changed_much(was, value, before, after):
                yield place
            else:
                yield from (part for key, part in parts.items() if key not in olds)
                pairs += ((olds[key], part) for key, part in parts.items() if key in olds)


def _are_alike(was: Value, value: Value, before: Memory, after: Memory) -> bool:
    are_lists = before.shape(was) is after.shape(value) is Shape.LIST
    is_a_copy = are_lists and len(before.items(was)) == len(after.items(value))
    return is_a_copy or is_same_value(was, value)


def _has_changed_much(was: Value, value: Value, before: Memory, after: Memory) -> bool:
    """Whether it is plainer to give the whole container than its parts."""
    old, new = before.items(was), after.items(value)
    match after.shape(value):
        case Shape.SET:
            return set(old) != set(new)
        case Shape.LIST if len(old) != len(new):
            return True
        case Shape.DICT if not set(old[::2]) <= set(new[::2]):
            return True
        case Shape.LIST | Shape.DICT:
            pairs = zip_longest(old, new)
            return len([b for a, b in pairs if a != b and not isinstance(b, Ref)]) > MOST_PARTS
    return False


def parts_of(memory: Memory, value: Value) -> dict[str, Value]:
    """Each with what to write after the container's name. A set's items have no such names."""
    match memory.shape(value):
        case Shape.OBJECT:
            return {f".{name}": part for name, part in memory.pairs(value)}
        case Shape.DICT:
            return {f"[{memory.text(key)}]": part for key, part in memory.pairs(value)}
        case Shape.SET:
            return {}
    return {f"[{index}]": part for index, part in enumerate(memory.items(value))}
