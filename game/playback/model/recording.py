"""The steps of a search, kept compactly enough to rewind through millions of them.

Steps are kept in chunks. A chunk begins with a snapshot of the search, so any step is at most one
chunk of replay away, and the oldest chunks can go without harm to the rest.
"""

import math
from array import array
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from game.engine.model.job import Job
from game.playback.model.calls import Began, Call, Ended, Entry
from solvers.pauses import allow_pause
from solvers.search import Step

CHUNK_STEPS = 2048
MAX_STEPS = 4_000_000
MAX_BYTES = 80_000_000
MOST_SHARED = 30_000
BLOCK_STEPS = 32
STEP_BYTES = 1000  # what a step object is charged: more than its size, to keep them few

Answer = TypeVar("Answer")


@dataclass
class Moment:
    """The search after some number of steps."""

    index: int = 0
    standing: list[Step[Any]] = field(default_factory=list)  # not undone, oldest first
    undos: dict[Hashable, int] = field(default_factory=dict)  # how often each spot was undone
    call: Call | None = None  # the one that took the latest step
    line: int = 0  # where in its source it did
    returned: tuple[Call, Ended] | None = None  # the last call to end, if it just has

    @property
    def placed(self) -> int:
        return (self.index + len(self.standing)) // 2

    @property
    def undone(self) -> int:
        return self.index - self.placed

    def copy(self) -> "Moment":
        return replace(self, standing=self.standing.copy(), undos=self.undos.copy())

    def apply(self, entry: Entry, spot_of: Callable[[Any], Hashable]) -> None:
        step, self.line, before = entry
        self.returned = None
        for event in before:
            if isinstance(event, Began):
                depth = self.call.depth + 1 if self.call else 1
                self.call, self.returned = Call(event, self.call, depth), None
            elif self.call:
                self.returned, self.call = (self.call, event), self.call.parent
        self.index += 1
        if step.placing:
            self.standing.append(step)
        else:
            self.standing.pop()
            spot = spot_of(step.move)
            self.undos[spot] = self.undos.get(spot, 0) + 1


class Chunk:
    def __init__(self, opening: Moment) -> None:
        self.opening = opening
        self.kinds: list[Entry] = []  # searches repeat themselves, so each step is kept once
        self.steps = array("H")  # indexes into `kinds`
        self.depths = array("H")  # after each step
        self.lows = array("H")  # the least depth in each block of steps
        self.lowest = 0  # once it is full
        self.new_kinds = 0  # kinds that no earlier chunk shares

    @property
    def size_in_bytes(self) -> int:
        references = 8 * (len(self.opening.standing) + len(self.kinds)) + 40 * len(
            self.opening.undos
        )
        return references + 4 * len(self.steps) + STEP_BYTES * self.new_kinds


