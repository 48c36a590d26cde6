"""A knight's position as a problem to search, with words for each step."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Self

from game.engine.model.words import Remark, count
from game.knight.model.game import describe
from game.playback.model.problem import Problem
from solvers.cells import Cell, cell_name
from solvers.knight import solve
from solvers.knight.existence import why_no_tour
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.steps import (
    BestLeft,
    Cramped,
    FewestExits,
    KnownDeadEnd,
    LastChance,
    NoEnding,
    NotClosed,
    OffPlan,
    OnTrail,
    PlanFailed,
    Stalled,
    Start,
    Strands,
    WayHome,
)
from solvers.search import AllTried, Listener, NextOption, NoOption, Reason, Step, Strategy

BECAUSE: Mapping[type[Reason], str] = {
    Start: "The tour begins here.",
    NextOption: "It is the next free jump, going clockwise.",
    OffPlan: "No jump from there keeps to the plan.",
    OnTrail: "A narrow trail leads to the near end, and leaves room to sweep back.",
    WayHome: "The last squares are laid first, to keep a way home open.",
    NoOption: "No jump from there is open to it.",
    NotClosed: "The board is full, but the start is not a jump away.",
    NoEnding: "No square is left on which this part of the tour could end.",
    KnownDeadEnd: "The search has met this dead end before.",
    AllTried: "Every jump from there has failed, or is ruled out.",
    Stalled: "The search is getting nowhere, so it backs up several moves.",
    PlanFailed: "This plan has failed, so the search starts again with another.",
}
VERBS: Mapping[type[Reason], str] = {Start: "Start on", WayHome: "Reserve"}


@dataclass(frozen=True)
class KnightProblem(Problem[Jump, list[Cell]]):
    spec: TourSpec
    start: Cell | None
    begun: tuple[Cell, ...] = ()  # the player's path, from the start

    def search(self, strategy: Strategy, listener: Listener) -> list[Cell] | None:
        return solve.search(self.spec, strategy, self.start, self.begun, listener)

    def summary(self) -> str:
        return describe(self.spec, self.start)

    def move_name(self, move: Jump) -> str:
        return cell_name(move.square)

    def explain(self, step: Step[Jump]) -> Remark:
        verb = VERBS.get(type(step.reason), "Jump to") if step.placing else "Back from"
        return Remark(f"{verb} {self.move_name(step.move)}.", self.because(step.reason))

    def because(self, reason: Reason) -> str:
        where = " within the lit part" if isinstance(reason, Cramped) and reason.limit else ""
        match reason:
            case BestLeft(exits=exits):
                return f"It has {count(exits, 'onward jump')}. Those with fewer are ruled out."
            case FewestExits(exits=exits):
                return f"Cramped squares go first, and it has {count(exits, 'onward jump')}{where}."
            case LastChance():
                return f"It has one way out left{where}, so it is now or never."
            case Strands(square=square):
                return f"{cell_name(square)} has too few ways in and out left{where}."
        return BECAUSE[type(reason)]

    def move_as_json(self, move: Jump) -> Cell:
        return move.square

    def verdict(self, answer: list[Cell] | None) -> Remark:
        if answer is not None:
            loop = ", and the last is a jump from the first" if self.spec.closed else ""
            return Remark("A full tour.", f"Every square is visited once{loop}.")
        if reason := self.known_hopeless():
            return Remark("No solution.", reason)
        if not self.begun:
            return Remark("No solution.", "Every way to go on has failed, or is ruled out.")
        return Remark("No solution from here.", "Your path cannot be carried on to a full tour.")

    def from_the_start(self) -> Self | None:
        return type(self)(self.spec, self.start) if self.begun else None

    def known_hopeless(self) -> str | None:
        return why_no_tour(self.spec, self.start)

    def spot_of(self, move: Jump) -> Hashable:
        return move.square
