"""Records a program as it runs. Python calls a *trace function* at each call, line and return."""

import dis
import inspect
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from sys import getrecursionlimit, setrecursionlimit  # before the program's own are put in place
from types import CodeType, FrameType
from typing import Any

from game.watcher.child.heap import MOST_VALUES, Heap, Watched, has_a_finalizer, is_data
from game.watcher.model.recording import NEVER, TOP_LEVEL, Call, Event, Function, ProgramRecording
from game.watcher.model.source import Source
from game.watcher.model.values import History, Other, Value, is_same_value

MOMENTS_FOR_A_STEP, FEWEST_MOMENTS, MOST_MOMENTS = 20, 200_000, 1_500_000
# Newer Pythons give comprehensions no frame of their own, so these are never shown on any.
UNSHOWN = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<generic", "__annotate__")
YIELDING = ("YIELD_VALUE", "RESUME")  # since 3.13, a frame that yields is at the latter
SPARE_DEPTH = 100  # for our own calls, on top of the program's
UNSET = object()
BEFORE_THE_PROGRAM = -1  # a moment, so that every call counts such a change as outside itself


class Scope:
    """Variables, each as it was last seen."""

    def __init__(self, histories: dict[str, History[Value]]) -> None:
        self.histories = histories
        self.things: dict[str, object] = {}
        self.containers: dict[str, list[Watched]] = {}

    def note(self, name: str, thing: object, heap: Heap, moment: int) -> bool:
        """Return whether it had another value before."""
        self.things[name] = UNSET if has_a_finalizer(type(thing)) else thing
        self.containers[name] = []
        value = heap.value_of(thing, self.containers[name])
        history = self.histories.setdefault(name, History())
        if history.values and is_same_value(history.values[-1], value):
            return False
        history.add(moment, value)
        return len(history.values) > 1

    def let_go(self) -> None:
        self.things.clear()
        self.containers.clear()


class Stack(threading.local):
    """Each thread has its own."""

    def __init__(self) -> None:
        self.followers: list[CallFollower] = []
        self.functions: Counter[Function] = Counter()


class Tracer:
    """Makes a recording of the student's files, which are those that `source_of` knows."""

    def __init__(
        self, source_of: Callable[[str], Source | None], steps: int, *, uses_weak_references: bool
    ) -> None:
        self.source_of, self.steps = source_of, steps
        self._uses_weak_references = uses_weak_references
        self.most_moments = min(MOST_MOMENTS, max(FEWEST_MOMENTS, MOMENTS_FOR_A_STEP * steps))
        self.lock = threading.RLock()
        self.on_stop: Callable[[], object] = lambda: None
        self.forget()

    def forget(self) -> None:
        self.recording = ProgramRecording()
        self.heap = Heap(self.recording.containers, lets_go=self._uses_weak_references)
        self.globals = Scope(self.recording.globals)
        self.stack = Stack()
        self._functions: dict[CodeType, Function | None] = {}

    def start(self) -> None:
        if self.steps:
            threading.settrace(self._on_call)
            sys.settrace(self._on_call)

    def finish(self) -> None:
        """End the recording, and hold on to none of the program's objects."""
        threading.settrace(None)
        sys.settrace(None)
        with self.lock:
            self.heap.forget()
            self.globals.let_go()

    def stop(self) -> None:
        """The program goes on at full speed. Each thread stops tracing when it next looks."""
        self.recording.cut_short = True
        self.on_stop()

    def note_printing(self, line: str) -> None:
        if not self.recording.cut_short:
            self.recording.printed.add(len(self.recording), line)

    def note_effect(self) -> None:
        for follower in self.stack.followers[-1:]:
            follower.call.oldest_change = BEFORE_THE_PROGRAM

    def _function_of(self, code: CodeType) -> Function | None:
        source, name = self.source_of(code.co_filename), code.co_name
        is_a_class_body = name != TOP_LEVEL and not code.co_flags & inspect.CO_OPTIMIZED
        if source is None or is_a_class_body or name.startswith(UNSHOWN):
            return None
        starred = (inspect.CO_VARARGS, inspect.CO_VARKEYWORDS)
        count = code.co_argcount + code.co_kwonlyargcount
        count += sum(bool(code.co_flags & flag) for flag in starred)
        line, names = source.start_of(code.co_firstlineno), frozenset(_names_in(code))
        is_inner = "<locals>" in code.co_qualname or name == "__call__"
        return Function(name, source, line, code.co_varnames[:count], names, is_inner)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.recording.cut_short:
            return self.finish()
        try:
            follower = getattr(frame.f_trace, "__self__", None)  # it has one if a generator resumes
            if isinstance(follower, CallFollower):
                return follower.enter()
            if (code := frame.f_code) not in self._functions:
                self._functions[code] = self._function_of(code)
            function = self._functions[code]
            return function and self._begin(function, frame)
        except Exception:  # such as no room for our own calls, on top of runaway recursion
            self.recording.cut_short = True
            return sys.settrace(None)

    def _begin(self, function: Function, frame: FrameType) -> Any:
        recording, waiting = self.recording, self.stack.followers
        parent, from_line = (waiting[-1].number, waiting[-1].line) if waiting else (None, 0)
        with self.lock:
            call = Call(function, parent, from_line, len(recording))
            call.is_recursive = self.stack.functions[function] > 0
            if call.is_recursive:
                function.recursive_calls += 1
            if function.recursive_calls > self.steps:
                return self.stop()
            follower = CallFollower(self, call, len(recording.calls), frame.f_code.co_freevars)
            recording.calls.append(call)
            if function.name != TOP_LEVEL:
                follower.add_moment(Event.CALL, frame)
        return follower.enter()


