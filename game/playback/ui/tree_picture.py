"""Paints the visible part of a tree. The time depends on the number of pixels, not of nodes.

The tree is painted twice: once in colour and once faintly. The nodes that the search has finished
are always to the left of the path to the current node. So each frame shows the coloured picture to
the left of that path, and the faint picture to the right.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import pygame

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import Rgb
from game.playback.model.tree import Node, TreeDiagram
from game.playback.ui.tree_labels import choose_labels
from solvers.pauses import allow_pause

MIN_ROW_FOR_DOTS = 3  # the minimum row height at which nodes are drawn as dots
SMALLEST_DOT, LARGEST_DOT = 1.6, 5
TRANSPARENT = (255, 0, 255)


class TreeScale(NamedTuple):
    """The positions of a tree's columns and rows in a picture of size `width` by `height`."""

    x: float
    y: float
    across: float  # the width of a column
    down: float  # the height of a row
    width: float
    height: float

    def point(self, column: float, depth: float) -> Point:
        return self.x + column * self.across, self.y + (depth + 0.5) * self.down

    def centre(self, node: Node[Any]) -> Point:
        return self.point(node.x, node.depth)

    @property
    def visible_rows(self) -> range:
        """The visible rows, and one more at each end, because edges to those may be visible."""
        first = math.floor(-self.y / self.down) - 1
        return range(max(0, first), math.ceil((self.height - self.y) / self.down) + 1)

    @property
    def dot_radius(self) -> float:
        return min(LARGEST_DOT, 0.3 * self.down, max(SMALLEST_DOT, 0.3 * self.across))

    def shows_part_of(self, node: Node[Any]) -> bool:
        """Return whether any part of the node's subtree may be visible."""
        left = self.x + node.left * self.across
        is_across = -node.width * self.across < left < self.width
        return is_across and self.point(0, node.bottom + 1)[1] >= 0

    def cut(self, start: Point, end: Point) -> tuple[Point, Point]:
        """Shorten a line to the part near the picture, because pygame cannot draw long lines."""
        (x1, y1), (x2, y2) = start, end

        def nearest(x: float, y: float) -> Point:
            inside = min(max(x, -6), self.width + 6)
            if inside == x or x1 == x2:
                return inside, y
            return inside, y1 + (y2 - y1) * min(max((inside - x1) / (x2 - x1), 0), 1)

        low, high = -self.height, 2 * self.height
        (x1, y1), (x2, y2) = nearest(x1, y1), nearest(x2, y2)
        return (x1, min(max(y1, low), high)), (x2, min(max(y2, low), high))


