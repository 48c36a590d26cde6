"""The running of a file's own tests: the tests that pytest finds, and the asserts in the script."""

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


class OwnTestsResult(NamedTuple):
    """The result of a file's own tests, and the jobs that run those tests again."""

    result: Result
    jobs: tuple[RunJob | PytestJob, ...]
    asserts: int  # how many asserts were reached when the file ran as a script


def run_own_tests(program: Program, target: Target, run: ProgramRun) -> OwnTestsResult | None:
    """Run the file's own tests, and return their combined result, or None if it has no tests.

    `target` is what the user asked to watch, such as the call `fib(5)`. `run` is its recorded run.
    """
    tests = OwnTests(program.source)
    jobs: list[RunJob | PytestJob] = []
    results: list[Result | None] = []
    script = run if isinstance(target, Script) else None
    if script is None and tests.needs_the_script:
        script = run_program(RunJob(program, Script()))
    elif script and _has_failed_a_timed_test(tests, script):
        script = _rerun_unrecorded(program, script)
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
        results += [_compare_with_script(script, result, tests) for result in by_pytest]
        results.append(_find_false_pass(tests, reached))
    # Add the script's doctest or unittest result last. pytest describes the same failure in more
    # detail, and the first failure in the list is reported.
    results.append(by_runners)
    if line := min(tests.tuple_lines, default=None):
        reason = f"the assert at line {line} cannot fail, since its parentheses make a tuple"
        results.append(Result(Verdict.UNJUDGED, reason))
    if line := tests.find_test_never_run(reached):
        results.append(Result(Verdict.UNJUDGED, f"the test at line {line} is never run"))
    combined = _combine(filter(None, results))
    return (
        OwnTestsResult(combined, tuple(jobs), len(script.asserts) if script else 0)
        if combined
        else None
    )


def _has_failed_a_timed_test(tests: OwnTests, run: ProgramRun) -> bool:
    """Return whether a test failed in a file that reads a clock. Recording may have slowed it."""
    return tests.reads_a_clock and run.has_a_failed_test


def _rerun_unrecorded(program: Program, recorded: ProgramRun) -> ProgramRun:
    """Run the script again with no recording. Return the new run if it passes, else `recorded`.

    If the new run passes, the error in `recorded` is marked as caused by Oopy.
    """
    again = run_program(RunJob(program, Script()))
    if again.has_passed and recorded.error:
        text = "a test fails while it is recorded, which slows it down, but passes at full speed"
        recorded.error = recorded.error._replace(name="", text=text, is_ours=True)
    return again if again.has_passed else recorded


def _combine(results: Iterable[Result]) -> Result | None:
    """Combine test results into one. "Wrong" has priority, then "unjudged", then "right".

    A skipped test has the verdict MISSING. Return None if there are no results.
    """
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
    """Return whether `error` comes from an assert that is a test.

    The assert may be in the student's file, in a file that it imports, or in the code that the user
    typed after the file name.
    """
    if error is None or error.name != "AssertionError":
        return False
    if error.source is None or error.source != tests.source:
        return error.source is None or error.line in OwnTests(error.source).lines
    is_of_a_test = any(f.lineno < error.line <= (f.end_lineno or 0) for f in tests.functions)
    return is_of_a_test or error.line in tests.lines


def _judge_asserts(tests: OwnTests, run: ProgramRun, target: Target) -> Result | None:
    """Return the result of the asserts that are tests, in one run. Return None if it has none."""
    error = run.error
    if run.crash:
        return Result.from_crash(run.crash)
    if error and _has_failed_a_test(tests, error):
        reason = f"the assert at line {error.line} fails" if error.source else "its assert fails"
        return Result.from_error(error, target)._replace(reason=reason)
    if not (run.asserts or tests.script_lines or tests.script_calls_a_test):
        return None
    if error and error.name == "SystemExit":
        return Result(Verdict.UNJUDGED, "the file ends Python with the status of a failure")
    if error:
        return Result.from_error(error, target)
    if caught := [line for line, has_held in run.asserts.items() if not has_held]:
        reason = f"the assert at line {caught[0]} fails, but the program catches that and goes on"
        return Result(Verdict.UNJUDGED, reason)
    return Result(Verdict.RIGHT) if run.asserts else None


def _judge_runners(script: ProgramRun) -> Result | None:
    """Return the result of the script's own doctest or unittest runs, or None if it has none."""
    for runner, has_passed in script.runners.items():
        if not has_passed:
            return Result(
                Verdict.WRONG, f"when the file is run, {runner.name.lower()} reports a failure"
            )
    return Result(Verdict.RIGHT) if script.runners else None


def run_pytest(program: Program) -> Iterator[Result]:
    """Run pytest in a child process, and yield the result of each test as it ends.

    The process is ended when the iterator is closed or discarded.
    """
    running: PytestCase | None = None
    with start_job(PytestJob(program)) as replies:
        for reply in replies:
            match reply:
                case TestBegan(case):
                    running = case
                case TestEnded():
                    yield _make_result(reply, program)
                case Stopped(error):
                    result = Result.from_error(error, running)
                    yield result if running else result._replace(verdict=Verdict.UNJUDGED)
                case Crashed(traceback):
                    yield Result.from_crash(traceback)


def _make_result(ended: TestEnded, program: Program) -> Result:
    verdict = {
        Outcome.PASSED: Verdict.RIGHT,
        Outcome.FAILED: Verdict.WRONG,
        Outcome.SKIPPED: Verdict.MISSING,
        Outcome.NOT_RUN: Verdict.UNJUDGED,
    }[ended.outcome]
    if ended.error and ended.error.source:
        return Result.from_error(ended.error, ended.case)._replace(
            verdict=verdict, reason=ended.reason
        )
    return Result(verdict, ended.reason, ended.case, Bug.WRONG_ANSWER, program.source, ended.line)


def _compare_with_script(script: ProgramRun | None, result: Result, tests: OwnTests) -> Result:
    """Return `result`, or "unjudged" if a test fails in pytest but passes in `python FILE`.

    Such a test may pass only the first time that it runs. It may also need variables from the
    file's `if __name__ == "__main__":` block.
    """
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


def _find_false_pass(tests: OwnTests, reached: set[int]) -> Result | None:
    """Return an "unjudged" result if some test cannot fail, or else None.

    This check is needed because pytest passes any test that raises no error.
    """
    if hidden := sorted(tests.caught_lines - reached):
        reason = f"the file would catch a failure of its own assert at line {hidden[0]}"
        return Result(Verdict.UNJUDGED, reason)
    if name := tests.test_that_cannot_fail():
        return Result(Verdict.UNJUDGED, f"the function {name} has no assert, so it cannot fail")
    return None


def can_pass_own_tests(program: Program, own: OwnTestsResult) -> bool:
    """Return whether the edited `program` passes the tests in `own`, and skips no assert."""
    reached = set[int]()
    for job in own.jobs:
        if isinstance(job, RunJob):
            run = run_program(RunJob(program, job.target))
            if not run.has_passed:
                return False
            reached |= run.asserts.keys()
        elif any(each.verdict in (Verdict.WRONG, Verdict.UNJUDGED) for each in run_pytest(program)):
            return False
    # Compare how many asserts ran, not their line numbers, because an edit may move them.
    return len(reached) >= own.asserts
