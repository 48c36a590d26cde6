"""Finds wrong names in a subclass: a wrong parent, a misspelt override, or a hidden method."""

import ast
import builtins
import re
from collections.abc import Iterator
from functools import partial

from game.engine.model.spelling import find_name_meant, is_surely_misspelt
from game.engine.model.words import join_words
from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Editor, Replacement
from game.watcher.model.inheritance.classes import (
    INIT,
    SourceClass,
    find_stores,
    list_parameters,
    list_possible_parents,
)
from game.watcher.model.inheritance.mistake import (
    Failure,
    Mistake,
    has_wrong_arguments,
    is_missing_attribute,
)
from game.watcher.model.source import Definition, contains_line, name_called

# Python calls these methods itself, so a misspelling matters even in a class with no parent.
SPECIAL_METHODS = ("__init__", "__str__", "__repr__", "__eq__", "__hash__", "__len__", "__iter__")
MAX_PARENTS_TRIED = 6
DEF_HEADER, CLASS_HEADER = r"(?:async\s+)?def\s+(\w+)", r"class\s+\w+(\s*(?:\([\w.,\s]*\))?)\s*:"


def find_mistakes_in_names(
    editor: Editor, owner: SourceClass, classes: list[SourceClass]
) -> Iterator[Mistake]:
    yield from _find_misspellings(editor, owner, classes)
    yield from _find_hidden_methods(editor, owner)
    yield from _find_missing_parents(editor, owner, list_possible_parents(owner, classes))


def _replace_in_header(editor: Editor, node: ast.stmt, pattern: str, new: str) -> list[Replacement]:
    """Return a replacement for group 1 of `pattern`, matched at the start of a `def` or `class`."""
    match = re.compile(pattern).match(editor.source.text, editor.span(node)[0])
    return [Replacement(*match.span(1), new)] if match else []


def _rename_attribute(editor: Editor, node: ast.Attribute, new: str) -> Replacement:
    end = editor.span(node)[1]
    return Replacement(end - len(node.attr), end, new)


def _find_misspellings(
    editor: Editor, owner: SourceClass, classes: list[SourceClass]
) -> Iterator[Mistake]:
    """Yield a mistake for each name that is spelt almost like an inherited or special name."""
    own = owner.methods | owner.values
    undefined = [name for name in (*SPECIAL_METHODS, *owner.inherited) if name not in own]
    for name in (each for each in own if each not in (*owner.inherited, *SPECIAL_METHODS)):
        if meant := find_name_meant(name, undefined):
            trees = dict.fromkeys(each.source.tree for each in classes)
            nodes = (node for tree in trees for node in ast.walk(tree))
            uses = [x for x in nodes if isinstance(x, ast.Attribute) and x.attr == name]
            yield _make_misspelling(editor, owner, name, meant, uses)


def _make_misspelling(
    editor: Editor, owner: SourceClass, name: str, meant: str, uses: list[ast.Attribute]
) -> Mistake:
    """Return the mistake of writing `name` for `meant`. `uses` holds every `.name` in the code."""
    method, parent = owner.methods.get(name), owner.inherited.get(meant)
    node: Definition | ast.Name = method or owner.values[name]
    inside = [use for use in ast.walk(node) if isinstance(use, ast.Attribute) and use.attr == name]
    if method:
        header = _replace_in_header(editor, method, DEF_HEADER, meant)
    else:
        header = [editor.replace(node, meant)]
    repair = [*header, *(_rename_attribute(editor, use, meant) for use in inside)]
    is_unused = len(uses) == len(inside)
    stored = [each.attr for each in find_stores(method)] if method else []
    text = f"Python looks for exactly the name {meant}, but {owner.name} has {name}."
    text += f" So it uses {parent}.{meant}." if parent else f" So Python never uses {name}."

    def can_cause(failure: Failure) -> bool:
        if meant == INIT:
            is_constructed = any(
                f"{each.name}(" in failure.code + failure.text for each in owner.family
            )
            is_refused = has_wrong_arguments(failure, INIT) or "takes no arguments" in failure.text
            return (is_constructed and is_refused) or is_missing_attribute(failure, owner, stored)
        return bool(re.search(rf"abstract class {owner.name} .*\b{meant}\b", failure.text))

    return Mistake(
        Bug.MISSPELT_INIT if meant == INIT else Bug.MISSPELT_OVERRIDE,
        owner,
        node.lineno,
        text,
        [repair],
        lambda failure: is_unused and can_cause(failure),
        meant if is_unused and _is_certain_typo(owner, name, meant) else "",
    )


def _is_certain_typo(owner: SourceClass, name: str, meant: str) -> bool:
    """Return whether an unused name is certainly a misspelling, and not just an unused helper."""
    method, underscores = owner.methods.get(name), len(name) - len(name.strip("_"))
    if not is_surely_misspelt(name, meant):
        return False
    if meant == INIT and method:
        if INIT in map(name_called, owner.find_parent_calls(method)):
            return True
        return underscores > 1 and bool(find_stores(method) or list_parameters(method))
    if meant.startswith("__"):
        return underscores > 1
    return underscores == len(meant) - len(meant.strip("_"))


