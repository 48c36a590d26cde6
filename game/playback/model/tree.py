"""Which nodes of a tree are shown, and where: for searches, calls and games alike.

The tree may have millions of nodes. Only those near the current path are ever looked at.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import ClassVar, Generic, TypeAlias, TypeVar

N = TypeVar("N", bound=Hashable)
RowEdges: TypeAlias = list[tuple[float, float]]  # a subtree's left and right edge in each row
FARTHEST_FORK = 40  # rows above the current node


class State(Enum):
    PATH = auto()
    NOW = auto()
    FAILED = auto()
    WON = auto()
    DONE = auto()
    LATER = auto()


class Branches(ABC, Generic[N]):
    """A tree at one moment. None stands for whatever is above its first row."""

    unfolds: ClassVar[bool] = True  # whether nodes off the path show their children, given room

    @property
    @abstractmethod
    def depth(self) -> int:
        """The length of the current path."""

    @abstractmethod
    def on_path(self, row: int) -> N: ...

    @abstractmethod
    def children(self, node: N | None) -> Sequence[N]: ...

    @abstractmethod
    def state(self, node: N) -> State: ...

    def note(self, node: N) -> str:
        """A few words to go under it."""
        return ""

    def row_name(self, node: N) -> str:
        return ""

    def middle_of(self, children: Sequence[N]) -> int:
        """Which to keep in sight, when they are too many and none is on the path."""
        return 0


@dataclass(eq=False)
class Placed(Generic[N]):
    """A node as it is shown. `x` is in columns."""

    node: N | None
    row: int
    x: float = 0.0
    hidden: int = 0  # if it has no node: how many siblings it stands for
    children: list["Placed[N]"] = field(default_factory=list)

    def walk(self) -> Iterator["Placed[N]"]:
        yield self
        for child in self.children:
            yield from child.walk()


class TooWideError(Exception):
    pass


def forks_and_end(branches: Branches[N], room: int) -> list[int]:
    """The rows worth showing of a long path: its last few, and the nearest that have a choice."""
    depth = branches.depth
    last = depth if branches.children(branches.on_path(depth - 1) if depth else None) else depth - 1
    upwards = range(last, max(-1, last - FARTHEST_FORK), -1)

    def is_wanted(row: int) -> bool:
        above = branches.on_path(row - 1) if row else None
        return row >= min(last - 1, depth - 1) or len(branches.children(above)) > 1

    wanted = list(islice(filter(is_wanted, upwards), room))
    others = [row for row in upwards if row not in wanted]
    return sorted([*wanted, *others][:room]) or [0]


def lay_out(branches: Branches[N], rows: Sequence[int], columns: float) -> Placed[N]:
    """The most that fits, under the node above the first row. The x of the middle is 0."""
    for open_until in reversed(rows) if branches.unfolds else ():
        try:
            return _Layout(branches, rows, columns, open_until).whole()
        except TooWideError:
            continue
    return _Layout(branches, rows, columns, None).whole()


class _Layout(Generic[N]):
    """Parents are centred, and subtrees stand as close as their outlines allow.

    With no `open_until`, only the path is unfolded. It then goes straight down, and always fits.
    """

    def __init__(
        self, branches: Branches[N], rows: Sequence[int], columns: float, open_until: int | None
    ) -> None:
        self.branches, self.rows, self.columns = branches, rows, columns
        self.open_until = open_until
        self._in_row = dict.fromkeys(rows, 0)

    def whole(self) -> Placed[N]:
        above = self.branches.on_path(self.rows[0] - 1) if self.rows[0] else None
        root, outline = self._arrange(above, self.rows[0] - 1, is_on_path=True)
        if self.open_until is not None:
            left, right = min(edge for edge, _ in outline), max(edge for _, edge in outline)
            if right - left + 1 > self.columns:
                raise TooWideError
            root.x = -(left + right) / 2
        for placed in root.walk():  # so far, each x is relative to the parent
            for child in placed.children:
                child.x += placed.x
        return root

    def _arrange(self, node: N | None, row: int, *, is_on_path: bool) -> tuple[Placed[N], RowEdges]:
        placed, outline, branches = Placed(node, row), RowEdges(), self.branches
        is_open = is_on_path or (self.open_until is not None and row < self.open_until)
        below = next((each for each in self.rows if each > row), None)
        if below is None or not is_open:
            return placed, [(0.0, 0.0)]
        # Where rows are left out, the path takes up again further down.
        children = branches.children(node if below == row + 1 else branches.on_path(below - 1))
        if not children:
            return placed, [(0.0, 0.0)]
        lit = branches.on_path(below) if is_on_path and below < branches.depth else None
        for child, hidden in self._in_sight(children, lit, below):
            shown, edges = Placed(child, below, hidden=hidden), [(0.0, 0.0)]
            if child is not None:
                shown, edges = self._arrange(child, below, is_on_path=child == lit)
            shown.x = _attach(outline, edges)
            placed.children.append(shown)
        middle = (placed.children[0].x + placed.children[-1].x) / 2
        if self.open_until is None and lit is not None:
            middle = next(child.x for child in placed.children if child.node == lit)
        for each in placed.children:
            each.x -= middle
        return placed, [(0.0, 0.0)] + [(left - middle, right - middle) for left, right in outline]

    def _in_sight(
        self, children: Sequence[N], lit: N | None, row: int
    ) -> list[tuple[N | None, int]]:
        if self.open_until is not None:
            self._in_row[row] += len(children)
            if self._in_row[row] > self.columns:
                raise TooWideError
        if self.open_until is not None or (lit is None and len(children) <= self.columns):
            return [(child, 0) for child in children]
        middle = self.branches.middle_of(children) if lit is None else children.index(lit)
        each_side = max(1, int((self.columns - 1) / 2))
        before = _nearest(children[:middle][::-1], each_side)[::-1]
        return [*before, (children[middle], 0), *_nearest(children[middle + 1 :], each_side)]


def _nearest(siblings: Sequence[N], room: int) -> list[tuple[N | None, int]]:
    """If they do not all fit, the last place says how many more there are."""
    if len(siblings) <= room:
        return [(each, 0) for each in siblings]
    return [*((each, 0) for each in siblings[: room - 1]), (None, len(siblings) - room + 1)]


def _attach(outline: RowEdges, newcomer: Sequence[tuple[float, float]]) -> float:
    """Put a subtree to the right of an outline, widen that, and return the subtree's place."""
    gaps = (old[1] - new[0] + 1 for old, new in zip(outline, newcomer, strict=False))
    shift = max(gaps, default=0.0)
    for row, (left, right) in enumerate(newcomer):
        if row < len(outline):
            outline[row] = outline[row][0], right + shift
        else:
            outline.append((left + shift, right + shift))
    return shift
