"""The layout of a whole tree: of a search, of a game, or of a program's calls.

Depth runs down. Each leaf has a *column* of its own, in the order of the search, and a parent is
midway between its first and its last child. So a node's place is final as soon as it has ended.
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

LABELLED_ROW = 72  # the height of a row that has room for labels and their badges
SIBLINGS_COMPARED = 60  # on each side, in looking for the nearest node


class Node(Generic[V]):
    """A node and its place. It stands from the moment `began` until just before `ended`."""

    __slots__ = ("began", "children", "depth", "ended", "leaf_rows", "left", "value", "width", "x")

    def __init__(self, value: V, depth: int, left: int, began: int) -> None:
        self.value, self.depth, self.began = value, depth, began
        self.ended: float = math.inf
        self.left, self.width = left, 1  # the columns of its leaves
        self.x = left + 0.5
        self.leaf_rows = 1  # bit n is set if it has a leaf n rows below it
        self.children: Sequence[Node[V]] = ()  # a diagram may leave them out, and make them later

    @property
    def is_leaf(self) -> bool:
        return self.leaf_rows == 1

    @property
    def bottom(self) -> int:
        """The depth of its deepest leaf."""
        return self.depth + self.leaf_rows.bit_length() - 1

    def set_children(self, children: Sequence["Node[V]"]) -> None:
        """Take these children, and the place that follows from theirs."""
        if children:
            first, last, rows = children[0], children[-1], 0
            for child in children:
                rows |= child.leaf_rows
            self.children, self.leaf_rows = children, rows << 1
            self.width, self.x = last.left + last.width - self.left, (first.x + last.x) / 2

    def columns_from(self, column: float) -> float:
        return max(self.left - column, column - (self.left + self.width - 1), 0)


NodePath: TypeAlias = list[Node[V]]  # from the root down
OpenNodes: TypeAlias = list[tuple[Node[V], list[Node[V]]]]  # each with its children that have ended


class TreeBuilder(Generic[V]):
    """Lays a tree out as it is walked: `enter` a node, walk its children, and `leave` it."""

    def __init__(self, root: Node[V]) -> None:
        self._open: OpenNodes[V] = [(root, [])]
        self._column = root.left  # of the next leaf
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
        """Those that have not been left yet, for `tree_so_far`."""
        return self._open.copy()


def tree_so_far(open_nodes: OpenNodes[V], moment: int) -> Node[V]:
    """Long work: the root of a tree as it was at the moment when these nodes were open."""
    below: list[Node[V]] = []
    for node, children in reversed(open_nodes):
        copy = Node(node.value, node.depth, node.left, node.began)
        ended = bisect_right(children, moment, key=attrgetter("ended"))
        copy.set_children(children[:ended] + below)
        below = [copy]
        allow_pause()
    return below[0]


class Badge(NamedTuple):
    """A few letters on a node's label, such as what a call has returned."""

    text: str
    tone: str


class TreeDiagram(ABC, Generic[V]):
    """A tree that is laid out and never changes, with the colours and the words of its nodes."""

    tone_of_many = "grid"  # for nodes that are too close to tell apart
    fills_in: ClassVar[bool] = True  # as the moments go by; if not, every node has its colour
    lights_path: ClassVar[bool] = True  # if not, only the last node of the path is lit
    label_weight: ClassVar[str] = "Semibold"
    label_sizes: ClassVar[tuple[int, ...]] = (15,)  # the largest that fits is used
    short_label_levels: ClassVar[int] = 0
    widest_column, tallest_row = 72.0, 84.0
    columns: int  # that the picture has room for
    rows: int

    @property
    def size_with_labels(self) -> tuple[float, float]:
        return self.columns * self.widest_column, self.rows * LABELLED_ROW

    @abstractmethod
    def make_root(self) -> Node[V]:
        """Long work."""

    @abstractmethod
    def tone(self, node: Node[V]) -> str:
        """Its colour once it has ended."""

    @abstractmethod
    def label(self, node: Node[V]) -> str: ...

    @abstractmethod
    def describe(self, path: NodePath[V], moment: int) -> Remark:
        """What to say of the node at the end of the path, when it is pointed at."""

    def children(self, node: Node[V]) -> Sequence[Node[V]]:
        return node.children

    def short_label(self, node: Node[V], level: int) -> str:
        """Level 0 is tried if the labels do not all fit, and then each of the others."""
        return self.label(node)

    def badge(self, node: Node[V], moment: int) -> Badge | None:
        return None

    def row_name(self, depth: int) -> str:
        return f"{depth:,}" if depth else ""

    def is_answer(self, moment: int) -> bool:
        """Whether the nodes that stand at this moment are the answer."""
        return False

    def landmark(self, moment: int) -> tuple[Node[V], Remark] | None:
        """A node to point out without being asked, and what to say of it."""
        return None

    def move_to(self, path: NodePath[V], moment: int) -> None:
        """Change a path from the root into the one that stands at this moment."""
        while len(path) > 1 and not path[-1].began <= moment < path[-1].ended:
            path.pop()
        while children := self.children(path[-1]):
            latest = children[bisect_right(children, moment, key=attrgetter("began")) - 1]
            if not latest.began <= moment < latest.ended:
                return
            path.append(latest)
            allow_pause()

    def path_near(self, root: Node[V], column: float, depth: int) -> NodePath[V]:
        """The path to the node of this depth that is nearest the column, or as deep as it gets."""
        path, depth = [root], min(depth, root.bottom)
        while path[-1].depth < depth and (children := self.children(path[-1])):
            if len(children) > 1:
                at = bisect_right(children, column, key=attrgetter("left"))
                near = children[max(0, at - SIBLINGS_COMPARED) : at + SIBLINGS_COMPARED]
                deep = [child for child in near if child.bottom >= depth] or near
                children = [min(deep, key=lambda child: child.columns_from(column))]
            path.append(children[0])
        return path

    def path_beside(self, path: NodePath[V], way: int) -> NodePath[V]:
        """The path to the next node of the same row, on the left (-1) or the right (1)."""
        node = path[-1]
        for index in reversed(range(len(path) - 1)):
            for other in self.children(path[index])[::way]:
                if (other.left - path[index + 1].left) * way > 0 and other.bottom >= node.depth:
                    return [*path[: index + 1], *self.path_near(other, node.left, node.depth)]
        return path
