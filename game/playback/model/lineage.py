"""What a class and its ancestors define, read from the classes themselves.

A *lineage* lists them in the order in which Python looks for a name. Reading one runs none of
their code, and needs no source file.
"""

import dis
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from types import CodeType, FunctionType, MethodDescriptorType, WrapperDescriptorType
from typing import Any, NamedTuple, TypeAlias

from game.engine.model.words import printable

SUPER = "super"
LONGEST_VALUE, LONGEST_ABOUT, LARGEST_NUMBER = 40, 80, 10**12
FUNCTION_IN = {  # the attribute that holds the function, for each kind of decorated method
    staticmethod: "__func__",
    classmethod: "__func__",
    property: "fget",
    cached_property: "func",
    type(lru_cache(abs)): "__wrapped__",
}


class Member(NamedTuple):
    """A method, a property or a value that one class defines."""

    is_a_method: bool = False
    text: str = ""  # of a value, if that is short and plain
    sketch: str = "…"  # of any other value, such as `<list>`
    about: str = ""  # the first sentence of a method's docstring
    goes_on_to: tuple[str, ...] = ()  # SUPER, or each ancestor whose own version it calls by name
    line: int = 0  # of its code, if that is Python

    @property
    def is_code(self) -> bool:
        return self.is_a_method or self.line > 0


class Namespace(NamedTuple):
    """One place in which Python looks for a name: a class, or the object itself."""

    name: str
    members: Mapping[str, Member]


Lineage: TypeAlias = tuple[Namespace, ...]


def read_lineage(kind: type) -> Lineage:
    """`object` is left out, since every class ends with it."""
    return tuple(read_class(each) for each in kind.__mro__ if each is not object)


def read_class(kind: type) -> Namespace:
    members = {}
    for name, thing in vars(kind).items():
        if not isinstance(name, str) or name.startswith("__annotate"):  # newer Pythons add that
            continue
        if function := function_of(thing):
            members[name] = Member(
                is_a_method=type(thing) not in (property, cached_property),
                about=first_sentence(function.__doc__),
                goes_on_to=_find_parents_called(function.__code__, name, kind),
                line=function.__code__.co_firstlineno,
            )
        elif type(thing) in (MethodDescriptorType, WrapperDescriptorType):  # written in C
            members[name] = Member(is_a_method=True)
        elif _is_set_by_the_author(name, kind):
            members[name] = read_value(thing)
    return Namespace(printable(kind.__name__), members)


def _is_set_by_the_author(name: str, kind: type) -> bool:
    """Python adds names of its own to a class, such as `__module__` and one for each slot."""
    slots = vars(kind).get("__slots__", ())
    is_a_slot = type(slots) in (list, tuple) and name in slots
    return not (name.startswith(("__", "_abc_")) or is_a_slot)


def read_value(thing: object) -> Member:
    is_plain = type(thing) in (str, bool, float, type(None)) or (
        type(thing) is int and abs(thing) < LARGEST_NUMBER
    )
    text = f"{thing:g}" if type(thing) is float else repr(thing) if is_plain else ""
    if text and len(text) <= LONGEST_VALUE:
        return Member(text=printable(text))
    return Member(sketch=printable(f"<{type(thing).__name__}>"))


def function_of(thing: Any) -> FunctionType | None:
    """Return the function that a member stands for, without its decorators."""
    for _ in range(10):  # a wrapper may claim to wrap itself
        if attribute := next((a for kind, a in FUNCTION_IN.items() if type(thing) is kind), ""):
            thing = getattr(thing, attribute)
        elif type(thing) is FunctionType and "__wrapped__" in vars(thing):
            thing = vars(thing)["__wrapped__"]
        else:
            break
    return thing if type(thing) is FunctionType else None


def first_sentence(docstring: object) -> str:
    """It is empty if there is none, or if it is too long to quote."""
    text = docstring.strip().partition("\n\n")[0] if isinstance(docstring, str) else ""
    first = re.split(r"(?<=\.) ", " ".join(text.replace("`", "").split()))[0]
    return printable(first) if len(first) <= LONGEST_ABOUT else ""


def _find_parents_called(code: CodeType, name: str, kind: type) -> tuple[str, ...]:
    """Look for `super().name`, `super(Kind, self).name` and `Parent.name` in the bytecode."""
    if name not in code.co_names:
        return ()
    names, last = ["", ""], None
    for each in dis.get_instructions(code):
        if each.opcode in dis.hasname:
            if last and last.argval == SUPER and each.argval == name:  # `super` with no brackets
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
