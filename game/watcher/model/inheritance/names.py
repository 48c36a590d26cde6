"""Mistakes in the names of a subclass: of its parent, of an override, or of an attribute."""

import ast
import builtins
import re
from collections.abc import Iterator
from functools import partial

from game.engine.model.spelling import find_name_meant, is_surely_misspelt
from game.engine.model.words import listing
from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Editor, Replacement
from game.watcher.model.inheritance.classes import (
    INIT,
    SourceClass,
    classes_seen_by,
    parameters_of,
    stores_in,
)
from game.watcher.model.inheritance.mistake import (
    Failure,
    Mistake,
    has_wrong_arguments,
    lacks_attribute,
)
from game.watcher.model.source import Definition, name_called

# Python calls these by itself, so one can be misspelt in a class that has no parent.
SPECIAL_METHODS = ("__init__", "__str__", "__repr__", "__eq__", "__hash__", "__len__", "__iter__")
MOST_PARENTS_TRIED = 6
DEF_HEAD, CLASS_HEAD = r"(?:async\s+)?def\s+(\w+)", r"class\s+\w+(\s*(?:\([\w.,\s]*\))?)\s*:"


def find_mistakes_in_names(
    editor: Editor, owner: SourceClass, classes: list[SourceClass]
) -> Iterator[Mistake]:
    yield from _misspellings(editor, owner, classes)
    yield from _hidden_methods(editor, owner)
    yield from _other_parents(editor, owner, classes_seen_by(owner, classes))


def _replace_in_head(editor: Editor, node: ast.stmt, pattern: str, new: str) -> list[Replacement]:
    """Replace the group of a pattern that matches the start of a `def` or a `class`."""
    match = re.compile(pattern).match(editor.source.text, editor.span(node)[0])
    return [Replacement(*match.span(1), new)] if match else []


def _rename_attribute(editor: Editor, node: ast.Attribute, new: str) -> Replacement:
    end = editor.span(node)[1]
    return Replacement(end - len(node.attr), end, new)


def _misspellings(
    editor: Editor, owner: SourceClass, classes: list[SourceClass]
) -> Iterator[Mistake]:
    own = owner.methods | owner.values
    unwritten = [name for name in (*SPECIAL_METHODS, *owner.inherited) if name not in own]
    for name in (each for each in own if each not in (*owner.inherited, *SPECIAL_METHODS)):
        if meant := find_name_meant(name, unwritten):
            trees = dict.fromkeys(each.source.tree for each in classes)
            nodes = (node for tree in trees for node in ast.walk(tree))
            uses = [x for x in nodes if isinstance(x, ast.Attribute) and x.attr == name]
            yield _misspelling(editor, owner, name, meant, uses)


def _misspelling(
    editor: Editor, owner: SourceClass, name: str, meant: str, uses: list[ast.Attribute]
) -> Mistake:
    method, parent = owner.methods.get(name), owner.inherited.get(meant)
    node: Definition | ast.Name = method or owner.values[name]
    inside = [use for use in ast.walk(node) if isinstance(use, ast.Attribute) and use.attr == name]
    if method:
        head = _replace_in_head(editor, method, DEF_HEAD, meant)
    else:
        head = [editor.replacing(node, meant)]
    repair = [*head, *(_rename_attribute(editor, use, meant) for use in inside)]
    is_unused = len(uses) == len(inside)
    stored = [each.attr for each in stores_in(method)] if method else []
    said = f"Python looks for {meant}, letter for letter, and {owner.name} has only {name}."
    said += f" So it uses {parent}’s." if parent else " So that never runs."

    def is_its_sign(failure: Failure) -> bool:
        if meant == INIT:
            is_made = any(f"{each.name}(" in failure.code + failure.text for each in owner.family)
            is_refused = has_wrong_arguments(failure, INIT) or "takes no arguments" in failure.text
            return (is_made and is_refused) or lacks_attribute(failure, owner, stored)
        return bool(re.search(rf"abstract class {owner.name} .*\b{meant}\b", failure.text))

    return Mistake(
        Bug.MISSPELT_INIT if meant == INIT else Bug.MISSPELT_OVERRIDE,
        owner,
        node.lineno,
        said,
        [repair],
        lambda failure: is_unused and is_its_sign(failure),
        meant if is_unused and _leaves_no_doubt(owner, name, meant) else "",
    )


def _leaves_no_doubt(owner: SourceClass, name: str, meant: str) -> bool:
    """Whether a name that is never used can only be a slip, and no spare helper."""
    method, underscores = owner.methods.get(name), len(name) - len(name.strip("_"))
    if not is_surely_misspelt(name, meant):
        return False
    if meant == INIT and method:
        if INIT in map(name_called, owner.parent_calls(method)):
            return True
        return underscores > 1 and bool(stores_in(method) or parameters_of(method))
    if meant.startswith("__"):
        return underscores > 1
    return underscores == len(meant) - len(meant.strip("_"))


