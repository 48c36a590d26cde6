"""The calls of a program as a tree, at one moment."""

from bisect import bisect_right, insort
from collections.abc import Sequence

from game.playback.model.tree import Branches, State
from game.watcher.model.outline import Outline
from game.watcher.model.recording import Call, Event


class CallBranches(Branches[Call]):
    def __init__(self, outline: Outline, moment: int) -> None:
        self.outline, self.recording, self.moment = outline, outline.recording, moment
        is_running = moment < len(self.recording)
        self._path = outline.path_to(self.recording.call_at(moment)) if is_running else []
        self._on_path = set(self._path)
        self._next_on_path = dict(zip([None, *self._path], self._path, strict=False))

    @property
    def depth(self) -> int:
        return len(self._path)

    def on_path(self, row: int) -> Call:
        return self._path[row]

    def children(self, node: Call | None) -> Sequence[Call]:
        children = self.outline.children.get(node, [])
        helper = self._next_on_path.get(node)
        if helper and helper not in self.outline.parents:
            insort(children := [*children], helper, key=lambda call: call.began)
        return children

    def middle_of(self, children: Sequence[Call]) -> int:
        return max(0, bisect_right(children, self.moment, key=lambda call: call.began) - 1)

    def state(self, node: Call) -> State:
        if node in self._on_path:
            return State.NOW if node is self._path[-1] else State.PATH
        if node.began > self.moment:
            return State.LATER
        has_raised = node.ended <= self.moment and self.recording.events[node.ended] == Event.RAISE
        return State.FAILED if has_raised else State.DONE

    def note(self, node: Call) -> str:
        if node.ended > self.moment:
            return ""
        memory = self.recording.memory(node.ended)
        if self.recording.events[node.ended] == Event.RAISE:
            return "raised"
        if node.result is None and not self.outline.gives_results(node.function):
            return ""
        return "= " + memory.text(node.result, 30, ",")
