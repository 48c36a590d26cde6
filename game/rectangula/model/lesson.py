"""A lesson: a tiny board, and a few things for the player to do on it."""

import re
from typing import NamedTuple

from game.engine.model.words import count
from game.rectangula.model.advice import advise
from game.rectangula.model.game import DRAW, RectangulaGame
from game.rectangula.model.marks import (
    HELPER,
    SUBJECT,
    SUPPOSED,
    TROUBLE,
    Kind,
    Mark,
    Sentence,
    cell,
    cells,
    in_words,
    number,
    shape,
)
from solvers.cells import parse_cell
from solvers.rectangula.board import Board, Rect, holds, overlap, spanning
from solvers.rectangula.questions import solution

MARKUP = re.compile(r"\{(\w+) ([A-Z0-9:]+) ?([^}]*)\}")
TONES = {"my": SUBJECT, "other": HELPER, "if": SUPPOSED, "bad": TROUBLE}


class Exercise(NamedTuple):
    said: tuple[Sentence, ...]
    draw: Rect | None  # None: there is only something to read


class Lesson(NamedTuple):
    board: Board
    tasks: tuple[Exercise, ...]  # after these the player finishes the board
    closing: str


def rect_named(name: str) -> Rect:
    return spanning(*map(parse_cell, name.split(":")))


def read_sentence(board: Board, text: str) -> Sentence:
    """A mark is written {TONE_KIND CELLS WORDS}, such as {my_shape A1:B2 this shape}."""
    parts: list[str | Mark] = []
    pieces = MARKUP.split(text)
    for start in range(0, len(pieces) - 1, 4):
        before, style, place, words = pieces[start : start + 4]
        tone, kind = style.split("_")
        parts += before, _mark(board, Kind(kind), rect_named(place), TONES[tone], words)
    return *parts, pieces[-1]


def _mark(board: Board, kind: Kind, rect: Rect, tone: str, words: str) -> Mark:
    if kind is Kind.NUMBER:
        return number(next(clue for clue in board.clues if clue.cell == rect.corner), tone)
    if kind is Kind.CELL:
        return cell(rect.corner, tone)
    if kind is Kind.CELLS:
        return cells(rect, tone, words)
    words, _, blocker = words.partition(" / ")
    return shape(rect, tone, rect_named(blocker) if blocker else None, words)


class LessonGo:
    """One player's way through a lesson. It takes only what is right, and says why not."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.index = lesson, 0
        self.game = RectangulaGame(lesson.board)

    @property
    def task(self) -> Exercise | None:
        return next(iter(self.lesson.tasks[self.index :]), None)

    @property
    def wanted(self) -> Rect | None:
        """What Show me shows."""
        if self.task:
            return self.task.draw
        advice = None if self.game.finished else advise(self.game.board, self.game.position)
        return advice.rect if advice else None

    def read_on(self) -> None:
        self.index += 1

    def draw(self, rect: Rect) -> str:
        """Return what is wrong with it, or nothing if it is taken."""
        task, board = self.task, self.lesson.board
        areas = [clue.area for clue in board.clues if holds(rect, clue.cell)]
        asked = task.draw if task and task.draw and overlap(rect, task.draw) else None
        if task and task.draw is None:
            return "Read this first, and press Next."
        if task and rect == task.draw:
            self.index += 1
        elif len(areas) != 1:
            return f"That box holds {in_words(len(areas))} numbers. It needs exactly one."
        elif rect.area != areas[0] and (asked or (not task and rect.area > areas[0])):
            wanted = asked.area if asked else areas[0]
            if rect.area != wanted:
                return f"That box has {count(rect.area, 'cell')}. Try one with {wanted}."
            return "The size is right, but not the place."
        elif task:
            return "Not that one yet. Look at the marks on the board."
        elif solution(board, [rect]) is None:
            return "That would leave another number no room. Try it another way."
        self.game.play(DRAW, rect)
        return ""
