"""The rules of Nim, and the arithmetic that says who wins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor
from typing import NamedTuple, TypeAlias

from solvers.arguments import whole_number

MAX_PILES = 6
MAX_STICKS = 50

Piles: TypeAlias = tuple[int, ...]


class Take(NamedTuple):
    """A move: so many sticks from one pile."""

    pile: int
    sticks: int


@dataclass(frozen=True)
class Rules:
    max_take: int | None = 2  # None: any number
    misere: bool = False  # whoever takes the last stick loses

    def __post_init__(self) -> None:
        if self.max_take is not None:
            whole_number(self.max_take, "the largest take", least=1)

    def most_from(self, pile: int) -> int:
        return min(pile, self.max_take or pile)

    def moves(self, piles: Piles) -> Iterator[Take]:
        for index, pile in enumerate(piles):
            for sticks in range(1, self.most_from(pile) + 1):
                yield Take(index, sticks)

    def remainders(self, piles: Piles) -> Piles:
        """What each pile is worth. A round can always be made to take max_take + 1 sticks."""
        return tuple(pile % (self.max_take + 1) if self.max_take else pile for pile in piles)

    def mover_wins(self, piles: Piles) -> bool:
        """The verdict by arithmetic, which hints teach. The searches do not use it."""
        worth = self.remainders(piles)
        balanced = reduce(xor, worth) == 0
        return balanced if self.misere and max(worth) <= 1 else not balanced

    def winning_moves(self, piles: Piles) -> list[Take]:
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


def after(piles: Piles, move: Take) -> Piles:
    index, sticks = move
    return (*piles[:index], piles[index] - sticks, *piles[index + 1 :])
