"""A Rectangula position as a problem to search, with words for each step."""

from dataclasses import dataclass
from typing import Self

from game.engine.model.words import Remark, count, sentence
from game.playback.model.problem import Problem
from solvers.rectangula import solve
from solvers.rectangula.board import Board, Clue, Rect, Spot, rect_name, spot_name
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


def no_room(spot: Spot | None) -> str:
    if spot is None:
        return "this repeats a dead end that the search has met before"
    if not isinstance(spot, Clue):
        return f"nothing can cover {spot_name(spot)} any more"
    return f"{spot_name(spot)} has no room left"


@dataclass(frozen=True)
class RectangulaProblem(Problem[Rect, list[Rect]]):
    board: Board
    drawn: tuple[Rect, ...] = ()

    def search(self, strategy: Strategy, listener: Listener) -> list[Rect] | None:
        return solve.search(self.board, strategy, self.drawn, listener)

    def summary(self) -> str:
        begun = f" · from your {count(len(self.drawn), 'rectangle')}" if self.drawn else ""
        return (
            f"{self.board.rows} × {self.board.cols} · "
            f"{count(len(self.board.clues), 'number')}{begun}"
        )

    def move_name(self, move: Rect) -> str:
        return rect_name(move)

    def explain(self, step: Step[Rect]) -> Remark:
        if isinstance(step.reason, Forced):
            return Remark(f"{rect_name(step.move)} is forced.", self.because(step.reason))
        return super().explain(step)

    def because(self, reason: Reason) -> str:
        return sentence(_because(reason))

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


def _because(reason: Reason) -> str:
    match reason:
        case NextFit(Clue() as clue):
            return f"it is the next rectangle that fits {spot_name(clue)}"
        case Forced(None):
            return "every other choice leads to a dead end that the search has met before"
        case Forced(spot, reasoned=True) if spot:
            return f"every other rectangle for {spot_name(spot)} is blocked or ruled out"
        case Forced(Clue() as clue):
            return f"no other rectangle fits {spot_name(clue)}"
        case Forced(cell) if cell:
            return f"no other rectangle can cover {spot_name(cell)}"
        case Guess(spot, fits=fits) if spot:
            return f"nothing is forced, so guess: {fits} rectangles are left for {spot_name(spot)}"
        case NoRoom(spot, reasoned=True) if spot:
            return f"every rectangle for {spot_name(spot)} is now blocked or ruled out"
        case NoRoom(spot):
            return no_room(spot)
        case NoneWorked(spot) if spot:
            return f"every rectangle for {spot_name(spot)} has failed after it"
        case LedThere():
            return "it helped to lead to that dead end"
        case TooFewCells():
            return "however they are shaped, the numbers cannot all get enough cells"
        case NotToBlame():
            return "the dead end has an earlier cause, so the search jumps back to that"
        case TooManyDeadEnds():
            return "too many dead ends: the search backs up, to begin at the place of the trouble"
    raise ValueError(f"no words for {reason}")
