"""Nim: its rules, and two searches for a winning move.

A move is (pile index, take). The answer is a verdict, not a line of play, so these
searches undo every move that they place. Each undo carries the verdict on its move.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import reduce
from operator import xor
from typing import TypeAlias

from solvers.arguments import whole_number
from solvers.search import Move, Place, Search, Strategy, Undo

MAX_PILES = 6
MAX_STICKS = 50

Piles: TypeAlias = tuple[int, ...]


class Why(StrEnum):
    """Each comes with the player, the moves that lost before, and for an undo whether it wins."""

    TRY = auto()
    KNOWN_WIN = auto()
    LAST_STICK = auto()
    REPLIES = auto()
    REMEMBERED = auto()


@dataclass(frozen=True)
class Rules:
    max_take: int | None = 2  # None: any number
    misere: bool = False  # whoever takes the last stick loses

    def __post_init__(self) -> None:
        if self.max_take is not None:
            whole_number(self.max_take, "the largest take", least=1)

    def most_from(self, pile: int) -> int:
        return min(pile, self.max_take or pile)

    def moves(self, piles: Piles) -> Iterator[Move]:
        for index, pile in enumerate(piles):
            for take in range(1, self.most_from(pile) + 1):
                yield index, take

    def remainders(self, piles: Piles) -> Piles:
        """What each pile is worth. A round can always be made to take max_take + 1 sticks."""
        return tuple(pile % (self.max_take + 1) if self.max_take else pile for pile in piles)

    def mover_wins(self, piles: Piles) -> bool:
        """The verdict by arithmetic, which hints teach. The searches do not use it."""
        worth = self.remainders(piles)
        balanced = reduce(xor, worth) == 0
        return balanced if self.misere and max(worth) <= 1 else not balanced

    def winning_moves(self, piles: Piles) -> list[Move]:
        return [move for move in self.moves(piles) if not self.mover_wins(after(piles, move))]


def checked_piles(piles: Sequence[int]) -> Piles:
    if len(piles) > MAX_PILES:
        raise ValueError(f"{len(piles)} piles is past the limit of {MAX_PILES}")
    sticks = sum(whole_number(pile, "a pile") for pile in piles)
    if sticks > MAX_STICKS:
        raise ValueError(f"{sticks} sticks is past the limit of {MAX_STICKS} in all")
    if sticks == 0:
        raise ValueError("Nim needs at least 1 stick")
    return tuple(piles)


def after(piles: Piles, move: Move) -> Piles:
    index, take = move
    return (*piles[:index], piles[index] - take, *piles[index + 1 :])


def plain_search(piles: Piles, rules: Rules, player: int = 0) -> Search[Move | None]:
    """Minimax: a move wins if it leaves the opponent without a winning move."""
    lost: tuple[Move, ...] = ()
    for move in rules.moves(piles):
        left = after(piles, move)
        yield Place(move, (Why.TRY, player, lost))
        if any(left):
            reply = yield plain_search(left, rules, 1 - player)
            why, wins = Why.REPLIES, reply is None
        else:
            why, wins = Why.LAST_STICK, not rules.misere
        yield Undo(move, (why, player, lost, wins))
        if wins:
            return move
        lost += (move,)
    return None


def smart_search(
    piles: Piles, rules: Rules, good_to_leave: dict[Piles, bool], player: int = 0
) -> Search[Move | None]:
    """Minimax that remembers every verdict. The order of the piles never matters to one."""
    choices: dict[Piles, Move] = {}
    for move in rules.moves(piles):
        position = tuple(sorted(after(piles, move)))
        if good_to_leave.get(position):
            yield Place(move, (Why.KNOWN_WIN, player, ()))
            yield Undo(move, (Why.REMEMBERED, player, (), True))
            return move
        choices.setdefault(position, move)

    lost: tuple[Move, ...] = ()
    for position in sorted(choices, key=sum):  # short games first: they are judged soonest
        move = choices[position]
        yield Place(move, (Why.TRY, player, lost))
        if not any(position):
            why, wins = Why.LAST_STICK, not rules.misere
        elif position in good_to_leave:
            why, wins = Why.REMEMBERED, good_to_leave[position]
        else:
            reply = yield smart_search(after(piles, move), rules, good_to_leave, 1 - player)
            why, wins = Why.REPLIES, reply is None
            good_to_leave[position] = wins
        yield Undo(move, (why, player, lost, wins))
        if wins:
            return move
        lost += (move,)
    return None


def search(piles: Piles, rules: Rules, strategy: Strategy) -> Search[Move | None]:
    """Find a winning move, or None if every move loses."""
    if strategy is Strategy.PLAIN:
        return plain_search(piles, rules)
    return smart_search(piles, rules, {})
