"""The search for small edits that fix a student's program.

A quick search in a child process proposes edits. The real tests then accept or reject each edit.
"""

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
from game.watcher.testing import OwnTestsResult, can_pass_own_tests

# One search may run this many calls and loop iterations in total. That takes a few seconds.
SEARCH_TICKS = 30_000_000
MAX_SUSPECTS = 5  # the search ends when the real tests have accepted this many edits
MAX_REJECTED_EDITS = 6  # the search ends when the real tests have rejected this many edits
# One search may start this many processes. An edit such as `*` to `**` can make a process hang.
MAX_PROCESSES = 3


def find_fixes_for_part(tester: PartTester, part: CoursePart) -> list[Fix]:
    """Return the edits that make `part`, a class or function of an assignment, pass its tests.

    An edit is rejected if it breaks another class or function of the assignment.
    """

    def is_fixed(program: Program) -> bool:
        return tester.is_passed_by(program, [part]) and _has_kept_right_parts(tester, program)

    result = tester.get_result(part)
    # No test call failed, so there is nothing to try an edit on. For example, the code may only
    # break the rule that it must be recursive.
    if result.case is None:
        return []
    return _find_fixes(tester.program, (tester.runs[part.name].job,), is_fixed)


def find_fixes_for_own_tests(
    tester: PartTester, program: Program, own: OwnTestsResult
) -> list[Fix]:
    """Return the edits that make the file pass its own tests, and break no test of the course."""

    def is_fixed(edited: Program) -> bool:
        return can_pass_own_tests(edited, own) and _has_kept_right_parts(tester, edited)

    # The recorded run used the real files, and edits are tested on copies. So first check that the
    # unedited program also fails on the copies. The check is not needed if pytest found the
    # failure, or if the program was stopped in an endless loop.
    is_known_to_fail = own.result.verdict is not Verdict.WRONG or isinstance(
        own.result.case, PytestCase
    )
    if not is_known_to_fail and can_pass_own_tests(program, own):
        return []
    return _find_fixes(program, own.jobs, is_fixed)


def find_forgotten_undo(program: Program, target: Target, search: str) -> list[Fix]:
    """Return the edits that add a missing undo, so that the function `search` finds an answer."""

    def is_fixed(edited: Program) -> bool:
        run = run_program(RunJob(edited, target, search=search))
        return run.has_succeeded and not run.error

    job = RunJob(program, target, search=search)
    return [] if is_fixed(program) else _find_fixes(program, (job,), is_fixed)


def _has_kept_right_parts(tester: PartTester, edited: Program) -> bool:
    """Return whether each class or function that passed the course's tests still passes them."""
    named = [part for part in PARTS.values() if part.name in tester.program.source.top_names]
    return tester.is_passed_by(
        edited, (p for p in named if tester.get_result(p).verdict is Verdict.RIGHT)
    )


def _find_fixes(
    program: Program,
    jobs: tuple[RunJob | PytestJob | PartJob, ...],
    is_fixed: Callable[[Program], bool],
) -> list[Fix]:
    """Return the proposed edits that `is_fixed` accepts: one for each line, most likely first.

    If an edit hangs the child process, the search continues in a new process, without that edit.
    """
    trying, tried, fixes, rejected = Trying(-1, SEARCH_TICKS), set[int](), list[Fix](), 0
    is_confirmed = False
    for _ in range(MAX_PROCESSES):
        last, job = None, ProposalJob(program, jobs, trying.ticks_left, frozenset(tried), (*fixes,))
        with start_job(job, lambda _: CONFIRMED if is_confirmed else "") as replies:
            for last in replies:
                if isinstance(last, Trying):
                    trying = last
                elif isinstance(last, Proposed):
                    tried.add(trying.number)
                    if is_confirmed := is_fixed(program.apply_fix(last.fix)):
                        fixes.append(last.fix)
                    else:
                        rejected += 1
                    if len(fixes) == MAX_SUSPECTS or rejected == MAX_REJECTED_EDITS:
                        return fixes
        if isinstance(last, Crashed):
            raise InternalError(last.traceback)
        if not isinstance(last, Stopped) or trying.number < 0:
            break
        tried.add(trying.number)
    return fixes


class InternalError(Exception):
    """An error in Oopy's own code during the search for an edit. The message is the traceback."""
