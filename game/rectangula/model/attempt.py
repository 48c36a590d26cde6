"""One attempt at a Rectangula board."""

import hashlib
import json
from functools import cached_property
from typing import NamedTuple, TypeAlias

from game.puzzle.model.attempt import KEEP, Attempt, Change
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, check_size, contains, holds, overlap
from solvers.rectangula.hints.reasoning import Grade
from solvers.rectangula.rules import find_broken_rules, split_off_notes, unfinished

MAX_SCREEN_SIDE = 50  # the maximum rows or columns of a board that is shown in the window
DRAW, ERASE, NOTE = "draw", "erase", "note"
RULE_OUT, ALLOW, SUPPOSE, DROP = "rule out", "allow", "suppose", "drop"

Drawn: TypeAlias = tuple[Rect, ...]


class Position(NamedTuple):
    """Everything that the player has drawn on the board.

    A *note* is a box that is too small for its clue. It marks cells that the clue is sure to have.
    """

    boxes: Drawn = ()  # the drawn boxes, including those that are too small for their clues
    sure: Drawn = ()  # cells that ? clues are sure to have; in `boxes` they would look complete
    ruled_out: Drawn = ()  # shapes that a hint or the player has crossed out
    supposed: Drawn = ()  # boxes that are only a test: a guess, then the boxes that it forces


def can_fit_on_screen(board: Board) -> bool:
    return max(board.rows, board.cols) <= MAX_SCREEN_SIDE


def check_fits_on_screen(board: Board) -> Board:
    """Return the board, or raise ValueError if it is too large for the window."""
    check_size(board.rows, board.cols, MAX_SCREEN_SIDE, " on screen")
    return board


def make_board_key(board: Board) -> str:
    """Return a short, unique name for the board, made from its size and a hash of its clues."""
    digest = hashlib.sha256(json.dumps(board.to_grid()).encode()).hexdigest()
    return f"{board.rows}x{board.cols} {digest[:16]}"


class RuleCheck(NamedTuple):
    """The cached result of checking one position against the rules."""

    position: Position
    rects: list[Rect]
    notes: list[Rect]
    broken: dict[Rect, str]  # the rectangles that break a rule, each with the reason
    missing: str | None  # what the board still lacks, or None if nothing


def make_record_kind(rows: int, cols: int, grade: Grade | None, *, hinted: bool) -> str:
    """Return the key under which best times are saved, such as "7x7 easy hinted"."""
    kind = f"{rows}x{cols} {grade or 'ungraded'}"
    return f"{kind} hinted" if hinted else kind


