"""Functions that make marks: the outlines that a hint draws around sticks.

A mark's area is (index of the pile, index of the first stick, number of sticks, 1).
"""

from game.engine.model.marks import Kind, Mark
from solvers.cells import column_name
from solvers.nim.rules import Piles, Take


def describe_move(piles: Piles, move: Take) -> str:
    """Return a move in words: "take 2", or "take 2 from B" if there are several piles."""
    if len(piles) == 1:
        return f"take {move.sticks}"
    return f"take {move.sticks} from {column_name(move.pile)}"


def mark_group(
    pile: int, first: int, size: int, tone: str, words: str = "", label: str = ""
) -> Mark:
    """Return an outline around `size` sticks of one pile, from the stick at index `first`."""
    return Mark(Kind.CELLS, (pile, first, size, 1), tone, words, words, label=label)


def mark_taken(piles: Piles, move: Take, tone: str, words: str | None = None) -> Mark:
    """Return an outline (`Mark`) around the sticks that `move` takes from `piles`.

    `words` is the phrase that refers to the outline in a sentence. If `words` is None, the phrase
    describes the move, such as "take 2 from B".
    """
    name, first = describe_move(piles, move), piles[move.pile] - move.sticks
    mark = mark_group(move.pile, first, move.sticks, tone, name if words is None else words)
    return mark._replace(name=name)
