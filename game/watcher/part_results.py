"""The rules that decide whether one *part* (a class or function of an assignment) is right."""

from dataclasses import dataclass, field

from game.engine.model.words import join_words
from game.watcher.model.bugs import Bug
from game.watcher.model.course.cases import Case
from game.watcher.model.course.parts import CoursePart, definition_line, find_misspelled_name
from game.watcher.model.recording import Error
from game.watcher.model.results import Result, Verdict
from game.watcher.model.set_up import EVERY_NAME, find_changed_globals, set_up_of
from game.watcher.model.source import CodeChunk, Source, is_a_main_guard
from game.watcher.model.targets import Expression
from game.watcher.process.messages import CaseEnded, Loaded, PartJob, Stopped

MAY_BE_SLOW = "It was still searching, so it may only be slow."
MAY_BE_ENDLESS = "Look for a loop that never ends, or a search that goes in circles."


@dataclass
class PartRun:
    """Everything that one child process has reported while it tested one class or function."""

    job: PartJob
    statement_errors: dict[int, Error]  # the error of each failed top-level statement, by line
    loaded: Loaded | None = None
    ended: list[tuple[Case, CaseEnded]] = field(default_factory=list)
    stop: Stopped | None = None
    statement: int = 0  # the line of the last top-level statement that started
    crash: str = ""

    @property
    def stopped_case(self) -> Case | None:
        """The test that was running when the process was stopped, or None."""
        later = self.job.list_cases()[len(self.ended) :] if self.loaded and self.stop else []
        return next(iter(later), None)

    def list_failed_calls(self) -> list[str]:
        """Return the code of each test that failed, such as "createFullTree(2, 2, 'A')".

        If the process was stopped while it tested a function or method, then all the unfinished
        tests of that function or method count as failed.
        """
        failed = [case.call for case, end in self.ended if end.has_failed]
        later, stopped = self.job.list_cases()[len(self.ended) :], self.stopped_case
        return failed + [case.call for case in later if stopped and case.topic == stopped.topic]


def judge_part(part: CoursePart, run: PartRun) -> Result:
    """Return the result of the class or function `part`, from the test outcomes in `run`.

    `run` may come from testing a different class or function, if it shows that `part` is missing.
    """
    if run.crash:
        return Result.from_crash(run.crash)._replace(cases=part.count_cases())
    if not run.loaded:
        reason = "the file does not finish loading"
        return Result(Verdict.UNJUDGED, reason, cases=part.count_cases())
    if part.name not in run.loaded.part_sources:
        return _explain_missing_part(part, run)._replace(cases=part.count_cases())
    source = run.loaded.part_sources[part.name]
    failures = [
        (case, _judge_failed_case(case, end.fault, end.error, part, source))
        for case, end in run.ended
        if end.has_failed
    ]
    passed = len(run.ended) - len(failures)
    if run.stop and (case := run.stopped_case):
        failures.append((case, _judge_stopped_case(case, run.stop, part, source)))
    broken_rules, rules = _find_broken_rules(part, run, source), part.count_rules()
    result = _choose_result(failures, broken_rules)
    if result.verdict is Verdict.WRONG and failures:
        errors = (end.error for _, end in run.ended if end.error)
        result = _find_set_up_error(part, run, result.error or next(errors, None)) or result
    passed += rules - len(broken_rules)
    return result._replace(passed=passed, cases=len(run.job.list_cases()) + rules)


def make_blocked_result(name: str, part: CoursePart) -> Result:
    """Return a result that says that `part` cannot be tested until the class `name` works."""
    reason = f"it cannot be tested until {name} works"
    return Result(Verdict.UNJUDGED, reason, cases=part.count_cases())


def _choose_result(failures: list[tuple[Case, Result]], broken_rules: list[Result]) -> Result:
    """Choose the one result to report. Prefer the smallest failed test that shows the bug well."""
    wrong = [(case, result) for case, result in failures if result.verdict is Verdict.WRONG]
    if parents := [each for each in broken_rules if each.bug is Bug.WRONG_PARENT]:
        # Add a failed test to the result, because the search for a fix needs one to run.
        return parents[0]._replace(case=next((result.case for _, result in wrong), None))
    if not wrong:
        # Report a small test that could not run before a broken rule such as "must be recursive",
        # because code that could not run had no chance to recurse.
        early = [result for case, result in failures if case.is_small]
        return next(iter([*early, *broken_rules, *(r for _, r in failures)]), Result(Verdict.RIGHT))
    result = next((result for case, result in wrong if case.is_telling), wrong[0][1])
    trivial = [case.puzzle.trivial_name if case.puzzle else "" for case, _ in failures]
    if all(trivial):
        return result._replace(note=f"It fails only on {join_words([*dict.fromkeys(trivial)])}.")
    return result


