"""The marks with which Nim's sentences point at sticks. A pile is a row, and a stick a column."""

from game.engine.model.marks import Kind, Mark
from solvers.cells import column_name
from solvers.nim.rules import Piles, Take


def move_name(piles: Piles, move: Take) -> str:
    if len(piles) == 1:
        return f"take {move.sticks}"
    return f"take {move.sticks} from {column_name(move.pile)}"


def group(pile: int, first: int, size: int, tone: str, words: str = "", label: str = "") -> Mark:
    return Mark(Kind.CELLS, (pile, first, size, 1), tone, words, words, label=label)


def taken(piles: Piles, move: Take, tone: str, words: str) -> Mark:
    """`piles` are as they stand before the move."""
    mark = group(move.pile, piles[move.pile] - move.sticks, move.sticks, tone, words)
    return mark._replace(name=move_name(piles, move))
