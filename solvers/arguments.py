"""Checks on the arguments of the public functions."""

import operator
from typing import Any


def check_integer(value: Any, name: str, least: int = 0) -> int:
    """Return the value as an int, or raise an error that names the argument."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r:.40}")
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def check_bool(value: object, name: str) -> bool:
    """Return the value as a bool, or raise an error that names the argument."""
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r:.40}")
    return bool(value)
