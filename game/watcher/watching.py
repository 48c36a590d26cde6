"""From a request to a film: record the program once, test it, and explain what is wrong."""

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
from game.watcher.model.course.parts import PARTS, CoursePart, parts_in
from game.watcher.model.inheritance.diagnosis import find_cause_of, list_possible_mistakes
from game.watcher.model.program import Originals, Program
from game.watcher.model.recording import Ending
from game.watcher.model.results import Verdict
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.model.targets import Expression, PackedCall, PytestCase, Script, Target
from game.watcher.model.verdicts import remark_on
from game.watcher.part_testing import PartTester
from game.watcher.process.child_process import Ask, run_program, start_job
from game.watcher.process.messages import RunBegan, RunEnded, RunJob
from game.watcher.process.request import USUAL_STEPS, Request
from game.watcher.reading import read_source
from game.watcher.testing import run_own_tests

SEEDS = 2**31
PREVIEW_SECONDS = 1.0
PICTURED_MOMENTS_FOR_A_STEP = 100
Show = Callable[[Analysis], object]


def analyse(request: Request, ask: Ask = lambda prompt: "", show: Show | None = None) -> Analysis:
    """Long work. Raise ValueError if there is nothing to run.

    `show` is given each film that can be played while the rest of the work goes on.
    """
    source = _read_source(request)
    try:
        analysis = _record_and_judge(request, source, ask, show)
    except Exception:
        analysis = Analysis.of(
            source, ProgramRun(request.target.title, crash=traceback.format_exc())
        )
        analysis.crash, analysis.remark = analysis.run.crash, remark_on(analysis, [])
    if analysis.run.refusal:
        raise ValueError(analysis.run.refusal)
    analysis.progress = AnalysisProgress.DONE
    return analysis


def _record_and_judge(request: Request, source: Source, ask: Ask, show: Show | None) -> Analysis:
    def show_opening(run: ProgramRun) -> None:
        if show and run.recording.calls_watched():
            show(Analysis.of(source, run, AnalysisProgress.RECORDING))

    target = request.target
    import_path = target.import_path if isinstance(target, PackedCall) else ()
    program = Program(source, request.seconds, random.randrange(SEEDS), import_path=import_path)
    names = {target.as_part: target.name} if isinstance(target, PackedCall) else {}
    tester, parts = PartTester(program, counts=False, names=names), _parts_to_judge(request, source)
    if show and parts:
        show_opening(_record_a_preview(program, target, parts))
    sends_opening = bool(show) and not parts
    parts = [part for part in parts if _is_defined(tester, part)]
    if isinstance(target, Script):
        target = _failing_case(tester, parts) or _usual_target(parts)
    with tempfile.TemporaryDirectory(prefix="oopy-", ignore_cleanup_errors=True) as folder:
        originals = Originals(str(Path(folder, "files").resolve()))
        job = _first_job(program._replace(originals=originals), target, request.steps, tester)
        if request.is_pictured:
            job = replace(job, moments_for_a_step=PICTURED_MOMENTS_FOR_A_STEP)
        run = run_program(replace(job, sends_opening=sends_opening), ask, show_opening)
        analysis = Analysis.of(source, run, AnalysisProgress.TESTING)
        if run.refusal and _is_caused_by_a_subclass(run, source):
            run.refusal = ""  # CALL is right, although it is there that the error arises
        if run.refusal:
            return analysis
        is_idle = isinstance(target, Script) and not (run.error or run.recording.calls_watched())
        if show and not is_idle:
            show(analysis)
        originals = originals._replace(paths=run.changed_paths)
        program = program._replace(typed=tuple(run.typed), originals=originals)
        job = RunJob(program._replace(source=job.program.source), target, job.steps)
        opinions = _ask_the_course(tester, parts, run)
        if Path(request.file).is_file() and not _has_a_failure(opinions):
            opinions += _ask_own_tests(tester, program, target, run)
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
    """The start of a scratch run. The course's cases decide how the real one is to be made."""
    target = _usual_target(parts) if isinstance(target, Script) else target
    job = RunJob(program._replace(seconds=PREVIEW_SECONDS), target, USUAL_STEPS, sends_opening=True)
    with start_job(job) as replies:
        runs = (reply.run for reply in replies if isinstance(reply, RunBegan | RunEnded))
        return next(runs, ProgramRun())