class TreePicture:
    """A tree painted at one zoom. Creating it can be slow, so do that in a Job."""

    def __init__(
        self, canvas: Canvas, diagram: TreeDiagram[Any], root: Node[Any], scale: TreeScale
    ) -> None:
        self.diagram, self.root, self.scale = diagram, root, scale
        box = Box(0, 0, scale.width, scale.height)
        self._ended, self._to_come = canvas.make_layer(box), canvas.make_layer(box)
        # A temporary surface, on which `draw` erases the left part of the faint picture.
        self._spare: pygame.Surface | None = None
        for layer in (self._ended, self._to_come):
            layer.fill(layer.box, "panel")
        self._faint = canvas.mix("line", "grid", 0.15)
        self._strip = pygame.Surface((1, self._ended.surface.get_height()), 0, canvas.surface)
        # The nodes at each depth. This stays empty if the rows are too thin to draw nodes as dots.
        self._rows: dict[int, list[Node[Any]]] = defaultdict(list)
        # For each x position in pixels, an integer whose bit n is set if row n has a leaf there.
        self._leaf_rows: dict[int, int] = defaultdict(int)
        self._paint_edges()
        self._paint_crowded_leaves()
        places = [place for row in self._rows.values() for place in self._measure_gaps(row)]
        self.labels = choose_labels(canvas, diagram, places, scale.down)
        labelled = {label.node for label in self.labels}
        for node, room in places:
            if node not in labelled:
                self._paint_dot(node, room)

    def _edge_colour(self, tone: str) -> Rgb:
        return self._ended.mix("panel", tone, 0.55 if tone in ("red", "green") else 0.9)

    def _paint_edges(self) -> None:
        """Paint the lines between nodes, from the root down.

        Do not enter a subtree that is off screen or less than one pixel wide.
        """
        scale, rows = self.scale, self.scale.visible_rows
        has_dots, waiting = scale.down >= MIN_ROW_FOR_DOTS, [(self.root, self.root)]
        while waiting:
            allow_pause()
            parent, node = waiting.pop()
            if node.depth in rows:
                self._paint_edge(parent, node)
                if has_dots:
                    self._rows[node.depth].append(node)
            if not scale.shows_part_of(node):
                continue
            if self._is_wide(node) and not has_dots:
                node = self._paint_straight_run(node)
            children = self.diagram.children(node) if self._is_wide(node) else ()
            if children and node.depth + 1 < rows.stop:
                waiting += ((node, child) for child in reversed(children))
            elif not children and not (self._is_wide(node) and node.is_leaf):
                self._paint_crowd(node)

    def _is_wide(self, node: Node[Any]) -> bool:
        return node.width * self.scale.across * self._ended.scale >= 1

    def _paint_straight_run(self, node: Node[Any]) -> Node[Any]:
        """Paint one line through consecutive nodes that have one child. Return the last node."""
        end = node
        while len(children := self.diagram.children(end)) == 1:
            end = children[0]
            allow_pause()
        self._paint_edge(node, end)
        return end

    def _paint_edge(self, parent: Node[Any], node: Node[Any]) -> None:
        scale = self.scale
        start, end = scale.cut(scale.centre(parent), scale.centre(node))
        width = 1.6 if scale.across >= 14 else 0
        self._ended.draw_line(start, end, self._edge_colour(self.diagram.tone(node)), width)
        self._to_come.draw_line(start, end, self._faint, width)

    def _paint_crowd(self, node: Node[Any]) -> None:
        """Paint a very narrow subtree as one vertical bar, down to its deepest leaf."""
        scale, pixels = self.scale, self._ended.scale
        (left, top), (right, bottom) = (
            scale.point(node.left, node.depth),
            scale.point(node.left + node.width, node.bottom),
        )
        first = int(max(0, left) * pixels)
        top, bottom = max(0, round(top * pixels)), round(min(bottom, scale.height) * pixels)
        self._strip.set_alpha(round(255 * min(1, 0.3 + 0.5 * (right - left) * pixels)))
        area = 0, 0, 1, max(0, bottom - top)
        colours = self._edge_colour(self.diagram.tone_of_many), self._faint
        for x in range(first, max(first + 1, int(min(right, scale.width) * pixels))):
            self._leaf_rows[x] |= node.leaf_rows << node.depth
            for layer, colour in zip((self._ended, self._to_come), colours, strict=True):
                self._strip.fill(colour, area)
                layer.surface.blit(self._strip, (x, top), area)

    def _paint_crowded_leaves(self) -> None:
        scale, pixels = self.scale, self._ended.scale
        if scale.down < MIN_ROW_FOR_DOTS:
            return
        colour, size = self._ended.colour(self.diagram.tone_of_many), max(1, round(1.5 * pixels))
        tops = [(row, round(scale.point(0, row)[1] * pixels)) for row in scale.visible_rows]
        for x, leaf_rows in self._leaf_rows.items():
            allow_pause()
            for row, y in tops:
                if leaf_rows >> row & 1 and y >= 0:
                    self._ended.surface.fill(colour, (x, y, 1, size))
                    self._to_come.surface.fill(self._faint, (x, y, 1, size))

    def _measure_gaps(self, row: Sequence[Node[Any]]) -> Iterator[tuple[Node[Any], float]]:
        """Yield each visible node of a row, with the free width between its neighbours."""
        scale = self.scale
        centres = [scale.centre(node)[0] for node in row]
        gaps = [math.inf, *(b - a for a, b in pairwise(centres)), math.inf]
        for node, x, around in zip(row, centres, pairwise(gaps), strict=True):
            allow_pause()
            if 0 <= x <= scale.width and self._is_wide(node):
                yield node, min(*around, 2 * x + 12, 2 * (scale.width - x) + 12)

    def _paint_dot(self, node: Node[Any], room: float) -> None:
        allow_pause()
        radius = min(self.scale.dot_radius, 0.4 * room)
        if node.is_leaf or radius >= SMALLEST_DOT:
            tone, centre = self.diagram.tone(node), self.scale.centre(node)
            self._ended.draw_disc(centre, radius, tone if node.is_leaf else self._edge_colour(tone))
            self._to_come.draw_disc(centre, radius, self._faint)

    def draw(self, canvas: Canvas, box: Box, scale: TreeScale, border: Sequence[Point]) -> None:
        """Draw the picture, faintly to the right of `border`. Stretch it if `scale` has changed."""
        place = canvas.pixels(box)
        self._copy(self._ended, canvas.surface, place.topleft, scale)
        if not border:
            return
        if self._spare is None or self._spare.get_size() != place.size:
            self._spare = canvas.make_layer(box).surface
            self._spare.set_colorkey(TRANSPARENT)
        spare, top, bottom = self._spare, border[0][1], border[-1][1]
        spare.fill(TRANSPARENT)
        self._copy(self._to_come, spare, (0, 0), scale)
        outline = [(-9, top), *border, (-9, bottom)]
        pygame.draw.polygon(
            spare, TRANSPARENT, [(x * canvas.scale, y * canvas.scale) for x, y in outline]
        )
        canvas.surface.blit(spare, place)

    def _copy(
        self, layer: Canvas, onto: pygame.Surface, corner: tuple[int, int], scale: TreeScale
    ) -> None:
        """Copy a painted layer onto a surface, and stretch it to `scale` if needed."""
        own, picture = self.scale, layer.surface
        if scale == own:
            onto.blit(picture, corner)
            return
        wider, taller = scale.across / own.across, scale.down / own.down
        # Less than one pixel of the old picture would be visible.
        if max(wider, taller) > own.height:
            return
        x, y = scale.x - own.x * wider, scale.y - own.y * taller
        visible = Box(-x / wider, -y / taller, scale.width / wider, scale.height / taller)
        if abs(visible.x) + abs(visible.y) + visible.w + visible.h > 10**6:
            return
        part = layer.pixels(visible).clip(picture.get_rect())
        left, top = x * layer.scale + part.x * wider, y * layer.scale + part.y * taller
        size = round(part.w * wider), round(part.h * taller)
        if part.w and part.h:
            stretched = pygame.transform.scale(picture.subsurface(part), size)
            onto.blit(stretched, (corner[0] + round(left), corner[1] + round(top)))
