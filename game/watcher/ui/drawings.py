"""One container, drawn as a row of cells or as a grid."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import product

from game.engine.model.words import printable
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import Style
from game.watcher.model.figures import Figure, Figures
from game.watcher.model.values import Memory, Ref, Shape, Value, is_same_value

VALUE, TINY = Style(17, "Mono"), Style(13, "Mono")
LETTER = 10.2  # the width of one, in VALUE
CELL, GRID_CELL, UNDER = 36, 30, 18
MOST_WORTH_SHRINKING = 16  # cells. A longer row is cut in any case
LARGEST_GRID, LONGEST_IN_A_CELL = 12, 16


class Drawing(ABC):
    """The picture of one figure. Once it is drawn, it knows where its arrows begin and end."""

    width: float
    height: float
    is_cut = False  # a part is left out that a smaller drawing might have

    def __init__(self, figure: Figure, figures: Figures, room: float) -> None:
        self.figure, self.figures, self.memory = figure, figures, figures.memory
        self.arrows: list[tuple[Point, Value]] = []  # from a cell, to the container that it holds
        self.places: dict[Value, Box] = {}  # of the containers that it shows
        self.measure(room)

    @abstractmethod
    def measure(self, room: float) -> None:
        """Set its size, within this width if it can."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def words(self, value: Value, most: int) -> str:
        text = self.memory.full_text(value, most + 1)
        return printable(text if len(text) <= most else self.memory.text(value, most, ","))

    def cell(
        self, canvas: Canvas, box: Box, text: str, *, is_lit: bool, is_pointed_at: bool
    ) -> None:
        canvas.rounded(box, canvas.mix("cell", "yellow_tint", 0.25) if is_lit else "cell", 6)
        tone = "yellow" if is_lit else "cyan" if is_pointed_at else "line"
        canvas.rounded(box, tone, 6, border=1 if tone == "line" else 2)
        canvas.text(text, box.centre, VALUE, "ink", CENTRE, box.w - 4)


