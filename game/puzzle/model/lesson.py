"""Lessons, which are playable tutorials on tiny boards, and the code that parses their text."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from game.engine.model.marks import (
    HELPER,
    LOOK,
    SUPPOSED,
    TROUBLE,
    Area,
    Kind,
    Mark,
    Page,
    Sentence,
)
from game.puzzle.model.attempt import Attempt, Change
from solvers.cells import parse_cell

A = TypeVar("A", bound=Attempt[Any])

MARKUP = re.compile(r"\{(\w+)_(\w+) ([A-Z0-9:]+) ?([^}]*)\}")
TONES = {"my": LOOK, "other": HELPER, "if": SUPPOSED, "bad": TROUBLE}


class Exercise(NamedTuple, Generic[A]):
    """One step of a lesson: a page to read, and usually a move to make."""

    page: Page
    # The correct moves. This is empty if the step is only text to read, or is the last step.
    answers: tuple[Change, ...] = ()
    start: Callable[[], A] | None = None  # if None, continue on the previous step's board
    technique: str = ""  # the name of the technique that this step starts to teach, if any
    says_how: bool = False  # if True, the text also says which keys or clicks make the move
    # Returns the rows of a table to show below the text.
    table: Callable[[A], tuple[Sentence, ...]] | None = None


class Lesson(NamedTuple, Generic[A]):
    """A playable tutorial: a few steps on tiny boards, and then one board to finish."""

    exercises: tuple[Exercise[A], ...]  # in the last exercise, the player finishes the board
    closing: str  # the text shown when the lesson is done
    # Called with the attempt, the player's change and the correct answers. Returns why the change
    # is wrong, or "" if the change is allowed.
    objection: Callable[[A, Change, tuple[Change, ...]], str]
    # If True, the puzzle's tool buttons are shown from the first step.
    offers_tools: bool = False

    def make_attempt_at(self, index: int) -> A:
        """Return an attempt in the position where exercise number `index` begins."""
        if start := self.exercises[index].start:
            return start()
        attempt = self.make_attempt_at(index - 1)
        for change in self.exercises[index - 1].answers[:1]:
            attempt.replay(change)
        return attempt


def parse_area(name: str) -> Area:
    """Parse the name of a cell or a range of cells, such as "C2" or "A1:B3"."""
    first, _, last = name.partition(":")
    (top, left), (bottom, right) = parse_cell(first), parse_cell(last or first)
    return top, left, right - left + 1, bottom - top + 1


def read_exercise(
    table: Mapping[str, Any], answers: Iterable[Change], start: Callable[[], A] | None
) -> Exercise[A]:
    """Make an exercise from its TOML table.

    The key `technique` names what the exercise teaches. With `how = true`, the text also says which
    keys or clicks make the move.
    """
    technique, says_how = table.get("technique", ""), table.get("how", False)
    return Exercise(_read_page(table), tuple(answers), start, technique, says_how)


def _read_page(table: Mapping[str, Any]) -> Page:
    """Make a `Page` from a TOML table. `say` has the text, and `show` has extra drawings."""
    title, *lines = map(_read_sentence, table["say"])
    shown = [part for part in _read_sentence(table.get("show", "")) if isinstance(part, Mark)]
    labelled = tuple(mark._replace(label=mark.words) for mark in shown)
    return Page(title, tuple(lines), labelled)


def _read_sentence(text: str) -> Sentence:
    """Parse text in which some words refer to a drawing on the board (a `Mark`).

    A mark is written {COLOUR_KIND CELLS WORDS}, as in {my_cells A1 This corner}. A second area may
    follow " / ". For example, {my_jump B3 this jump / A1} is an arrow from A1 to B3.
    """
    parts: list[str | Mark] = []
    done = 0
    for found in MARKUP.finditer(text):
        tone, kind, place, rest = found.groups()
        words, _, other = rest.partition(" / ")
        mark = Mark(Kind(kind), parse_area(place), TONES[tone], words, place)
        parts += (
            text[done : found.start()],
            mark._replace(other=parse_area(other) if other else None),
        )
        done = found.end()
    return *parts, text[done:]
