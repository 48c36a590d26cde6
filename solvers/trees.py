"""The course's trees: three classes, each of which adds one idea to its parent."""

import sys
from typing import Any

from solvers.arguments import true_or_false, whole_number

MAX_NODES = 5_000_000
MAX_HEIGHT = 200


def _too_tall() -> RecursionError:
    limit = sys.getrecursionlimit()
    return RecursionError(
        f"the tree is too tall, or holds itself: its methods are recursive, and Python's limit of "
        f"{limit:,} calls allows a height of about {limit - 50:,} (see sys.setrecursionlimit)"
    )


class Tree:
    """A value, and a list of children that are trees themselves."""

    def __init__(self, value: Any) -> None:
        self._value = value
        self._children: list[Tree] = []

    def getNodeValue(self) -> Any:
        return self._value

    def getChildren(self) -> list["Tree"]:
        return list(self._children)

    def addChild(self, childTree: "Tree") -> None:
        if not isinstance(childTree, Tree):
            raise TypeError(f"childTree must be a Tree, not {childTree!r:.40}")
        self._children.append(childTree)

    def getTotalNumNodes(self) -> int:
        total = 1
        try:
            for child in self.getChildren():
                total += child.getTotalNumNodes()
        except RecursionError:
            raise _too_tall() from None
        return total

    def getHeight(self) -> int:
        height = 0
        try:
            for child in self.getChildren():
                height = max(height, 1 + child.getHeight())
        except RecursionError:
            raise _too_tall() from None
        return height

    def getStringHelper(self, depth: int = 0) -> str:
        text = "**" * whole_number(depth, "depth") + self._label() + "\n"
        try:
            for child in self.getChildren():
                text += child.getStringHelper(depth + 1)
        except RecursionError:
            raise _too_tall() from None
        return text

    def __str__(self) -> str:
        return self.getStringHelper()

    def _label(self) -> str:
        return str(self._value)


class GameTree(Tree):
    """A tree of game positions, each of which knows whose turn it is."""

    def __init__(self, value: Any, myTurn: bool) -> None:
        super().__init__(value)
        self._my_turn = true_or_false(myTurn, "myTurn")

    def isMyTurn(self) -> bool:
        return self._my_turn

    def _label(self) -> str:
        return f"{super()._label()}, myTurn={self._my_turn}"


class NimGameTree(GameTree):
    """Every game of one-pile Nim, in which a move takes one piece or two."""

    MAX_PIECES = 30  # 30 pieces make 3,524,577 nodes, and 31 make 5,702,886

    def __init__(self, numPieces: int, myTurn: bool) -> None:
        numPieces = whole_number(numPieces, "numPieces")
        if numPieces > self.MAX_PIECES:
            raise ValueError(
                f"the limit is {MAX_NODES:,} nodes, so numPieces can be at most {self.MAX_PIECES}"
            )
        super().__init__(numPieces, myTurn)
        for take in (1, 2):
            if take <= numPieces:
                self.addChild(NimGameTree(numPieces - take, not myTurn))


def createFullTree(height: int, numChildren: int, valueForAllNodes: Any) -> Tree:
    """A tree in which every node above the bottom level has `numChildren` children."""
    height = whole_number(height, "height")
    numChildren = whole_number(numChildren, "numChildren")
    if numChildren == 0:
        return Tree(valueForAllNodes)
    if height > MAX_HEIGHT:
        raise ValueError(f"the height is past the limit of {MAX_HEIGHT}")
    if sum(min(numChildren, MAX_NODES) ** level for level in range(height + 1)) > MAX_NODES:
        raise ValueError(f"that tree is past the limit of {MAX_NODES:,} nodes")

    def grow(levels_below: int) -> Tree:
        tree = Tree(valueForAllNodes)
        if levels_below > 0:
            for _ in range(numChildren):
                tree.addChild(grow(levels_below - 1))
        return tree

    return grow(height)
