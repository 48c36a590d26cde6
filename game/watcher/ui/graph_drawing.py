"""Draws linked objects: a box for each node, and an arrow for each reference."""

from itertools import pairwise
from typing import NamedTuple

from game.engine.model.words import make_printable
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import Style
from game.watcher.model.object_graph import Edge, collect_fields
from game.watcher.model.values import Ref, Value, shorten_text
from game.watcher.ui.drawings import LETTER_WIDTH, TINY, VALUE, Drawing

SLOT_NAME, TAG = Style(11, "Bold"), Style(13, "Mono")
FIRST_ROW_HEIGHT, LATER_ROW_HEIGHT, SLOT_SIZE, TAG_HEIGHT = 28, 16, 16, 18
TINY_LETTER_WIDTH = 7.8  # the width of one character in the TINY style
NODE_LIMITS = 63, 31, 15, 7  # draw up to 63 nodes; if that is too wide, try 31, and so on
MAX_TEXT_ROWS, MAX_CHAIN_ROWS = 3, 3
MIN_ZOOM = 0.7


class NodeText(NamedTuple):
    """The text in a node's box: one main value, and smaller lines below it."""

    main: str
    others: list[str]


class GraphDrawing(Drawing):
    """A drawing of all the linked objects, as trees or as linked lists.

    An attribute that holds one node, such as `left` or `next`, gets a *slot*: a small part of the
    node's box, where the arrow starts. Slots show whether a child is the left one or the right one.
    """

    def measure(self, room: float) -> None:
        graph = self._graph = self.figures.graph
        nodes = graph.find_nearest(self.figures.tags, NODE_LIMITS[0])
        has_kinds = len({self.memory.type_name(node) for node in nodes}) > 1
        self._texts = {node: self._write(node, has_kinds=has_kinds) for node in nodes}
        texts = self._texts.values()
        widths = (
            max(LETTER_WIDTH * len(m), *(TINY_LETTER_WIDTH * len(x) for x in ("", *o)))
            for m, o in texts
        )
        slots = max(len(graph.links.find_slots(self.memory, node)) for node in nodes)
        later_rows = max(len(text.others) for text in texts)
        self._text_height = FIRST_ROW_HEIGHT + LATER_ROW_HEIGHT * later_rows
        width = max(40, *(each + 14 for each in widths), 20 * slots)
        if graph.is_a_chain:
            self._size = width + SLOT_SIZE + 4, self._text_height + 6
            self._spacing = self._size[0] + 30, self._size[1] + 26 + TAG_HEIGHT + 8
            columns = max(3, int(room / 0.85 / self._spacing[0]))
            nodes = graph.find_nearest(self.figures.tags, min(len(nodes), MAX_CHAIN_ROWS * columns))
            self._positions = graph.lay_out_chains(nodes, columns)
        else:
            self._size = width, self._text_height + (SLOT_SIZE if slots else 0)
            self._spacing = width + 14, self._size[1] + 24
            for limit in NODE_LIMITS:
                self._positions = graph.lay_out_trees(graph.find_nearest(self.figures.tags, limit))
                if self._measure_positions()[0] * MIN_ZOOM <= room:
                    break
        self.width, self.height = self._measure_positions()

    def _measure_positions(self) -> Point:
        columns, rows = zip(*self._positions.values(), strict=True)
        self._left = min(columns)
        width = (max(columns) - self._left) * self._spacing[0] + self._size[0] + 24
        below = 26 if self._graph.is_a_chain else 6  # curved arrows need space below the boxes
        return width, TAG_HEIGHT + 4 + max(rows) * self._spacing[1] + self._size[1] + below

    def _write(self, node: Ref, *, has_kinds: bool) -> NodeText:
        links = self._graph.links.links_of(self.memory, node)
        plain = [(n, x) for n, x in collect_fields(self.memory, node).items() if n not in links]
        kind = shorten_text(make_printable(self.memory.type_name(node)), 12)
        others = [self._write_field(*each) for each in plain[1:]]
        # True, False or None is unclear alone, so write it with its attribute: `done=True`.
        if not plain or isinstance(plain[0][1], bool | None):
            return NodeText(kind, [self._write_field(*each) for each in plain[: MAX_TEXT_ROWS - 1]])
        if has_kinds:
            others.insert(0, kind)
        return NodeText(self.write_value(plain[0][1], 10), others[: MAX_TEXT_ROWS - 1])

    def _write_field(self, name: str, value: Value) -> str:
        return make_printable(f"{name[:8]}={self.write_value(value, 9)}")

    def explain_slots(self) -> str:
        """Return a text that says which attribute each arrow shows: "L is .left, R is .right"."""
        edges = [edge for node in self._positions for edge in self._graph.edges[node]]
        slots = (self._graph.links.find_slots(self.memory, node) for node in self._positions)
        names = list(dict.fromkeys(name for each in slots for name in each))[:3]
        forms = (f"{'the slot' if self._graph.is_a_chain else _initial(n)} is .{n}" for n in names)
        back = [f"grey is .{edge.link}" for edge in edges if edge.leads_back][:1]
        return make_printable(", ".join([*forms, *back]))

    def draw(self, canvas: Canvas, box: Box) -> None:
        for node, (column, row) in self._positions.items():
            x, y = (column - self._left) * self._spacing[0], row * self._spacing[1]
            self.places[node] = Box(box.x + 8 + x, box.y + TAG_HEIGHT + 4 + y, *self._size)
        for node in self._positions:
            self._draw_node(canvas, node)
        for node in self._positions:
            before = self._graph.links.find_edges(self.figures.before, node)
            for edge in self._graph.edges[node]:
                tone = "dim" if edge.leads_back else "violet" if edge in before else "yellow"
                self._draw_edge(canvas, edge, tone)
        for node, names in self.figures.tags.items():
            if node in self._positions:
                self._draw_tag(canvas, node, make_printable(", ".join(names))[:24], box)

    def _offset_of(self, edge: Edge) -> Point:
        """Return the distance from the start of `edge` to its end, in columns and rows."""
        start = self._positions[edge.start]
        end = self._positions.get(edge.end, start)
        return end[0] - start[0], end[1] - start[1]

    def _is_pointing_left(self, node: Ref) -> bool:
        offsets = (self._offset_of(edge) for edge in self._graph.edges[node] if not edge.leads_back)
        return self._graph.is_a_chain and (-1, 0) in offsets

    def _place_slots(self, node: Ref) -> dict[str, Box]:
        names, box = self._graph.links.find_slots(self.memory, node), self.places[node]
        if self._graph.is_a_chain:
            cut = box.cut_left if self._is_pointing_left(node) else box.cut_right
            return dict.fromkeys(names, cut(SLOT_SIZE + 4)[0])
        places = box.cut_bottom(SLOT_SIZE)[0].columns(max(1, len(names)), gap=0)
        return dict(zip(names, places, strict=False))

    def _draw_node(self, canvas: Canvas, node: Ref) -> None:
        box, text, is_a_chain = self.places[node], self._texts[node], self._graph.is_a_chain
        canvas.draw_rounded_box(box, "cell", 7)
        fields = collect_fields(self.memory, node)
        for name, slot in self._place_slots(node).items():
            if is_a_chain or slot.x > box.x:
                x = slot.right if self._is_pointing_left(node) else slot.x
                canvas.draw_rule((x, slot.y), (x, slot.bottom), "grid")
            if not is_a_chain:
                canvas.draw_rule((slot.x, slot.y), (slot.right, slot.y), "grid")
            if fields.get(name) is None:
                end = slot.inset(5, slot.h / 2 - 4)
                canvas.draw_line((end.x, end.bottom), (end.right, end.y), "dim", 1.5)
            elif not is_a_chain:
                canvas.draw_text(_initial(name), slot.centre, SLOT_NAME, "violet", CENTRE)
        is_named = node in self.figures.tags
        canvas.draw_rounded_box(box, "cyan" if is_named else "grid", 7, border=2 if is_named else 1)
        cut = box.cut_left if self._is_pointing_left(node) else box.cut_right
        room = cut(SLOT_SIZE + 4, gap=0)[1].inset(0, 3) if is_a_chain else box
        row, room = room.cut_top(FIRST_ROW_HEIGHT, gap=-3)
        canvas.draw_text(text.main, row.centre, VALUE, "ink", CENTRE, row.w - 4)
        for other in text.others:
            row, room = room.cut_top(LATER_ROW_HEIGHT, gap=0)
            canvas.draw_text(other, row.centre, TINY, "dim", CENTRE, row.w - 4)

    def _draw_edge(self, canvas: Canvas, edge: Edge, tone: str) -> None:
        box, slot = self.places[edge.start], self._place_slots(edge.start).get(edge.link)
        start = (slot or box).centre[0], box.bottom
        if slot and self._graph.is_a_chain:
            is_mutual = any(e.end == edge.start for e in self._graph.edges.get(edge.end, ()))
            shift = (7 if self._is_pointing_left(edge.start) else -7) if is_mutual else 0
            canvas.draw_disc(start := (slot.centre[0], slot.centre[1] + shift), 3.5, tone)
        elif edge.leads_back:
            start = box.x + 6, box.bottom if self._graph.is_a_chain else box.y
        if edge.end not in self._positions:
            stub = (start[0] + 22, start[1]) if self._graph.is_a_chain else (start[0], start[1] + 9)
            canvas.draw_dashed_line([start, stub], tone, 1.6, dash=3)
            return
        points = self._route_arrow(edge, start)
        draw_curved_arrow(canvas, points, tone)
        if edge.key:
            middle = (start[0] + points[-1][0]) / 2, (start[1] + points[-1][1]) / 2
            background = Box.around(middle, TINY_LETTER_WIDTH * len(edge.key) + 4, 14)
            canvas.draw_rounded_box(background, "panel", 4)
            canvas.draw_text(make_printable(edge.key), middle, TINY, tone, CENTRE)

    def _route_arrow(self, edge: Edge, start: Point) -> list[Point]:
        """Return the points of an edge's arrow. A straight arrow has two, and a curve has four."""
        end, (x, y) = self.places[edge.end], start
        (across, down), box = self._offset_of(edge), self.places[edge.start]
        if self._graph.is_a_chain and (abs(across), down) == (1, 0):
            if edge.leads_back:
                x, y = box.x if across < 0 else box.right, box.bottom - 7
            return [(x, y), (end.x - 1 if across > 0 else end.right + 1, y)]
        if edge.start == edge.end:
            side = -1 if x < box.centre[0] else 1
            tip = box.centre[0] + side * (box.w / 2 + 1), box.y + 10
            return [start, (x + side * 20, box.bottom + 36), (tip[0] + side * 44, tip[1]), tip]
        if down == 0:
            tip = end.x + end.w * (0.5 if edge.leads_back else 0.3), end.bottom + 1
            low = box.bottom + (18 if edge.leads_back else 28)
            return [start, (x, low), (tip[0], low), tip]
        if down > 0:
            tip = end.centre[0] + max(-8, min(8, x - end.centre[0])), end.y - 1
            is_straight = down == 1 and not self._graph.is_a_chain
            return [start, tip] if is_straight else [start, (x, y + 50), (tip[0], tip[1] - 40), tip]
        side = -1 if x < end.centre[0] else 1
        tip = end.centre[0] + side * (end.w / 2 + 1), end.y + 12
        if edge.leads_back:
            return [start, (x, y - 20), (tip[0] + side * 20, tip[1]), tip]
        return [start, (x + side * 70, y + 40), (tip[0] + side * 60, tip[1]), tip]

    def _draw_tag(self, canvas: Canvas, node: Ref, text: str, within: Box) -> None:
        """Draw the names of the variables that hold `node`, above the node's box."""
        box, width = self.places[node], TINY_LETTER_WIDTH * len(text) + 12
        x = box.centre[0] - width / 2
        # Move the names left or right, so that they do not cover the arrow from the parent node.
        if not self._graph.is_a_chain and self._positions[node][1]:
            edges = (edge for each in self._positions for edge in self._graph.edges[each])
            parents = (self.places[e.start] for e in edges if e.end == node and not e.leads_back)
            is_left = next(parents, box).centre[0] > box.centre[0]
            x = box.centre[0] - width - 4 if is_left else box.centre[0] + 6
        tag = Box(max(within.x - 8, x), box.y - TAG_HEIGHT - 1, width, TAG_HEIGHT)
        canvas.draw_rounded_box(tag, "cyan", TAG_HEIGHT / 2)
        canvas.draw_text(text, tag.centre, TAG, "on_accent", CENTRE)


def _initial(name: str) -> str:
    return make_printable(name.strip("_")[:1].upper())


def draw_curved_arrow(canvas: Canvas, points: list[Point], tone: str) -> None:
    """Draw an arrow from the first point to the last. Any points between them bend the arrow."""

    def interpolate(fraction: float) -> Point:
        left = points
        while len(left) > 1:
            left = [
                (a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction)
                for a, b in pairwise(left)
            ]
        return left[0]

    parts = 1 if len(points) == 2 else 16
    *lines, last = pairwise(interpolate(part / parts) for part in range(parts + 1))
    for start, end in lines:
        canvas.draw_line(start, end, tone, 1.6)
    canvas.draw_arrow(*last, tone, 1.6)
