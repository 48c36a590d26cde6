"""The last stage of `oopy watch`: deciding whether a program is right, and which bugs to report."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from game.engine.model.words import make_sentence
from game.watcher.fixing import InternalError, find_forgotten_undo
from game.watcher.model.analysis import Analysis
from game.watcher.model.bugs import IN_A_SUBCLASS, Bug
from game.watcher.model.divergence import find_first_wrong_moment
from game.watcher.model.edits.edit import Fix
from game.watcher.model.endless import find_endless_loop
from game.watcher.model.finding import Finding
from game.watcher.model.inheritance.diagnosis import (
    as_finding,
    find_cause_of,
    find_cause_of_result,
    find_silent_mistakes,
    list_possible_mistakes,
)
from game.watcher.model.inheritance.mistake import Mistake
from game.watcher.model.recording import Ending, Error
from game.watcher.model.results import Result, Verdict
from game.watcher.model.symptoms import find_symptoms
from game.watcher.model.targets import Expression, PackedCall, Script, Target
from game.watcher.model.verdicts import (
    describe_verdict,
    list_observed_findings,
    moment_of_error,
    move_to_best_moment,
)
from game.watcher.process.child_process import run_program
from game.watcher.process.messages import RunJob

TESTS_PASS = "With one small edit here, the tests pass."
SEARCH_SUCCEEDS = "With the move taken back, the search finds an answer."
MAX_UNTESTED_EDITS = 3
COMPARED_CALLS = 1_000  # how many recursive calls of the fixed program are recorded


class Opinion(NamedTuple):
    """The result of one set of tests, with a function that finds edits to make them pass."""

    result: Result
    find_fixes: Callable[[], list[Fix]]


def judge(analysis: Analysis, job: RunJob, opinions: list[Opinion]) -> None:
    """Store in `analysis` whether the program is right, its bugs, and a summary for the student.

    `opinions` are the test results. `job` describes the recorded run, and is used to run edited
    versions of the program in the same way.
    """
    run, results = analysis.run, [opinion.result for opinion in opinions]
    analysis.crash = run.crash or next((result.crash for result in results if result.crash), "")
    endless = find_endless_loop(run)
    sources = [analysis.source, *run.recording.sources]
    failed = [o for o in opinions if o.result.verdict is Verdict.WRONG]
    if endless and not failed:
        failed = [o for o in opinions if o.result.verdict is Verdict.UNJUDGED and o.result.error]
    is_refused = run.puzzle and run.error and run.ending is Ending.RAISED and not run.error.is_ours
    if failed or endless or run.fault or run.has_crashed or is_refused:
        analysis.verdict = Verdict.WRONG
        if failed:
            _add_proved_findings(analysis, job, failed[0].find_fixes, TESTS_PASS, failed[0].result)
        mistakes = list_possible_mistakes(sources)
        if not any(finding.kind in IN_A_SUBCLASS for finding in analysis.findings):
            analysis.findings = (
                _find_cause_in_a_subclass(analysis, job, mistakes, failed) or analysis.findings
            )
        if not analysis.findings:
            failures = [opinion.result for opinion in failed]
            # The mistakes in `silent` may not be why the tests fail, so report the failures too.
            silent = find_silent_mistakes(mistakes, run.recording)
            analysis.findings = (
                [endless] if endless else silent + list_observed_findings(analysis, failures)
            )
    elif _has_passed(analysis, results):
        analysis.verdict = Verdict.RIGHT
    else:
        if not results and analysis.search and isinstance(job.target, Script | Expression):
            _look_for_an_undo(analysis, job, analysis.search.function.name)
        mistakes = list_possible_mistakes(sources)
        analysis.findings = (
            analysis.findings
            or _find_cause_in_a_subclass(analysis, job, mistakes, [])
            or find_silent_mistakes(mistakes, run.recording)
            or find_symptoms(run, run.error, is_wrong=False)
        )
    analysis.findings = [
        move_to_best_moment(_add_error_sentence(finding, run.error), run.recording)
        for finding in analysis.findings
    ]
    analysis.remark = describe_verdict(analysis, results)


def _has_passed(analysis: Analysis, results: list[Result]) -> bool:
    """Return whether the program should get the verdict "right".

    If the user asked to watch one call, such as `f(-1)`, only the tests must pass: that call may
    raise an error or reach a limit. A file that is run as a script must end with no error.
    """
    run = analysis.run
    if analysis.crash or any(result.verdict is not Verdict.RIGHT for result in results):
        return False
    if not run.title and run.error:
        return False
    return bool(results) or (run.puzzle is not None and run.ending is Ending.RETURNED)


def _look_for_an_undo(analysis: Analysis, job: RunJob, search: str) -> None:
    """Mark a search as wrong if it finds nothing, but finds an answer once an undo is added.

    This is for a program that has no tests. `search` is the name of the search function.
    """
    recording = analysis.run.recording
    calls = [call for call in recording.list_watched_calls() if call.function.name == search]
    ended = [call for call in calls if recording.has_returned(call)]
    if not analysis.run.error and not recording.yielded and all(map(recording.has_failed, ended)):
        find_fixes = partial(find_forgotten_undo, job.program, job.target, search)
        _add_proved_findings(analysis, job, find_fixes, SEARCH_SUCCEEDS, Result(Verdict.WRONG))
        if analysis.findings:
            analysis.verdict = Verdict.WRONG


def _find_cause_in_a_subclass(
    analysis: Analysis, job: RunJob, mistakes: list[Mistake], failed: list[Opinion]
) -> list[Finding]:
    """Return a list with the mistake in a subclass that made the run or a test fail, or []."""
    run, recording = analysis.run, analysis.run.recording
    if run.error and (cause := find_cause_of(mistakes, run.error, run.error.text, run.title)):
        finding = as_finding(cause, moment_of_error(recording, run.error))
        return [finding if failed else _add_working_fix(finding, cause.fixes, job)]
    for result in (opinion.result for opinion in failed):
        if cause := find_cause_of_result(mistakes, result):
            return [as_finding(cause, None)._replace(case=result.case)]
    # A class in the error message may lack a parent class. Report that only if adding the parent
    # class fixes the run.
    if run.error and not failed:
        named = re.findall(r"\w+", run.error.text)
        suspects = (x for x in mistakes if x.bug is Bug.MISSING_PARENT and x.owner.name in named)
        for suspect in islice(suspects, MAX_UNTESTED_EDITS):
            finding = as_finding(suspect, moment_of_error(recording, run.error))
            if (finding := _add_working_fix(finding, suspect.fixes, job)).fix:
                return [finding._replace(is_by_an_edit=True)]
    return []


def _add_error_sentence(finding: Finding, error: Error | None) -> Finding:
    """If `finding` is about a mistake in a subclass, return it with a sentence about `error`."""
    if finding.kind not in IN_A_SUBCLASS or not error or error.name in ("", "AssertionError"):
        return finding
    first, *rest = finding.sentences
    return finding._replace(
        sentences=(first, make_sentence(f"the run ends in {error.text}"), *rest)
    )


def _make_file_target(job: RunJob) -> Target:
    """Return what `job` runs, changed so that the function is loaded from its file.

    A function that was passed to `watch` is a copy, so edits to the file would not change it.
    """
    return job.target.from_file() if isinstance(job.target, PackedCall) else job.target


def _add_working_fix(finding: Finding, fixes: list[Fix], job: RunJob) -> Finding:
    """Return the bug report `finding`, with the first of `fixes` that removes the run's error.

    If no fix does that, return the finding unchanged.
    """
    for fix in fixes[:MAX_UNTESTED_EDITS]:
        if run_program(RunJob(job.program.apply_fix(fix), _make_file_target(job))).has_passed:
            return finding._replace(fix=tuple(fix.edit.changed_lines(fix.source.text)))
    return finding


def _add_proved_findings(
    analysis: Analysis, job: RunJob, find_fixes: Callable[[], list[Fix]], proof: str, result: Result
) -> None:
    """Call `find_fixes`, and add one bug report (`Finding`) to `analysis` for each fix.

    `proof` is the sentence that tells the student how the fix was checked.
    """
    try:
        fixes = find_fixes()
    except InternalError as error:
        fixes, analysis.crash = [], str(error)
    pairs = zip(fixes, Finding.from_fixes(fixes, proof, result.case), strict=True)
    analysis.findings = [
        f._replace(moment=_compare_with_fixed_run(analysis, job, fix, f)) for fix, f in pairs
    ]


def _compare_with_fixed_run(
    analysis: Analysis, job: RunJob, fix: Fix, finding: Finding
) -> int | None:
    """Record the fixed program, and return the first moment at which the two runs differ.

    If they do not differ but the student's run fails, return its first step on `finding.line`. If
    that line never ran, return the last step.
    """
    run, recording = analysis.run, analysis.run.recording
    target = _make_file_target(job)
    calls = min(job.max_recursive_calls, COMPARED_CALLS)
    fixed = run_program(RunJob(job.program.apply_fix(fix), target, calls, ends_early=True))
    moment = find_first_wrong_moment(recording, fixed.recording, finding.line)
    is_what_fails = not finding.case or finding.case.title == run.title
    if moment is None and (run.error or run.fault or is_what_fails):
        moments = range(recording.first, len(recording))
        on_its_line = (m for m in moments if recording.lines[m] == finding.line)
        moment = next(on_its_line, moments[-1] if moments else None)
    return moment
