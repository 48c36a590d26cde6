"""Nim's game tree, from the start of a game to wherever it could go."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.nim.model.game import Line, Setup
from game.playback.model.tree import Branches, State
from solvers.nim.rules import Piles, Rules, after
from solvers.trees import GameTree, NimGameTree, Tree

MOST_BUILT_WHOLE = 12  # sticks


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


@dataclass(frozen=True)
class GameNode:
    line: Line  # the moves that lead to it
    tree: Tree = field(compare=False)

    @property
    def piles(self) -> Piles:
        value = self.tree.getNodeValue()
        return value if isinstance(value, tuple) else (value,)


class GameBranches(Branches[GameNode]):
    """With `shows_wins`, a move is marked by whether it wins for whoever makes it."""

    def __init__(self, setup: Setup, root: Tree, line: Line, *, shows_wins: bool) -> None:
        self.setup, self.line, self.shows_wins = setup, line, shows_wins
        self._path = [GameNode((), root)]
        for move in line:
            self._path += [each for each in self.children(self._path[-1]) if each.line[-1] == move]

    @property
    def depth(self) -> int:
        return len(self._path)

    def on_path(self, row: int) -> GameNode:
        return self._path[row]

    def children(self, node: GameNode | None) -> Sequence[GameNode]:
        if node is None:
            return self._path[:1]
        pairs = zip(self.setup.rules.moves(node.piles), node.tree.getChildren(), strict=True)
        return [GameNode((*node.line, move), tree) for move, tree in pairs]

    def middle_of(self, children: Sequence[GameNode]) -> int:
        return next((n for n, child in enumerate(children) if self.state(child) is State.WON), 0)

    def state(self, node: GameNode) -> State:
        if node in self._path:
            return State.NOW if node.line == self.line else State.PATH
        if self.shows_wins:
            return State.FAILED if self.setup.rules.mover_wins(node.piles) else State.WON
        return State.DONE if node.line[: len(self.line)] == self.line else State.LATER

    def row_name(self, node: GameNode) -> str:
        return (
            self.setup.names[self.setup.mover_after(node.line[:-1])].lower()
            if node.line
            else "start"
        )
