"""From the replies of a process that tested one part, to the result for that part."""

from dataclasses import dataclass, field

from game.engine.model.words import listing
from game.watcher.model.bugs import Bug
from game.watcher.model.course.cases import Case
from game.watcher.model.course.parts import CoursePart, definition_line, near_name
from game.watcher.model.recording import Error
from game.watcher.model.results import Result, Verdict
from game.watcher.model.set_up import EVERY_NAME, changed_by, set_up_of
from game.watcher.model.source import CodeChunk, Source, is_a_main_guard
from game.watcher.model.targets import Expression
from game.watcher.process.messages import CaseEnded, Loaded, PartJob, Stopped

MAY_BE_SLOW = "It was still searching, so it may only be slow."
MAY_BE_ENDLESS = "Look for a loop that never ends, or a search that goes in circles."


@dataclass
class PartRun:
    """What one process has said."""

    job: PartJob
    troubles: dict[int, Error]  # the top-level statements that failed or were stopped, by line
    loaded: Loaded | None = None
    ended: list[tuple[Case, CaseEnded]] = field(default_factory=list)
    stop: Stopped | None = None
    statement: int = 0  # the line of the latest that began
    crash: str = ""

    @property
    def stopped_case(self) -> Case | None:
        later = self.job.cases()[len(self.ended) :] if self.loaded and self.stop else []
        return next(iter(later), None)

    def failed_calls(self) -> list[str]:
        """A case that was never reached counts if an earlier one of its topic was stopped."""
        failed = [case.call for case, end in self.ended if end.has_failed]
        later, stopped = self.job.cases()[len(self.ended) :], self.stopped_case
        return failed + [case.call for case in later if stopped and case.topic == stopped.topic]


def judge_part(part: CoursePart, run: PartRun) -> Result:
    """`run` may be of another part, if it shows that this one is not defined."""
    if run.crash:
        return Result.of_crash(run.crash)._replace(cases=part.count_cases())
    if not run.loaded:
        reason = "the file does not finish loading"
        return Result(Verdict.UNJUDGED, reason, cases=part.count_cases())
    if part.name not in run.loaded.homes:
        return _why_it_is_missing(part, run)._replace(cases=part.count_cases())
    home = run.loaded.homes[part.name]
    failures = [
        (case, _failure(case, end.fault, end.error, part, home))
        for case, end in run.ended
        if end.has_failed
    ]
    passed = len(run.ended) - len(failures)
    if run.stop and (case := run.stopped_case):
        failures.append((case, _failure_by_a_stop(case, run.stop, part, home)))
    breaches, rules = _breaches(part, run, home), part.count_rules()
    result = _choose(failures, breaches)
    if result.verdict is Verdict.WRONG and failures:
        errors = (end.error for _, end in run.ended if end.error)
        result = _trouble_in_set_up(part, run, result.error or next(errors, None)) or result
    passed += rules - len(breaches)
    return result._replace(passed=passed, cases=len(run.job.cases()) + rules)


def waiting_for(name: str, part: CoursePart) -> Result:
    """The result of a part that stands on a broken one."""
    reason = f"it cannot be tested until {name} works"
    return Result(Verdict.UNJUDGED, reason, cases=part.count_cases())


def _choose(failures: list[tuple[Case, Result]], breaches: list[Result]) -> Result:
    """What to report. Of the cases that fail, that is the smallest that explains the bug."""
    wrong = [(case, result) for case, result in failures if result.verdict is Verdict.WRONG]
    if parents := [each for each in breaches if each.bug is Bug.WRONG_PARENT]:
        # With a failing case, an edit can be looked for.
        return parents[0]._replace(case=next((result.case for _, result in wrong), None))
    if not wrong:
        # Code that could not be run on the small cases has had no chance to recurse.
        early = [result for case, result in failures if case.is_small]
        return next(iter([*early, *breaches, *(r for _, r in failures)]), Result(Verdict.RIGHT))
    result = next((result for case, result in wrong if case.is_telling), wrong[0][1])
    trivial = [case.puzzle.trivial_name if case.puzzle else "" for case, _ in failures]
    if all(trivial):
        return result._replace(note=f"It fails only on {listing([*dict.fromkeys(trivial)])}.")
    return result