def _find_hidden_methods(editor: Editor, owner: SourceClass) -> Iterator[Mistake]:
    """Yield a mistake for each attribute that has the same name as a method.

    If `owner` assigns the attribute, report that line. Otherwise report the method's `def` line.
    """
    line_of = {
        store.attr: store.lineno
        for method in reversed(owner.methods.values())
        for store in reversed(find_stores(method))
    }
    for name in (name for name in owner.set_by_ancestors if name in owner.methods):
        line_of.setdefault(name, owner.methods[name].lineno)
    related = (each for each in (*owner.ancestors, *owner.family) if each.source == owner.source)
    nodes = [node for each in related for node in ast.walk(each.node)]
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    for name, line in line_of.items():
        if not (home := _find_class_with_method(owner, name)):
            continue
        uses = [x for x in nodes if isinstance(x, ast.Attribute) and x.attr == name]
        others = (each for each in (*owner.set_by_init, *owner.set_by_ancestors) if each != name)
        repairs = [
            [_rename_attribute(editor, use, new) for use in uses if use not in called]
            for new in (f"_{name}", *others)
        ]
        text = (
            f"The object has an attribute called {name}. Python looks in the object before the "
            f"class, so it finds that value instead of the method {home}.{name}."
        )

        def can_cause(failure: Failure, name: str = name) -> bool:
            return "object is not callable" in failure.text and f".{name}(" in failure.code

        yield Mistake(Bug.HIDDEN_METHOD, owner, line, text, repairs, can_cause)


def _find_class_with_method(owner: SourceClass, name: str) -> str:
    """Return the name of the nearest class that has the method `name`, or "" if there is none.

    A decorated method is ignored, because it may be a property that can be assigned to.
    """
    for each in (owner, *owner.ancestors):
        if name in each.methods or name in each.values:
            is_plain = name in each.methods and not each.methods[name].decorator_list
            return each.name if is_plain else ""
    base = owner.inherited.get(name, "")
    return base if callable(getattr(getattr(builtins, base, None), name, None)) else ""


def _find_missing_parents(
    editor: Editor, owner: SourceClass, others: list[SourceClass]
) -> Iterator[Mistake]:
    """Yield a mistake for each class in `others` that `owner` may have been meant to inherit from.

    `owner` may lack a first or second parent, or may name its grandparent instead of its parent.
    """
    others = [each for each in others if each not in owner.ancestors]
    likelihood = {each: _score_parent(owner, each) for each in others}
    ranked = sorted(others, key=lambda each: (-likelihood[each], len(each.ancestors)))
    bases = [ast.unparse(each) for each in owner.node.bases if ast.unparse(each) != "object"]
    for parent in ranked[:MAX_PARENTS_TRIED]:
        has = f"is a subclass of {join_words(owner.bases)} only" if bases else "has no parent class"
        text = f"{owner.name} {has}, so it inherits nothing from {parent.name}."
        if owner.parents and set(owner.parents) <= set(parent.ancestors):
            bug, lists = Bug.WRONG_PARENT, [[parent.name]]
        elif not bases or likelihood[parent] or parent.children:
            bug, lists = Bug.MISSING_PARENT, [[*bases, parent.name], [parent.name, *bases]]
        else:
            continue
        headers = dict.fromkeys(f"({', '.join(names)})" for names in lists)
        repairs = [_replace_in_header(editor, owner.node, CLASS_HEADER, each) for each in headers]
        can_cause = partial(_is_caused_by_missing_parent, owner, parent)
        weight = likelihood[parent] * (1 if bases else 10)  # a missing first parent is more common
        yield Mistake(bug, owner, owner.node.lineno, text, repairs, can_cause, likelihood=weight)


def _score_parent(owner: SourceClass, parent: SourceClass) -> int:
    """Return a score for how likely it is that `owner` should inherit from `parent`.

    The score counts the parent's names that `owner` and its subclasses override or use. It is
    higher if their `__init__` calls pass the parent's parameters, or if they name the parent.
    """
    passed = {ast.unparse(each) for call in owner.init_calls for each in call.args}
    are_its_parameters = bool(passed) and passed <= {"self", *(parent.init_parameters or ())}
    fits = are_its_parameters and INIT not in owner.inherited
    is_named = parent.name in owner.names_used and owner.init_calls
    has = {*owner.set_by_init, *owner.inherited, *owner.set_by_ancestors, *SPECIAL_METHODS}
    shared = (owner.attributes_used | owner.methods.keys()) & parent.names
    shared |= parent.undefined_names & owner.methods.keys()
    return len(shared - has) + (2 if fits else 0) + (1 if is_named else 0)


def _is_caused_by_missing_parent(owner: SourceClass, parent: SourceClass, failure: Failure) -> bool:
    """Return whether the failure could happen because `owner` does not inherit from `parent`."""
    is_inside = contains_line(owner.node, failure.line)
    if is_inside and re.search(r"object\.__init__\(\) takes|'super' object has no", failure.text):
        return not owner.bases or _score_parent(owner, parent) > 0
    if owner.bases:  # `owner` already has a parent, so a missing method proves nothing
        return False
    if any(f"TypeError: {each.name}() takes no arguments" in failure.text for each in owner.family):
        return bool(parent.init_parameters) and _score_parent(owner, parent) > 0
    # Check that `owner` is written like a subclass. It might only store `parent` objects.
    overrides = (owner.methods.keys() & parent.names) - set(SPECIAL_METHODS)
    calls_up = any(name_called(node) == INIT for node in ast.walk(owner.node))
    is_a_child = overrides or calls_up or (is_inside and "self." in failure.code)
    return bool(is_a_child) and is_missing_attribute(failure, owner, parent.names)
