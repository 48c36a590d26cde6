"""Draws one container, such as a list or a dict, as a row of cells or as a grid."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import product

from game.engine.model.words import make_printable
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import Style
from game.watcher.model.figures import Figure, Figures
from game.watcher.model.values import Memory, Ref, Shape, Value, is_same_value

VALUE, TINY = Style(17, "Mono"), Style(13, "Mono")
LETTER_WIDTH = 10.2  # the width of one character in the VALUE style
CELL_SIZE, GRID_CELL_SIZE, INDEX_HEIGHT = 36, 30, 18
# Zoom out to show a whole row of up to this many cells. A longer row is shown only in part.
MAX_CELLS_TO_SHRINK = 16
LARGEST_GRID = 12  # a grid shows at most this many rows, and this many columns
LONGEST_IN_A_CELL = 16  # a cell shows at most this many characters of a value


class Drawing(ABC):
    """The base class for the picture of one value (a `Figure`), such as a list or a tree.

    `measure` sets `width` and `height`. `draw` sets `arrows` and `places`, which `DataPanel` then
    uses to draw the arrows from one picture to another.
    """

    width: float
    height: float
    is_cut = False  # True if some cells are hidden, and a smaller zoom might show them

    def __init__(self, figure: Figure, figures: Figures, room: float) -> None:
        self.figure, self.figures, self.memory = figure, figures, figures.memory
        # For each arrow: where it starts, and the container that it points to.
        self.arrows: list[tuple[Point, Value]] = []
        self.places: dict[Value, Box] = {}  # where each container is drawn on the screen
        self.measure(room)

    @abstractmethod
    def measure(self, room: float) -> None:
        """Set `width` and `height`. Keep the width within `room` if possible."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def write_value(self, value: Value, max_length: int) -> str:
        """Return `value` as text for a cell. Use a shorter form if the full text does not fit."""
        text = self.memory.format_in_full(value, max_length + 1)
        fits = len(text) <= max_length
        return make_printable(text if fits else self.memory.text(value, max_length, ","))

    def draw_cell(
        self, canvas: Canvas, box: Box, text: str, *, is_lit: bool, is_pointed_at: bool
    ) -> None:
        canvas.draw_rounded_box(
            box, canvas.mix("cell", "yellow_tint", 0.25) if is_lit else "cell", 6
        )
        tone = "yellow" if is_lit else "cyan" if is_pointed_at else "line"
        canvas.draw_rounded_box(box, tone, 6, border=1 if tone == "line" else 2)
        canvas.draw_text(text, box.centre, VALUE, "ink", CENTRE, box.w - 4)


