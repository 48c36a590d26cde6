"""Stores the steps of a search compactly, so that millions of steps can be rewound.

Steps are stored in chunks, and each chunk begins with a snapshot of the search. So reaching any
moment replays at most one chunk, and the oldest chunks can be dropped to save memory.

The search tree is laid out during recording. Small subtrees are dropped, and are built again from
their steps when they are needed.
"""

from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeAlias, TypeVar

from game.engine.model.job import Job
from game.playback.model.tree import Node, TreeBuilder
from solvers.pauses import allow_pause
from solvers.search import Listener, Step, Strategy

CHUNK_STEPS = 4096
MAX_STEPS = 4_000_000
MAX_BYTES = 80_000_000
MAX_SHARED_STEPS = 30_000  # step objects in the cache that the chunks share
MAX_DEAD_ENDS = 40  # only this many dead ends are listed in `Recording.dead_ends`
STEP_BYTES = 1000  # the assumed size of a step object; too high on purpose, so that few are kept
MAX_GAP = 2**32 - 1  # the largest number that fits in `Chunk.gaps`
# The tree keeps its first FREE_NODES nodes. After that it drops small subtrees, and the limit for
# "small" grows by one step for every NODES_PER_STEP more nodes.
FREE_NODES, NODES_PER_STEP = 10_000, 64

Answer = TypeVar("Answer")
# A node's value is the latest step of its move, or None for the root.
StepNode: TypeAlias = Node[Step[Any] | None]


@dataclass
class Moment:
    """The state of a search after `index` steps."""

    index: int = 0
    last: Step[Any] | None = None
    # The placements not yet undone, oldest first.
    standing: list[Step[Any]] = field(default_factory=list)
    # The moment just after each placement that is not yet undone.
    starts: list[int] = field(default_factory=list)
    undos: dict[Hashable, int] = field(default_factory=dict)  # undos at each place on the board
    # How often each type of reason was given.
    reasons: dict[type, int] = field(default_factory=dict)
    dead_ends: int = 0  # placements that were undone by the very next step

    @property
    def placed(self) -> int:
        return (self.index + len(self.standing)) // 2

    @property
    def undone(self) -> int:
        return self.index - self.placed

    @property
    def tally(self) -> str:
        return f"{self.placed:,} tried · {self.undone:,} taken back"

    def copy(self) -> "Moment":
        return replace(
            self,
            standing=self.standing.copy(),
            starts=self.starts.copy(),
            undos=self.undos.copy(),
            reasons=self.reasons.copy(),
        )

    def apply(self, step: Step[Any], spot_of: Callable[[Any], Hashable]) -> None:
        """Advance this moment by one step. `spot_of` maps a move to its key in `undos`."""
        self.last, reason = step, type(step.reason)
        self.reasons[reason] = self.reasons.get(reason, 0) + 1
        self.index += 1
        if step.placing:
            self.standing.append(step)
            self.starts.append(self.index)
        else:
            self.standing.pop()
            if self.starts.pop() == self.index - 1:
                self.dead_ends += 1
            spot = spot_of(step.move)
            self.undos[spot] = self.undos.get(spot, 0) + 1


class Chunk:
    """Up to CHUNK_STEPS steps in a row, and a snapshot of the search before the first of them."""

    def __init__(self, snapshot: Moment) -> None:
        self.snapshot = snapshot
        self.kinds: list[Step[Any]] = []  # each different step once, because searches repeat steps
        self.steps = array("H")  # indexes into `kinds`
        # For each step, the distance between the placement and its undo; 0 if not yet undone.
        self.gaps = array("I")
        self.new_kinds = 0  # how many of `kinds` are not shared with an earlier chunk

    @property
    def size_in_bytes(self) -> int:
        snapshot = 16 * len(self.snapshot.standing) + 40 * len(self.snapshot.undos)
        return snapshot + 8 * len(self.kinds) + 6 * len(self.steps) + STEP_BYTES * self.new_kinds


