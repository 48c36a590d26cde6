"""The recording of a student's program: its calls, lines, variables and printed text.

A *moment* is one event in the run: a call begins, a line is about to run, or a call ends or yields.
Moments are numbered from 0. Everything that the watcher shows is computed from them.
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
NEVER = 2**31 - 1  # a moment later than all real moments, for something that has not happened
# The position of an expression: first line, last line, first column, last column.
Span: TypeAlias = tuple[int | None, int | None, int | None, int | None]


class Event(IntEnum):
    """What happens at one moment of a recording."""

    CALL = 0
    LINE = 1
    RETURN = 2
    YIELD = 3
    RAISE = 4


class Ending(StrEnum):
    """How a run ended. STOPPED means that the run did not end by itself."""

    RETURNED = "returned"
    RAISED = "raised"
    STOPPED = "stopped"


@dataclass(eq=False)
class Function:
    """One function of the student's program."""

    name: str
    source: Source
    line: int
    parameters: tuple[str, ...]
    names: frozenset[str]  # the names that the function uses, except for its local variables
    is_inner: bool = False  # True for a function inside another function, and for `__call__`
    is_a_generator: bool = False
    starred: str = ""  # the name of the `*args` parameter, if there is one
    recursive_calls: int = 0
    owner: str = ""  # for a method, the name of the class that defines the method

    @property
    def full_name(self) -> str:
        """The function's name, with the class name for a method: `Dog.sound` or `fib`."""
        return f"{self.owner}.{self.name}" if self.owner else self.name


@dataclass(eq=False, slots=True)
class Call:
    """One recorded call of a function, with the history of its local variables."""

    function: Function
    parent: int | None  # the caller's index in the recording's list of calls
    from_line: int  # the caller's line that made this call
    began: int  # the moment at which the call began
    ended: int  # the moment at which the call ended. It is NEVER if the end was not recorded
    is_recursive: bool  # True if an outer call of the same function is waiting for this call
    variables: dict[str, History[Value]]
    result: Value = None  # the returned value. If the call raised an exception, this is its name
    # Take the oldest object that this call or its inner calls changed. This is the moment at which
    # that object was first recorded.
    oldest_change: int = NEVER
    from_span: Span | None = None  # the position of the expression that made this call

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Call, _get_call_fields(self)  # this is several times faster than default pickling

    @property
    def arguments(self) -> dict[str, Value]:
        known = (name for name in self.function.parameters if name in self.variables)
        return {name: self.variables[name].values[0] for name in known}

    @property
    def first_argument(self) -> Value:
        """The value of the first argument. For a method, this value is `self`."""
        return next(iter(self.arguments.values()), None)

    def was_made_by(self, node: ast.Call) -> bool:
        """Return whether the call expression `node` made this call.

        Only the end positions are compared, because Python may say that a method call starts at the
        method's name.
        """
        end = node.end_lineno, node.end_col_offset
        return self.from_span is not None and self.from_span[1::2] == end

    @property
    def has_effects(self) -> bool:
        """Whether the call printed, or changed an object that existed before the call began."""
        return self.oldest_change <= self.began


_get_call_fields = attrgetter(*(each.name for each in fields(Call)))


class Error(NamedTuple):
    """Why a run failed: it raised an exception, or it was stopped at a limit such as time."""

    name: str  # the exception's class name, or "" if the run was stopped
    text: str  # such as "KeyError: 3". If the run was stopped, this says why
    line: int  # the last line of the student's code in the traceback
    source: Source | None
    is_ours: bool = False  # True if the cause is Oopy's limits or this computer, and not a bug
    overrun: Overrun | None = None  # the limit that the run exceeded

    @property
    def missing_name(self) -> str:
        """The undefined name of a NameError, or "" for any other error."""
        return "".join(re.findall(r"^NameError: name '(\w+)'", self.text))

    @property
    def clause(self) -> str:
        """The error as the end of a sentence, such as "it raises KeyError: 3"."""
        if self.name == "SystemExit":
            return "it ends Python, but it must return its answer"
        return f"it raises {self.text}" if self.name else self.text


