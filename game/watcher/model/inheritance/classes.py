"""The classes of a program, as its text defines them."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from functools import cached_property

from game.watcher.model.source import Definition, Source, name_called

INIT = "__init__"


class SourceClass:
    """One `class` statement. Its `parents` are those of its bases that the program defines."""

    def __init__(self, source: Source, node: ast.ClassDef) -> None:
        self.source, self.node, self.name = source, node, node.name
        self.bases = [name for name in map(_last_name, node.bases) if name != "object"]
        self.parents: list[SourceClass] = []
        self.children: list[SourceClass] = []
        self.methods = {each.name: each for each in node.body if isinstance(each, Definition)}
        assignments = (each for each in node.body if isinstance(each, ast.Assign | ast.AnnAssign))
        self.values = {
            name.id: name
            for each in assignments
            for name in ast.walk(each)
            if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)
        }

    @cached_property
    def ancestors(self) -> list["SourceClass"]:
        """The nearest first."""
        found = list(self.parents)
        for each in found:
            found += (parent for parent in each.parents if parent not in found)
        return found

    @cached_property
    def family(self) -> list["SourceClass"]:
        """Itself and its descendants."""
        found = [self]
        for each in found:
            found += (child for child in each.children if child not in found)
        return found

    @cached_property
    def attributes_used(self) -> set[str]:
        """Each name after a dot, in itself and its descendants."""
        return {node.attr for node in self._family_nodes if isinstance(node, ast.Attribute)}

    @cached_property
    def names_used(self) -> set[str]:
        """Each plain name, in itself and its descendants."""
        return {node.id for node in self._family_nodes if isinstance(node, ast.Name)}

    @cached_property
    def init_calls(self) -> list[ast.Call]:
        """Each call of an `__init__`, in itself and its descendants."""
        return [x for x in self._family_nodes if isinstance(x, ast.Call) and name_called(x) == INIT]

    @cached_property
    def _family_nodes(self) -> list[ast.AST]:
        return [node for each in self.family for node in ast.walk(each.node)]

    @cached_property
    def names(self) -> set[str]:
        """All that an object of it has."""
        own = *self.methods, *self.values, *self.set_by_init
        return {*own, *self.inherited, *self.set_by_ancestors}

    @cached_property
    def left_to_children(self) -> set[str]:
        """The names that it uses through `self`, but does not have."""
        return {each.attr for each in attributes_in(self.node, "self")} - self.names

    @cached_property
    def library_bases(self) -> list[str]:
        """The classes that it inherits from, and that the program does not define."""
        own = {each.name for each in self.ancestors}
        return [name for each in (self, *self.ancestors) for name in each.bases if name not in own]

    @cached_property
    def inherited(self) -> dict[str, str]:
        """Each name that it inherits, with the nearest class that has it."""
        found = {
            name: base
            for base in reversed(self.library_bases)
            for name in vars(getattr(builtins, base, object))
            if hasattr(builtins, base)
        }
        for each in reversed(self.ancestors):
            found |= dict.fromkeys([*each.methods, *each.values], each.name)
        return found

    @property
    def is_a_dataclass(self) -> bool:
        decorators = (getattr(each, "func", each) for each in self.node.decorator_list)
        return "dataclass" in map(_last_name, decorators)

    @cached_property
    def init_parameters(self) -> list[str] | None:
        """Those of its own `__init__`, after `self`. It is None if it has no `__init__`."""
        if INIT in self.methods:
            return parameters_of(self.methods[INIT])
        fields = [name for each in (*self.ancestors[::-1], self) for name in each.values]
        return fields if self.is_a_dataclass else None

    @cached_property
    def set_by_init(self) -> list[str]:
        """The attributes that its own `__init__` sets, directly or in a method that it calls."""
        if INIT not in self.methods:
            return list(self.values) if self.is_a_dataclass else []
        called = {INIT, *map(name_called, ast.walk(self.methods[INIT]))}
        methods = (method for name, method in self.methods.items() if name in called)
        return [*dict.fromkeys(store.attr for method in methods for store in stores_in(method))]

    @cached_property
    def set_by_ancestors(self) -> list[str]:
        return [*dict.fromkeys(name for each in self.ancestors for name in each.set_by_init)]

    def inherited_parameters(self, name: str) -> list[str]:
        """Those of the nearest ancestor's method of this name, if the program defines one."""
        methods = (each.methods[name] for each in self.ancestors if name in each.methods)
        return next(map(parameters_of, methods), [])

    def parent_calls(self, method: Definition) -> list[ast.Call]:
        """The calls in a method that go through `super`, or that name an ancestor."""
        owners = {"super", *(each.name for each in self.ancestors), *self.library_bases}
        return [
            node
            for node in ast.walk(method)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
            if (name_called(node.func.value) or _last_name(node.func.value)) in owners
        ]


def read_classes(sources: Iterable[Source]) -> list[SourceClass]:
    """A parent is the latest class of that name above its child, or else one in another file."""
    nodes = ((source, node) for source in dict.fromkeys(sources) for node in ast.walk(source.tree))
    classes = [
        SourceClass(source, node) for source, node in nodes if isinstance(node, ast.ClassDef)
    ]
    for child in classes:
        visible = {each.name: each for each in classes_seen_by(child, classes)}
        for parent in (visible[name] for name in child.bases if name in visible):
            child.parents.append(parent)
            parent.children.append(child)
    return classes


def classes_seen_by(child: SourceClass, classes: list[SourceClass]) -> list[SourceClass]:
    """Return those that it could name as a parent."""
    above = [c for c in classes if c.source == child.source and c.node.lineno < child.node.lineno]
    return [*(each for each in classes if each.source != child.source), *above]


def _last_name(node: ast.expr) -> str:
    """`Shape` for `Shape`, `shapes.Shape` and `Shape[int]`."""
    node = node.value if isinstance(node, ast.Subscript) else node
    return getattr(node, "id", "") or getattr(node, "attr", "")


def parameters_of(method: Definition) -> list[str]:
    """Return those after `self`."""
    return [each.arg for each in (*method.args.posonlyargs, *method.args.args)][1:]


def self_of(method: Definition) -> str:
    """Return what a method calls its object, which is nearly always `self`."""
    return next((each.arg for each in (*method.args.posonlyargs, *method.args.args)), "")


def attributes_in(node: ast.AST, owner: str) -> Iterator[ast.Attribute]:
    """Yield each `owner.something`."""
    for each in ast.walk(node):
        if isinstance(each, ast.Attribute) and getattr(each.value, "id", None) == owner:
            yield each


def stores_in(method: Definition) -> list[ast.Attribute]:
    """Return each `self.something` that a method gives a value to."""
    return [x for x in attributes_in(method, self_of(method)) if isinstance(x.ctx, ast.Store)]
