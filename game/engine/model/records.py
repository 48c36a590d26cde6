"""A game's records, as tables that any screen can show."""

from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    cells: tuple[str, ...]
    trend: Sequence[float] = ()  # the oldest first; drawn as a line in the last column


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: Sequence[Row]
    if_empty: str
