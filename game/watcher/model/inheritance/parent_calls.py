"""Mistakes in how a method calls its parent's: not at all, too late, or in the wrong way."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from typing import TypeGuard

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Editor
from game.watcher.model.edits.expressions import changed
from game.watcher.model.inheritance.classes import (
    INIT,
    SourceClass,
    attributes_in,
    parameters_of,
    self_of,
)
from game.watcher.model.inheritance.mistake import (
    Failure,
    Mistake,
    has_wrong_arguments,
    lacks_attribute,
    name_some,
)
from game.watcher.model.source import Definition, name_called, names_in

MOST_ARGUMENT_LISTS = 40
BRANCHES = ast.If | ast.IfExp | ast.BoolOp | ast.For | ast.While | ast.Match | ast.comprehension


def find_mistakes_in_calls(editor: Editor, owner: SourceClass) -> Iterator[Mistake]:
    for method in owner.methods.values() if owner.bases else ():
        yield from _calls_of_itself(editor, owner, method)
        yield from _calls_of_other_overrides(editor, owner, method)
        for call in owner.parent_calls(method):
            yield from _malformed_call(editor, owner, method, call)
            yield from _arguments_left_out(editor, owner, method, call)
    if owner.bases and (init := owner.methods.get(INIT)):
        yield from _missing_inits(editor, owner, init)
        yield from _late_inits(editor, owner, init)


def _parent_with(owner: SourceClass, name: str) -> str:
    return owner.inherited.get(name, owner.bases[0])


def _calls_of_itself(editor: Editor, owner: SourceClass, method: Definition) -> Iterator[Mistake]:
    """`self.f()` where `super().f()` was meant. A property does it with no brackets."""
    name, is_certain = method.name, not any(isinstance(n, BRANCHES) for n in ast.walk(method))
    if name not in owner.inherited and not owner.library_bases:
        return
    recursive = {call.func for call in ast.walk(method) if _goes_towards_a_base_case(call, method)}
    uses = [
        x for x in attributes_in(method, self_of(method)) if x.attr == name and x not in recursive
    ]
    unchanged = f"{self_of(method)}.{name}({', '.join(parameters_of(method))})"
    for use in (each for each in uses if isinstance(each.ctx, ast.Load)):

        def is_its_sign(failure: Failure, line: int = owner.source.start_of(use.lineno)) -> bool:
            is_endless = "RecursionError" in failure.text and (
                is_certain or unchanged in failure.code
            )
            is_here = failure.line == line and name in owner.inherited
            return is_here and (is_endless or has_wrong_arguments(failure, f"{owner.name}.{name}"))

        repairs = [[editor.replacing(x.value, "super()") for x in some] for some in ([use], uses)]
        said = _explain_self(owner, use)
        yield Mistake(Bug.SELF_FOR_SUPER, owner, use.lineno, said, repairs, is_its_sign)


def _goes_towards_a_base_case(node: ast.AST, method: Definition) -> TypeGuard[ast.Call]:
    """Whether it is a call like `f(n - 1)` or `f(items[1:])`, which is meant to recurse."""
    for argument in node.args if isinstance(node, ast.Call) else ():
        match argument:
            case ast.BinOp(
                ast.Name(name), ast.Sub() | ast.FloorDiv(), ast.Constant()
            ) | ast.Subscript(ast.Name(name), ast.Slice()) if name in parameters_of(method):
                return True
    return False


def _calls_of_other_overrides(
    editor: Editor, owner: SourceClass, method: Definition
) -> Iterator[Mistake]:
    """`self.g()` in `f`, where the parent's `g` was meant. Only a test can tell."""
    overrides = (owner.methods.keys() & owner.inherited.keys()) - {method.name}
    for use in attributes_in(method, self_of(method)):
        if use.attr in overrides and isinstance(use.ctx, ast.Load):
            said, repair = _explain_self(owner, use), [editor.replacing(use.value, "super()")]
            yield Mistake(Bug.SELF_FOR_SUPER, owner, use.lineno, said, [repair])


def _explain_self(owner: SourceClass, use: ast.Attribute) -> str:
    return (
        f"Python looks for {ast.unparse(use)} in the object’s own class first. So it finds "
        f"{owner.name}.{use.attr}, and never gets to {_parent_with(owner, use.attr)}’s."
    )


def _malformed_call(
    editor: Editor, owner: SourceClass, method: Definition, call: ast.Call
) -> Iterator[Mistake]:
    """`super().f(self)`, `super(Other, self).f()`, `super.f()`, or `Parent.f()` with no `self`."""
    assert isinstance(call.func, ast.Attribute)
    name, before, me = call.func.attr, call.func.value, self_of(method)
    has_self, parent = [ast.unparse(x) for x in call.args[:1]] == [me], _parent_with(owner, name)
    line, wanted = owner.source.start_of(call.lineno), owner.inherited_parameters(name)

    def is_its_sign(failure: Failure) -> bool:
        return failure.line == line and has_wrong_arguments(failure, name)

    if name_called(before) == "super" and has_self and name != "__new__":
        said = (
            f"A call through super() passes {me} by itself. So {parent}.{name} gets the object a "
            "second time, and each other argument moves along by one."
        )
        repair = [editor.replacing(call, changed(call, args=call.args[1:]))]
        # It is right to pass `self` as an argument too, but then the other names are in line.
        is_shifted = any(ast.unparse(x) == y for x, y in zip(call.args[1:], wanted, strict=False))
        shown_by = name if is_shifted else ""
        yield Mistake(Bug.SELF_PASSED_TWICE, owner, line, said, [repair], is_its_sign, shown_by)
    elif isinstance(before, ast.Call) and before.args and ast.unparse(before.args[0]) != owner.name:
        said = (
            f"{ast.unparse(before)} looks in the classes that come after "
            f"{ast.unparse(before.args[0])}, which are not those that come after {owner.name}."
        )
        repair = [editor.replacing(before, "super()")]
        yield Mistake(Bug.MALFORMED_PARENT_CALL, owner, line, said, [repair])
    elif ast.unparse(before) == "super":
        said = f"With no brackets, super is only a class. It must be called, to lead to {parent}."
        yield Mistake(
            Bug.MALFORMED_PARENT_CALL,
            owner,
            line,
            said,
            [[editor.replacing(before, "super()")]],
            lambda failure: failure.line == line and "'super'" in failure.text,
        )
    elif not (isinstance(before, ast.Call) or has_self or method.decorator_list):
        said = f"Through the name of its class, {parent}.{name} is not given the object by itself."
        repair = [editor.replacing(call, changed(call, args=[ast.Name(me), *call.args]))]
        yield Mistake(Bug.MALFORMED_PARENT_CALL, owner, line, said, [repair], is_its_sign)


