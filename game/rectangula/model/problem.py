"""A Rectangula position as a problem to search, with words for each step."""

from dataclasses import dataclass
from typing import Self

from game.engine.model.marks import LOOK, TROUBLE, Mark, Page, Sentence, Text, page, say
from game.engine.model.words import Remark, count
from game.playback.model.problem import Problem, Situation
from game.rectangula.model.blockers import blocked_shapes, overlaps
from game.rectangula.model.pointing import cell, cells, number
from solvers.rectangula import solve
from solvers.rectangula.board import Board, Clue, Rect, Spot, area_text, holds
from solvers.rectangula.steps import (
    Forced,
    Guess,
    LedThere,
    NextFit,
    NoneWorked,
    NoRoom,
    NotToBlame,
    TooFewCells,
    TooManyDeadEnds,
)
from solvers.search import Listener, Reason, Step, Strategy

MOST_CAUSES = 3


@dataclass(frozen=True)
class RectangulaProblem(Problem[Rect, list[Rect]]):
    board: Board
    drawn: tuple[Rect, ...] = ()

    noun = "shape"
    goal = "It gives each number a shape in turn, and takes one back when a number has no room."

    def search(self, strategy: Strategy, listener: Listener) -> list[Rect] | None:
        return solve.search(self.board, strategy, self.drawn, listener)

    def summary(self) -> str:
        begun = f" · from your {count(len(self.drawn), 'rectangle')}" if self.drawn else ""
        return (
            f"{self.board.rows} × {self.board.cols} · "
            f"{count(len(self.board.clues), 'number')}{begun}"
        )

    def point_at(self, move: Rect, tone: str, words: str = "") -> Mark:
        return cells(move, tone, words or "this rectangle")

    def because(self, reason: Reason) -> Text:
        return _because(reason)

    def causes(self, now: Situation, undo: Step[Rect]) -> list[Page]:
        """One blocked shape at a time."""
        title = _because(undo.reason)
        if not isinstance(undo.reason, NoRoom):
            return super().causes(now, undo)
        clue, drawn = undo.reason.spot, [*self.drawn, *now.moves]
        if not isinstance(clue, Clue) or undo.reason.reasoned:
            return [page(title)]
        cases = overlaps(self.board, drawn, clue)[-MOST_CAUSES:]
        cases = cases or [*blocked_shapes(self.board, drawn, (), clue, None)[:1]]
        return [page(title, case) for case in cases] or [page(title)]

    def row_name(self, placement: Step[Rect], depth: int) -> str:
        clue = next(clue for clue in self.board.clues if holds(placement.move, clue.cell))
        return f"the {area_text(clue.area)}"

    def verdict(self, answer: list[Rect] | None) -> Remark:
        if answer is not None:
            return Remark("Solved.", "Every number has its own rectangle.")
        if self.drawn:
            return Remark("No solution from here.", "Your rectangles cannot all be part of one.")
        return Remark(
            "No solution.", self.known_hopeless() or "There is no way to fit every number."
        )

    def from_the_start(self) -> Self | None:
        return type(self)(self.board) if self.drawn else None

    def known_hopeless(self) -> str | None:
        total, area = self.board.clue_total, self.board.area
        return (
            f"The numbers add up to {total:,}, but there are {area:,} cells."
            if total > area
            else None
        )


def _spot(spot: Spot, tone: str) -> Sentence:
    return ("the ", number(spot, tone)) if isinstance(spot, Clue) else (cell(spot, tone),)


def _because(reason: Reason) -> Text:
    match reason:
        case NextFit(spot) if spot:
            return "It is the next shape that fits ", *_spot(spot, LOOK), "."
        case Forced(None):
            return "Every other choice leads to a dead end that the search has met before."
        case Forced(spot, reasoned=True) if spot:
            return "Every other shape for ", *_spot(spot, LOOK), " is blocked or ruled out."
        case Forced(spot) if spot:
            verb = "fits " if isinstance(spot, Clue) else "can cover "
            return f"It is forced: no other shape {verb}", *_spot(spot, LOOK), "."
        case Guess(spot, fits=fits) if spot:
            return f"It is a guess: {fits} shapes are left for ", *_spot(spot, LOOK), "."
        case NoRoom(None):
            return "This repeats a dead end that the search has met before."
        case NoRoom(spot, reasoned=True) if spot:
            return "Every shape for ", *_spot(spot, TROUBLE), " is now blocked or ruled out."
        case NoRoom(Clue() as clue):
            return say("The {} has no room left.", number(clue, TROUBLE))
        case NoRoom(spot) if spot:
            return "Nothing can cover ", *_spot(spot, TROUBLE), " any more."
        case NoneWorked(spot) if spot:
            return "Now every shape for ", *_spot(spot, TROUBLE), " has failed."
        case LedThere():
            return "The move before it helped to lead to that dead end."
        case TooFewCells():
            return "However they are shaped, the numbers cannot all get enough cells."
        case NotToBlame():
            return "The dead end has an earlier cause, so the search jumps back to that."
        case TooManyDeadEnds():
            return "After so many dead ends, the search backs up, to begin at the trouble."
    raise ValueError(f"no words for {reason}")
