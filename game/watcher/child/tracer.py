"""Records a program as it runs. Python calls a *trace function* at each call, line and return.

That happens millions of times, so the usual path through this file makes few calls.
"""

import dis
import sys
import threading
from collections.abc import Callable, Iterable
from sys import getrecursionlimit, setrecursionlimit  # before the program's own are put in place
from types import FrameType
from typing import Any

from game.watcher.child.heap import MOST_VALUES, Heap, Watched
from game.watcher.child.scope import UNSET, Scope
from game.watcher.child.streams import CapturedPrinting
from game.watcher.child.traced_code import CodeTable, TracedCode
from game.watcher.model.line_effects import LineEffect
from game.watcher.model.recording import (
    NEVER,
    Call,
    Event,
    Function,
    ProgramRecording,
)
from game.watcher.model.source import Source
from game.watcher.model.values import LARGEST_NUMBER, Other, Value

CALLS_FOR_A_STEP, FEWEST_CALLS = 3, 60_000  # of all functions together
RETURNING = frozenset(code for name, code in dis.opmap.items() if name.startswith("RETURN"))
YIELDING = dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"]  # since 3.13, a yield is at the latter
SPARE_DEPTH = 100  # for our own calls, on top of the program's
BEFORE_THE_PROGRAM = -1  # a moment, so that every call counts such a change as outside itself
# Looking a member up in an enum is slow.
CALL, LINE, RETURN = Event.CALL, Event.LINE, Event.RETURN
ANYTHING = LineEffect.ANYTHING


class Stack(threading.local):
    """Each thread has its own."""

    def __init__(self) -> None:
        self.followers: list[CallFollower] = []
        self.depths: dict[Function, int] = {}


class Tracer:
    """Makes a recording of the student's files, which are those that `source_of` knows."""

    def __init__(
        self,
        source_of: Callable[[str], Source | None],
        steps: int,
        most_moments: int,
        *,
        uses_weak_references: bool,
    ) -> None:
        self.source_of, self.steps = source_of, steps
        self._uses_weak_references = uses_weak_references
        self.most_moments = most_moments
        self._most_calls = max(FEWEST_CALLS, CALLS_FOR_A_STEP * steps)
        self.lock = threading.RLock()
        self.on_stop: Callable[[], object] = lambda: None
        self.captured = CapturedPrinting()
        self.forget()

    def forget(self) -> None:
        self.recording = ProgramRecording()
        self.heap = Heap(self.recording.containers, lets_go=self._uses_weak_references)
        self.globals = Scope(self.recording.globals)
        self.stack = Stack()
        self._codes = CodeTable(self.source_of)
        self.call_after(self.most_moments, self.stop)

    def call_after(self, moments: int, alarm: Callable[[], object]) -> None:
        """Call `alarm` once the recording is so long. It replaces any earlier alarm."""
        self.alarm_moment, self._alarm = min(moments, self.most_moments), alarm

    def sound_alarm(self) -> None:
        alarm = self._alarm
        self.call_after(self.most_moments, self.stop)
        alarm()

    def start(self) -> None:
        if self.steps:
            self.heap.epoch += 1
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

    def note_printing(self, text: str) -> None:
        if not self.recording.cut_short:
            self.recording.add_printing(text)
        for follower in self.stack.followers[-1:]:
            follower.call.oldest_change = BEFORE_THE_PROGRAM

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.recording.cut_short:
            return self.finish()
        try:
            if frame.f_trace:  # a generator resumes
                follower = getattr(frame.f_trace, "__self__", None)
                if isinstance(follower, CallFollower):
                    return follower.resume()
            traced = self._codes.look_up(frame.f_code)
            return traced and self._begin(traced, frame)
        except Exception:  # such as no room for our own calls, on top of runaway recursion
            self.recording.cut_short = True
            return sys.settrace(None)

    def _begin(self, traced: TracedCode, frame: FrameType) -> Any:
        recording, stack, function = self.recording, self.stack, traced.function
        followers, depth = stack.followers, stack.depths.get(function, 0)
        if depth:
            function.recursive_calls += 1
        if function.recursive_calls > self.steps or len(recording.calls) > self._most_calls:
            return self.stop()
        parent = followers[-1] if followers else None
        if parent is None or parent.effect is ANYTHING:
            self.heap.epoch += 1
        with self.lock:
            call = Call(function, None, 0, len(recording.events), NEVER, depth > 0, {})
            if parent and (caller := frame.f_back):
                call.parent, call.from_line = parent.number, parent.line
                call.from_span = self._codes.span_in(caller)
            follower = CallFollower(self, traced, call, len(recording.calls))
            recording.calls.append(call)
            if not traced.is_top_level:
                follower.add_moment(CALL, frame)
                follower.effect = LineEffect.NONE
        followers.append(follower)
        stack.depths[function] = depth + 1
        return follower.on_event


