"""The calls of a program, as a tree to draw."""

from itertools import islice

from game.engine.model.words import Remark, count, make_printable
from game.playback.model.tree import Badge, Node, NodePath, TreeBuilder, TreeDiagram
from game.watcher.model.outline import Children, Outline
from game.watcher.model.recording import Call, Function
from solvers.pauses import allow_pause

LETTER_WIDTH = 10.2  # the width of one character of a label, in the largest font size
SAMPLED_CALLS = 150  # the number of labels that are measured to choose the column width
SLIDE_WIDTH = 1180  # the width of a saved picture that still fits on a presentation slide
CallNode = Node[Call | None]


class CallDiagram(TreeDiagram[Call | None]):
    """A tree with one node for each call. Building it is slow, so do that in the background.

    If several calls start at the top level, the root's value is None. A call of the function
    `search` is red if it returns None, False or 0, or raises an error. Its other calls are green.
    """

    label_weight, label_sizes, tallest_row = "Mono", (17, 15, 14, 13, 12, 11), 116.0
    short_label_levels = 2

    def __init__(
        self, outline: Outline, children: Children, search: Function | None = None
    ) -> None:
        self.outline, self.recording = outline, outline.recording
        self.has_outcomes = search is not None and outline.has_results(search)
        self._search = search if self.has_outcomes else None
        top_calls = children.get(None, [])
        top = top_calls[0] if len(top_calls) == 1 else None
        tree = TreeBuilder(Node(top, 0, 0, 0))
        stack = [(top, iter(children.get(top, ())))]
        while stack:
            allow_pause()
            call, remaining_children = stack[-1]
            if child := next(remaining_children, None):
                tree.enter(child, child.began)
                stack.append((child, iter(children.get(child, ()))))
            else:
                # Add 1, because a call is still on the stack at the moment when it returns.
                self._root = tree.leave(call.ended + 1 if call else len(self.recording))
                stack.pop()
        self.columns, self.rows = self._root.width, self._root.bottom + 1
        self._answer = self._find_answer() if self.has_outcomes else None
        self.tone_of_many = "red" if self.has_outcomes else "grid"
        calls = islice((call for each in children.values() for call in each), SAMPLED_CALLS)
        labels = list(map(outline.names.label, calls))
        self.widest_column = LETTER_WIDTH * max((len(x.full) for x in labels), default=6) + 44
        shortest = sorted(len(label.short) for label in labels)
        self.narrowest_column = (
            LETTER_WIDTH * 0.8 * (shortest[len(labels) // 2] if labels else 0) + 24
        )

    @property
    def size_with_labels(self) -> tuple[float, float]:
        """The size that the tree needs to show labels. A very wide tree gets short labels."""
        width, height = super().size_with_labels
        return min(width, max(SLIDE_WIDTH, self.columns * self.narrowest_column * 1.3)), height

    def _find_answer(self) -> CallNode | None:
        """Return the node of the call that found the solution, if the search ended with one."""
        node = self._root
        while node.children and self.tone(node) != "red":
            node = node.children[-1]
        return node if self.tone(node) == "green" and not self.recording.cut_short else None

    def is_answer(self, moment: int) -> bool:
        return self._answer is not None and moment >= len(self.recording)

    def move_to(self, path: NodePath[Call | None], moment: int) -> None:
        answer = self._answer if self.is_answer(moment) else None
        super().move_to(path, answer.began if answer else moment)

    def make_root(self) -> CallNode:
        return self._root

    def tone(self, node: CallNode) -> str:
        call = node.value
        if call and self.recording.has_raised(call):
            return "red"
        if call and call.function is self._search:
            return "red" if self.recording.has_failed(call) else "green"
        return "violet" if call in self.outline.repeats else "grid"

    def label(self, node: CallNode) -> str:
        return self.outline.names.label(node.value).full if node.value else ""

    def short_label(self, node: CallNode, level: int) -> str:
        return self.outline.names.label(node.value)[1 + level] if node.value else ""

    def row_name(self, depth: int) -> str:
        return ""

    def badge(self, node: CallNode, moment: int) -> Badge | None:
        call = node.value
        if call is None or call.ended > moment or call.function is self._search:
            return None
        memory = self.recording.memory(call.ended)
        text = make_printable(memory.text(call.result, 30, ","))
        if self.recording.has_raised(call):
            return Badge(text, "red")
        if call.result is None or call.result is False:
            return Badge(text, "dim") if self.outline.has_results(call.function) else None
        return Badge(text, "green")

    def describe(self, path: NodePath[Call | None], moment: int) -> Remark:
        call, made = path[-1].value, f"It makes {count(len(path[-1].children), 'call')}."
        if call is None:
            return Remark("The program", made)
        if call.ended <= moment:
            verb = "raised" if self.recording.has_raised(call) else "returned"
            result = self.recording.memory(call.ended).text(call.result, 60)
            made = make_printable(f"It {verb} {result}. {made}")
        again = " It was computed before." if call in self.outline.repeats else ""
        return Remark(self.outline.names.make_title(call), made + again)
