"""Gives a film its verdict and its findings."""

from game.watcher.model.divergence import first_wrong_moment
from game.watcher.model.film import Film
from game.watcher.model.finding import Finding
from game.watcher.model.recording import Ending
from game.watcher.model.results import ASSERTS, DOCTESTS, SUCCESS, Result, Verdict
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
from game.watcher.recorded import recorded
from game.watcher.testing import tested, with_fixes
from solvers.rectangula.board import Board


def judge(film: Film, request: Request, results: dict[str, Result]) -> None:
    run = film.run
    request, results = _with_what_the_run_shows(film, request, results)
    results = with_fixes(request, film.source, results, run.typed)
    results = {n: r for n, r in results.items() if r.fix or not n.startswith(SUCCESS)}
    failed = [result for result in results.values() if result.verdict is Verdict.WRONG]
    is_stopped_but_right = bool(results) and not failed and run.ending is Ending.STOPPED
    crashed = has_crashed(run) or (run.puzzle is not None and run.ending is Ending.RAISED)
    if failed or run.fault or (crashed and not is_stopped_but_right):
        film.verdict = Verdict.WRONG
        explained = set()  # one fix may mend several parts
        for name, result in results.items():
            if result.fix and result.fix not in explained:
                explained.add(result.fix)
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
        arguments: tuple[object, ...]
        if isinstance(puzzle, Board):
            part, arguments = "solveRectangula", (puzzle.to_grid(),)
        else:
            part, arguments = "knightsTour", (puzzle.rows, puzzle.cols)
        request = request._replace(failed_on=arguments)
        if part in results and results[part].verdict is Verdict.RIGHT:
            results = results | tested(request, film.source, [part])
    elif not results.keys() - {DOCTESTS} and has_failed_its_own_test(run):
        error = run.error or run.load_error
        line = error.line if error else 1
        results = results | {ASSERTS: Result(Verdict.WRONG, "", "one of its own tests fails", line)}
    elif not results and not run.error and has_reached_a_test(run):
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
        run = recorded(
            request.afresh()._replace(seconds_allowed=1, is_edited=True),
            mended,
            typed=film.run.typed,
        )
        moment = first_wrong_moment(recording, run.recording, finding.line)
    if moment is None and (film.run.error or film.run.fault or not finding.case):
        on_its_line = (m for m in range(len(recording)) if recording.lines[m] == finding.line)
        moment = next((m for m in on_its_line if m >= recording.first), len(recording) - 1)
    return finding._replace(moment=moment)
