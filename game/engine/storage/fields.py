"""Checks on values that come out of a JSON file."""

from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Data: TypeAlias = dict[str, Any]  # a JSON object

LARGEST = 10**15


def typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind or (isinstance(value, str) and not value.isprintable()):
        raise TypeError(f"expected {kind.__name__}, not {value!r:.40}")
    return value


def whole(value: Any, least: int = 0, most: int = LARGEST) -> int:
    if not least <= (number := typed(value, int)) <= most:
        raise ValueError(f"{number} is not from {least} to {most}")
    return number


def amount(value: Any, most: float = LARGEST) -> float:
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise ValueError(f"{value!r:.40} is not from 0 to {most}")
    return float(value)


def wholes(values: Any, least: int = 0) -> tuple[int, ...]:
    return tuple(whole(value, least) for value in typed(values, list))


def flag(value: Any) -> bool:
    return typed(value, bool)


def texts(values: Any) -> tuple[str, ...]:
    return tuple(typed(value, str) for value in typed(values, list))
