"""Quick, bounded versions of the jobs that judge a program. They only choose edits to propose."""

import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING, Any

from game.watcher.child.bounded import BoundedProgram
from game.watcher.child.evaluation import evaluate, is_a_success_of
from game.watcher.child.part_job import run_case
from game.watcher.model.course.cases import Case
from game.watcher.model.edits.edit import Fix
from game.watcher.model.targets import Expression
from game.watcher.process.messages import Outcome, PartJob, RunJob, TestEnded

if TYPE_CHECKING:
    import pytest

    from game.watcher.child.pytest_session import Session

SMALL_TICKS, MOST_TICKS = 500_000, 12_000_000  # a plain backtracker needs a twentieth of these
TRIAL_TICKS, PYTEST_TICKS = 500, 5_000  # what starting one costs
OTHER_SEEDS = 15


class Loader:
    """Loads the program once for each edit, so that state left over from a test is noticed."""

    def __init__(self, program: BoundedProgram) -> None:
        self.program, self.seed = program, program.workspace.program.seed
        self._loaded: tuple[Fix | None, int] | None = None

    def names(self, fix: Fix | None, seed: int) -> dict[str, Any]:
        if self._loaded != (fix, seed):
            self._loaded = None
            self.program.begin_run(fix, seed)
            self.program.main.load(fix)
            self._loaded = fix, seed
        return vars(self.program.main.module)

    def forget(self) -> None:
        self._loaded = None


class Trial(ABC):
    """One test."""

    most_ticks, is_long = MOST_TICKS, False

    def __init__(self, loader: Loader) -> None:
        self.loader, self.budget, self.seed = loader, loader.program.budget, loader.seed
        self.error_line = 0  # of its latest run

    def passes(self, fix: Fix | None, ticks: int) -> bool | None:
        """None if it needs more ticks."""
        self.budget.charge(TRIAL_TICKS)
        try:
            test = self._prepare(fix)
            self.budget.grant(min(ticks, self.most_ticks))
            has_passed = test()
        except BaseException as error:
            has_passed = False
            if not fix:
                self.error_line = self.loader.program.workspace.errors.describe(error).line
        if self.budget.left < 0:
            return None if ticks < self.most_ticks else False
        return has_passed

    @abstractmethod
    def _prepare(self, fix: Fix | None) -> Callable[[], bool]:
        """Load what the test needs, and return the test."""


class CaseTrial(Trial):
    """One of the course's cases."""

    def __init__(self, loader: Loader, job: PartJob, case: Case) -> None:
        super().__init__(loader)
        self._job, self._case = job, case
        self.most_ticks = SMALL_TICKS if case.is_small else MOST_TICKS
        self.is_long = bool(case.puzzle and case.puzzle.is_long)

    def _prepare(self, fix: Fix | None) -> Callable[[], bool]:
        names = self.loader.names(fix, self.seed)
        if self._job.function in names:
            names[self._job.part] = names[self._job.function]
        return lambda: not run_case(self._case, names)


class RunTrial(Trial):
    """The script or a CALL must end well. If the job names a search, that must find something."""

    def __init__(self, loader: Loader, job: RunJob) -> None:
        super().__init__(loader)
        self._job, self._has_succeeded = job, False

    def _prepare(self, fix: Fix | None) -> Callable[[], bool]:
        self.loader.forget()
        if isinstance(self._job.target, Expression):
            names = self.loader.names(fix, self.seed)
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
        if is_a_success_of(self._job.search, frame, event, result):
            self._has_succeeded = True


class PytestTrial(Trial):
    """One test that pytest has collected. `ended` is where its session puts the outcomes."""

    def __init__(
        self, loader: Loader, session: "Session", item: "pytest.Item", ended: list[TestEnded]
    ) -> None:
        super().__init__(loader)
        self._session, self._item, self._ended = session, item, ended

    def _prepare(self, fix: Fix | None) -> Callable[[], bool]:
        names = self.loader.names(fix, self.seed)
        if doctest := getattr(self._item, "dtest", None):
            doctest.globs = {**names}  # it has a copy of the module's names
        return self._run

    def _run(self) -> bool:
        self._ended.clear()
        self.budget.charge(PYTEST_TICKS)
        self._session.run(self._item)
        failures = [each for each in self._ended if each.outcome is Outcome.FAILED]
        self.error_line = next((each.error.line for each in failures if each.error), 0)
        return not failures


def uses_random_numbers(trial: Trial) -> bool:
    trial.loader.program.workspace.reseed(trial.seed)
    before = random.getstate()
    trial.loader.forget()
    trial.passes(None, SMALL_TICKS)
    return random.getstate() != before
