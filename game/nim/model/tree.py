"""Nim's game tree, from the start of a game to wherever it could go."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from game.engine.model.words import Remark, count
from game.nim.model.attempt import Line, Setup
from game.nim.model.pointing import move_name
from game.playback.model.tree import Node, NodePath, TreeDiagram
from solvers.nim.rules import MAX_STICKS, Piles, Rules, after
from solvers.trees import GameTree, NimGameTree, Tree

V = TypeVar("V")

MOST_BUILT_WHOLE = 12  # sticks
MOST_POSITIONS, MOVES_AHEAD = 400, 2  # a game with more positions shows only so many moves
MOST_PAST_LEAVES = 21  # of a tree that still starts before the current position; 7 sticks have 21


class GrowingTree(GameTree):
    """A tree of any Nim, whose value is the piles. It grows children only when asked for them."""

    def __init__(self, piles: Piles, rules: Rules, my_turn: bool) -> None:
        super().__init__(piles, my_turn)
        self._rules = rules
        self._grown = False

    def getChildren(self) -> list[Tree]:  # noqa: N802
        if not self._grown:
            self._grown = True
            piles = self.getNodeValue()
            for move in self._rules.moves(piles):
                self.addChild(GrowingTree(after(piles, move), self._rules, not self.isMyTurn()))
        return super().getChildren()


def game_tree(setup: Setup) -> GameTree:
    """The course's own class, wherever it is the course's game, and small."""
    piles, my_turn = setup.piles, setup.first == 0
    if len(piles) == 1 and setup.rules == Rules() and piles[0] <= MOST_BUILT_WHOLE:
        return NimGameTree(piles[0], my_turn)
    return GrowingTree(piles, setup.rules, my_turn)


class TreePosition(NamedTuple):
    line: Line  # the moves that lead to it
    tree: Tree

    @property
    def piles(self) -> Piles:
        value = self.tree.getNodeValue()
        return value if isinstance(value, tuple) else (value,)


class GameDiagram(TreeDiagram[TreePosition]):
    """The game tree round a position. Its nodes are made on demand, as there may be billions.

    With `shows_wins`, each move is coloured by whether it wins for the player who makes it.
    """

    fills_in = False

    def __init__(self, setup: Setup, tree: Tree, line: Line, *, shows_wins: bool) -> None:
        self.setup, self.line, self.shows_wins = setup, line, shows_wins
        self._shape_of = cache(self._work_out_shape)
        # The moves that have been made stay in the picture, unless they would crowd it.
        top = TreePosition((), tree)
        while top.line != line and (
            not _is_small(top.piles)
            or self._shape_of(top.piles, MAX_STICKS).width > MOST_PAST_LEAVES
        ):
            top = next(each for each in self._after(top) if each.line == line[: len(each.line)])
        self.moves_shown = MAX_STICKS if _is_small(top.piles) else MOVES_AHEAD
        self._root = self._node(top, 0, 0)
        self.columns, self.rows = self._root.width, self._root.bottom + 1

    def _after(self, position: TreePosition) -> list[TreePosition]:
        moves = self.setup.rules.moves(position.piles)
        pairs = zip(moves, position.tree.getChildren(), strict=True)
        return [TreePosition((*position.line, move), tree) for move, tree in pairs]

    def _work_out_shape(self, piles: Piles, moves_left: int) -> Node[None]:
        """The layout of a position's tree, which is the same wherever the position occurs."""
        root, children, left = Node(None, 0, 0, 0), [], 0
        for move in self.setup.rules.moves(piles) if moves_left else ():
            rest = after(piles, move)
            shape = self._shape_of(rest, min(moves_left - 1, sum(rest)))
            children.append(_placed(shape, None, 1, left))
            left += shape.width
        root.set_children(children)
        return root

    def _node(self, position: TreePosition, depth: int, left: int) -> Node[TreePosition]:
        shape = self._shape_of(position.piles, min(self.moves_shown - depth, sum(position.piles)))
        return _placed(shape, position, depth, left)

    def make_root(self) -> Node[TreePosition]:
        return self._root

    def children(self, node: Node[TreePosition]) -> Sequence[Node[TreePosition]]:
        if not (node.children or node.is_leaf):
            children, left = [], node.left
            for position in self._after(node.value):
                children.append(self._node(position, node.depth + 1, left))
                left += children[-1].width
            node.children = children
        return node.children

    def move_to(self, path: NodePath[TreePosition], moment: int) -> None:
        while (line := path[-1].value.line) != self.line:
            move = self.line[len(line)]
            path.append(next(n for n in self.children(path[-1]) if n.value.line[-1] == move))

    def can_be_reached(self, position: TreePosition) -> bool:
        return position.line[: len(self.line)] == self.line

    def tone(self, node: Node[TreePosition]) -> str:
        if not self.can_be_reached(node.value):
            return "line"
        if self.shows_wins:
            return "red" if self.setup.rules.mover_wins(node.value.piles) else "green"
        return "grid"

    def label(self, node: Node[TreePosition]) -> str:
        return "-".join(map(str, node.value.piles))

    def row_name(self, depth: int) -> str:
        moves = len(self._root.value.line) + depth
        return self.setup.names[(self.setup.first + moves - 1) % 2].lower() if moves else "start"

    def describe(self, path: NodePath[TreePosition], moment: int) -> Remark:
        node, setup = path[-1], self.setup
        line, piles = node.value.line, node.value.piles
        if not line:
            title = "The game starts here."
        else:
            who = setup.in_words[setup.mover_after(line[:-1])]
            title = f"For {who}: {move_name(piles, line[-1])}."
        if line and self.shows_wins:
            return Remark(
                title, f"It is a {'losing' if setup.rules.mover_wins(piles) else 'winning'} move."
            )
        return Remark(
            title, f"{count(sum(piles), 'stick')} left." if any(piles) else "The game ends."
        )


def _is_small(piles: Piles) -> bool:
    """Whether so few positions can follow that their whole tree is laid out at once."""
    return math.prod(pile + 1 for pile in piles) <= MOST_POSITIONS


def _placed(shape: Node[None], value: V, depth: int, left: int) -> Node[V]:
    """A node with the layout of another, but with no children yet."""
    node = Node(value, depth, left, 0)
    node.width, node.x, node.leaf_rows = shape.width, left + shape.x, shape.leaf_rows
    return node
