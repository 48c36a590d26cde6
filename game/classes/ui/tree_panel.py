"""The panel that lists the class tree, with branches that fold."""

from game.classes.model.class_tree import ClassTree, Kind, TreeRow
from game.engine.model.words import printable
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import BODY, SMALL, Style
from game.engine.ui.widgets.card import draw_panel
from game.engine.ui.widgets.scroll import ScrolledRows

ROW, INDENT, ARROW = 28, 14, 16
BOLD = Style(BODY.size, "Semibold")


class TreePanel:
    """Draws the tree, and remembers where its rows are."""

    def __init__(self, tree: ClassTree) -> None:
        self._tree, self.rows = tree, ScrolledRows()
        self.box = Box(0, 0, 0, 0)
        self.places: dict[Kind, Box] = {}  # each begins at its name

    def kind_at(self, point: Point) -> Kind | None:
        rows = (kind for kind, place in self.places.items() if place.y <= point[1] < place.bottom)
        return next(rows, None) if self.box.contains(point) else None

    def draw(self, canvas: Canvas, box: Box, chosen: Kind, *, can_be_clicked: bool) -> None:
        self.box, room = box, draw_panel(canvas, box, "Class tree").inset(-10, 0)
        rows = list(self._tree.rows())
        index = next((n for n, row in enumerate(rows) if row.kind is chosen), None)
        shown = self.rows.choose(len(rows), int(room.h // ROW), index, chosen)
        pointed = self.kind_at(canvas.pointer) if can_be_clicked else None
        self.places = {}
        for number, row in enumerate(rows[shown.start : shown.stop]):
            place = Box(room.x, room.y + number * ROW, room.w, ROW)
            for depth in range(row.depth):
                x = place.x + depth * INDENT + ARROW / 2
                canvas.rule((x, place.y), (x, place.bottom), "line")
            self._draw_row(canvas, place, row, chosen, is_pointed=row.kind is pointed)
        self.rows.draw_bar(canvas, Box(box.right - 9, room.y, 4, room.h))

    def _draw_row(
        self, canvas: Canvas, place: Box, row: TreeRow, chosen: Kind, *, is_pointed: bool
    ) -> None:
        kind, indent = row.kind, min(row.depth * INDENT, place.w / 2)
        arrow, words = place.cut_left(indent, gap=0)[1].cut_left(ARROW, gap=4)
        self.places[kind] = words
        if self._tree.children[kind]:
            canvas.icon("down" if kind in self._tree.unfolded else "right", arrow.centre, 10, "dim")
        is_an_ancestor = kind in chosen.__mro__
        style, note = BOLD if is_an_ancestor else BODY, "yours" if kind in self._tree.custom else ""
        most = words.w - (canvas.measure(note, SMALL) + 10 if note else 0)
        name = canvas.shortened(printable(kind.__name__), most * 1.2, style)
        width = min(most, canvas.measure(name, style))
        if kind is chosen or is_pointed:
            tone = "yellow" if kind is chosen else "cell"
            canvas.rounded(Box(words.x - 5, words.y + 1, width + 11, ROW - 2), tone, 7)
        paint = "on_accent" if kind is chosen else "cyan" if is_an_ancestor else "dim"
        canvas.text(name, words.mid_left, style, paint, fit=most)
        canvas.text(note, (words.x + width + 10, words.centre[1]), SMALL, "green")
