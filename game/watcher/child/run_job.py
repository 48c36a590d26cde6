"""The child's work for a RunJob: run a file, a call or a test, and record it if asked."""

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
from game.watcher.child.errors import ENVIRONMENT_ERRORS
from game.watcher.child.evaluation import Names, evaluate, is_search_success, make_module
from game.watcher.child.own_test_notes import TestNotes
from game.watcher.child.scope import take_snapshot
from game.watcher.child.scratch import Scratch
from game.watcher.child.streams import OutputStream, print_to
from game.watcher.child.tracer import Tracer
from game.watcher.child.workspace import Workspace
from game.watcher.model.course.puzzles import find_puzzle
from game.watcher.model.recording import Ending
from game.watcher.model.run import RESULT, ProgramRun
from game.watcher.model.targets import Expression, PackedCall, PytestCase, Script
from game.watcher.model.values import shorten_number
from game.watcher.process.messages import Question, RunEnded, RunJob, RunPreview
from solvers.time_limit import Overrun
from solvers.trials import format_value

TRACING_SHARE = 0.5  # the fraction of the time limit after which the recording stops
MAX_DIGITS = 4_300  # Python refuses to convert a longer integer to a string
PREVIEW_MOMENTS = 2_000  # how many moments are sent early, so that the window can start to play
LOADING_MOMENTS = 10_000  # if moments are sent early, record only this many while the file loads


def run_target(job: RunJob, channel: Channel) -> None:
    """Run the file, the call or the test that `job` names.

    The reply is sent when Python exits, after the program's threads and `atexit` functions end.
    """
    TargetRunner(job, Workspace(job.program, channel)).start()


