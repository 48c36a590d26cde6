"""The layout of a tree: of a search, of a game's moves, or of a program's calls.

Each depth is a row. Each leaf has its own *column*, in the order of the search, and a parent is
halfway between its first and last child. So a node never moves after the search has left it.
"""

import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from game.engine.model.words import Remark
from solvers.pauses import allow_pause

V = TypeVar("V")

LABELLED_ROW = 72  # the row height that a node needs for its label and a small extra text
SIBLINGS_COMPARED = 60  # siblings checked on each side, when looking for the nearest node


class Node(Generic[V]):
    """A tree node and its position.

    A search enters the node at step number `began`, and leaves it at step number `ended`.
    """

    __slots__ = ("began", "children", "depth", "ended", "leaf_rows", "left", "value", "width", "x")

    def __init__(self, value: V, depth: int, left: int, began: int) -> None:
        self.value, self.depth, self.began = value, depth, began
        self.ended: float = math.inf
        self.left, self.width = left, 1  # the first column and the number of columns
        self.x = left + 0.5
        self.leaf_rows = 1  # bit n is set if there is a leaf n rows below this node
        self.children: Sequence[Node[V]] = ()  # the children may be dropped to save memory

    @property
    def is_leaf(self) -> bool:
        return self.leaf_rows == 1

    @property
    def bottom(self) -> int:
        """The depth of the deepest leaf below this node."""
        return self.depth + self.leaf_rows.bit_length() - 1

    def set_children(self, children: Sequence["Node[V]"]) -> None:
        """Store the children, and compute this node's width and position from theirs."""
        if children:
            first, last, rows = children[0], children[-1], 0
            for child in children:
                rows |= child.leaf_rows
            self.children, self.leaf_rows = children, rows << 1
            self.width, self.x = last.left + last.width - self.left, (first.x + last.x) / 2

    def distance_to(self, column: float) -> float:
        """Return the distance in columns between this node's subtree and `column`."""
        return max(self.left - column, column - (self.left + self.width - 1), 0)


NodePath: TypeAlias = list[Node[V]]  # the nodes from the root down to one node
# Each node that the search has entered but not left, with the children that it has already left.
OpenNodes: TypeAlias = list[tuple[Node[V], list[Node[V]]]]


class TreeBuilder(Generic[V]):
    """Lays out a tree while it is walked: `enter` a node, walk its children, then `leave` it."""

    def __init__(self, root: Node[V]) -> None:
        self._open: OpenNodes[V] = [(root, [])]
        self._column = root.left  # the column of the next leaf
        self.deepest = root.depth

    @property
    def columns(self) -> int:
        _, children = self._open[-1]
        return self._column + (0 if children else 1)

    def enter(self, value: V, moment: int) -> None:
        depth = self._open[-1][0].depth + 1
        self._open.append((Node(value, depth, self._column, moment), []))
        if depth > self.deepest:
            self.deepest = depth

    def leave(self, moment: float) -> Node[V]:
        node, children = self._open.pop()
        node.set_children(children)
        node.ended, self._column = moment, node.left + node.width
        if self._open:
            self._open[-1][1].append(node)
        return node

    def open_nodes(self) -> OpenNodes[V]:
        """Return the nodes that have been entered but not yet left."""
        return self._open.copy()


def copy_tree_so_far(open_nodes: OpenNodes[V], moment: int) -> Node[V]:
    """Return the root of a copy of an unfinished tree, as it was after `moment` steps.

    `open_nodes` are the nodes that the search had entered but not left at that time. This is slow,
    so run it in a `Job`.
    """
    below: list[Node[V]] = []
    for node, children in reversed(open_nodes):
        copy = Node(node.value, node.depth, node.left, node.began)
        ended = bisect_right(children, moment, key=attrgetter("ended"))
        copy.set_children(children[:ended] + below)
        below = [copy]
        allow_pause()
    return below[0]


