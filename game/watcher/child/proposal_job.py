"""The child's work for a ProposalJob: search for small edits that pass the quick tests.

The parent then checks each proposed edit with the real tests. Work is measured in *ticks*: one for
each call and each loop iteration of the student's code.
"""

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
    MAX_TICKS,
    OTHER_SEEDS,
    CaseTrial,
    Loader,
    PytestTrial,
    RunTrial,
    Trial,
    is_random,
)
from game.watcher.child.workspace import Workspace
from game.watcher.model.bugs import IN_A_SUBCLASS, Bug
from game.watcher.model.edits.edit import Fix
from game.watcher.model.edits.proposals import propose_fixes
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

FIRST_TICKS = 5_000  # each edit may use this many ticks (calls and loop iterations) at first
GROWTH = 12  # each later try of an edit has this many times more ticks
TRACED_TICKS = 60_000  # the tick limit of the run that finds which lines are reached
LARGER_TICKS = 20_000_000  # the larger edits, which are tried last, may use this many in total
OTHER_SUSPECT_TICKS = 6_000_000  # after one edit works, the search may use this many more ticks
UNCOUNTED_SECONDS = 30.0  # a CPU time limit is needed too, because library code uses no ticks
LARGER_SECONDS = 10.0  # how much of UNCOUNTED_SECONDS the larger edits may use
NumberedFix = tuple[int, Fix]


def propose_edits(job: ProposalJob, channel: Channel) -> None:
    """Make a quick version (`Trial`) of each test in `job`. Search for edits that pass them all."""
    if needs_pytest := any(isinstance(each, PytestJob) for each in job.jobs):
        # Import pytest now, before the student's modules can hide the modules that pytest needs.
        from game.watcher.child.pytest_session import Session

    # Without a limit, doctest formats a thousand calls for each edit that recurses for ever.
    sys.tracebacklimit = 5
    workspace = Workspace(job.program, channel)
    prepare_for_cases(workspace)
    workspace.set_time_limit(job.program.seconds)
    part_jobs = [each for each in job.jobs if isinstance(each, PartJob)]
    program = BoundedProgram(workspace, [line for each in part_jobs for line in each.skipped_lines])
    loader, ended = Loader(program), list[TestEnded]()
    trials: list[Trial] = [RunTrial(loader, each) for each in job.jobs if isinstance(each, RunJob)]
    trials += [CaseTrial(loader, each, case) for each in part_jobs for case in each.list_cases()]

    def search_with_tests(session: "Session") -> None:
        tests = [PytestTrial(loader, session, item, ended) for item in session.items]
        EditSearch(job, loader, trials + tests).run()

    if needs_pytest:
        Session(workspace, ended.append, lambda: program.main.module).start(search_with_tests)
    else:
        EditSearch(job, loader, trials).run()


