"""One attempt at a Rectangula board."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from game.puzzle.model.attempt import KEEP, Attempt, Change
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, check_size, holds, overlap
from solvers.rectangula.hints.reasoning import Grade
from solvers.rectangula.rules import broken_rules, notes_apart, unfinished

SCREEN_SIDE = 50
DRAW, ERASE, NOTE, RULE_OUT = "draw", "erase", "note", "rule out"

Drawn: TypeAlias = tuple[Rect, ...]


class Position(NamedTuple):
    boxes: Drawn = ()  # rectangles and notes together, since only their size tells them apart
    sure: Drawn = ()  # a hint's notes for ? clues, which would look like rectangles
    ruled_out: Drawn = ()  # shapes that a hint's what-if has disproved


def fits_on_screen(board: Board) -> bool:
    return max(board.rows, board.cols) <= SCREEN_SIDE


def check_fits_on_screen(board: Board) -> Board:
    check_size(board.rows, board.cols, SCREEN_SIDE, " on screen")
    return board


def board_key(board: Board) -> str:
    """A short name that no other board has."""
    digest = hashlib.sha256(json.dumps(board.to_grid()).encode()).hexdigest()
    return f"{board.rows}x{board.cols} {digest[:16]}"


class JudgedRects(NamedTuple):
    position: Position
    rects: list[Rect]
    notes: list[Rect]
    broken: dict[Rect, str]
    missing: str | None


def record_kind(rows: int, cols: int, grade: Grade | None, *, hinted: bool) -> str:
    """The name under which a best time is kept."""
    kind = f"{rows}x{cols} {grade or 'ungraded'}"
    return f"{kind} hinted" if hinted else kind


class RectangulaGame(Attempt[Position]):
    backward_verbs = (ERASE,)

    def __init__(self, board: Board, grade: Grade | None = None, name: str = "") -> None:
        super().__init__(Position())
        self.board = check_fits_on_screen(board)
        self.grade = grade
        self.name = name

        self._judged: JudgedRects | None = None

    def after(self, position: Position, change: Change) -> Position:
        rects = tuple(Rect(*numbers) for numbers in change.moves)
        if not all(map(self.board.has_on_it, rects)):
            raise ValueError("a rectangle is not on the board")
        boxes, sure, ruled_out = position
        if change.verb == KEEP:
            return Position(rects)
        if change.verb == RULE_OUT:
            return Position(boxes, sure, (*ruled_out, *rects))
        if change.verb == ERASE:
            return Position(_without(boxes, rects), _without(sure, rects), ruled_out)
        if change.verb not in (DRAW, NOTE):
            raise ValueError(f"{change.verb!r} is not a move of Rectangula")
        for new in rects:
            if new not in boxes:
                boxes, sure = _without(boxes, [new]), _without(sure, [new])
                boxes, sure = (
                    ((*boxes, new), sure) if change.verb == DRAW else (boxes, (*sure, new))
                )
        return Position(boxes, sure, ruled_out)

    @property
    def title(self) -> str:
        return f"{self.name} · {self.setting}" if self.name else self.setting

    @property
    def setting(self) -> str:
        size = f"{self.board.rows} × {self.board.cols}"
        return f"{size} · {self.grade.title()}" if self.grade else size

    @cached_property
    def key(self) -> str:
        return board_key(self.board)

    @property
    def placed(self) -> int:
        return len(self.rects) - len(self.broken)

    @property
    def progress(self) -> str:
        return f"{self.placed} of {len(self.board.clues)} placed"

    @property
    def record_kind(self) -> str:
        return record_kind(self.board.rows, self.board.cols, self.grade, hinted=self.hints > 0)

    def rect_at(self, cell: Cell) -> Rect | None:
        return next(
            (rect for rect in (*self.boxes, *self.position.sure) if holds(rect, cell)), None
        )

    @property
    def boxes(self) -> Drawn:
        return self.position.boxes

    @property
    def rects(self) -> list[Rect]:
        return self._judge().rects

    @property
    def notes(self) -> list[Rect]:
        return self._judge().notes

    @property
    def broken(self) -> dict[Rect, str]:
        return self._judge().broken

    @property
    def missing(self) -> str | None:
        return self._judge().missing

    @property
    def finished(self) -> bool:
        return not self.broken and not self.missing

    def _judge(self) -> JudgedRects:
        if self._judged is None or self._judged.position is not self.position:
            rects, notes = notes_apart(self.board, self.boxes)
            broken, missing = broken_rules(self.board, rects), unfinished(self.board, rects)
            self._judged = JudgedRects(
                self.position, rects, [*notes, *self.position.sure], broken, missing
            )
        return self._judged


def _without(rects: Drawn, others: Sequence[Rect]) -> Drawn:
    return tuple(rect for rect in rects if not any(overlap(rect, other) for other in others))
