"""Nim's game tree as the player explores it: what is unfolded, and where each node lies."""

from game.engine.ui.actions import PRIMARY, Event, Phase, Pointer
from game.engine.ui.camera import Camera
from game.engine.ui.geometry import Box, Point
from game.nim.model.game import Line, Setup
from game.nim.model.marks import Marks
from game.nim.model.tree import Node, is_small, lay_out, lines_in_view
from solvers.nim.rules import Piles, Take

LEVELS_ABOVE = 5  # of a search in a large tree
# These are in the camera's units.
NODE_HEIGHT, NODE_GAP = 0.72, 0.28
LEVEL_LEAST, LEVEL_ROOMY, LEVEL_MOST = 1.05, 1.5, 2.6
RIM = 0.6


def label(piles: Piles) -> str:
    return "·".join(map(str, piles))


class NimTree:
    def __init__(self, setup: Setup, *, fitted: bool, narrow: bool = False) -> None:
        """A `fitted` tree of several piles opens only one level ahead, and shrinks to its room.

        A `narrow` room is too small to show any tree whole, so there one pile's shrinks too.
        """
        self.setup = setup
        self.whole = is_small(setup) and not narrow
        self._fitted = fitted and (len(setup.piles) > 1 or narrow) and not self.whole
        self.camera = Camera(least=0 if self.whole or self._fitted else 38, most=56, closest=80)
        self.show_verdicts = False
        self.nodes: dict[Line, Node] = {}
        self.line: Line = ()  # where the game, or the search, stands
        self.planned: Line | None = None  # with the move that is being considered
        self.undone: Line | None = None  # with the move that a search has just taken back
        self.cursor: Line | None = None  # the node that the keyboard is on
        self.marks: Marks | None = None
        self.level = LEVEL_LEAST  # from one row of nodes to the next
        self._pitch = 0.55 + 0.17 * len(label(setup.piles)) if len(setup.piles) > 1 else 1
        self._unfolded: dict[Line, bool] = {}  # the player's own choices
        self._framed: tuple[Box, Line, Line | None] | None = None

    def show(
        self, line: Line, move: Take | None, marks: Marks | None = None, undone: Line | None = None
    ) -> None:
        changed = line != self.line or marks is not None or not self.nodes
        self.line, self.marks, self.undone = line, marks, undone
        self.planned = (*line, move) if move else None
        if changed:
            self._framed = None
            self._lay_out()

    def is_played(self, line: Line) -> bool:
        return line == self.line[: len(line)]

    def verdict(self, node: Node) -> bool | None:
        """Whether the first-named player wins from here, if that is to be shown."""
        if self.marks:
            good = self.marks.good_move.get(node.line)
            return None if good is None else good != node.my_turn
        return (
            self.setup.rules.mover_wins(node.piles) == node.my_turn if self.show_verdicts else None
        )

    def toggle(self, line: Line) -> None:
        """Fold or unfold a node. The line that is being played always stays open."""
        node = self.nodes.get(line)
        if node and any(node.piles) and (line == self.line or not self.is_played(line)):
            self._unfolded[line] = node.folded
            self._lay_out()
            x, y = self.camera.centre  # follow the node, so that it stays under the pointer
            self.camera.centre = x + (self.nodes[line].x - node.x) * self._pitch, y

    def walk(self, dx: int, dy: int) -> None:
        """Take the keyboard's cursor to the parent, the first child, or the next node beside."""
        here = self.nodes[self.cursor if self.cursor in self.nodes else self.line]
        if dy < 0:
            here = self.nodes.get(here.line[:-1], here)
        elif dy > 0:
            if here.folded:
                self.toggle(here.line)
            here = next(iter(self.nodes[here.line].children), here)
        else:
            row = [node for node in self.nodes.values() if node.y == here.y]
            here = row[min(max(row.index(here) + dx, 0), len(row) - 1)]
        self.cursor = here.line
        self.camera.reveal(self._place(here), margin=self._pitch)

    def handle(self, event: Event) -> bool:
        match event:
            case Pointer(Phase.DOWN, at, button) if button == PRIMARY and (
                node := self.node_at(at)
            ):
                self.toggle(node.line)
                return True
        return False

    def _lay_out(self) -> None:
        line, marks = self.line, self.marks
        top: Line = ()
        if self._fitted:
            one_pile = len(self.setup.piles) == 1
            usual = lines_in_view(self.setup, line, narrow=True) if one_pile else {line}
            top = line[:-1]
        elif self.whole:
            usual = set()
        elif marks:
            usual, top = marks.entered, line[:-LEVELS_ABOVE]
        else:
            usual = lines_in_view(self.setup, line)
        spine = () if self.whole or self._fitted else self.undone or line

        def unfolded(other: Line) -> bool:
            if other != line and self.is_played(other):
                return True
            return self._unfolded.get(other, self.whole or other in usual)

        self.nodes = {node.line: node for node in lay_out(self.setup, top, unfolded, spine).walk()}

    def frame(self, room: Box) -> None:
        """Fit the tree to the room. The camera moves only when there is something new to show."""
        camera = self.camera
        width = (max(node.x for node in self.nodes.values()) + 2 * RIM) * self._pitch
        levels = max(1, *(node.y for node in self.nodes.values()))
        unit = max(camera.least, 1, min(room.w / width, camera.most))
        fitting = (room.h / unit - 2 * RIM) / levels
        self.level = min(
            LEVEL_MOST * max(1, 40 / unit), max(LEVEL_LEAST if self.whole else LEVEL_ROOMY, fitting)
        )
        camera.frame(room, width, levels * self.level + 2 * RIM)

        before, self._framed = self._framed, (room, self.line, self.planned)
        if before is None or before[:2] != self._framed[:2]:
            x, y = self._place(self.nodes[self.line])
            camera.look_at((x, y + room.h / camera.unit * 0.2))
        if before != self._framed and self.planned in self.nodes:
            camera.reveal(self._place(self.nodes[self.planned]), margin=self._pitch)

    def _place(self, node: Node) -> Point:
        return (node.x + RIM) * self._pitch, RIM + node.y * self.level

    def box_of(self, node: Node) -> Box:
        view = self.camera.view
        centre = view.point(*self._place(node))
        return Box.around(centre, (self._pitch - NODE_GAP) * view.unit, NODE_HEIGHT * view.unit)

    def in_sight(self) -> list[Node]:
        view, room = self.camera.view, self.camera.box
        sight = Box(*view.back((room.x, room.y)), room.w / view.unit, room.h / view.unit)
        sight = sight.inset(-self._pitch, -self.level)
        return [node for node in self.nodes.values() if sight.contains(self._place(node))]

    def node_at(self, point: Point) -> Node | None:
        if not self.camera.box.contains(point):
            return None
        return next((node for node in self.in_sight() if self.box_of(node).contains(point)), None)
