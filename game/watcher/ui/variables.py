"""The panel of variables: their drawings, laid out as large as they fit."""

from dataclasses import replace
from typing import NamedTuple

from game.engine.model.words import in_words, printable
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import SMALL
from game.watcher.model.figures import Depiction, Figure, Figures
from game.watcher.ui.drawings import (
    CELL,
    LETTER,
    VALUE,
    Drawing,
    GridDrawing,
    RowDrawing,
    TextDrawing,
    TreeDrawing,
)

DRAWINGS: dict[Depiction, type[Drawing]] = {
    Depiction.TEXT: TextDrawing,
    Depiction.ROW: RowDrawing,
    Depiction.GRID: GridDrawing,
    Depiction.TREE: TreeDrawing,
}
ZOOMS = (1.15, 1, 0.88, 0.76, 0.66)
ACROSS, DOWN = 26, 10
MOST_FIGURES = 24


class Spot(NamedTuple):
    drawing: Drawing
    name: str
    box: Box


def _name_of(figure: Figure) -> str:
    return printable(", ".join(filter(None, figure.names)))[:30]


def _lay_out(figures: Figures, shown: list[Figure], room: Box) -> list[Spot]:
    """Like words on a page: the plain values first, and then the others."""
    spots, x, y, tallest, was_text = [], room.x, room.y, 0.0, True
    for figure in sorted(shown, key=lambda each: each.depiction is not Depiction.TEXT):
        name, is_text = _name_of(figure), figure.depiction is Depiction.TEXT
        indent = LETTER * len(name) + (26 if is_text else 12) if name else 0
        drawing = DRAWINGS[figure.depiction](figure, figures, room.w - indent)
        if x > room.x and (x + indent + drawing.width > room.right or was_text != is_text):
            x, y, tallest = room.x, y + tallest + DOWN, 0
        spots.append(Spot(drawing, name, Box(x + indent, y, drawing.width, drawing.height)))
        x, tallest = x + indent + drawing.width + ACROSS, max(tallest, drawing.height)
        was_text = is_text
    return spots


class VariablesPanel:
    def __init__(self, figures: Figures, left_out: object = None) -> None:
        self.figures = figures
        self._shown = [f for f in figures.all if left_out is None or f.value != left_out]
        self._laid_out: tuple[Box, float, list[Spot]] | None = None

    def _fitted(self, room: Box) -> tuple[float, list[Spot]]:
        if self._laid_out is None or self._laid_out[0] != room:
            for zoom in ZOOMS:
                zoomed = Box(*(part / zoom for part in room))
                spots = _lay_out(self.figures, self._shown[:MOST_FIGURES], zoomed)
                if all(spot.box.bottom <= zoomed.bottom + 4 for spot in spots):
                    break
            fitting = [s for s in spots if s.box.y + min(s.box.h, 70) <= zoomed.bottom + 4]
            self._laid_out = room, zoom, fitting
        return self._laid_out[1:]

    def aside(self, room: Box) -> str:
        """What the drawing alone may not make plain."""
        if hidden := len(self._shown) - len(self._fitted(room)[1]):
            return f"and {hidden} more"
        memory = self.figures.memory
        for figure in (each for each in self._shown if memory.shape(each.value)):
            held = [
                x
                for other in self._shown
                for x in memory.items(other.value)
                if other.depiction is Depiction.ROW
            ]
            if (ways := len([*filter(None, figure.names)]) + held.count(figure.value)) > 1:
                return f"one {memory.type_name(figure.value)}, reached {in_words(ways)} ways"
        return ""

    def draw(self, canvas: Canvas, room: Box) -> None:
        zoom, spots = self._fitted(room)
        if not spots:
            canvas.text("There are none.", room.cut_top(24)[0].mid_left, SMALL, "dim")
        with canvas.clipped(room.inset(-6, -12)):  # an arrow may pass over the top row
            zoomed = replace(canvas, scale=canvas.scale * zoom)
            for drawing, name, box in spots:
                drawing.links = []
                is_text = drawing.figure.depiction is Depiction.TEXT
                at = box.x - (6 if is_text else 12), box.y + min(box.h, CELL) / 2
                tone = "yellow" if drawing.figure.is_new else "dim"
                zoomed.text(f"{name} =" if is_text else name, at, VALUE, tone, RIGHT)
                drawing.draw(zoomed, box)
            _draw_links(zoomed, spots)


def _draw_links(canvas: Canvas, spots: list[Spot]) -> None:
    for spot in spots:
        for (x, y), figure in spot.drawing.links:
            canvas.disc((x, y), 4, "violet")
            for box in (other.box for other in spots if other.drawing.figure is figure):
                if box.y == spot.box.y:  # over the cells between them
                    corner = box.x + 12, box.y - 7
                    canvas.line((x, y), (x, corner[1]), "violet", 1.6)
                    canvas.line((x, corner[1]), corner, "violet", 1.6)
                    canvas.arrow(corner, (corner[0], box.y + 6), "violet", 1.6)
                else:
                    edge = box.y + CELL + 2 if box.y < y else box.y - 2
                    canvas.arrow((x, y), (min(max(x, box.x + 8), box.x + 30), edge), "violet", 1.6)
