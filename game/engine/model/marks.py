"""Sentences that point at parts of a board.

A sentence is made of plain text and *marks*. A mark is a phrase together with a drawing on the
board. The screen draws only the marks of the text that it is showing, so the text and the board
always agree. The terminal has no board, so it prints each mark's name, such as "B3".
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from game.engine.model.words import make_sentence
from solvers.cells import Cell, cell_name

Area: TypeAlias = tuple[int, int, int, int]  # (top row, left column, width, height)
# Names of theme colours (*tones*). Each of these colours has one meaning in all the puzzles.
LOOK, HELPER, SUPPOSED, TROUBLE, WIN = "yellow", "ink", "magenta", "red", "green"
FAINT = "dim"


class Kind(StrEnum):
    """The ways in which a `Mark` can be drawn on the board."""

    NUMBER = auto()  # a coloured circle or square behind a number
    CELL = auto()  # a diamond in an empty cell
    CELLS = auto()  # a solid outline
    SHAPE = auto()  # a dashed outline, for a shape that is not really on the board
    NEEDED = auto()  # a dot in each cell, with a line to the number at `Mark.other`
    CROSS = auto()
    JUMP = auto()  # a straight arrow from `Mark.other` to `Mark.area`
    BEND = auto()  # an L-shaped arrow from `Mark.other` to `Mark.area`, with its longer part first
    PIPS = auto()  # a group of dots; `Mark.label` says how many
    COUNT = auto()  # `Mark.label` in a cell's corner, with a background unless it is FAINT
    LARGE_COUNT = auto()  # like COUNT, but in the middle of an empty cell
    WORD = auto()  # coloured words in the sentence, with nothing on the board


COUNTS = Kind.COUNT, Kind.LARGE_COUNT


class Mark(NamedTuple):
    """A phrase of a sentence, together with the drawing on the board that it refers to."""

    kind: Kind
    area: Area
    tone: str  # the name of a theme colour
    words: str = ""  # the phrase that the screen shows
    name: str = ""  # the phrase that the terminal prints
    # A second area. For an arrow, it is the start. For a shape, it is the part that is blocked.
    other: Area | None = None
    label: str = ""  # text that is drawn with the mark on the board

    @property
    def areas(self) -> list[Area]:
        """The areas of the board that the mark is drawn on."""
        return [] if self.kind is Kind.WORD else [self.area, *filter(None, [self.other])]


Sentence: TypeAlias = tuple[str | Mark, ...]
Text: TypeAlias = str | Sentence


class Side(NamedTuple):
    """One of several small boards that a hint shows side by side."""

    caption: Text
    tone: str
    marks: tuple[Mark, ...]
    # Drawings that are not shown, but whose cells must be visible.
    relies_on: tuple[Mark, ...] = ()


class Page(NamedTuple):
    """What the text panel (`Card`) shows at one time, and what to draw on the board with it."""

    title: Text
    lines: tuple[Text, ...] = ()
    unspoken: tuple[Mark, ...] = ()  # drawings on the board that none of the sentences mentions
    table: tuple[Sentence, ...] = ()  # the rows of a small table below the text
    sides: tuple[Side, ...] = ()  # small boards that a hint shows instead of the main board

    @property
    def marks(self) -> list[Mark]:
        parts = [part for text in (self.title, *self.lines) for part in split_parts(text)]
        return [*self.unspoken, *(part for part in parts if isinstance(part, Mark))]

    def and_then(self, *lines: Text) -> "Page":
        """Return a copy of this page with more lines at the end."""
        return self._replace(lines=(*self.lines, *lines))


def page(title: Text, *lines: Text) -> Page:
    """Return a `Page` of text with this title and these lines. Empty lines are left out."""
    return Page(title, tuple(filter(None, lines)))


def say(template: str, *marks: Mark) -> Sentence:
    """Return a sentence in which each {} of `template` is replaced by the next of `marks`."""
    first, *rest = template.split("{}")
    parts: list[str | Mark] = [first]
    for mark, words in zip(marks, rest, strict=True):
        parts += mark, words
    return tuple(parts)


def split_parts(text: Text) -> Sentence:
    """Return the text as a tuple of strings and `Mark` objects."""
    return (text,) if isinstance(text, str) else text


def as_read(text: Text) -> str:
    """Return the text as one string, with each `Mark` replaced by its `words`."""
    return "".join(part.words if isinstance(part, Mark) else part for part in split_parts(text))


def spell_out_marks(text: Text) -> str:
    """Return a sentence for the terminal, with each `Mark` replaced by its `name`, such as "B3"."""
    parts = split_parts(text)
    return make_sentence("".join(part.name if isinstance(part, Mark) else part for part in parts))


def bounds_of(areas: Sequence[Area]) -> Area:
    """Return the smallest area that contains all of the areas."""
    top, left = min(area[0] for area in areas), min(area[1] for area in areas)
    right = max(col + width for _, col, width, _ in areas)
    bottom = max(row + height for row, _, _, height in areas)
    return top, left, right - left, bottom - top


def at_cell(kind: Kind, cell: Cell, tone: str, words: str = "", label: str = "") -> Mark:
    """Return a `Mark` that draws on one cell. The terminal prints the cell's name, such as B3."""
    return Mark(kind, (*cell, 1, 1), tone, words, cell_name(cell), label=label)


def word(words: str, tone: str) -> Mark:
    """Return a `Mark` that only colours some words, and draws nothing on the board."""
    return Mark(Kind.WORD, (0, 0, 0, 0), tone, words, words)
