"""The recorder of a running program. Python calls a *trace function* at each call, line and return.

That happens millions of times, so the code here that runs most often makes few function calls.
"""

import dis
import sys
import threading
from collections.abc import Callable

# Import the real functions now, because `RecursionLimit` replaces them in `sys`.
from sys import getrecursionlimit, setrecursionlimit
from types import FrameType
from typing import Any

from game.watcher.child.heap import MAX_VALUES, Heap, Tracked
from game.watcher.child.scope import UNSET, Scope
from game.watcher.child.streams import CapturedOutput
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

TOTAL_CALLS_FACTOR = 3  # the limit on all calls, as a multiple of the limit on recursive calls
MIN_TOTAL_CALLS = 60_000  # the limit on all calls is never lower than this
RETURNING = frozenset(code for name, code in dis.opmap.items() if name.startswith("RETURN"))
# Since Python 3.13, a frame that yields reports the RESUME instruction.
YIELDING = dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"]
SPARE_DEPTH = 100  # extra recursion depth for the tracer's own calls
# A moment number that is earlier than every call. A change that is given this number, such as
# printing, counts as a side effect of every running call.
BEFORE_THE_PROGRAM = -1
# These aliases exist because looking up an enum member is slow.
CALL, LINE, RETURN = Event.CALL, Event.LINE, Event.RETURN
ANYTHING = LineEffect.ANYTHING


class Stack(threading.local):
    """The recorded calls that are running now. Each thread has its own stack."""

    def __init__(self) -> None:
        self.followers: list[CallFollower] = []
        self.depths: dict[Function, int] = {}  # how many calls of each function are running