class TargetRunner:
    """The runner of one RunJob. It fills in a `ProgramRun`, and sends that to the parent."""

    def __init__(self, job: RunJob, workspace: Workspace) -> None:
        self.job, self.workspace, self.channel = job, workspace, workspace.channel
        self.source, self.run = job.program.source, ProgramRun(job.target.title)
        uses_weakref = "weakref" in self.source.text
        self.tracer = Tracer(
            workspace.files.find_source,
            job.max_recursive_calls,
            job.max_moments,
            uses_weak_references=uses_weakref,
        )
        self._output = OutputStream(self.tracer.note_printing)
        self._typed = iter(job.program.typed)
        self._originals: Scratch | None = None
        self._notes = TestNotes(self.source, self.run)
        self._has_reported = False
        # The arguments of the call that the user asked to watch, by parameter name.
        self._arguments: dict[str, object] = {}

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
                # Import pytest now, before the student's modules can hide the modules that pytest
                # needs.
                from game.watcher.child.pytest_job import record_test

                return partial(record_test, case, self.workspace, self._import, self._record_test)

    def _set_up(self) -> None:
        if self.job.is_real and (originals := self.job.program.originals):
            self._originals = Scratch(Path(originals.folder))
            self.workspace.use_real_files(self._originals)
        else:
            self.workspace.use_scratch_files()
        print_to(self._output)
        self.workspace.read_from(self._read_line)
        self._notes.install()
        vars(os)["_exit"] = self._exit_at_once
        threading.excepthook = self._note_thread_error
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._stop_in_fork)
        if self.job.search:
            sys.setprofile(self._note_success)
        atexit.register(self._report)  # `_report` is registered first, so that it runs last

    def _compile(self) -> CodeType:
        return compile(self._notes.code, self.workspace.path, "exec", dont_inherit=True)

    def _record_the_target(self) -> None:
        if self.job.ends_early:
            self.tracer.on_stop = self._end_early
        if self.job.sends_preview:
            self.tracer.set_alarm(len(self.tracer.recording) + PREVIEW_MOMENTS, self._send_preview)
        self.tracer.start()

    def _send_preview(self) -> None:
        self.channel.send(
            RunPreview(dataclasses.replace(self.run, recording=self.tracer.recording))
        )

    def _run_script(self) -> None:
        module, code = make_module(self.workspace.path, as_script=True), self._compile()
        self._record_the_target()
        self.workspace.recursion.run(code, vars(module))
        self._note_last_values(vars(module))

    def _note_last_values(self, things: dict[str, object]) -> None:
        """Store the final values of `things` in the run, if the run is being recorded."""
        if self.job.max_recursive_calls:
            self.run.last_values = take_snapshot({**things})

    def _import(self) -> ModuleType:
        """Load the student's file for pytest, without recording, and return the module."""
        sys.modules["__main__"] = module = make_module(self.workspace.path, as_script=False)
        # Ignore an error or `exit()` here, because the earlier pytest run ignored it too.
        with contextlib.suppress(BaseException):
            exec(self._compile(), vars(module))
        return module

    def _record_test(self, test: Callable[[], object]) -> None:
        """Record one test, send the recording, and end the process."""
        self.tracer.forget()
        self._output.unfinished_line = ""
        self._record_the_target()
        test()
        self._end_early()  # what pytest does next is not part of the test

    def _load_module(self, needed: set[str]) -> Names:
        """Load the file as a module, start to record the user's call, and return the globals.

        An error during loading is ignored if all the `needed` names are already defined.
        """
        module, code = make_module(self.workspace.path, as_script=False), self._compile()
        if self.job.sends_preview:  # the loading is not shown, so it must not delay the preview
            self.tracer.set_alarm(LOADING_MOMENTS, self.tracer.stop)
        self.tracer.start()
        try:
            self.workspace.recursion.run(code, vars(module))
        except BaseException:  # loading may fail late, for example in a test at the end of the file
            if not needed <= vars(module).keys():
                raise
        recording = self.tracer.recording
        max_recursive_calls = max(
            (call.function.recursive_calls for call in recording.calls), default=0
        )
        if recording.cut_short or 2 * max_recursive_calls > self.tracer.max_recursive_calls:
            self.tracer.forget()  # discard the moments of the loading, to leave space for the call
            self._limit_the_tracing()
        self.tracer.recording.first = len(self.tracer.recording)
        self._record_the_target()
        return vars(module)

    def _evaluate(self, call: str) -> None:
        names = self._load_module(_find_called_names(call))
        note = partial(self._note_callee, call.partition("(")[0].strip())
        self._note_answer(evaluate(call, names, self.workspace.recursion.run, note))

    def _call_packed(self, call: PackedCall) -> None:
        """Unpickle the function and the arguments that were passed to `watch`, and call it."""
        packed = None
        if call.with_function:
            # Some objects are pickled only by name. If unpickling fails, load the file instead.
            has_a_file = Path(self.source.path).is_file()
            with contextlib.suppress(*[AttributeError, ImportError] if has_a_file else []):
                packed = pickle.loads(call.with_function)
        if packed:
            function, arguments = packed
            self._record_the_target()
        else:
            function = self._load_module({call.name})[call.name]
            arguments = pickle.loads(call.arguments)
        names = {"call": self._note_callee(call.as_part, function, *arguments)}
        self._note_answer(evaluate("call()", names, self.workspace.recursion.run))

    def _note_callee(
        self, name: str, function: Callable[..., Any], /, *arguments: Any, **keywords: Any
    ) -> Callable[[], Any]:
        """Return a function that calls `function`. Store the arguments, and any known puzzle."""
        self.run.puzzle = find_puzzle(name, [*arguments, *keywords.values()])
        if type(function) is FunctionType:
            # Ignore wrong arguments here, because calling `function` raises the same error later.
            with contextlib.suppress(TypeError):
                self._arguments = inspect.signature(function).bind(*arguments, **keywords).arguments
        if not callable(function):
            function()  # raises Python's usual "not callable" error
        return partial(function, *arguments, **keywords)

    def _note_answer(self, answer: Any) -> None:
        """End the recording, and store `answer`. If the call solves a known puzzle, check it."""
        self.tracer.finish()
        self._note_last_values({RESULT: answer, **self._arguments})
        self._arguments = {}
        is_too_long = type(answer) is int and abs(answer) >= 10**MAX_DIGITS
        self.run.result = shorten_number(answer) if is_too_long else format_value(answer, 100_000)
        self.run.fault = self.run.puzzle.find_fault_in_answer(answer) if self.run.puzzle else ""

    def _note_success(self, frame: FrameType, event: str, result: Any) -> None:
        if is_search_success(self.job.search, frame, event, result):
            self.run.has_succeeded = True
            sys.setprofile(None)

    def _note_thread_error(self, failed: threading.ExceptHookArgs) -> None:
        if failed.exc_value and failed.exc_type is not SystemExit:
            self.run.error = self.run.error or self.workspace.errors.describe(failed.exc_value)

    def _note_error(self, error: BaseException) -> None:
        """Store the error that ended the run.

        If the call that the user typed is invalid, or a library is missing, also store the message
        in `run.refusal`, which says why there is nothing to watch.
        """
        run, is_a_script = self.run, isinstance(self.job.target, Script)
        if isinstance(error, SystemExit) and is_a_script and not error.code:
            return
        found = self.workspace.errors.describe(error)
        run.ending, run.error = Ending.RAISED, run.error or found  # keep an earlier thread's error
        is_outside_their_code = found.name in ENVIRONMENT_ERRORS or found.source is None
        is_its_own_end = isinstance(error, AssertionError | SystemExit | MemoryError)
        if is_outside_their_code and not run.puzzle and not is_its_own_end:
            where = f" (line {found.line} of {found.source.name})" if found.source else ""
            run.refusal = found.text + where

    def _read_line(self) -> str:
        """Return the next line of input. Ask the user if `job.is_real`; else use saved input."""
        if self.job.is_real:
            line = self.channel.ask(Question(self._output.unfinished_line))
        else:
            line = next(self._typed, "")
        self.run.typed.append(line)
        self._output.write(line.encode("utf-8", "replace"))  # echo the line, like a terminal
        return line

    def _limit_the_tracing(self) -> None:
        """Start the time limit. A recorded run first gets a shorter limit, for its recording."""
        seconds = self.job.program.seconds
        if self.job.max_recursive_calls:
            self.channel.set_time_limit(seconds * TRACING_SHARE, self._stop_tracing)
        else:
            self.channel.set_time_limit(seconds, self._stop)

    def _stop_tracing(self, why: Overrun) -> None:
        """Start the second time limit, when the time for recording has ended.

        If the CPU limit was reached, the recorder may have used most of the time. So stop
        recording, and give the program its full time again. Otherwise give it only the remaining
        time.
        """
        share = 1 - TRACING_SHARE
        if why is Overrun.CPU:
            share = 1
            self.tracer.stop()
        self.channel.set_time_limit(self.job.program.seconds * share, self._stop)

    def _stop(self, why: Overrun) -> NoReturn:
        """Report that the program has exceeded a limit, and interrupt it."""
        self.tracer.stop()
        self.run.ending = Ending.STOPPED
        self.run.error = self.workspace.errors.describe_stop(why, self.job.program.seconds)
        self._report()
        self.channel.interrupt()

    def _end_early(self) -> NoReturn:
        self._report()
        self.channel.exit_at_once(0)

    def _exit_at_once(self, status: int) -> NoReturn:
        """Report the run, and then exit. This replaces `os._exit`."""
        self._note_error(SystemExit(status))
        self._report()
        self.channel.exit_at_once(status)

    def _stop_in_fork(self) -> None:
        """Turn off recording and replies in a process that the student's code has forked."""
        self._has_reported = self.tracer.recording.cut_short = True
        sys.settrace(None)

    def _report(self) -> None:
        """Send the finished run to the parent, unless it was already sent."""
        if self._has_reported:
            return
        self._has_reported = True
        self.channel.clear_time_limit()
        self.tracer.finish()
        with self.tracer.lock:
            self.run.recording = self.tracer.recording
            self.run.changed_paths = frozenset(self._originals.copied if self._originals else ())
            self.channel.send(RunEnded(self.run))


def _find_called_names(call: str) -> set[str]:
    """Return the names of the functions that the text `call` calls, except built-in functions."""
    nodes = ast.walk(ast.parse(call.strip()))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    return {each.id for each in called if isinstance(each, ast.Name)} - set(dir(builtins))
