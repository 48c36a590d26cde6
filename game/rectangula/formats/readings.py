"""The ways in which a text could be meant, and the one place where they are weighed.

A wrong reading nearly always shows: its clues cannot fit, while the right one's fill the board.
"""

from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from solvers.rectangula.board import UNKNOWN, Board, shapes


class Room(IntEnum):
    """How a board's clues stand to its area."""

    CANNOT_FIT = 0
    FITS = 1
    FILLS = 2


class Ground(Enum):
    """What speaks for a reading."""

    AS_WRITTEN = auto()  # it leaves nothing out, beyond what the text itself marks as no cell
    STRONG = auto()  # a pattern that hardly comes about by chance
    WEAK = auto()  # a pattern that could
    FILLING = auto()  # nothing, unless it fills the board


class Reading(NamedTuple):
    board: Board
    ground: Ground
    how: str  # the rest of a sentence that begins "a board of 3 x 4"

    def __str__(self) -> str:
        return f"a board of {self.board.rows} x {self.board.cols} {self.how}"


def room_of(board: Board) -> Room:
    total = board.clue_total
    areas = {clue.area for clue in board.clues} - {UNKNOWN}
    if total + board.unknowns > board.area or not all(
        shapes(area, board.rows, board.cols) for area in areas
    ):
        return Room.CANNOT_FIT
    return Room.FILLS if total == board.area else Room.FITS


def weigh(readings: Iterable[Reading], place: str) -> Board:
    """The one sensible reading. Real doubt raises ValueError, and names both."""
    sensible: dict[Board, tuple[Room, Reading]] = {}
    for reading in readings:
        room = room_of(reading.board)
        if reading.ground is not Ground.FILLING or room is Room.FILLS:
            sensible.setdefault(reading.board, (room, reading))
    if not sensible:
        raise ValueError(f"{place}: the size of the board is missing, and the clues do not show it")
    (room, best), *others = sorted(sensible.values(), key=lambda pair: -pair[0])
    for other_room, other in others:
        if not _beats(room, best, other_room, other):
            raise ValueError(
                f"{place} can be read as {best}, or as {other}: "
                "write just the grid, with . for each blank, under its size as ROWS x COLS"
            )
    return best.board


def _beats(room: Room, reading: Reading, other_room: Room, other: Reading) -> bool:
    if (
        reading.ground is Ground.AS_WRITTEN
        and other.ground is Ground.FILLING
        and room is other_room
    ):
        return True
    if room is Room.FILLS and other_room is Room.FITS:
        return other.ground is not Ground.AS_WRITTEN  # cells may stay uncovered
    if room is Room.FITS and other_room is Room.CANNOT_FIT:
        return reading.ground is not Ground.WEAK
    return room > other_room
