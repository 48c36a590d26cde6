"""The marking for `oopy check`: a grade for each class and function of both assignments."""

import os
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from game.engine.model.job import Job
from game.engine.model.words import count, make_sentence
from game.watcher.fixing import InternalError, find_fixes_for_part
from game.watcher.hand_ins import HandIn
from game.watcher.model.bugs import IN_A_SUBCLASS, Bug
from game.watcher.model.course.parts import PARTS, CoursePart
from game.watcher.model.edits.edit import Fix
from game.watcher.model.finding import Finding
from game.watcher.model.inheritance.diagnosis import (
    as_finding,
    find_cause_of_result,
    list_possible_mistakes,
)
from game.watcher.model.program import Program
from game.watcher.model.results import Result, Verdict
from game.watcher.model.source import LimitError, Source
from game.watcher.part_testing import PartTester
from game.watcher.reading import read_source
from solvers.pauses import allow_pause
from solvers.time_limit import SECONDS


class PartGrade(NamedTuple):
    """The grade of one part (one class or function) of an assignment."""

    verdict: Verdict
    line: int | None
    text: str
    case: str  # a failing test call, such as "createFullTree(2, 2, 'A')", or ""
    passed: int
    cases: int
    is_handed_in: bool = True  # whether the student has at least tried to write this code
    has_a_fix: bool = False
    crash: str = ""  # the traceback, if Oopy's own code failed

    @property
    def has_explanation(self) -> bool:
        """True if the grade's text says more than its verdict, and so should be shown."""
        is_simply_missing = self.verdict is Verdict.MISSING and not self.is_handed_in
        return self.verdict is not Verdict.RIGHT and not is_simply_missing


Grades = dict[str, PartGrade]


def mark(hand_in: HandIn, seconds: float = SECONDS) -> Grades:
    """Test one student's file, and return a grade for each class and function. This is slow."""
    try:
        return _mark(hand_in, seconds)
    except Exception:  # a crash on one file must not stop the marking of the other files
        return _grade_every_part(Result.from_crash(traceback.format_exc()))


def _mark(hand_in: HandIn, seconds: float) -> Grades:
    text = ""
    try:
        source, broken_cells = read_source(hand_in.path.resolve())
        text = source.text
        source.check()
    except SyntaxError as error:
        return {name: _grade_syntax_error(PARTS[name], error, name in text) for name in PARTS}
    except ValueError as error:
        verdict = Verdict.UNJUDGED if isinstance(error, LimitError) else Verdict.WRONG
        return _grade_every_part(Result(verdict, str(error)))
    tester = PartTester(Program(source, seconds, shares_its_folder=True), runs_every_case=True)
    grades = _mark_parts(tester, list(PARTS.values()))
    broken = broken_cells.keys() & PARTS.keys()
    return grades | {
        name: _grade_syntax_error(PARTS[name], broken_cells[name], True) for name in broken
    }


def _grade_every_part(result: Result) -> Grades:
    """Give every class and function the same grade, for a file that could not be tested."""
    grade = _make_grade(result, None)._replace(is_handed_in=False)
    return {name: grade._replace(cases=part.count_cases()) for name, part in PARTS.items()}


def _grade_syntax_error(part: CoursePart, error: SyntaxError, is_handed_in: bool) -> PartGrade:
    text = make_sentence(f"the code has a syntax error: {error.msg}")
    return PartGrade(Verdict.WRONG, error.lineno, text, "", 0, part.count_cases(), is_handed_in)


def _mark_parts(tester: PartTester, parts: list[CoursePart]) -> Grades:
    """Return the grade of each of `parts`, the classes and functions of the assignments.

    One bug is counted only once. For example, if an edit fixes `Tree`, then `GameTree`, which uses
    `Tree`, is tested with that edit applied.
    """
    grades: Grades = {}
    source = tester.program.source
    for part in (each for each in parts if each.name not in grades):
        result, fixes = tester.get_result(part), []
        if result.verdict is Verdict.WRONG:
            try:
                fixes = find_fixes_for_part(tester, part)
            except InternalError as error:
                result = result._replace(crash=str(error))
        grades[part.name] = _make_grade(result, source, fixes)
        dependents = [p for p in parts if part.name in p.stands_on and p.name not in grades]
        if fixes and dependents:
            grades |= _mark_after_a_fix(tester, dependents, fixes[0])
    return {part.name: grades[part.name] for part in parts}


