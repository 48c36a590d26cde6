"""Catches the calls of one object's methods as they really happen.

It uses Python's trace function while the Classes screen steps its game, so the game's own code
needs nothing added.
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

CALLS_TO_CATCH: tuple[tuple[type, tuple[str, ...]], ...] = (  # the first that fits is used
    (Invader, ("shoot", "dive", "hurt", "destroyed")),
    (Body, ("fire", "announce", "strike", "take_hit", "die")),
    (Actor, ("step",)),
    (Entity, ("update",)),
)


def calls_to_catch(kind: type[Entity]) -> list[str]:
    """Return the names of the methods at which Next call stops."""
    names = next(names for base, names in CALLS_TO_CATCH if issubclass(kind, base))
    return [name for name in names if hasattr(kind, name)]


@dataclass
class CaughtCall:
    """One call of a method, with the calls that it made of the versions in its ancestors."""

    entity: Entity
    name: str
    caller: object  # the `self` of the code that made the call, if it has one
    caller_name: str
    lines: dict[type, set[int]] = field(default_factory=dict)  # that ran, in each class's version


class CallCatcher:
    """Notes each call of some methods of one object."""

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
        self._outer: Any = None

    @contextmanager
    def tracing(self) -> Iterator[None]:
        """A trace function that is already set, such as the guard's, goes on working."""
        self._outer = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(self._outer)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        outer = self._outer(frame, event, argument) if self._outer else None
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
