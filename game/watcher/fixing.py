"""Finds the small edits that fix a program. A quick search proposes, and the real tests decide."""

from collections.abc import Callable

from game.watcher.model.course.parts import PARTS, CoursePart
from game.watcher.model.edits.edit import Fix
from game.watcher.model.program import Program
from game.watcher.model.results import Verdict
from game.watcher.model.targets import PytestCase, Target
from game.watcher.part_testing import PartTester
from game.watcher.process.child_process import run_program, start_job
from game.watcher.process.messages import (
    CONFIRMED,
    Crashed,
    PartJob,
    ProposalJob,
    Proposed,
    PytestJob,
    RunJob,
    Stopped,
    Trying,
)
from game.watcher.testing import OwnResult, passes_own_tests

WORK = 30_000_000  # ticks for one search, which is a few seconds
MOST_SUSPECTS, MOST_REFUSALS = 5, 6
MOST_PROCESSES = 3  # an edit such as `**` for `*` can hang one


def find_fixes_for_part(tester: PartTester, part: CoursePart) -> list[Fix]:
    def is_fixed(program: Program) -> bool:
        return tester.passes(program, [part]) and _keeps_the_right_parts(tester, program)

    result = tester.result(part)
    if result.case is None:  # no case fails: it breaks a rule, or could not be defined
        return []
    return _find_fixes(tester.program, (tester.runs[part.name].job,), is_fixed)


def find_fixes_for_own_tests(tester: PartTester, program: Program, own: OwnResult) -> list[Fix]:
    def is_fixed(edited: Program) -> bool:
        return passes_own_tests(edited, own) and _keeps_the_right_parts(tester, edited)

    # The recorded run had the real files, so see first that it fails in a scratch folder too.
    # There is no need if pytest has failed it there, or if it was stopped in an endless loop.
    is_known = own.result.verdict is not Verdict.WRONG or isinstance(own.result.case, PytestCase)
    if not is_known and passes_own_tests(program, own):
        return []
    return _find_fixes(program, own.jobs, is_fixed)


def find_forgotten_undo(program: Program, target: Target, search: str) -> list[Fix]:
    """For a search that finds nothing: an undo with which it does find something."""

    def succeeds(edited: Program) -> bool:
        run = run_program(RunJob(edited, target, search=search))
        return run.has_succeeded and not run.error

    job = RunJob(program, target, search=search)
    return [] if succeeds(program) else _find_fixes(program, (job,), succeeds)


def _keeps_the_right_parts(tester: PartTester, edited: Program) -> bool:
    named = [part for part in PARTS.values() if part.name in tester.program.source.top_names]
    return tester.passes(edited, (p for p in named if tester.result(p).verdict is Verdict.RIGHT))


def _find_fixes(
    program: Program,
    jobs: tuple[RunJob | PytestJob | PartJob, ...],
    is_fixed: Callable[[Program], bool],
) -> list[Fix]:
    """The proposed edits that `is_fixed` confirms, one for a line, the likeliest first."""
    trying, tried, fixes, refusals = Trying(-1, WORK), set[int](), list[Fix](), 0
    is_confirmed = False
    for _ in range(MOST_PROCESSES):
        last, job = None, ProposalJob(program, jobs, trying.work_left, frozenset(tried), (*fixes,))
        with start_job(job, lambda _: CONFIRMED if is_confirmed else "") as replies:
            for last in replies:
                if isinstance(last, Trying):
                    trying = last
                elif isinstance(last, Proposed):
                    tried.add(trying.number)
                    if is_confirmed := is_fixed(program.with_fix(last.fix)):
                        fixes.append(last.fix)
                    else:
                        refusals += 1
                    if len(fixes) == MOST_SUSPECTS or refusals == MOST_REFUSALS:
                        return fixes
        if isinstance(last, Crashed):
            raise OwnCrashError(last.traceback)
        if not isinstance(last, Stopped) or trying.number < 0:
            break
        tried.add(trying.number)
    return fixes


class OwnCrashError(Exception):
    """Our own code failed while it looked for an edit. The message is the traceback."""
