"""The panel that shows the class tree as a list, in which subclasses can be hidden or shown."""

from game.classes.model.class_tree import ClassTree, Kind, TreeRow
from game.engine.model.words import make_printable
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import BODY, SMALL, Style
from game.engine.ui.widgets.card import draw_panel
from game.engine.ui.widgets.scroll import ScrolledRows

ROW_HEIGHT, INDENT, ARROW_WIDTH = 28, 14, 16
BOLD = Style(BODY.size, "Semibold")


class TreePanel:
    """Draws the class tree, and remembers where each row is, for mouse clicks."""

    def __init__(self, tree: ClassTree) -> None:
        self._tree, self.rows = tree, ScrolledRows()
        self.box = Box(0, 0, 0, 0)
        # The box of each visible row. Its left edge is where the class's name starts.
        self.places: dict[Kind, Box] = {}

    def kind_at(self, point: Point) -> Kind | None:
        """Return the class whose row is at `point`, or None."""
        rows = (kind for kind, place in self.places.items() if place.y <= point[1] < place.bottom)
        return next(rows, None) if self.box.contains(point) else None

    def draw(self, canvas: Canvas, box: Box, chosen: Kind, *, can_be_clicked: bool) -> None:
        self.box, room = box, draw_panel(canvas, box, "Class tree").inset(-10, 0)
        rows = list(self._tree.list_rows())
        index = next((n for n, row in enumerate(rows) if row.kind is chosen), None)
        shown = self.rows.choose(len(rows), int(room.h // ROW_HEIGHT), index, chosen)
        hovered = self.kind_at(canvas.pointer) if can_be_clicked else None
        self.places = {}
        for number, row in enumerate(rows[shown.start : shown.stop]):
            place = Box(room.x, room.y + number * ROW_HEIGHT, room.w, ROW_HEIGHT)
            for depth in range(row.depth):
                x = place.x + depth * INDENT + ARROW_WIDTH / 2
                canvas.draw_rule((x, place.y), (x, place.bottom), "line")
            self._draw_row(canvas, place, row, chosen, is_hovered=row.kind is hovered)
        self.rows.draw_bar(canvas, Box(box.right - 9, room.y, 4, room.h))

    def _draw_row(
        self, canvas: Canvas, place: Box, row: TreeRow, chosen: Kind, *, is_hovered: bool
    ) -> None:
        kind, indent = row.kind, min(row.depth * INDENT, place.w / 2)
        arrow, text_box = place.cut_left(indent, gap=0)[1].cut_left(ARROW_WIDTH, gap=4)
        self.places[kind] = text_box
        if self._tree.children[kind]:
            canvas.draw_icon(
                "down" if kind in self._tree.unfolded else "right", arrow.centre, 10, "dim"
            )
        is_an_ancestor = kind in chosen.__mro__
        style, note = BOLD if is_an_ancestor else BODY, "yours" if kind in self._tree.custom else ""
        max_width = text_box.w - (canvas.measure(note, SMALL) + 10 if note else 0)
        name = canvas.shorten(make_printable(kind.__name__), max_width * 1.2, style)
        width = min(max_width, canvas.measure(name, style))
        if kind is chosen or is_hovered:
            tone = "yellow" if kind is chosen else "cell"
            canvas.draw_rounded_box(
                Box(text_box.x - 5, text_box.y + 1, width + 11, ROW_HEIGHT - 2), tone, 7
            )
        paint = "on_accent" if kind is chosen else "cyan" if is_an_ancestor else "dim"
        canvas.draw_text(name, text_box.mid_left, style, paint, fit=max_width)
        canvas.draw_text(note, (text_box.x + width + 10, text_box.centre[1]), SMALL, "green")
