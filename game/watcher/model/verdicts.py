"""From a run and its tests to a verdict and findings, in words."""

import ast
from collections.abc import Iterator
from itertools import islice
from textwrap import shorten

from game.engine.model.words import Remark, sentence
from game.watcher.model.board.rule_breaks import first_broken_rule
from game.watcher.model.bugs import KINDS
from game.watcher.model.film import Film
from game.watcher.model.finding import Finding
from game.watcher.model.recording import TOP_LEVEL, Ending, Event, ProgramRecording
from game.watcher.model.results import SUCCESS, Result, Verdict
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source, is_a_test, name_called
from game.watcher.model.symptoms import is_only_slow, symptoms_of
from game.watcher.model.values import Other

NO_MORE = "No small edit mends it, so no more is known."


def failure_in_words(result: Result) -> str:
    return sentence(f"on {result.call}, {result.fault}" if result.call else result.fault)


def proved_finding(name: str, result: Result, source: Source) -> Finding | None:
    """What an experiment has shown."""
    if result.fix is None:
        return None
    source, kind = result.source or source, KINDS[result.fix.kind]
    proof = "With one small edit here, the tests pass."
    if name.startswith(SUCCESS):
        proof = "With the move taken back, the search finds an answer."
    words, fix = (kind.clue, proof), tuple(result.fix.changed_lines(source.text))
    return Finding(
        result.fix.kind, kind.title, words, source, result.fix.line, None, fix, result.call
    )


def has_failed_its_own_test(run: ProgramRun) -> bool:
    error, recording = run.error or run.load_error, run.recording
    if error and error.name == "SystemExit":  # as unittest ends
        raised = (
            c for c in recording.calls if c.ended < len(recording) and is_a_test(c.function.name)
        )
        return any(recording.events[call.ended] == Event.RAISE for call in raised)
    return bool(error and error.name == "AssertionError")


def _failed_test(run: ProgramRun) -> tuple[int, str]:
    """The moment at which it failed, and what it had just been given."""
    recording, last = run.recording, len(run.recording) - 1
    moment = next((m for m in range(last) if _is_an_assertion(recording, m)), last)
    number, line = recording.call_numbers[moment], recording.lines[moment]
    made = [c for c in recording.calls if c.parent == number and c.ended < moment]
    if recording.cut_short or not made:
        return moment, f"It is at line {run.error.line}." if run.error and run.error.line else ""
    result = recording.memory(made[-1].ended).text(made[-1].result, 60)
    return moment, f"Line {line} fails after {recording.signature(made[-1])} returns {result}."


def _is_an_assertion(recording: ProgramRecording, moment: int) -> bool:
    is_raised = recording.events[moment] == Event.RAISE
    return is_raised and recording.call_at(moment).result == Other("AssertionError")


def has_reached_a_test(run: ProgramRun) -> bool:
    """An assert in a function that is no test only guards that function."""
    recording = run.recording
    for number, line in set(zip(recording.call_numbers, recording.lines, strict=False)):
        function = recording.calls[number].function
        is_a_tester = function.name in (TOP_LEVEL, "main") or is_a_test(function.name)
        node = function.source.statements.get(line)
        is_of_unittest = name_called(getattr(node, "value", None)).startswith("assert")
        if is_a_tester and (isinstance(node, ast.Assert) or is_of_unittest):
            return True
    return False


def has_crashed(run: ProgramRun) -> bool:
    """Not if it only refused its input, or was given none, or would have finished in time."""
    error = run.error
    if error is None or is_only_slow(run) or (error.name == "EOFError" and "" in run.typed):
        return False
    is_on_purpose = error.source and isinstance(error.source.statements.get(error.line), ast.Raise)
    return not (is_on_purpose or error.name == "SystemExit")


def observed_findings(film: Film, failed: list[Result]) -> list[Finding]:
    """For a wrong program that no edit mends: whatever is known, the nearest to a cause first."""
    run, found = film.run, list[Finding]()
    if not failed or run.error or run.fault:
        found += symptoms_of(run, is_wrong=True)[:1]
        if film.search and (broken := first_broken_rule(film.search, run.puzzle)):
            (step, fault), source = broken, film.search.function.source
            title, words = "A move breaks a rule.", (fault, NO_MORE)
            found.append(Finding("broken rule", title, words, source, step.line, step.moment))
    return found or [*islice(_what_failed(film, failed), 1)]


def _what_failed(film: Film, failed: list[Result]) -> Iterator[Finding]:
    run, recording = film.run, film.run.recording
    last = max(0, len(recording) - 1)
    if has_failed_its_own_test(run) and not any(result.call for result in failed):
        moment, what = _failed_test(run)
        words: tuple[str, ...] = what, NO_MORE
        source, line = recording.call_at(moment).function.source, recording.lines[moment]
        yield Finding("wrong answer", "One of its own tests fails.", words, source, line, moment)
    if (error := run.error or (None if failed else run.load_error)) and error.name != "SystemExit":
        kind, title = "exception", "It raises an error."
        if not error.name:
            kind, title = "did not return", "It does not finish."
        on_its_line = (
            m for m in range(last, recording.first, -1) if recording.lines[m] == error.line
        )
        moment = next((m for m in on_its_line if recording.events[m] == Event.LINE), last)
        words = (sentence(error.text),)
        yield Finding(kind, title, words, error.source or film.source, error.line, moment)
    for result in failed:
        source, words = result.source or film.source, (failure_in_words(result), NO_MORE)
        yield Finding("wrong answer", "A test fails.", words, source, result.line, case=result.call)
    line = next((call.function.line for call in recording.calls_watched()), 1)
    words = (sentence(run.fault or "it ends Python, but it must return its answer"),)
    yield Finding("wrong answer", "The answer is wrong.", words, film.source, line, last)


def remark_on(film: Film, failed: list[Result]) -> Remark:
    run, said = (
        film.run,
        f"It returned {shorten(film.run.result, 80, placeholder=' …')}" if film.run.result else "",
    )
    said = sentence(said).replace("….", "…") if said else ""
    if has_failed_its_own_test(run) and run.error:
        return Remark("One of its own tests fails.", _failed_test(run)[1])
    if run.error:
        title = "It did not finish." if run.ending is Ending.STOPPED else "It raised an error."
        because = sentence(run.error.text)
        if run.error.name == "SystemExit":
            title, because = "It ended Python.", ""
        elif run.error.name == "EOFError" and "" in run.typed:
            title, because = "It asked for input, and there was none.", ""
        elif film.verdict is Verdict.RIGHT:
            because += " It passes every test, so try a smaller board."
        elif is_only_slow(run):
            because += " Its calls were still returning, so it may only be slow."
        return Remark(title, because)
    if run.fault:
        return Remark("That answer is wrong.", sentence(run.fault))
    if failed:
        return Remark("It fails a test.", failure_in_words(failed[0]))
    if film.verdict is Verdict.RIGHT:
        return Remark("It passes every test.", said)
    if film.findings:
        return Remark("Something is wrong.", said)
    return Remark("It ran to its end.", f"{said} No test says whether that is right.".strip())