def _mark_after_a_fix(tester: PartTester, parts: list[CoursePart], fix: Fix) -> Grades:
    """Return the grades of `parts`, after `fix` has repaired a class that they use.

    If one of `parts` still fails, and no fix is found for it, it is graded on the unedited file.
    """
    source, grades = tester.program.source, Grades()
    fixed = _mark_parts(PartTester(tester.program.apply_fix(fix), runs_every_case=True), parts)
    for part in parts:
        grade = fixed[part.name]
        if grade.verdict is Verdict.RIGHT or grade.has_a_fix:
            grades[part.name] = _restore_line_number(fix, grade, source)
        else:  # `fix` itself may have caused this failure
            grades[part.name] = _make_grade(tester.get_result(part), source)
    return grades


def _restore_line_number(fix: Fix, grade: PartGrade, source: Source) -> PartGrade:
    """Convert the grade's line number from the fixed program back to the student's own file."""
    if grade.line and fix.source == source:
        return grade._replace(line=fix.edit.line_before_it(source.text, grade.line))
    return grade


def _make_grade(result: Result, source: Source | None, fixes: Sequence[Fix] = ()) -> PartGrade:
    """Return the grade for a test result, with a text that explains the bug if the bug is known."""
    words, place = [result.text], result.source
    # For a wrong answer, `result.line` is only the line of the `def`, so it is not shown.
    line = result.line if result.error or result.bug is not Bug.WRONG_ANSWER else None
    if result.verdict is Verdict.RIGHT:
        words.insert(0, f"All {count(result.cases, 'case')} pass.")
    if finding := _choose_finding(result, source, fixes):
        words.append(finding.text.strip())
        line, place = finding.line, finding.source
    if line and place and source and place.path != source.path:
        words.append(f"The line is in {place.name}.")
    is_wrong, text = result.verdict is Verdict.WRONG, " ".join(filter(None, words))
    case = result.case.title if result.case else ""
    is_handed_in = result.verdict is not Verdict.MISSING or bool(result.note)
    line = line if is_wrong and line else None
    return PartGrade(
        result.verdict,
        line,
        text,
        case,
        result.passed,
        result.cases,
        is_handed_in,
        bool(fixes),
        result.crash,
    )


def _choose_finding(result: Result, source: Source | None, fixes: Sequence[Fix]) -> Finding | None:
    """Return the bug report (`Finding`) that best explains a wrong result, or None.

    A mistake in a subclass that causes the error is preferred to an edit that only hides it.
    """
    proved = next(iter(Finding.from_fixes(fixes, "")), None)
    if result.verdict is not Verdict.WRONG or (proved and proved.kind in IN_A_SUBCLASS):
        return proved
    mistakes = list_possible_mistakes(filter(None, (source, result.source)))
    cause = find_cause_of_result(mistakes, result)
    return as_finding(cause, None) if cause else proved


def mark_all(hand_ins: Sequence[HandIn], on_marked: Callable[[HandIn, Grades], object]) -> None:
    """Mark the students' files, one per CPU core at a time. Call `on_marked` after each file."""
    waiting = {hand_in: Job(partial(mark, hand_in)) for hand_in in hand_ins}
    try:
        while waiting:
            for hand_in, job in list(islice(waiting.items(), os.cpu_count() or 1)):
                job.advance(lambda: False)
                if job.finished:
                    on_marked(hand_in, waiting.pop(hand_in).result)
            allow_pause(1 - len(waiting) / len(hand_ins))
    finally:
        for job in waiting.values():
            job.cancel()  # this also ends the job's child process
