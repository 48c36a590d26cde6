"""The output of `oopy watch` when it opens no window: a summary, JSON, or a picture file."""

import json
import sys
from argparse import Namespace
from typing import Any

from game.engine.model.words import make_printable
from game.engine.progress import run_with_progress
from game.playback.commands import check_film, write_film
from game.watcher.model.analysis import Analysis
from game.watcher.model.recording import TOP_LEVEL, Call
from game.watcher.model.results import Verdict
from game.watcher.process.request import Request
from game.watcher.watching import analyse

ASKING_TIP = "To find the bug by answering questions, watch it in the window, and press A."
CALL_TIP = 'No function was called. To watch one, put its call after the file, such as "f(3)".'


def report_watch(request: Request, options: Namespace) -> int:
    """Analyse the program, print what was found, and return the exit status."""
    check_film(options)
    request = request._replace(is_for_film=bool(options.film))
    analysis = run_with_progress(lambda: analyse(request, _read_line), lambda: "running")
    result = analysis.write_result(80)
    sentences = (
        result and f"It returns {result}.".replace("….", "…"),
        *analysis.remark,
        analysis.caveat,
    )
    print(make_printable(" ".join(filter(None, sentences))), file=sys.stderr)
    for finding in analysis.findings:
        print(
            make_printable(f"{finding.source.name}, line {finding.line}: {finding.text}"),
            file=sys.stderr,
        )
    if not (analysis.findings or analysis.run.recording.list_watched_calls()):
        print(CALL_TIP, file=sys.stderr)
    elif analysis.findings and not any(finding.fix for finding in analysis.findings):
        print(ASKING_TIP, file=sys.stderr)
    for line in analysis.crash.splitlines():
        print(make_printable(line), file=sys.stderr)
    if options.film:
        from game.watcher.ui.stage import ProgramStage  # imported late: it loads pygame

        if not len(analysis.run.recording):
            raise ValueError("there is nothing to film, since no line of the file was run")
        write_film(ProgramStage(analysis), options)
    if options.json:
        print(json.dumps(_make_json(analysis, request.steps)))
    return 1 if analysis.verdict is Verdict.WRONG or analysis.findings else 0


def _read_line(prompt: str) -> str:
    """Read a line of input for the student's program. Return "" at the end of the input."""
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        print(
            f"\r{make_printable(prompt):40}\r{make_printable(prompt)}",
            end="",
            file=sys.stderr,
            flush=True,
        )
    return sys.stdin.readline()


def _make_json(analysis: Analysis, max_steps: int) -> dict[str, Any]:
    """Return the data that `--json` prints, with at most `max_steps` steps of the search."""
    recording = analysis.run.recording
    calls = [call for call in recording.calls if call.function.name != TOP_LEVEL]
    numbers: dict[Call | None, int] = {call: number for number, call in enumerate(calls)}
    steps = analysis.search.steps[:max_steps] if analysis.search else []
    return {
        "ended": analysis.run.ending,
        "verdict": analysis.verdict,
        "result": analysis.run.result,
        "calls": [
            {
                "function": call.function.name,
                "class": call.function.owner or None,
                "parent": numbers.get(recording.parent(call)),
                "call": recording.signature(call),
            }
            for call in calls
        ],
        "steps": [
            {"action": "place" if s.placing else "undo", "cells": s.placement.cells, "line": s.line}
            for s in steps
        ],
        "findings": [{"kind": f.kind, "line": f.line, "text": f.text} for f in analysis.findings],
    }
