"""One game of Nim, between player 0 (you) and player 1 (the computer or another person)."""

from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import TypeAlias

from game.engine.model.words import count
from game.puzzle.model.attempt import KEEP, Attempt, Change
from solvers.nim.rules import Piles, Rules, Take, apply_move, check_piles

TAKE = "take"

Line: TypeAlias = tuple[Take, ...]  # all the moves so far, in order, by both players


class Opponent(StrEnum):
    """Who plays as player 1: the computer at one of three strengths, or a second person."""

    EASY = "easy"
    FAIR = "fair"
    PERFECT = "perfect"
    PERSON = "person"


@dataclass(frozen=True)
class Setup:
    """The choices that are made before play begins: the piles, rules, opponent and first player."""

    piles: Piles = (7,)
    rules: Rules = field(default_factory=Rules)
    opponent: Opponent = Opponent.PERFECT
    first: int = 0  # the player who starts

    def __post_init__(self) -> None:
        check_piles(self.piles)

    @property
    def names(self) -> tuple[str, str]:
        """The names of player 0 and player 1, for a label or the start of a sentence."""
        return ("Player 1", "Player 2") if self.opponent is Opponent.PERSON else ("You", "Computer")

    @property
    def sentence_names(self) -> tuple[str, str]:
        """The names of player 0 and player 1, for the middle of a sentence."""
        return self.names if self.opponent is Opponent.PERSON else ("you", "the computer")

    def piles_after(self, line: Line) -> Piles:
        """Return the piles that are left after the moves in `line`."""
        piles = self.piles
        for move in line:
            piles = apply_move(piles, move)
        return piles

    def mover_after(self, line: Line) -> int:
        """Return the player (0 or 1) whose turn comes after the moves in `line`."""
        return (self.first + len(line)) % 2


def describe(piles: Piles, rules: Rules) -> str:
    """Return a title such as "7 sticks · take 1 or 2 · the last stick wins"."""
    sticks = count(piles[0], "stick") if len(piles) == 1 else "piles " + "-".join(map(str, piles))
    return " · ".join([sticks, *describe_rules(rules)])


def describe_rules(rules: Rules) -> tuple[str, str]:
    """Return the rules as two phrases, such as "take 1 or 2" and "the last stick wins"."""
    most = rules.max_take
    takes = {None: "any number", 1: "1", 2: "1 or 2"}.get(most, f"up to {most}")
    return f"take {takes}", f"the last stick {'loses' if rules.misere else 'wins'}"


class NimAttempt(Attempt[Line]):
    """One game of Nim. Its `position` is a tuple of all the moves that have been made."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(())
        self.setup = setup

    def after(self, position: Line, change: Change) -> Line:
        (move,) = (Take(*numbers) for numbers in change.moves)
        legal_moves = self.setup.rules.generate_moves(self.setup.piles_after(position))
        if change.verb not in (TAKE, KEEP) or move not in legal_moves:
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
        """The move that Redo would make next, or None if Redo would not take sticks."""
        if self.can_redo and self.changes[self.cursor].verb == TAKE:
            (numbers,) = self.changes[self.cursor].moves
            return Take(*numbers)
        return None

    @property
    def piles(self) -> Piles:
        return self.setup.piles_after(self.position)

    @property
    def mover(self) -> int:
        """The player (0 or 1) whose turn it is."""
        return self.setup.mover_after(self.position)

    @property
    def finished(self) -> bool:
        return not any(self.piles)

    @property
    def winner(self) -> int:
        """The player (0 or 1) who has won. The value is only valid when the attempt is finished."""
        return self.mover if self.setup.rules.misere else 1 - self.mover

    @property
    def is_won(self) -> bool:
        return self.finished and (self.winner == 0 or self.setup.opponent is Opponent.PERSON)

    @property
    def computer_to_move(self) -> bool:
        return self.mover == 1 and self.setup.opponent is not Opponent.PERSON and not self.finished

    def undo(self) -> None:
        """Undo moves until it is a person's turn. Otherwise the computer would just move again."""
        super().undo()
        if self.computer_to_move and self.can_undo:
            super().undo()

    def redo(self) -> None:
        """Redo a move, and also the computer's reply if there is one to redo."""
        super().redo()
        if self.computer_to_move and self.can_redo:
            super().redo()


def choose_computer_move(piles: Piles, rules: Rules, strength: Opponent, rng: Random) -> Take:
    """Choose the computer's move.

    `Opponent.PERFECT` always plays a winning move if one exists. A weaker opponent always does so
    when few sticks are left, but earlier in the game only by chance.
    """
    few_sticks, chance = {Opponent.EASY: (2, 0.0), Opponent.FAIR: (5, 0.5)}.get(strength, (0, 1.0))
    winning = rules.find_winning_moves(piles)
    if winning and (sum(piles) <= few_sticks or rng.random() < chance):
        return rng.choice(winning)
    moves = list(rules.generate_moves(piles))
    if strength is Opponent.PERFECT:
        # No move wins. Take one stick, to give the other player more chances to make a mistake.
        moves = [move for move in moves if move.sticks == 1]
    return rng.choice(moves)