@dataclass
class ProgramRecording:
    """All the calls and moments of one run, with the history of every value."""

    calls: list[Call] = field(default_factory=list)
    # These three arrays have one item per recorded event. They use a tenth of the memory that one
    # list of tuples would use.
    events: "array[int]" = field(default_factory=lambda: array("b"))
    call_numbers: "array[int]" = field(default_factory=lambda: array("i"))
    lines: "array[int]" = field(default_factory=lambda: array("i"))
    containers: list[Container] = field(default_factory=list)
    globals: dict[str, History[Value]] = field(default_factory=dict)
    changes: set[int] = field(default_factory=set)  # the moments at which any object changed
    yielded: dict[int, Value] = field(default_factory=dict)  # each yielded value, by moment
    # Each value is the text that was printed since the previous moment.
    printed: History[str] = field(default_factory=lambda: History([], []))
    first: int = 0  # the moment at which the call to watch began. Earlier moments load the file
    cut_short: bool = False  # True if the program kept running after the last recorded moment

    def __len__(self) -> int:
        return len(self.events)

    @property
    def sources(self) -> list[Source]:
        """The source files whose code was run."""
        functions = dict.fromkeys(call.function for call in self.calls)
        return [*dict.fromkeys(function.source for function in functions)]

    def add_printing(self, text: str) -> None:
        if self.printed.moments[-1:] == [len(self)]:
            self.printed.values[-1] += text
        else:
            self.printed.add(len(self), text)

    def printed_between(self, first: int, last: int) -> str:
        """Return the text that was printed between the moments `first` and `last`."""
        start, stop = (bisect_right(self.printed.moments, moment) for moment in (first, last))
        return "".join(self.printed.values[start:stop])

    def call_at(self, moment: int) -> Call:
        return self.calls[self.call_numbers[moment]]

    def memory(self, moment: int) -> Memory:
        return Memory(self.containers, moment)

    def list_watched_calls(self) -> list[Call]:
        """Return the function calls that were made after the file was loaded."""
        watched = range(self.first, len(self))
        return [c for c in self.calls if c.began in watched and c.function.name != TOP_LEVEL]

    def parent(self, call: Call) -> Call | None:
        return None if call.parent is None else self.calls[call.parent]

    def ancestors(self, call: Call) -> Iterator[Call]:
        """Yield the caller of `call`, then the caller's caller, and so on."""
        while call.parent is not None:
            call = self.calls[call.parent]
            yield call

    def outer_call(self, call: Call) -> Call | None:
        """Return the nearest call of the same function that is waiting for `call`, if any."""
        if not call.is_recursive:
            return None
        return next((c for c in self.ancestors(call) if c.function is call.function), None)

    def has_returned(self, call: Call) -> bool:
        return call.ended < len(self) and self.events[call.ended] == Event.RETURN

    def has_raised(self, call: Call) -> bool:
        return call.ended < len(self) and self.events[call.ended] == Event.RAISE

    def has_failed(self, call: Call) -> bool:
        """Return whether `call` returned None, False or 0, like a search that finds nothing."""
        return self.has_returned(call) and call.result in (None, False)

    def last_statement(self, call: Call) -> ast.AST | None:
        """Return the last statement that `call` ran. The call must have ended."""
        return call.function.source.statements.get(self.lines[call.ended])

    def falls_off_its_end(self, call: Call) -> bool:
        """Return whether `call` reached the end of its function without a `return` statement."""
        if not self.has_returned(call) or call.result is not None:
            return False
        return not isinstance(self.last_statement(call), ast.Return)

    def is_a_statement(self, call: Call) -> bool:
        """Return whether `call` is a whole statement, like `go(n)`, so its result is unused."""
        parent = self.parent(call)
        node = parent.function.source.statements.get(call.from_line) if parent else None
        return isinstance(node, ast.Expr) and name_called(node.value) == call.function.name

    def variables(self, call: Call, moment: int) -> dict[str, Value]:
        """Return the local variables of `call` at `moment`, and then the globals that it uses."""
        function = call.function
        is_top = function.name == TOP_LEVEL
        used = {name: h for name, h in self.globals.items() if is_top or name in function.names}
        return {
            name: history.at(moment, None)
            for name, history in (*call.variables.items(), *used.items())
            if history.version(moment) >= 0 and history is call.variables.get(name, history)
        }

    def signature(self, call: Call, max_length: int = 24) -> str:
        """Return `call` as text with all its arguments, such as `fib(3)`."""
        memory = self.memory(call.began)
        words = [memory.text(value, max_length) for value in call.arguments.values()]
        return f"{call.function.full_name}({', '.join(words)})"

    def line_before(self, moment: int) -> int:
        """Return the number of the line that the current call ran just before `moment`."""
        number = self.call_numbers[moment]
        for earlier in range(moment - 1, self.calls[number].began - 1, -1):
            if self.call_numbers[earlier] == number:
                return self.lines[earlier]
        return self.lines[moment]
