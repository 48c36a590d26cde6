"""Runs the program once, as `python FILE` would, and records it."""

import ast
import builtins
import contextlib
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from game.watcher.child.channel import Channel
from game.watcher.child.evaluation import Names, error_of, evaluate, listed_if_generator, new_module
from game.watcher.child.guard import stay_in_this_folder
from game.watcher.child.imports import prepare_imports
from game.watcher.child.streams import Printing, print_to, read_from
from game.watcher.child.tracer import Recorder
from game.watcher.model.course.parts import fault_on, puzzle_of
from game.watcher.model.recording import Ending, Error
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.process.request import Request
from solvers.time_limit import Overrun
from solvers.trials import shown

TRACING_SHARE = 0.5  # of the time allowed, after which the program runs on unrecorded
SPARE_DEPTH = 20  # for our own calls, under the student's
RUNAWAY_DEPTH = 5_000  # calls, where the student has raised Python's own limit


def run(channel: Channel, request: Request, text: str, typed: list[str] | None) -> None:
    """`typed` is given to it as its input. With none, we ask for each line."""
    RecordedRun(channel, request, Source(request.file, text), typed).go()


class RecordedRun:
    def __init__(
        self, channel: Channel, request: Request, source: Source, typed: list[str] | None
    ) -> None:
        self.channel, self.request, self.source, self._typed = channel, request, source, typed
        self.run = ProgramRun(request.call)
        self.recorder = Recorder(source, request.steps)
        self._printing = Printing(self.recorder.note_printing, self.recorder.note_effect)
        self._fault_in: Callable[[Any], str] = lambda answer: ""

    def go(self) -> NoReturn:
        request = self.request
        prepare_imports(list(request.folders))
        if request.is_edited:
            stay_in_this_folder(Path.cwd())
        print_to(self._printing)
        read_from(self._next_line)
        vars(os)["_exit"] = lambda status: self._raised(SystemExit(status))
        sys.setrecursionlimit(sys.getrecursionlimit() + SPARE_DEPTH)
        thread_errors: list[BaseException | None] = []
        threading.excepthook = lambda failed: thread_errors.append(failed.exc_value)
        self.channel.allow(request.seconds_allowed * TRACING_SHARE, self._stop_tracing)
        try:
            self._run_their_code()
            for thread in threading.enumerate():
                if thread is not threading.current_thread() and not thread.daemon:
                    thread.join()
        except BaseException as error:
            self._raised(next(filter(None, thread_errors), error))
        for thread_error in filter(None, thread_errors):
            self._raised(thread_error)
        self._end(Ending.RETURNED)

    def _run_their_code(self) -> None:
        request, packed = self.request, None
        if request.function:
            # Some objects are packed only by name, and then the file must be loaded after all.
            has_a_file = Path(request.file).is_file()
            with contextlib.suppress(*[AttributeError, ImportError] if has_a_file else []):
                packed = pickle.loads(request.function)
        self.recorder.start()
        if packed:
            answer = listed_if_generator(self._invoke(packed[0], *packed[1]))
        else:
            names = self._load()
            if not request.call:
                return
            if request.arguments:
                answer = self._invoke(names[request.call], *pickle.loads(request.arguments))
                answer = listed_if_generator(answer)
            else:
                answer = evaluate(request.call, names, self._invoke)
        sys.settrace(None)
        self.run.result = shown(answer, 100_000)
        self.run.fault = self._fault_in(answer)

    def _load(self) -> Names:
        recorder, is_script = self.recorder, not self.request.call
        names = new_module(self.source.path, as_script=is_script)
        if self._typed is not None:  # it is run again, in a scratch folder
            names["__file__"] = str(Path.cwd() / self.source.name)
        code = compile(self.source.text, self.source.path, "exec")
        try:
            exec(code, names)
        except BaseException as error:  # such as a test of their own at the end
            if is_script or not _names_called(self.request.call) <= names.keys():
                raise
            self.run.load_error = error_of(error, recorder.source_of)
        if not is_script:
            recording = recorder.recording
            steps = max((call.function.recursive_calls for call in recording.calls), default=0)
            if recording.cut_short or 2 * steps > recorder.steps:
                recorder.forget()  # so that CALL has the room
                self.channel.allow(self.request.seconds_allowed * TRACING_SHARE, self._stop_tracing)
            recorder.recording.first = len(recorder.recording)
            recorder.start()
        return names

    def _invoke(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        name = self.request.as_course or getattr(function, "__name__", "function")
        if self.request.arguments:
            self.run.title = f"{name}({', '.join(shown(each, 60) for each in arguments)})"
        else:
            name = self.request.call.partition("(")[0].strip()
        self.run.puzzle = puzzle = puzzle_of(name, [*arguments, *keywords.values()])
        if puzzle:
            self._fault_in = lambda answer: fault_on(puzzle, answer)
        return function(*arguments, **keywords)

    def _next_line(self) -> str:
        if self._typed is None:
            line = self.channel.ask(self._printing.begun)
        else:
            line = self._typed.pop(0) if self._typed else ""
        self.run.typed.append(line)
        self._printing.write(line.encode("utf-8", "replace"))  # as a terminal echoes it
        return line

    def _stop_tracing(self, why: Overrun) -> None:
        """Only from here is the time surely the student's own."""
        self.recorder.stop()
        share = 1 if why is Overrun.CPU else 1 - TRACING_SHARE
        self.channel.allow(self.request.seconds_allowed * share, self._stopped)

    def _stopped(self, why: Overrun) -> NoReturn:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        places = [
            (source, line)
            for each, line in traceback.walk_stack(frame)
            if (source := self.recorder.source_of(each.f_code.co_filename))
        ]
        is_runaway = len(places) > RUNAWAY_DEPTH
        index = len(places) // 2 if is_runaway else 0
        source, line = places[index] if places else (self.source, 1)
        name = "RecursionError" if is_runaway else ""
        text = f"It was stopped after {why.in_words(self.request.seconds_allowed)}."
        self.run.error, self.run.overrun = Error(name, text, source.start_of(line), source), why
        self.recorder.stop()
        self._end(Ending.STOPPED)

    def _raised(self, error: BaseException) -> NoReturn:
        sys.settrace(None)
        self.channel.lift_the_limit()
        if isinstance(error, SystemExit) and not error.code and not self.request.call:
            self._end(Ending.RETURNED)
        self.run.error = found = error_of(error, self.recorder.source_of)
        is_not_their_bug = isinstance(error, ModuleNotFoundError) or found.source is None
        if isinstance(error, SyntaxError) or (is_not_their_bug and not self.run.puzzle):
            where = f" (line {found.line} of {found.source.name})" if found.source else ""
            self.run.failure = found.text + where
        self._end(Ending.RAISED)

    def _end(self, ending: Ending) -> NoReturn:
        sys.settrace(None)
        if self._printing.begun:
            self._printing.write(b"\n")
        with self.recorder.lock:
            self.run.ending, self.run.recording = ending, self.recorder.recording
            self.channel.end("run", self.run)


def _names_called(call: str) -> set[str]:
    nodes = ast.walk(ast.parse(call.strip()))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    return {each.id for each in called if isinstance(each, ast.Name)} - set(dir(builtins))
