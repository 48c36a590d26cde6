"""The plain search for Nim (minimax): a move wins if it leaves the opponent with no winning move.

The search only asks "can I win?", so it undoes every move, even a winning one.
This file imports no other file of the project. To run it: python solvers/nim/plain.py
"""

from collections.abc import Sequence

Move = tuple[int, int]  # the index of a pile, and how many sticks to take from that pile


def can_win(sticks: "Sticks") -> bool:
    """Return whether the player whose turn it is can win, whatever the opponent does."""
    if sticks.are_gone():
        return sticks.last_loses
    for move in sticks.legal_moves():
        sticks.place(move)
        opponent_wins = can_win(sticks)
        sticks.undo()
        if not opponent_wins:
            return True
    return False


class Sticks:
    """The piles of sticks, and the moves that have been made.

    The player who takes the last stick wins, unless `last_loses` is true.
    """

    def __init__(self, piles: Sequence[int], max_take: int = 2, last_loses: bool = False) -> None:
        self.piles, self.max_take, self.last_loses = list(piles), max_take, last_loses
        self.moves: list[Move] = []

    def are_gone(self) -> bool:
        return sum(self.piles) == 0

    def legal_moves(self) -> list[Move]:
        return [
            (pile, taken)
            for pile, size in enumerate(self.piles)
            for taken in range(1, min(size, self.max_take) + 1)
        ]

    def place(self, move: Move) -> None:
        pile, taken = move
        self.piles[pile] -= taken
        self.moves.append(move)

    def undo(self) -> None:
        pile, taken = self.moves.pop()
        self.piles[pile] += taken


if __name__ == "__main__":
    for size in range(1, 10):
        print(size, "wins" if can_win(Sticks([size])) else "loses")
