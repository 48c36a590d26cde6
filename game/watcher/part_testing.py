"""The running of the course's tests. Each class or function is tested in a new process."""

from collections.abc import Iterable
from dataclasses import replace

from game.engine.model.words import count
from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.course.parts import PARTS, CoursePart
from game.watcher.model.program import Program
from game.watcher.model.recording import Error
from game.watcher.model.results import Result, Verdict
from game.watcher.part_results import PartRun, judge_part, make_blocked_result
from game.watcher.process.child_process import start_job
from game.watcher.process.messages import (
    CaseEnded,
    Crashed,
    Loaded,
    PartJob,
    StatementBegan,
    StatementFailed,
    Stopped,
)

MAX_STOPPED_STATEMENTS = 8


class PartTester:
    """A tester for a program's *parts*: the classes and functions that an assignment asks for.

    Each result is cached. If `runs_every_case` is false, the testing of a puzzle solver stops at
    the first failure that shows the bug well. `names` maps a name in the assignment to the name
    that the student used instead.
    """

    def __init__(
        self, program: Program, *, runs_every_case: bool, names: dict[str, str] | None = None
    ) -> None:
        self.program, self._runs_every_case, self._names = program, runs_every_case, names or {}
        # The error of each top-level statement that fails, by line.
        self.statement_errors: dict[int, Error] = {}
        self.runs: dict[str, PartRun] = {}
        self._stopped_lines: set[int] = set()  # the lines of statements that end the process
        # Maps the code of each failed test to the name of the class or function that failed it.
        self._failed_calls: dict[str, str] = {}
        self._results: dict[str, Result] = {}

    def get_result(self, part: CoursePart) -> Result:
        """Return the result of `part`. The first time, test it and the classes that it uses."""
        if part.name not in self._results:
            for name in part.stands_on:
                self.get_result(PARTS[name])
            self.test(part)
        return self._results[part.name]

    def test(self, part: CoursePart, watched: KnownPuzzle | None = None) -> None:
        """Run the tests of `part`, and store the result. `watched` is an extra board to test.

        A failed test is *excused* (not counted) if it depends on another test that has failed. For
        example, a test of `GameTree` may fail only because of a bug in `Tree`.
        """
        for run in self.runs.values():
            if run.loaded and part.name not in run.loaded.part_sources:
                self._results[part.name] = judge_part(part, run)
                return
        excusable = {case.call for case in part.cases() if self._failed_calls.keys() & case.needs}
        job = PartJob(self.program, part.name, self._names.get(part.name, ""), watched)
        run = self._run_until_loaded(job)
        while excused := excusable.intersection(run.list_failed_calls()):
            run = self._run_until_loaded(job := replace(job, excused=job.excused | excused))
        self.runs[part.name], self._results[part.name] = run, judge_part(part, run)
        if job.excused and self._results[part.name].verdict is Verdict.RIGHT:
            self._results[part.name] = self._explain_excused_cases(part, run)
        self._failed_calls |= dict.fromkeys(run.list_failed_calls(), part.name)

    def _explain_excused_cases(self, part: CoursePart, run: PartRun) -> Result:
        """Return the result when `part` fails only tests that depend on another, broken class."""
        result, excused = self._results[part.name], run.job.excused
        needs = {need for case in part.cases() if case.call in excused for need in case.needs}
        blamed = next(name for call, name in self._failed_calls.items() if call in needs)
        if not any(case.is_telling for case, _ in run.ended):
            return make_blocked_result(blamed, part)
        note = f"Left out, since {blamed} fails them: {count(len(excused), 'case')}."
        return result._replace(note=note)

    def is_passed_by(self, program: Program, parts: Iterable[CoursePart]) -> bool:
        """Return whether the edited `program` passes the tests that were run on `parts` before."""
        tester = PartTester(program, runs_every_case=False)
        for part in parts:
            run = tester._run_until_loaded(replace(self.runs[part.name].job, program=program))
            if judge_part(part, run).verdict is not Verdict.RIGHT:
                return False
        return True

    def _run_until_loaded(self, job: PartJob) -> PartRun:
        """Run `job`. If a top-level statement ends the process, run again without it."""
        while True:
            run = self._run(replace(job, skipped_lines=frozenset(self._stopped_lines)))
            has_given_up = len(self._stopped_lines) >= MAX_STOPPED_STATEMENTS
            if run.loaded or not run.stop or not run.statement or has_given_up:
                return run
            self._stopped_lines.add(run.statement)
            self.statement_errors[run.statement] = run.stop.error._replace(is_ours=True)

    def _run(self, job: PartJob) -> PartRun:
        """Run `job` in one child process, and collect the replies."""
        run, cases = PartRun(job, self.statement_errors), job.list_cases()
        with start_job(job) as replies:
            for reply in replies:
                match reply:
                    case StatementBegan(line):
                        run.statement = line
                    case StatementFailed(line, error):
                        self.statement_errors[line] = error
                    case Loaded():
                        run.loaded = reply
                    case CaseEnded():
                        run.ended.append((case := cases[len(run.ended)], reply))
                        is_explained = case.is_telling and reply.has_failed
                        if is_explained and case.puzzle and not self._runs_every_case:
                            break
                    case Stopped():
                        run.stop = reply
                    case Crashed(traceback):
                        run.crash = traceback
        return run
