"""Trials: quick versions of the real tests, which are used only to choose edits to propose.

A trial is limited in *ticks*: one for each call and each loop iteration of the student's code.
"""

import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING, Any

from game.watcher.child.bounded import BoundedProgram
from game.watcher.child.evaluation import evaluate, is_search_success
from game.watcher.child.part_job import run_case
from game.watcher.model.course.cases import Case
from game.watcher.model.edits.edit import Fix
from game.watcher.model.targets import Expression
from game.watcher.process.messages import Outcome, PartJob, RunJob, TestEnded

if TYPE_CHECKING:
    import pytest

    from game.watcher.child.pytest_session import Session

# Limits on the calls and loop iterations (ticks) of one test. A simple, correct backtracking solver
# needs only about 5% of them.
SMALL_TICKS = 500_000  # the limit for a test with a small input
MAX_TICKS = 12_000_000  # the limit for any other test

TRIAL_TICKS = 500  # starting any test counts as this many ticks
PYTEST_TICKS = 5_000  # starting a pytest test counts as this many more
OTHER_SEEDS = 15  # how many more seeds are tried for a test that uses random numbers


class Loader:
    """A loader that loads the program once for each edit and seed, and not once for each test.

    The tests share the loaded program, so they notice if one test leaves data that breaks the next.
    """

    def __init__(self, program: BoundedProgram) -> None:
        self.program, self.seed = program, program.workspace.program.seed
        self._loaded: tuple[Fix | None, int] | None = None

    def load_names(self, fix: Fix | None, seed: int) -> dict[str, Any]:
        """Return the program's globals with `fix` applied. Reload only if necessary."""
        if self._loaded != (fix, seed):
            self._loaded = None
            self.program.begin_run(fix, seed)
            self.program.main.load(fix)
            self._loaded = fix, seed
        return vars(self.program.main.module)

    def forget(self) -> None:
        self._loaded = None


class Trial(ABC):
    """A quick version of one test, which can be run with any edit."""

    max_ticks, is_long = MAX_TICKS, False

    def __init__(self, loader: Loader) -> None:
        self.loader, self.budget, self.seed = loader, loader.program.budget, loader.seed
        self.error_line = 0  # the line of the error in the last run, or 0

    def try_fix(self, fix: Fix | None, ticks: int) -> bool | None:
        """Return whether the test passes with `fix` applied.

        Return None if the test needs more than `ticks` calls and loop iterations, and may get more.
        """
        self.budget.charge(TRIAL_TICKS)
        try:
            test = self._prepare(fix)
            self.budget.grant(min(ticks, self.max_ticks))
            has_passed = test()
        except BaseException as error:
            has_passed = False
            if not fix:
                self.error_line = self.loader.program.workspace.errors.describe(error).line
        if self.budget.left < 0:
            return None if ticks < self.max_ticks else False
        return has_passed

    @abstractmethod
    def _prepare(self, fix: Fix | None) -> Callable[[], bool]:
        """Load the program with `fix`. Return a function that says whether the test passes."""


class CaseTrial(Trial):
    """A quick version of one of the course's tests."""

    def __init__(self, loader: Loader, job: PartJob, case: Case) -> None:
        super().__init__(loader)
        self._job, self._case = job, case
        self.max_ticks = SMALL_TICKS if case.is_small else MAX_TICKS
        self.is_long = bool(case.puzzle and case.puzzle.is_long)

    def _prepare(self, fix: Fix | None) -> Callable[[], bool]:
        names = self.loader.load_names(fix, self.seed)
        if self._job.function in names:
            names[self._job.part] = names[self._job.function]
        return lambda: not run_case(self._case, names)


class RunTrial(Trial):
    """A quick test that runs the whole file or one call, and passes if there is no error.

    If the job names a search function, that function must also find an answer.
    """

    def __init__(self, loader: Loader, job: RunJob) -> None:
        super().__init__(loader)
        self._job, self._has_succeeded = job, False

    def _prepare(self, fix: Fix | None) -> Callable[[], bool]:
        self.loader.forget()
        if isinstance(self._job.target, Expression):
            names = self.loader.load_names(fix, self.seed)
            return partial(self._run, partial(evaluate, self._job.target.title, names))
        self.loader.program.begin_run(fix, self.seed)
        return partial(self._run, partial(self.loader.program.main.run_as_script, fix))

    def _run(self, work: Callable[[], object]) -> bool:
        self._has_succeeded = False
        sys.setprofile(self._note_success if self._job.search else None)
        try:
            work()
        except SystemExit as error:
            if error.code:
                return False
        finally:
            sys.setprofile(None)
            self.loader.forget()
        return self._has_succeeded or not self._job.search

    def _note_success(self, frame: FrameType, event: str, result: Any) -> None:
        if is_search_success(self._job.search, frame, event, result):
            self._has_succeeded = True


class PytestTrial(Trial):
    """A quick version of one pytest test. `session` adds the test's outcomes to `ended`."""

    def __init__(
        self, loader: Loader, session: "Session", item: "pytest.Item", ended: list[TestEnded]
    ) -> None:
        super().__init__(loader)
        self._session, self._item, self._ended = session, item, ended

    def _prepare(self, fix: Fix | None) -> Callable[[], bool]:
        names = self.loader.load_names(fix, self.seed)
        if doctest := getattr(self._item, "dtest", None):
            doctest.globs = {**names}  # a doctest has its own copy of the module's globals
        return self._run

    def _run(self) -> bool:
        self._ended.clear()
        self.budget.charge(PYTEST_TICKS)
        self._session.run(self._item)
        failures = [each for each in self._ended if each.outcome is Outcome.FAILED]
        self.error_line = next((each.error.line for each in failures if each.error), 0)
        return not failures


def is_random(trial: Trial) -> bool:
    """Run `trial` on the unedited program, and return whether it used the `random` module."""
    trial.loader.program.workspace.reseed(trial.seed)
    before = random.getstate()
    trial.loader.forget()
    trial.try_fix(None, SMALL_TICKS)
    return random.getstate() != before
