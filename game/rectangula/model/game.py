"""One attempt at a Rectangula board."""

import hashlib
import json
from functools import cached_property
from random import Random
from typing import TypeAlias

from game.engine.model.attempt import KEEP, Attempt, Change
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, check_size, holds, overlap
from solvers.rectangula.reasoning import Grade
from solvers.rectangula.rules import broken_rules, unfinished

SCREEN_SIDE = 50
DRAW, ERASE = "draw", "erase"

Drawn: TypeAlias = tuple[Rect, ...]


def fits_on_screen(board: Board) -> bool:
    return max(board.rows, board.cols) <= SCREEN_SIDE


def check_fits_on_screen(board: Board) -> Board:
    check_size(board.rows, board.cols, SCREEN_SIDE, " on screen")
    return board


def board_key(board: Board) -> str:
    """A short name that no other board has."""
    digest = hashlib.sha256(json.dumps(board.to_grid()).encode()).hexdigest()
    return f"{board.rows}x{board.cols} {digest[:16]}"


def daily_recipe(day_number: int) -> tuple[int, Grade, Random]:
    """The side, the grade and the random source of a day's puzzle. Day 1 was a Monday."""
    week = (
        (8, Grade.EASY),
        (10, Grade.EASY),
        (10, Grade.MEDIUM),
        (12, Grade.MEDIUM),
        (10, Grade.HARD),
        (15, Grade.MEDIUM),
        (12, Grade.HARD),
    )
    return *week[(day_number - 1) % 7], Random(day_number)


def record_kind(rows: int, cols: int, grade: Grade | None, *, hinted: bool) -> str:
    """The name under which a best time is kept."""
    kind = f"{rows}x{cols} {grade or 'ungraded'}"
    return f"{kind} hinted" if hinted else kind


class RectangulaGame(Attempt[Drawn]):
    def __init__(self, board: Board, grade: Grade | None = None, name: str = "") -> None:
        super().__init__(())
        self.board = check_fits_on_screen(board)
        self.grade = grade
        self.name = name

        self._judged: tuple[Drawn, dict[Rect, str], str | None] | None = None

    def after(self, position: Drawn, change: Change) -> Drawn:
        rects = tuple(Rect(*numbers) for numbers in change.moves)
        for top, left, width, height in rects:
            if not (
                0 <= top < top + height <= self.board.rows
                and 0 <= left < left + width <= self.board.cols
            ):
                raise ValueError("a rectangle is not on the board")
        if change.verb == KEEP:
            return rects
        if change.verb == ERASE:
            return tuple(rect for rect in position if rect not in rects)
        if change.verb == DRAW:
            (new,) = rects
            return (
                position
                if new in position
                else (*(r for r in position if not overlap(r, new)), new)
            )
        raise ValueError(f"{change.verb!r} is not a move of Rectangula")

    @property
    def title(self) -> str:
        parts = (
            self.name,
            f"{self.board.rows} × {self.board.cols}",
            self.grade and self.grade.title(),
        )
        return " · ".join(filter(None, parts))

    @cached_property
    def key(self) -> str:
        return board_key(self.board)

    @property
    def placed(self) -> int:
        return len(self.position) - len(self.broken)

    @property
    def progress(self) -> str:
        return f"{self.placed} of {len(self.board.clues)} placed"

    @property
    def record_kind(self) -> str:
        return record_kind(self.board.rows, self.board.cols, self.grade, hinted=self.hints > 0)

    def rect_at(self, cell: Cell) -> Rect | None:
        return next((rect for rect in self.position if holds(rect, cell)), None)

    @property
    def broken(self) -> dict[Rect, str]:
        return self._judge()[1]

    @property
    def missing(self) -> str | None:
        return self._judge()[2]

    @property
    def finished(self) -> bool:
        return not self.broken and not self.missing

    def _judge(self) -> tuple[Drawn, dict[Rect, str], str | None]:
        drawn = self.position
        if self._judged is None or self._judged[0] is not drawn:
            self._judged = drawn, broken_rules(self.board, drawn), unfinished(self.board, drawn)
        return self._judged