def _read_source(request: Request) -> Source:
    target = request.target
    if isinstance(target, PackedCall) and not Path(request.file).is_file():
        return Source(request.file, target.text)
    source, broken_cells = read_source(Path(request.file))
    try:
        source.check()
        if isinstance(target, Expression):
            Source("CALL", target.title).check()
        for name, error in broken_cells.items():
            if name in target.title or not (target.title or parts_in(source)):
                raise error
    except SyntaxError as error:
        where = f"line {error.lineno} of {Path(error.filename or '').name}"
        raise ValueError(f"SyntaxError: {error.msg} ({where})") from error
    return source


def _parts_to_judge(request: Request, source: Source) -> list[CoursePart]:
    """Those that the target names, or all of them for the file as a whole."""
    target = request.target
    if isinstance(target, PackedCall):
        is_in_the_file = target.name in source.top_names and Path(request.file).is_file()
        is_a_part = target.as_part in PARTS and is_in_the_file
        return [PARTS[target.as_part]] if is_a_part else []
    if not isinstance(target, Expression):
        return parts_in(source) if isinstance(target, Script) else []
    named = [part for part in parts_in(source) if part.name in re.findall(r"\w+", target.title)]
    bases = {name for part in named for name in part.stands_on}
    return [part for part in parts_in(source) if part in named or part.name in bases]


def _is_defined(tester: PartTester, part: CoursePart) -> bool:
    return tester.result(part).verdict is not Verdict.MISSING


def _failing_case(tester: PartTester, parts: list[CoursePart]) -> Target | None:
    for part in (part for part in reversed(parts) if part.puzzle):
        result = tester.result(part)
        if result.verdict is Verdict.WRONG:
            return result.case or Expression(part.usual_call)
    return None


def _usual_target(parts: list[CoursePart]) -> Target:
    """The usual board of a puzzle. Without a puzzle, it is the script."""
    calls = [part.usual_call for part in parts if part.puzzle]
    return Expression(calls[-1]) if calls else Script()


def _first_job(program: Program, target: Target, steps: int, tester: PartTester) -> RunJob:
    """The recorded run is real, unless it differs from what Python would do with the file."""
    if isinstance(target, Expression) and tester.troubles:
        # As for its cases, the statements that fail or never end are passed over.
        return RunJob(
            program._replace(source=program.source.without(tester.troubles)), target, steps
        )
    return RunJob(program, target, steps, is_real=not isinstance(target, PytestCase))


def _ask_the_course(tester: PartTester, parts: list[CoursePart], run: ProgramRun) -> list[Opinion]:
    has_failed = run.fault or run.ending is Ending.RAISED
    if has_failed and run.puzzle:
        watched = PARTS[run.puzzle.function]
        if watched in parts and tester.result(watched).verdict is Verdict.RIGHT:
            tester.test(watched, run.puzzle)
    watched_first = sorted(parts, key=lambda part: part.name not in run.title)
    return [
        Opinion(tester.result(part), partial(find_fixes_for_part, tester, part))
        for part in (watched_first if run.puzzle else parts)
    ]


def _has_a_failure(opinions: list[Opinion]) -> bool:
    return any(opinion.result.verdict is Verdict.WRONG for opinion in opinions)


def _ask_own_tests(
    tester: PartTester, program: Program, target: Target, run: ProgramRun
) -> list[Opinion]:
    own = run_own_tests(program, target, run)
    return (
        [Opinion(own.result, partial(find_fixes_for_own_tests, tester, program, own))]
        if own
        else []
    )


def _record_a_test(
    job: RunJob, run: ProgramRun, opinions: list[Opinion], parts: list[CoursePart]
) -> tuple[RunJob, ProgramRun]:
    """For a script that only defines things: record a test of them, a failing one if possible."""
    results = sorted((o.result for o in opinions), key=lambda r: r.verdict is Verdict.RIGHT)
    cases = [result.case for result in results if result.case and result.case.title]
    targets = [*cases, *(Expression(part.usual_call) for part in parts if part.usual_call)]
    if targets:
        test = replace(job, target=targets[0])
        if len((shown := run_program(test)).recording):
            return test, replace(shown, refusal="")  # the test is ours, so its error is theirs
    return job, run
