"""Functions that make marks: the outlines that a hint draws around sticks.

In a mark's area, the row is a pile and the column is a stick of that pile.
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
    """Return a mark on `size` sticks of one pile, beginning with the stick at index `first`."""
    return Mark(Kind.CELLS, (pile, first, size, 1), tone, words, words, label=label)


def mark_taken(piles: Piles, move: Take, tone: str, words: str | None = None) -> Mark:
    """Return a mark on the sticks that `move` takes from `piles`.

    A sentence shows the mark as `words`, or by default as the name of the move.
    """
    name, first = describe_move(piles, move), piles[move.pile] - move.sticks
    mark = mark_group(move.pile, first, move.sticks, tone, name if words is None else words)
    return mark._replace(name=name)