def _arguments_left_out(
    editor: Editor, owner: SourceClass, method: Definition, call: ast.Call
) -> Iterator[Mistake]:
    """A method and its parent's have a parameter of one name, and the call does not pass it on."""
    wanted = owner.inherited_parameters(name_called(call))
    for name in (x for x in parameters_of(method) if x in wanted and x not in names_in(call)):
        parent = f"{_parent_with(owner, name_called(call))}.{name_called(call)}"
        said = f"{parent} has a parameter {name} too, and gets only what this call gives it."
        at, value = wanted.index(name), ast.Name(name)
        calls = (
            changed(call, args=[*call.args[:at], value, *call.args[at:]]),
            changed(call, keywords=[*call.keywords, ast.keyword(name, value)]),
        )
        repairs = [[editor.replacing(call, each)] for each in calls]
        yield Mistake(Bug.ARGUMENT_NOT_PASSED_ON, owner, call.lineno, said, repairs)


def _body_of(init: Definition) -> list[ast.stmt]:
    return init.body[1:] if ast.get_docstring(init) and init.body[1:] else init.body


def _nearest_with_an_init(classes: list[SourceClass]) -> SourceClass | None:
    return next((each for each in classes if each.init_parameters is not None), None)


def _missing_inits(editor: Editor, owner: SourceClass, init: Definition) -> Iterator[Mistake]:
    """With several parents, one call need not reach them all."""
    calls = [ast.unparse(c.func) for c in owner.parent_calls(init) if name_called(c) == INIT]
    parent = _nearest_with_an_init(owner.ancestors)
    if not calls and (parent or owner.library_bases):
        yield _missing_init(editor, owner, parent, "super().__init__({})")
    if not calls or len(owner.parents) < 2:
        return
    has_super = any(call.startswith("super") for call in calls)  # which reaches the first parent
    for each in owner.parents[1:] if has_super else owner.parents:
        other = _nearest_with_an_init([each, *each.ancestors])
        if other and f"{each.name}.{INIT}" not in calls:
            yield _missing_init(editor, owner, other, f"{each.name}.{INIT}({self_of(init)}, {{}})")


def _missing_init(
    editor: Editor, owner: SourceClass, parent: SourceClass | None, call: str
) -> Mistake:
    """`call` has a place for its arguments. With no `parent`, it is a library's class."""
    init, name = owner.methods[INIT], parent.name if parent else owner.bases[0]
    theirs = [*parent.set_by_init, *parent.set_by_ancestors] if parent else []
    unset = [each for each in dict.fromkeys(theirs) if each not in owner.set_by_init]
    said = f"{owner.name} has its own __init__, so {name}’s does not run unless it is called."
    said += f" Nothing else sets {name_some(unset)}." if unset else ""
    lines = (call.format(each).replace(", )", ")") for each in _guess_arguments(init, parent))
    repairs = [[editor.adding_before(_body_of(init)[0], line)] for line in lines]
    sign = partial(lacks_attribute, owner=owner, names=theirs)
    return Mistake(Bug.MISSING_SUPER_INIT, owner, init.lineno, said, repairs, sign)


def _late_inits(editor: Editor, owner: SourceClass, init: Definition) -> Iterator[Mistake]:
    calls = [call for call in owner.parent_calls(init) if name_called(call) == INIT]
    body, theirs = _body_of(init), owner.set_by_ancestors
    said = (
        f"Until this line, {_parent_with(owner, INIT)}’s __init__ has not set "
        f"{name_some(theirs) or 'the object up'}. So a line above it finds nothing there, "
        "or has its work overwritten."
    )
    for index, node in enumerate(body):
        if index and getattr(node, "value", None) in calls:
            gone, text = editor.replacing(node, ""), ast.unparse(node)
            repairs = [[gone, editor.adding_before(earlier, text)] for earlier in body[:index]]
            sign = partial(lacks_attribute, owner=owner, names=theirs)
            yield Mistake(Bug.LATE_SUPER_INIT, owner, node.lineno, said, repairs, sign)


def _guess_arguments(init: Definition, parent: SourceClass | None) -> Iterator[str]:
    """Yield what the parent's `__init__` might be given, the likeliest first."""
    own = parameters_of(init)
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
    if starred := [
        f"{s}{x.arg}" for s, x in (("*", init.args.vararg), ("**", init.args.kwarg)) if x
    ]:
        yield ", ".join([*(name for name in wanted if name in own), *starred])
    for number in range(len(wanted), -1, -1):  # the last may have defaults
        yield from map(", ".join, islice(product(*choices[:number]), MOST_ARGUMENT_LISTS))
