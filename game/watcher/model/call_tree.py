"""The calls of a program as a tree."""

from itertools import islice

from game.engine.model.words import Remark, count, printable
from game.playback.model.tree import Node, NodePath, TreeBuilder, TreeDiagram
from game.watcher.model.outline import Outline
from game.watcher.model.recording import NEVER, Call, Event
from solvers.pauses import allow_pause

LETTER_WIDTH = 9  # of a label


class CallDiagram(TreeDiagram[Call | None]):
    """Making one is long work. If several calls begin at the top level, the root is no call."""

    label_weight = "Mono"

    def __init__(self, outline: Outline) -> None:
        self.outline, self.recording = outline, outline.recording
        tops = outline.children.get(None, [])
        top = tops[0] if len(tops) == 1 else None
        tree = TreeBuilder(Node(top, 0, 0, 0))
        waiting = [(top, iter(outline.children.get(top, ())))]
        while waiting:
            allow_pause()
            call, children = waiting[-1]
            if child := next(children, None):
                tree.enter(child, child.began)
                waiting.append((child, iter(outline.children.get(child, ()))))
            else:
                self._root = tree.leave(
                    call.ended + 1 if call else NEVER
                )  # it stands as it returns
                waiting.pop()
        self.columns, self.rows = self._root.width, self._root.bottom + 1
        longest = max(map(len, map(self._label_of, islice(outline.parents, 150))), default=0)
        self.widest_column = max(90, LETTER_WIDTH * longest + 30)

    def make_root(self) -> Node[Call | None]:
        return self._root

    def _has_raised(self, call: Call) -> bool:
        return call.ended < len(self.recording) and self.recording.events[call.ended] == Event.RAISE

    def tone(self, node: Node[Call | None]) -> str:
        if node.value and self._has_raised(node.value):
            return "red"
        return "violet" if node.value in self.outline.repeats else "grid"

    def _label_of(self, call: Call) -> str:
        name, arguments = self.outline.name(call), self.outline.label(call)
        return printable(
            f"{name}({arguments})" if name and arguments else arguments or call.function.name
        )

    def label(self, node: Node[Call | None]) -> str:
        return self._label_of(node.value) if node.value else ""

    def row_name(self, depth: int) -> str:
        return ""

    def note(self, node: Node[Call | None], moment: int) -> str:
        call = node.value
        if call is None or call.ended > moment:
            return ""
        if self._has_raised(call):
            return "raised"
        if call.result is None and not self.outline.gives_results(call.function):
            return ""
        again = " again" if call in self.outline.repeats else ""
        return printable(f"= {self.recording.memory(call.ended).text(call.result, 30, ',')}{again}")

    def describe(self, path: NodePath[Call | None], moment: int) -> Remark:
        node = path[-1]
        made = f"It makes {count(len(node.children), 'call')}."
        if node.value is None:
            return Remark("The program", made)
        name = printable(f"{node.value.function.name}({self.outline.label(node.value)})")
        return Remark(f"{name} {self.note(node, moment)}", made)
