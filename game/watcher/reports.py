"""What `oopy watch` and `oopy check` print and write when they open no window."""

import csv
import io
import json
import shlex
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from game.engine.model.words import count, printable
from game.engine.progress import with_progress
from game.engine.storage.files import check_output, write_output
from game.playback.commands import check_film, write_film
from game.watcher.marking import PartGrade, hand_ins, mark_all
from game.watcher.model.course.parts import PARTS
from game.watcher.model.film import Film
from game.watcher.model.recording import TOP_LEVEL, Call
from game.watcher.model.results import Verdict
from game.watcher.process.request import Request
from game.watcher.watching import filmed

FORMULA_SIGNS = ("=", "+", "-", "@")


def report_watch(request: Request, options: Namespace) -> int:
    check_film(options)
    film = with_progress(lambda: filmed(request, _typed_line), lambda: "running")
    print(printable(" ".join(filter(None, [*film.remark, film.caveat]))), file=sys.stderr)
    for finding in film.findings:
        print(
            printable(f"{finding.source.name}, line {finding.line}: {finding.text}"),
            file=sys.stderr,
        )
    if options.film:
        from game.watcher.ui.stage import ProgramStage  # it needs pygame

        if not len(film.run.recording):
            raise ValueError("there is nothing to film, since no line of the file was run")
        write_film(ProgramStage.of(film), options)
    if options.json:
        print(json.dumps(_as_json(film, request.steps)))
    return 1 if film.verdict is Verdict.WRONG or film.findings else 0


def _typed_line(prompt: str) -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        print(f"\r{printable(prompt):40}\r{printable(prompt)}", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline()


def _as_json(film: Film, most_steps: int) -> dict[str, Any]:
    recording = film.run.recording
    calls = [call for call in recording.calls if call.function.name != TOP_LEVEL]
    numbers: dict[Call | None, int] = {call: number for number, call in enumerate(calls)}
    steps = film.search.steps[:most_steps] if film.search else []
    return {
        "ended": film.run.ending,
        "verdict": film.verdict,
        "result": film.run.result,
        "calls": [
            {
                "function": call.function.name,
                "parent": numbers.get(recording.parent(call)),
                "call": recording.signature(call),
            }
            for call in calls
        ],
        "steps": [
            {"action": "place" if s.placing else "undo", "cells": s.placement.cells, "line": s.line}
            for s in steps
        ],
        "findings": [{"kind": f.kind, "line": f.line, "text": f.text} for f in film.findings],
    }


def report_marks(options: Namespace) -> int:
    paths, marked = hand_ins(options.paths), dict[Path, dict[str, PartGrade]]()
    if options.csv:
        check_output(options.csv, force=options.force)

    def status() -> str:
        return f"marking {len(marked) + 1} of {len(paths)}"

    with_progress(lambda: mark_all(paths, marked.__setitem__), status)
    if options.csv:
        write_output(options.csv, _as_csv(marked), force=options.force)
    if options.json:
        for path, grades in marked.items():
            parts = {part: grade._asdict() for part, grade in grades.items()}
            print(json.dumps({"file": str(path), "parts": parts}))
    elif len(marked) == 1:
        _print_for_a_student(paths[0], marked[paths[0]])
    else:
        _print_table(marked)
    verdicts = [grade.verdict for grades in marked.values() for grade in grades.values()]
    return 1 if Verdict.WRONG in verdicts else 0


def _print_for_a_student(path: Path, grades: dict[str, PartGrade]) -> None:
    for part, grade in grades.items():
        print(f"{part:16} {grade.verdict}" + (f", at line {grade.line}" if grade.line else ""))
        if grade.verdict is Verdict.WRONG:
            print(f"    {printable(grade.text)}")
        if grade.case:
            print(f'    See it: oopy watch {printable(_quoted(str(path)))} "{grade.case}"')


def _quoted(word: str) -> str:
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)


def _print_table(marked: dict[Path, dict[str, PartGrade]]) -> None:
    rows = [["file", *PARTS]]
    for path, grades in marked.items():
        cells = (m.verdict + (f", line {m.line}" if m.line else "") for m in grades.values())
        rows.append([printable(str(path)), *cells])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    wrong = sum(
        any(m.verdict is Verdict.WRONG for m in grades.values()) for grades in marked.values()
    )
    print(f"{count(len(marked), 'file')}, {wrong:,} with a wrong part.")


def _as_csv(marked: dict[Path, dict[str, PartGrade]]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_ALL)  # so that no separator splits a cell
    table.writerow(["file", *PARTS, "right", "what is wrong"])
    for path, grades in marked.items():
        verdicts = [grade.verdict for grade in grades.values()]
        wrong: dict[PartGrade, str] = {}  # a fault that several parts share is told once
        for part, grade in grades.items():
            if grade.verdict is Verdict.WRONG:
                wrong.setdefault(grade, part)
        notes = [f"{part}, line {m.line or '?'}: {m.text}" for m, part in wrong.items()]
        name, right = _as_text(str(path)), verdicts.count(Verdict.RIGHT)
        table.writerow([name, *verdicts, right, _as_text(" ".join(notes))])
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe for text."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_SIGNS) else cell