class CallFollower:
    """Follows one call."""

    __slots__ = (
        "_error_name", "_locals", "_raised_at", "_seen_in", "_traced",
        "call", "effect", "line", "number", "recording", "tracer",
    )  # fmt: skip

    def __init__(self, tracer: Tracer, traced: TracedCode, call: Call, number: int) -> None:
        self.tracer, self._traced, self.call, self.number = tracer, traced, call, number
        self.recording = tracer.recording
        self.line, self.effect = 0, LineEffect.LOCALS  # of the line that is running
        self._locals = Scope(call.variables)
        self._seen_in = -1  # the heap's epoch when its variables were last looked at
        self._error_name = ""  # of the latest exception
        self._raised_at: int | None = None  # its instruction, since the call last resumed

    def resume(self) -> Any:
        if self.recording is not self.tracer.recording:
            return None
        stack, function = self.tracer.stack, self.call.function
        self._raised_at = None
        stack.followers.append(self)
        stack.depths[function] = stack.depths.get(function, 0) + 1
        return self.on_event

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.tracer.recording.cut_short:
            self._locals.let_go()
            return self.tracer.finish()
        try:
            if event == "line":
                line = self._traced.starts[frame.f_lineno]
                if line != self.line:
                    self.line = line
                    self.add_moment(LINE, frame)
                    self.effect = self._traced.effects.get(line, ANYTHING)
            elif event == "exception":
                self._error_name, self._raised_at = argument[0].__name__, frame.f_lasti
            elif self.recording is self.tracer.recording:
                self._leave(frame, argument)
        except Exception:
            self.recording.cut_short = True
        return frame.f_trace

    def _leave(self, frame: FrameType, result: object) -> None:
        """Python says "return" for a yield and for an error too."""
        stack, call = self.tracer.stack, self.call
        operation = self._traced.instructions[frame.f_lasti]
        if operation in RETURNING:
            call.ended, call.result = self.add_moment(RETURN, frame, result)
        # An error that is thrown into a generator leaves from the instruction that yielded.
        elif operation in YIELDING and self._raised_at != frame.f_lasti:
            moment, value = self.add_moment(Event.YIELD, frame, result)
            self.recording.yielded[moment] = value
        elif self._error_name != "GeneratorExit":  # which only clears a generator away
            call.ended, _ = self.add_moment(Event.RAISE, frame)
            call.result = Other(self._error_name)
        followers = stack.followers
        followers.pop()
        stack.depths[call.function] -= 1
        if followers and call.oldest_change < followers[-1].call.oldest_change:
            followers[-1].call.oldest_change = call.oldest_change

    def add_moment(self, event: Event, frame: FrameType, result: Any = None) -> tuple[int, Value]:
        """Return the moment, and the recorded value of `result`."""
        tracer, recording, heap = self.tracer, self.recording, self.tracer.heap
        with tracer.lock:
            moment = len(recording.events)
            if sys.stdout is not sys.__stdout__ and (text := tracer.captured.read_new()):
                tracer.note_printing(text)
            if self.effect is ANYTHING or heap.changes_unseen:
                heap.epoch += 1
            is_plain = result is None or type(result) is bool
            is_plain = is_plain or (type(result) is int and abs(result) < LARGEST_NUMBER)
            if self.effect or self._seen_in != heap.epoch or not is_plain:
                limit = getrecursionlimit()
                setrecursionlimit(limit + SPARE_DEPTH)
                try:
                    result = self._look(event, frame, result, moment)
                finally:
                    setrecursionlimit(limit)
            recording.lines.append(self.line or self.call.function.line)
            recording.call_numbers.append(self.number)
            recording.events.append(event)
            if moment >= tracer.alarm_moment:
                tracer.sound_alarm()
        return moment, result

    def _look(self, event: Event, frame: FrameType, result: object, moment: int) -> Value:
        """Record what has changed, and return the recorded value of `result`."""
        tracer, traced, call, heap = self.tracer, self._traced, self.call, self.tracer.heap
        containers: list[Watched] = []
        value = None if result is None else heap.value_of(result, containers)
        if not traced.is_top_level:
            scope, parameters = self._locals, call.function.parameters
            for name, thing in frame.f_locals.items():
                if scope.things.get(name, UNSET) is not thing:
                    is_new = scope.note(name, thing, heap, moment, is_wanted=name in parameters)
                    if is_new and name in traced.closure:
                        call.oldest_change = BEFORE_THE_PROGRAM
            for found in scope.containers.values():
                containers += found
        if traced.globals_seen_in != heap.epoch:
            self._look_at_globals(frame.f_globals, moment, containers)
        self._seen_in = traced.globals_seen_in = heap.epoch
        if containers and (oldest := heap.look(containers, moment)) != NEVER:
            self.recording.changes.add(moment)
            # As a call begins, it is the caller's line that has made the change.
            for maker in tracer.stack.followers[-1:] if event is CALL else [self]:
                maker.call.oldest_change = min(maker.call.oldest_change, oldest)
        if heap.lets_go:
            for holder in (heap, self._locals, tracer.globals):
                holder.let_go()
        if heap.size > MOST_VALUES:
            tracer.stop()
        return value

    def _look_at_globals(
        self, things: dict[str, object], moment: int, containers: list[Watched]
    ) -> None:
        scope, heap = self.tracer.globals, self.tracer.heap
        names: Iterable[str] = self.call.function.names & things.keys()
        if self._traced.is_top_level:
            names = [name for name in things if not name.startswith("__")]
        for name in names:
            is_another = scope.things.get(name, UNSET) is not things[name]
            if is_another and scope.note(name, things[name], heap, moment, is_wanted=False):
                self.call.oldest_change = BEFORE_THE_PROGRAM
            containers += scope.containers.get(name, ())
