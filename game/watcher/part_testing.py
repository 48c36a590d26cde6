"""Tests the parts of an assignment on the course's cases, each on a fresh load of the file."""

from collections.abc import Iterable
from dataclasses import replace

from game.engine.model.words import count
from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.course.parts import PARTS, CoursePart
from game.watcher.model.program import Program
from game.watcher.model.recording import Error
from game.watcher.model.results import Result, Verdict
from game.watcher.part_results import PartRun, judge_part, waiting_for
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

MOST_STOPPED_STATEMENTS = 8


class PartTester:
    """Tests the parts of one program, each at most once.

    `names` says which function stands for a part, where that has another name. Unless the tester
    `counts`, it stops at the first failure that explains the bug.
    """

    def __init__(
        self, program: Program, *, counts: bool, names: dict[str, str] | None = None
    ) -> None:
        self.program, self._counts, self._names = program, counts, names or {}
        self.troubles: dict[int, Error] = {}  # the top-level statements that fail, by line
        self.runs: dict[str, PartRun] = {}
        self._stopped: set[int] = set()  # the lines of the statements that end the process
        self._failed_calls: dict[str, str] = {}  # each with the part that is to blame
        self._results: dict[str, Result] = {}

    def result(self, part: CoursePart) -> Result:
        if part.name not in self._results:
            for name in part.stands_on:
                self.result(PARTS[name])
            self.test(part)
        return self._results[part.name]

    def test(self, part: CoursePart, watched: KnownPuzzle | None = None) -> None:
        """`watched` is one more board."""
        for run in self.runs.values():
            if run.loaded and part.name not in run.loaded.homes:
                self._results[part.name] = judge_part(part, run)
                return
        excusable = {case.call for case in part.cases() if self._failed_calls.keys() & case.needs}
        job = PartJob(self.program, part.name, self._names.get(part.name, ""), watched)
        run = self._run_until_loaded(job)
        while excused := excusable.intersection(run.failed_calls()):
            run = self._run_until_loaded(job := replace(job, excused=job.excused | excused))
        self.runs[part.name], self._results[part.name] = run, judge_part(part, run)
        if job.excused and self._results[part.name].verdict is Verdict.RIGHT:
            self._results[part.name] = self._with_excuses(part, run)
        self._failed_calls |= dict.fromkeys(run.failed_calls(), part.name)

    def _with_excuses(self, part: CoursePart, run: PartRun) -> Result:
        """The result of a part that fails only cases that rely on another part's failed ones."""
        result, excused = self._results[part.name], run.job.excused
        needs = {need for case in part.cases() if case.call in excused for need in case.needs}
        blamed = next(name for call, name in self._failed_calls.items() if call in needs)
        if not any(case.is_telling for case, _ in run.ended):
            return waiting_for(blamed, part)
        note = f"Left out, since {blamed} fails them: {count(len(excused), 'case')}."
        return result._replace(note=note)

    def passes(self, program: Program, parts: Iterable[CoursePart]) -> bool:
        """Whether an edited program passes the cases on which these parts were judged."""
        tester = PartTester(program, counts=False)
        for part in parts:
            run = tester._run_until_loaded(replace(self.runs[part.name].job, program=program))
            if judge_part(part, run).verdict is not Verdict.RIGHT:
                return False
        return True

    def _run_until_loaded(self, job: PartJob) -> PartRun:
        """A top-level statement that ends the process is left out of the next one."""
        while True:
            run = self._run(replace(job, left_out=frozenset(self._stopped)))
            has_given_up = len(self._stopped) >= MOST_STOPPED_STATEMENTS
            if run.loaded or not run.stop or not run.statement or has_given_up:
                return run
            self._stopped.add(run.statement)
            self.troubles[run.statement] = run.stop.error._replace(is_ours=True)

    def _run(self, job: PartJob) -> PartRun:
        run, cases = PartRun(job, self.troubles), job.cases()
        with start_job(job) as replies:
            for reply in replies:
                match reply:
                    case StatementBegan(line):
                        run.statement = line
                    case StatementFailed(line, error):
                        self.troubles[line] = error
                    case Loaded():
                        run.loaded = reply
                    case CaseEnded():
                        run.ended.append((case := cases[len(run.ended)], reply))
                        is_explained = case.is_telling and reply.has_failed
                        if is_explained and case.puzzle and not self._counts:
                            break
                    case Stopped():
                        run.stop = reply
                    case Crashed(traceback):
                        run.crash = traceback
        return run