class Recording(Generic[Answer]):
    """A search that runs a little at a time, and the steps that it has taken so far."""

    def __init__(
        self,
        search: Callable[[Strategy, Listener], Answer],
        strategy: Strategy,
        spot_of: Callable[[Any], Hashable],
    ) -> None:
        self.strategy, self.spot_of = strategy, spot_of
        self.tree = TreeBuilder[Step[Any] | None](Node(None, 0, 0, 0))
        # The failed moves that each took more steps than any earlier failed move.
        self.costliest: list[StepNode] = []
        self._nodes = 0  # the number of ended nodes that the tree keeps
        self.first = 0  # the earliest moment that is still kept
        self.dead_ends: list[int] = []  # the moments of the first few dead ends
        # The job must not refer to `self`, or the job and the recording could never be freed.
        new: list[Step[Any]] = []

        def listen(step: Step[Any]) -> None:
            new.append(step)
            allow_pause()

        self._new, self._job = new, Job(lambda: search(strategy, listen))
        self.latest = Moment()
        self._chunks = [Chunk(self.latest.copy())]
        self._kind_of: dict[Any, int] = {}
        # Sharing step objects keeps garbage collection fast.
        self._shared: dict[Any, Step[Any]] = {}
        self._bytes = 0

    @property
    def length(self) -> int:
        return self.latest.index

    @property
    def finished(self) -> bool:
        return self._job.finished

    @property
    def answer(self) -> Answer | None:
        return self._job.result if self.finished else None

    @property
    def is_half_full(self) -> bool:
        return self._bytes > MAX_BYTES / 2

    def record(self, length: float, has_time: Callable[[], bool]) -> None:
        """Run the search until `length` steps are recorded, or until `has_time` returns False."""

        def wants_more() -> bool:
            while self._new:
                # The list holds at most one step, because the listener allows a pause after each.
                self._add(self._new.pop())
            return self.latest.index < length and has_time()

        if self.length < length:
            self._job.advance(wants_more)

    def _add(self, step: Step[Any]) -> None:
        chunk, latest = self._chunks[-1], self.latest
        key = step.placing, step.move, step.reason
        kind = self._kind_of.setdefault(key, len(chunk.kinds))
        if kind == len(chunk.kinds):
            chunk.kinds.append(self._shared.setdefault(key, step))
            if chunk.kinds[-1] is step:
                chunk.new_kinds += 1
        chunk.steps.append(kind)
        chunk.gaps.append(0 if step.placing else self._link_undo(latest.starts[-1]))
        latest.apply(chunk.kinds[kind], self.spot_of)
        if node := _add_to_tree(self.tree, chunk.kinds[kind], latest.index):
            self._end_node(node, latest.index - node.began)
        if len(chunk.steps) == CHUNK_STEPS:
            self._start_chunk()

    def _end_node(self, node: StepNode, steps: int) -> None:
        """Update the tree after `node` has ended, having taken `steps` steps.

        A small subtree is dropped to save memory. A new largest subtree is added to `costliest`.
        """
        self._nodes += 1
        if steps * NODES_PER_STEP < self._nodes - FREE_NODES:
            self._nodes -= len(node.children)
            node.children = ()
        if not self.costliest or steps > self.costliest[-1].ended - self.costliest[-1].began:
            self.costliest.append(node)

    def replay_children(self, node: StepNode) -> Sequence[StepNode]:
        """Build a node's children again from its steps. Return () if the steps were dropped."""
        if node.began < self.first:
            return ()
        tree = TreeBuilder(Node(node.value, node.depth, node.left, node.began))
        for index, step in enumerate(self.steps(node.began, int(node.ended) - 1), node.began + 1):
            _add_to_tree(tree, step, index)
        return tree.leave(node.ended).children

    def _link_undo(self, start: int) -> int:
        """Link the placement at moment `start` to the undo being added. Return their distance."""
        gap = min(self.latest.index + 1 - start, MAX_GAP)
        if start > self.first:
            chunk, offset = self._locate(start)
            chunk.gaps[offset] = gap
        if gap == 1 and len(self.dead_ends) < MAX_DEAD_ENDS:
            self.dead_ends.append(start)
        return gap

    def _start_chunk(self) -> None:
        """Start a new chunk, and drop the oldest chunks if the recording is too large."""
        self._bytes += self._chunks[-1].size_in_bytes
        self._chunks.append(Chunk(self.latest.copy()))
        self._kind_of = {}
        if len(self._shared) > MAX_SHARED_STEPS:
            self._shared = {}
        while self._bytes > MAX_BYTES or self.length - self.first > MAX_STEPS:
            self._bytes -= self._chunks.pop(0).size_in_bytes
            self.first += CHUNK_STEPS

    def _locate(self, index: int) -> tuple[Chunk, int]:
        """Return the chunk that has the step leading to moment `index`, and the step's offset."""
        number, offset = divmod(index - 1 - self.first, CHUNK_STEPS)
        return self._chunks[number], offset

    def step(self, index: int) -> Step[Any] | None:
        """Return the step that leads to moment `index`, or None if that step is not stored."""
        if not self.first < index <= self.length:
            return None
        chunk, offset = self._locate(index)
        return chunk.kinds[chunk.steps[offset]]

    def find_partner(self, index: int) -> int | None:
        """Return the moment of the undo for a placement, or of the placement for an undo.

        `index` is the moment just after the step. Return None if the other step is not known.
        """
        if (step := self.step(index)) is None:
            return None
        chunk, offset = self._locate(index)
        gap = chunk.gaps[offset]
        return index + (gap if step.placing else -gap) if gap else None

    def steps(self, begin: int, end: int) -> Iterator[Step[Any]]:
        """Yield the steps that lead from moment `begin` to moment `end`."""
        for index in range(begin - self.first, end - self.first):
            chunk = self._chunks[index // CHUNK_STEPS]
            yield chunk.kinds[chunk.steps[index % CHUNK_STEPS]]

    def moment_at(self, index: int, near: Moment | None = None) -> Moment:
        """Return the state of the search after `index` steps.

        If `near` is a little before `index`, this changes and returns `near`, which is faster.
        """
        if index == self.length and (near is None or index - near.index > 16):
            return self.latest.copy()
        snapshot = self._chunks[(index - self.first) // CHUNK_STEPS].snapshot
        moment = near if near and snapshot.index <= near.index <= index else snapshot.copy()
        for step in self.steps(moment.index, index):
            moment.apply(step, self.spot_of)
        return moment


def _add_to_tree(
    tree: TreeBuilder[Step[Any] | None], step: Step[Any], moment: int
) -> StepNode | None:
    """Add a step to a tree. For an undo, return the node that has just ended."""
    if step.placing:
        tree.enter(step, moment)
        return None
    node = tree.leave(moment)
    node.value = step
    return node
