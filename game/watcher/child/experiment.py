"""Finds a bug by experiment: which small edit makes the tests pass?"""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from game.watcher.child.bounded import BoundedFile, Budget, prepare_for_tests
from game.watcher.child.channel import Channel
from game.watcher.child.guard import stay_in_this_folder
from game.watcher.child.suites import ENDLESS, MOST_TICKS, Suite, Trial, suite_for
from game.watcher.model.edits.edit import Edit
from game.watcher.model.edits.proposals import edits_for
from game.watcher.model.results import SUCCESS
from game.watcher.model.source import Source
from game.watcher.process.request import Request

FIRST_TICKS, TRACED_TICKS, GROWTH = 5_000, 60_000, 12


def run(
    channel: Channel,
    request: Request,
    text: str,
    names: list[str],
    typed: list[str],
    seconds: float,
) -> NoReturn:
    """All the experiments together have so many seconds of CPU time."""
    prepare_for_tests(request.folders)
    stay_in_this_folder(Path.cwd())
    file, fixes = BoundedFile(Source(request.file, text), Budget(), typed), list[Edit]()
    channel.allow(seconds + 1, lambda why: _end(channel))
    end = time.process_time() + seconds
    for number, name in enumerate(names):
        deadline = time.process_time() + (end - time.process_time()) / (len(names) - number) ** 0.5
        only = "forgotten undo" if name.startswith(SUCCESS) else ""
        if fix := Experiment(suite_for(name, file, request), deadline).find(fixes, only):
            fixes.append(fix)
            channel.tell(name, fix)
    _end(channel)


def _end(channel: Channel) -> NoReturn:
    channel.end("finished", True)


class Experiment:
    def __init__(self, suite: Suite, deadline: float) -> None:
        self.suite, self.source, self._deadline = suite, suite.file.source, deadline
        self._trials: list[Trial] = []
        self._error_line = 0

    def find(self, likely: Sequence[Edit], only_kind: str) -> Edit | None:
        """The cheapest edits go first. One that runs out of ticks is tried again with more."""
        reached = self._choose_trials()
        edits = (
            [*likely, *edits_for(self.source, reached, self._error_line)] if self._trials else []
        )
        waiting = [edit for edit in edits if not only_kind or edit.kind == only_kind]
        ticks = FIRST_TICKS
        while waiting and ticks < GROWTH * MOST_TICKS:
            unfinished = []
            for edit in waiting:
                if time.process_time() > self._deadline:
                    return None
                passes = self._passes(edit, ticks)
                if passes:
                    return edit
                if passes is None:
                    unfinished.append(edit)
            waiting, ticks = unfinished, ticks * GROWTH
        return None

    def _choose_trials(self) -> set[int]:
        """All but those that may fail for another bug. Return the lines that were reached."""
        text, failed = self.source.text, None
        for trial in self.suite.trials():
            is_alike = failed is not None and trial.topic == failed.topic
            if is_alike or not (failure := self.suite.failure_of(trial, text)):
                self._trials.append(trial)
            elif not failed:
                self._trials.insert(0, failed := trial)
                self._error_line = failure.line
        if failed is None:
            self._trials = []
            return set()
        fresh = f"{text}\n"  # another text, so that it is loaded again
        return self._lines_reached(lambda: self.suite.failure_of(failed, fresh, TRACED_TICKS))

    def _lines_reached(self, work: Callable[[], object]) -> set[int]:
        lines = set()

        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            if frame.f_code.co_filename != self.source.path:
                return None
            lines.add(frame.f_lineno)
            return trace

        sys.settrace(trace)
        work()
        sys.settrace(None)
        return {self.source.start_of(line) for line in lines}

    def _passes(self, edit: Edit, ticks: int) -> bool | None:
        """None if it needs more ticks. Each test that it passes earns it a larger budget."""
        text = edit.applied(self.source.text)
        for index, trial in enumerate(self._trials):
            if failure := self.suite.failure_of(trial, text, ticks):
                if failure.fault == ENDLESS and ticks < trial.ticks:
                    return None
                self._trials.insert(min(1, index), self._trials.pop(index))  # it may catch more
                return False
            ticks += ticks // 2
        return True
