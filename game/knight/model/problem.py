"""A knight's position as a problem to search, with words for each step."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

from game.engine.model.words import Remark, count
from game.player.model.problem import Problem
from solvers.cells import Cell, cell_name
from solvers.knight import solve
from solvers.knight.reasons import Why
from solvers.knight.tours import Quest, why_no_tour
from solvers.search import Move, Search, Step, Strategy

BECAUSE = {
    Why.START: "The tour begins here.",
    Why.NEXT_JUMP: "It is the next free jump, going clockwise.",
    Why.LAST_CHANCE: "It has one way out left, so it is now or never.",
    Why.TRAIL: "A narrow trail leads to the near end, and leaves room to sweep back.",
    Why.WAY_HOME: "The last squares are laid first, to keep a way home open.",
    Why.NO_JUMP: "There is no free jump from there.",
    Why.NOT_CLOSED: "The board is full, but the start is not a jump away.",
    Why.NO_ENDING: "No square is left on which this part of the tour could end.",
    Why.KNOWN_DEAD_END: "The search has met this dead end before.",
    Why.ALL_TRIED: "Every jump from there has been tried.",
    Why.RETREAT: "The search is getting nowhere, so it backs up several moves.",
    Why.RESTART: "This plan has failed, so the search starts again with another.",
}


@dataclass(frozen=True)
class KnightProblem(Problem[list[Cell]]):
    quest: Quest
    start: Cell | None
    begun: tuple[Cell, ...] = ()  # the player's path, from the start

    def search(self, strategy: Strategy) -> Search[list[Cell] | None]:
        return solve.search(self.quest, strategy, self.start, self.begun)

    def summary(self) -> str:
        kind = "closed" if self.quest.closed else "open"
        origin = f" from {cell_name(self.start)}" if self.start else ""
        return f"{self.quest.rows} × {self.quest.cols} · {kind} tour{origin}"

    def move_name(self, move: Move) -> str:
        return cell_name(move)

    def explain(self, step: Step) -> Remark:
        why, name = step.reason[0], cell_name(step.move)
        verbs = {Why.START: "Start on", Why.WAY_HOME: "Reserve"}
        title = f"{verbs.get(why, 'Jump to') if step.placing else 'Back from'} {name}."
        if why is Why.FEWEST_EXITS:
            return Remark(
                title,
                f"Cramped squares go first, and it has {count(step.reason[1], 'onward jump')}.",
            )
        if why is Why.STRANDS:
            return Remark(
                title,
                "Every jump from there would strand a square, such as "
                f"{cell_name(step.reason[1])}.",
            )
        return Remark(title, BECAUSE[why])

    def verdict(self, answer: list[Cell] | None) -> Remark:
        if answer is not None:
            loop = ", and the last is a jump from the first" if self.quest.closed else ""
            return Remark("A full tour.", f"Every square is visited once{loop}.")
        if reason := self.known_hopeless():
            return Remark("No solution.", reason)
        return Remark("No solution from here.", "Your path cannot be carried on to a full tour.")

    def from_the_start(self) -> Self | None:
        return type(self)(self.quest, self.start) if self.begun else None

    def known_hopeless(self) -> str | None:
        return why_no_tour(self.quest, self.start)

    def spot_of(self, move: Move) -> Hashable:
        return move[:2]
