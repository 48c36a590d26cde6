"""Why a knight's search places or undoes a square."""

from enum import StrEnum, auto


class Why(StrEnum):
    START = auto()
    NEXT_JUMP = auto()
    FEWEST_EXITS = auto()  # with the number of onward moves
    LAST_CHANCE = auto()
    TRAIL = auto()
    WAY_HOME = auto()

    SOLVED = auto()
    NO_JUMP = auto()
    NOT_CLOSED = auto()
    STRANDS = auto()  # with the square
    NO_ENDING = auto()
    KNOWN_DEAD_END = auto()
    ALL_TRIED = auto()
    RETREAT = auto()
    RESTART = auto()
