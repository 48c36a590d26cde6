"""Chooses which drawings show the data of a call.

A `Figure` describes one drawing. Each list, set, dict or object is drawn only once, and other
drawings point to it with arrows.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from game.watcher.model.object_graph import NodeLinks, ObjectGraph
from game.watcher.model.recording import Call, Function, ProgramRecording
from game.watcher.model.run import RESULT
from game.watcher.model.values import Memory, Ref, Value, is_same_value

MAX_CONTAINERS, MAX_CALLERS = 200, 60
LONGEST_SMALL_VALUE = 24  # a tuple whose text has more characters than this gets its own drawing


class Depiction(Enum):
    """The kinds of drawing. `DRAWINGS` in `ui/data.py` has the class that draws each kind."""

    ROW = auto()
    GRID = auto()
    GRAPH = auto()  # one drawing for all the linked objects, such as the nodes of a tree


@dataclass
class Figure:
    """One value to draw, with the names of all the variables that hold the value."""

    names: list[str]
    value: Value
    depiction: Depiction
    is_new: bool = False  # True if the value has just been assigned to one of the names
    # The variables that are used as indexes, with their values: {"i": 2} for `a[i]` when i is 2.
    pointers: dict[str, int] = field(default_factory=dict)
    # The variables that choose a column of a grid, like `j` in `grid[i][j]`, with their values.
    column_pointers: dict[str, int] = field(default_factory=dict)


def is_small(memory: Memory, value: Value) -> bool:
    """Return whether `value` is short enough to write in the call stack, and needs no drawing."""
    if isinstance(value, tuple):
        is_short = len(memory.text(value, LONGEST_SMALL_VALUE + 1)) <= LONGEST_SMALL_VALUE
        return is_short and not any(_find_containers(memory, value))
    return not isinstance(value, Ref)


def _find_containers(memory: Memory, value: Value) -> Iterator[Ref]:
    """Yield the lists, sets, dicts and objects that `value` holds, directly or inside tuples."""
    for item in memory.items(value):
        if isinstance(item, Ref):
            yield item
        elif isinstance(item, tuple):
            yield from _find_containers(memory, item)


class Figures:
    """All the drawings for a set of variables. Items that differ from `before` are highlighted.

    `context` has the values of the callers' variables, so that a node is drawn with its whole tree.
    The nodes of a linked list are drawn in the order that they had in `earlier`.
    """

    def __init__(
        self,
        links: NodeLinks,
        variables: Mapping[str, Value],
        memory: Memory,
        before: Memory,
        context: Iterable[Value] = (),
        earlier: Memory | None = None,
    ) -> None:
        self.memory, self.before, self._links = memory, before, links
        self.all: list[Figure] = []
        self.tags: dict[Ref, list[str]] = {}  # for each node, the variables that hold the node
        self._variables = dict(variables)
        self.holders = self._count_holders()
        for name, value in variables.items():
            if self._is_a_node(value):
                self.tags.setdefault(value, []).append(name)
            elif not is_small(memory, value):
                self._add(name, value)
        self._merge_rows_into_grids()
        for figure in islice(self.all, MAX_CONTAINERS):
            self._add_inner_figures(figure)
        roots = [*filter(self._is_a_node, self.holders)]
        outer = [*filter(self._is_a_node, context)] if roots else []
        self.graph = ObjectGraph(links, memory, [*outer, *roots], earlier or memory)
        if roots:
            self.all.append(Figure([], None, Depiction.GRAPH))

    def is_constant(self, figure: Figure) -> bool:
        """Return whether `figure` draws a constant: an unchanged value with a name like `MOVES`."""
        is_in_capitals = bool(figure.names) and all(map(str.isupper, figure.names))
        return is_in_capitals and not self.memory.has_changed(figure.value)

    @classmethod
    def from_call(
        cls, recording: ProgramRecording, links: NodeLinks, call: Call, moment: int
    ) -> "Figures":
        memory, variables = recording.memory(moment), recording.variables(call, moment)
        if call.ended == moment and links.is_a_node(memory, call.result):
            variables[RESULT] = call.result
        callers = list(islice(recording.ancestors(call), MAX_CALLERS))[::-1]
        context = (x for each in callers for x in recording.variables(each, moment).values())
        first = next(each for each in (*callers, call) if each.function is call.function)
        earlier = recording.memory(first.began if first.function.parameters else moment)
        figures = cls(links, variables, memory, recording.memory(moment - 1), context, earlier)
        figures._add_pointers(call.function)
        old = recording.variables(call, moment - 1) if moment > call.began else variables
        new = {name for name, x in variables.items() if not is_same_value(old.get(name), x)}
        for figure in figures.all:
            figure.is_new = not new.isdisjoint(figure.names)
        return figures

    def _is_a_node(self, value: Value) -> bool:
        return isinstance(value, Ref) and self._links.is_a_node(self.memory, value)

    def _count_holders(self) -> Counter[Ref]:
        """Count the references to each list or other object that the variables can reach."""
        holders = Counter[Ref]()
        queue = list(_find_containers(self.memory, tuple(self._variables.values())))
        for container in queue:
            holders[container] += 1
            is_new = holders[container] == 1 and len(holders) < MAX_CONTAINERS
            if is_new and not self._is_a_node(container):
                queue += _find_containers(self.memory, container)
        return holders

    def _find_figure(self, value: Value) -> Figure | None:
        if not isinstance(value, Ref | tuple):
            return None
        return next((each for each in self.all if each.value == value), None)

    def is_drawn(self, value: Value) -> bool:
        """Return whether `value` appears in a drawing, so that an arrow can point to it."""
        figure = self._find_figure(value) or self._find_grid_with(value)
        return figure is not None or self._is_a_node(value)

    def _find_grid_with(self, row: Value) -> Figure | None:
        """Return the drawing of the grid that has the list `row` as one of its rows, if any."""
        grids = (each for each in self.all if each.depiction is Depiction.GRID)
        is_a_list = isinstance(row, Ref)
        return next((g for g in grids if is_a_list and row in self.memory.items(g.value)), None)

    def _add(self, name: str, value: Value) -> None:
        if not (figure := self._find_figure(value)):
            self.all.append(figure := Figure([], value, self._choose_depiction(value)))
        figure.names += filter(None, [name])

    def _merge_rows_into_grids(self) -> None:
        """If a variable holds a row of a grid, point to that row and do not draw the row again."""
        for figure in [*self.all]:
            if grid := self._find_grid_with(figure.value):
                index = self.memory.items(grid.value).index(figure.value)
                grid.pointers |= dict.fromkeys(figure.names, index)
                self.all.remove(figure)

    def _add_inner_figures(self, figure: Figure) -> None:
        memory, owner = self.memory, next(iter(figure.names), "")
        if figure.depiction is Depiction.GRID:
            return
        for name, value in memory.attributes(figure.value).items():
            if not (is_small(memory, value) or self._is_a_node(value)):
                self._add(f"{owner}.{name}", value)
        for item in memory.items(figure.value):
            if not self.is_drawn(item) and self._is_figure_needed(item, depth=4):
                self._add("", item)

    def _is_figure_needed(self, value: Value, depth: int) -> bool:
        """Return whether `value` is or contains a node, or an object that is stored in two places.

        Such a value needs its own drawing, because plain text cannot show references.
        """
        if isinstance(value, Ref) and (self.holders[value] > 1 or self._is_a_node(value)):
            return True
        inner = _find_containers(self.memory, value) if depth else ()
        return any(self._is_figure_needed(each, depth - 1) for each in inner)

    def _choose_depiction(self, value: Value) -> Depiction:
        memory, items = self.memory, self.memory.items(value)
        rows = [row if isinstance(row, str) else memory.items(row) for row in items]
        is_rectangular = len(rows) > 1 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        if not (memory.is_sequence(value) and is_rectangular):
            return Depiction.ROW
        lists = [row for row in items if isinstance(row, Ref)]
        are_lists = len(set(lists)) == len(items) and all(map(memory.is_sequence, lists))
        is_flat = not any(isinstance(cell, Ref) for row in rows for cell in row)
        is_a_grid = are_lists or (not lists and len(rows[0]) > 2)
        return Depiction.GRID if is_a_grid and is_flat else Depiction.ROW

    def _add_pointers(self, function: Function) -> None:
        """Mark the cells that the index variables of `function` point to, such as `i` in `a[i]`.

        If the function uses an index on a string, as in `word[i]`, draw that string too.
        """
        values = dict(self._variables)
        for name, value in self._variables.items():
            values |= {f"{name}.{key}": x for key, x in self.memory.attributes(value).items()}
        for name, level, index in _find_index_uses(function):
            if type(values.get(index)) is not int:
                continue
            is_drawn = any(name in figure.names for figure in self.all)
            if isinstance(text := values.get(name), str) and text and not is_drawn:
                self.all.append(Figure([name], text, Depiction.ROW))
            for figure in (each for each in self.all if name in each.names):
                pointers = figure.column_pointers if level else figure.pointers
                pointers[index.rpartition(".")[2]] = values[index]


@lru_cache(64)
def _find_index_uses(function: Function) -> list[tuple[str, int, str]]:
    """Return (list name, level, index name) for each use of `[…]` in `function` or its class.

    For example, `a[i]` gives ("a", 0, "i"), and `a[…][j]` gives ("a", 1, "j").
    """
    source, found = function.source, []
    scope: ast.AST = source.definition(function.line) or ast.Pass()
    classes = (node for node in source.tree.body if isinstance(node, ast.ClassDef))
    owner_class = next((each for each in classes if scope in each.body), ast.Pass())
    for node in (*ast.walk(scope), *ast.walk(owner_class)):
        if isinstance(node, ast.Subscript):
            is_second = isinstance(node.value, ast.Subscript)
            owner = ast.unparse(getattr(node.value, "value", node) if is_second else node.value)
            parts = [
                node.slice,
                *(getattr(node.slice, x, None) for x in ("lower", "upper", "left")),
            ]
            indexes = (ast.unparse(x) for x in parts if isinstance(x, ast.Name | ast.Attribute))
            found += [(owner, 1 if is_second else 0, index) for index in indexes]
    return found
