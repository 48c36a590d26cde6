"""Stores millions of steps of a search in little memory, so that the user can go back to any step.

Steps are stored in groups (`Chunk`), and each group begins with a copy of the search's state. So
going to any step replays at most one group, and the oldest groups can be deleted to save memory.

The search tree is laid out during recording. Small subtrees are deleted, and are built again from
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
MAX_SHARED_STEPS = 30_000  # the cache of `Step` objects is emptied when it has more than this
MAX_DEAD_ENDS = 40  # only this many dead ends are listed in `Recording.dead_ends`
# The assumed size of one `Step` object. It is too high on purpose, so that few objects are kept.
STEP_BYTES = 1000
MAX_GAP = 2**32 - 1  # the largest number that fits in `Chunk.gaps`
# The tree keeps its first FREE_NODES nodes. After that, it deletes small subtrees to save memory.
# For example, when the tree has 640 more nodes, "small" means fewer than 640 / 64 = 10 steps.
FREE_NODES, NODES_PER_STEP = 10_000, 64

Answer = TypeVar("Answer")
# A node's value is the step that made its move, and later the step that undid that move. The root's
# value is None.
StepNode: TypeAlias = Node[Step[Any] | None]


@dataclass
class Moment:
    """The state of a search after `index` steps."""

    index: int = 0
    last: Step[Any] | None = None
    # The steps that made the moves which are still on the board, oldest first.
    standing: list[Step[Any]] = field(default_factory=list)
    # The step number of each step in `standing`.
    starts: list[int] = field(default_factory=list)
    # The number of undos at each place on the board.
    undos: dict[Hashable, int] = field(default_factory=dict)
    # For each subclass of `Reason`, how many steps so far had that reason.
    reasons: dict[type, int] = field(default_factory=dict)
    dead_ends: int = 0  # the number of moves that were undone by the very next step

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
        """Update this state with one more step. `spot_of` gives a move's key in `undos`."""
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
    """Up to CHUNK_STEPS consecutive steps, and the state of the search before the first one."""

    def __init__(self, snapshot: Moment) -> None:
        self.snapshot = snapshot
        self.kinds: list[Step[Any]] = []  # a step that the search repeats is stored here only once
        self.steps = array("H")  # indexes into `kinds`
        # For each step, how many steps lie from making its move to undoing it; 0 if not undone.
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
        self._nodes = 0  # how many nodes of undone moves the tree keeps
        self.first = 0  # the number of old steps that were deleted to save memory
        self.dead_ends: list[int] = []  # the step numbers of the first few dead ends
        # `self._job` must not refer to `self`, or Python could never free either object.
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
        """Update the tree after the move of `node` is undone, `steps` steps after it was made.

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
        """Store and return the number of steps from step `start` to the new step that undoes it."""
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
        """Return the `Chunk` that contains step number `index`, and the step's index in it."""
        number, offset = divmod(index - 1 - self.first, CHUNK_STEPS)
        return self._chunks[number], offset

    def step(self, index: int) -> Step[Any] | None:
        """Return step number `index`, counted from 1, or None if that step is not stored."""
        if not self.first < index <= self.length:
            return None
        chunk, offset = self._locate(index)
        return chunk.kinds[chunk.steps[offset]]

    def find_partner(self, index: int) -> int | None:
        """Return the number of the step that undoes step number `index`, or None if not known.

        If step `index` is itself an undo, return the number of the step that made the move.
        """
        if (step := self.step(index)) is None:
            return None
        chunk, offset = self._locate(index)
        gap = chunk.gaps[offset]
        return index + (gap if step.placing else -gap) if gap else None

    def steps(self, begin: int, end: int) -> Iterator[Step[Any]]:
        """Yield the steps with the numbers from `begin + 1` to `end`, including `end`."""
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
    """Add a step to a tree. If the step undoes a move, return the node of that move."""
    if step.placing:
        tree.enter(step, moment)
        return None
    node = tree.leave(moment)
    node.value = step
    return node
