"""The one widget for a whole tree: a search, a game's moves, or a program's calls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.model.job import Job
from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, Event, Press
from game.engine.ui.camera import Camera
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.jobs import budget
from game.engine.ui.theme import SMALL
from game.engine.ui.widgets.buttons import IconButton
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.tree import Node, NodePath, TreeDiagram
from game.playback.ui.tree_callout import Callout, callout_in_a_corner, callout_near
from game.playback.ui.tree_frame import NOTE, TreeFrame
from game.playback.ui.tree_picture import TreePicture, TreeScale
from game.playback.ui.zoom import ZOOM_BUTTONS

V = TypeVar("V")

LEAST_PAINT_SECONDS = 0.001  # in each frame, however busy
REACH = 22  # of the pointer
FOOT_HEIGHT, CALLOUT_WIDTH = 28, 350
AXIS_FROM, LANDMARKS_FROM = 300, 380  # the widths of trees that have room for them
KEYS = "Arrows walk · Enter goes there · Esc leaves"
ZOOMED_ROW = 46
MOST_ZOOM = 1e9  # past that, a float cannot say where a column is


class TreeCamera(Camera):
    """Its `unit` is the zoom, which is 1 when the whole tree is in sight."""

    zoom_step = 1.6
    _widest_column = _tallest_row = 1.0

    @property
    def _fitting(self) -> float:
        return 1

    @property
    def _whole(self) -> Point:
        """The scales at which the whole tree is in sight."""
        across, down = self.box.w / self.size[0], self.box.h / self.size[1]
        return min(across, self._widest_column), min(down, self._tallest_row)

    @property
    def units(self) -> Point:
        across, down = self._whole
        tallest = max(down, ZOOMED_ROW)
        return min(across * self.unit, self._widest_column), min(down * self.unit, tallest)

    def frame_tree(self, box: Box, diagram: TreeDiagram[Any]) -> TreeScale:
        self._widest_column, self._tallest_row = diagram.widest_column, diagram.tallest_row
        self.box, self.size = box, (diagram.columns, diagram.rows)
        across, down = self._whole
        self.closest = min(MOST_ZOOM, max(self._widest_column / across, ZOOMED_ROW / down))
        self.look_at(self.centre)
        (x, y), (across, down) = self.centre, self.units
        return TreeScale(box.w / 2 - x * across, box.h / 2 - y * down, across, down, box.w, box.h)


class TreeWidget(Widget, Generic[V]):
    """Shows its `diagram` at its `moment`. The last picture stays while a new one is painted."""

    owns_arrows = True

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
        self._frame: TreeFrame | None = None  # the latest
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
        if form.focus == self.name:
            canvas.text(KEYS, words.mid_left, NOTE, "dim", fit=words.w)
        elif sum(canvas.measure(meaning, NOTE) + 28 for _, meaning in legend) <= words.w + 24:
            for tone, meaning in legend:
                canvas.disc((x + 5, words.centre[1]), 5, tone)
                x += 28 + canvas.text(meaning, (x + 15, words.centre[1]), NOTE, "dim")
        form.show(canvas, self, room, last=True)
        commands = self.camera.commands()
        if form.is_live and any(commands.values()):
            places = buttons.columns(len(ZOOM_BUTTONS), gap=4)
            for (action, icon), box in zip(ZOOM_BUTTONS.items(), places, strict=True):
                button = IconButton(icon, commands[action], name=f"{self.name} {action.name}")
                form.show(canvas, button, box, last=True)

    def centre_of(self, node: Node[V]) -> Point:
        assert self._frame
        return self._frame.centre_of(node)

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        if (diagram := self.diagram) is None:
            return
        self._is_pointed_at = pointer is not None
        self._cursor = self._cursor if self.focused else None
        names = (diagram.row_name(depth) for depth in (0, 1, 2, diagram.rows))
        has_axis = self.box.w >= AXIS_FROM
        axis_width = max(canvas.measure(name, SMALL) for name in names) if has_axis else 0
        _, box = self.box.inset(0, 6).cut_left(axis_width, gap=10)
        scale = self.camera.frame_tree(box, diagram)
        self._paint(canvas, diagram, scale)
        if (picture := self.picture) is None:
            return
        before = self.path[-1]
        picture.diagram.move_to(self.path, self.moment)
        self._frame = frame = TreeFrame(picture, box, scale, self.path, self.moment)
        if frame.shows(before) and not frame.shows(self.path[-1]):
            self._look_at(self.path[-1])
        if has_axis:
            frame.draw_axis(canvas, self.box.x)
        frame.draw_picture(canvas)
        node, callout = self._callout(canvas, frame, pointer) or (None, None)
        if callout:
            callout.draw_line(canvas)  # first, so that it passes under any labels
        frame.draw_path_and_labels(canvas)
        if node and callout:
            frame.draw_ring(canvas, node)
            callout.draw(canvas)

    def _paint(self, canvas: Canvas, diagram: TreeDiagram[V], scale: TreeScale) -> None:
        """Paint for a slice. What is under way is finished first, or a growing tree never shows."""
        wanted = diagram, scale, canvas.scale, canvas.colour("panel")
        if self._painting is None and self._painted_for != wanted:
            old = self.picture
            root = old.root if old and old.diagram is diagram else None
            work = partial(_make_picture, canvas, diagram, root, scale, self.moment)
            self._painting = wanted, Job(work)
        if self._painting:
            painted_for, job = self._painting
            has_least_time = budget(LEAST_PAINT_SECONDS)
            job.advance(lambda: canvas.has_time() or has_least_time())
            if job.finished:
                self.picture, self.path = job.result
                self._painted_for, self._painting = painted_for, None
        self._is_stale = self._painted_for != wanted

    def _look_at(self, node: Node[V]) -> None:
        self.camera.look_at((node.x, node.depth + 0.5))
        self._is_stale = True

    def _callout(
        self, canvas: Canvas, frame: TreeFrame, pointer: Point | None
    ) -> tuple[Node[V], Callout] | None:
        """Of the keyboard's node, or the pointer's, or else the diagram's landmark."""
        diagram = frame.picture.diagram
        path = self._cursor_path(frame) if self.focused else pointer and self.path_at(pointer)
        if path and frame.shows(node := path[-1]):
            board = self._draw_board and partial(self._board_in, canvas, path)
            remark = diagram.describe(path, self.moment)
            more = max(0, CALLOUT_WIDTH - self.box.w)  # a narrow tree's reaches over its board
            room = self.box._replace(x=self.box.x - more, w=self.box.w + more).inset(4)
            return node, callout_in_a_corner(canvas, room, frame.centre_of(node), remark, board)
        landmark = diagram.landmark(self.moment) if self.box.w >= LANDMARKS_FROM else None
        if not (landmark and frame.shows(landmark[0])):
            return None
        (node, remark), room = landmark, self.box.inset(-12, 0)
        clear_of = [
            *frame.path_lines,
            *((frame.centre_of(each.node),) * 2 for each in frame.labels),
        ]
        return node, callout_near(canvas, room, frame.centre_of(node), remark, clear_of)

    def _board_in(self, canvas: Canvas, path: NodePath[V], box: Box) -> None:
        assert self._draw_board
        self._draw_board(canvas, box, path)

    def path_at(self, point: Point) -> NodePath[V] | None:
        """The path to the node at a point of the screen."""
        if not (frame := self._frame):
            return None
        column, row = self.camera.content_at(point)
        path = frame.picture.diagram.path_near(frame.picture.root, column - 0.5, int(max(0, row)))
        label = frame.label_box(path[-1])
        reach = REACH + (label.w / 2 if label else 0)
        x, y = self.centre_of(path[-1])
        return path if abs(x - point[0]) <= reach and abs(y - point[1]) <= REACH else None

    def _cursor_path(self, frame: TreeFrame) -> NodePath[V]:
        picture = frame.picture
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
        if not (frame := self._frame) or press.action not in (*ARROWS, actions.CONFIRM):
            return False
        diagram, path = frame.picture.diagram, self._cursor_path(frame)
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
        if not frame.shows(node):
            self._look_at(node)
        return True


def _make_picture(
    canvas: Canvas, diagram: TreeDiagram[V], root: Node[V] | None, scale: TreeScale, moment: int
) -> tuple[TreePicture, NodePath[V]]:
    """Long work. Finding the path is part of it, since that may be ten thousand nodes long."""
    path = [root or diagram.make_root()]
    diagram.move_to(path, moment)
    return TreePicture(canvas, diagram, path[0], scale), path
