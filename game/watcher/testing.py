"""Runs a file's own tests: those that pytest finds, and the asserts that a run reaches."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.model.words import count
from game.watcher.model.bugs import Bug
from game.watcher.model.own_tests import OwnTests
from game.watcher.model.program import Program
from game.watcher.model.recording import Error
from game.watcher.model.results import Result, Verdict
from game.watcher.model.run import ProgramRun
from game.watcher.model.targets import Expression, PytestCase, Script, Target
from game.watcher.process.child_process import run_program, start_job
from game.watcher.process.messages import (
    Crashed,
    Outcome,
    PytestJob,
    RunJob,
    Stopped,
    TestBegan,
    TestEnded,
)

PRECEDENCE = (Verdict.WRONG, Verdict.UNJUDGED, Verdict.RIGHT)


class OwnResult(NamedTuple):
    """What a file's own tests say, and how to ask them again."""

    result: Result
    jobs: tuple[RunJob | PytestJob, ...]
    asserts: int  # how many were reached by those of the jobs that are runs


def run_own_tests(program: Program, target: Target, run: ProgramRun) -> OwnResult | None:
    """`run` is the recorded run of `target`. It is None if the file has no test."""
    tests = OwnTests(program.source)
    jobs: list[RunJob | PytestJob] = []
    results: list[Result | None] = []
    script = run if isinstance(target, Script) else None
    if script is None and tests.needs_the_script:
        script = run_program(RunJob(program, Script()))
    elif script and _may_be_slowed_into_failing(tests, script):
        script = _unrecorded_if_it_passes(program, script)
    reached = {*run.asserts, *(script.asserts if script else ())}
    by_asserts = _judge_asserts(tests, script, Script()) if script else None
    by_runners = _judge_runners(script) if script else None
    if by_asserts or by_runners:
        jobs.append(RunJob(program, Script()))
        results.append(by_asserts)
    if isinstance(target, Expression) and _has_failed_a_test(tests, run.error):
        jobs.append(RunJob(program, target))
        results.append(_judge_asserts(tests, run, target))
    if tests.needs_pytest and (by_pytest := list(run_pytest(program))):
        jobs.append(PytestJob(program))
        results += [_unless_it_passed_in(script, result, tests) for result in by_pytest]
        results.append(_doubt_about_pytest(tests, reached))
    results.append(by_runners)  # after pytest's, which say more of the same failure
    if line := min(tests.tuple_lines, default=None):
        reason = f"the assert at line {line} cannot fail, since its brackets make a tuple"
        results.append(Result(Verdict.UNJUDGED, reason))
    if line := tests.never_run(reached):
        results.append(Result(Verdict.UNJUDGED, f"the test at line {line} is never run"))
    combined = _combine(filter(None, results))
    return (
        OwnResult(combined, tuple(jobs), len(script.asserts) if script else 0) if combined else None
    )


def _may_be_slowed_into_failing(tests: OwnTests, run: ProgramRun) -> bool:
    """Whether it may have failed a test of its own speed, only because it was being recorded."""
    return tests.reads_a_clock and run.has_a_failed_test


def _unrecorded_if_it_passes(program: Program, recorded: ProgramRun) -> ProgramRun:
    """Run the script at full speed. If it passes, the recorded run's error is marked as ours."""
    again = run_program(RunJob(program, Script()))
    if again.has_passed and recorded.error:
        text = "a test fails while it is recorded, which slows it down, but passes at full speed"
        recorded.error = recorded.error._replace(name="", text=text, is_ours=True)
    return again if again.has_passed else recorded


def _combine(results: Iterable[Result]) -> Result | None:
    """The first failure, or else the first doubt. A skipped test has the verdict MISSING."""
    every = list(results)
    skipped = [each for each in every if each.verdict is Verdict.MISSING]
    judged = [each for each in every if each.verdict in PRECEDENCE]
    if not judged:
        return Result(Verdict.UNJUDGED, "every test is skipped") if skipped else None
    first = min(judged, key=lambda result: PRECEDENCE.index(result.verdict))
    if first.verdict is not Verdict.RIGHT:
        return first
    case = next(filter(None, (each.case for each in judged)), None)
    note = f"The file skips {count(len(skipped), 'more test')}." if skipped else ""
    return Result(Verdict.RIGHT, case=case, note=note)


