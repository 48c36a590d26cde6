"""Judges the parts of an assignment by the course's cases, each on a fresh load of the file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from game.engine.model.words import count, listing
from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.bugs import Bug
from game.watcher.model.course.cases import Case
from game.watcher.model.course.parts import PARTS, CoursePart, definition_line, near_name
from game.watcher.model.program import Program
from game.watcher.model.recording import Error
from game.watcher.model.results import Result, Verdict
from game.watcher.model.set_up import changed_by, set_up_of
from game.watcher.model.source import Source
from game.watcher.model.targets import Expression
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


@dataclass
class PartRun:
    """What one process has said."""

    job: PartJob
    loaded: Loaded | None = None
    ended: list[tuple[Case, CaseEnded]] = field(default_factory=list)
    stop: Stopped | None = None
    statement: int = 0  # the line of the latest that began
    crash: str = ""

    @property
    def failures(self) -> list[tuple[Case, CaseEnded]]:
        return [(case, end) for case, end in self.ended if end.fault or end.error]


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
        self._stopped: set[int] = set()  # those of them that end the process
        self._homes: dict[str, Source] | None = None
        self._failed_calls: dict[str, str] = {}  # each with its part
        self._results: dict[str, Result] = {}
        self.jobs: dict[str, PartJob] = {}

    def for_edited(self, program: Program) -> "PartTester":
        return PartTester(program, counts=self._counts, names=self._names)

    def result(self, part: CoursePart) -> Result:
        if part.name not in self._results:
            for name in part.stands_on:
                self.result(PARTS[name])
            self._results[part.name] = self._test(part, None)
        return self._results[part.name]

    def add_case(self, part: CoursePart, puzzle: KnownPuzzle) -> None:
        """Test a part again, with one more board."""
        self._results[part.name] = self._test(part, puzzle)

    def passes(self, program: Program, parts: Iterable[CoursePart]) -> bool:
        """Whether an edited program passes the cases on which these parts were judged."""
        for part in parts:
            tester = PartTester(program, counts=False, names=self._names)
            job = replace(self.jobs[part.name], program=program)
            if tester._judge(part, tester._run_until_loaded(job)).verdict is not Verdict.RIGHT:
                return False
        return True

    def _test(self, part: CoursePart, watched: KnownPuzzle | None) -> Result:
        if self._homes is not None and part.name not in self._homes:
            return self._why_it_is_missing(part)
        excused = {c.call: c for c in part.cases() if self._failed_calls.keys() & c.needs}
        function = self._names.get(part.name, "")
        job = PartJob(self.program, part.name, function, watched, excused=frozenset(excused))
        run = self._run_until_loaded(job)
        self.jobs[part.name] = run.job
        result = self._judge(part, run)
        if result.verdict is Verdict.WRONG:
            passed = {case.call for case, end in run.ended if not (end.fault or end.error)}
            self._failed_calls |= {c.call: part.name for c in part.cases() if c.call not in passed}
        if excused and result.verdict is Verdict.RIGHT:
            needs = {need for case in excused.values() for need in case.needs}
            names = listing(sorted({p for call, p in self._failed_calls.items() if call in needs}))
            self._failed_calls |= dict.fromkeys(excused, part.name)
            if not any(case.is_telling and case.needs for case, _ in run.ended):
                return Result(Verdict.UNJUDGED, f"it cannot be tested until {names} works")
            note = f"Left out, since {names} fails them: {count(len(excused), 'case')}."
            return result._replace(note=note)
        return result

    def _run_until_loaded(self, job: PartJob) -> PartRun:
        """A top-level statement that ends the process is left out of the next one."""
        while True:
            run = self._run(replace(job, left_out=frozenset(self._stopped)))
            is_at_a_statement = run.stop and not run.loaded and run.statement
            if (
                not (run.stop and is_at_a_statement)
                or len(self._stopped) >= MOST_STOPPED_STATEMENTS
            ):
                return run
            self._stopped.add(run.statement)
            self.troubles[run.statement] = run.stop.error._replace(is_ours=True)

    def _run(self, job: PartJob) -> PartRun:
        run, cases = PartRun(job), job.cases()
        with start_job(job) as replies:
            for reply in replies:
                match reply:
                    case StatementBegan(line):
                        run.statement = line
                    case StatementFailed(line, error):
                        self.troubles[line] = error
                    case Loaded():
                        run.loaded, self._homes = reply, reply.homes
                    case CaseEnded():
                        run.ended.append((case := cases[len(run.ended)], reply))
                        is_explained = case.is_telling and (reply.fault or reply.error)
                        if is_explained and case.puzzle and not self._counts:
                            break
                    case Stopped():
                        run.stop = reply
                    case Crashed(traceback):
                        run.crash = traceback
        return run

    def _judge(self, part: CoursePart, run: PartRun) -> Result:
        if run.crash:
            return Result.of_crash(run.crash)
        if not run.loaded:
            return Result(Verdict.UNJUDGED, "the file does not finish loading")
        if part.name not in run.loaded.homes:
            return self._why_it_is_missing(part)
        home, cases = run.loaded.homes[part.name], run.job.cases()
        failures = [(case, _failure(case, end, part, home)) for case, end in run.failures]
        passed = len(run.ended) - len(failures)
        if run.stop and len(run.ended) < len(cases):
            case = cases[len(run.ended)]
            failures.append((case, _overrun(case, run.stop, part, home)))
        breaches = _breaches(part, run, home)
        rules = part.count_rules()
        result = self._choose(part, failures, breaches)
        return result._replace(passed=passed + rules - len(breaches), cases=len(cases) + rules)

    def _choose(
        self, part: CoursePart, failures: list[tuple[Case, Result]], breaches: list[Result]
    ) -> Result:
        """The failure to report: the smallest that explains the bug."""
        wrong = [(case, result) for case, result in failures if result.verdict is Verdict.WRONG]
        if not wrong:
            doubts = (result for _, result in failures)
            return next(iter([*breaches, *doubts]), Result(Verdict.RIGHT))
        result = next((result for case, result in wrong if case.is_telling), wrong[0][1])
        trivial = [case.puzzle.trivial_name if case.puzzle else "" for case, _ in failures]
        if all(trivial):
            note = f"It fails only on {listing([*dict.fromkeys(trivial)])}."
            result = result._replace(note=note)
        parents = [each for each in breaches if each.bug is Bug.WRONG_PARENT]
        return self._trouble_in_set_up(part, result) or next(iter(parents), result)

    def _trouble_in_set_up(self, part: CoursePart, result: Result) -> Result | None:
        """A part may fail only because a statement that it needs was passed over."""
        source = self.program.source
        needed = set_up_of([part.name, self._names.get(part.name, "")], source)
        for chunk in (
            each for each in source.chunks if each.first in needed & self.troubles.keys()
        ):
            error = self.troubles[chunk.first]
            missing = re.findall(
                r"^NameError: name '(\w+)'", result.error.text if result.error else ""
            )
            if error.is_ours or changed_by(chunk.statements, source).intersection(missing):
                return self._failed_statement(chunk.first, "it needs")
        return None

    def _failed_statement(self, line: int, relation: str) -> Result:
        error = self.troubles[line]
        reason = f"{relation} line {line}, and there {error.clause}"
        return Result.of_error(error)._replace(reason=reason)

    def _why_it_is_missing(self, part: CoursePart) -> Result:
        """Its own definition may have failed, or its name may be misspelt."""
        source, cases = self.program.source, part.count_cases()
        for chunk in (each for each in source.chunks if each.first in self.troubles):
            if source.top_names.get(part.name) in chunk.statements:
                result = self._failed_statement(chunk.first, "it is defined at")
                return (self._trouble_in_set_up(part, result) or result)._replace(cases=cases)
        near = near_name(part, source)
        note = f"The file has {near}: is that a misspelling?" if near else ""
        return Result(Verdict.MISSING, "it is not defined", note=note, cases=cases)


def _failure(case: Case, end: CaseEnded, part: CoursePart, home: Source) -> Result:
    target, line = Expression(case.call), definition_line(case.topic, part, home)
    if end.error and end.error.source:
        return Result.of_error(end.error, target)
    if end.error:
        result = Result.of_error(end.error, target)
        return result._replace(bug=Bug.WRONG_ANSWER, source=home, line=line, error=None)
    return Result(Verdict.WRONG, end.fault, target, Bug.WRONG_ANSWER, home, line)


def _overrun(case: Case, stop: Stopped, part: CoursePart, home: Source) -> Result:
    """A search that is still going on a large board may be right, and only too slow for us."""
    result = _failure(case, CaseEnded("", stop.error, False), part, home)
    if stop.is_searching and not case.is_small:
        return result._replace(note="It was still searching, so it may only be slow.")
    if stop.is_by_the_system:
        return result
    note = "Look for a loop that never ends, or a search that goes in circles."
    return result._replace(verdict=Verdict.WRONG, bug=Bug.DID_NOT_RETURN, note=note)


def _breaches(part: CoursePart, run: PartRun, home: Source) -> list[Result]:
    """What the assignment asks for besides the answers: the parent class, and recursion."""
    found = []
    if part.parent and run.loaded and not run.loaded.inherits:
        reason, line = f"it must inherit from {part.parent}", definition_line("", part, home)
        found.append(Result(Verdict.WRONG, reason, None, Bug.WRONG_PARENT, home, line))
    for topic in part.recursive:
        ends = [end for case, end in run.ended if case.topic == topic]
        if ends and not any(end.has_recursed for end in ends):
            reason = f"the assignment says that {topic} must be recursive, but it never recurses"
            line = definition_line(topic, part, home)
            found.append(Result(Verdict.WRONG, reason, None, Bug.NOT_RECURSIVE, home, line))
    return found
