"""Functions that check a value from a JSON file. Each returns the value or raises an error."""

from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Data: TypeAlias = dict[str, Any]  # the contents of a JSON object, such as {"volume": 0.8}

LARGEST = 10**15  # the default maximum for a saved number


def read_typed(value: Any, kind: type[T]) -> T:
    """Return `value` if its type is exactly `kind`. A string must also be printable."""
    if type(value) is not kind or (isinstance(value, str) and not value.isprintable()):
        raise TypeError(f"expected {kind.__name__}, not {value!r:.40}")
    return value


def read_integer(value: Any, least: int = 0, most: int = LARGEST) -> int:
    """Return `value` if it is an integer within the limits. Otherwise raise an error."""
    if not least <= (number := read_typed(value, int)) <= most:
        raise ValueError(f"{number} is not from {least} to {most}")
    return number


def read_amount(value: Any, most: float = LARGEST) -> float:
    """Return `value` as a float if it is from 0 to `most`. Otherwise raise an error."""
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise ValueError(f"{value!r:.40} is not from 0 to {most}")
    return float(value)


def read_integers(values: Any, least: int = 0) -> tuple[int, ...]:
    """Return a list of integers as a tuple. Raise an error if any item is not valid."""
    return tuple(read_integer(value, least) for value in read_typed(values, list))


def read_flag(value: Any) -> bool:
    return read_typed(value, bool)


def read_texts(values: Any) -> tuple[str, ...]:
    """Return a list of strings as a tuple. Raise an error if any item is not valid."""
    return tuple(read_typed(value, str) for value in read_typed(values, list))
