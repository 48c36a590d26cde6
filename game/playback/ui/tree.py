"""The one widget for a whole tree: a search, a game's moves, or a program's calls."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any, Generic, TypeVar

from game.engine.model.job import Job
from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, Event, Press
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.jobs import budget
from game.engine.ui.theme import SMALL, Style
from game.engine.ui.widgets.buttons import IconButton
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.tree import Node, NodePath, TreeDiagram
from game.playback.ui.tree_callout import draw_callout
from game.playback.ui.tree_camera import TreeCamera
from game.playback.ui.tree_picture import (
    DOTS_FROM,
    LABEL_HEIGHT,
    LABEL_SIZE,
    NodeLabel,
    TreePicture,
    TreeScale,
)
from game.playback.ui.zoom import ZOOM_BUTTONS

V = TypeVar("V")

LEAST_PAINT_SECONDS = 0.001  # in each frame, however busy
REACH = 22  # of the pointer
FOOT_HEIGHT = 28
LANDMARKS_FROM = 380  # the width of a tree that has room for one
NOTE = Style(14)
NOTES_FROM = 44  # the height of a row
SIGNS = {"red": "cross", "green": "tick"}


class TreeWidget(Widget, Generic[V]):
    """Shows its `diagram` at its `moment`. The last picture stays while a new one is painted."""

    def __init__(
        self,
        on_click: Callable[[Node[V]], object],
        draw_board: Callable[[Canvas, Box, NodePath[V]], object] | None = None,
        name: str = "tree",
    ) -> None:
        super().__init__(name)
        self._on_click, self._draw_board = on_click, draw_board
        self.camera = TreeCamera()
        self.leaves_zoom_keys = False  # to a board beside it, unless it is focused or pointed at
        self.diagram: TreeDiagram[V] | None = None
        self.moment = 0
        self.path: NodePath[V] = []  # that stands, in the tree that is painted
        self.picture: TreePicture | None = None
        self._is_stale = False
        self._scale = TreeScale(0, 0, 1, 1, 1, 1)
        self._painted_for: object = None
        self._painting: tuple[object, Job[tuple[TreePicture, NodePath[V]]]] | None = None
        self._cursor: tuple[int, int] | None = None  # a column and a depth
        self._is_pointed_at = False

    @property
    def is_painting(self) -> bool:
        return self._painting is not None

    @property
    def moving(self) -> bool:
        """Whether it must be drawn again to be up to date."""
        return self._is_stale

    def show_in(
        self, canvas: Canvas, form: Form, room: Box, legend: Sequence[tuple[str, str]] = ()
    ) -> None:
        """Show it above a legend of colours and their meanings, and its zoom buttons."""
        foot, room = room._replace(h=room.h + 6).cut_bottom(FOOT_HEIGHT, gap=6)
        buttons, words = foot.cut_right(3 * 36)
        x = words.x
        if sum(canvas.measure(meaning, NOTE) + 28 for _, meaning in legend) <= words.w + 24:
            for tone, meaning in legend:
                canvas.disc((x + 5, words.centre[1]), 5, tone)
                x += 28 + canvas.text(meaning, (x + 15, words.centre[1]), NOTE, "dim")
        form.show(canvas, self, room, last=True)
        commands = self.camera.commands()
        if form.is_live and any(commands.values()):
            for (action, icon), box in zip(
                ZOOM_BUTTONS.items(), buttons.columns(3, 4), strict=True
            ):
                button = IconButton(icon, commands[action], name=f"{self.name} {action.name}")
                form.show(canvas, button, box, last=True)

    def centre_of(self, node: Node[V]) -> Point:
        return self._on_screen(self._scale.centre(node))

    def _on_screen(self, point: Point) -> Point:
        return self.camera.box.x + point[0], self.camera.box.y + point[1]

    # Drawing

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        if (diagram := self.diagram) is None:
            return
        self._is_pointed_at = pointer is not None
        names = (diagram.row_name(depth) for depth in (1, 2, diagram.rows))
        axis_width = max(canvas.measure(name, SMALL) for name in names)
        axis, box = self.box.inset(0, 6).cut_left(axis_width, gap=10)
        self._scale = self.camera.frame_tree(box, diagram)
        self._paint(canvas, diagram)
        if (picture := self.picture) is None:
            return
        self._follow(picture.diagram)
        self._draw_axis(canvas, axis, diagram)
        with canvas.clipped(box):
            picture.draw(canvas, box, self._scale, self._border(picture.diagram))
        self._draw_path(canvas, picture)
        if not self.focused:
            self._cursor = None
        self._draw_callout(canvas, picture, pointer)

    def _paint(self, canvas: Canvas, diagram: TreeDiagram[V]) -> None:
        """Paint for a slice. What is under way is finished first, or a growing tree never shows."""
        wanted = diagram, self._scale, canvas.scale, canvas.colour("panel")
        if self._painting is None and self._painted_for != wanted:
            old = self.picture
            root = old.root if old and old.diagram is diagram else None
            work = partial(_paint, canvas, diagram, root, self._scale, self.moment)
            self._painting = wanted, Job(work)
        if self._painting:
            painted_for, job = self._painting
            has_least_time = budget(LEAST_PAINT_SECONDS)
            job.advance(lambda: canvas.has_time() or has_least_time())
            if job.finished:
                self.picture, self.path = job.result
                self._painted_for, self._painting = painted_for, None
        self._is_stale = self._painted_for != wanted

    def _follow(self, diagram: TreeDiagram[V]) -> None:
        """Move the path to the moment. If its end has just left the view, the camera goes too."""
        before, box = self.path[-1], self.camera.box
        diagram.move_to(self.path, self.moment)
        node = self.path[-1]
        if box.contains(self.centre_of(before)) and not box.contains(self.centre_of(node)):
            self._look_at(node)

    def _look_at(self, node: Node[V]) -> None:
        self.camera.look_at((node.x, node.depth + 0.5))
        self._is_stale = True

    def _path_in_sight(self) -> NodePath[V]:
        """Where rows are too thin for dots, only some of its nodes."""
        rows = self._scale.rows_in_sight
        last, stride = min(rows.stop, len(self.path)) - 1, math.ceil(DOTS_FROM / self._scale.down)
        return [*self.path[rows.start : last : stride], self.path[last]]

    def _corners(self) -> list[Point]:
        """The ends of the path in sight, and where it turns."""
        runs = (list(run) for _, run in groupby(self._path_in_sight(), key=attrgetter("x")))
        return [self._scale.centre(node) for run in runs for node in (run[0], *run[1:][-1:])]

    def _border(self, diagram: TreeDiagram[V]) -> list[Point]:
        """From top to bottom, between what has ended and what is still to come."""
        if not diagram.fills_in:
            return []
        scale, node = self._scale, self.path[-1]
        points = self._corners()
        later = (each.left for each in diagram.children(node) if each.began > self.moment)
        x, y = scale.point(next(later, node.left + node.width), node.depth + 1)
        if y - scale.down < scale.height:
            points.append((x - 1, max(-9, y)))
        points = [
            (points[0][0], -9),
            *points,
            (points[-1][0], max(points[-1][1], scale.height) + 9),
        ]
        return [point for line in pairwise(points) for point in scale.cut(*line)]

    def _draw_axis(self, canvas: Canvas, box: Box, diagram: TreeDiagram[V]) -> None:
        scale = self._scale
        every = next(
            n for power in range(9) for n in (10**power, 5 * 10**power) if n * scale.down >= 30
        )
        rows = scale.rows_in_sight
        for depth in range(rows.start - rows.start % every, min(rows.stop, diagram.rows), every):
            y = box.y + scale.point(0, depth)[1]
            if box.y + 6 <= y <= box.bottom - 6:
                canvas.text(diagram.row_name(depth), (box.x, y), SMALL, "dim")

    def _path_lines(self) -> list[tuple[Point, Point]]:
        """The path on the screen."""
        lines = (self._scale.cut(*line) for line in pairwise(self._corners()))
        return [(self._on_screen(start), self._on_screen(end)) for start, end in lines]

    def _draw_path(self, canvas: Canvas, picture: TreePicture) -> None:
        scale, nodes = self._scale, self._path_in_sight()
        tone = "green" if picture.diagram.is_answer(self.moment) else "cyan"
        with canvas.clipped(self.camera.box.inset(-2, 0)):
            for start, end in self._path_lines():
                canvas.line(start, end, tone, 2.6)
        box, labels = self.camera.box, picture.labels if picture.scale[2:4] == scale[2:4] else []
        for node in nodes if scale.down >= DOTS_FROM else ():
            if box.contains(at := self.centre_of(node)):
                canvas.disc(at, max(2.6, scale.dot_radius + 0.5), tone)
        latest = self.path[-1]
        is_labelled = any(label.node is latest for label in labels)
        if (
            not is_labelled
            and latest.ended > self.moment
            and box.contains(at := self.centre_of(latest))
        ):
            ring = "green" if tone == "green" else "yellow"
            canvas.disc(at, 5, ring)
            canvas.disc(at, 10, ring, border=2)
        if not picture.diagram.fills_in:
            self._draw_next_moves(canvas, picture)
        for label in (each for each in labels if box.contains(self.centre_of(each.node))):
            self._draw_label(canvas, picture.diagram, label, tone)

    def _draw_next_moves(self, canvas: Canvas, picture: TreePicture) -> None:
        """In a game they can be chosen, so they stand out even without their labels."""
        for node in picture.diagram.children(self.path[-1]):
            at, tone = self.centre_of(node), picture.diagram.tone(node)
            if self.camera.box.contains(at) and tone in SIGNS:
                canvas.sign(SIGNS[tone], at, 6, tone)
            elif self.camera.box.contains(at):
                canvas.disc(at, 4, "ink")

    def _draw_label(
        self, canvas: Canvas, diagram: TreeDiagram[V], label: NodeLabel, path_tone: str
    ) -> None:
        node, path = label.node, self.path
        box = Box.around(self.centre_of(node), label.width, LABEL_HEIGHT)
        stands = node.depth < len(path) and path[node.depth] is node and node.ended > self.moment
        has_ended = not stands and (node.ended <= self.moment or not diagram.fills_in)
        tone, border = diagram.tone(node) if has_ended else "line", 1.5
        if stands:
            is_latest = node is path[-1] and path_tone != "green"
            tone, border = ("yellow", 3) if is_latest else (path_tone, 2)
        canvas.rounded(box, "panel" if tone == "line" else "cell", 8)
        canvas.rounded(box, tone, 8, border)
        style = Style(LABEL_SIZE, diagram.label_weight)
        canvas.text(label.text, box.centre, style, "dim" if tone == "line" else "ink", CENTRE)
        if has_ended and tone in SIGNS:
            canvas.sign(SIGNS[tone], (box.right - 1, box.y), 6, tone)
        if self._scale.down >= NOTES_FROM and (note := diagram.note(node, self.moment)):
            note = canvas.shortened(note, label.room - 6, NOTE)
            at = box.centre[0], box.bottom + 10
            canvas.rounded(Box.around(at, canvas.measure(note, NOTE) + 4, 15), "panel", 4)
            canvas.text(note, at, NOTE, "dim", CENTRE)

    def _draw_callout(self, canvas: Canvas, picture: TreePicture, pointer: Point | None) -> None:
        """Of the keyboard's node, or the pointer's, or else the diagram's landmark."""
        diagram, room = picture.diagram, self.box.inset(-12, 0)
        path = self._cursor_path(picture) if self.focused else pointer and self.path_at(pointer)
        if path and self.camera.box.contains(at := self.centre_of(path[-1])):
            _draw_ring(canvas, at, picture, path[-1])
            board = self._draw_board and partial(self._board_in, canvas, path)
            draw_callout(canvas, room, at, diagram.describe(path, self.moment), board)
        elif room.w >= LANDMARKS_FROM and (landmark := diagram.landmark(self.moment)):
            node, remark = landmark
            if self.camera.box.contains(at := self.centre_of(node)):
                _draw_ring(canvas, at, picture, node)
                draw_callout(canvas, room, at, remark, clear_of=self._path_lines())

    def _board_in(self, canvas: Canvas, path: NodePath[V], box: Box) -> None:
        assert self._draw_board
        self._draw_board(canvas, box, path)

    # The pointer and the keys

    def path_at(self, point: Point) -> NodePath[V] | None:
        """The path to the node at a point of the screen."""
        if not self.picture:
            return None
        column, row = self.camera.content_at(point)
        path = self.picture.diagram.path_near(self.picture.root, column - 0.5, int(max(0, row)))
        reach = REACH + _label_width(self.picture, path[-1]) / 2
        x, y = self.centre_of(path[-1])
        return path if abs(x - point[0]) <= reach and abs(y - point[1]) <= REACH else None

    def _cursor_path(self, picture: TreePicture) -> NodePath[V]:
        return picture.diagram.path_near(picture.root, *self._cursor) if self._cursor else self.path

    def click(self, at: Point) -> None:
        if path := self.path_at(at):
            self._on_click(path[-1])

    def handle(self, event: Event) -> bool:
        if not isinstance(event, Press):
            return self.camera.handle(event)
        if self.leaves_zoom_keys and not (self.focused or self._is_pointed_at):
            return False
        commands = self.camera.commands()
        action = event.among(commands).action
        if command := action and commands.get(action):
            command()
        return bool(command)

    def press(self, press: Press) -> bool:
        """The arrows walk from node to node, and Enter goes to the one that they have reached."""
        if not self.picture or press.action not in (*ARROWS, actions.CONFIRM):
            return False
        diagram, path = self.picture.diagram, self._cursor_path(self.picture)
        if press.action is actions.CONFIRM:
            self._on_click(path[-1])
            return True
        node = path[-1]
        if press.action is actions.UP:
            node = path[max(0, node.depth - 1)]
        elif press.action is actions.DOWN:
            stands = node.depth + 1 < len(self.path) and self.path[node.depth] is node
            node = self.path[node.depth + 1] if stands else next(iter(diagram.children(node)), node)
        else:
            node = diagram.path_beside(path, -1 if press.action is actions.LEFT else 1)[-1]
        self._cursor = node.left, node.depth
        if not self.camera.box.contains(self.centre_of(node)):
            self._look_at(node)
        return True


def _paint(
    canvas: Canvas, diagram: TreeDiagram[V], root: Node[V] | None, scale: TreeScale, moment: int
) -> tuple[TreePicture, NodePath[V]]:
    """Long work. Finding the path is part of it, since that may be ten thousand nodes long."""
    path = [root or diagram.make_root()]
    diagram.move_to(path, moment)
    return TreePicture(canvas, diagram, path[0], scale), path


def _label_width(picture: TreePicture, node: Node[Any]) -> float:
    return next((label.width for label in picture.labels if label.node is node), 0)


def _draw_ring(canvas: Canvas, at: Point, picture: TreePicture, node: Node[Any]) -> None:
    if width := _label_width(picture, node):
        canvas.rounded(Box.around(at, width + 6, LABEL_HEIGHT + 6), "ink", 11, border=2)
    else:
        canvas.disc(at, 8, "ink", border=2)