class Badge(NamedTuple):
    """A short text on a node's label, such as the value that a call returned."""

    text: str
    tone: str


class TreeDiagram(ABC, Generic[V]):
    """A tree that is laid out and never changes, with the colours and labels of its nodes."""

    tone_of_many = "grid"  # the colour of nodes that are too close together to draw separately
    fills_in: ClassVar[bool] = True  # if True, a node is faint until the search has left it
    # If True, highlight every node from the root to the current node. If False, only the current.
    lights_path: ClassVar[bool] = True
    label_weight: ClassVar[str] = "Semibold"
    label_sizes: ClassVar[tuple[int, ...]] = (15,)  # font sizes; the largest that fits is used
    short_label_levels: ClassVar[int] = 0  # how many shorter forms of a label there are
    widest_column, tallest_row = 72.0, 84.0
    columns: int  # the number of columns that the picture has space for
    rows: int

    @property
    def size_with_labels(self) -> tuple[float, float]:
        return self.columns * self.widest_column, self.rows * LABELLED_ROW

    @abstractmethod
    def make_root(self) -> Node[V]:
        """Build the tree and return its root. This can be slow, so run it in a Job."""

    @abstractmethod
    def tone(self, node: Node[V]) -> str:
        """Return the colour that a node has after the search has left it."""

    @abstractmethod
    def label(self, node: Node[V]) -> str: ...

    @abstractmethod
    def describe(self, path: NodePath[V], moment: int) -> Remark:
        """Return the text to show when the user points at the last node of `path`."""

    def children(self, node: Node[V]) -> Sequence[Node[V]]:
        return node.children

    def short_label(self, node: Node[V], level: int) -> str:
        """Return a shorter label, for when full labels do not fit. A higher `level` is shorter."""
        return self.label(node)

    def badge(self, node: Node[V], moment: int) -> Badge | None:
        return None

    def row_name(self, depth: int) -> str:
        return f"{depth:,}" if depth else ""

    def is_answer(self, moment: int) -> bool:
        """Return whether the moves on the board after `moment` steps are the search's answer."""
        return False

    def find_landmark(self, moment: int) -> tuple[Node[V], Remark] | None:
        """Return an important node to show to the user, with a text about the node, or None."""
        return None

    def move_to(self, path: NodePath[V], moment: int) -> None:
        """Change `path` so that it ends at the node where the search is after `moment` steps."""
        while len(path) > 1 and not path[-1].began <= moment < path[-1].ended:
            path.pop()
        while children := self.children(path[-1]):
            latest = children[bisect_right(children, moment, key=attrgetter("began")) - 1]
            if not latest.began <= moment < latest.ended:
                return
            path.append(latest)
            allow_pause()

    def find_path_near(self, root: Node[V], column: float, depth: int) -> NodePath[V]:
        """Return the path to the node at `depth` that is nearest to `column`.

        The path is shorter if the tree is not that deep there.
        """
        path, depth = [root], min(depth, root.bottom)
        while path[-1].depth < depth and (children := self.children(path[-1])):
            if len(children) > 1:
                at = bisect_right(children, column, key=attrgetter("left"))
                near = children[max(0, at - SIBLINGS_COMPARED) : at + SIBLINGS_COMPARED]
                deep = [child for child in near if child.bottom >= depth] or near
                children = [min(deep, key=lambda child: child.distance_to(column))]
            path.append(children[0])
        return path

    def find_path_beside(self, path: NodePath[V], direction: int) -> NodePath[V]:
        """Return the path to the next node in the same row: to the left (-1) or the right (1)."""
        node = path[-1]
        for index in reversed(range(len(path) - 1)):
            for other in self.children(path[index])[::direction]:
                if (
                    other.left - path[index + 1].left
                ) * direction > 0 and other.bottom >= node.depth:
                    return [*path[: index + 1], *self.find_path_near(other, node.left, node.depth)]
        return path
