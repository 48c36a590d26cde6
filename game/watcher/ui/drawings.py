"""One variable, drawn: as text, a row of cells, a grid or a tree."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import product

from game.engine.model.words import printable
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import Style
from game.playback.model.tree import Node, TreeBuilder
from game.watcher.model.figures import Figure, Figures, branches_of
from game.watcher.model.values import Memory, Ref, Shape, Value, is_same_value

VALUE, TINY = Style(17, "Mono"), Style(13, "Mono")
LETTER = 10.2  # the width of one, in VALUE
CELL, GRID_CELL, UNDER = 36, 30, 18
LARGEST_GRID = 12
NODE, NODE_ROWS, NODE_COLUMNS = 34, 5, 14


class Drawing(ABC):
    width: float
    height: float

    def __init__(self, figure: Figure, figures: Figures, room: float) -> None:
        self.figure, self.figures, self.memory = figure, figures, figures.memory
        self.links: list[tuple[Point, Figure]] = []  # from a cell to the list that it holds
        self.measure(room)

    @abstractmethod
    def measure(self, room: float) -> None:
        """Set its size, within this width if it can."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def words(self, value: Value, most: int) -> str:
        if self.memory.shape(value) is Shape.OBJECT and self.memory.label(value):
            return printable(self.memory.label(value))[:most]
        return printable(self.memory.text(value, most, ","))

    def cell(
        self, canvas: Canvas, box: Box, text: str, *, is_lit: bool, is_pointed_at: bool
    ) -> None:
        canvas.rounded(box, canvas.mix("cell", "yellow_tint", 0.25) if is_lit else "cell", 6)
        tone = "yellow" if is_lit else "cyan" if is_pointed_at else "line"
        canvas.rounded(box, tone, 6, border=1 if tone == "line" else 2)
        canvas.text(text, box.centre, VALUE, "ink", CENTRE, box.w - 4)


class TextDrawing(Drawing):
    def measure(self, room: float) -> None:
        self._text = printable(self.memory.text(self.figure.value, max(8, int(room / LETTER))))
        self.width, self.height = LETTER * len(self._text), 24

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.text(self._text, box.mid_left, VALUE, "yellow" if self.figure.is_new else "ink")


