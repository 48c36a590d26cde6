"""A search as a tree: each node is a move that was tried."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from game.engine.model.words import roughly
from game.playback.model.search_playback import SearchPlayback
from game.playback.model.tree import Branches, State
from solvers.search import Step

MOST_SIBLINGS = 99  # on each side


@dataclass(frozen=True)
class Tried:
    start: int  # the moment just after it is placed
    depth: int = field(compare=False)  # from 1
    placement: Step[Any] = field(compare=False)


class SearchBranches(Branches[Tried]):
    unfolds = False  # dead branches fold away

    def __init__(self, playback: SearchPlayback[Any]) -> None:
        self.playback, self.moment, self.recording = playback, playback.moment, playback.recording

    @property
    def depth(self) -> int:
        return len(self.moment.standing)

    def on_path(self, row: int) -> Tried:
        return Tried(self.moment.starts[row], row + 1, self.moment.standing[row])

    def children(self, node: Tried | None) -> Sequence[Tried]:
        """Found by hopping from each placement to its undo, outwards from the current moment."""
        depth, recording = node.depth + 1 if node else 1, self.recording
        lit = [self.on_path(depth - 1)] if depth <= self.depth else []
        before: list[Tried] = []
        at = lit[0].start - 1 if lit else self.moment.index
        while len(before) < MOST_SIBLINGS and (start := recording.partner(at)) and start < at:
            if (step := recording.step(start)) is None:
                break
            before.append(Tried(start, depth, step))
            at = start - 1
        after: list[Tried] = []
        end = recording.partner(lit[0].start) if lit else self.moment.index
        while len(after) < MOST_SIBLINGS and end is not None:
            if not (step := recording.step(end + 1)) or not step.placing:
                break
            after.append(Tried(end + 1, depth, step))
            end = recording.partner(end + 1)
        return [*reversed(before), *lit, *after]

    def middle_of(self, children: Sequence[Tried]) -> int:
        return max(0, sum(child.start <= self.moment.index for child in children) - 1)

    def _end_of(self, node: Tried) -> int | None:
        """The moment at which it was taken back, if that is past."""
        end = self.recording.partner(node.start)
        return end if end and end <= self.moment.index else None

    def state(self, node: Tried) -> State:
        if node.start > self.moment.index:
            return State.LATER
        if undo := self.recording.step(self._end_of(node) or 0):
            return State.WON if self.playback.problem.worked(undo) else State.FAILED
        if node.depth < self.depth:
            return State.PATH
        return State.WON if self.playback.at_end else State.NOW

    def note(self, node: Tried) -> str:
        if end := self._end_of(node):
            below = (end - node.start) // 2
            return f"+{roughly(below)} below" if below else ""
        is_next = node.start == self.moment.index + 1 and node.start > 1
        return "next" if is_next and node.start - 1 not in self.moment.starts[-1:] else ""

    def row_name(self, node: Tried) -> str:
        return self.playback.problem.row_name(node.placement, node.depth)