class RowDrawing(Drawing):
    """A list has its indexes under it, and a dict its keys."""

    def measure(self, room: float) -> None:
        self._cells, old = self._cells_in(self.memory), dict(self._cells_in(self.figures.before))
        shape = self.memory.shape(self.figure.value)
        self._has_keys, self._is_an_object = shape is not Shape.SET, shape is Shape.OBJECT
        self._is_a_dict = shape in (Shape.DICT, Shape.OBJECT)
        is_same = self.figure.is_new or not isinstance(self.figure.value, Ref)
        self._lit = {
            key
            for key, item in self._cells
            if not is_same and not (key in old and is_same_value(old[key], item))
        }
        texts = [self._text_in(item) for _, item in self._cells[:80]]
        keys = [self._name_of(key) for key, _ in self._cells[:80]] if self._is_a_dict else []
        letters = max([1, *map(len, texts), *(0.75 * len(key) for key in keys)])
        self._each = max(CELL, letters * LETTER + 10) + 3
        fit, total = max(1, int(room / self._each) - 1), len(self._cells)
        wanted = [n for n, (key, _) in enumerate(self._cells) if key in self._lit]
        middle = next(iter([*wanted, *self.figure.pointers.values()]), 0)
        if not wanted and not self.figure.pointers and self.memory.has_changed(self.figure.value):
            middle = total  # it is the end that grows
        first = max(0, min(middle - fit // 2, total - fit)) if total > fit + 1 else 0
        self._shown = range(first, min(total, first + fit) if total > fit + 1 else total)
        self.is_cut = len(self._shown) < total <= MOST_WORTH_SHRINKING
        is_past_the_end = total in self.figure.pointers.values()
        has_a_spare_place = len(self._shown) < total or is_past_the_end
        places = len(self._shown) + (1 if has_a_spare_place else 0)
        self.width = self._each * places if total else 52
        self.height = CELL + (UNDER if self._has_keys and total else 0)

    def _text_in(self, item: Value) -> str:
        return "" if self.figures.is_drawn(item) else self.words(item, LONGEST_IN_A_CELL)

    def _name_of(self, key: Value) -> str:
        return printable(str(key)) if self._is_an_object else self.words(key, LONGEST_IN_A_CELL)

    def _cells_in(self, memory: Memory) -> list[tuple[Value, Value]]:
        value = self.figure.value
        if memory.shape(value) in (Shape.DICT, Shape.OBJECT):
            return memory.pairs(value)
        if memory.shape(value) is Shape.SET:
            return [(item, item) for item in sorted(memory.items(value), key=repr)]
        return list(enumerate(value if isinstance(value, str) else memory.items(value)))

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.places[self.figure.value] = box._replace(h=CELL)
        if not self._cells:
            empty = Box(box.x, box.y + 3, box.w, CELL - 6)
            canvas.dashed_box(empty, "line", 1, dash=4)
            canvas.text("empty", empty.centre, Style(14), "dim", CENTRE)
            return
        for place, index in enumerate([*self._shown, self._shown.stop]):
            cell = Box(box.x + place * self._each, box.y, self._each - 3, CELL)
            under = cell.centre[0], cell.bottom + 10
            if index not in self._shown:
                self._draw_end(canvas, cell, under)
                return
            key, item = self._cells[index]
            names = [name for name, at in self.figure.pointers.items() if at == key]
            text = self._text_in(item)
            self.cell(canvas, cell, text, is_lit=key in self._lit, is_pointed_at=bool(names))
            if self.figures.is_drawn(item):
                self.arrows.append((cell.centre, item))
            if names and not self._is_a_dict:
                canvas.text(",".join(names), under, TINY, "cyan", CENTRE, self._each + 8)
            elif self._has_keys:
                canvas.text(self._name_of(key), under, TINY, "dim", CENTRE, self._each)

    def _draw_end(self, canvas: Canvas, cell: Box, under: Point) -> None:
        total = len(self._cells)
        if hidden := total - len(self._shown):
            canvas.text(f"+{hidden}", cell.centre, TINY, "dim", CENTRE, cell.w)
        elif names := [name for name, at in self.figure.pointers.items() if at == total]:
            canvas.dashed_box(cell.inset(2), "cyan", 1, dash=4)
            canvas.text(",".join(names), under, TINY, "cyan", CENTRE, self._each + 8)


class GridDrawing(Drawing):
    def measure(self, room: float) -> None:
        self._rows = self._rows_in(self.memory)
        self._shown = [
            _window(total, next(iter(pointers.values()), 0))
            for total, pointers in (
                (len(self._rows), self.figure.pointers),
                (len(self._rows[0]), self.figure.column_pointers),
            )
        ]
        letters = max(len(self._text(self._rows[r][c])) for r, c in product(*self._shown))
        self._across = max(GRID_CELL, letters * LETTER + 6)
        self._margin = 12 + 8 * max(map(len, self.figure.pointers), default=1)
        self.width = self._margin + self._across * len(self._shown[1])
        self.height = GRID_CELL * len(self._shown[0]) + UNDER

    def _rows_in(self, memory: Memory) -> list[Sequence[Value]]:
        return [
            r if isinstance(r, str) else memory.items(r) for r in memory.items(self.figure.value)
        ]

    def _text(self, value: Value) -> str:
        if type(value) is bool or value is None:
            return {True: "T", False: "F", None: "·"}[value]
        return printable(value[:5]) if isinstance(value, str) else self.words(value, 5)

    def draw(self, canvas: Canvas, box: Box) -> None:
        (rows, cols), figure, old = self._shown, self.figure, self._rows_in(self.figures.before)

        def place(row: int, col: int) -> Box:
            x, y = (col - cols.start) * self._across, (row - rows.start) * GRID_CELL
            return Box(box.x + self._margin + x, box.y + y, self._across - 2, GRID_CELL - 2)

        for row, col in product(rows, cols):
            value = self._rows[row][col]
            is_lit = row < len(old) and col < len(old[row]) and old[row][col] != value
            is_at = row in figure.pointers.values() and col in figure.column_pointers.values()
            self.cell(
                canvas, place(row, col), self._text(value), is_lit=is_lit, is_pointed_at=is_at
            )
        self.places[figure.value] = Box(box.x + self._margin, box.y, box.w - self._margin, CELL)
        for row in rows:
            self.places.setdefault(self.memory.items(figure.value)[row], place(row, cols.start))
            text, tone = _index_label(row, figure.pointers)
            at = box.x + self._margin - 5, place(row, 0).centre[1]
            canvas.text(text, at, TINY, tone, RIGHT, self._margin)
        for col in cols:
            text, tone = _index_label(col, figure.column_pointers)
            at = place(0, col).centre[0], box.bottom - 9
            canvas.text(text, at, TINY, tone, CENTRE, self._across)


def _window(total: int, middle: int) -> range:
    first = max(0, min(middle - LARGEST_GRID // 2, total - LARGEST_GRID))
    return range(first, min(total, first + LARGEST_GRID))


def _index_label(index: int, pointers: dict[str, int]) -> tuple[str, str]:
    names = [name for name, at in pointers.items() if at == index]
    return (names[0], "cyan") if names else (str(index), "dim")
