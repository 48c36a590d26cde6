"""How each variable of a call is pictured: as a row of cells, a grid, a tree, or text."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from game.watcher.model.recording import Call, Function, ProgramRecording
from game.watcher.model.values import Memory, Ref, Shape, Value, is_same_value

MOST_NODES = 400


class Depiction(Enum):
    TEXT = auto()
    ROW = auto()
    GRID = auto()
    TREE = auto()


@dataclass
class Figure:
    """Two names for one container share one figure."""

    names: list[str]
    value: Value
    depiction: Depiction
    is_new: bool = False  # one of its names has just been given it
    pointers: dict[str, int] = field(default_factory=dict)  # variables that are indexes into it
    column_pointers: dict[str, int] = field(default_factory=dict)
    tags: dict[Ref, list[str]] = field(default_factory=dict)  # the names of a tree's nodes


def branches_of(memory: Memory, node: Value) -> list[Ref]:
    """The objects that an object holds, if they have the same attribute that holds them."""
    found = []
    for name, value in memory.attributes(node).items():
        held = memory.items(value) if memory.shape(value) is not Shape.OBJECT else (value,)
        if name.strip("_") not in ("parent", "prev", "previous"):
            found += [each for each in held if name in memory.attributes(each)]
    return found


def tree_types(recording: ProgramRecording) -> set[str]:
    memory = recording.memory(len(recording))
    objects = (Ref(n) for n, each in enumerate(recording.containers) if each.shape is Shape.OBJECT)
    nodes = [node for node in islice(objects, MOST_NODES) if branches_of(memory, node)]
    return {memory.type_name(x) for node in nodes for x in (node, *branches_of(memory, node))}


def _nodes_of(memory: Memory, root: Ref) -> set[Ref]:
    nodes = [root]
    for node in islice(nodes, MOST_NODES):
        nodes += branches_of(memory, node)
    return set(nodes)


class Figures:
    def __init__(
        self, recording: ProgramRecording, trees: set[str], call: Call, moment: int
    ) -> None:
        self.recording, self.call, self._trees = recording, call, trees
        self.memory, self.before = recording.memory(moment), recording.memory(moment - 1)
        variables = recording.variables(call, moment)
        earlier = recording.variables(call, moment - 1) if moment > call.began else variables
        self.all: list[Figure] = []
        for name, value in self._opened(variables, depth=2):
            figure = self._add(name, value)
            is_as_before = name in earlier and is_same_value(earlier[name], value)
            figure.is_new |= name in variables and not is_as_before
        for figure in [*self.all]:
            self._point_into(figure, variables)
            items = (
                Counter(self.memory.items(figure.value))
                if figure.depiction is Depiction.ROW
                else {}
            )
            for item, times in items.items():
                if times > 1 and self.memory.shape(item) and not self.figure_of(item):
                    self._add("", item)

    def figure_of(self, value: Value) -> Figure | None:
        is_a_container = isinstance(value, Ref)
        return next((each for each in self.all if is_a_container and each.value == value), None)

    def _is_a_tree(self, value: Value) -> bool:
        return isinstance(value, Ref) and self.memory.type_name(value) in self._trees

    def _opened(self, variables: Mapping[str, Value], depth: int) -> Iterator[tuple[str, Value]]:
        """An object that is no tree is shown as its attributes."""
        for name, value in variables.items():
            attributes = self.memory.attributes(value)
            if attributes and depth and not self._is_a_tree(value):
                yield from self._opened(
                    {f"{name}.{a}": x for a, x in attributes.items()}, depth - 1
                )
            else:
                yield name, value

    def _add(self, name: str, value: Value) -> Figure:
        is_a_tree = self._is_a_tree(value)
        shown = self._root_above(value) if is_a_tree else value
        if not (figure := self.figure_of(shown)):
            self.all.append(
                figure := Figure([], shown, Depiction.TREE if is_a_tree else self._depiction(value))
            )
        (figure.tags.setdefault(value, []) if is_a_tree else figure.names).append(name)
        return figure

    def _root_above(self, node: Ref) -> Ref:
        """The largest tree round this node that a waiting call knows."""
        calls = [self.call, *islice(self.recording.ancestors(self.call), 30)]
        known = (self.recording.variables(call, self.memory.moment) for call in calls)
        roots = {value for each in known for value in each.values() if self._is_a_tree(value)}
        trees = {root: _nodes_of(self.memory, root) for root in roots}
        return max(
            (r for r in trees if node in trees[r]), key=lambda r: len(trees[r]), default=node
        )

    def _depiction(self, value: Value) -> Depiction:
        memory, items = self.memory, self.memory.items(value)
        if isinstance(value, str):
            return (
                Depiction.ROW if 1 < len(value) < 24 and self._is_indexed(value) else Depiction.TEXT
            )
        if memory.shape(value) in (None, Shape.OBJECT) and len(memory.text(value, 99)) < 20:
            return Depiction.TEXT
        rows = [row if isinstance(row, str) else memory.items(row) for row in items]
        is_even = len(rows) > 1 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        if not (memory.is_sequence(value) and is_even):
            return Depiction.ROW if isinstance(value, Ref | tuple) else Depiction.TEXT
        lists = [row for row in items if isinstance(row, Ref)]
        are_lists = len(set(lists)) == len(items) and all(map(memory.is_sequence, lists))
        return Depiction.GRID if are_lists or (not lists and len(rows[0]) > 2) else Depiction.ROW

    def _is_indexed(self, text: str) -> bool:
        variables = self.recording.variables(self.call, self.memory.moment)
        return any(variables.get(name) == text for name, _, _ in _indexing(self.call.function))

    def _point_into(self, figure: Figure, variables: Mapping[str, Value]) -> None:
        for name, level, index in _indexing(self.call.function):
            if name in figure.names and type(variables.get(index)) is int:
                (figure.column_pointers if level else figure.pointers)[index] = variables[index]


@lru_cache(64)
def _indexing(function: Function) -> list[tuple[str, int, str]]:
    """For each `a[i]` or `a[…][i]` in its code: "a", 0 or 1, and "i"."""
    found = []
    for node in ast.walk(function.source.definition(function.line) or ast.Pass()):
        if isinstance(node, ast.Subscript):
            is_second = isinstance(node.value, ast.Subscript)
            owner = ast.unparse(getattr(node.value, "value", node) if is_second else node.value)
            parts = [
                node.slice,
                *(getattr(node.slice, x, None) for x in ("lower", "upper", "left")),
            ]
            found += [(owner, int(is_second), x.id) for x in parts if isinstance(x, ast.Name)]
    return found
