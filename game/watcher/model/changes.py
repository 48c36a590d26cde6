"""Finds how some variables changed between two points in a recorded run."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from game.watcher.model.values import Memory, Ref, Shape, Value, is_same_value

MAX_CONTAINERS = 400  # the maximum number of lists, sets, dicts and objects to compare
MAX_CHANGED_ITEMS = 3  # if more items change, report the whole list or dict as one change


class ValueChange(NamedTuple):
    """One change: a place such as `grid[0][2]`, and the new value in that place."""

    variable: str
    inside: str  # such as "[0][2]" or ".next", or "" if the whole variable has changed
    value: Value

    @property
    def place(self) -> str:
        return self.variable + self.inside


def find_changes(
    old: Mapping[str, Value], new: Mapping[str, Value], before: Memory, after: Memory
) -> Iterator[ValueChange]:
    """Yield each change from the `old` variables to the `new` ones, `a[0]` before `b[0][2]`.

    If a list was replaced by another list of the same length, such as a copy, the two lists are
    compared item by item.
    """
    pairs = [
        (old[name], ValueChange(name, "", value)) for name, value in new.items() if name in old
    ]
    seen: set[Ref] = set()
    for old_value, place in pairs:
        value = place.value
        if not _are_alike(old_value, value, before, after):
            yield place
        elif isinstance(value, Ref | tuple) and value not in seen and len(seen) < MAX_CONTAINERS:
            seen |= {value} if isinstance(value, Ref) else set()
            old_parts, new_parts = list_parts(before, old_value), list_parts(after, value)
            parts = {
                k: ValueChange(place.variable, place.inside + k, x) for k, x in new_parts.items()
            }
            if _has_changed_much(old_value, value, before, after):
                yield place
            else:
                yield from (part for key, part in parts.items() if key not in old_parts)
                pairs += ((old_parts[key], part) for key, part in parts.items() if key in old_parts)


def _are_alike(old_value: Value, value: Value, before: Memory, after: Memory) -> bool:
    """Return whether two values are the same value, or are lists of the same length."""
    are_lists = before.shape(old_value) is after.shape(value) is Shape.LIST
    is_a_copy = are_lists and len(before.items(old_value)) == len(after.items(value))
    return is_a_copy or is_same_value(old_value, value)


def _has_changed_much(old_value: Value, value: Value, before: Memory, after: Memory) -> bool:
    """Return whether to report the whole container as changed, instead of single items."""
    old, new = before.items(old_value), after.items(value)
    match after.shape(value):
        case Shape.SET:
            return set(old) != set(new)
        case Shape.LIST if len(old) != len(new):
            return True
        case Shape.DICT if not set(old[::2]) <= set(new[::2]):
            return True
        case Shape.LIST | Shape.DICT:
            pairs = zip_longest(old, new)
            changed = [b for a, b in pairs if a != b and not isinstance(b, Ref)]
            return len(changed) > MAX_CHANGED_ITEMS
    return False


def list_parts(memory: Memory, value: Value) -> dict[str, Value]:
    """Return the items or attributes of `value`, each under a key such as "[0]" or ".next".

    A set gives an empty dict, because its items have no index.
    """
    match memory.shape(value):
        case Shape.OBJECT:
            return {f".{name}": part for name, part in memory.pairs(value)}
        case Shape.DICT:
            return {f"[{memory.text(key)}]": part for key, part in memory.pairs(value)}
        case Shape.SET:
            return {}
    return {f"[{index}]": part for index, part in enumerate(memory.items(value))}
