"""The data panel, which draws the variables of one function call, as large as possible."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.engine.model.words import make_printable, spell_number
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import PADDING
from game.engine.ui.widgets.card import PANEL_FRAME, draw_panel
from game.watcher.model.figures import Depiction, Figure, Figures
from game.watcher.model.values import Shape, Value
from game.watcher.ui.drawings import (
    CELL_SIZE,
    LETTER_WIDTH,
    VALUE,
    Drawing,
    GridDrawing,
    RowDrawing,
)
from game.watcher.ui.graph_drawing import GraphDrawing, draw_curved_arrow

DRAWINGS: dict[Depiction, type[Drawing]] = {
    Depiction.ROW: RowDrawing,
    Depiction.GRID: GridDrawing,
    Depiction.GRAPH: GraphDrawing,
}
ZOOMS = (1.45, 1.3, 1.15, 1, 0.88, 0.76, 0.66)
MIN_ZOOM_FOR_A_ROW, SMALLEST_ZOOM = 0.76, 0.5
COLUMN_GAP, ROW_GAP, TOP_MARGIN = 26, 10, 6
MAX_FIGURES = 24


class PlacedDrawing(NamedTuple):
    """A drawing, with its variable names and its box in the panel."""

    drawing: Drawing
    name: str
    box: Box


class DataPanel:
    """A panel that draws the values in `figures`, such as lists, grids and trees.

    `board` is not drawn, because it has its own panel. If there is a board, constants are not drawn
    either, to save space. `in_the_table` is an object whose attributes `LookupPanel` already shows.
    It is drawn here only if something else refers to it.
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
        # If an arrow points to `in_the_table`, that object must still be drawn.
        is_left_out = is_an_object and figures.holders[in_the_table] == 1
        self.shown = [
            figure
            for figure in figures.all
            if figure.depiction is not Depiction.GRID or (shows_grids and figure.value != board)
            if not (board and figures.is_constant(figure))
            if not (is_left_out and figure.value == in_the_table)
        ]
        self._lay_out = lru_cache(16)(self._arrange)

    def _arrange(self, width: float) -> list[PlacedDrawing]:
        """Place the drawings from left to right, and start a new row when `width` is full."""
        placed, x, y, tallest = [], 0.0, float(TOP_MARGIN), 0.0
        for figure in self.shown[:MAX_FIGURES]:
            name = make_printable(", ".join(figure.names))[:30]
            indent = LETTER_WIDTH * len(name) + 12 if name else 0
            drawing = DRAWINGS[figure.depiction](figure, self.figures, width - indent)
            if x and x + indent + drawing.width > width:
                x, y, tallest = 0, y + tallest + ROW_GAP, 0
            box = Box(x + indent, y, drawing.width, drawing.height)
            placed.append(PlacedDrawing(drawing, name, box))
            x, tallest = x + indent + drawing.width + COLUMN_GAP, max(tallest, drawing.height)
        return placed

    def measure(self, width: float) -> Point:
        """Return the size that the panel needs, with a width of at most `width` if possible."""
        across, down = _measure_extent(self._lay_out(width - 2 * PADDING))
        return across + 2 * PADDING, down + PANEL_FRAME

    def _fit(self, room: Box, max_zoom: float) -> tuple[float, list[PlacedDrawing]]:
        """Return the largest zoom at which the drawings fit in `room`, and the visible drawings."""
        for zoom in (each for each in ZOOMS if each <= max_zoom):
            placed = self._lay_out(room.w / zoom)
            across, down = _measure_extent(placed)
            is_cut = zoom > MIN_ZOOM_FOR_A_ROW and any(each.drawing.is_cut for each in placed)
            if across * zoom <= room.w + 12 and down * zoom <= room.h + 4 and not is_cut:
                break
        if across * zoom > room.w + 12:  # still too wide, so show fewer nodes and shrink the text
            placed = self._lay_out(room.w)
            fitting_zoom = round((room.w + 12) / _measure_extent(placed)[0], 2)
            zoom = min(zoom, max(SMALLEST_ZOOM, fitting_zoom))
        return zoom, [s for s in placed if s.box.y + min(s.box.h, 70) <= room.h / zoom + 4]

    def _explain(self, placed: list[PlacedDrawing]) -> str:
        """Return a short text for the panel's heading, such as "and 3 more"."""
        if hidden := len(self.shown) - len(placed):
            return f"and {hidden} more"
        for drawing in (each.drawing for each in placed):
            if isinstance(drawing, GraphDrawing):
                return drawing.explain_slots()
        return next(filter(None, map(self._explain_sharing, self.shown)), "")

    def _explain_sharing(self, figure: Figure) -> str:
        kind, ways = self.figures.memory.type_name(figure.value), self.figures.holders[figure.value]
        return f"one {kind}, reached {spell_number(ways)} ways" if ways > 1 else ""

    def draw(self, canvas: Canvas, box: Box, title: str, max_size: Point) -> None:
        """Draw the panel in `box`.

        `max_size` is the largest size that the data will need in this box. The zoom is chosen for
        that size, so that the zoom does not change during the replay.
        """
        inside = Box(0, 0, box.w - 2 * PADDING, box.h - PANEL_FRAME)
        max_width, max_height = max_size[0] - 2 * PADDING, max_size[1] - PANEL_FRAME
        spare = min(inside.w / max_width, (inside.h + 4) / max_height)
        zoom, placed = self._fit(inside, max(1, spare))
        room = draw_panel(canvas, box, title, self._explain(placed))
        zoomed, places = replace(canvas, scale=canvas.scale * zoom), dict[Value, Box]()
        left = room.x / zoom
        if len(placed) == 1 and placed[0].drawing.figure.depiction is not Depiction.ROW:
            left += max(0, room.w / zoom - placed[0].box.right) / 2
        with canvas.clip_to(room.inset(-PADDING, -12)):  # leave room for arrows above the top row
            for drawing, name, place in placed:
                place = place._replace(x=place.x + left, y=place.y + room.y / zoom)
                tone = "yellow" if drawing.figure.is_new else "dim"
                zoomed.draw_text(name, (place.x - 12, place.y + CELL_SIZE / 2), VALUE, tone, RIGHT)
                drawing.arrows = []
                drawing.draw(zoomed, place)
                places |= drawing.places
            for start, value in (arrow for each in placed for arrow in each.drawing.arrows):
                zoomed.draw_disc(start, 4, "violet")
                if value in places:
                    draw_curved_arrow(zoomed, _route_arrow(start, places[value]), "violet")


def _measure_extent(placed: list[PlacedDrawing]) -> Point:
    boxes = [Box(0, 0, 0, 0), *(each.box for each in placed)]
    return max(box.right for box in boxes), max(box.bottom for box in boxes)


def _route_arrow(start: Point, end: Box) -> list[Point]:
    """Return the points of an arrow from `start` to `end`. It curves if they are in one row."""
    x, y = start
    tip_x = min(max(x, end.x + 10), end.x + 28)
    if end.y > y:
        return [start, (tip_x, end.y - 1)]
    if end.bottom < y:
        return [start, (tip_x, end.bottom + 1)]
    return [start, (x, end.y - 22), (tip_x, end.y - 22), (tip_x, end.y)]
