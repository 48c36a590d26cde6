"""A recording as bars: one for each placement, for as long as it stands."""

from itertools import pairwise
from typing import Any, NamedTuple

from game.playback.model.recording import Recording
from solvers.pauses import allow_pause


class Bar(NamedTuple):
    row: int
    begin: int  # moments
    end: int


def row_depths(deepest: int, most_rows: int) -> list[int]:
    """The depth that each row shows. A deep search has a row for only some of them."""
    rows = max(1, min(deepest, most_rows))
    return [1 + row * (deepest - 1) // max(1, rows - 1) for row in range(rows)] if deepest else []


def bars(recording: Recording[Any], depths: list[int], columns: int) -> list[Bar]:
    """Its cost depends on the columns, and not on the steps. What is too narrow to see is lost."""
    first, steps = recording.first, recording.length - recording.first
    columns = max(1, min(columns, steps))
    edges = [first + steps * column // columns for column in range(columns + 1)]
    found: list[Bar] = []
    begins: list[int] = []  # of the bars that are open, row by row
    for left, right in pairwise(edges):
        allow_pause()
        if left < recording.first:  # let go in the meantime
            continue
        lowest = recording.lowest(left, right)
        while begins and depths[len(begins) - 1] > lowest:
            begin = begins.pop()
            found.append(Bar(len(begins), begin, right))
        depth = recording.depth_at(right)
        while len(begins) < len(depths) and depths[len(begins)] <= depth:
            begins.append(right)
    return found + [Bar(row, begin, edges[-1] + 1) for row, begin in enumerate(begins)]
