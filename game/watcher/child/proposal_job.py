"""Looks for small edits with which the quick trials pass. The parent then tests them for real."""

import copy
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from types import FrameType
from typing import Any

from game.watcher.child.bounded import BoundedProgram
from game.watcher.child.channel import Channel
from game.watcher.child.part_job import prepare_for_cases
from game.watcher.child.trials import (
    MOST_TICKS,
    OTHER_SEEDS,
    CaseTrial,
    Loader,
    PytestTrial,
    RunTrial,
    Trial,
    uses_random_numbers,
)
from game.watcher.child.workspace import Workspace
from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Fix
from game.watcher.model.edits.proposals import fixes_for
from game.watcher.model.source import Source
from game.watcher.process.messages import (
    PartJob,
    ProposalJob,
    Proposed,
    PytestJob,
    RunJob,
    TestEnded,
    Trying,
)

FIRST_TICKS, TRACED_TICKS, GROWTH = 5_000, 60_000, 12
UNCOUNTED_SECONDS = 30.0  # of CPU time. Only work with no ticks, such as a library's, gets so far


def propose_edits(job: ProposalJob, channel: Channel) -> None:
    if needs_pytest := any(isinstance(each, PytestJob) for each in job.jobs):
        from game.watcher.child.pytest_session import Session  # before their modules can shadow

    workspace = Workspace(job.program, channel)
    prepare_for_cases(workspace)
    workspace.limit(job.program.seconds)
    part_jobs = [each for each in job.jobs if isinstance(each, PartJob)]
    program = BoundedProgram(workspace, [line for each in part_jobs for line in each.left_out])
    loader, ended = Loader(program), list[TestEnded]()
    trials: list[Trial] = [RunTrial(loader, each) for each in job.jobs if isinstance(each, RunJob)]
    trials += [CaseTrial(loader, each, case) for each in part_jobs for case in each.cases()]

    def search_with_tests(session: "Session") -> None:
        tests = [PytestTrial(loader, session, item, ended) for item in session.items]
        EditSearch(job, loader, trials + tests).run()

    if needs_pytest:
        Session(workspace, ended.append, lambda: program.main.module).start(search_with_tests)
    else:
        EditSearch(job, loader, trials).run()


class EditSearch:
    def __init__(self, job: ProposalJob, loader: Loader, trials: list[Trial]) -> None:
        self._job, self._loader, self._trials = job, loader, trials
        self._workspace, self._budget = loader.program.workspace, loader.program.budget

    def run(self) -> None:
        """The cheapest edits go first. One that runs out of ticks is tried again with more."""
        channel, ticks = self._workspace.channel, FIRST_TICKS
        waiting = [pair for pair in enumerate(self._fixes()) if pair[0] not in self._job.tried]
        last_tick = self._budget.spent + self._job.work
        last_second = time.process_time() + UNCOUNTED_SECONDS
        while waiting and ticks < GROWTH * MOST_TICKS:
            unfinished = []
            for number, fix in waiting:
                if self._budget.spent > last_tick or time.process_time() > last_second:
                    return
                channel.send(Trying(number, last_tick - self._budget.spent))
                self._workspace.limit(self._job.program.seconds)  # for work that has no ticks
                passes = self._passes(fix, ticks)
                if passes:
                    channel.ask(Proposed(fix))
                elif passes is None:
                    unfinished.append((number, fix))
            waiting, ticks = unfinished, ticks * GROWTH

    def _fixes(self) -> Iterator[Fix]:
        """The edits of the code that the first failing trial reaches. That trial goes first."""
        failed = next((each for each in self._trials if not each.passes(None, MOST_TICKS)), None)
        if failed is None:
            return
        near = failed.error_line
        # A long trial is left to the real tests, unless it is the one that fails.
        self._trials = [failed, *(t for t in self._trials if t is not failed and not t.is_long)]
        if uses_random_numbers(failed):  # an edit must not pass by the luck of one draw
            for seed in range(failed.seed + 1, failed.seed + 1 + OTHER_SEEDS):
                self._trials.append(again := copy.copy(failed))
                again.seed = seed
        is_a_search = any(isinstance(job, RunJob) and job.search for job in self._job.jobs)
        for fix in fixes_for(self._lines_reached(failed), near):
            if not is_a_search or fix.edit.bug is Bug.FORGOTTEN_UNDO:
                yield fix

    def _lines_reached(self, trial: Trial) -> dict[Source, set[int]]:
        lines: dict[Source, set[int]] = defaultdict(set)

        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            source = self._workspace.files.source_of(frame.f_code.co_filename)
            if source is None:
                return None
            lines[source].add(source.start_of(frame.f_lineno))
            return trace

        self._loader.forget()
        sys.settrace(trace)
        trial.passes(None, TRACED_TICKS)
        sys.settrace(None)
        return lines

    def _passes(self, fix: Fix, ticks: int) -> bool | None:
        """None if it needs more ticks. Each trial that it passes earns it a larger budget."""
        for index, trial in enumerate(self._trials):
            passes = trial.passes(fix, ticks)
            if passes is False:
                self._trials.insert(min(1, index), self._trials.pop(index))  # it may catch more
            if not passes:
                return passes
            ticks += ticks // 2
        return True