def _judge_failed_case(
    case: Case, fault: str, error: Error | None, part: CoursePart, source: Source
) -> Result:
    """Return the result of a failed test. It raised `error`, or `fault` says what was wrong."""
    target, line = Expression(case.call), definition_line(case.topic, part, source)
    if error is None:
        return Result(Verdict.WRONG, fault, target, Bug.WRONG_ANSWER, source, line)
    result = Result.from_error(error, target)
    if error.source is None:  # the test's own code failed, e.g. it called a missing method
        result = result._replace(bug=Bug.WRONG_ANSWER, source=source, line=line, error=None)
    return _mark_as_endless(result) if error.overrun and case.is_small else result


def _judge_stopped_case(case: Case, stop: Stopped, part: CoursePart, source: Source) -> Result:
    """Return the result of the test that was running when the process was stopped.

    A search that is still running on a large board is not called wrong: it may only be slow.
    """
    result = _judge_failed_case(case, "", stop.error, part, source)
    if result.verdict is Verdict.WRONG or stop.is_by_the_system:
        return result
    return result._replace(note=MAY_BE_SLOW) if stop.is_searching else _mark_as_endless(result)


def _mark_as_endless(result: Result) -> Result:
    return result._replace(verdict=Verdict.WRONG, bug=Bug.DID_NOT_RETURN, note=MAY_BE_ENDLESS)


def _find_broken_rules(part: CoursePart, run: PartRun, source: Source) -> list[Result]:
    """Return a result for each rule that `part` breaks: "must inherit" and "must recurse"."""
    found = []
    if part.parent and run.loaded and not run.loaded.has_parent:
        reason, line = f"it must inherit from {part.parent}", definition_line("", part, source)
        found.append(Result(Verdict.WRONG, reason, None, Bug.WRONG_PARENT, source, line))
    for topic in part.recursive:
        is_tested = any(case.topic == topic and case.is_telling for case in run.job.list_cases())
        if is_tested and not any(e.has_recursed for case, e in run.ended if case.topic == topic):
            reason = f"the assignment says that {topic} must be recursive, but it never recurses"
            line = definition_line(topic, part, source)
            found.append(Result(Verdict.WRONG, reason, None, Bug.NOT_RECURSIVE, source, line))
    return found


def _explain_missing_part(part: CoursePart, run: PartRun) -> Result:
    """Return a result that explains why the class or function `part` is not defined."""
    source = run.job.program.source
    for chunk, error in _list_failed_chunks(run):
        if source.top_names.get(part.name) in chunk.statements:
            own = Result.from_error(error)._replace(reason=f"while it is defined, {error.clause}")
            return _find_set_up_error(part, run, error) or own
    near = find_misspelled_name(part, source)
    note = f"The file has {near}: is that a misspelling?" if near else ""
    return Result(Verdict.MISSING, "it is not defined", note=note)


def _find_set_up_error(part: CoursePart, run: PartRun, error: Error | None) -> Result | None:
    """Return the result to report if `error` was caused by code that `part` needs, or None.

    That code can be a top-level statement that failed, another class of the assignment, or the
    file's `if __name__ == "__main__":` block.
    """
    source, failed_chunks = run.job.program.source, _list_failed_chunks(run)
    missing = error.missing_name if error else ""
    needed = set_up_of([part.name, run.job.function], source) if failed_chunks else set()
    found = None
    for chunk, chunk_error in reversed([pair for pair in failed_chunks if pair[0].first in needed]):
        bound = find_changed_globals(chunk.statements, source)
        was_cut_short = chunk_error.is_ours and not chunk_error.name
        if was_cut_short or (missing and bound & {missing, EVERY_NAME}):
            if missing in part.stands_on and not chunk_error.is_ours:
                break
            # This statement may have failed because of an earlier statement.
            missing = chunk_error.missing_name
            reason = (
                f"it needs line {chunk_error.line or chunk.first}, and there {chunk_error.clause}"
            )
            found = Result.from_error(chunk_error)._replace(reason=reason)
    if missing in part.stands_on:
        return make_blocked_result(missing, part)
    guards = [node for node in source.tree.body if is_a_main_guard(node)]
    if missing and missing in find_changed_globals(guards, source):
        return Result(
            Verdict.UNJUDGED, f"it needs {missing}, which only the file’s main block sets"
        )
    return found


def _list_failed_chunks(run: PartRun) -> list[tuple[CodeChunk, Error]]:
    """Return each group of top-level statements (`CodeChunk`) that failed, with its error."""
    chunks = run.job.program.source.chunks
    return [
        (chunk, run.statement_errors[chunk.first])
        for chunk in chunks
        if chunk.first in run.statement_errors
    ]