class CallFollower:
    """Follows one call."""

    def __init__(self, tracer: Tracer, call: Call, number: int, closure: tuple[str, ...]) -> None:
        self.tracer, self.call, self.number = tracer, call, number
        self.recording, self._closure = tracer.recording, closure
        self.line = call.function.line
        self._locals = Scope(call.variables)
        self._has_begun = False
        self._error_name = ""  # of the latest exception
        self._raised_at: int | None = None  # its instruction, since the call last resumed

    def enter(self) -> Any:
        if self.recording is not self.tracer.recording:
            return None
        self._raised_at = None
        self.tracer.stack.followers.append(self)
        self.tracer.stack.functions[self.call.function] += 1
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.tracer.recording.cut_short:
            self._locals.let_go()
            return self.tracer.finish()
        try:
            if event == "line":
                line = self.call.function.source.start_of(frame.f_lineno)
                if line != self.line or not self._has_begun:
                    self.line, self._has_begun = line, True
                    self.add_moment(Event.LINE, frame)
            elif event == "exception":
                self._error_name, self._raised_at = argument[0].__name__, frame.f_lasti
            elif self.recording is self.tracer.recording:
                self._leave(frame, argument)
        except Exception:
            self.recording.cut_short = True
        return self._on_event

    def _leave(self, frame: FrameType, result: object) -> None:
        """Python says "return" for a yield and for an error too."""
        stack, call = self.tracer.stack, self.call
        operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if operation.startswith("RETURN"):
            call.ended, call.result = self.add_moment(Event.RETURN, frame, result)
        # An error that is thrown into a generator leaves from the instruction that yielded.
        elif operation in YIELDING and self._raised_at != frame.f_lasti:
            moment, value = self.add_moment(Event.YIELD, frame, result)
            self.recording.yielded[moment] = value
        elif self._error_name != "GeneratorExit":  # which only clears a generator away
            call.ended, call.result = (
                self.add_moment(Event.RAISE, frame)[0],
                Other(self._error_name),
            )
        stack.followers.pop()
        stack.functions[call.function] -= 1
        for parent in stack.followers[-1:]:
            parent.call.oldest_change = min(parent.call.oldest_change, call.oldest_change)

    def add_moment(
        self, event: Event, frame: FrameType, result: object = None
    ) -> tuple[int, Value]:
        with self.tracer.lock:
            limit = getrecursionlimit()
            setrecursionlimit(limit + SPARE_DEPTH)
            try:
                return self._add_moment(event, frame, result)
            finally:
                setrecursionlimit(limit)

    def _add_moment(self, event: Event, frame: FrameType, result: object) -> tuple[int, Value]:
        recording, heap = self.recording, self.tracer.heap
        moment, containers = len(recording.events), list[Watched]()
        value = None if result is None else heap.value_of(result, containers)
        self._look_at_variables(frame, moment, containers)
        if (oldest := heap.look(containers, moment)) != NEVER:
            recording.changes.add(moment)
            if event is not Event.CALL:  # else the caller's line made the change
                self.call.oldest_change = min(self.call.oldest_change, oldest)
        recording.lines.append(self.line)
        recording.call_numbers.append(self.number)
        recording.events.append(event)
        if heap.lets_go:
            for holder in (heap, self._locals, self.tracer.globals):
                holder.let_go()
        if moment >= self.tracer.most_moments or heap.size > MOST_VALUES:
            self.tracer.stop()
        return moment, value

    def _look_at_variables(self, frame: FrameType, moment: int, containers: list[Watched]) -> None:
        function, all_globals = self.call.function, frame.f_globals
        if function.name == TOP_LEVEL:
            used: Iterable[str] = [name for name in all_globals if not name.startswith("__")]
        else:
            used = function.names
            self._look_at(self._locals, frame.f_locals.items(), moment, containers)
        things = [(name, all_globals[name]) for name in used if name in all_globals]
        self._look_at(self.tracer.globals, things, moment, containers)

    def _look_at(
        self,
        scope: Scope,
        things: Iterable[tuple[str, object]],
        moment: int,
        containers: list[Watched],
    ) -> None:
        for name, thing in things:
            if scope.things.get(name, UNSET) is not thing:
                if name in self.call.function.parameters or is_data(thing):
                    is_shared = scope is not self._locals or name in self._closure
                    if scope.note(name, thing, self.tracer.heap, moment) and is_shared:
                        self.call.oldest_change = BEFORE_THE_PROGRAM
                else:
                    scope.things[name], scope.containers[name] = thing, []
            containers += scope.containers[name]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from (*code.co_names, *code.co_freevars)
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and inner.co_name.startswith(UNSHOWN):
            yield from (name for name in _names_in(inner) if name not in inner.co_freevars)
