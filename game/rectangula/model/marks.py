"""Sentences that point at the board.

A sentence is plain words and *marks*. The screen draws just the marks of the sentence that it
shows, so the two cannot disagree. The terminal has no board to point at, and gives their names.
"""

from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from game.engine.model.words import sentence
from solvers.cells import Cell, cell_name
from solvers.rectangula.board import (
    Clue,
    Rect,
    area_text,
    overlap,
    rect_name,
    shared_part,
    spanning,
)

NUMBER_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
SUBJECT, HELPER, SUPPOSED, TROUBLE = "yellow", "cyan", "magenta", "undo"  # the tones of marks


class Kind(StrEnum):
    NUMBER = auto()  # a badge behind a clue
    CELL = auto()  # a diamond in an empty cell
    CELLS = auto()  # a solid outline: these cells are sure
    SHAPE = auto()  # a dashed outline: a rectangle that is only thought of


class Mark(NamedTuple):
    kind: Kind
    rect: Rect
    tone: str
    words: str  # on the screen
    name: str  # in the terminal
    clash: Rect | None = None  # the part of a shape that is blocked


Sentence: TypeAlias = tuple[str | Mark, ...]


def say(template: str, *marks: Mark) -> Sentence:
    """Each {} in the template stands for a mark."""
    first, *rest = template.split("{}")
    parts: list[str | Mark] = [first]
    for mark, words in zip(marks, rest, strict=True):
        parts += mark, words
    return tuple(parts)


def marks_of(said: Sentence) -> list[Mark]:
    return [part for part in said if isinstance(part, Mark)]


def with_names(said: Sentence) -> str:
    return sentence("".join(part.name if isinstance(part, Mark) else part for part in said))


def in_words(amount: int) -> str:
    words = NUMBER_WORDS.split()
    return words[amount] if amount < len(words) else str(amount)


def number(clue: Clue, tone: str) -> Mark:
    area = area_text(clue.area)
    return Mark(Kind.NUMBER, spanning(clue.cell), tone, area, f"{area} at {cell_name(clue)}")


def cell(at: Cell, tone: str) -> Mark:
    return Mark(Kind.CELL, spanning(at), tone, "this cell", cell_name(at))


def cells(rect: Rect, tone: str, words: str = "") -> Mark:
    words = words or f"these {in_words(rect.area)} cells"
    return Mark(Kind.CELLS, rect, tone, words, rect_name(rect))


def shape(rect: Rect, tone: str, blocker: Rect | None = None, words: str = "this shape") -> Mark:
    clash = shared_part(rect, blocker) if blocker and overlap(rect, blocker) else None
    return Mark(Kind.SHAPE, rect, tone, words, rect_name(rect), clash)
