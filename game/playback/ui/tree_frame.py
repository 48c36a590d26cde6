"""One frame of a tree: its painted picture, and over that whatever changes with the moment."""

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
from game.playback.ui.tree_picture import DOTS_FROM, TreePicture, TreeScale

NOTE = Style(14)
ROW_NAMES_FROM = 30  # the height that each needs
SIGNS = {"red": "cross", "green": "tick"}
OUTSIDE = 9  # how far past the picture's edge the border runs


@dataclass
class TreeFrame:
    picture: TreePicture
    box: Box
    scale: TreeScale  # it differs from the picture's while a new one is being painted
    path: NodePath[Any]  # that stands
    moment: int

    def centre_of(self, node: Node[Any]) -> Point:
        return self._on_screen(self.scale.centre(node))

    def _on_screen(self, point: Point) -> Point:
        return self.box.x + point[0], self.box.y + point[1]

    def shows(self, node: Node[Any]) -> bool:
        return self.box.contains(self.centre_of(node))

    @cached_property
    def labels(self) -> list[NodeLabel]:
        """There are none on a stretched picture, since they might overlap."""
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
    def _path_in_sight(self) -> NodePath[Any]:
        """Where rows are too thin for dots, only some of its nodes."""
        rows = self.scale.rows_in_sight
        last, stride = min(rows.stop, len(self.path)) - 1, math.ceil(DOTS_FROM / self.scale.down)
        return [*self.path[rows.start : last : stride], self.path[last]]

    @cached_property
    def _corners(self) -> list[Point]:
        """The ends of the path in sight, and where it turns."""
        runs = (list(run) for _, run in groupby(self._path_in_sight, key=attrgetter("x")))
        return [self.scale.centre(node) for run in runs for node in (run[0], *run[1:][-1:])]

    @cached_property
    def path_lines(self) -> list[tuple[Point, Point]]:
        lines = (self.scale.cut(*line) for line in pairwise(self._corners))
        return [(self._on_screen(start), self._on_screen(end)) for start, end in lines]

    def _border(self) -> list[Point]:
        """From top to bottom, between what has ended and what is still to come."""
        scale, node, points = self.scale, self.path[-1], self._corners.copy()
        later = (each for each in self.picture.diagram.children(node) if each.began > self.moment)
        column = next((each.left for each in later), node.left + node.width)
        x, y = scale.point(column, node.depth + 1)
        if y - scale.down < scale.height:
            points.append((x - 2, max(-OUTSIDE, y)))  # a pixel that both sides share is faint
        bottom = max(points[-1][1], scale.height) + OUTSIDE
        points = [(points[0][0], -OUTSIDE), *points, (points[-1][0], bottom)]
        return [point for line in pairwise(points) for point in scale.cut(*line)]

    def draw_picture(self, canvas: Canvas) -> None:
        border = self._border() if self.picture.diagram.fills_in else []
        with canvas.clipped(self.box):
            self.picture.draw(canvas, self.box, self.scale, border)

    def draw_axis(self, canvas: Canvas, left: float) -> None:
        scale, diagram, rows = self.scale, self.picture.diagram, self.scale.rows_in_sight
        strides = (n for power in range(9) for n in (10**power, 5 * 10**power))
        every = next(n for n in strides if n * scale.down >= ROW_NAMES_FROM)
        for depth in range(rows.start - rows.start % every, min(rows.stop, diagram.rows), every):
            if 0 <= (y := scale.point(0, depth)[1]) <= scale.height:
                canvas.text(diagram.row_name(depth), (left, self.box.y + y), SMALL, "dim")

    def draw_path_and_labels(self, canvas: Canvas) -> None:
        is_answer, latest = self.picture.diagram.is_answer(self.moment), self.path[-1]
        tone, latest_tone = ("green", "green") if is_answer else ("cyan", "yellow")
        if self.picture.diagram.lights_path:
            self._draw_path(canvas, tone)
        if latest.ended > self.moment and self.shows(latest) and not self.label_box(latest):
            canvas.disc(self.centre_of(latest), 5, latest_tone)
            canvas.disc(self.centre_of(latest), 10, latest_tone, border=2)
        if self.picture.diagram.lights_path and not self.picture.diagram.fills_in:
            self._draw_next_moves(canvas)
        for label in self.labels:
            self._draw_label(canvas, label, latest_tone if label.node is latest else tone)
        for badge in self.badges(canvas):  # last, since one may reach over the next label
            badge.draw(canvas)

    def _draw_path(self, canvas: Canvas, tone: str) -> None:
        with canvas.clipped(self.box.inset(-2, 0)):
            for start, end in self.path_lines:
                canvas.line(start, end, tone, 2.6)
        for node in filter(self.shows, self._path_in_sight if self.scale.down >= DOTS_FROM else ()):
            canvas.disc(self.centre_of(node), max(2.6, self.scale.dot_radius + 0.5), tone)

    def _draw_next_moves(self, canvas: Canvas) -> None:
        """In a game they can be chosen, so they stand out even without their labels."""
        diagram = self.picture.diagram
        for node in filter(self.shows, diagram.children(self.path[-1])):
            if (tone := diagram.tone(node)) in SIGNS:
                canvas.sign(SIGNS[tone], self.centre_of(node), 6, tone)
            else:
                canvas.disc(self.centre_of(node), 4, "ink")

    def _draw_label(self, canvas: Canvas, label: NodeLabel, standing_tone: str) -> None:
        diagram, node = self.picture.diagram, label.node
        box = self._box_of(label)
        lit = self.path[node.depth : node.depth + 1] if diagram.lights_path else self.path[-1:]
        stands = node in lit and node.ended > self.moment
        if stands:
            tone, border = standing_tone, 3 if node is self.path[-1] else 2.0
        else:
            has_ended = node.ended <= self.moment or not diagram.fills_in
            tone, border = diagram.tone(node) if has_ended else "line", 1.5
        fill, ink = ("panel", "dim") if tone == "line" else ("cell", "ink")
        canvas.rounded(box, fill, 8)
        canvas.rounded(box, tone, 8, border)
        canvas.text(label.text, box.centre, label.style, ink, CENTRE)
        if not stands and tone in SIGNS:
            canvas.sign(SIGNS[tone], (box.right - 1, box.y), 6, tone)

    def badges(self, canvas: Canvas) -> list[PlacedBadge]:
        badges = (
            (badge, label, self._box_of(label))
            for label in self.labels
            if (badge := self.picture.diagram.badge(label.node, self.moment))
        )
        return list(place_badges(canvas, badges, self.scale.down, self.box.right))

    def draw_ring(self, canvas: Canvas, node: Node[Any]) -> None:
        if box := self.label_box(node):
            canvas.rounded(box.inset(-3), "ink", 11, border=2)
        else:
            canvas.disc(self.centre_of(node), RING, "ink", border=2)
