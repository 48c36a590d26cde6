"""From a request to a film: record the program once, test it, and explain what is wrong."""

import linecache
import re
from pathlib import Path

from game.watcher.judging import judge
from game.watcher.model.course.parts import PUZZLE_PARTS, TREE_PARTS, USUAL_CALLS, parts_in
from game.watcher.model.film import Film
from game.watcher.model.results import DOCTESTS, Result, Verdict
from game.watcher.model.source import Source
from game.watcher.process.request import Request
from game.watcher.reading import read_source
from game.watcher.recorded import Ask, recorded
from game.watcher.testing import tested


def filmed(request: Request, ask: Ask = lambda prompt: "") -> Film:
    """Long work. Raise ValueError if there is nothing to run."""
    source = _source_of(request)
    names = _tests_for(request, source)
    results = {
        n: r for n, r in tested(request, source, names).items() if r.verdict is not Verdict.MISSING
    }
    if not request.call:
        request = request._replace(call=_usual_call(results))
    run = recorded(request, source, ask=ask)
    if not request.call and not run.error and not run.recording.calls_watched():
        # The script only defines things. So show a test of them.
        calls = [r.call for r in results.values() if r.call] + [
            USUAL_CALLS.get(n, "") for n in results
        ]
        if call := next(filter(None, calls), "; ".join(source.test_calls)):
            request = request._replace(call=call)
            run = recorded(request, source, typed=run.typed)
    if run.failure:
        raise ValueError(run.failure)
    film = Film.of(source, run)
    judge(film, request, results)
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
