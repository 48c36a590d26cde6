"""The rules of Nim, and the formula that says who wins a position."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor
from typing import NamedTuple, TypeAlias

from solvers.arguments import check_integer

MAX_PILES = 6
MAX_STICKS = 50

Piles: TypeAlias = tuple[int, ...]  # the number of sticks in each pile


class Take(NamedTuple):
    """A move: take `sticks` sticks from the pile whose index is `pile`."""

    pile: int
    sticks: int


@dataclass(frozen=True)
class Rules:
    """The rules of one kind of Nim: how many sticks a move may take, and who wins at the end."""

    max_take: int | None = 2  # the maximum number of sticks in one move, or None for no limit
    misere: bool = False  # if true, the player who takes the last stick loses

    def __post_init__(self) -> None:
        if self.max_take is not None:
            check_integer(self.max_take, "the largest take", least=1)

    def max_take_from(self, pile: int) -> int:
        """Return the maximum number of sticks that one move may take from a pile of this size."""
        return min(pile, self.max_take or pile)

    def generate_moves(self, piles: Piles) -> Iterator[Take]:
        """Yield every legal move."""
        for index, pile in enumerate(piles):
            for sticks in range(1, self.max_take_from(pile) + 1):
                yield Take(index, sticks)

    def compute_remainders(self, piles: Piles) -> Piles:
        """Return the size of each pile without its whole groups of `max_take + 1` sticks.

        Such a group does not change who wins: whatever one player takes from the group, the other
        player can take the rest.
        """
        return tuple(pile % (self.max_take + 1) if self.max_take else pile for pile in piles)

    def can_mover_win(self, piles: Piles) -> bool:
        """Return whether the player whose turn it is can force a win.

        This uses the formula that the hints teach: the XOR of the remainders. The searches do not
        use the formula.
        """
        remainders = self.compute_remainders(piles)
        balanced = reduce(xor, remainders) == 0
        return balanced if self.misere and max(remainders) <= 1 else not balanced

    def find_winning_moves(self, piles: Piles) -> list[Take]:
        return [
            move
            for move in self.generate_moves(piles)
            if not self.can_mover_win(apply_move(piles, move))
        ]


def check_piles(piles: Sequence[int]) -> Piles:
    """Return the piles as a tuple. Raise an error if they are not valid or are too large."""
    if len(piles) > MAX_PILES:
        raise ValueError(f"{len(piles)} piles is over the limit of {MAX_PILES}")
    sticks = sum(check_integer(pile, "a pile") for pile in piles)
    if sticks > MAX_STICKS:
        raise ValueError(f"{sticks} sticks is over the limit of {MAX_STICKS} in all")
    if sticks == 0:
        raise ValueError("Nim needs at least 1 stick")
    return tuple(piles)


def apply_move(piles: Piles, move: Take) -> Piles:
    """Return the piles that are left after `move`."""
    index, sticks = move
    return (*piles[:index], piles[index] - sticks, *piles[index + 1 :])
