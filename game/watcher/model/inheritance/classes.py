"""The classes of a student's program, read from its source code without running it."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from functools import cached_property

from game.watcher.model.source import Definition, Source, name_called

INIT = "__init__"


class SourceClass:
    """One `class` statement. `parents` holds only the base classes that the program defines."""

    def __init__(self, source: Source, node: ast.ClassDef) -> None:
        self.source, self.node, self.name = source, node, node.name
        self.bases = [name for name in map(_get_last_name, node.bases) if name != "object"]
        self.parents: list[SourceClass] = []
        self.children: list[SourceClass] = []
        self.methods = {each.name: each for each in node.body if isinstance(each, Definition)}
        assignments = (each for each in node.body if isinstance(each, ast.Assign | ast.AnnAssign))
        self.values = {  # the class attributes that are not methods, by name
            name.id: name
            for each in assignments
            for name in ast.walk(each)
            if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)
        }

    @cached_property
    def ancestors(self) -> list["SourceClass"]:
        """The classes in the program that this class inherits from, nearest first."""
        found = list(self.parents)
        for each in found:
            found += (parent for parent in each.parents if parent not in found)
        return found

    @cached_property
    def family(self) -> list["SourceClass"]:
        """This class and all the classes that inherit from it."""
        found = [self]
        for each in found:
            found += (child for child in each.children if child not in found)
        return found

    @cached_property
    def attributes_used(self) -> set[str]:
        """Every name that follows a dot in this class or its subclasses."""
        return {node.attr for node in self._family_nodes if isinstance(node, ast.Attribute)}

    @cached_property
    def names_used(self) -> set[str]:
        """Every variable, function or class name used in this class or its subclasses."""
        return {node.id for node in self._family_nodes if isinstance(node, ast.Name)}

    @cached_property
    def init_calls(self) -> list[ast.Call]:
        """Every call of an `__init__` in this class or its subclasses."""
        return [x for x in self._family_nodes if isinstance(x, ast.Call) and name_called(x) == INIT]

    @cached_property
    def _family_nodes(self) -> list[ast.AST]:
        return [node for each in self.family for node in ast.walk(each.node)]

    @cached_property
    def names(self) -> set[str]:
        """The names of all methods and attributes that an object of this class has."""
        own = *self.methods, *self.values, *self.set_by_init
        return {*own, *self.inherited, *self.set_by_ancestors}

    @cached_property
    def undefined_names(self) -> set[str]:
        """The names that this class uses as `self.name`, but does not define or inherit."""
        return {each.attr for each in find_attributes(self.node, "self")} - self.names

    @cached_property
    def library_bases(self) -> list[str]:
        """The names of the inherited classes that the program does not define, such as `list`."""
        own = {each.name for each in self.ancestors}
        return [name for each in (self, *self.ancestors) for name in each.bases if name not in own]

    @cached_property
    def inherited(self) -> dict[str, str]:
        """Each name that this class inherits, with the name of the nearest class that has it."""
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
        return "dataclass" in map(_get_last_name, decorators)

    @cached_property
    def init_parameters(self) -> list[str] | None:
        """The parameters after `self` of this class's own `__init__`. None if there is none."""
        if INIT in self.methods:
            return list_parameters(self.methods[INIT])
        fields = [name for each in (*self.ancestors[::-1], self) for name in each.values]
        return fields if self.is_a_dataclass else None

    @cached_property
    def set_by_init(self) -> list[str]:
        """The attributes that this class's `__init__` sets, directly or in a method it calls."""
        if INIT not in self.methods:
            return list(self.values) if self.is_a_dataclass else []
        called = {INIT, *map(name_called, ast.walk(self.methods[INIT]))}
        methods = (method for name, method in self.methods.items() if name in called)
        return [*dict.fromkeys(store.attr for method in methods for store in find_stores(method))]

    @cached_property
    def set_by_ancestors(self) -> list[str]:
        """The attributes that the `__init__` methods of the ancestors set."""
        return [*dict.fromkeys(name for each in self.ancestors for name in each.set_by_init)]

    def find_inherited_parameters(self, name: str) -> list[str]:
        """Return the parameters of the inherited method `name`, or [] if the program has none."""
        methods = (each.methods[name] for each in self.ancestors if name in each.methods)
        return next(map(list_parameters, methods), [])

    def find_parent_calls(self, method: Definition) -> list[ast.Call]:
        """Return the calls in a method that are like `super().f()` or `Parent.f()`."""
        owners = {"super", *(each.name for each in self.ancestors), *self.library_bases}
        return [
            node
            for node in ast.walk(method)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
            if (name_called(node.func.value) or _get_last_name(node.func.value)) in owners
        ]


def read_classes(sources: Iterable[Source]) -> list[SourceClass]:
    """Return all the classes in the files, with their `parents` and `children` set.

    In `class B(A)`, `A` is the last class with that name above `B`. If there is none, `A` is a
    class in another file.
    """
    nodes = ((source, node) for source in dict.fromkeys(sources) for node in ast.walk(source.tree))
    classes = [
        SourceClass(source, node) for source, node in nodes if isinstance(node, ast.ClassDef)
    ]
    for child in classes:
        visible = {each.name: each for each in list_possible_parents(child, classes)}
        for parent in (visible[name] for name in child.bases if name in visible):
            child.parents.append(parent)
            parent.children.append(child)
    return classes


def list_possible_parents(child: SourceClass, classes: list[SourceClass]) -> list[SourceClass]:
    """Return the classes that `child` could inherit from: those above it or in other files."""
    above = [c for c in classes if c.source == child.source and c.node.lineno < child.node.lineno]
    return [*(each for each in classes if each.source != child.source), *above]


def _get_last_name(node: ast.expr) -> str:
    """Return "Shape" for each of `Shape`, `shapes.Shape` and `Shape[int]`."""
    node = node.value if isinstance(node, ast.Subscript) else node
    return getattr(node, "id", "") or getattr(node, "attr", "")


def list_parameters(method: Definition) -> list[str]:
    """Return the names of a method's positional parameters after `self`."""
    return [each.arg for each in (*method.args.posonlyargs, *method.args.args)][1:]


def get_self_name(method: Definition) -> str:
    """Return the name of a method's first parameter, which is nearly always "self"."""
    return next((each.arg for each in (*method.args.posonlyargs, *method.args.args)), "")


def find_attributes(node: ast.AST, owner: str) -> Iterator[ast.Attribute]:
    """Yield each expression in `node` that is an attribute of the variable named `owner`."""
    for each in ast.walk(node):
        if isinstance(each, ast.Attribute) and getattr(each.value, "id", None) == owner:
            yield each


def find_stores(method: Definition) -> list[ast.Attribute]:
    """Return each `self.something` that a method assigns to."""
    return [
        x for x in find_attributes(method, get_self_name(method)) if isinstance(x.ctx, ast.Store)
    ]
