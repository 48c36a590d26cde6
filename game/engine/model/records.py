"""Tables of a player's records, such as best scores and best times."""

from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    """One row of a table of records."""

    cells: tuple[str, ...]
    trend: Sequence[float] = ()  # values for a line graph in the last column, oldest first


class Table(NamedTuple):
    """One game's table of records."""

    title: str
    headings: tuple[str, ...]
    rows: Sequence[Row]
    if_empty: str  # the message to show if there are no rows
