"""The one widget for a tree of nodes: a search, a program's calls, or a game's moves."""

import math
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from game.engine.model.words import roughly
from game.engine.ui import actions
from game.engine.ui.actions import Press
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import SMALL, Style
from game.engine.ui.widgets.widget import Widget
from game.playback.model.tree import Branches, Placed, State, forks_and_end, lay_out

N = TypeVar("N", bound=Hashable)

GAP_DOWN = 24  # the least, between two rows
NAME_WIDTH = 84
GLIDE_SECONDS = 0.09
NOTE = Style(14)
TONES = {State.PATH: "cyan", State.NOW: "yellow", State.FAILED: "red", State.WON: "green"}
SIGNS = {State.FAILED: "cross", State.WON: "tick"}


class TreeWidget(Widget, Generic[N]):
    def __init__(
        self,
        draw_face: Callable[[Canvas, Box, N, State], None],
        on_click: Callable[[N], object],
        size: tuple[float, float],
    ) -> None:
        super().__init__("tree")
        self._draw_face, self._on_click, self.size = draw_face, on_click, size
        self.names_rows = True
        self.gap_across = 26  # the least, which leaves room for notes
        self.branches: Branches[N] | None = None
        self.boxes: dict[N, Box] = {}  # of the nodes in sight
        self._root: Placed[N] | None = None
        self._laid_out_for: object = None
        self._top = 0  # the first row in sight
        self._goals: dict[Placed[N], Point] = {}
        self._centres: dict[N, Point] = {}  # on their way to the goals
        self._cursor = 0

    def show(self, branches: Branches[N], *, glide: bool) -> None:
        self.branches, self._laid_out_for = branches, None
        if not glide:
            self._centres = {}

    @property
    def moving(self) -> bool:
        return any(self._centre(placed) != goal for placed, goal in self._goals.items())

    def update(self, seconds: float) -> None:
        share = 1 - math.exp(-seconds / GLIDE_SECONDS)
        for placed, goal in self._goals.items():
            if placed.node is not None:
                x, y = self._centre(placed)
                on_the_way = x + (goal[0] - x) * share, y + (goal[1] - y) * share
                self._centres[placed.node] = goal if math.dist(on_the_way, goal) < 1 else on_the_way

    def _centre(self, placed: Placed[N]) -> Point:
        goal = self._goals[placed]
        return goal if placed.node is None else self._centres.get(placed.node, goal)

    def _lay_out(self, branches: Branches[N]) -> None:
        (width, height), (_, room) = self.size, self.box.cut_left(NAME_WIDTH * self.names_rows, 0)
        room_for = max(2, int((room.h - 6) // (height + GAP_DOWN)))
        rows = self._rows_in_sight(branches, room_for)
        columns = room.w / (width + self.gap_across)
        self._root = lay_out(branches, rows, columns)
        shown = list(self._root.walk())
        span = 2 * max(abs(each.x) for each in shown) + 1
        level = {row: index for index, row in enumerate([rows[0] - 1, *rows], -1)}
        across, down = min(room.w / span, 1.5 * (width + self.gap_across)), (room.h - 6) / room_for
        if branches.unfolds:
            down = min((room.h - 6) / max(1, *(level[each.row] + 1 for each in shown)), 1.6 * down)
        x, y = room.centre[0], room.y + height / 2 + 10
        self._goals = {each: (x + each.x * across, y + level[each.row] * down) for each in shown}
        for parent in shown:  # a new node comes along with its parent
            (x, y), (goal_x, goal_y) = self._centre(parent), self._goals[parent]
            for child in parent.children:
                if child.node is not None:
                    at = self._goals[child]
                    self._centres.setdefault(child.node, (at[0] + x - goal_x, at[1] + y - goal_y))
        self._centres = {n: self._centre(each) for each in shown if (n := each.node) is not None}

    def _rows_in_sight(self, branches: Branches[N], room: int) -> Sequence[int]:
        if not branches.unfolds:
            return forks_and_end(branches, room)
        # The row below the current node stays in sight, and so does one above, if there is room.
        self._top = min(self._top, max(0, branches.depth - min(2, room - 1)))
        self._top = max(self._top, branches.depth + 1 - room)
        return range(self._top, self._top + room)

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        if self.branches is None:
            return
        if self._laid_out_for != self.box:
            self._laid_out_for = self.box
            self._lay_out(self.branches)
        assert self._root
        self.boxes, named = {}, set()
        with canvas.clipped(self.box.inset(-8, 0)):
            for parent in self._root.walk():
                for child in parent.children:
                    self._draw_edge(canvas, self.branches, parent, child)
            for placed in list(self._root.walk())[1:]:
                self._draw_node(canvas, self.branches, placed, pointer)
                if self.names_rows and placed.node is not None and placed.row not in named:
                    named.add(placed.row)
                    name, at = self.branches.row_name(placed.node), self._centre(placed)
                    canvas.text(name, (self.box.x, at[1]), SMALL, "dim", fit=NAME_WIDTH)
        if self.focused and self.boxes:
            box = list(self.boxes.values())[self._cursor % len(self.boxes)]
            canvas.rounded(box.inset(-5), "ink", 13, border=2)

    def _draw_edge(
        self, canvas: Canvas, branches: Branches[N], parent: Placed[N], child: Placed[N]
    ) -> None:
        if parent.node is None or child.node is None:
            return
        is_lit = child.row < branches.depth and branches.on_path(child.row) == child.node
        tone = TONES.get(branches.state(child.node), "line")
        paint = "cyan" if is_lit else canvas.mix("grid", tone, 0.5)
        (x1, y1), (x2, y2) = self._centre(parent), self._centre(child)
        y1, y2 = y1 + self.size[1] / 2, y2 - self.size[1] / 2
        if branches.note(parent.node):
            y1 += NOTE.line_height
        skips = child.row > parent.row + 1  # then it is dotted
        shares = [n / 7 for n in range(8)] if skips or abs(x1 - x2) > 1 else [0, 1]
        curve = [
            (x1 + (x2 - x1) * t * t * (3 - 2 * t), y1 + (y2 - y1) * t * (1.5 - 1.5 * t + t * t))
            for t in shares
        ]
        for start, end in list(pairwise(curve))[:: 2 if skips else 1]:
            canvas.line(start, end, paint, 2.6 if is_lit else 1.3)
        if skips and is_lit:
            left_out = f"{child.row - parent.row - 1:,} not shown"
            canvas.text(left_out, (min(x1, x2) - 8, (y1 + y2) / 2), NOTE, "dim", RIGHT)

    def _draw_node(
        self, canvas: Canvas, branches: Branches[N], placed: Placed[N], pointer: Point | None
    ) -> None:
        box, node = Box.around(self._centre(placed), *self.size), placed.node
        if node is None:
            canvas.text(f"{roughly(placed.hidden)} more", box.centre, NOTE, "dim", CENTRE)
            return
        self.boxes[node], state = box, branches.state(node)
        is_pointed_at = pointer and box.contains(pointer)
        canvas.rounded(box, "panel" if state is State.LATER else "cell", 9)
        self._draw_face(canvas, box, node, state)
        tone = TONES.get(state, "grid" if state is State.DONE else "line")
        edge = canvas.mix("cell", tone, 0.6) if state is State.FAILED else tone
        canvas.rounded(box, "ink" if is_pointed_at else edge, 9, 3.5 if state is State.NOW else 2)
        if state in SIGNS:
            canvas.sign(SIGNS[state], (box.right - 2, box.y + 2), 9, tone)
        note = branches.note(node)
        at, width = (box.centre[0], box.bottom + 11), box.w + self.gap_across - 4
        canvas.text(canvas.shortened(note, width * 1.1, NOTE), at, NOTE, "dim", CENTRE, width)

    def click(self, at: Point) -> None:
        for node, box in self.boxes.items():
            if box.inset(-4).contains(at):
                self._on_click(node)

    def press(self, press: Press) -> bool:
        if press.action in (actions.LEFT, actions.RIGHT):
            self._cursor += 1 if press.action is actions.RIGHT else -1
        elif press.action is actions.CONFIRM and self.boxes:
            self._on_click(list(self.boxes)[self._cursor % len(self.boxes)])
        else:
            return False
        return True
