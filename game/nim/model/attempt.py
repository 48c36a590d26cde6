"""One game of Nim, between player 0 (you) and player 1."""

from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import TypeAlias

from game.engine.model.words import count
from game.puzzle.model.attempt import KEEP, Attempt, Change
from solvers.nim.rules import Piles, Rules, Take, after, checked_piles

TAKE = "take"

Line: TypeAlias = tuple[Take, ...]  # the moves from the start of the game


class Opponent(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    PERFECT = "perfect"
    PERSON = "person"


@dataclass(frozen=True)
class Setup:
    piles: Piles = (7,)
    rules: Rules = field(default_factory=Rules)
    opponent: Opponent = Opponent.PERFECT
    first: int = 0  # the player who starts

    def __post_init__(self) -> None:
        checked_piles(self.piles)

    @property
    def names(self) -> tuple[str, str]:
        return ("Player 1", "Player 2") if self.opponent is Opponent.PERSON else ("You", "Computer")

    @property
    def in_words(self) -> tuple[str, str]:
        """The players, as they are named within a sentence."""
        return self.names if self.opponent is Opponent.PERSON else ("you", "the computer")

    def piles_after(self, line: Line) -> Piles:
        piles = self.piles
        for move in line:
            piles = after(piles, move)
        return piles

    def mover_after(self, line: Line) -> int:
        return (self.first + len(line)) % 2


def describe(piles: Piles, rules: Rules) -> str:
    sticks = count(piles[0], "stick") if len(piles) == 1 else "piles " + "-".join(map(str, piles))
    return " · ".join([sticks, *rules_in_words(rules)])


def rules_in_words(rules: Rules) -> tuple[str, str]:
    most = rules.max_take
    takes = {None: "any number", 1: "1", 2: "1 or 2"}.get(most, f"up to {most}")
    return f"take {takes}", f"the last stick {'loses' if rules.misere else 'wins'}"


class NimAttempt(Attempt[Line]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(())
        self.setup = setup

    def after(self, position: Line, change: Change) -> Line:
        (move,) = (Take(*numbers) for numbers in change.moves)
        if change.verb not in (TAKE, KEEP) or move not in self.setup.rules.moves(
            self.setup.piles_after(position)
        ):
            raise ValueError(f"{change.verb} {move} is not a legal move of Nim")
        return (*position, move)

    @property
    def title(self) -> str:
        return describe(self.setup.piles, self.setup.rules)

    @property
    def key(self) -> str:
        setup, rules = self.setup, self.setup.rules
        return f"{setup.piles} {rules.max_take} {rules.misere} {setup.opponent} {setup.first}"

    @property
    def progress(self) -> str:
        opponent = self.setup.opponent
        against = "two people" if opponent is Opponent.PERSON else f"against {opponent.title()}"
        return f"{count(sum(self.piles), 'stick')} left · {against}"

    @property
    def move_to_redo(self) -> Take | None:
        if self.can_redo and self.changes[self.cursor].verb == TAKE:
            (numbers,) = self.changes[self.cursor].moves
            return Take(*numbers)
        return None

    @property
    def piles(self) -> Piles:
        return self.setup.piles_after(self.position)

    @property
    def mover(self) -> int:
        return self.setup.mover_after(self.position)

    @property
    def finished(self) -> bool:
        return not any(self.piles)

    @property
    def winner(self) -> int:
        """Of a finished game."""
        return self.mover if self.setup.rules.misere else 1 - self.mover

    @property
    def is_won(self) -> bool:
        return self.finished and (self.winner == 0 or self.setup.opponent is Opponent.PERSON)

    @property
    def computer_to_move(self) -> bool:
        return self.mover == 1 and self.setup.opponent is not Opponent.PERSON and not self.finished

    def undo(self) -> None:
        """Go back to a person's turn, or the computer would just move again."""
        super().undo()
        if self.computer_to_move and self.can_undo:
            super().undo()

    def redo(self) -> None:
        super().redo()
        if self.computer_to_move and self.can_redo:
            super().redo()


def computer_move(piles: Piles, rules: Rules, strength: Opponent, rng: Random) -> Take:
    """Weaker players see the winning move only near the end, or now and then."""
    sight, luck = {Opponent.EASY: (2, 0.0), Opponent.FAIR: (5, 0.5)}.get(strength, (0, 1.0))
    winning = rules.winning_moves(piles)
    if winning and (sum(piles) <= sight or rng.random() < luck):
        return rng.choice(winning)
    moves = list(rules.moves(piles))
    if strength is Opponent.PERFECT:  # lost, so make the game long and hope for a slip
        moves = [move for move in moves if move.sticks == 1]
    return rng.choice(moves)