class RowDrawing(Drawing):
    """A list has its indexes under it, and a dict its keys."""

    def measure(self, room: float) -> None:
        self._cells, old = self._cells_in(self.memory), dict(self._cells_in(self.figures.before))
        shape = self.memory.shape(self.figure.value)
        self._has_keys, self._is_a_dict = shape is not Shape.SET, shape is Shape.DICT
        is_same = self.figure.is_new or not isinstance(self.figure.value, Ref)
        self._lit = {
            key
            for key, item in self._cells
            if not is_same and not (key in old and is_same_value(old[key], item))
        }
        keys = [key for key, _ in self._cells] if self._is_a_dict else []
        items = [item for _, item in self._cells if not self.figures.figure_of(item)]
        letters = max((len(self.words(each, 12)) for each in (*keys, *items)[:80]), default=1)
        self._each = max(CELL, letters * LETTER + 10) + 3
        fit, total = max(1, int(room / self._each) - 1), len(self._cells)
        wanted = [n for n, (key, _) in enumerate(self._cells) if key in self._lit]
        middle = next(iter([*wanted, *self.figure.pointers.values()]), 0)
        if not wanted and not self.figure.pointers and self.memory.has_changed(self.figure.value):
            middle = total  # it is the end that grows
        first = max(0, min(middle - fit // 2, total - fit)) if total > fit + 1 else 0
        self._shown = range(first, min(total, first + fit) if total > fit + 1 else total)
        is_past_the_end = total in self.figure.pointers.values()
        places = len(self._shown) + (len(self._shown) < total or is_past_the_end)
        self.width = self._each * places if total else 52
        self.height = CELL + UNDER * (self._has_keys and total > 0)

    def _cells_in(self, memory: Memory) -> list[tuple[Value, Value]]:
        value = self.figure.value
        if memory.shape(value) in (Shape.DICT, Shape.OBJECT):
            return memory.pairs(value)
        if memory.shape(value) is Shape.SET:
            return [(item, item) for item in sorted(memory.items(value), key=repr)]
        return list(enumerate(value if isinstance(value, str) else memory.items(value)))

    def draw(self, canvas: Canvas, box: Box) -> None:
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
            target = self.figures.figure_of(item)
            text = "" if target else self.words(item, 12)
            self.cell(canvas, cell, text, is_lit=key in self._lit, is_pointed_at=bool(names))
            if target:
                self.links.append((cell.centre, target))
            if names and not self._is_a_dict:
                canvas.text(",".join(names), under, TINY, "cyan", CENTRE, self._each + 8)
            elif self._has_keys:
                canvas.text(self.words(key, 12), under, TINY, "dim", CENTRE, self._each)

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
        for row in rows:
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


class TreeDrawing(Drawing):
    """As many rows as fit, round the node that a variable names."""

    def measure(self, room: float) -> None:
        self._across = NODE + 34
        way = self._way_to(next(iter(self.figure.tags)))
        way = way[max(0, len(way) + 1 - NODE_ROWS) :]
        self._columns = int(min(NODE_COLUMNS, max(3, room / self._across)))
        trees = (self._lay_out(way, open_rows) for open_rows in reversed(range(NODE_ROWS)))
        self._root = next((t for t in trees if t.width <= self._columns), self._lay_out(way, 0))
        self.width = self._across * self._root.width + 30
        self.height = (NODE + 14) * (self._root.bottom + 1) - 10

    def _way_to(self, wanted: Ref) -> list[Ref]:
        """The nodes from the root to this one, or only the root if it is not found soon."""
        ways = [[self.figure.value]]
        for way in ways:
            if way[-1] == wanted:
                return way
            if len(ways) <= 600:
                ways += ([*way, child] for child in branches_of(self.memory, way[-1]))
        return ways[0]

    def _lay_out(self, way: list[Ref], open_rows: int) -> Node[Ref | int]:
        """Nodes on the way or in the open rows show their children. A number counts the rest."""
        tree = TreeBuilder[Ref | int](Node(way[0], 0, 0, 0))

        def add_children(parent: Ref, depth: int) -> None:
            is_on_the_way = depth < len(way) and parent == way[depth]
            is_open = is_on_the_way or (depth < open_rows and tree.columns <= self._columns)
            children = list(branches_of(self.memory, parent)) if is_open else []
            most = max(2, self._columns // 2)
            shown = [
                c for n, c in enumerate(children) if n < most or c in way[depth + 1 : depth + 2]
            ]
            for child in shown:
                tree.enter(child, 0)
                add_children(child, depth + 1)
                tree.leave(0)
            if len(children) > len(shown):
                tree.enter(len(children) - len(shown), 0)
                tree.leave(0)

        add_children(way[0], 0)
        return tree.leave(0)

    def draw(self, canvas: Canvas, box: Box) -> None:
        def centre_of(node: Node[Ref | int]) -> Point:
            x = box.x + (node.x - 0.5) * self._across + NODE / 2 + 4
            return x, box.y + node.depth * (NODE + 14) + NODE / 2

        nodes = [self._root]
        for parent in nodes:
            nodes += parent.children
            for child in parent.children:
                canvas.line(centre_of(parent), centre_of(child), "grid", 1.5)
        for each in nodes:
            node, centre = each.value, centre_of(each)
            canvas.disc(centre, NODE / 2, "cell")
            if not isinstance(node, Ref):
                canvas.text(f"+{node}", centre, TINY, "dim", CENTRE)
                continue
            names = self.figure.tags.get(node, [])
            canvas.disc(centre, NODE / 2, "cyan" if names else "grid", border=2.5 if names else 1.5)
            label = printable(self.memory.label(node).strip("'"))[:6]
            canvas.text(label, centre, VALUE, "ink", CENTRE, NODE - 6)
            beside = centre[0] + NODE / 2 + 3, centre[1] - 8
            canvas.text(",".join(names), beside, TINY, "cyan", fit=self._across - NODE + 12)
