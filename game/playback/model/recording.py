"""The steps of a search, kept compactly enough to rewind through millions of them.

Steps are kept in chunks. A chunk begins with a snapshot of the search, so any step is at most one
chunk of replay away, and the oldest chunks can go without harm to the rest. The search's tree
is laid out as it is recorded. Its small subtrees are not kept, since their steps can be replayed.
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
MOST_SHARED = 30_000
MOST_DEAD_ENDS = 40  # whose moments are listed
STEP_BYTES = 1000  # what a step object is charged: more than its size, to keep them few
FARTHEST = 2**32 - 1  # that a partner can be
# A tree keeps this many nodes freely. After that, each further few raise by one step the size of
# the subtrees that are kept only as steps.
FREE_NODES, NODES_FOR_A_STEP = 10_000, 64

Answer = TypeVar("Answer")
StepNode: TypeAlias = Node[Step[Any] | None]  # it holds its move's latest step; the root has none


@dataclass
class Moment:
    """The search after some number of steps."""

    index: int = 0
    last: Step[Any] | None = None
    standing: list[Step[Any]] = field(default_factory=list)  # not undone, oldest first
    starts: list[int] = field(default_factory=list)  # the moment just after each of those
    undos: dict[Hashable, int] = field(default_factory=dict)  # how often each spot was undone
    reasons: dict[type, int] = field(default_factory=dict)  # how often each has been given
    dead_ends: int = 0  # placements that were undone at once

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
    def __init__(self, opening: Moment) -> None:
        self.opening = opening
        self.kinds: list[Step[Any]] = []  # searches repeat themselves, so each step is kept once
        self.steps = array("H")  # indexes into `kinds`
        self.gaps = array("I")  # from each step to its partner; 0 while it has none
        self.new_kinds = 0  # kinds that no earlier chunk shares

    @property
    def size_in_bytes(self) -> int:
        opening = 16 * len(self.opening.standing) + 40 * len(self.opening.undos)
        return opening + 8 * len(self.kinds) + 6 * len(self.steps) + STEP_BYTES * self.new_kinds


class Recording(Generic[Answer]):
    def __init__(
        self,
        search: Callable[[Strategy, Listener], Answer],
        strategy: Strategy,
        spot_of: Callable[[Any], Hashable],
    ) -> None:
        self.strategy, self.spot_of = strategy, spot_of
        self.tree = TreeBuilder[Step[Any] | None](Node(None, 0, 0, 0))
        self.costliest: list[StepNode] = []  # each took more steps than any that ended before it
        self._nodes = 0  # that the tree keeps
        self.first = 0  # the earliest moment that is still kept
        self.dead_ends: list[int] = []  # the moments of the first few
        # The job must not refer to the recording, or neither could be freed.
        new: list[Step[Any]] = []

        def listen(step: Step[Any]) -> None:
            new.append(step)
            allow_pause()

        self._new, self._job = new, Job(lambda: search(strategy, listen))
        self.latest = Moment()
        self._chunks = [Chunk(self.latest.copy())]
        self._kind_of: dict[Any, int] = {}
        self._shared: dict[Any, Step[Any]] = {}  # few objects keep garbage collection short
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
        """Run the search until so many steps are recorded, or until the time is up."""

        def wants_more() -> bool:
            while self._new:
                self._add(self._new.pop())  # there is one at most, since each allows a pause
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
        chunk.gaps.append(0 if step.placing else self._pair_up(latest.starts[-1]))
        latest.apply(chunk.kinds[kind], self.spot_of)
        if node := _grow(self.tree, chunk.kinds[kind], latest.index):
            self._note_ended(node, latest.index - node.began)
        if len(chunk.steps) == CHUNK_STEPS:
            self._change_chunk()

    def _note_ended(self, node: StepNode, steps: int) -> None:
        self._nodes += 1
        if steps * NODES_FOR_A_STEP < self._nodes - FREE_NODES:
            self._nodes -= len(node.children)
            node.children = ()
        if not self.costliest or steps > self.costliest[-1].ended - self.costliest[-1].began:
            self.costliest.append(node)

    def replay_children(self, node: StepNode) -> Sequence[StepNode]:
        """Make a node's children again from its steps. There are none if those have gone."""
        if node.began < self.first:
            return ()
        tree = TreeBuilder(Node(node.value, node.depth, node.left, node.began))
        for index, step in enumerate(self.steps(node.began, int(node.ended) - 1), node.began + 1):
            _grow(tree, step, index)
        return tree.leave(node.ended).children

    def _pair_up(self, start: int) -> int:
        """Tell a placement that the coming step undoes it, and return how far apart they are."""
        gap = min(self.latest.index + 1 - start, FARTHEST)
        if start > self.first:
            chunk, offset = self._place_of(start)
            chunk.gaps[offset] = gap
        if gap == 1 and len(self.dead_ends) < MOST_DEAD_ENDS:
            self.dead_ends.append(start)
        return gap

    def _change_chunk(self) -> None:
        self._bytes += self._chunks[-1].size_in_bytes
        self._chunks.append(Chunk(self.latest.copy()))
        self._kind_of = {}
        if len(self._shared) > MOST_SHARED:
            self._shared = {}
        while self._bytes > MAX_BYTES or self.length - self.first > MAX_STEPS:
            self._bytes -= self._chunks.pop(0).size_in_bytes
            self.first += CHUNK_STEPS

    def _place_of(self, index: int) -> tuple[Chunk, int]:
        number, offset = divmod(index - 1 - self.first, CHUNK_STEPS)
        return self._chunks[number], offset

    def step(self, index: int) -> Step[Any] | None:
        """The one that leads to this moment, if it is recorded and still kept."""
        if not self.first < index <= self.length:
            return None
        chunk, offset = self._place_of(index)
        return chunk.kinds[chunk.steps[offset]]

    def partner(self, index: int) -> int | None:
        """For a placement, its undo; for an undo, its placement. Each is given as its moment."""
        if (step := self.step(index)) is None:
            return None
        chunk, offset = self._place_of(index)
        gap = chunk.gaps[offset]
        return index + (gap if step.placing else -gap) if gap else None

    def steps(self, begin: int, end: int) -> Iterator[Step[Any]]:
        """Those that lead from one moment to another."""
        for index in range(begin - self.first, end - self.first):
            chunk = self._chunks[index // CHUNK_STEPS]
            yield chunk.kinds[chunk.steps[index % CHUNK_STEPS]]

    def moment_at(self, index: int, near: Moment | None = None) -> Moment:
        """Replay to a moment. `near` is advanced in place, if that is the shorter way."""
        if index == self.length and (near is None or index - near.index > 16):
            return self.latest.copy()
        opening = self._chunks[(index - self.first) // CHUNK_STEPS].opening
        moment = near if near and opening.index <= near.index <= index else opening.copy()
        for step in self.steps(moment.index, index):
            moment.apply(step, self.spot_of)
        return moment


def _grow(tree: TreeBuilder[Step[Any] | None], step: Step[Any], moment: int) -> StepNode | None:
    """Add a step to a tree. Return the node that it ends, if it is an undo."""
    if step.placing:
        tree.enter(step, moment)
        return None
    node = tree.leave(moment)
    node.value = step
    return node
