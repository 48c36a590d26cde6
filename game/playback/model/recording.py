"""The steps of a search, kept compactly enough to rewind through millions of them.

Steps are kept in reels. A reel begins with a snapshot of the search, so any step is at most one
reel of replay away, and the oldest reels can go without harm to the rest.
"""

import math
from array import array
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from game.playback.model.calls import Began, Call, Ended, Entry
from solvers.search import Run, Step, Task

REEL_STEPS = 2048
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


class Reel:
    def __init__(self, opening: Moment) -> None:
        self.opening = opening
        self.kinds: list[Entry] = []  # searches repeat themselves, so each step is kept once
        self.steps = array("H")  # indexes into `kinds`
        self.depths = array("H")  # after each step
        self.lows = array("H")  # the least depth in each block of steps
        self.lowest = 0  # once it is full
        self.novelties = 0  # kinds that no earlier reel shares

    @property
    def size_in_bytes(self) -> int:
        references = 8 * (len(self.opening.standing) + len(self.kinds)) + 40 * len(
            self.opening.undos
        )
        return references + 4 * len(self.steps) + STEP_BYTES * self.novelties


class Recording(Generic[Answer]):
    def __init__(self, entries: Task[Answer], spot_of: Callable[[Any], Hashable]) -> None:
        """`entries` yields an Entry for each step, as `calls.logged` does."""
        self.spot_of = spot_of
        self.deepest = 0
        self._run = Run(entries)
        self._latest = Moment()
        self._reels = [Reel(self._latest.copy())]
        self._kind_of: dict[Any, int] = {}
        self._shared: dict[Any, Entry] = {}  # few objects keep garbage collection short
        self._bytes = 0

    @property
    def first(self) -> int:
        """The earliest moment that is still kept."""
        return self._reels[0].opening.index

    @property
    def length(self) -> int:
        return self._latest.index

    @property
    def finished(self) -> bool:
        return self._run.finished

    @property
    def answer(self) -> Answer | None:
        return self._run.result if self.finished else None

    def record(self, length: float, has_time: Callable[[], bool]) -> None:
        """Run the search until so many steps are recorded, or until the time is up."""
        if self.length >= length:
            return
        for entry in self._run:
            if entry is not None:
                self._add(entry)
            if self.length >= length or not has_time():
                return

    def _add(self, entry: Entry) -> None:
        step, reel = entry.step, self._reels[-1]
        key = step.placing, step.move, step.reason, entry.line, entry.before
        kind = self._kind_of.setdefault(key, len(reel.kinds))
        if kind == len(reel.kinds):
            reel.kinds.append(self._shared.setdefault(key, entry))
            if reel.kinds[-1] is entry:
                reel.novelties += 1
        self._latest.apply(reel.kinds[kind], self.spot_of)
        reel.steps.append(kind)
        reel.depths.append(len(self._latest.standing))
        self.deepest = max(self.deepest, reel.depths[-1])
        if len(reel.steps) % BLOCK_STEPS == 0:
            reel.lows.append(min(reel.depths[-BLOCK_STEPS:]))
        if len(reel.steps) == REEL_STEPS:
            reel.lowest = min(reel.lows)
            self._change_reel()

    def _change_reel(self) -> None:
        self._bytes += self._reels[-1].size_in_bytes
        self._reels.append(Reel(self._latest.copy()))
        self._kind_of = {}
        if len(self._shared) > MOST_SHARED:
            self._shared = {}
        while self._bytes > MAX_BYTES or self.length - self.first > MAX_STEPS:
            self._bytes -= self._reels.pop(0).size_in_bytes

    def steps(self, begin: int, end: int) -> Iterator[Step[Any]]:
        """The steps that lead from one moment to another."""
        return (entry.step for entry in self.entries(begin, end))

    def entries(self, begin: int, end: int) -> Iterator[Entry]:
        first = self.first
        for index in range(begin - first, end - first):
            reel = self._reels[index // REEL_STEPS]
            yield reel.kinds[reel.steps[index % REEL_STEPS]]

    def depth_at(self, index: int) -> int:
        reel, offset = divmod(index - self.first, REEL_STEPS)
        if offset == 0:
            return len(self._reels[reel].opening.standing)
        return self._reels[reel].depths[offset - 1]

    def lowest(self, begin: int, end: int) -> int:
        """The least depth from one moment to another. Whole blocks and reels are looked up."""
        least, at, end = self.depth_at(begin), begin - self.first, end - self.first
        while at < end:
            reel, start = self._reels[at // REEL_STEPS], at % REEL_STEPS
            stop = min(REEL_STEPS, start + end - at)
            first_block, end_block = math.ceil(start / BLOCK_STEPS), stop // BLOCK_STEPS
            if stop - start == REEL_STEPS:
                least = min(least, reel.lowest)
            elif first_block >= end_block:
                least = min(least, min(reel.depths[start:stop]))
            else:
                head = reel.depths[start : first_block * BLOCK_STEPS]
                tail = reel.depths[end_block * BLOCK_STEPS : stop]
                least = min(least, min(head + reel.lows[first_block:end_block] + tail))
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
        opening = self._reels[(index - self.first) // REEL_STEPS].opening
        moment = near if near and opening.index <= near.index <= index else opening.copy()
        for entry in self.entries(moment.index, index):
            moment.apply(entry, self.spot_of)
        return moment
