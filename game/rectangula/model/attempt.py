"""One attempt at a Rectangula board."""

import hashlib
import json
from functools import cached_property
from typing import NamedTuple, TypeAlias

from game.puzzle.model.attempt import KEEP, Attempt, Change
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, check_size, contains, holds, overlap
from solvers.rectangula.hints.reasoning import Grade
from solvers.rectangula.rules import broken_rules, notes_apart, unfinished

SCREEN_SIDE = 50
DRAW, ERASE, NOTE = "draw", "erase", "note"
RULE_OUT, ALLOW, SUPPOSE, DROP = "rule out", "allow", "suppose", "drop"

Drawn: TypeAlias = tuple[Rect, ...]


class Position(NamedTuple):
    boxes: Drawn = ()  # rectangles and notes together, since only their size tells them apart
    sure: Drawn = ()  # a hint's notes for ? clues, which would look like rectangles
    ruled_out: Drawn = ()  # shapes that a hint or the player has crossed out
    supposed: Drawn = ()  # the player's what-if: a box, and those that would follow from it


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


class RectangulaAttempt(Attempt[Position]):
    backward_verbs = ERASE, ALLOW, DROP
    taking_back_costs_a_star = False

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
        if change.verb == KEEP:
            return Position(rects)
        for rect in rects:
            position = self._after_one(position, change.verb, rect)
        return position

    def _after_one(self, position: Position, verb: str, rect: Rect) -> Position:
        boxes, sure, ruled_out, supposed = position
        if verb == ERASE:
            return position._replace(boxes=_without(boxes, rect), sure=_without(sure, rect))
        if verb == RULE_OUT:  # whatever was supposed after it goes with it
            left = () if supposed[:1] == (rect,) else supposed
            return Position(boxes, sure, (*_all_but(ruled_out, rect), rect), left)
        if verb == ALLOW:
            return position._replace(ruled_out=_all_but(ruled_out, rect))
        if verb == SUPPOSE:  # it takes the place of its number's last one
            clues = self.board.clues_in(rect)
            met = (old for old in supposed if overlap(old, rect))
            same = [old for old in met if self.board.clues_in(old) == clues]
            after = (rect if old in same else old for old in (*supposed, rect))
            return position._replace(supposed=tuple(dict.fromkeys(after)))
        if verb == DROP:
            return position._replace(supposed=_all_but(supposed, rect))
        if verb not in (DRAW, NOTE):
            raise ValueError(f"{verb!r} is not a move of Rectangula")
        if rect not in boxes:
            boxes, sure = _without(boxes, rect), _without(sure, rect)
            boxes, sure = ((*boxes, rect), sure) if verb == DRAW else (boxes, (*sure, rect))
        unsettled = tuple(old for old in supposed if not contains(rect, old))
        return Position(boxes, sure, ruled_out, unsettled)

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
    def supposed(self) -> Drawn:
        return () if self.finished else self.position.supposed

    @property
    def crosses(self) -> dict[Cell, list[Rect]]:
        """The shapes that are crossed out, by the cell of each number that has no rectangle yet."""
        found: dict[Cell, list[Rect]] = {}
        for rect in self.position.ruled_out:
            for clue in self.board.clues_in(rect):
                if self.rect_at(clue.cell) not in self.rects:
                    found.setdefault(clue.cell, []).append(rect)
        return found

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


def _without(rects: Drawn, cells: Rect) -> Drawn:
    """The rectangles that have none of these cells."""
    return tuple(rect for rect in rects if not overlap(rect, cells))


def _all_but(rects: Drawn, gone: Rect) -> Drawn:
    return tuple(rect for rect in rects if rect != gone)
