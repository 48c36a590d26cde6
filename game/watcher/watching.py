"""The main stages of `oopy watch`: record the program, test it, and explain what is wrong."""

import random
import re
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.watcher.fixing import find_fixes_for_own_tests, find_fixes_for_part
from game.watcher.judging import Opinion, judge
from game.watcher.model.analysis import Analysis, AnalysisProgress
from game.watcher.model.course.parts import PARTS, CoursePart, find_parts
from game.watcher.model.inheritance.diagnosis import find_cause_of, list_possible_mistakes
from game.watcher.model.program import Originals, Program
from game.watcher.model.recording import Ending
from game.watcher.model.results import Verdict
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.model.targets import Expression, PackedCall, PytestCase, Script, Target
from game.watcher.model.verdicts import describe_verdict
from game.watcher.part_testing import PartTester
from game.watcher.process.child_process import Ask, run_program, start_job
from game.watcher.process.messages import RunEnded, RunJob, RunPreview
from game.watcher.process.request import DEFAULT_RECURSIVE_CALLS, Request
from game.watcher.reading import read_source
from game.watcher.testing import run_own_tests

SEED_COUNT = 2**31
PREVIEW_SECONDS = 1.0
FILM_MOMENTS_PER_CALL = 100
Show = Callable[[Analysis], object]


def analyse(request: Request, ask: Ask = lambda prompt: "", show: Show | None = None) -> Analysis:
    """Record, test and judge a program. Raise ValueError if there is nothing to run.

    This can take many seconds. `show` is called with each unfinished analysis, so that the window
    can already play it. `ask` is called when the program wants a line of input.
    """
    source = _read_source(request)
    try:
        analysis = _record_and_judge(request, source, ask, show)
    except Exception:
        analysis = Analysis.of(
            source, ProgramRun(request.target.title, crash=traceback.format_exc())
        )
        analysis.crash, analysis.remark = analysis.run.crash, describe_verdict(analysis, [])
    if analysis.run.refusal:
        raise ValueError(analysis.run.refusal)
    analysis.progress = AnalysisProgress.DONE
    return analysis


def _record_and_judge(request: Request, source: Source, ask: Ask, show: Show | None) -> Analysis:
    def show_preview(run: ProgramRun) -> None:
        if show and run.recording.list_watched_calls():
            show(Analysis.of(source, run, AnalysisProgress.RECORDING))

    target = request.target
    import_path = target.import_path if isinstance(target, PackedCall) else ()
    program = Program(
        source, request.seconds, random.randrange(SEED_COUNT), import_path=import_path
    )
    names = {target.as_part: target.name} if isinstance(target, PackedCall) else {}
    tester = PartTester(program, runs_every_case=False, names=names)
    parts = _choose_parts(request, source)
    if show and parts:
        show_preview(_record_a_preview(program, target, parts))
    sends_preview = bool(show) and not parts
    parts = [part for part in parts if _is_defined(tester, part)]
    if isinstance(target, Script):
        target = _find_failing_case(tester, parts) or _choose_default_target(parts)
    with tempfile.TemporaryDirectory(prefix="oopy-", ignore_cleanup_errors=True) as folder:
        originals = Originals(str(Path(folder, "files").resolve()))
        job = _make_recording_job(
            program._replace(originals=originals), target, request.steps, tester
        )
        if request.is_for_film:
            job = replace(job, moments_per_call=FILM_MOMENTS_PER_CALL)
        run = run_program(replace(job, sends_preview=sends_preview), ask, show_preview)
        analysis = Analysis.of(source, run, AnalysisProgress.TESTING)
        if run.refusal and _is_caused_by_a_subclass(run, source):
            run.refusal = ""  # the error is a bug in a subclass, not in the call that was typed
        if run.refusal:
            return analysis
        # A script is idle if it ends without an error, and without calling any of its functions.
        is_idle = isinstance(target, Script) and not (
            run.error or run.recording.list_watched_calls()
        )
        if show and not is_idle:
            show(analysis)
        # Later runs get the same input, and the files as they were before the recorded run.
        originals = originals._replace(paths=run.changed_paths)
        program = program._replace(typed=tuple(run.typed), originals=originals)
        job = RunJob(program._replace(source=job.program.source), target, job.max_recursive_calls)
        opinions = _test_course_parts(tester, parts, run)
        if Path(request.file).is_file() and not _has_a_failure(opinions):
            opinions += _check_own_tests(tester, program, target, run)
        if is_idle:
            job, run = _record_a_test(job, run, opinions, parts)
            analysis = Analysis.of(source, run, AnalysisProgress.TESTING)
            if show:
                show(analysis)
        judge(analysis, job, opinions)
    return analysis


def _is_caused_by_a_subclass(run: ProgramRun, source: Source) -> bool:
    mistakes = list_possible_mistakes([source, *run.recording.sources])
    return find_cause_of(mistakes, run.error, run.refusal, run.title) is not None


def _record_a_preview(program: Program, target: Target, parts: list[CoursePart]) -> ProgramRun:
    """Record the start of a run on copies of the files, so that the window has something to play.

    The full recording must wait, because the results of the course's tests decide what it runs.
    """
    target = _choose_default_target(parts) if isinstance(target, Script) else target
    job = RunJob(
        program._replace(seconds=PREVIEW_SECONDS),
        target,
        DEFAULT_RECURSIVE_CALLS,
        sends_preview=True,
    )
    with start_job(job) as replies:
        runs = (reply.run for reply in replies if isinstance(reply, RunPreview | RunEnded))
        return next(runs, ProgramRun())


