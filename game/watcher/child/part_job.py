"""The child's work for a PartJob: run the course's tests on one class or function of a student."""

import inspect
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from game.own_modules import ROOT
from game.watcher.child import stand_ins
from game.watcher.child.channel import Channel
from game.watcher.child.evaluation import Names, compile_statements, evaluate, make_module
from game.watcher.child.workspace import Workspace
from game.watcher.model.course.cases import Case
from game.watcher.model.course.parts import PARTS
from game.watcher.model.set_up import set_up_of
from game.watcher.model.source import Source
from game.watcher.process.messages import (
    CaseEnded,
    Loaded,
    PartJob,
    StatementBegan,
    StatementFailed,
)

# Shorter time limits, as fractions of the program's full time limit.
BRIEF_CASE_SHARE = 0.3  # for a test with a small input, and for every test after a failure
IDLE_STATEMENT_SHARE = 0.1  # for a top-level statement that the tested code does not need


def run_cases(job: PartJob, channel: Channel) -> None:
    """Load the student's file, run each test of `job`, and send the outcomes to the parent."""
    workspace, part = Workspace(job.program, channel), PARTS[job.part]
    cases = job.list_cases()
    prepare_for_cases(workspace)
    names = _load(job, workspace)
    part_sources = {
        name: source
        for name in PARTS
        if (source := _find_defining_file(names.get(name), workspace))
    }
    channel.send(Loaded(part_sources, _has_parent(names.get(part.name), names.get(part.parent))))
    probes = {topic: RecursionProbe(workspace) for topic in part.recursive}
    has_failed = False
    for case in cases if part.name in part_sources else ():
        is_brief = case.is_small or has_failed
        workspace.set_time_limit(job.program.seconds * (BRIEF_CASE_SHARE if is_brief else 1))
        workspace.errors.refusal, fault, error = "", "", None
        if probe := probes.get(case.topic):
            probe.start()
        try:
            fault = run_case(case, names)
        except BaseException as raised:
            error = workspace.errors.describe(raised)
        RecursionProbe.stop()
        has_failed = has_failed or bool(fault or error)
        channel.send(CaseEnded(fault, error, bool(probe and probe.has_recursed)))


def prepare_for_cases(workspace: Workspace) -> None:
    """Use copies of the files, and disable sleeping, `os._exit` and test runners like pytest."""
    workspace.use_scratch_files()
    stand_ins.skip_sleeping()
    stand_ins.skip_test_runners()
    vars(os)["_exit"] = _make_exit_function(workspace.channel)


def _make_exit_function(channel: Channel) -> Any:
    """Return a replacement for `os._exit` that makes only the current test fail.

    In a process that the student's code has forked, the replacement really exits.
    """
    return lambda status: (
        sys.exit(status) if os.getpid() == channel.process_id else channel.exit_at_once(status)
    )


def run_case(case: Case, names: Names) -> str:
    """Run one test. Return what is wrong with the answer, or "" if the answer is right."""
    if not case.puzzle:
        return case.find_fault(evaluate(case.call, {**names}))
    arguments = case.puzzle.arguments()
    fault = case.find_fault(names[case.puzzle.function](*arguments))
    is_changed = arguments != case.puzzle.arguments()
    return fault or ("it changes the board that it was given" if is_changed else "")


def _load(job: PartJob, workspace: Workspace) -> Names:
    """Run the file's top-level statements, skipping any that fail, and return its global names."""
    source, seconds = job.program.source, job.program.seconds
    lines, set_up = source.text.split("\n"), set_up_of([*PARTS, job.function], source)
    names = vars(make_module(workspace.path, as_script=False))
    # Save each class and function of the assignments, because a later line may reuse its name:
    # `knightsTour = knightsTour(3, 4)`.
    parts: Names = {}
    for chunk in source.chunks:
        parts |= {name: names[name] for name in PARTS if callable(names.get(name))}
        if chunk.first not in job.skipped_lines:
            workspace.channel.send(StatementBegan(chunk.first))
            workspace.set_time_limit(
                seconds * (1 if chunk.first in set_up else IDLE_STATEMENT_SHARE)
            )
            workspace.errors.refusal = ""
            try:
                exec(compile_statements(source, chunk.text_in(lines), workspace.path), names)
            except BaseException as error:
                workspace.channel.send(
                    StatementFailed(chunk.first, workspace.errors.describe(error))
                )
    names |= {name: part for name, part in parts.items() if not callable(names.get(name))}
    if job.function in names:
        names[job.part] = names[job.function]
    return names


def _has_parent(own: Any, parent: Any) -> bool:
    """Return whether the class `own` inherits from `parent`.

    If `parent` is not defined, accept any base class, because the parent may only be misnamed.
    """
    bases = own.__mro__[1:-1] if isinstance(own, type) else ()
    return parent in bases if isinstance(parent, type) else bool(bases)


def _find_defining_file(thing: Any, workspace: Workspace) -> Source | None:
    """Return the student's file that defines the function or class `thing`.

    Return None if `thing` is not callable, or was imported from Oopy's own solvers.
    """
    if not callable(thing):
        return None
    for path in _list_files(thing):
        if Path(path).is_relative_to(ROOT / "solvers"):
            return None
        if source := workspace.files.find_source(path):
            return source
    return workspace.program.source


def _list_files(thing: Any) -> Iterator[str]:
    """Yield the path of the file that defines a function, or of each method of a class."""
    if code := getattr(inspect.unwrap(thing), "__code__", None):
        yield code.co_filename
    elif isinstance(thing, type):
        methods = (getattr(each, "__code__", None) for each in vars(thing).values())
        yield from (code.co_filename for code in methods if code)


class RecursionProbe:
    """A detector of recursion: it notices when a student's function is called inside itself."""

    def __init__(self, workspace: Workspace) -> None:
        self._find_source, self.has_recursed = workspace.files.find_source, False
        # A forked process cannot be observed, so assume that it recurses.
        if sys.platform != "win32":
            os.register_at_fork(after_in_parent=lambda: setattr(self, "has_recursed", True))

    def start(self) -> None:
        if not self.has_recursed:
            threading.setprofile(self._on_event)
            sys.setprofile(self._on_event)

    @staticmethod
    def stop() -> None:
        threading.setprofile(None)
        sys.setprofile(None)

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and self._find_source(frame.f_code.co_filename):
            caller = frame.f_back
            while caller and caller.f_code is not frame.f_code:
                caller = caller.f_back
            if caller:
                self.has_recursed = True
                self.stop()
