"""Finding a search's variables, and copying them without running any of the student's code."""

from collections import deque
from collections.abc import Iterator, Mapping
from types import FrameType, ModuleType
from typing import Any, NamedTuple, TypeAlias

SCALARS = (int, str, bool, float, type(None))
COLLECTIONS = (list, tuple, set, frozenset, deque)
MOST_ITEMS = 10_000
DEEPEST = 3

Contents: TypeAlias = tuple[Any, ...]  # nested tuples of scalars


class Entries(tuple[Any, ...]):
    """The contents of a dict: its keys, each with its value."""


class Variable(NamedTuple):
    scope: str  # "local", "global", or the name of a function that called the search
    names: tuple[str, ...]  # the variable, and then attributes

    def __str__(self) -> str:
        return ".".join(self.names)

    def value_in(self, frame: FrameType) -> Any:
        if self.scope == "local":
            value = frame.f_locals.get(self.names[0])
        elif self.scope == "global":
            value = frame.f_globals.get(self.names[0])
        else:
            outer = (each for each in callers(frame) if each.f_code.co_name == self.scope)
            value = next((each.f_locals.get(self.names[0]) for each in outer), None)
        for name in self.names[1:]:
            value = _attributes(value).get(name)
        return value


def callers(frame: FrameType) -> Iterator[FrameType]:
    caller = frame.f_back
    while caller:
        yield caller
        caller = caller.f_back


def variables_of(frame: FrameType) -> dict[Variable, Contents]:
    """Every container that a call can reach, each under its nearest name."""
    scopes: dict[str, Mapping[str, Any]] = {"local": frame.f_locals, "global": frame.f_globals}
    for caller in callers(frame):
        code = caller.f_code
        if code.co_filename == frame.f_code.co_filename and code is not frame.f_code:
            scopes.setdefault(code.co_name, caller.f_locals)
    found, seen = {}, set()
    waiting = deque(
        (Variable(scope, (name,)), value)
        for scope, values in scopes.items()
        for name, value in values.items()
        if not name.startswith("__")
    )
    while waiting:
        variable, value = waiting.popleft()
        # An empty tuple is one object wherever it is, so only what can change is told apart.
        if id(value) in seen and not isinstance(value, tuple | frozenset):
            continue
        seen.add(id(value))
        if (contents := contents_of(value)) is not None:
            found[variable] = contents
        elif len(variable.names) < DEEPEST:
            waiting += (
                (variable._replace(names=(*variable.names, name)), inner)
                for name, inner in _attributes(value).items()
            )
    return found


def contents_of(value: Any) -> Contents | None:
    """None for whatever is no container."""
    if type(value).__name__ == "ndarray" or isinstance(value, bytearray):
        value = list(value) if isinstance(value, bytearray) else value.tolist()
    if not isinstance(value, (*COLLECTIONS, dict)) or len(value) > MOST_ITEMS:
        return None
    if isinstance(value, dict):
        return Entries((_copied(key, 1), _copied(inner, 1)) for key, inner in value.items())
    return tuple([_copied(item, 1) for item in value])


def _copied(value: Any, depth: int) -> Any:
    if type(value) in SCALARS:
        return value
    if isinstance(value, COLLECTIONS):
        parts = value
    else:  # such as a Rectangle of the student's own
        parts = list((value if isinstance(value, dict) else _attributes(value)).values())
    if depth >= DEEPEST or not parts or len(parts) > MOST_ITEMS:
        return ()
    return tuple([part if type(part) in SCALARS else _copied(part, depth + 1) for part in parts])


def _attributes(value: Any) -> Mapping[str, Any]:
    if callable(value) or isinstance(value, ModuleType):
        return {}
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        slots = getattr(type(value), "__slots__", ())
        return {name: getattr(value, name, None) for name in slots}