def _has_failed_a_test(tests: OwnTests, error: Error | None) -> bool:
    """Whether an assert that is a test has ended the run. It may be in CALL, or in another file."""
    if error is None or error.name != "AssertionError":
        return False
    if error.source is None or error.source != tests.source:
        return error.source is None or error.line in OwnTests(error.source).lines
    is_of_a_test = any(f.lineno < error.line <= (f.end_lineno or 0) for f in tests.functions)
    return is_of_a_test or error.line in tests.lines


def _judge_asserts(tests: OwnTests, run: ProgramRun, target: Target) -> Result | None:
    """What one run says of the asserts that are tests. It is None if it involves none."""
    error = run.error
    if run.crash:
        return Result.of_crash(run.crash)
    if error and _has_failed_a_test(tests, error):
        reason = f"the assert at line {error.line} fails" if error.source else "its assert fails"
        return Result.of_error(error, target)._replace(reason=reason)
    if not (run.asserts or tests.script_lines or tests.script_calls_a_test):
        return None
    if error and error.name == "SystemExit":
        return Result(Verdict.UNJUDGED, "the file ends Python with the status of a failure")
    if error:
        return Result.of_error(error, target)
    if caught := [line for line, has_held in run.asserts.items() if not has_held]:
        reason = f"the assert at line {caught[0]} fails, but the program catches that and goes on"
        return Result(Verdict.UNJUDGED, reason)
    return Result(Verdict.RIGHT) if run.asserts else None


def _judge_runners(script: ProgramRun) -> Result | None:
    """What doctest or unittest has said, if the file runs it."""
    for runner, has_passed in script.runners.items():
        if not has_passed:
            return Result(
                Verdict.WRONG, f"when the file is run, {runner.name.lower()} reports a failure"
            )
    return Result(Verdict.RIGHT) if script.runners else None


def run_pytest(program: Program) -> Iterator[Result]:
    """A result for each test, as it ends. Dropping the iterator ends the process."""
    running: PytestCase | None = None
    with start_job(PytestJob(program)) as replies:
        for reply in replies:
            match reply:
                case TestBegan(case):
                    running = case
                case TestEnded():
                    yield _result_of(reply, program)
                case Stopped(error):
                    result = Result.of_error(error, running)
                    yield result if running else result._replace(verdict=Verdict.UNJUDGED)
                case Crashed(traceback):
                    yield Result.of_crash(traceback)


def _result_of(ended: TestEnded, program: Program) -> Result:
    verdict = {
        Outcome.PASSED: Verdict.RIGHT,
        Outcome.FAILED: Verdict.WRONG,
        Outcome.SKIPPED: Verdict.MISSING,
        Outcome.NOT_RUN: Verdict.UNJUDGED,
    }[ended.outcome]
    if ended.error and ended.error.source:
        return Result.of_error(ended.error, ended.case)._replace(
            verdict=verdict, reason=ended.reason
        )
    return Result(verdict, ended.reason, ended.case, Bug.WRONG_ANSWER, program.source, ended.line)


def _unless_it_passed_in(script: ProgramRun | None, result: Result, tests: OwnTests) -> Result:
    """A test may pass once and fail the next time, or need what the main guard sets up."""
    case = result.case
    if not (result.verdict is Verdict.WRONG and isinstance(case, PytestCase) and script):
        return result
    was_run = case.runner in script.runners or any(
        function and function.name == case.node and node.lineno in script.asserts
        for node, function in tests.asserts.items()
    )
    if was_run and script.has_passed:
        reason = f"it passes when the file is run, but under pytest {result.reason}"
        return result._replace(verdict=Verdict.UNJUDGED, reason=reason)
    return result


def _doubt_about_pytest(tests: OwnTests, reached: set[int]) -> Result | None:
    """pytest passes any test that raises nothing."""
    if hidden := sorted(tests.caught_lines - reached):
        reason = f"the file would catch a failure of its own assert at line {hidden[0]}"
        return Result(Verdict.UNJUDGED, reason)
    if name := tests.test_that_cannot_fail():
        return Result(Verdict.UNJUDGED, f"the function {name} has no assert, so it cannot fail")
    return None


def passes_own_tests(program: Program, own: OwnResult) -> bool:
    """Whether an edited program passes the jobs that judged it, and still reaches every assert."""
    reached = set[int]()
    for job in own.jobs:
        if isinstance(job, RunJob):
            run = run_program(RunJob(program, job.target))
            if not run.has_passed:
                return False
            reached |= run.asserts.keys()
        elif any(each.verdict in (Verdict.WRONG, Verdict.UNJUDGED) for each in run_pytest(program)):
            return False
    return len(reached) >= own.asserts  # they are counted, since an edit may move their lines
