"""From a request to a film: record the program once, test it, and explain what is wrong."""

import linecache
import re
from collections.abc import Callable
from pathlib import Path

from game.watcher.model.course import PUZZLE_PARTS, TREE_PARTS, USUAL_CALLS, parts_in
from game.watcher.model.divergence import first_wrong_moment
from game.watcher.model.film import Film
from game.watcher.model.finding import Finding
from game.watcher.model.recording import Ending, Error
from game.watcher.model.results import ASSERTS, DOCTESTS, SUCCESS, Result, Verdict
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.model.symptoms import symptoms_of
from game.watcher.model.verdicts import (
    has_crashed,
    has_failed_its_own_test,
    has_reached_a_test,
    observed_findings,
    proved_finding,
    remark_on,
)
from game.watcher.process.request import Request
from game.watcher.process.runner import in_a_process
from game.watcher.reading import read_source
from game.watcher.testing import tested, with_fixes
from solvers.rectangula.board import Board

Ask = Callable[[str], str]  # given a prompt, a line of input; at the end of the input, nothing


def filmed(request: Request, ask: Ask = lambda prompt: "") -> Film:
    """Long work. Raise ValueError if there is nothing to run."""
    source = _source_of(request)
    names = _tests_for(request, source)
    results = {n: r for n, r in tested(request, source, names).items() if r.verdict != "missing"}
    if not request.call:
        request = request._replace(call=_usual_call(results))
    run = _recorded(request, source, ask=ask)
    if not request.call and not run.error and not run.recording.calls_watched():
        # The script only defines things. So show a test of them.
        calls = [r.call for r in results.values() if r.call] + [
            USUAL_CALLS.get(n, "") for n in results
        ]
        if call := next(filter(None, calls), ""):
            request = request._replace(call=call)
            run = _recorded(request, source, typed=run.typed)
    if run.failure:
        raise ValueError(run.failure)
    film = Film.of(source, run)
    _judge(film, request, results)
    return film


def _source_of(request: Request) -> Source:
    if request.failure:
        raise ValueError(request.failure)
    if request.function and not Path(request.file).is_file():  # such as a cell of a notebook
        return Source(request.file, "".join(linecache.getlines(request.file)))
    source = read_source(Path(request.file))
    for each in (source, Source("CALL", "" if request.arguments else request.call.strip())):
        try:
            each.parse()
        except SyntaxError as error:
            where = f"line {error.lineno} of {each.name}"
            raise ValueError(f"SyntaxError: {error.msg} ({where})") from error
    return source


def _tests_for(request: Request, source: Source) -> list[str]:
    parts, words = parts_in(source), re.findall(r"\w+", request.as_course or request.call)
    if request.as_course and request.call in source.top_names:
        return [request.as_course]
    if words:
        parts = [p for p in parts if p in words or (p == "Tree" and set(words) & set(TREE_PARTS))]
    has_doctests = re.search(r"(?m)^\s*(?:[\"']+)?>>> ", source.text)
    return parts or ([DOCTESTS] if has_doctests else [])


def _usual_call(results: dict[str, Result]) -> str:
    """A case that fails, if there is one. Without a puzzle it is empty, for running the script."""
    puzzles = [part for part in reversed(PUZZLE_PARTS) if part in results]
    failing = [
        USUAL_CALLS[part] if results[part].fails_the_usual_call else results[part].call
        for part in puzzles
        if results[part].call
    ]
    return next(iter([*failing, *(USUAL_CALLS[part] for part in puzzles)]), "")


def _recorded(
    request: Request, source: Source, ask: Ask | None = None, typed: list[str] | None = None
) -> ProgramRun:
    lines = None if ask else list(typed or ())
    told = in_a_process("record", request, source.text, lines, ask=ask)
    lost = Error("", "Python itself ended, or was stuck in one call into C.", 1, source)
    run: ProgramRun = told.get("run", ProgramRun(request.call, ending=Ending.STOPPED, error=lost))
    return run


