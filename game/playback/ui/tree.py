"""The widget that shows any tree: a search, a game's moves, or a program's calls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.model.job import Job
from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, Event, Press
from game.engine.ui.camera import Camera
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.jobs import start_budget
from game.engine.ui.theme import SMALL
from game.engine.ui.widgets.buttons import IconButton
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.tree import Node, NodePath, TreeDiagram
from game.playback.ui.tree_callout import Callout, place_callout_in_corner, place_callout_near
from game.playback.ui.tree_frame import NOTE, TreeFrame
from game.playback.ui.tree_picture import TreePicture, TreeScale
from game.playback.ui.zoom import ZOOM_BUTTONS

V = TypeVar("V")

MIN_PAINT_SECONDS = 0.001  # the minimum painting time per frame, even when the frame is late
POINTER_REACH = 22  # the maximum distance from the pointer to the node that it selects
FOOT_HEIGHT, CALLOUT_WIDTH = 28, 350
# The tree must be this wide to show row names, and to show a remark about an important node.
MIN_WIDTH_FOR_AXIS, MIN_WIDTH_FOR_LANDMARK = 300, 380
KEYS = "Arrows walk · Enter goes there · Esc leaves"
ZOOMED_ROW = 46  # the height up to which a row grows when the user zooms in
MAX_ZOOM = 1e9  # beyond this zoom, floats are too imprecise to place a column


class TreeCamera(Camera):
    """Zoom and pan for a tree, whose columns may need much more zoom than its rows.

    `unit` is the zoom, which is 1 when the whole tree is visible.
    """

    zoom_step = 1.6
    _widest_column = _tallest_row = 1.0

    @property
    def _fitting(self) -> float:
        return 1

    @property
    def _whole_tree_scale(self) -> Point:
        """The column width and row height at which the whole tree is visible."""
        across, down = self.box.w / self.size[0], self.box.h / self.size[1]
        return min(across, self._widest_column), min(down, self._tallest_row)

    @property
    def units(self) -> Point:
        across, down = self._whole_tree_scale
        tallest = max(down, ZOOMED_ROW)
        return min(across * self.unit, self._widest_column), min(down * self.unit, tallest)

    def frame_tree(self, box: Box, diagram: TreeDiagram[Any]) -> TreeScale:
        """Fit the camera to `box` and `diagram`, and return where the columns and rows are."""
        self._widest_column, self._tallest_row = diagram.widest_column, diagram.tallest_row
        self.box, self.size = box, (diagram.columns, diagram.rows)
        across, down = self._whole_tree_scale
        self.closest = min(MAX_ZOOM, max(self._widest_column / across, ZOOMED_ROW / down))
        self.look_at(self.centre)
        (x, y), (across, down) = self.centre, self.units
        return TreeScale(box.w / 2 - x * across, box.h / 2 - y * down, across, down, box.w, box.h)


class TreeWidget(Widget, Generic[V]):
    """Shows a tree after `moment` steps. The old picture stays while a new one is painted."""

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
        # If True, the zoom keys work only while the tree has the keyboard focus or the mouse is
        # over it.
        self.shares_zoom_keys = False
        self.diagram: TreeDiagram[V] | None = None
        self.moment = 0
        # The nodes of the painted tree, from the root to the current node.
        self.path: NodePath[V] = []
        self.picture: TreePicture | None = None
        self._is_stale = False
        self._frame: TreeFrame | None = None  # the tree as it was last drawn
        self._painted_for: object = None
        self._painting: tuple[object, Job[tuple[TreePicture, NodePath[V]]]] | None = None
        self._cursor: tuple[int, int] | None = None  # the keyboard cursor: (column, depth)
        self._is_pointed_at = False

    @property
    def is_painting(self) -> bool:
        return self._painting is not None

    @property
    def moving(self) -> bool:
        """Whether the tree must be drawn again to be up to date."""
        return self._is_stale

    def show_in(
        self, canvas: Canvas, form: Form, room: Box, legend: Sequence[tuple[str, str]] = ()
    ) -> None:
        """Draw the tree in `room`, with zoom buttons and a `legend` of (colour, meaning) below."""
        foot, room = room._replace(h=room.h + 6).cut_bottom(FOOT_HEIGHT, gap=6)
        buttons, words = foot.cut_right(3 * 36)
        x = words.x
        if form.focus == self.name:
            canvas.draw_text(KEYS, words.mid_left, NOTE, "dim", fit=words.w)
        elif sum(canvas.measure(meaning, NOTE) + 28 for _, meaning in legend) <= words.w + 24:
            for tone, meaning in legend:
                canvas.draw_disc((x + 5, words.centre[1]), 5, tone)
                x += 28 + canvas.draw_text(meaning, (x + 15, words.centre[1]), NOTE, "dim")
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
        has_axis = self.box.w >= MIN_WIDTH_FOR_AXIS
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
        node, callout = self._choose_callout(canvas, frame, pointer) or (None, None)
        if callout:
            callout.draw_line(canvas)  # draw the line to the node first, so that labels cover it
        frame.draw_path_and_labels(canvas)
        if node and callout:
            frame.draw_ring(canvas, node)
            callout.draw(canvas)

    def _paint(self, canvas: Canvas, diagram: TreeDiagram[V], scale: TreeScale) -> None:
        """Continue painting the tree's picture for a short time, if the picture is out of date.

        A painting is never restarted halfway, because a growing tree would then never appear.
        """
        wanted = diagram, scale, canvas.scale, canvas.colour("panel")
        if self._painting is None and self._painted_for != wanted:
            old = self.picture
            root = old.root if old and old.diagram is diagram else None
            work = partial(_make_picture, canvas, diagram, root, scale, self.moment)
            self._painting = wanted, Job(work)
        if self._painting:
            painted_for, job = self._painting
            has_minimum_time = start_budget(MIN_PAINT_SECONDS)
            job.advance(lambda: canvas.has_time() or has_minimum_time())
            if job.finished:
                self.picture, self.path = job.result
                self._painted_for, self._painting = painted_for, None
        self._is_stale = self._painted_for != wanted

    def _look_at(self, node: Node[V]) -> None:
        self.camera.look_at((node.x, node.depth + 0.5))
        self._is_stale = True

    def _choose_callout(
        self, canvas: Canvas, frame: TreeFrame, pointer: Point | None
    ) -> tuple[Node[V], Callout] | None:
        """Return a node to describe, and the box with its description, or None.

        This is the node under the keyboard cursor or the mouse pointer. If there is none, it is the
        important node that `find_landmark` returns.
        """
        diagram = frame.picture.diagram
        path = self._find_cursor_path(frame) if self.focused else pointer and self.path_at(pointer)
        if path and frame.shows(node := path[-1]):
            board = self._draw_board and partial(self._draw_small_board, canvas, path)
            remark = diagram.describe(path, self.moment)
            # If the tree is narrow, let the text box extend to the left, over the board.
            extra = max(0, CALLOUT_WIDTH - self.box.w)
            room = self.box._replace(x=self.box.x - extra, w=self.box.w + extra).inset(4)
            return node, place_callout_in_corner(canvas, room, frame.centre_of(node), remark, board)
        landmark = (
            diagram.find_landmark(self.moment) if self.box.w >= MIN_WIDTH_FOR_LANDMARK else None
        )
        if not (landmark and frame.shows(landmark[0])):
            return None
        (node, remark), room = landmark, self.box.inset(-12, 0)
        clear_of = [
            *frame.path_lines,
            *((frame.centre_of(each.node),) * 2 for each in frame.labels),
        ]
        return node, place_callout_near(canvas, room, frame.centre_of(node), remark, clear_of)

    def _draw_small_board(self, canvas: Canvas, path: NodePath[V], box: Box) -> None:
        assert self._draw_board
        self._draw_board(canvas, box, path)

    def path_at(self, point: Point) -> NodePath[V] | None:
        """Return the path to the node at a screen point, or None if no node is there."""
        if not (frame := self._frame):
            return None
        column, row = self.camera.content_at(point)
        path = frame.picture.diagram.find_path_near(
            frame.picture.root, column - 0.5, int(max(0, row))
        )
        label = frame.label_box(path[-1])
        reach = POINTER_REACH + (label.w / 2 if label else 0)
        x, y = self.centre_of(path[-1])
        return path if abs(x - point[0]) <= reach and abs(y - point[1]) <= POINTER_REACH else None

    def _find_cursor_path(self, frame: TreeFrame) -> NodePath[V]:
        picture = frame.picture
        return (
            picture.diagram.find_path_near(picture.root, *self._cursor)
            if self._cursor
            else self.path
        )

    def click(self, at: Point) -> None:
        if path := self.path_at(at):
            self._on_click(path[-1])

    def handle(self, event: Event) -> bool:
        if not isinstance(event, Press):
            return self.camera.handle(event)
        if self.shares_zoom_keys and not (self.focused or self._is_pointed_at):
            return False
        commands = self.camera.commands()
        action = event.resolve(commands).action
        if command := action and commands.get(action):
            command()
        return bool(command)

    def press(self, press: Press) -> bool:
        """Move the cursor between nodes with the arrow keys.

        Enter acts like a click on the node.
        """
        if not (frame := self._frame) or press.action not in (*ARROWS, actions.CONFIRM):
            return False
        diagram, path = frame.picture.diagram, self._find_cursor_path(frame)
        if press.action is actions.CONFIRM:
            self._on_click(path[-1])
            return True
        node = path[-1]
        if press.action is actions.UP:
            node = path[max(0, node.depth - 1)]
        elif press.action is actions.DOWN:
            is_on_path = node.depth + 1 < len(self.path) and self.path[node.depth] is node
            node = (
                self.path[node.depth + 1]
                if is_on_path
                else next(iter(diagram.children(node)), node)
            )
        else:
            node = diagram.find_path_beside(path, -1 if press.action is actions.LEFT else 1)[-1]
        self._cursor = node.left, node.depth
        if not frame.shows(node):
            self._look_at(node)
        return True


def _make_picture(
    canvas: Canvas, diagram: TreeDiagram[V], root: Node[V] | None, scale: TreeScale, moment: int
) -> tuple[TreePicture, NodePath[V]]:
    """Paint a tree, and find the path to its current node. This is slow, so run it in a `Job`.

    The path is found here too, because it may have ten thousand nodes.
    """
    path = [root or diagram.make_root()]
    diagram.move_to(path, moment)
    return TreePicture(canvas, diagram, path[0], scale), path