class EditSearch:
    """The search for edits that make every quick test (`Trial`) pass."""

    def __init__(self, job: ProposalJob, loader: Loader, trials: list[Trial]) -> None:
        self._job, self._loader, self._trials = job, loader, trials
        self._workspace, self._budget = loader.program.workspace, loader.program.budget
        self._known, self._tick_deadline = list(job.known), 0
        self._cpu_deadline = 0.0

    def run(self) -> None:
        """Try the fixes for mistakes in subclasses, then small edits, and then larger edits."""
        failed = next((each for each in self._trials if not each.try_fix(None, MAX_TICKS)), None)
        if failed is None:
            return
        error_line = failed.error_line  # save the line now, because the next run overwrites it
        self._put_first(failed)
        reached = self._trace_lines(failed)
        self._tick_deadline = self._budget.spent + self._job.ticks
        self._cpu_deadline = time.process_time() + UNCOUNTED_SECONDS
        if any(isinstance(job, RunJob) and job.search for job in self._job.jobs):
            every = enumerate(propose_fixes(reached, error_line))
            self._try_all([x for x in every if x[1].edit.bug is Bug.FORGOTTEN_UNDO], MAX_TICKS)
            return
        program = self._loader.program
        mistakes = list_possible_mistakes(each.source for each in (program.main, *program.helpers))
        in_subclasses = [fix for each in mistakes for fix in each.fixes]
        self._try_all(list(enumerate(in_subclasses)), MAX_TICKS)
        if any(fix.edit.bug in IN_A_SUBCLASS for fix in self._known):
            return  # any other edit that passes would only hide the subclass's mistake
        small = list(enumerate(propose_fixes(reached, error_line), len(in_subclasses)))
        self._try_all(small, MAX_TICKS)
        if not self._known:
            self._tick_deadline = self._budget.spent + LARGER_TICKS
        self._cpu_deadline = min(self._cpu_deadline, time.process_time() + LARGER_SECONDS)
        if self._budget.spent < self._tick_deadline:
            self._workspace.set_time_limit(self._job.program.seconds)
            larger = enumerate(
                propose_fixes(reached, error_line, are_larger=True), len(in_subclasses) + len(small)
            )
            kinds = groupby(larger, key=lambda pair: pair[1].edit.bug)
            slow = [x for _, kind in kinds for x in self._try_all(list(kind), GROWTH * FIRST_TICKS)]
            self._try_all(slow, MAX_TICKS)

    def _try_all(self, waiting: list[NumberedFix], max_ticks: int) -> list[NumberedFix]:
        """Try each edit, and propose the edits that pass. Return the edits that did not finish.

        A *tick* is one call or loop iteration. An edit that uses all its ticks is tried again with
        more, up to about `max_ticks`.
        """
        channel, ticks = self._workspace.channel, FIRST_TICKS
        waiting = [pair for pair in waiting if pair[0] not in self._job.tried]
        while waiting and ticks < GROWTH * max_ticks:
            unfinished = []
            for number, fix in (pair for pair in waiting if self._is_a_new_suspect(pair[1])):
                if (
                    self._budget.spent > self._tick_deadline
                    or time.process_time() > self._cpu_deadline
                ):
                    return []
                channel.send(Trying(number, self._tick_deadline - self._budget.spent))
                # Also set a time limit, because calls and loops in library code are not counted.
                self._workspace.set_time_limit(self._job.program.seconds)
                passes = self._try_fix(fix, ticks)
                if passes and channel.ask(Proposed(fix)) == CONFIRMED:
                    self._known.append(fix)
                    self._tick_deadline = min(
                        self._tick_deadline, self._budget.spent + OTHER_SUSPECT_TICKS
                    )
                elif passes is None:
                    unfinished.append((number, fix))
            waiting, ticks = unfinished, ticks * GROWTH
        return waiting

    def _is_a_new_suspect(self, fix: Fix) -> bool:
        """Return whether `fix` is at a different place from every edit that is known to work."""
        return not any(
            fix.source == source and fix.edit.is_like(edit) for source, edit in self._known
        )

    def _put_first(self, failed: Trial) -> None:
        """Move the test `failed` to the front, so that bad edits are rejected quickly."""
        # Remove the other slow tests. The parent process still runs them on each proposed edit.
        self._trials = [failed, *(t for t in self._trials if t is not failed and not t.is_long)]
        if is_random(failed):  # repeat it with other random seeds, so that no edit passes by luck
            for seed in range(failed.seed + 1, failed.seed + 1 + OTHER_SEEDS):
                self._trials.append(again := copy.copy(failed))
                again.seed = seed

    def _trace_lines(self, trial: Trial) -> dict[Source, set[int]]:
        """Run `trial` with no edit, and return the lines that it reaches in each file."""
        lines: dict[Source, set[int]] = defaultdict(set)

        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            source = self._workspace.files.find_source(frame.f_code.co_filename)
            if source is None:
                return None
            lines[source].add(source.start_of(frame.f_lineno))
            return trace

        self._loader.forget()
        sys.settrace(trace)
        trial.try_fix(None, TRACED_TICKS)
        sys.settrace(None)
        return lines

    def _try_fix(self, fix: Fix, ticks: int) -> bool | None:
        """Return whether `fix` passes every quick test. Return None if a test did not finish.

        The first test may run `ticks` calls and loop iterations. Each later test may run 50% more
        than the test before it.
        """
        for index, trial in enumerate(self._trials):
            passes = trial.try_fix(fix, ticks)
            if passes is False:
                # Run this test earlier from now on, because it may also reject the next edits.
                self._trials.insert(min(1, index), self._trials.pop(index))
            if not passes:
                return passes
            ticks += ticks // 2
        return True