class RowDrawing(Drawing):
    """A container drawn as a row of cells, with the indexes or the keys below the cells."""

    def measure(self, room: float) -> None:
        self._cells = self._list_cells(self.memory)
        old = dict(self._list_cells(self.figures.before))
        shape = self.memory.shape(self.figure.value)
        self._has_keys, self._is_an_object = shape is not Shape.SET, shape is Shape.OBJECT
        self._is_a_dict = shape in (Shape.DICT, Shape.OBJECT)
        is_same = self.figure.is_new or not isinstance(self.figure.value, Ref)
        self._lit = {
            key
            for key, item in self._cells
            if not is_same and not (key in old and is_same_value(old[key], item))
        }
        texts = [self._write_item(item) for _, item in self._cells[:80]]
        keys = [self._write_key(key) for key, _ in self._cells[:80]] if self._is_a_dict else []
        letters = max([1, *map(len, texts), *(0.75 * len(key) for key in keys)])
        self._cell_width = max(CELL_SIZE, letters * LETTER_WIDTH + 10) + 3
        fit, total = max(1, int(room / self._cell_width) - 1), len(self._cells)
        wanted = [n for n, (key, _) in enumerate(self._cells) if key in self._lit]
        middle = next(iter([*wanted, *self.figure.pointers.values()]), 0)
        if not wanted and not self.figure.pointers and self.memory.has_changed(self.figure.value):
            middle = total  # show the end of the list, where items are usually added
        first = max(0, min(middle - fit // 2, total - fit)) if total > fit + 1 else 0
        self._shown = range(first, min(total, first + fit) if total > fit + 1 else total)
        self.is_cut = len(self._shown) < total <= MAX_CELLS_TO_SHRINK
        is_past_the_end = total in self.figure.pointers.values()
        has_a_spare_place = len(self._shown) < total or is_past_the_end
        places = len(self._shown) + (1 if has_a_spare_place else 0)
        self.width = self._cell_width * places if total else 52
        self.height = CELL_SIZE + (INDEX_HEIGHT if self._has_keys and total else 0)

    def _write_item(self, item: Value) -> str:
        return "" if self.figures.is_drawn(item) else self.write_value(item, LONGEST_IN_A_CELL)

    def _write_key(self, key: Value) -> str:
        return (
            make_printable(str(key))
            if self._is_an_object
            else self.write_value(key, LONGEST_IN_A_CELL)
        )

    def _list_cells(self, memory: Memory) -> list[tuple[Value, Value]]:
        value = self.figure.value
        if memory.shape(value) in (Shape.DICT, Shape.OBJECT):
            return memory.pairs(value)
        if memory.shape(value) is Shape.SET:
            return [(item, item) for item in sorted(memory.items(value), key=repr)]
        return list(enumerate(value if isinstance(value, str) else memory.items(value)))

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.places[self.figure.value] = box._replace(h=CELL_SIZE)
        if not self._cells:
            empty = Box(box.x, box.y + 3, box.w, CELL_SIZE - 6)
            canvas.draw_dashed_box(empty, "line", 1, dash=4)
            canvas.draw_text("empty", empty.centre, Style(14), "dim", CENTRE)
            return
        for place, index in enumerate([*self._shown, self._shown.stop]):
            cell = Box(box.x + place * self._cell_width, box.y, self._cell_width - 3, CELL_SIZE)
            under = cell.centre[0], cell.bottom + 10
            if index not in self._shown:
                self._draw_end(canvas, cell, under)
                return
            key, item = self._cells[index]
            names = [name for name, at in self.figure.pointers.items() if at == key]
            text = self._write_item(item)
            self.draw_cell(canvas, cell, text, is_lit=key in self._lit, is_pointed_at=bool(names))
            if self.figures.is_drawn(item):
                self.arrows.append((cell.centre, item))
            if names and not self._is_a_dict:
                canvas.draw_text(",".join(names), under, TINY, "cyan", CENTRE, self._cell_width + 8)
            elif self._has_keys:
                canvas.draw_text(self._write_key(key), under, TINY, "dim", CENTRE, self._cell_width)

    def _draw_end(self, canvas: Canvas, cell: Box, under: Point) -> None:
        """Draw the number of hidden cells, such as "+5", after the last visible cell.

        If no cells are hidden, draw any index variable that equals the length of the row.
        """
        total = len(self._cells)
        if hidden := total - len(self._shown):
            canvas.draw_text(f"+{hidden}", cell.centre, TINY, "dim", CENTRE, cell.w)
        elif names := [name for name, at in self.figure.pointers.items() if at == total]:
            canvas.draw_dashed_box(cell.inset(2), "cyan", 1, dash=4)
            canvas.draw_text(",".join(names), under, TINY, "cyan", CENTRE, self._cell_width + 8)


class GridDrawing(Drawing):
    """A list of equally long rows, drawn as a grid with row and column numbers."""

    def measure(self, room: float) -> None:
        self._rows = self._list_rows(self.memory)
        self._shown = [
            _choose_visible_range(total, next(iter(pointers.values()), 0))
            for total, pointers in (
                (len(self._rows), self.figure.pointers),
                (len(self._rows[0]), self.figure.column_pointers),
            )
        ]
        letters = max(len(self._write_item(self._rows[r][c])) for r, c in product(*self._shown))
        self._cell_width = max(GRID_CELL_SIZE, letters * LETTER_WIDTH + 6)
        self._margin = 12 + 8 * max(map(len, self.figure.pointers), default=1)
        self.width = self._margin + self._cell_width * len(self._shown[1])
        self.height = GRID_CELL_SIZE * len(self._shown[0]) + INDEX_HEIGHT

    def _list_rows(self, memory: Memory) -> list[Sequence[Value]]:
        return [
            r if isinstance(r, str) else memory.items(r) for r in memory.items(self.figure.value)
        ]

    def _write_item(self, value: Value) -> str:
        if type(value) is bool or value is None:
            return {True: "T", False: "F", None: "·"}[value]
        return make_printable(value[:5]) if isinstance(value, str) else self.write_value(value, 5)

    def draw(self, canvas: Canvas, box: Box) -> None:
        (rows, cols), figure, old = self._shown, self.figure, self._list_rows(self.figures.before)

        def place(row: int, col: int) -> Box:
            x = box.x + self._margin + (col - cols.start) * self._cell_width
            y = box.y + (row - rows.start) * GRID_CELL_SIZE
            return Box(x, y, self._cell_width - 2, GRID_CELL_SIZE - 2)

        for row, col in product(rows, cols):
            value = self._rows[row][col]
            is_lit = row < len(old) and col < len(old[row]) and old[row][col] != value
            is_at = row in figure.pointers.values() and col in figure.column_pointers.values()
            text = self._write_item(value)
            self.draw_cell(canvas, place(row, col), text, is_lit=is_lit, is_pointed_at=is_at)
        self.places[figure.value] = Box(
            box.x + self._margin, box.y, box.w - self._margin, CELL_SIZE
        )
        for row in rows:
            self.places.setdefault(self.memory.items(figure.value)[row], place(row, cols.start))
            text, tone = _label_index(row, figure.pointers)
            at = box.x + self._margin - 5, place(row, 0).centre[1]
            canvas.draw_text(text, at, TINY, tone, RIGHT, self._margin)
        for col in cols:
            text, tone = _label_index(col, figure.column_pointers)
            at = place(0, col).centre[0], box.bottom - 9
            canvas.draw_text(text, at, TINY, tone, CENTRE, self._cell_width)


def _choose_visible_range(total: int, middle: int) -> range:
    """Return the indexes to show out of `total`: at most LARGEST_GRID, around `middle`."""
    first = max(0, min(middle - LARGEST_GRID // 2, total - LARGEST_GRID))
    return range(first, min(total, first + LARGEST_GRID))


def _label_index(index: int, pointers: dict[str, int]) -> tuple[str, str]:
    names = [name for name, at in pointers.items() if at == index]
    return (names[0], "cyan") if names else (str(index), "dim")
