"""Runs a target once, as `python FILE` would, and records it if that is asked for."""

import ast
import atexit
import builtins
import contextlib
import dataclasses
import inspect
import os
import pickle
import sys
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NoReturn

from game.watcher.child.channel import Channel
from game.watcher.child.errors import LACKS_SOMETHING
from game.watcher.child.evaluation import Names, evaluate, is_a_success_of, new_module
from game.watcher.child.own_test_notes import TestNotes
from game.watcher.child.scope import take_snapshot
from game.watcher.child.scratch import Scratch
from game.watcher.child.streams import Printing, print_to
from game.watcher.child.tracer import Tracer
from game.watcher.child.workspace import Workspace
from game.watcher.model.course.puzzles import puzzle_of
from game.watcher.model.recording import Ending
from game.watcher.model.run import RESULT, ProgramRun
from game.watcher.model.targets import Expression, PackedCall, PytestCase, Script
from game.watcher.model.values import shorten_number
from game.watcher.process.messages import Question, RunBegan, RunEnded, RunJob
from solvers.time_limit import Overrun
from solvers.trials import shown

TRACING_SHARE = 0.5  # of the time allowed, after which the program runs on unrecorded
MOST_DIGITS = 4_300  # that Python will write
OPENING_MOMENTS, LOADING_MOMENTS = 2_000, 10_000


def run_target(job: RunJob, channel: Channel) -> None:
    """The reply is sent as Python ends, after the program's threads and `atexit` functions."""
    TargetRunner(job, Workspace(job.program, channel)).start()


