"""The game tree beside the sticks: which part of it is grown, and where each node goes."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from game.nim.model.game import Line, Setup
from solvers.nim.rules import Piles, Rules, after
from solvers.trees import GameTree, NimGameTree, Tree

WHOLE_NODES = 100  # a tree up to this size is shown whole
NODES_AHEAD, NODES_IN_A_NARROW_ROOM = 24, 14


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


def _lines_from(line: Line, piles: Piles, rules: Rules) -> Iterator[tuple[Line, int]]:
    """The lines that go on from this one, shortest first, each with its number of moves."""
    waiting = deque([(line, piles)])
    while waiting:
        line, piles = waiting.popleft()
        moves = list(rules.moves(piles))
        yield line, len(moves)
        waiting += [((*line, move), after(piles, move)) for move in moves]


def is_small(setup: Setup) -> bool:
    return next(islice(_lines_from((), setup.piles, setup.rules), WHOLE_NODES, None), None) is None


def game_tree(setup: Setup, line: Line = ()) -> GameTree:
    """The tree below a line: the course's own class wherever it is the course's game, and small."""
    piles, my_turn = setup.piles_after(line), setup.mover_after(line) == 0
    if len(piles) == 1 and setup.rules == Rules() and is_small(setup):
        return NimGameTree(piles[0], my_turn)
    return GrowingTree(piles, setup.rules, my_turn)


def lines_in_view(setup: Setup, line: Line, *, narrow: bool = False) -> set[Line]:
    """The nodes to unfold in a large tree: the line played, and a little of what lies ahead."""
    unfolded = {line[:length] for length in range(len(line) + 1)}
    room = NODES_IN_A_NARROW_ROOM if narrow else NODES_AHEAD // len(setup.piles) + 8
    for ahead, moves in _lines_from(line, setup.piles_after(line), setup.rules):
        room -= moves
        if room < 0:
            break
        unfolded.add(ahead)
    return unfolded


@dataclass(slots=True, eq=False)
class Node:
    """A node as it is shown. `x` is in node widths from the left, and `y` in levels."""

    line: Line
    piles: Piles
    my_turn: bool
    y: int
    x: float = 0.0
    children: list["Node"] = field(default_factory=list)

    @property
    def folded(self) -> bool:
        return not self.children and any(self.piles)

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)


Outline = list[tuple[float, float]]  # a subtree's left and right edge at each level


def lay_out(setup: Setup, top: Line, unfolded: Callable[[Line], bool], spine: Line = ()) -> Node:
    """A tidy drawing: parents are centred, and subtrees stand as close as their outlines allow.

    The nodes of the `spine` stand straight above each other, so that a wide tree keeps it in view.
    """

    def arrange(tree: Tree, line: Line) -> tuple[Node, Outline]:
        value = tree.getNodeValue()
        piles = value if isinstance(value, tuple) else (value,)
        node = Node(line, piles, setup.mover_after(line) == 0, len(line) - len(top))
        outline: Outline = []
        if unfolded(line):
            for move, subtree in zip(setup.rules.moves(piles), tree.getChildren(), strict=True):
                child, child_outline = arrange(subtree, (*line, move))
                child.x = _attach(outline, child_outline)
                node.children.append(child)
        middle = (node.children[0].x + node.children[-1].x) / 2 if node.children else 0
        middle = next(
            (child.x for child in node.children if child.line == spine[: len(line) + 1]), middle
        )
        for child in node.children:
            child.x -= middle
        return node, [(0.0, 0.0)] + [(left - middle, right - middle) for left, right in outline]

    root, outline = arrange(game_tree(setup, top), top)
    root.x = -min(left for left, _ in outline)
    for node in root.walk():  # so far, each x is relative to the parent
        for child in node.children:
            child.x += node.x
    return root


def _attach(outline: Outline, newcomer: Sequence[tuple[float, float]]) -> float:
    """Put a subtree to the right of an outline, widen that, and return the subtree's place."""
    shift = max(
        (old[1] - new[0] + 1 for old, new in zip(outline, newcomer, strict=False)), default=0.0
    )
    for level, (left, right) in enumerate(newcomer):
        if level < len(outline):
            outline[level] = outline[level][0], right + shift
        else:
            outline.append((left + shift, right + shift))
    return shift
