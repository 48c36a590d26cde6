"""Looks for small edits with which the quick trials pass. The parent then tests them for real."""

import copy
import sys
import time
from collections import defaultdict
from itertools import groupby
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
from game.watcher.model.bugs import IN_A_SUBCLASS, Bug
from game.watcher.model.edits.edit import Fix
from game.watcher.model.edits.proposals import fixes_for
from game.watcher.model.inheritance.diagnosis import list_possible_mistakes
from game.watcher.model.source import Source
from game.watcher.process.messages import (
    CONFIRMED,
    PartJob,
    ProposalJob,
    Proposed,
    PytestJob,
    RunJob,
    TestEnded,
    Trying,
)

FIRST_TICKS, TRACED_TICKS, GROWTH = 5_000, 60_000, 12
LARGER_TICKS = 20_000_000  # for the larger edits, whatever the small ones have used
RIVAL_TICKS = 6_000_000  # for edits on other lines, once one is confirmed
UNCOUNTED_SECONDS = 30.0  # of CPU time. Only work with no ticks, such as a library's, gets so far
LARGER_SECONDS = 10.0  # of those, for the larger edits
NumberedFix = tuple[int, Fix]


def propose_edits(job: ProposalJob, channel: Channel) -> None:
    if needs_pytest := any(isinstance(each, PytestJob) for each in job.jobs):
        from game.watcher.child.pytest_session import Session  # before their modules can shadow

    sys.tracebacklimit = 5  # doctest would write out a thousand calls for each edit that runs away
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
        self._known, self._last_tick = list(job.known), 0
        self._last_second = 0.0

    def run(self) -> None:
        """Mistakes in subclasses go first, then small edits, then larger ones a kind at a time."""
        failed = next((each for each in self._trials if not each.passes(None, MOST_TICKS)), None)
        if failed is None:
            return
        near = failed.error_line  # before it is run again
        self._put_first(failed)
        reached = self._lines_reached(failed)
        self._last_tick = self._budget.spent + self._job.work
        self._last_second = time.process_time() + UNCOUNTED_SECONDS
        if any(isinstance(job, RunJob) and job.search for job in self._job.jobs):
            every = enumerate(fixes_for(reached, near))
            self._try_all([x for x in every if x[1].edit.bug is Bug.FORGOTTEN_UNDO], MOST_TICKS)
            return
        program = self._loader.program
        mistakes = list_possible_mistakes(each.source for each in (program.main, *program.helpers))
        in_subclasses = [fix for each in mistakes for fix in each.fixes]
        self._try_all(list(enumerate(in_subclasses)), MOST_TICKS)
        if any(fix.edit.bug in IN_A_SUBCLASS for fix in self._known):
            return  # any other edit that passes would only make up for that mistake
        small = list(enumerate(fixes_for(reached, near), len(in_subclasses)))
        self._try_all(small, MOST_TICKS)
        if not self._known:
            self._last_tick = self._budget.spent + LARGER_TICKS
        self._last_second = min(self._last_second, time.process_time() + LARGER_SECONDS)
        if self._budget.spent < self._last_tick:
            self._workspace.limit(self._job.program.seconds)
            larger = enumerate(
                fixes_for(reached, near, are_larger=True), len(in_subclasses) + len(small)
            )
            kinds = groupby(larger, key=lambda pair: pair[1].edit.bug)
            slow = [x for _, kind in kinds for x in self._try_all(list(kind), GROWTH * FIRST_TICKS)]
            self._try_all(slow, MOST_TICKS)

    def _try_all(self, waiting: list[NumberedFix], most_ticks: int) -> list[NumberedFix]:
        """An edit that runs out of ticks is tried again with more. Return those that still do."""
        channel, ticks = self._workspace.channel, FIRST_TICKS
        waiting = [pair for pair in waiting if pair[0] not in self._job.tried]
        while waiting and ticks < GROWTH * most_ticks:
            unfinished = []
            for number, fix in (pair for pair in waiting if self._is_a_new_suspect(pair[1])):
                if self._budget.spent > self._last_tick or time.process_time() > self._last_second:
                    return []
                channel.send(Trying(number, self._last_tick - self._budget.spent))
                self._workspace.limit(self._job.program.seconds)  # for work that has no ticks
                passes = self._passes(fix, ticks)
                if passes and channel.ask(Proposed(fix)) == CONFIRMED:
                    self._known.append(fix)
                    self._last_tick = min(self._last_tick, self._budget.spent + RIVAL_TICKS)
                elif passes is None:
                    unfinished.append((number, fix))
            waiting, ticks = unfinished, ticks * GROWTH
        return waiting

    def _is_a_new_suspect(self, fix: Fix) -> bool:
        return not any(
            fix.source == source and fix.edit.is_like(edit) for source, edit in self._known
        )

    def _put_first(self, failed: Trial) -> None:
        # A long trial is left to the real tests, unless it is the one that fails.
        self._trials = [failed, *(t for t in self._trials if t is not failed and not t.is_long)]
        if uses_random_numbers(failed):  # an edit must not pass by the luck of one draw
            for seed in range(failed.seed + 1, failed.seed + 1 + OTHER_SEEDS):
                self._trials.append(again := copy.copy(failed))
                again.seed = seed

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