class Recording(Generic[Answer]):
    def __init__(
        self,
        source: Callable[[Callable[[Entry], None]], Answer],
        spot_of: Callable[[Any], Hashable],
    ) -> None:
        """`source` runs the search, and hands each entry to the function that it is given."""
        self.spot_of = spot_of
        self.deepest = 0
        new: list[Entry] = []  # the job must not refer to the recording, or neither could be freed

        def keep(entry: Entry) -> None:
            new.append(entry)
            allow_pause()

        self._new, self._job = new, Job(lambda: source(keep))
        self._latest = Moment()
        self._chunks = [Chunk(self._latest.copy())]
        self._kind_of: dict[Any, int] = {}
        self._shared: dict[Any, Entry] = {}  # few objects keep garbage collection short
        self._bytes = 0

    @property
    def first(self) -> int:
        """The earliest moment that is still kept."""
        return self._chunks[0].opening.index

    @property
    def length(self) -> int:
        return self._latest.index

    @property
    def finished(self) -> bool:
        return self._job.finished

    @property
    def answer(self) -> Answer | None:
        return self._job.result if self.finished else None

    def record(self, length: float, has_time: Callable[[], bool]) -> None:
        """Run the search until so many steps are recorded, or until the time is up."""

        def wants_more() -> bool:
            while self._new:
                self._add(self._new.pop())  # there is one at most, since each allows a pause
            return self._latest.index < length and has_time()

        if self.length < length:
            self._job.advance(wants_more)

    def _add(self, entry: Entry) -> None:
        step, chunk = entry.step, self._chunks[-1]
        key = step.placing, step.move, step.reason, entry.line, entry.before
        kind = self._kind_of.setdefault(key, len(chunk.kinds))
        if kind == len(chunk.kinds):
            chunk.kinds.append(self._shared.setdefault(key, entry))
            if chunk.kinds[-1] is entry:
                chunk.new_kinds += 1
        self._latest.apply(chunk.kinds[kind], self.spot_of)
        chunk.steps.append(kind)
        chunk.depths.append(len(self._latest.standing))
        self.deepest = max(self.deepest, chunk.depths[-1])
        if len(chunk.steps) % BLOCK_STEPS == 0:
            chunk.lows.append(min(chunk.depths[-BLOCK_STEPS:]))
        if len(chunk.steps) == CHUNK_STEPS:
            chunk.lowest = min(chunk.lows)
            self._change_chunk()

    def _change_chunk(self) -> None:
        self._bytes += self._chunks[-1].size_in_bytes
        self._chunks.append(Chunk(self._latest.copy()))
        self._kind_of = {}
        if len(self._shared) > MOST_SHARED:
            self._shared = {}
        while self._bytes > MAX_BYTES or self.length - self.first > MAX_STEPS:
            self._bytes -= self._chunks.pop(0).size_in_bytes

    def steps(self, begin: int, end: int) -> Iterator[Step[Any]]:
        """The steps that lead from one moment to another."""
        return (entry.step for entry in self.entries(begin, end))

    def entries(self, begin: int, end: int) -> Iterator[Entry]:
        first = self.first
        for index in range(begin - first, end - first):
            chunk = self._chunks[index // CHUNK_STEPS]
            yield chunk.kinds[chunk.steps[index % CHUNK_STEPS]]

    def depth_at(self, index: int) -> int:
        chunk, offset = divmod(index - self.first, CHUNK_STEPS)
        if offset == 0:
            return len(self._chunks[chunk].opening.standing)
        return self._chunks[chunk].depths[offset - 1]

    def lowest(self, begin: int, end: int) -> int:
        """The least depth from one moment to another. Whole blocks and chunks are looked up."""
        least, at, end = self.depth_at(begin), begin - self.first, end - self.first
        while at < end:
            chunk, start = self._chunks[at // CHUNK_STEPS], at % CHUNK_STEPS
            stop = min(CHUNK_STEPS, start + end - at)
            first_block, end_block = math.ceil(start / BLOCK_STEPS), stop // BLOCK_STEPS
            if stop - start == CHUNK_STEPS:
                least = min(least, chunk.lowest)
            elif first_block >= end_block:
                least = min(least, min(chunk.depths[start:stop]))
            else:
                head = chunk.depths[start : first_block * BLOCK_STEPS]
                tail = chunk.depths[end_block * BLOCK_STEPS : stop]
                least = min(least, min(head + chunk.lows[first_block:end_block] + tail))
            at += stop - start
        return least

    def lifetime(self, index: int, depth: int) -> range:
        """The moments round this one, in which the placement at that depth stands."""
        before = range(self.first, index + 1)
        after = range(index, self.length + 1)
        begin = bisect_left(before, True, key=lambda at: self.lowest(at, index) >= depth)
        end = bisect_left(after, True, key=lambda at: self.lowest(index, at) < depth)
        return range(self.first + begin, index + end)

    def moment_at(self, index: int, near: Moment | None = None) -> Moment:
        """Replay to a moment. `near` is advanced in place, if that is the shorter way."""
        if index == self.length and (near is None or index - near.index > 16):
            return self._latest.copy()
        opening = self._chunks[(index - self.first) // CHUNK_STEPS].opening
        moment = near if near and opening.index <= near.index <= index else opening.copy()
        for entry in self.entries(moment.index, index):
            moment.apply(entry, self.spot_of)
        return moment
