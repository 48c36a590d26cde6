"""Finds mistakes in how a method calls its parent's method: never, too late, or wrongly."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from typing import TypeGuard

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Editor
from game.watcher.model.edits.expressions import copy_node
from game.watcher.model.inheritance.classes import (
    INIT,
    SourceClass,
    find_attributes,
    get_self_name,
    list_parameters,
)
from game.watcher.model.inheritance.mistake import (
    Failure,
    Mistake,
    format_names,
    has_wrong_arguments,
    is_missing_attribute,
)
from game.watcher.model.source import Definition, find_names, has_a_branch, name_called

MAX_ARGUMENT_LISTS = 40


def find_mistakes_in_calls(editor: Editor, owner: SourceClass) -> Iterator[Mistake]:
    if not owner.bases:
        return
    for method in owner.methods.values():
        yield from _find_self_calls(editor, owner, method)
        yield from _find_override_calls(editor, owner, method)
        for call in owner.find_parent_calls(method):
            yield from _check_call_form(editor, owner, method, call)
            yield from _find_missing_arguments(editor, owner, method, call)
    if init := owner.methods.get(INIT):
        yield from _find_missing_inits(editor, owner, init)
        yield from _find_late_inits(editor, owner, init)


def _get_parent_name(owner: SourceClass, name: str) -> str:
    """Return the name of the class that `owner` inherits `name` from (default: its first base)."""
    return owner.inherited.get(name, owner.bases[0])


def _find_self_calls(editor: Editor, owner: SourceClass, method: Definition) -> Iterator[Mistake]:
    """Yield a mistake for each `self.f` inside `f` that may have been meant as `super().f`.

    `self.f` need not be a call. If `f` is a property, reading `self.f` also runs `f`.
    """
    name, self_name = method.name, get_self_name(method)
    if name not in owner.inherited and not owner.library_bases:
        return
    recursive = {call.func for call in ast.walk(method) if _is_meant_as_recursion(call, method)}
    uses = [x for x in find_attributes(method, self_name) if x.attr == name and x not in recursive]
    unchanged = f"{self_name}.{name}({', '.join(list_parameters(method))})"
    for use in (each for each in uses if isinstance(each.ctx, ast.Load)):

        def can_cause(failure: Failure, line: int = owner.source.start_of(use.lineno)) -> bool:
            cannot_stop = unchanged in failure.code or not has_a_branch(method)
            is_endless = "RecursionError" in failure.text and cannot_stop
            is_here = failure.line == line and name in owner.inherited
            return is_here and (is_endless or has_wrong_arguments(failure, f"{owner.name}.{name}"))

        repairs = [[editor.replace(x.value, "super()") for x in some] for some in ([use], uses)]
        text = _explain_self(owner, use)
        yield Mistake(Bug.SELF_FOR_SUPER, owner, use.lineno, text, repairs, can_cause)


def _is_meant_as_recursion(node: ast.AST, method: Definition) -> TypeGuard[ast.Call]:
    """Return whether the node is a call like `f(n - 1)` or `f(items[1:])`, meant as recursion."""
    for argument in node.args if isinstance(node, ast.Call) else ():
        match argument:
            case ast.BinOp(
                ast.Name(name), ast.Sub() | ast.FloorDiv(), ast.Constant()
            ) | ast.Subscript(ast.Name(name), ast.Slice()) if name in list_parameters(method):
                return True
    return False


def _find_override_calls(
    editor: Editor, owner: SourceClass, method: Definition
) -> Iterator[Mistake]:
    """Yield a mistake for each `self.g()` in a method `f` that may be meant as `super().g()`.

    Such code is often correct, so it is reported only if the fix makes the tests pass.
    """
    overrides = (owner.methods.keys() & owner.inherited.keys()) - {method.name}
    for use in find_attributes(method, get_self_name(method)):
        if use.attr in overrides and isinstance(use.ctx, ast.Load):
            text, repair = _explain_self(owner, use), [editor.replace(use.value, "super()")]
            yield Mistake(Bug.SELF_FOR_SUPER, owner, use.lineno, text, [repair])


def _explain_self(owner: SourceClass, use: ast.Attribute) -> str:
    parent = _get_parent_name(owner, use.attr)
    return (
        f"Python looks for {ast.unparse(use)} in the object’s own class first. So it finds "
        f"{owner.name}.{use.attr}, and never reaches {parent}.{use.attr}."
    )


def _check_call_form(
    editor: Editor, owner: SourceClass, method: Definition, call: ast.Call
) -> Iterator[Mistake]:
    """Yield a mistake if a call of a parent's method has a wrong form.

    The wrong forms are `super().f(self)`, `super(Other, self).f()`, `super.f()`, and `Parent.f()`
    without `self`.
    """
    assert isinstance(call.func, ast.Attribute)
    name, receiver, self_name = call.func.attr, call.func.value, get_self_name(method)
    has_self = bool(call.args) and ast.unparse(call.args[0]) == self_name
    parent = _get_parent_name(owner, name)
    super_arguments = receiver.args if isinstance(receiver, ast.Call) else []
    line, wanted = owner.source.start_of(call.lineno), owner.find_inherited_parameters(name)

    def can_cause(failure: Failure) -> bool:
        return failure.line == line and has_wrong_arguments(failure, name)

    if name_called(receiver) == "super" and has_self and name != "__new__":
        text = (
            f"A call through super() passes {self_name} automatically. So {parent}.{name} gets "
            "the object twice, and the other arguments go to the wrong parameters."
        )
        repair = [editor.replace(call, copy_node(call, args=call.args[1:]))]
        # Passing `self` can be correct. It is wrong in `super().f(self, x)` for `def f(self, x)`.
        is_shifted = any(ast.unparse(x) == y for x, y in zip(call.args[1:], wanted, strict=False))
        proving_method = name if is_shifted else ""
        yield Mistake(Bug.SELF_PASSED_TWICE, owner, line, text, [repair], can_cause, proving_method)
    elif super_arguments and (named := ast.unparse(super_arguments[0])) != owner.name:
        text = (
            f"{ast.unparse(receiver)} starts its search after {named}, "
            f"but this method is in {owner.name}."
        )
        repair = [editor.replace(receiver, "super()")]
        yield Mistake(Bug.MALFORMED_PARENT_CALL, owner, line, text, [repair])
    elif ast.unparse(receiver) == "super":
        text = f"The name super alone is just a built-in class. You must call it to reach {parent}."
        yield Mistake(
            Bug.MALFORMED_PARENT_CALL,
            owner,
            line,
            text,
            [[editor.replace(receiver, "super()")]],
            lambda failure: failure.line == line and "'super'" in failure.text,
        )
    elif not (isinstance(receiver, ast.Call) or has_self or method.decorator_list):
        text = f"When you call {parent}.{name} by its class name, Python does not pass {self_name}."
        repair = [editor.replace(call, copy_node(call, args=[ast.Name(self_name), *call.args]))]
        yield Mistake(Bug.MALFORMED_PARENT_CALL, owner, line, text, [repair], can_cause)


def _find_missing_arguments(
    editor: Editor, owner: SourceClass, method: Definition, call: ast.Call
) -> Iterator[Mistake]:
    """Yield a mistake for each parameter that both methods have, but that `call` does not pass."""
    wanted = owner.find_inherited_parameters(name_called(call))
    for name in (x for x in list_parameters(method) if x in wanted and x not in find_names(call)):
        parent = f"{_get_parent_name(owner, name_called(call))}.{name_called(call)}"
        text = f"{parent} also has a parameter {name}, but it gets only what this call passes."
        at, value = wanted.index(name), ast.Name(name)
        calls = (
            copy_node(call, args=[*call.args[:at], value, *call.args[at:]]),
            copy_node(call, keywords=[*call.keywords, ast.keyword(name, value)]),
        )
        repairs = [[editor.replace(call, each)] for each in calls]
        yield Mistake(Bug.ARGUMENT_NOT_PASSED_ON, owner, call.lineno, text, repairs)


def _get_body(init: Definition) -> list[ast.stmt]:
    """Return the statements of `init` without its docstring, unless there is only a docstring."""
    return init.body[1:] if ast.get_docstring(init) and init.body[1:] else init.body


def _find_first_with_init(classes: list[SourceClass]) -> SourceClass | None:
    return next((each for each in classes if each.init_parameters is not None), None)


def _find_missing_inits(editor: Editor, owner: SourceClass, init: Definition) -> Iterator[Mistake]:
    """Yield a mistake for each parent whose `__init__` is not called by `init`.

    If a class has several parents, one `__init__` call may not run the `__init__` of each parent.
    """
    calls = [ast.unparse(c.func) for c in owner.find_parent_calls(init) if name_called(c) == INIT]
    parent = _find_first_with_init(owner.ancestors)
    if not calls and (parent or owner.library_bases):
        yield _make_missing_init(editor, owner, parent, "super().__init__({})")
    if not calls or len(owner.parents) < 2:
        return
    # `super().__init__()` runs the first parent's `__init__`, so check only the other parents.
    has_super = any(call.startswith("super") for call in calls)
    for each in owner.parents[1:] if has_super else owner.parents:
        other = _find_first_with_init([each, *each.ancestors])
        if other and f"{each.name}.{INIT}" not in calls:
            line = f"{each.name}.{INIT}({get_self_name(init)}, {{}})"
            yield _make_missing_init(editor, owner, other, line)


def _make_missing_init(
    editor: Editor, owner: SourceClass, parent: SourceClass | None, call: str
) -> Mistake:
    """Return the mistake of not calling a parent's `__init__`.

    `call` is the missing line, with `{}` for its arguments. `parent` is None for a library class.
    """
    init, name = owner.methods[INIT], parent.name if parent else owner.bases[0]
    parent_attributes = [*parent.set_by_init, *parent.set_by_ancestors] if parent else []
    unset = [each for each in dict.fromkeys(parent_attributes) if each not in owner.set_by_init]
    text = f"{owner.name} has its own __init__, so {name}.__init__ runs only if you call it."
    text += f" Nothing else sets {format_names(unset)}." if unset else ""
    lines = (call.format(each).replace(", )", ")") for each in _guess_arguments(init, parent))
    repairs = [[editor.insert_before(_get_body(init)[0], line)] for line in lines]
    can_cause = partial(is_missing_attribute, owner=owner, names=parent_attributes)
    return Mistake(Bug.MISSING_SUPER_INIT, owner, init.lineno, text, repairs, can_cause)


def _find_late_inits(editor: Editor, owner: SourceClass, init: Definition) -> Iterator[Mistake]:
    """Yield a mistake for each call of the parent's `__init__` that is not the first statement."""
    calls = [call for call in owner.find_parent_calls(init) if name_called(call) == INIT]
    body, parent_attributes = _get_body(init), owner.set_by_ancestors
    work = f"set {format_names(parent_attributes)}" if parent_attributes else "run"
    text = (
        f"{_get_parent_name(owner, INIT)}.__init__ does not {work} until this line. So an earlier "
        "line reads a value that is not there yet, or sets a value that is then overwritten."
    )
    for index, node in enumerate(body):
        if index and getattr(node, "value", None) in calls:
            removal, code = editor.replace(node, ""), ast.unparse(node)
            repairs = [[removal, editor.insert_before(earlier, code)] for earlier in body[:index]]
            can_cause = partial(is_missing_attribute, owner=owner, names=parent_attributes)
            yield Mistake(Bug.LATE_SUPER_INIT, owner, node.lineno, text, repairs, can_cause)


def _guess_arguments(init: Definition, parent: SourceClass | None) -> Iterator[str]:
    """Yield the text of possible arguments for the parent's `__init__`, most likely first."""
    own = list_parameters(init)
    own += (each.arg for each in init.args.kwonlyargs)
    if parent is None:
        yield from (", ".join(own[:number]) for number in range(len(own) + 1))
        yield from own[1:]
        return
    wanted = parent.init_parameters or []
    values = {
        ast.unparse(node.targets[0]).rpartition(".")[2]: ast.unparse(node.value)
        for node in init.body
        if isinstance(node, ast.Assign)
    }
    spare = [name for name in own if name not in wanted] or own
    choices = [
        [name] if name in own else [values[name]] if name in values else spare for name in wanted
    ]
    stars = ("*", init.args.vararg), ("**", init.args.kwarg)
    if starred := [star + parameter.arg for star, parameter in stars if parameter]:
        yield ", ".join([*(name for name in wanted if name in own), *starred])
    for number in range(len(wanted), -1, -1):  # the last parameters may have defaults
        yield from map(", ".join, islice(product(*choices[:number]), MAX_ARGUMENT_LISTS))