def _read_source(request: Request) -> Source:
    """Return the source of the requested program. Raise ValueError if it has a syntax error."""
    target = request.target
    if isinstance(target, PackedCall) and not Path(request.file).is_file():
        return Source(request.file, target.text)
    source, broken_cells = read_source(Path(request.file))
    try:
        source.check()
        if isinstance(target, Expression):
            Source("CALL", target.title).check()
        for name, error in broken_cells.items():
            if name in target.title or not (target.title or find_parts(source)):
                raise error
    except SyntaxError as error:
        where = f"line {error.lineno} of {Path(error.filename or '').name}"
        raise ValueError(f"SyntaxError: {error.msg} ({where})") from error
    return source


def _choose_parts(request: Request, source: Source) -> list[CoursePart]:
    """Return the classes and functions of the assignments that must be tested.

    If the user typed a call, these are the ones named in that call, and the ones that they use. If
    the whole file is run, they are all the ones in the file.
    """
    target = request.target
    if isinstance(target, PackedCall):
        is_in_the_file = target.name in source.top_names and Path(request.file).is_file()
        is_a_part = target.as_part in PARTS and is_in_the_file
        return [PARTS[target.as_part]] if is_a_part else []
    if not isinstance(target, Expression):
        return find_parts(source) if isinstance(target, Script) else []
    named = [part for part in find_parts(source) if part.name in re.findall(r"\w+", target.title)]
    bases = {name for part in named for name in part.stands_on}
    return [part for part in find_parts(source) if part in named or part.name in bases]


def _is_defined(tester: PartTester, part: CoursePart) -> bool:
    return tester.get_result(part).verdict is not Verdict.MISSING


def _find_failing_case(tester: PartTester, parts: list[CoursePart]) -> Target | None:
    """Return a call for which one of the student's puzzle solvers is wrong, or None."""
    for part in (part for part in reversed(parts) if part.puzzle):
        result = tester.get_result(part)
        if result.verdict is Verdict.WRONG:
            return result.case or Expression(part.usual_call)
    return None


def _choose_default_target(parts: list[CoursePart]) -> Target:
    """Return a call of the last puzzle solver in `parts`, on its default board.

    If `parts` has no puzzle solver, return `Script()`, which runs the whole file.
    """
    calls = [part.usual_call for part in parts if part.puzzle]
    return Expression(calls[-1]) if calls else Script()


def _make_recording_job(
    program: Program, target: Target, max_recursive_calls: int, tester: PartTester
) -> RunJob:
    """Return the settings (`RunJob`) for the run that is recorded and shown to the user.

    The run uses the real files only if it runs the unchanged program, without pytest. Otherwise it
    uses copies of the files.
    """
    if isinstance(target, Expression) and tester.statement_errors:
        # Skip the top-level statements that fail or never end, as the course's tests do.
        return RunJob(
            program._replace(source=program.source.without(tester.statement_errors)),
            target,
            max_recursive_calls,
        )
    return RunJob(program, target, max_recursive_calls, is_real=not isinstance(target, PytestCase))


def _test_course_parts(
    tester: PartTester, parts: list[CoursePart], run: ProgramRun
) -> list[Opinion]:
    """Return the result of the course's tests for each class or function in `parts`.

    If a solver passes all these tests, but failed on the board in `run`, that board is tested too.
    """
    has_failed = run.fault or run.ending is Ending.RAISED
    if has_failed and run.puzzle:
        watched = PARTS[run.puzzle.function]
        if watched in parts and tester.get_result(watched).verdict is Verdict.RIGHT:
            tester.test(watched, run.puzzle)
    watched_first = sorted(parts, key=lambda part: part.name not in run.title)
    return [
        Opinion(tester.get_result(part), partial(find_fixes_for_part, tester, part))
        for part in (watched_first if run.puzzle else parts)
    ]


def _has_a_failure(opinions: list[Opinion]) -> bool:
    return any(opinion.result.verdict is Verdict.WRONG for opinion in opinions)


def _check_own_tests(
    tester: PartTester, program: Program, target: Target, run: ProgramRun
) -> list[Opinion]:
    """Run the file's own tests. Return their combined result in a list, or [] if there are none."""
    own = run_own_tests(program, target, run)
    return (
        [Opinion(own.result, partial(find_fixes_for_own_tests, tester, program, own))]
        if own
        else []
    )


def _record_a_test(
    job: RunJob, run: ProgramRun, opinions: list[Opinion], parts: list[CoursePart]
) -> tuple[RunJob, ProgramRun]:
    """Record one test, a failing one if possible, for a script that only defines things.

    Return the test's job and run. If no test can be recorded, return `job` and `run` unchanged.
    """
    results = sorted((o.result for o in opinions), key=lambda r: r.verdict is Verdict.RIGHT)
    cases = [result.case for result in results if result.case and result.case.title]
    targets = [*cases, *(Expression(part.usual_call) for part in parts if part.usual_call)]
    if targets:
        test = replace(job, target=targets[0])
        if len((shown := run_program(test)).recording):
            # Oopy chose this call, so an error is a bug in the program, not a mistyped call.
            return test, replace(shown, refusal="")
    return job, run
