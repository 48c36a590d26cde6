"""The panel of data: the drawings of some variables, laid out as large as they fit."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.engine.model.words import in_words, printable
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import PADDING
from game.engine.ui.widgets.card import PANEL_FRAME, draw_panel
from game.watcher.model.figures import Depiction, Figure, Figures
from game.watcher.model.values import Shape, Value
from game.watcher.ui.drawings import CELL, LETTER, VALUE, Drawing, GridDrawing, RowDrawing
from game.watcher.ui.graph_drawing import GraphDrawing, draw_curved_arrow

DRAWINGS: dict[Depiction, type[Drawing]] = {
    Depiction.ROW: RowDrawing,
    Depiction.GRID: GridDrawing,
    Depiction.GRAPH: GraphDrawing,
}
ZOOMS = (1.45, 1.3, 1.15, 1, 0.88, 0.76, 0.66)
LEAST_ZOOM_FOR_A_ROW, SMALLEST_ZOOM = 0.76, 0.5
ACROSS, DOWN, ABOVE = 26, 10, 6
MOST_FIGURES = 24


class Spot(NamedTuple):
    """A drawing, with its names and its place."""

    drawing: Drawing
    name: str
    box: Box


class DataPanel:
    """The `board` has a panel of its own. To leave that room, constant tables are left out too.

    An object that is `in_the_table` of lookups has its attributes there.
    """

    def __init__(
        self,
        figures: Figures,
        board: Value = None,
        *,
        shows_grids: bool = True,
        in_the_table: Value = None,
    ) -> None:
        self.figures = figures
        is_an_object = figures.memory.shape(in_the_table) is Shape.OBJECT
        is_left_out = is_an_object and figures.holders[in_the_table] == 1  # no arrow leads to it
        self.shown = [
            figure
            for figure in figures.all
            if figure.depiction is not Depiction.GRID or (shows_grids and figure.value != board)
            if not (board and figures.is_constant(figure))
            if not (is_left_out and figure.value == in_the_table)
        ]
        self._lay_out = lru_cache(16)(self._flow)

    def _flow(self, width: float) -> list[Spot]:
        """Place the drawings like words on a page."""
        spots, x, y, tallest = [], 0.0, float(ABOVE), 0.0
        for figure in self.shown[:MOST_FIGURES]:
            name = printable(", ".join(figure.names))[:30]
            indent = LETTER * len(name) + 12 if name else 0
            drawing = DRAWINGS[figure.depiction](figure, self.figures, width - indent)
            if x and x + indent + drawing.width > width:
                x, y, tallest = 0, y + tallest + DOWN, 0
            spots.append(Spot(drawing, name, Box(x + indent, y, drawing.width, drawing.height)))
            x, tallest = x + indent + drawing.width + ACROSS, max(tallest, drawing.height)
        return spots

    def size_in(self, width: float) -> Point:
        """The size of a panel that is at most so wide, if its drawings allow that."""
        across, down = _extent(self._lay_out(width - 2 * PADDING))
        return across + 2 * PADDING, down + PANEL_FRAME

    def _fit(self, room: Box, largest: float) -> tuple[float, list[Spot]]:
        for zoom in (each for each in ZOOMS if each <= largest):
            spots = self._lay_out(room.w / zoom)
            across, down = _extent(spots)
            is_cut = zoom > LEAST_ZOOM_FOR_A_ROW and any(spot.drawing.is_cut for spot in spots)
            if across * zoom <= room.w + 12 and down * zoom <= room.h + 4 and not is_cut:
                break
        if across * zoom > room.w + 12:  # fewer nodes and smaller text are better than a cut
            spots = self._lay_out(room.w)
            zoom = min(zoom, max(SMALLEST_ZOOM, round((room.w + 12) / _extent(spots)[0], 2)))
        return zoom, [s for s in spots if s.box.y + min(s.box.h, 70) <= room.h / zoom + 4]

    def _explain(self, spots: list[Spot]) -> str:
        """What the drawing alone may not make plain."""
        if hidden := len(self.shown) - len(spots):
            return f"and {hidden} more"
        for drawing in (spot.drawing for spot in spots):
            if isinstance(drawing, GraphDrawing):
                return drawing.explain_slots()
        return next(filter(None, map(self._explain_sharing, self.shown)), "")

    def _explain_sharing(self, figure: Figure) -> str:
        kind, ways = self.figures.memory.type_name(figure.value), self.figures.holders[figure.value]
        return f"one {kind}, reached {in_words(ways)} ways" if ways > 1 else ""

    def draw(self, canvas: Canvas, box: Box, title: str, most: Point) -> None:
        """`most` is the largest size that it will have to show here, so that its zoom can stay."""
        inside = Box(0, 0, box.w - 2 * PADDING, box.h - PANEL_FRAME)
        spare = min(inside.w / (most[0] - 2 * PADDING), (inside.h + 4) / (most[1] - PANEL_FRAME))
        zoom, spots = self._fit(inside, max(1, spare))
        room = draw_panel(canvas, box, title, self._explain(spots))
        zoomed, places = replace(canvas, scale=canvas.scale * zoom), dict[Value, Box]()
        left = room.x / zoom
        if len(spots) == 1 and spots[0].drawing.figure.depiction is not Depiction.ROW:
            left += max(0, room.w / zoom - spots[0].box.right) / 2
        with canvas.clipped(room.inset(-PADDING, -12)):  # an arrow may pass over the top row
            for drawing, name, place in spots:
                place = place._replace(x=place.x + left, y=place.y + room.y / zoom)
                tone = "yellow" if drawing.figure.is_new else "dim"
                zoomed.text(name, (place.x - 12, place.y + CELL / 2), VALUE, tone, RIGHT)
                drawing.arrows = []
                drawing.draw(zoomed, place)
                places |= drawing.places
            for start, value in (arrow for spot in spots for arrow in spot.drawing.arrows):
                zoomed.disc(start, 4, "violet")
                if value in places:
                    draw_curved_arrow(zoomed, _route(start, places[value]), "violet")


def _extent(spots: list[Spot]) -> Point:
    boxes = [Box(0, 0, 0, 0), *(spot.box for spot in spots)]
    return max(box.right for box in boxes), max(box.bottom for box in boxes)


def _route(start: Point, end: Box) -> list[Point]:
    """An arrow to a drawing in the same row passes over the cells between them."""
    x, y = start
    tip_x = min(max(x, end.x + 10), end.x + 28)
    if end.y > y:
        return [start, (tip_x, end.y - 1)]
    if end.bottom < y:
        return [start, (tip_x, end.bottom + 1)]
    return [start, (x, end.y - 22), (tip_x, end.y - 22), (tip_x, end.y)]