def _failure(case: Case, fault: str, error: Error | None, part: CoursePart, home: Source) -> Result:
    target, line = Expression(case.call), definition_line(case.topic, part, home)
    if error is None:
        return Result(Verdict.WRONG, fault, target, Bug.WRONG_ANSWER, home, line)
    result = Result.of_error(error, target)
    if error.source is None:  # it arose in the case's own code, as for a method that is missing
        result = result._replace(bug=Bug.WRONG_ANSWER, source=home, line=line, error=None)
    return _as_endless(result) if error.overrun and case.is_small else result


def _failure_by_a_stop(case: Case, stop: Stopped, part: CoursePart, home: Source) -> Result:
    """A search that is still going on a large board may be right, and only too slow for us."""
    result = _failure(case, "", stop.error, part, home)
    if result.verdict is Verdict.WRONG or stop.is_by_the_system:
        return result
    return result._replace(note=MAY_BE_SLOW) if stop.is_searching else _as_endless(result)


def _as_endless(result: Result) -> Result:
    return result._replace(verdict=Verdict.WRONG, bug=Bug.DID_NOT_RETURN, note=MAY_BE_ENDLESS)


def _breaches(part: CoursePart, run: PartRun, home: Source) -> list[Result]:
    """What the assignment asks for besides the answers: the parent class, and recursion."""
    found = []
    if part.parent and run.loaded and not run.loaded.inherits:
        reason, line = f"it must inherit from {part.parent}", definition_line("", part, home)
        found.append(Result(Verdict.WRONG, reason, None, Bug.WRONG_PARENT, home, line))
    for topic in part.recursive:
        is_tested = any(case.topic == topic and case.is_telling for case in run.job.cases())
        if is_tested and not any(e.has_recursed for case, e in run.ended if case.topic == topic):
            reason = f"the assignment says that {topic} must be recursive, but it never recurses"
            line = definition_line(topic, part, home)
            found.append(Result(Verdict.WRONG, reason, None, Bug.NOT_RECURSIVE, home, line))
    return found


def _why_it_is_missing(part: CoursePart, run: PartRun) -> Result:
    """Its own definition may have failed, or its name may be misspelt."""
    source = run.job.program.source
    for chunk, error in _troubled_chunks(run):
        if source.top_names.get(part.name) in chunk.statements:
            own = Result.of_error(error)._replace(reason=f"while it is defined, {error.clause}")
            return _trouble_in_set_up(part, run, error) or own
    near = near_name(part, source)
    note = f"The file has {near}: is that a misspelling?" if near else ""
    return Result(Verdict.MISSING, "it is not defined", note=note)


def _trouble_in_set_up(part: CoursePart, run: PartRun, error: Error | None) -> Result | None:
    """A part may fail, with this error, only because a statement that it needs was passed over."""
    source, troubled = run.job.program.source, _troubled_chunks(run)
    missing = error.missing_name if error else ""
    needed = set_up_of([part.name, run.job.function], source) if troubled else set()
    found = None
    for chunk, trouble in reversed([pair for pair in troubled if pair[0].first in needed]):
        bound = changed_by(chunk.statements, source)
        was_cut_short = trouble.is_ours and not trouble.name
        if was_cut_short or (missing and bound & {missing, EVERY_NAME}):
            if missing in part.stands_on and not trouble.is_ours:
                break
            missing = trouble.missing_name  # it may have failed for an earlier one
            reason = f"it needs line {trouble.line or chunk.first}, and there {trouble.clause}"
            found = Result.of_error(trouble)._replace(reason=reason)
    if missing in part.stands_on:
        return waiting_for(missing, part)
    guards = [node for node in source.tree.body if is_a_main_guard(node)]
    if missing and missing in changed_by(guards, source):
        return Result(
            Verdict.UNJUDGED, f"it needs {missing}, which only the file’s main block sets"
        )
    return found


def _troubled_chunks(run: PartRun) -> list[tuple[CodeChunk, Error]]:
    chunks = run.job.program.source.chunks
    return [(chunk, run.troubles[chunk.first]) for chunk in chunks if chunk.first in run.troubles]
