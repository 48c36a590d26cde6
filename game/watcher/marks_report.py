"""The output of `oopy check`: text for a student, a table, JSON or CSV."""

import csv
import io
import json
import shlex
import subprocess
import sys
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from game.engine.model.words import count, make_printable
from game.engine.progress import run_with_progress
from game.engine.storage.files import check_output, write_output
from game.watcher.hand_ins import HandIn, HandIns
from game.watcher.marking import Grades, PartGrade, mark_all
from game.watcher.model.course.parts import ASSIGNMENTS, PARTS
from game.watcher.model.results import Verdict

FORMULA_SIGNS = ("=", "+", "-", "@")
JSON_FIELDS = ("verdict", "line", "text", "case", "passed", "cases")
Marks = dict[HandIn, Grades]


def report_marks(options: Namespace) -> int:
    """Run `oopy check`: mark the hand-ins, print the marks, and return the exit status."""
    if options.csv:
        check_output(options.csv, force=options.force)
    with ExitStack() as folders:

        def make_folder() -> Path:
            folder = tempfile.TemporaryDirectory(prefix="oopy-", ignore_cleanup_errors=True)
            return Path(folders.enter_context(folder))

        found = run_with_progress(lambda: HandIns(options.paths, make_folder), lambda: "looking")
        for name, reason in found.skipped.items():
            print(make_printable(f"Skipped {name}: {reason}."), file=sys.stderr)
        hand_ins, marks = found.all, Marks()
        try:
            run_with_progress(
                lambda: mark_all(hand_ins, marks.__setitem__),
                lambda: f"marking {len(marks) + 1} of {len(hand_ins)}",
            )
        except KeyboardInterrupt:
            _print_marks(hand_ins, marks, as_json=options.json)
            unwritten = f" {options.csv} was not written." if options.csv else ""
            message = f"Stopped after {len(marks):,} of {count(len(hand_ins), 'file')}.{unwritten}"
            print(make_printable(message), file=sys.stderr)
            raise
    _print_marks(hand_ins, marks, as_json=options.json)
    if options.csv:
        write_output(options.csv, _format_csv({h: marks[h] for h in hand_ins}), force=options.force)
    verdicts = {grade.verdict for grades in marks.values() for grade in grades.values()}
    return 1 if verdicts & {Verdict.WRONG, Verdict.UNJUDGED} else 0


def _print_marks(hand_ins: list[HandIn], marked: Marks, *, as_json: bool) -> None:
    """Print the marks of the files in `marked`.

    Without `as_json`, many files are printed as a table, and a single file is printed in detail.
    """
    marks = {hand_in: marked[hand_in] for hand_in in hand_ins if hand_in in marked}
    for hand_in, grades in marks.items():
        for crash in {grade.crash for grade in grades.values() if grade.crash}:
            print(make_printable(f"Oopy itself failed on {hand_in.name}:"), file=sys.stderr)
            print(*map(make_printable, crash.splitlines()), sep="\n", file=sys.stderr)
    if as_json:
        for hand_in, grades in marks.items():
            parts = {p: {f: getattr(grade, f) for f in JSON_FIELDS} for p, grade in grades.items()}
            print(json.dumps({"file": hand_in.name, "parts": parts}))
    elif len(hand_ins) > 1 and marks:
        _print_table(marks)
    else:
        for hand_in, grades in marks.items():
            _print_for_a_student(hand_in, grades)


def _summarise(grade: PartGrade) -> str:
    """Return a short text for a grade, such as "wrong, 9 of 13, line 41"."""
    counts = f"{grade.passed} of {grade.cases}" if grade.verdict is not Verdict.MISSING else ""
    return ", ".join(
        filter(None, (grade.verdict, counts, f"line {grade.line}" if grade.line else ""))
    )


def _print_for_a_student(hand_in: HandIn, grades: Grades) -> None:
    for part, grade in grades.items():
        print(f"{part:16} {_summarise(grade)}")
        if grade.has_explanation:
            print(f"    {make_printable(grade.text)}")
        if grade.case and not hand_in.is_unpacked:
            print(f'    See it: oopy watch {make_printable(_quote(hand_in.name))} "{grade.case}"')


def _quote(word: str) -> str:
    """Quote a word so that it can be typed in this system's shell."""
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)


def _choose_columns(marks: Marks) -> list[str]:
    """Return the class and function names to show. Omit an assignment that nobody submitted."""
    tried = {p for grades in marks.values() for p, grade in grades.items() if grade.is_handed_in}
    names = ([part.name for part in assignment] for assignment in ASSIGNMENTS)
    return [name for each in names if tried.intersection(each) for name in each] or list(PARTS)


def _print_table(marks: Marks) -> None:
    columns = _choose_columns(marks)
    rows = [["file", *columns]]
    for hand_in, grades in marks.items():
        rows.append([make_printable(hand_in.name), *(_summarise(grades[part]) for part in columns)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    verdicts = [{grade.verdict for grade in grades.values()} for grades in marks.values()]
    wrong = len([each for each in verdicts if Verdict.WRONG in each])
    print(f"{count(len(marks), 'file')}, {wrong:,} with a wrong part.")
    if wrong:
        print("To see what is wrong, check one file alone, or add --csv OUT.")
    for hand_in, grades in marks.items():  # list what the teacher must check personally
        for part, grade in grades.items():
            is_misspelt = grade.verdict is Verdict.MISSING and grade.is_handed_in
            if is_misspelt or grade.verdict is Verdict.UNJUDGED:
                print(make_printable(f"{hand_in.name}, {part}: {grade.text}"))


def _format_csv(marks: Marks) -> bytes:
    text, columns = io.StringIO(), _choose_columns(marks)
    # Quote every cell, so that a spreadsheet never splits a cell at a separator.
    table = csv.writer(text, quoting=csv.QUOTE_ALL)
    counts = [f"{part} {word}" for part in columns for word in ("passed", "cases")]
    table.writerow(["file", *columns, "right", "what is wrong", *counts])
    for hand_in, grades in marks.items():
        shown = [grades[part] for part in columns]
        verdicts = [grade.verdict for grade in shown]
        numbers = [number for grade in shown for number in (grade.passed, grade.cases)]
        name, notes = _escape_formula(hand_in.name), _escape_formula(_join_notes(columns, grades))
        table.writerow([name, *verdicts, verdicts.count(Verdict.RIGHT), notes, *numbers])
    return text.getvalue().encode("utf-8-sig")


def _join_notes(columns: list[str], grades: Grades) -> str:
    """Return one text that explains what is wrong with each class or function in `columns`."""
    notes: dict[str, str] = {}  # the explanation is the key, so that it is listed only once
    for part, grade in ((part, grades[part]) for part in columns):
        if grade.has_explanation:
            where = f"{part}, line {grade.line}" if grade.line else part
            notes.setdefault(grade.text, f"{where}: {grade.text}")
    return " ".join(notes.values())


def _escape_formula(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would otherwise run as a formula."""
    cell = make_printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_SIGNS) else cell
