"""Draws one frame of a tree: the painted picture, then the current path and the labels on top."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import SMALL, Style
from game.playback.model.tree import Node, NodePath
from game.playback.ui.tree_badges import PlacedBadge, place_badges
from game.playback.ui.tree_callout import RING
from game.playback.ui.tree_labels import NodeLabel
from game.playback.ui.tree_picture import MIN_ROW_FOR_DOTS, TreePicture, TreeScale

NOTE = Style(14)
ROW_NAME_SPACING = 30  # the minimum vertical distance between two row names
SIGNS = {"red": "cross", "green": "tick"}
OUTSIDE = 9  # how far the line from `_find_border` extends past the edge of the picture


@dataclass
class TreeFrame:
    """A tree at one step of the search and at one zoom, ready to draw in `box`."""

    picture: TreePicture
    box: Box
    scale: TreeScale  # differs from `picture.scale` while a new picture is being painted
    path: NodePath[Any]  # the nodes from the root to the current node
    moment: int

    def centre_of(self, node: Node[Any]) -> Point:
        return self._on_screen(self.scale.centre(node))

    def _on_screen(self, point: Point) -> Point:
        return self.box.x + point[0], self.box.y + point[1]

    def shows(self, node: Node[Any]) -> bool:
        return self.box.contains(self.centre_of(node))

    @cached_property
    def labels(self) -> list[NodeLabel]:
        """The visible labels. A stretched picture has no labels, because they might overlap."""
        own, painted = self.scale, self.picture.scale
        is_stretched = (own.across, own.down) != (painted.across, painted.down)
        return (
            [] if is_stretched else [each for each in self.picture.labels if self.shows(each.node)]
        )

    def label_box(self, node: Node[Any]) -> Box | None:
        return next((self._box_of(label) for label in self.labels if label.node is node), None)

    def _box_of(self, label: NodeLabel) -> Box:
        return Box.around(self.centre_of(label.node), label.width, label.height)

    @cached_property
    def _visible_path(self) -> NodePath[Any]:
        """The visible nodes of the current path. If rows are very thin, some nodes are skipped."""
        rows = self.scale.visible_rows
        last, stride = (
            min(rows.stop, len(self.path)) - 1,
            math.ceil(MIN_ROW_FOR_DOTS / self.scale.down),
        )
        return [*self.path[rows.start : last : stride], self.path[last]]

    @cached_property
    def _corners(self) -> list[Point]:
        """The two ends of the visible path, and the points where the path turns."""
        runs = (list(run) for _, run in groupby(self._visible_path, key=attrgetter("x")))
        return [self.scale.centre(node) for run in runs for node in (run[0], *run[1:][-1:])]

    @cached_property
    def path_lines(self) -> list[tuple[Point, Point]]:
        lines = (self.scale.cut(*line) for line in pairwise(self._corners))
        return [(self._on_screen(start), self._on_screen(end)) for start, end in lines]

    def _find_border(self) -> list[Point]:
        """Return the line, from top to bottom, between finished nodes and nodes not yet reached."""
        scale, node, points = self.scale, self.path[-1], self._corners.copy()
        later = (each for each in self.picture.diagram.children(node) if each.began > self.moment)
        column = next((each.left for each in later), node.left + node.width)
        x, y = scale.point(column, node.depth + 1)
        if y - scale.down < scale.height:
            # Move 2 to the left, so that a pixel with both finished and future nodes is faint.
            points.append((x - 2, max(-OUTSIDE, y)))
        bottom = max(points[-1][1], scale.height) + OUTSIDE
        points = [(points[0][0], -OUTSIDE), *points, (points[-1][0], bottom)]
        return [point for line in pairwise(points) for point in scale.cut(*line)]

    def draw_picture(self, canvas: Canvas) -> None:
        border = self._find_border() if self.picture.diagram.fills_in else []
        with canvas.clip_to(self.box):
            self.picture.draw(canvas, self.box, self.scale, border)

    def draw_axis(self, canvas: Canvas, left: float) -> None:
        scale, diagram, rows = self.scale, self.picture.diagram, self.scale.visible_rows
        strides = (n for power in range(9) for n in (10**power, 5 * 10**power))
        every = next(n for n in strides if n * scale.down >= ROW_NAME_SPACING)
        for depth in range(rows.start - rows.start % every, min(rows.stop, diagram.rows), every):
            if 0 <= (y := scale.point(0, depth)[1]) <= scale.height:
                canvas.draw_text(diagram.row_name(depth), (left, self.box.y + y), SMALL, "dim")

    def draw_path_and_labels(self, canvas: Canvas) -> None:
        is_answer, latest = self.picture.diagram.is_answer(self.moment), self.path[-1]
        tone, latest_tone = ("green", "green") if is_answer else ("cyan", "yellow")
        if self.picture.diagram.lights_path:
            self._draw_path(canvas, tone)
        if latest.ended > self.moment and self.shows(latest) and not self.label_box(latest):
            canvas.draw_disc(self.centre_of(latest), 5, latest_tone)
            canvas.draw_disc(self.centre_of(latest), 10, latest_tone, border=2)
        if self.picture.diagram.lights_path and not self.picture.diagram.fills_in:
            self._draw_next_moves(canvas)
        for label in self.labels:
            self._draw_label(canvas, label, latest_tone if label.node is latest else tone)
        # Draw the small texts beside the labels last, because they may overlap other labels.
        for badge in self.lay_out_badges(canvas):
            badge.draw(canvas)

    def _draw_path(self, canvas: Canvas, tone: str) -> None:
        with canvas.clip_to(self.box.inset(-2, 0)):
            for start, end in self.path_lines:
                canvas.draw_line(start, end, tone, 2.6)
        for node in filter(
            self.shows, self._visible_path if self.scale.down >= MIN_ROW_FOR_DOTS else ()
        ):
            canvas.draw_disc(self.centre_of(node), max(2.6, self.scale.dot_radius + 0.5), tone)

    def _draw_next_moves(self, canvas: Canvas) -> None:
        """Mark the current node's children, which are the moves that a player can choose."""
        diagram = self.picture.diagram
        for node in filter(self.shows, diagram.children(self.path[-1])):
            if (tone := diagram.tone(node)) in SIGNS:
                canvas.draw_sign(SIGNS[tone], self.centre_of(node), 6, tone)
            else:
                canvas.draw_disc(self.centre_of(node), 4, "ink")

    def _draw_label(self, canvas: Canvas, label: NodeLabel, path_tone: str) -> None:
        diagram, node = self.picture.diagram, label.node
        box = self._box_of(label)
        lit = self.path[node.depth : node.depth + 1] if diagram.lights_path else self.path[-1:]
        is_on_path = node in lit and node.ended > self.moment
        if is_on_path:
            tone, border = path_tone, 3 if node is self.path[-1] else 2.0
        else:
            has_ended = node.ended <= self.moment or not diagram.fills_in
            tone, border = diagram.tone(node) if has_ended else "line", 1.5
        fill, ink = ("panel", "dim") if tone == "line" else ("cell", "ink")
        canvas.draw_rounded_box(box, fill, 8)
        canvas.draw_rounded_box(box, tone, 8, border)
        canvas.draw_text(label.text, box.centre, label.style, ink, CENTRE)
        if not is_on_path and tone in SIGNS:
            canvas.draw_sign(SIGNS[tone], (box.right - 1, box.y), 6, tone)

    def lay_out_badges(self, canvas: Canvas) -> list[PlacedBadge]:
        badges = (
            (badge, label, self._box_of(label))
            for label in self.labels
            if (badge := self.picture.diagram.badge(label.node, self.moment))
        )
        return list(place_badges(canvas, badges, self.scale.down, self.box.right))

    def draw_ring(self, canvas: Canvas, node: Node[Any]) -> None:
        if box := self.label_box(node):
            canvas.draw_rounded_box(box.inset(-3), "ink", 11, border=2)
        else:
            canvas.draw_disc(self.centre_of(node), RING, "ink", border=2)