class Tracer:
    """The recorder of a program. It records only the files that `find_source` knows."""

    def __init__(
        self,
        find_source: Callable[[str], Source | None],
        max_recursive_calls: int,
        max_moments: int,
        *,
        uses_weak_references: bool,
    ) -> None:
        self.find_source, self.max_recursive_calls = find_source, max_recursive_calls
        self._uses_weak_references = uses_weak_references
        self.max_moments = max_moments
        self._max_total_calls = max(MIN_TOTAL_CALLS, TOTAL_CALLS_FACTOR * max_recursive_calls)
        self.lock = threading.RLock()
        self.on_stop: Callable[[], object] = lambda: None
        self.captured = CapturedOutput()
        self.forget()

    def forget(self) -> None:
        """Discard the recording, and start an empty one."""
        self.recording = ProgramRecording()
        self.heap = Heap(self.recording.containers, must_release=self._uses_weak_references)
        self.globals = Scope(self.recording.globals)
        self.stack = Stack()
        self._codes = CodeTable(self.find_source)
        self.set_alarm(self.max_moments, self.stop)

    def set_alarm(self, moments: int, alarm: Callable[[], object]) -> None:
        """Call `alarm` when the recording is `moments` moments long. Replace any earlier alarm."""
        self.alarm_moment, self._alarm = min(moments, self.max_moments), alarm

    def run_alarm(self) -> None:
        alarm = self._alarm
        self.set_alarm(self.max_moments, self.stop)
        alarm()

    def start(self) -> None:
        if self.max_recursive_calls:
            self.heap.epoch += 1
            threading.settrace(self._on_call)
            sys.settrace(self._on_call)

    def finish(self) -> None:
        """End the recording, and drop all references to the program's objects."""
        threading.settrace(None)
        sys.settrace(None)
        with self.lock:
            self.heap.forget()
            self.globals.release_objects()

    def stop(self) -> None:
        """Stop recording, and let the program continue. Each thread stops at its next event."""
        self.recording.cut_short = True
        self.on_stop()

    def note_printing(self, text: str) -> None:
        """Record printed text, and mark the current call as having a side effect."""
        if not self.recording.cut_short:
            self.recording.add_printing(text)
        for follower in self.stack.followers[-1:]:
            follower.call.oldest_change = BEFORE_THE_PROGRAM

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Handle the start of a call. Return the trace function for that call, or None."""
        if self.recording.cut_short:
            return self.finish()
        try:
            if frame.f_trace:  # the frame is already traced, so a generator is resuming
                follower = getattr(frame.f_trace, "__self__", None)
                if isinstance(follower, CallFollower):
                    return follower.resume()
            traced = self._codes.look_up(frame.f_code)
            return traced and self._begin(traced, frame)
        except Exception:  # for example, endless recursion left no room for the tracer's calls
            self.recording.cut_short = True
            return sys.settrace(None)

    def _begin(self, traced: TracedCode, frame: FrameType) -> Any:
        """Record a new call, and return its trace function. Stop if there are too many calls."""
        recording, stack, function = self.recording, self.stack, traced.function
        followers, depth = stack.followers, stack.depths.get(function, 0)
        if depth:
            function.recursive_calls += 1
        if (
            function.recursive_calls > self.max_recursive_calls
            or len(recording.calls) > self._max_total_calls
        ):
            return self.stop()
        parent = followers[-1] if followers else None
        if parent is None or parent.effect is ANYTHING:
            self.heap.epoch += 1
        with self.lock:
            call = Call(function, None, 0, len(recording.events), NEVER, depth > 0, {})
            if parent and (caller := frame.f_back):
                call.parent, call.from_line = parent.number, parent.line
                call.from_span = self._codes.find_span(caller)
            follower = CallFollower(self, traced, call, len(recording.calls))
            recording.calls.append(call)
            if not traced.is_top_level:
                follower.add_moment(CALL, frame)
                follower.effect = LineEffect.NONE
        followers.append(follower)
        stack.depths[function] = depth + 1
        return follower.on_event


class CallFollower:
    """The recorder of one call: its lines, its variables and its result."""

    __slots__ = (
        "_error_name", "_locals", "_raised_at", "_seen_in", "_traced",
        "call", "effect", "line", "number", "recording", "tracer",
    )  # fmt: skip

    def __init__(self, tracer: Tracer, traced: TracedCode, call: Call, number: int) -> None:
        self.tracer, self._traced, self.call, self.number = tracer, traced, call, number
        self.recording = tracer.recording
        # The line that is running, and what that line may change.
        self.line, self.effect = 0, LineEffect.LOCALS
        self._locals = Scope(call.variables)
        # The value of the counter `Heap.epoch` when this call's variables were last checked.
        self._seen_in = -1
        self._error_name = ""  # the class name of the latest exception
        # The position of the bytecode instruction that raised the latest exception. It is reset to
        # None when a generator resumes.
        self._raised_at: int | None = None

    def resume(self) -> Any:
        """Put a generator's call back on the stack, and return its trace function."""
        if self.recording is not self.tracer.recording:
            return None
        stack, function = self.tracer.stack, self.call.function
        self._raised_at = None
        stack.followers.append(self)
        stack.depths[function] = stack.depths.get(function, 0) + 1
        return self.on_event

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Record a line, an exception or a return. This is the call's trace function."""
        if self.tracer.recording.cut_short:
            self._locals.release_objects()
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
        """Record a return, a yield or an error. Python reports all three as a "return" event."""
        stack, call = self.tracer.stack, self.call
        operation = self._traced.instructions[frame.f_lasti]
        if operation in RETURNING:
            call.ended, call.result = self.add_moment(RETURN, frame, result)
        # After `generator.throw(error)`, the generator also exits at a yield instruction, but it
        # has not yielded a value.
        elif operation in YIELDING and self._raised_at != frame.f_lasti:
            moment, value = self.add_moment(Event.YIELD, frame, result)
            self.recording.yielded[moment] = value
        elif self._error_name != "GeneratorExit":  # GeneratorExit only closes a generator
            call.ended, _ = self.add_moment(Event.RAISE, frame)
            call.result = Other(self._error_name)
        followers = stack.followers
        followers.pop()
        stack.depths[call.function] -= 1
        if followers and call.oldest_change < followers[-1].call.oldest_change:
            followers[-1].call.oldest_change = call.oldest_change

    def add_moment(self, event: Event, frame: FrameType, result: Any = None) -> tuple[int, Value]:
        """Add one moment to the recording. Return its index, and the recorded value of `result`."""
        tracer, recording, heap = self.tracer, self.recording, self.tracer.heap
        with tracer.lock:
            moment = len(recording.events)
            if sys.stdout is not sys.__stdout__ and (text := tracer.captured.read_new()):
                tracer.note_printing(text)
            if self.effect is ANYTHING or heap.has_hidden_changes:
                heap.epoch += 1
            is_plain = result is None or type(result) is bool
            is_plain = is_plain or (type(result) is int and abs(result) < LARGEST_NUMBER)
            if self.effect or self._seen_in != heap.epoch or not is_plain:
                limit = getrecursionlimit()
                setrecursionlimit(limit + SPARE_DEPTH)
                try:
                    result = self._record_changes(event, frame, result, moment)
                finally:
                    setrecursionlimit(limit)
            recording.lines.append(self.line or self.call.function.line)
            recording.call_numbers.append(self.number)
            recording.events.append(event)
            if moment >= tracer.alarm_moment:
                tracer.run_alarm()
        return moment, result

    def _record_changes(self, event: Event, frame: FrameType, result: object, moment: int) -> Value:
        """Record the variables and objects that changed. Return the recorded value of `result`."""
        tracer, traced, call, heap = self.tracer, self._traced, self.call, self.tracer.heap
        containers: list[Tracked] = []
        value = None if result is None else heap.record_value(result, containers)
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
            self._record_globals(frame.f_globals, moment, containers)
        self._seen_in = traced.globals_seen_in = heap.epoch
        if containers and (oldest := heap.record_changes(containers, moment)) != NEVER:
            self.recording.changes.add(moment)
            # A change that is found at the start of a call was made by the caller.
            for maker in tracer.stack.followers[-1:] if event is CALL else [self]:
                maker.call.oldest_change = min(maker.call.oldest_change, oldest)
        if heap.must_release:
            for holder in (heap, self._locals, tracer.globals):
                holder.release_objects()
        if heap.size > MAX_VALUES:
            tracer.stop()
        return value

    def _record_globals(
        self, things: dict[str, object], moment: int, containers: list[Tracked]
    ) -> None:
        """Record the globals that this call uses. Add their lists and objects to `containers`."""
        scope, heap = self.tracer.globals, self.tracer.heap
        names = sorted(self.call.function.names & things.keys())  # a set's order varies by run
        if self._traced.is_top_level:
            names = [name for name in things if not name.startswith("__")]
        for name in names:
            is_another = scope.things.get(name, UNSET) is not things[name]
            if is_another and scope.note(name, things[name], heap, moment, is_wanted=False):
                self.call.oldest_change = BEFORE_THE_PROGRAM
            containers += scope.containers.get(name, ())
