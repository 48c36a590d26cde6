"""The tree classes that students write in the course. Each subclass adds one idea."""

from typing import Any

from solvers.arguments import check_bool, check_integer
from solvers.tree_limits import check_full_tree, check_nim_tree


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
        for child in self.getChildren():
            total += child.getTotalNumNodes()
        return total

    def getHeight(self) -> int:
        height = 0
        for child in self.getChildren():
            height = max(height, 1 + child.getHeight())
        return height

    def getStringHelper(self, depth: int = 0) -> str:
        text = "**" * check_integer(depth, "depth") + self._label() + "\n"
        for child in self.getChildren():
            text += child.getStringHelper(depth + 1)
        return text

    def __str__(self) -> str:
        return self.getStringHelper()

    def _label(self) -> str:
        return str(self._value)


class GameTree(Tree):
    """A tree of game positions, each of which knows whose turn it is."""

    def __init__(self, value: Any, myTurn: bool) -> None:
        super().__init__(value)
        self._my_turn = check_bool(myTurn, "myTurn")

    def isMyTurn(self) -> bool:
        return self._my_turn

    def _label(self) -> str:
        return f"{super()._label()}, myTurn={self._my_turn}"


class NimGameTree(GameTree):
    """The tree of all possible games of Nim with one pile, where a move takes 1 or 2 pieces."""

    def __init__(self, numPieces: int, myTurn: bool) -> None:
        check_nim_tree(numPieces)
        super().__init__(numPieces, myTurn)
        for take in (1, 2):
            if take <= numPieces:
                self.addChild(NimGameTree(numPieces - take, not myTurn))


def createFullTree(height: int, numChildren: int, valueForAllNodes: Any) -> Tree:
    """A tree in which every node above the bottom level has `numChildren` children."""
    check_full_tree(height, numChildren)
    tree = Tree(valueForAllNodes)
    if height > 0:
        for _ in range(numChildren):
            tree.addChild(createFullTree(height - 1, numChildren, valueForAllNodes))
    return tree
