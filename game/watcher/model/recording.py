"""One run of a student's program: its calls, its lines, its variables and its printing.

A *moment* is a call beginning, a line about to run, or a call ending. All else is derived.
"""

import ast
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import IntEnum, StrEnum
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from game.watcher.model.source import Source, name_called
from game.watcher.model.values import Container, History, Memory, Value
from solvers.time_limit import Overrun

TOP_LEVEL = "<module>"  # Python's name for the lines outside every function
NEVER = 2**31 - 1  # a moment
# Where an expression is: its first and last lines, and its first and last columns.
Span: TypeAlias = tuple[int | None, int | None, int | None, int | None]


class Event(IntEnum):
    CALL = 0
    LINE = 1
    RETURN = 2
    YIELD = 3
    RAISE = 4


class Ending(StrEnum):
    RETURNED = "returned"
    RAISED = "raised"
    STOPPED = "stopped"


@dataclass(eq=False)
class Function:
    name: str
    source: Source
    line: int
    parameters: tuple[str, ...]
    names: frozenset[str]  # those that it takes from outside itself
    is_inner: bool = False  # it is defined in another function
    is_a_generator: bool = False
    starred: str = ""  # the name of its `*args`
    recursive_calls: int = 0
    owner: str = ""  # the class that defines it, if it is a method

    @property
    def full_name(self) -> str:
        """Such as `Dog.sound`, or `fib`."""
        return f"{self.owner}.{self.name}" if self.owner else self.name


@dataclass(eq=False, slots=True)
class Call:
    function: Function
    parent: int | None  # in the recording's list of calls
    from_line: int  # of the parent
    began: int
    ended: int
    is_recursive: bool  # a call of its own function is waiting for it
    variables: dict[str, History[Value]]
    result: Value = None  # or the error, if it raised one
    # When the oldest thing that it, or a call under it, changed was first seen.
    oldest_change: int = NEVER
    from_span: Span | None = None  # of the expression that made it

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Call, _FIELDS_OF_A_CALL(self)  # several times as fast as the usual way

    @property
    def arguments(self) -> dict[str, Value]:
        known = (name for name in self.function.parameters if name in self.variables)
        return {name: self.variables[name].values[0] for name in known}

    @property
    def first_argument(self) -> Value:
        """A method's object."""
        return next(iter(self.arguments.values()), None)

    def was_made_by(self, node: ast.Call) -> bool:
        """Only the ends are compared, since Python may begin a method's call at its name."""
        end = node.end_lineno, node.end_col_offset
        return self.from_span is not None and self.from_span[1::2] == end

    @property
    def has_effects(self) -> bool:
        """Whether it printed, or changed anything that was there before it."""
        return self.oldest_change <= self.began


_FIELDS_OF_A_CALL = attrgetter(*(each.name for each in fields(Call)))


class Error(NamedTuple):
    """An exception, or a stop at one of our limits."""

    name: str  # of the exception. It is empty for a stop
    text: str  # such as "KeyError: 3"; for a stop, the rest of a sentence
    line: int  # the last of the student's that it passed through
    source: Source | None
    is_ours: bool = False  # our limits or this machine caused it, so it shows no bug
    overrun: Overrun | None = None  # the limit that it passed

    @property
    def missing_name(self) -> str:
        """The name that was not defined, if that is the error."""
        return "".join(re.findall(r"^NameError: name '(\w+)'", self.text))

    @property
    def clause(self) -> str:
        """What happened, as the rest of a sentence."""
        if self.name == "SystemExit":
            return "it ends Python, but it must return its answer"
        return f"it raises {self.text}" if self.name else self.text


