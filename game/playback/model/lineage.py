"""Reads which methods and values a class and its ancestors define.

A *lineage* lists a class and its ancestors in the order in which Python looks for a name. Reading a
lineage runs no code of those classes, and needs no source file.
"""

import dis
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from types import CodeType, FunctionType, MethodDescriptorType, WrapperDescriptorType
from typing import Any, NamedTuple, TypeAlias

from game.engine.model.words import make_printable

SUPER = "super"
MAX_VALUE_LENGTH = 40  # a value with more characters than this is shown as its type
MAX_ABOUT_LENGTH = 80  # a docstring's first sentence is quoted only up to this many characters
MAX_NUMBER = 10**12  # a larger int is shown as its type
FUNCTION_ATTRIBUTES = {  # the attribute that holds the function, for each kind of decorated method
    staticmethod: "__func__",
    classmethod: "__func__",
    property: "fget",
    cached_property: "func",
    type(lru_cache(abs)): "__wrapped__",
}


class Member(NamedTuple):
    """A method, a property or a value that one class defines."""

    is_a_method: bool = False
    text: str = ""  # the value as text, if the value is short and simple
    sketch: str = "…"  # the type of any other value, such as `<list>`
    about: str = ""  # the first sentence of a method's docstring
    # How the method calls the method that it overrides: SUPER means `super().name()`, and "Parent"
    # means `Parent.name()`.
    goes_on_to: tuple[str, ...] = ()
    line: int = 0  # the line number where the function starts, or 0 if it is not written in Python

    @property
    def is_code(self) -> bool:
        return self.is_a_method or self.line > 0


class Namespace(NamedTuple):
    """One place in which Python looks for a name: a class, or the object itself."""

    name: str
    members: Mapping[str, Member]


Lineage: TypeAlias = tuple[Namespace, ...]


def read_lineage(kind: type) -> Lineage:
    """Return the members of a class and of each ancestor, except `object`."""
    return tuple(read_class(each) for each in kind.__mro__ if each is not object)


def read_class(kind: type) -> Namespace:
    """Return the members that this class defines itself, without the inherited members."""
    members = {}
    for name, thing in vars(kind).items():
        # Python 3.14 adds `__annotate...` names to classes by itself.
        if not isinstance(name, str) or name.startswith("__annotate"):
            continue
        if function := function_of(thing):
            members[name] = Member(
                is_a_method=type(thing) not in (property, cached_property),
                about=first_sentence(function.__doc__),
                goes_on_to=_find_parents_called(function.__code__, name, kind),
                line=function.__code__.co_firstlineno,
            )
        elif type(thing) in (MethodDescriptorType, WrapperDescriptorType):  # a method written in C
            members[name] = Member(is_a_method=True)
        elif _is_set_by_the_author(name, kind):
            members[name] = read_value(thing)
    return Namespace(make_printable(kind.__name__), members)


def _is_set_by_the_author(name: str, kind: type) -> bool:
    """Return False for a name that Python added, such as `__module__` or a name in `__slots__`."""
    slots = vars(kind).get("__slots__", ())
    is_a_slot = type(slots) in (list, tuple) and name in slots
    return not (name.startswith(("__", "_abc_")) or is_a_slot)


def read_value(thing: object) -> Member:
    """Return a Member that shows a short, simple value as text, and any other value as its type."""
    is_plain = type(thing) in (str, bool, float, type(None)) or (
        type(thing) is int and abs(thing) < MAX_NUMBER
    )
    text = f"{thing:g}" if type(thing) is float else repr(thing) if is_plain else ""
    if text and len(text) <= MAX_VALUE_LENGTH:
        return Member(text=make_printable(text))
    return Member(sketch=make_printable(f"<{type(thing).__name__}>"))


def function_of(thing: Any) -> FunctionType | None:
    """Return the function inside a method or property, without its decorators, or None."""
    # Limit the loop, because a wrapper's `__wrapped__` may be the wrapper itself.
    for _ in range(10):
        if attribute := next(
            (a for kind, a in FUNCTION_ATTRIBUTES.items() if type(thing) is kind), ""
        ):
            thing = getattr(thing, attribute)
        elif type(thing) is FunctionType and "__wrapped__" in vars(thing):
            thing = vars(thing)["__wrapped__"]
        else:
            break
    return thing if type(thing) is FunctionType else None


def first_sentence(docstring: object) -> str:
    """Return the first sentence of a docstring, or "" if it is missing or too long to quote."""
    text = docstring.strip().partition("\n\n")[0] if isinstance(docstring, str) else ""
    first = re.split(r"(?<=\.) ", " ".join(text.replace("`", "").split()))[0]
    return make_printable(first) if len(first) <= MAX_ABOUT_LENGTH else ""


def _find_parents_called(code: CodeType, name: str, kind: type) -> tuple[str, ...]:
    """Return how a method calls its parent's version: SUPER, or the names of ancestors.

    This looks for `super().name`, `super(Kind, self).name` and `Parent.name` in the bytecode.
    """
    if name not in code.co_names:
        return ()
    names, last = ["", ""], None
    for each in dis.get_instructions(code):
        if each.opcode in dis.hasname:
            # `super.name` does not call super(). Put "" between the names, so they do not match.
            if last and last.argval == SUPER and each.argval == name:
                names.append("")
            names.append(each.argval)
        last = each
    ancestors, found = [each.__name__ for each in kind.__mro__[1:]], []
    for first, second, third in zip(names, names[1:], names[2:], strict=False):
        if third == name and (second == SUPER or (first, second) == (SUPER, kind.__name__)):
            found.append(SUPER)
        elif third == name and second in ancestors:
            found.append(second)
    return tuple(dict.fromkeys(found))