def _hidden_methods(editor: Editor, owner: SourceClass) -> Iterator[Mistake]:
    """The line is the store, or else the method, whichever is in this class."""
    line_of = {
        store.attr: store.lineno
        for method in reversed(owner.methods.values())
        for store in reversed(stores_in(method))
    }
    for name in (name for name in owner.set_by_ancestors if name in owner.methods):
        line_of.setdefault(name, owner.methods[name].lineno)
    related = (each for each in (*owner.ancestors, *owner.family) if each.source == owner.source)
    nodes = [node for each in related for node in ast.walk(each.node)]
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    for name, line in line_of.items():
        if not (home := _class_with_method(owner, name)):
            continue
        uses = [x for x in nodes if isinstance(x, ast.Attribute) and x.attr == name]
        others = (each for each in (*owner.set_by_init, *owner.set_by_ancestors) if each != name)
        repairs = [
            [_rename_attribute(editor, use, new) for use in uses if use not in called]
            for new in (f"_{name}", *others)
        ]
        said = (
            f"The object has an attribute called {name}, and Python looks in the object before its "
            f"class. So it finds that value, and not the method {home}.{name}."
        )

        def is_its_sign(failure: Failure, name: str = name) -> bool:
            return "object is not callable" in failure.text and f".{name}(" in failure.code

        yield Mistake(Bug.HIDDEN_METHOD, owner, line, said, repairs, is_its_sign)


def _class_with_method(owner: SourceClass, name: str) -> str:
    """Return the nearest class that has such a method. A property is none, since it can be set."""
    for each in (owner, *owner.ancestors):
        if name in each.methods or name in each.values:
            is_plain = name in each.methods and not each.methods[name].decorator_list
            return each.name if is_plain else ""
    base = owner.inherited.get(name, "")
    return base if callable(getattr(getattr(builtins, base, None), name, None)) else ""


def _other_parents(
    editor: Editor, owner: SourceClass, others: list[SourceClass]
) -> Iterator[Mistake]:
    """A class may lack its parent or a second one, or have its grandparent in place of it."""
    others = [each for each in others if each not in owner.ancestors]
    hints = {each: _count_shared_names(owner, each) for each in others}
    ranked = sorted(others, key=lambda each: (-hints[each], len(each.ancestors)))
    bases = [ast.unparse(each) for each in owner.node.bases if ast.unparse(each) != "object"]
    for parent in ranked[:MOST_PARENTS_TRIED]:
        has = f"names only {listing(owner.bases)}" if bases else "names no parent"
        said = f"{owner.name} {has}, so it inherits nothing from {parent.name}."
        if owner.parents and set(owner.parents) <= set(parent.ancestors):
            bug, lists = Bug.WRONG_PARENT, [[parent.name]]
        elif not bases or hints[parent] or parent.children:
            bug, lists = Bug.MISSING_PARENT, [[*bases, parent.name], [parent.name, *bases]]
        else:
            continue
        heads = dict.fromkeys(f"({', '.join(names)})" for names in lists)
        repairs = [_replace_in_head(editor, owner.node, CLASS_HEAD, head) for head in heads]
        sign = partial(_shows_no_parent, owner, parent)
        weight = hints[parent] * (1 if bases else 10)  # a first parent is likelier to be missing
        yield Mistake(bug, owner, owner.node.lineno, said, repairs, sign, hints=weight)


def _count_shared_names(owner: SourceClass, parent: SourceClass) -> int:
    """Count the parent's names that the class and its children override, use or pass up."""
    passed = {ast.unparse(each) for call in owner.init_calls for each in call.args}
    are_its_own = bool(passed) and passed <= {"self", *(parent.init_parameters or ())}
    fits = are_its_own and INIT not in owner.inherited
    is_named = parent.name in owner.names_used and owner.init_calls
    has = {*owner.set_by_init, *owner.inherited, *owner.set_by_ancestors, *SPECIAL_METHODS}
    shared = (owner.attributes_used | owner.methods.keys()) & parent.names
    shared |= parent.left_to_children & owner.methods.keys()
    return len(shared - has) + (2 if fits else 0) + (1 if is_named else 0)


def _shows_no_parent(owner: SourceClass, parent: SourceClass, failure: Failure) -> bool:
    is_inside = owner.node.lineno <= failure.line <= (owner.node.end_lineno or 0)
    if is_inside and re.search(r"object\.__init__\(\) takes|'super' object has no", failure.text):
        return not owner.bases or _count_shared_names(owner, parent) > 0
    if owner.bases:  # it may only be missing a method, which some other class happens to have
        return False
    if any(f"TypeError: {each.name}() takes no arguments" in failure.text for each in owner.family):
        return bool(parent.init_parameters) and _count_shared_names(owner, parent) > 0
    # A class that only holds another, as a list does its nodes, shares no method with it.
    overrides = (owner.methods.keys() & parent.names) - set(SPECIAL_METHODS)
    calls_up = any(name_called(node) == INIT for node in ast.walk(owner.node))
    is_a_child = overrides or calls_up or (is_inside and "self." in failure.code)
    return bool(is_a_child) and lacks_attribute(failure, owner, parent.names)