@dataclass
class ProgramRecording:
    calls: list[Call] = field(default_factory=list)
    # For each moment. Three arrays take a tenth of the memory of one list of tuples.
    events: "array[int]" = field(default_factory=lambda: array("b"))
    call_numbers: "array[int]" = field(default_factory=lambda: array("i"))
    lines: "array[int]" = field(default_factory=lambda: array("i"))
    containers: list[Container] = field(default_factory=list)
    globals: dict[str, History[Value]] = field(default_factory=dict)
    changes: set[int] = field(default_factory=set)  # the moments at which a container changed
    yielded: dict[int, Value] = field(default_factory=dict)  # by moment
    printed: History[str] = field(default_factory=lambda: History([], []))  # since the one before
    first: int = 0  # the moment at which CALL began; before it, the file was loading
    cut_short: bool = False  # the program went on after the last moment

    def __len__(self) -> int:
        return len(self.events)

    @property
    def sources(self) -> list[Source]:
        """The files whose code was run."""
        functions = dict.fromkeys(call.function for call in self.calls)
        return [*dict.fromkeys(function.source for function in functions)]

    def add_printing(self, text: str) -> None:
        if self.printed.moments[-1:] == [len(self)]:
            self.printed.values[-1] += text
        else:
            self.printed.add(len(self), text)

    def printed_between(self, first: int, last: int) -> str:
        """What was printed after the one moment, and before the other."""
        start, stop = (bisect_right(self.printed.moments, moment) for moment in (first, last))
        return "".join(self.printed.values[start:stop])

    def call_at(self, moment: int) -> Call:
        return self.calls[self.call_numbers[moment]]

    def memory(self, moment: int) -> Memory:
        return Memory(self.containers, moment)

    def calls_watched(self) -> list[Call]:
        """Those of functions, since the file was loaded."""
        watched = range(self.first, len(self))
        return [c for c in self.calls if c.began in watched and c.function.name != TOP_LEVEL]

    def parent(self, call: Call) -> Call | None:
        return None if call.parent is None else self.calls[call.parent]

    def ancestors(self, call: Call) -> Iterator[Call]:
        """The nearest first."""
        while call.parent is not None:
            call = self.calls[call.parent]
            yield call

    def outer_call(self, call: Call) -> Call | None:
        """The nearest call of the same function that is waiting for this one."""
        if not call.is_recursive:
            return None
        return next((c for c in self.ancestors(call) if c.function is call.function), None)

    def has_returned(self, call: Call) -> bool:
        return call.ended < len(self) and self.events[call.ended] == Event.RETURN

    def has_raised(self, call: Call) -> bool:
        return call.ended < len(self) and self.events[call.ended] == Event.RAISE

    def has_failed(self, call: Call) -> bool:
        """Whether it returned what a search does when it finds nothing."""
        return self.has_returned(call) and call.result in (None, False)

    def last_statement(self, call: Call) -> ast.AST | None:
        """Of a call that has ended."""
        return call.function.source.statements.get(self.lines[call.ended])

    def falls_off_its_end(self, call: Call) -> bool:
        """Whether it returned, but not by a `return`."""
        if not self.has_returned(call) or call.result is not None:
            return False
        return not isinstance(self.last_statement(call), ast.Return)

    def is_a_statement(self, call: Call) -> bool:
        """Whether it stands as a statement of its own, so that its result goes nowhere."""
        parent = self.parent(call)
        node = parent.function.source.statements.get(call.from_line) if parent else None
        return isinstance(node, ast.Expr) and name_called(node.value) == call.function.name

    def variables(self, call: Call, moment: int) -> dict[str, Value]:
        """Its own, and then the globals that it uses."""
        function = call.function
        is_top = function.name == TOP_LEVEL
        used = {name: h for name, h in self.globals.items() if is_top or name in function.names}
        return {
            name: history.at(moment, None)
            for name, history in (*call.variables.items(), *used.items())
            if history.version(moment) >= 0 and history is call.variables.get(name, history)
        }

    def signature(self, call: Call, most: int = 24) -> str:
        """Such as `fib(3)`."""
        memory = self.memory(call.began)
        words = [memory.text(value, most) for value in call.arguments.values()]
        return f"{call.function.full_name}({', '.join(words)})"

    def line_before(self, moment: int) -> int:
        """The line that has just run, in the call of this moment."""
        number = self.call_numbers[moment]
        for earlier in range(moment - 1, self.calls[number].began - 1, -1):
            if self.call_numbers[earlier] == number:
                return self.lines[earlier]
        return self.lines[moment]
