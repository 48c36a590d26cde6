"""Why a Rectangula search places or undoes a rectangle.

A *spot* is a clue (row, col, area) that needs a rectangle, or a cell (row, col) that does.
"""

from enum import StrEnum, auto


class Why(StrEnum):
    NEXT_FIT = auto()  # with the clue
    FORCED = auto()  # with the spot, or None for something learned
    GUESS = auto()  # with the spot, and how many fits it has

    SOLVED = auto()
    NO_ROOM = auto()  # with the spot, or None for something learned
    ALL_TRIED = auto()  # with the spot
    FORCED_FAILED = auto()
    NOT_TO_BLAME = auto()
    RESTART = auto()
