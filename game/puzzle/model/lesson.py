"""A lesson: a few things to read and to do on tiny boards, and then one board to finish."""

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
    page: Page
    answers: tuple[Change, ...] = ()  # with none, there is only something to read
    start: Callable[[], A] | None = None  # None: it goes on from the exercise before
    technique: str = ""  # the name of the one that it begins to teach
    says_how: bool = False  # the card adds how to make the move, with the device in use
    table: Callable[[A], tuple[Sentence, ...]] | None = None  # its rows, for the position shown


class Lesson(NamedTuple, Generic[A]):
    exercises: tuple[Exercise[A], ...]  # in the last, the player finishes the board
    closing: str
    # What is wrong with a change, if anything. It is also given the right answers, if any are set.
    objection: Callable[[A, Change, tuple[Change, ...]], str]
    offers_tools: bool = False  # whether the card has the board's own buttons from the start

    def attempt_at(self, index: int) -> A:
        """The position in which an exercise begins."""
        if start := self.exercises[index].start:
            return start()
        attempt = self.attempt_at(index - 1)
        for change in self.exercises[index - 1].answers[:1]:
            attempt.replay(change)
        return attempt


def area_named(name: str) -> Area:
    """Such as C2, or A1:B3."""
    first, _, last = name.partition(":")
    (top, left), (bottom, right) = parse_cell(first), parse_cell(last or first)
    return top, left, right - left + 1, bottom - top + 1


def read_exercise(
    table: Mapping[str, Any], answers: Iterable[Change], start: Callable[[], A] | None
) -> Exercise[A]:
    """`technique` names what it begins to teach, and `how = true` says how to make the move."""
    technique, says_how = table.get("technique", ""), table.get("how", False)
    return Exercise(_read_page(table), tuple(answers), start, technique, says_how)


def _read_page(table: Mapping[str, Any]) -> Page:
    """`say` has its title and lines, and `show` any marks that no word names."""
    title, *lines = map(_read_sentence, table["say"])
    shown = [part for part in _read_sentence(table.get("show", "")) if isinstance(part, Mark)]
    labelled = tuple(mark._replace(label=mark.words) for mark in shown)
    return Page(title, tuple(lines), labelled)


def _read_sentence(text: str) -> Sentence:
    """A mark is {TONE_KIND CELLS WORDS}. Its words may end with "/ CELLS", for its `other`."""
    parts: list[str | Mark] = []
    done = 0
    for found in MARKUP.finditer(text):
        tone, kind, place, rest = found.groups()
        words, _, other = rest.partition(" / ")
        mark = Mark(Kind(kind), area_named(place), TONES[tone], words, place)
        parts += (
            text[done : found.start()],
            mark._replace(other=area_named(other) if other else None),
        )
        done = found.end()
    return *parts, text[done:]
