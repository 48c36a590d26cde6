"""Refuses a tree that would not fit in memory, before any of it is built."""

from functools import lru_cache

from solvers.arguments import check_integer

MAX_NODES = 5_000_000
MAX_HEIGHT = 200
MAX_PIECES = 30  # 30 pieces make 3,524,577 nodes, and 31 make 5,702,886


def check_nim_tree(pieces: int) -> None:
    if check_integer(pieces, "numPieces") > MAX_PIECES:
        raise ValueError(
            f"the limit is {MAX_NODES:,} nodes, so numPieces can be at most {MAX_PIECES}"
        )


def check_full_tree(height: int, children: int) -> None:
    _check_size(check_integer(height, "height"), check_integer(children, "numChildren"))


@lru_cache(maxsize=MAX_HEIGHT + 1)  # `createFullTree` repeats this check for every node
def _check_size(height: int, children: int) -> None:
    if children and height > MAX_HEIGHT:
        raise ValueError(f"the height is over the limit of {MAX_HEIGHT}")
    if children and sum(min(children, MAX_NODES) ** n for n in range(height + 1)) > MAX_NODES:
        raise ValueError(f"that tree is over the limit of {MAX_NODES:,} nodes")