def _judge(film: Film, request: Request, results: dict[str, Result]) -> None:
    run = film.run
    request, results = _with_what_the_run_shows(film, request, results)
    results = with_fixes(request, film.source, results, run.typed)
    results = {n: r for n, r in results.items() if r.fix or not n.startswith(SUCCESS)}
    failed = [result for result in results.values() if result.verdict is Verdict.WRONG]
    is_stopped_but_right = bool(results) and not failed and run.ending is Ending.STOPPED
    crashed = has_crashed(run) or (run.puzzle is not None and run.ending is Ending.RAISED)
    if failed or run.fault or (crashed and not is_stopped_but_right):
        film.verdict = Verdict.WRONG
        proved = {r.fix: (name, r) for name, r in reversed(results.items()) if r.fix}
        for name, result in reversed(proved.values()):
            if finding := proved_finding(name, result, film.source):
                film.findings.append(_with_its_moment(finding, result, film, request))
        unexplained = [result for result in failed if not result.fix]
        if unexplained or not film.findings:
            film.findings += observed_findings(film, unexplained)
    elif results or (run.puzzle and run.ending is Ending.RETURNED):
        film.verdict = Verdict.RIGHT
    else:
        film.findings = symptoms_of(run, is_wrong=False)
    film.remark = remark_on(film, failed)


def _with_what_the_run_shows(
    film: Film, request: Request, results: dict[str, Result]
) -> tuple[Request, dict[str, Result]]:
    """More tests: the file's asserts, the watched board, or whether a search can succeed at all."""
    run, puzzle, search = film.run, film.run.puzzle, film.search
    if request.arguments and not results:
        return request, results  # the file alone cannot make this call again
    if puzzle and (run.fault or run.ending is Ending.RAISED) and results:
        is_a_board = isinstance(puzzle, Board)
        part = PUZZLE_PARTS[is_a_board]
        arguments = (puzzle.to_grid(),) if isinstance(puzzle, Board) else (puzzle.rows, puzzle.cols)
        request = request._replace(failed_on=arguments)
        if part in results and results[part].verdict is Verdict.RIGHT:
            results = results | tested(request, film.source, [part])
    elif not results.keys() - {DOCTESTS} and has_failed_its_own_test(run):
        error = run.error or run.load_error
        line = error.line if error else 1
        results = results | {ASSERTS: Result(Verdict.WRONG, "", "one of its own tests fails", line)}
    elif not results and not request.call and not run.error and has_reached_a_test(run):
        results = {ASSERTS: Result(Verdict.RIGHT)}
    elif not results and search and not run.error and _found_nothing(film):
        results = {SUCCESS + search.function.name: Result(Verdict.WRONG, "", "it finds no answer")}
    return request, results


def _found_nothing(film: Film) -> bool:
    recording, function = film.run.recording, film.search and film.search.function
    calls = [c for c in recording.calls_watched() if c.function is function]
    ended = [call for call in calls if recording.has_returned(call)]
    return not recording.yielded and all(map(recording.has_failed, ended))


def _with_its_moment(finding: Finding, result: Result, film: Film, request: Request) -> Finding:
    """Record the mended program too, and see where the two part."""
    recording = film.run.recording
    moment = None
    if result.fix and finding.source == film.source:
        mended = Source(film.source.path, result.fix.program(film.source.text))
        run = _recorded(
            request.afresh()._replace(patience=1, is_edited=True), mended, typed=film.run.typed
        )
        moment = first_wrong_moment(recording, run.recording, finding.line)
    if moment is None and (film.run.error or film.run.fault or not finding.case):
        on_its_line = (m for m in range(len(recording)) if recording.lines[m] == finding.line)
        moment = next((m for m in on_its_line if m >= recording.first), len(recording) - 1)
    return finding._replace(moment=moment)