class RectangulaAttempt(Attempt[Position]):
    """One player's attempt at one Rectangula board, with its undo history."""

    backward_verbs = ERASE, ALLOW, DROP
    taking_back_costs_a_star = False

    def __init__(self, board: Board, grade: Grade | None = None, name: str = "") -> None:
        super().__init__(Position())
        self.board = check_fits_on_screen(board)
        self.grade = grade
        self.name = name

        self._rule_check: RuleCheck | None = None

    def after(self, position: Position, change: Change) -> Position:
        rects = tuple(Rect(*numbers) for numbers in change.moves)
        if not all(map(self.board.has_on_it, rects)):
            raise ValueError("a rectangle is not on the board")
        if change.verb == KEEP:
            return Position(rects)
        for rect in rects:
            position = self._apply_verb(position, change.verb, rect)
        return position

    def _apply_verb(self, position: Position, verb: str, rect: Rect) -> Position:
        """Return the position after one kind of move, such as DRAW or ERASE, is made on `rect`."""
        boxes, sure, ruled_out, supposed = position
        if verb == ERASE:
            return position._replace(
                boxes=_drop_overlapping(boxes, rect), sure=_drop_overlapping(sure, rect)
            )
        if verb == RULE_OUT:  # if `rect` is the first pencil box, all the pencil boxes are removed
            still_supposed = () if supposed[:1] == (rect,) else supposed
            return Position(boxes, sure, (*_drop_rect(ruled_out, rect), rect), still_supposed)
        if verb == ALLOW:
            return position._replace(ruled_out=_drop_rect(ruled_out, rect))
        if verb == SUPPOSE:  # the new pencil box replaces an earlier pencil box of the same clue
            clues = self.board.list_clues(rect)
            overlapping = (old for old in supposed if overlap(old, rect))
            replaced = [old for old in overlapping if self.board.list_clues(old) == clues]
            after = (rect if old in replaced else old for old in (*supposed, rect))
            return position._replace(supposed=tuple(dict.fromkeys(after)))
        if verb == DROP:
            return position._replace(supposed=_drop_rect(supposed, rect))
        if verb not in (DRAW, NOTE):
            raise ValueError(f"{verb!r} is not a move of Rectangula")
        if rect not in boxes:
            boxes, sure = _drop_overlapping(boxes, rect), _drop_overlapping(sure, rect)
            boxes, sure = ((*boxes, rect), sure) if verb == DRAW else (boxes, (*sure, rect))
        still_supposed = tuple(old for old in supposed if not contains(rect, old))
        return Position(boxes, sure, ruled_out, still_supposed)

    @property
    def title(self) -> str:
        return f"{self.name} · {self.setting}" if self.name else self.setting

    @property
    def setting(self) -> str:
        size = f"{self.board.rows} × {self.board.cols}"
        return f"{size} · {self.grade.title()}" if self.grade else size

    @cached_property
    def key(self) -> str:
        return make_board_key(self.board)

    @property
    def placed_count(self) -> int:
        """The number of drawn rectangles that break no rule."""
        return len(self.rects) - len(self.broken)

    @property
    def progress(self) -> str:
        return f"{self.placed_count} of {len(self.board.clues)} placed"

    @property
    def record_kind(self) -> str:
        return make_record_kind(self.board.rows, self.board.cols, self.grade, hinted=self.hints > 0)

    def rect_at(self, cell: Cell) -> Rect | None:
        """Return the drawn box that covers `cell`, even an incomplete box, or None."""
        return next(
            (rect for rect in (*self.boxes, *self.position.sure) if holds(rect, cell)), None
        )

    @property
    def boxes(self) -> Drawn:
        return self.position.boxes

    @property
    def supposed(self) -> Drawn:
        """The boxes that the player has drawn only to test a guess. A solved board has none."""
        return () if self.finished else self.position.supposed

    @property
    def crosses(self) -> dict[Cell, list[Rect]]:
        """The crossed-out shapes of each clue that has no rectangle yet, by the clue's cell."""
        found: dict[Cell, list[Rect]] = {}
        for rect in self.position.ruled_out:
            for clue in self.board.list_clues(rect):
                if self.rect_at(clue.cell) not in self.rects:
                    found.setdefault(clue.cell, []).append(rect)
        return found

    @property
    def rects(self) -> list[Rect]:
        """The drawn boxes, except those that are too small for their clues."""
        return self._check_rules().rects

    @property
    def notes(self) -> list[Rect]:
        return self._check_rules().notes

    @property
    def broken(self) -> dict[Rect, str]:
        """The rectangles that break a rule, each with the reason."""
        return self._check_rules().broken

    @property
    def missing(self) -> str | None:
        """A message that says what the board still lacks, or None if nothing is missing."""
        return self._check_rules().missing

    @property
    def finished(self) -> bool:
        return not self.broken and not self.missing

    def _check_rules(self) -> RuleCheck:
        """Check the current position against the rules, and cache the result."""
        if self._rule_check is None or self._rule_check.position is not self.position:
            rects, notes = split_off_notes(self.board, self.boxes)
            broken, missing = find_broken_rules(self.board, rects), unfinished(self.board, rects)
            self._rule_check = RuleCheck(
                self.position, rects, [*notes, *self.position.sure], broken, missing
            )
        return self._rule_check


def _drop_overlapping(rects: Drawn, cells: Rect) -> Drawn:
    """Return the rectangles that do not overlap `cells`."""
    return tuple(rect for rect in rects if not overlap(rect, cells))


def _drop_rect(rects: Drawn, unwanted: Rect) -> Drawn:
    return tuple(rect for rect in rects if rect != unwanted)
