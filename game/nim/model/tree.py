"""Nim's game tree, which has a node for every position that the moves can lead to."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from game.engine.model.words import Remark, count
from game.nim.model.attempt import Line, Setup
from game.nim.model.pointing import describe_move
from game.playback.model.tree import Node, NodePath, TreeDiagram
from solvers.nim.rules import MAX_STICKS, Piles, Rules, apply_move
from solvers.trees import GameTree, NimGameTree, Tree

V = TypeVar("V")

# The maximum number of sticks for which the whole tree is built at once.
MAX_STICKS_BUILT_AT_ONCE = 12
MAX_POSITIONS = 400  # the whole tree is shown only if at most this many positions are possible
MOVES_AHEAD = 2  # how many moves are shown if more than MAX_POSITIONS positions are possible
# Moves that were already played are shown only if the tree then has at most this many leaves.
MAX_PAST_LEAVES = 21


class GrowingTree(GameTree):
    """A game tree for any piles and rules, which makes a node's children only when asked.

    The value of each node is the piles that are left.
    """

    def __init__(self, piles: Piles, rules: Rules, my_turn: bool) -> None:
        super().__init__(piles, my_turn)
        self._rules = rules
        self._grown = False

    def getChildren(self) -> list[Tree]:  # noqa: N802
        if not self._grown:
            self._grown = True
            piles = self.getNodeValue()
            for move in self._rules.generate_moves(piles):
                self.addChild(
                    GrowingTree(apply_move(piles, move), self._rules, not self.isMyTurn())
                )
        return super().getChildren()


def make_game_tree(setup: Setup) -> GameTree:
    """Return the game tree for the piles, rules and first player in `setup`.

    One small pile with the default rules uses `NimGameTree`, the class that students write.
    """
    piles, my_turn = setup.piles, setup.first == 0
    if len(piles) == 1 and setup.rules == Rules() and piles[0] <= MAX_STICKS_BUILT_AT_ONCE:
        return NimGameTree(piles[0], my_turn)
    return GrowingTree(piles, setup.rules, my_turn)


class TreePosition(NamedTuple):
    """One node of the game tree, with the moves that lead to that node."""

    line: Line  # the moves that lead to this position
    tree: Tree

    @property
    def piles(self) -> Piles:
        value = self.tree.getNodeValue()
        return value if isinstance(value, tuple) else (value,)


class GameDiagram(TreeDiagram[TreePosition]):
    """The layout, colours and labels of the game tree around the current position.

    Nodes are made only when needed, because there may be billions. With `shows_wins`, each move is
    coloured by whether it wins for the player who makes it.
    """

    fills_in = False

    def __init__(self, setup: Setup, tree: Tree, line: Line, *, shows_wins: bool) -> None:
        self.setup, self.line, self.shows_wins = setup, line, shows_wins
        self._shape_of = cache(self._lay_out)
        # Start the diagram at the earliest position whose tree is small enough to read.
        # The tree for the default 7 sticks has 21 leaves, so it is always shown from the start.
        top = TreePosition((), tree)
        while top.line != line and (
            not _is_small(top.piles)
            or self._shape_of(top.piles, MAX_STICKS).width > MAX_PAST_LEAVES
        ):
            top = next(
                each
                for each in self._list_next_positions(top)
                if each.line == line[: len(each.line)]
            )
        self.moves_shown = MAX_STICKS if _is_small(top.piles) else MOVES_AHEAD
        self._root = self._make_node(top, 0, 0)
        self.columns, self.rows = self._root.width, self._root.bottom + 1

    def _list_next_positions(self, position: TreePosition) -> list[TreePosition]:
        """Return the positions that are one move after `position`."""
        moves = self.setup.rules.generate_moves(position.piles)
        pairs = zip(moves, position.tree.getChildren(), strict=True)
        return [TreePosition((*position.line, move), tree) for move, tree in pairs]

    def _lay_out(self, piles: Piles, moves_left: int) -> Node[None]:
        """Compute where to draw each node below the position `piles`, for `moves_left` moves.

        The layout is the same wherever the position occurs, so the result can be cached.
        """
        root, children, left = Node(None, 0, 0, 0), [], 0
        for move in self.setup.rules.generate_moves(piles) if moves_left else ():
            rest = apply_move(piles, move)
            shape = self._shape_of(rest, min(moves_left - 1, sum(rest)))
            children.append(_copy_layout(shape, None, 1, left))
            left += shape.width
        root.set_children(children)
        return root

    def _make_node(self, position: TreePosition, depth: int, left: int) -> Node[TreePosition]:
        shape = self._shape_of(position.piles, min(self.moves_shown - depth, sum(position.piles)))
        return _copy_layout(shape, position, depth, left)

    def make_root(self) -> Node[TreePosition]:
        return self._root

    def children(self, node: Node[TreePosition]) -> Sequence[Node[TreePosition]]:
        if not (node.children or node.is_leaf):
            children, left = [], node.left
            for position in self._list_next_positions(node.value):
                children.append(self._make_node(position, node.depth + 1, left))
                left += children[-1].width
            node.children = children
        return node.children

    def move_to(self, path: NodePath[TreePosition], moment: int) -> None:
        """Extend `path` down the tree until it ends at the current position."""
        while (line := path[-1].value.line) != self.line:
            move = self.line[len(line)]
            path.append(next(n for n in self.children(path[-1]) if n.value.line[-1] == move))

    def can_be_reached(self, position: TreePosition) -> bool:
        """Return whether `position` is the current position, or can still follow from it."""
        return position.line[: len(self.line)] == self.line

    def tone(self, node: Node[TreePosition]) -> str:
        if not self.can_be_reached(node.value):
            return "line"
        if self.shows_wins:
            return "red" if self.setup.rules.can_mover_win(node.value.piles) else "green"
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
            who = setup.sentence_names[setup.mover_after(line[:-1])]
            title = f"For {who}: {describe_move(piles, line[-1])}."
        if line and self.shows_wins:
            return Remark(
                title,
                f"It is a {'losing' if setup.rules.can_mover_win(piles) else 'winning'} move.",
            )
        return Remark(
            title, f"{count(sum(piles), 'stick')} left." if any(piles) else "The game ends."
        )


def _is_small(piles: Piles) -> bool:
    """Return whether so few positions can follow `piles` that the whole tree can be shown."""
    return math.prod(pile + 1 for pile in piles) <= MAX_POSITIONS


def _copy_layout(shape: Node[None], value: V, depth: int, left: int) -> Node[V]:
    """Return a new node that has the same size and layout as `shape`, but no children yet."""
    node = Node(value, depth, left, 0)
    node.width, node.x, node.leaf_rows = shape.width, left + shape.x, shape.leaf_rows
    return node