class TargetRunner:
    def __init__(self, job: RunJob, workspace: Workspace) -> None:
        self.job, self.workspace, self.channel = job, workspace, workspace.channel
        self.source, self.run = job.program.source, ProgramRun(job.target.title)
        is_weak = "weakref" in self.source.text
        self.tracer = Tracer(
            workspace.files.source_of, job.steps, job.most_moments, uses_weak_references=is_weak
        )
        self._printing = Printing(self.tracer.note_printing)
        self._typed = iter(job.program.typed)
        self._originals: Scratch | None = None
        self._notes = TestNotes(self.source, self.run)
        self._has_reported = False
        self._arguments: dict[str, object] = {}  # of CALL

    def start(self) -> None:
        work = self._choose_work()
        self._set_up()
        self._limit_the_tracing()
        self.run.ending = Ending.RETURNED
        try:
            work()
        except BaseException as error:
            self._note_error(error)
            is_usual = isinstance(error, SystemExit) or sys.excepthook is sys.__excepthook__
            if not is_usual:
                with contextlib.suppress(BaseException):
                    sys.excepthook(type(error), error, error.__traceback__)

    def _choose_work(self) -> Callable[[], object]:
        match self.job.target:
            case Script():
                return self._run_script
            case Expression(call):
                return partial(self._evaluate, call)
            case PackedCall() as call:
                return partial(self._call_packed, call)
            case PytestCase() as case:
                # It is imported before their modules can shadow pytest's.
                from game.watcher.child.pytest_job import film_test

                return partial(film_test, case, self.workspace, self._import, self._film)

    def _set_up(self) -> None:
        if self.job.is_real and (originals := self.job.program.originals):
            self._originals = Scratch(Path(originals.folder))
            self.workspace.use_real_files(self._originals)
        else:
            self.workspace.use_scratch_files()
        print_to(self._printing)
        self.workspace.read_from(self._next_line)
        self._notes.install()
        vars(os)["_exit"] = self._exit_at_once
        threading.excepthook = self._note_thread_error
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._leave_to_the_parent)
        if self.job.search:
            sys.setprofile(self._note_success)
        atexit.register(self._report)  # the first to be registered is the last to run

    def _compile(self) -> CodeType:
        return compile(self._notes.code, self.workspace.path, "exec", dont_inherit=True)

    def _record_the_target(self) -> None:
        if self.job.ends_early:
            self.tracer.on_stop = self._end_early
        if self.job.sends_opening:
            self.tracer.call_after(len(self.tracer.recording) + OPENING_MOMENTS, self._send_opening)
        self.tracer.start()

    def _send_opening(self) -> None:
        self.channel.send(RunBegan(dataclasses.replace(self.run, recording=self.tracer.recording)))

    def _run_script(self) -> None:
        module, code = new_module(self.workspace.path, as_script=True), self._compile()
        self._record_the_target()
        self.workspace.recursion.run(code, vars(module))
        self._note_last_values(vars(module))

    def _note_last_values(self, things: dict[str, object]) -> None:
        if self.job.steps:
            self.run.last_values = take_snapshot({**things})

    def _import(self) -> ModuleType:
        """Load the file for pytest. Only the test itself is recorded."""
        sys.modules["__main__"] = module = new_module(self.workspace.path, as_script=False)
        with contextlib.suppress(BaseException):  # as far as it loaded when pytest judged it
            exec(self._compile(), vars(module))
        return module

    def _film(self, test: Callable[[], object]) -> None:
        self.tracer.forget()
        self._printing.begun = ""
        self._record_the_target()
        test()
        self._end_early()  # what pytest does next is no part of the test

    def _load_for(self, needed: set[str]) -> Names:
        """Load the file as a module. It may fail, once it has defined what is needed."""
        module, code = new_module(self.workspace.path, as_script=False), self._compile()
        if self.job.sends_opening:  # the film leaves the loading out, and must not wait for it
            self.tracer.call_after(LOADING_MOMENTS, self.tracer.stop)
        self.tracer.start()
        try:
            self.workspace.recursion.run(code, vars(module))
        except BaseException:  # such as a test of their own at the end
            if not needed <= vars(module).keys():
                raise
        recording = self.tracer.recording
        steps = max((call.function.recursive_calls for call in recording.calls), default=0)
        if recording.cut_short or 2 * steps > self.tracer.steps:
            self.tracer.forget()  # so that the call has the room
            self._limit_the_tracing()
        self.tracer.recording.first = len(self.tracer.recording)
        self._record_the_target()
        return vars(module)

    def _evaluate(self, call: str) -> None:
        names = self._load_for(_names_called(call))
        note = partial(self._note_callee, call.partition("(")[0].strip())
        self._note_answer(evaluate(call, names, self.workspace.recursion.run, note))

    def _call_packed(self, call: PackedCall) -> None:
        packed = None
        if call.with_function:
            # Some objects are packed only by name, and then the file must be loaded after all.
            has_a_file = Path(self.source.path).is_file()
            with contextlib.suppress(*[AttributeError, ImportError] if has_a_file else []):
                packed = pickle.loads(call.with_function)
        if packed:
            function, arguments = packed
            self._record_the_target()
        else:
            function = self._load_for({call.name})[call.name]
            arguments = pickle.loads(call.arguments)
        names = {"call": self._note_callee(call.as_part, function, *arguments)}
        self._note_answer(evaluate("call()", names, self.workspace.recursion.run))

    def _note_callee(
        self, name: str, function: Callable[..., Any], /, *arguments: Any, **keywords: Any
    ) -> Callable[[], Any]:
        self.run.puzzle = puzzle_of(name, [*arguments, *keywords.values()])
        if type(function) is FunctionType:
            with contextlib.suppress(TypeError):  # the call itself will say what is wrong
                self._arguments = inspect.signature(function).bind(*arguments, **keywords).arguments
        if not callable(function):
            function()  # which raises Python's own error
        return partial(function, *arguments, **keywords)

    def _note_answer(self, answer: Any) -> None:
        self.tracer.finish()
        self._note_last_values({RESULT: answer, **self._arguments})
        self._arguments = {}
        is_too_long = type(answer) is int and abs(answer) >= 10**MOST_DIGITS
        self.run.result = shorten_number(answer) if is_too_long else shown(answer, 100_000)
        self.run.fault = self.run.puzzle.fault_in_answer(answer) if self.run.puzzle else ""

    def _note_success(self, frame: FrameType, event: str, result: Any) -> None:
        if is_a_success_of(self.job.search, frame, event, result):
            self.run.has_succeeded = True
            sys.setprofile(None)

    def _note_thread_error(self, failed: threading.ExceptHookArgs) -> None:
        if failed.exc_value and failed.exc_type is not SystemExit:
            self.run.error = self.run.error or self.workspace.errors.describe(failed.exc_value)

    def _note_error(self, error: BaseException) -> None:
        run, is_a_script = self.run, isinstance(self.job.target, Script)
        if isinstance(error, SystemExit) and is_a_script and not error.code:
            return
        found = self.workspace.errors.describe(error)
        run.ending, run.error = Ending.RAISED, run.error or found  # a thread's error came first
        is_not_their_code = found.name in LACKS_SOMETHING or found.source is None
        is_its_own_end = isinstance(error, AssertionError | SystemExit | MemoryError)
        if is_not_their_code and not run.puzzle and not is_its_own_end:
            where = f" (line {found.line} of {found.source.name})" if found.source else ""
            run.refusal = found.text + where

    def _next_line(self) -> str:
        if self.job.is_real:
            line = self.channel.ask(Question(self._printing.begun))
        else:
            line = next(self._typed, "")
        self.run.typed.append(line)
        self._printing.write(line.encode("utf-8", "replace"))  # as a terminal echoes it
        return line

    def _limit_the_tracing(self) -> None:
        seconds = self.job.program.seconds
        if self.job.steps:
            self.channel.allow(seconds * TRACING_SHARE, self._stop_tracing)
        else:
            self.channel.allow(seconds, self._stop)

    def _stop_tracing(self, why: Overrun) -> None:
        """Only from here is the time surely the student's own."""
        share = 1 - TRACING_SHARE
        if why is Overrun.CPU:
            share = 1
            self.tracer.stop()
        self.channel.allow(self.job.program.seconds * share, self._stop)

    def _stop(self, why: Overrun) -> NoReturn:
        self.tracer.stop()
        self.run.ending = Ending.STOPPED
        self.run.error = self.workspace.errors.describe_stop(why, self.job.program.seconds)
        self._report()
        self.channel.interrupt()

    def _end_early(self) -> NoReturn:
        self._report()
        self.channel.exit_at_once(0)

    def _exit_at_once(self, status: int) -> NoReturn:
        self._note_error(SystemExit(status))
        self._report()
        self.channel.exit_at_once(status)

    def _leave_to_the_parent(self) -> None:
        """A forked process is not recorded, and sends no reply."""
        self._has_reported = self.tracer.recording.cut_short = True
        sys.settrace(None)

    def _report(self) -> None:
        if self._has_reported:
            return
        self._has_reported = True
        self.channel.lift_the_limit()
        self.tracer.finish()
        with self.tracer.lock:
            self.run.recording = self.tracer.recording
            self.run.changed_paths = frozenset(self._originals.taken if self._originals else ())
            self.channel.send(RunEnded(self.run))


def _names_called(call: str) -> set[str]:
    nodes = ast.walk(ast.parse(call.strip()))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    return {each.id for each in called if isinstance(each, ast.Name)} - set(dir(builtins))
