"""Loads a hand-in, and runs the course's cases on one of its parts."""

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
from game.watcher.child.evaluation import Names, compile_part_of, evaluate, new_module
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

# Shares of the time allowed.
BRIEF_CASE_SHARE = 0.3  # for a small case, or one that only adds to the count of a wrong part
IDLE_STATEMENT_SHARE = 0.1  # for a top-level statement that sets up nothing for any part


def run_cases(job: PartJob, channel: Channel) -> None:
    workspace, part = Workspace(job.program, channel), PARTS[job.part]
    cases = job.cases()
    prepare_for_cases(workspace)
    names = _load(job, workspace)
    homes = {name: home for name in PARTS if (home := _home_of(names.get(name), workspace))}
    channel.send(Loaded(homes, _inherits(names.get(part.name), names.get(part.parent))))
    probes = {topic: RecursionProbe(workspace) for topic in part.recursive}
    has_failed = False
    for case in cases if part.name in homes else ():
        is_brief = case.is_small or has_failed
        workspace.limit(job.program.seconds * (BRIEF_CASE_SHARE if is_brief else 1))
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
    workspace.use_scratch_files()
    stand_ins.skip_sleeping()
    stand_ins.skip_test_runners()
    vars(os)["_exit"] = _exit_unless_forked(workspace.channel)


def _exit_unless_forked(channel: Channel) -> Any:
    """So that `os._exit` fails one case, and not the whole process."""
    return lambda status: (
        sys.exit(status) if os.getpid() == channel.process_id else channel.exit_at_once(status)
    )


def run_case(case: Case, names: Names) -> str:
    """What is wrong with the answer. It is empty if that is right."""
    if not case.puzzle:
        return case.fault_in(evaluate(case.call, {**names}))
    arguments = case.puzzle.arguments()
    fault = case.fault_in(names[case.puzzle.function](*arguments))
    is_changed = arguments != case.puzzle.arguments()
    return fault or ("it changes the board that it was given" if is_changed else "")


def _load(job: PartJob, workspace: Workspace) -> Names:
    """Run the top-level statements one by one. One that fails is passed over."""
    source, seconds = job.program.source, job.program.seconds
    lines, set_up = source.text.split("\n"), set_up_of([*PARTS, job.function], source)
    names = vars(new_module(workspace.path, as_script=False))
    parts: Names = {}  # a later line may reuse a name, as in `knightsTour = knightsTour(3, 4)`
    for chunk in source.chunks:
        parts |= {name: names[name] for name in PARTS if callable(names.get(name))}
        if chunk.first not in job.left_out:
            workspace.channel.send(StatementBegan(chunk.first))
            workspace.limit(seconds * (1 if chunk.first in set_up else IDLE_STATEMENT_SHARE))
            workspace.errors.refusal = ""
            try:
                exec(compile_part_of(source, chunk.text_in(lines), workspace.path), names)
            except BaseException as error:
                workspace.channel.send(
                    StatementFailed(chunk.first, workspace.errors.describe(error))
                )
    names |= {name: part for name, part in parts.items() if not callable(names.get(name))}
    if job.function in names:
        names[job.part] = names[job.function]
    return names


def _inherits(own: Any, parent: Any) -> bool:
    """If the parent is missing, any base will do: its name may be what is wrong."""
    bases = own.__mro__[1:-1] if isinstance(own, type) else ()
    return parent in bases if isinstance(parent, type) else bool(bases)


def _home_of(thing: Any, workspace: Workspace) -> Source | None:
    """The file in which the student wrote it. It is None if it is missing, or is simply ours."""
    if not callable(thing):
        return None
    for path in _files_of(thing):
        if Path(path).is_relative_to(ROOT / "solvers"):
            return None
        if source := workspace.files.source_of(path):
            return source
    return workspace.program.source


def _files_of(thing: Any) -> Iterator[str]:
    if code := getattr(inspect.unwrap(thing), "__code__", None):
        yield code.co_filename
    elif isinstance(thing, type):
        methods = (getattr(each, "__code__", None) for each in vars(thing).values())
        yield from (code.co_filename for code in methods if code)


class RecursionProbe:
    """Notices when one of the student's own functions is called while a call of it is waiting."""

    def __init__(self, workspace: Workspace) -> None:
        self._source_of, self.has_recursed = workspace.files.source_of, False
        if sys.platform != "win32":  # what another process does cannot be seen, so it is trusted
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
        if event == "call" and self._source_of(frame.f_code.co_filename):
            caller = frame.f_back
            while caller and caller.f_code is not frame.f_code:
                caller = caller.f_back
            if caller:
                self.has_recursed = True
                self.stop()
