"""The picture of Nim's game tree. Wins and losses are the first-named player's."""

from game.model.nim.game import Line, Setup
from game.model.nim.marks import Marks
from game.model.nim.tree import Node, is_small, lay_out, lines_in_view
from game.ui.actions import PRIMARY, Event, Phase, Pointer
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.geometry import Box, Point
from game.ui.theme import KEY, KICKER, PADDING, SMALL, Style
from game.ui.views.camera import Camera
from solvers.cells import column_name
from solvers.search import Move

LEVELS_ABOVE = 5  # of a search in a large tree
NODE_HEIGHT = 0.72  # of the camera's unit
LEVEL_LEAST, LEVEL_MOST = 1.05, 2.6


class NimTree:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.whole = is_small(setup)
        self.camera = Camera(least=0 if self.whole else 38, most=56, closest=80)
        self.show_verdicts = False
        self.cursor: Line | None = None  # the node that the keyboard is on
        self.line: Line = ()
        self.nodes: dict[Line, Node] = {}
        self._pitch = (
            0.55 + 0.17 * len(self._label(setup.piles)) if len(setup.piles) > 1 else 1
        )  # from node to node
        self._level = LEVEL_LEAST
        self._unfolded: dict[Line, bool] = {}  # the player's own choices
        self._next: Move | None = None
        self._aimed: Move | None = None  # the `_next` that the camera has been shown
        self._marks: Marks | None = None
        self._undone: Line | None = None
        self._follow: Line | None = None

    def show(
        self,
        line: Line,
        next_move: Move | None,
        marks: Marks | None = None,
        undone: Line | None = None,
    ) -> None:
        changed = line != self.line or marks is not None or not self.nodes
        self.line, self._next, self._marks, self._undone = line, next_move, marks, undone
        if changed:
            self._follow = line
            self._lay_out()

    def toggle(self, line: Line) -> None:
        """Fold or unfold a node. The line that is being played always stays open."""
        node = self.nodes.get(line)
        if node and any(node.piles) and (line == self.line or line != self.line[: len(line)]):
            self._unfolded[line] = node.folded
            x, y = self._place(node)
            self._lay_out()
            moved = self._place(self.nodes[line])  # keep the node under the pointer
            self.camera.centre = (
                self.camera.centre[0] + moved[0] - x,
                self.camera.centre[1] + moved[1] - y,
            )

    def walk(self, dx: int, dy: int) -> None:
        """Move the keyboard's cursor to the parent, the first child, or the next node beside."""
        here = self.nodes.get(
            self.line if self.cursor is None else self.cursor, self.nodes[self.line]
        )
        if dy > 0 and here.folded:
            self.toggle(here.line)
            here = self.nodes[here.line]
        if dy:
            here = (
                here.children[0]
                if dy > 0 and here.children
                else here
                if dy > 0
                else self.nodes.get(here.line[:-1], here)
            )
        else:
            beside = [
                node
                for node in self.nodes.values()
                if node.y == here.y and (node.x - here.x) * dx > 0
            ]
            here = min(beside, key=lambda node: node.x * dx, default=here)
        self.cursor = here.line
        self.camera.reveal(self._place(here), margin=self._pitch)

    def _lay_out(self) -> None:
        line, marks = self.line, self._marks
        usual = set() if self.whole else marks.entered if marks else lines_in_view(self.setup, line)
        top = line[:-LEVELS_ABOVE] if marks and not self.whole else ()

        def unfolded(other: Line) -> bool:
            if len(other) < len(line) and other == line[: len(other)]:
                return True
            return self._unfolded.get(other, self.whole or other in usual)

        spine = () if self.whole else self._undone or line
        self.nodes = {node.line: node for node in lay_out(self.setup, top, unfolded, spine).walk()}

    def handle(self, event: Event) -> bool:
        match event:
            case Pointer(Phase.DOWN, at, button) if button == PRIMARY and (
                node := self._node_at(at)
            ):
                self.toggle(node.line)
                return True
        return False

    def _place(self, node: Node) -> Point:
        return (node.x + 0.6) * self._pitch, 0.5 + node.y * self._level

    def box_of(self, node: Node) -> Box:
        unit = self.camera.unit
        return Box.around(
            self.camera.view.point(*self._place(node)),
            (self._pitch - 0.28) * unit,
            NODE_HEIGHT * unit,
        )

    def _node_at(self, point: Point) -> Node | None:
        if not self.camera.box.contains(point):
            return None
        x, y = self.camera.view.back(point)
        level, across = round((y - 0.5) / self._level), x / self._pitch - 0.6
        near = (
            node for node in self.nodes.values() if node.y == level and abs(node.x - across) < 0.5
        )
        return next((node for node in near if self.box_of(node).contains(point)), None)

    def draw(self, canvas: Canvas, box: Box, pointer: Point) -> None:
        canvas.panel(box)
        heading, room = box.inset(PADDING, 10).cut_top(30, gap=0)
        used = canvas.text("GAME TREE", heading.mid_left, KICKER, "dim")
        canvas.text(
            self._legend(), heading.mid_right, SMALL, "dim", RIGHT, fit=heading.w - used - 16
        )
        room = Box(room.x - 10, room.y, room.w - 20, room.h)
        width = (max(node.x for node in self.nodes.values()) + 1.2) * self._pitch
        levels = max(1, *(node.y for node in self.nodes.values()))
        unit = max(self.camera.least, min(room.w / width, self.camera.most))
        self._level = min(
            LEVEL_MOST, max(LEVEL_LEAST if self.whole else 1.5, (room.h / unit - 1.2) / levels)
        )
        if room != self.camera.box:
            self._follow, self._aimed = self.line, None
        view = self.camera.frame(room, width, levels * self._level + 1.2)
        if self._follow in self.nodes:
            x, y = self._place(self.nodes[self._follow])
            self.camera.look_at((x, y + room.h / view.unit * 0.2))
        self._follow = None
        if self._aimed != self._next and (
            aim := self._next and self.nodes.get((*self.line, self._next))
        ):
            self.camera.reveal(self._place(aim), margin=self._pitch)
        self._aimed = self._next

        view = self.camera.view
        (left, top), (right, bottom) = (
            view.back((room.x, room.y)),
            view.back((room.right, room.bottom)),
        )
        reach = self._pitch
        shown = [
            n
            for n in self.nodes.values()
            if top - 2 < (at := self._place(n))[1] < bottom + 2
            and left - reach < at[0] < right + reach
        ]
        with canvas.clipped(room):
            on_line = [
                self.nodes[line]
                for n in range(len(self.line) + 1)
                if (line := self.line[:n]) in self.nodes
            ]
            for node in {node.line: node for node in shown + on_line}.values():
                self._draw_edge(canvas, node)
            for node in shown:
                self._draw_node(canvas, node)
        for icon, x, more in (
            ("left", box.x + 8, left > 0.1),
            ("right", room.right + 22, right < width - 0.1),
        ):
            if more:
                canvas.icon(icon, (x, room.y + room.h * 0.35), 16, "dim")
        if hovered := self._node_at(pointer) or (
            self.nodes.get(self.cursor) if self.cursor is not None else None
        ):
            self._draw_position(canvas, hovered, box)

    def _legend(self) -> str:
        first, second = self.setup.in_words
        verdicts = f" · W, L: for {first}" if self.show_verdicts or self._marks else ""
        marks = " · dots: remembered · struck out: skipped" if self._marks else ""
        return (
            f"round: {first} to move · square: {second}{verdicts}"
            if not marks
            else f"round: {first} to move{verdicts}{marks}"
        )

    def _label(self, piles: tuple[int, ...]) -> str:
        return "·".join(map(str, piles))

    def _verdict(self, node: Node) -> bool | None:
        """Whether the first-named player wins from here, if that is to be shown."""
        if self._marks is None:
            return (
                self.setup.rules.mover_wins(node.piles) == node.my_turn
                if self.show_verdicts
                else None
            )
        good = self._marks.good_move.get(node.line)
        return None if good is None else good != node.my_turn

    def _draw_edge(self, canvas: Canvas, node: Node) -> None:
        parent = self.nodes.get(node.line[:-1]) if node.line else None
        if parent is None:
            return
        view, move = self.camera.view, node.line[-1]
        start, end = view.point(*self._place(parent)), view.point(*self._place(node))
        played, planned = (
            node.line == self.line[: len(node.line)],
            node.line == (*self.line, self._next),
        )
        paint = "yellow" if planned else ("place" if self._marks else "cyan") if played else "line"
        roomy = len(parent.children) <= 3 and (
            view.unit * self._level >= 62 or abs(end[0] - start[0]) > 30
        )
        if node.line == self._undone:
            canvas.dashed([start, end], "undo", 3, dash=5)
        elif played or planned:
            canvas.line(start, end, paint, 3.5)
        else:
            canvas.line(start, end, canvas.mix("line", "dim", 0.35))
        if view.unit * self._level >= 46 and (played or planned or roomy):
            pile = column_name(move[0]) if len(node.piles) > 1 else ""
            side = 1 if end[0] > start[0] + 1 else -1
            at = (start[0] + end[0]) / 2 + 13 * side, (start[1] + end[1]) / 2 - 5
            canvas.text(f"{pile}−{move[1]}", at, KEY, "dim" if paint == "line" else paint, CENTRE)

    def _draw_node(self, canvas: Canvas, node: Node) -> None:
        box, marks, verdict = self.box_of(node), self._marks, self._verdict(node)
        radius = box.h / 2 if node.my_turn else box.h * 0.15
        current = node.line == self.line
        skipped = marks is not None and marks.skipped(node.line)
        edge = "line" if skipped else "dim" if verdict is None else "place" if verdict else "undo"
        canvas.rounded(
            box,
            ("place" if marks else "cyan") if current else "panel" if skipped else "cell",
            radius,
        )
        if not current:
            canvas.rounded(box, edge, radius, border=1.2 if verdict is None else 2)
        if box.h < 11:
            return
        paint = "on_accent" if current else "dim" if skipped else "ink"
        canvas.text(
            self._label(node.piles),
            box.centre,
            Style(box.h * 0.54, "Semibold"),
            paint,
            CENTRE,
            box.w - 4,
        )
        if skipped:
            canvas.line((box.x, box.bottom), (box.right, box.y), "dim", 1.5)
        if verdict is not None:
            badge = box.right - box.h * 0.03, box.y + box.h * 0.03
            canvas.disc(badge, box.h * 0.24, edge)
            canvas.text(
                "W" if verdict else "L", badge, Style(box.h * 0.34, "Bold"), "on_accent", CENTRE
            )
        below = box.centre[0], box.bottom + box.h * 0.2
        if marks and node.line in marks.remembered:
            for step in (-1, 0, 1):
                canvas.disc((below[0] + step * box.h * 0.2, below[1]), box.h * 0.07, "yellow")
        elif node.folded and not skipped:
            canvas.icon("down", below, box.h * 0.36, "dim")

    def _draw_position(self, canvas: Canvas, node: Node, room: Box) -> None:
        """A note beside a node, with its sticks."""
        anchor = self.box_of(node)
        with canvas.clipped(self.camera.box):
            canvas.rounded(anchor.inset(-4), "ink", 10, border=2)
        width, height = max(190, 54 + 6 * max(node.piles)), 46 + 22 * len(node.piles)
        x = anchor.right + 12 if anchor.right + 12 + width < room.right else anchor.x - 12 - width
        note = Box(
            min(max(x, room.x), room.right - width),
            min(max(anchor.y, room.y), room.bottom - height),
            width,
            height,
        )
        canvas.rounded(note, "ground", 10)
        canvas.rounded(note, "dim", 10, border=1)
        title, rows = note.inset(14, 10).cut_top(22, gap=4)
        mover = self.setup.names[not node.my_turn]
        canvas.text(
            f"{mover} to move" if any(node.piles) else "The game is over", title.mid_left, KEY
        )
        for pile, row in zip(node.piles, rows.rows(len(node.piles), gap=6), strict=True):
            canvas.text(str(pile), row.mid_left, KEY, "dim")
            for index in range(pile):
                canvas.fill(Box(row.x + 26 + 6 * index, row.y, 3, row.h), "wood")
