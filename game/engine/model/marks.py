"""Sentences that point at a board.

A sentence is plain words and *marks*. The screen draws just the marks of the page that it shows,
so the two cannot disagree. The terminal has no board to point at, and gives their names.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from game.engine.model.words import sentence
from solvers.cells import Cell, cell_name

Area: TypeAlias = tuple[int, int, int, int]  # the top row, the left column, the width, the height
LOOK, HELPER, SUPPOSED, TROUBLE, WIN = "yellow", "ink", "magenta", "red", "green"  # tones
FAINT = "dim"


class Kind(StrEnum):
    NUMBER = auto()  # a badge behind a number
    CELL = auto()  # a diamond in an empty cell
    CELLS = auto()  # a solid outline
    SHAPE = auto()  # a dashed outline, for something that is only thought of
    NEEDED = auto()  # a dot in each cell, joined to the number at `other` that needs them
    CROSS = auto()
    JUMP = auto()  # an arrow from `other`
    BEND = auto()  # the same, but along a row and a column, the longer part first
    PIPS = auto()  # as many dots as `label` says
    COUNT = auto()  # `label` in the cell's corner: on a tag, or bare if its tone is FAINT
    LARGE_COUNT = auto()  # the same in the middle of a cell, which must be empty
    WORD = auto()  # nothing on the board


COUNTS = Kind.COUNT, Kind.LARGE_COUNT


class Mark(NamedTuple):
    kind: Kind
    area: Area
    tone: str
    words: str = ""  # on the screen
    name: str = ""  # in the terminal
    other: Area | None = None  # the part of a shape that is blocked; where a jump begins
    label: str = ""  # written beside it on the board

    @property
    def areas(self) -> list[Area]:
        """Every part of the board that it is drawn on."""
        return [] if self.kind is Kind.WORD else [self.area, *filter(None, [self.other])]


Sentence: TypeAlias = tuple[str | Mark, ...]
Text: TypeAlias = str | Sentence


class Side(NamedTuple):
    """One of several small boards that are drawn side by side."""

    caption: Text
    tone: str
    marks: tuple[Mark, ...]
    relies_on: tuple[Mark, ...] = ()  # not drawn here, but their cells must be in the picture


class Page(NamedTuple):
    """What a card says at one time."""

    title: Text
    lines: tuple[Text, ...] = ()
    unspoken: tuple[Mark, ...] = ()  # drawn too, though no word names them
    table: tuple[Sentence, ...] = ()  # rows of cells
    sides: tuple[Side, ...] = ()  # if there are any, a hint shows them in place of the board

    @property
    def marks(self) -> list[Mark]:
        parts = [part for text in (self.title, *self.lines) for part in parts_of(text)]
        return [*self.unspoken, *(part for part in parts if isinstance(part, Mark))]

    def and_then(self, *lines: Text) -> "Page":
        return self._replace(lines=(*self.lines, *lines))


def page(title: Text, *lines: Text) -> Page:
    return Page(title, tuple(filter(None, lines)))


def say(template: str, *marks: Mark) -> Sentence:
    """Each {} in the template stands for a mark."""
    first, *rest = template.split("{}")
    parts: list[str | Mark] = [first]
    for mark, words in zip(marks, rest, strict=True):
        parts += mark, words
    return tuple(parts)


def parts_of(text: Text) -> Sentence:
    return (text,) if isinstance(text, str) else text


def as_read(text: Text) -> str:
    return "".join(part.words if isinstance(part, Mark) else part for part in parts_of(text))


def with_names(text: Text) -> str:
    parts = parts_of(text)
    return sentence("".join(part.name if isinstance(part, Mark) else part for part in parts))


def bounds_of(areas: Sequence[Area]) -> Area:
    """The smallest area that holds them all."""
    top, left = min(area[0] for area in areas), min(area[1] for area in areas)
    right = max(col + width for _, col, width, _ in areas)
    bottom = max(row + height for row, _, _, height in areas)
    return top, left, right - left, bottom - top


def at_cell(kind: Kind, cell: Cell, tone: str, words: str = "", label: str = "") -> Mark:
    return Mark(kind, (*cell, 1, 1), tone, words, cell_name(cell), label=label)


def word(words: str, tone: str) -> Mark:
    return Mark(Kind.WORD, (0, 0, 0, 0), tone, words, words)
