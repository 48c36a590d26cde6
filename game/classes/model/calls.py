"""Recording the calls of one object's methods while the game runs.

This uses Python's trace function (`sys.settrace`), so the game itself needs no extra code.
"""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from game.engine.model.entity import Entity
from game.invaders.model.invader import Invader
from game.invaders.model.world import Actor, Body
from game.playback.model.lineage import function_of

# The methods to record for each base class. If several rows suit a class, the first is used.
METHODS_TO_CATCH: tuple[tuple[type, tuple[str, ...]], ...] = (
    (Invader, ("shoot", "dive", "hurt", "destroyed")),
    (Body, ("fire", "announce", "strike", "take_hit", "die")),
    (Actor, ("step",)),
    (Entity, ("update",)),
)


def list_methods_to_catch(kind: type[Entity]) -> list[str]:
    """Return the names of the methods of `kind` at which the Next call button stops."""
    names = next(names for base, names in METHODS_TO_CATCH if issubclass(kind, base))
    return [name for name in names if hasattr(kind, name)]


@dataclass
class CaughtCall:
    """One call of a method, including its `super()` calls to the same method in parent classes."""

    entity: Entity
    name: str
    caller: object  # the `self` of the function that made the call, or None
    caller_name: str
    # For each class whose version of the method ran, the numbers of the lines that ran.
    lines: dict[type, set[int]] = field(default_factory=dict)


class CallCatcher:
    """Records each call of the named methods on one object, in `calls`."""

    def __init__(self, entity: Entity, names: Collection[str]) -> None:
        self.calls: list[CaughtCall] = []
        self._entity = entity
        self._methods = {
            id(function.__code__): (owner, name)
            for owner in type(entity).__mro__
            for name in names
            if (function := function_of(vars(owner).get(name)))
        }
        self._running: dict[str, CaughtCall] = {}
        self._previous_trace: Any = None

    @contextmanager
    def trace(self) -> Iterator[None]:
        """Record calls inside a `with` block.

        A trace function that is already set, such as the one that stops endless loops, keeps
        working.
        """
        self._previous_trace = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(self._previous_trace)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Record the call in `frame`, if it calls one of the named methods on `self._entity`.

        This is the trace function, so Python calls it at the start of every function call.
        """
        outer = self._previous_trace(frame, event, argument) if self._previous_trace else None
        if id(frame.f_code) not in self._methods or _first_argument(frame) is not self._entity:
            return outer
        owner, name = self._methods[id(frame.f_code)]
        if is_outermost := name not in self._running:
            caller = frame.f_back or frame
            self._running[name] = CaughtCall(
                self._entity, name, caller.f_locals.get("self"), caller.f_code.co_name
            )
            self.calls.append(self._running[name])
        lines = self._running[name].lines.setdefault(owner, set())

        def on_event(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal outer
            outer = outer(frame, event, argument) if outer else None
            if event == "line":
                lines.add(frame.f_lineno)
            elif event == "return" and is_outermost:
                del self._running[name]
            return on_event

        return on_event


def _first_argument(frame: FrameType) -> object:
    code = frame.f_code
    return frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
