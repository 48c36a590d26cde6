"""The text that says whether a program is right, and reports of the bugs that no edit fixes."""

from game.engine.model.words import Remark, make_sentence
from game.watcher.model.analysis import Analysis
from game.watcher.model.bugs import Bug
from game.watcher.model.finding import Finding
from game.watcher.model.recording import Ending, Error, Event, ProgramRecording
from game.watcher.model.results import Result, Verdict
from game.watcher.model.symptoms import find_symptoms, is_only_slow

NO_EDIT_FOUND = "Oopy found no small edit that fixes it."


def list_observed_findings(analysis: Analysis, failed: list[Result]) -> list[Finding]:
    """Return reports of likely causes. If there are none, return one report of what failed."""
    run, found = analysis.run, list[Finding]()
    error = run.error or next((result.error for result in failed), None)
    if _is_failure_recorded(analysis, failed):
        found += find_symptoms(run, error, is_wrong=True)[:1]
        search = analysis.search
        if search and run.puzzle and (broken := search.find_first_broken_rule(run.puzzle)):
            step, fault = broken
            source = search.function.source
            found.append(Finding(Bug.BROKEN_RULE, (fault,), source, step.line, step.moment))
    return found or [_describe_failure(analysis, failed)]


def _is_failure_recorded(analysis: Analysis, failed: list[Result]) -> bool:
    """Return whether the recorded run itself fails, and not only a test that ran separately."""
    run = analysis.run
    is_the_case = any(result.case and result.case.title == run.title for result in failed)
    return bool(not failed or run.error or run.fault or is_the_case)


def _describe_failure(analysis: Analysis, failed: list[Result]) -> Finding:
    """Report the first failed test. If no test failed, report the run's error or wrong answer."""
    run, recording = analysis.run, analysis.run.recording
    last = max(0, len(recording) - 1)
    if failed:
        result = failed[0]
        is_shown = _is_failure_recorded(analysis, failed) and result.source
        moment = _find_last_visit(recording, result.line) if is_shown and result.error else None
        words = [result.text]
        if result.is_an_assert and moment is not None:
            words.append(_describe_last_result(recording, moment))
            moment = _find_end_of_line(recording, moment)
        words.append(NO_EDIT_FOUND if result.bug is Bug.WRONG_ANSWER and not analysis.crash else "")
        if result.bug is Bug.EXCEPTION and result.error and not (result.case and result.case.title):
            words = [make_sentence(result.error.text)]
        source, line = result.source or analysis.source, result.line or 1
        sentences = tuple(filter(None, words))
        return Finding(result.bug, sentences, source, line, moment, case=result.case)
    if error := run.error:
        sentences, source = (make_sentence(error.text),), error.source or analysis.source
        moment = moment_of_error(recording, error)
        return Finding(Bug.EXCEPTION, sentences, source, error.line or 1, moment)
    line = next((call.function.line for call in recording.list_watched_calls()), 1)
    return Finding(Bug.WRONG_ANSWER, (make_sentence(run.fault),), analysis.source, line, last)


def moment_of_error(recording: ProgramRecording, error: Error) -> int:
    """Return when the line of `error` last started. If that is unknown, return the last moment."""
    moment = _find_last_visit(recording, error.line)
    return max(0, len(recording) - 1) if moment is None else moment


def _find_last_visit(recording: ProgramRecording, line: int) -> int | None:
    """Return the last moment at which `line` was about to run.

    Return None if the line never ran, or if the recording stopped before the program did.
    """
    moments = range(len(recording) - 1, recording.first - 1, -1)
    visits = (
        m for m in moments if recording.lines[m] == line and recording.events[m] == Event.LINE
    )
    return None if recording.cut_short else next(visits, None)


def _find_end_of_line(recording: ProgramRecording, moment: int) -> int:
    """Return the moment when the line that starts at `moment` has finished, with all its calls."""
    later, number = range(moment + 1, len(recording)), recording.call_numbers[moment]
    return next((each for each in later if recording.call_numbers[each] == number), moment)


def _describe_last_result(recording: ProgramRecording, moment: int) -> str:
    """Return a sentence such as "f(2) returns 4." for the line that starts at `moment`.

    The sentence is about the last call that the line made. It is empty if that call has no result.
    """
    number, line = recording.call_numbers[moment], recording.lines[moment]
    made = (c for c in reversed(recording.calls) if c.parent == number and c.began > moment)
    call = next((each for each in made if each.from_line == line), None)
    is_a_generator = any(recording.call_at(m) is call for m in recording.yielded)
    if call is None or is_a_generator or not recording.has_returned(call):
        return ""
    result = recording.memory(call.ended).text(call.result, 60)
    return f"{recording.signature(call)} returns {result}."


def describe_verdict(analysis: Analysis, results: list[Result]) -> Remark:
    """Return the headline and the explanation that say whether the program is right."""
    run = analysis.run
    failed = [result for result in results if result.verdict is Verdict.WRONG]
    unjudged = [result for result in results if result.verdict is Verdict.UNJUDGED]
    if run.crash:
        return Remark("It could not be judged.", Result.from_crash(run.crash).text)
    if failed and failed[0].is_an_assert:
        return Remark("One of its own tests fails.", failed[0].text)
    if run.error and not (failed and run.error.name == "SystemExit"):
        return _describe_error(analysis)
    if run.fault:
        return Remark("That answer is wrong.", make_sentence(run.fault))
    if failed:
        return Remark("It fails a test.", failed[0].text)
    if analysis.verdict is Verdict.RIGHT:
        return Remark("It passes every test.", " ".join(r.note for r in results if r.note))
    if analysis.findings:
        return Remark("Something is wrong.")
    if unjudged:
        return Remark("It could not be judged.", unjudged[0].text)
    return Remark("It ran to the end.", "There is no test to check the result.")


def _describe_error(analysis: Analysis) -> Remark:
    """Return the headline and the explanation for a run that raised, exited or was stopped."""
    run, error = analysis.run, analysis.run.error
    assert error
    if error.name == "SystemExit":
        status = error.text.partition(": ")[2]
        is_a_failure = status not in ("", "0", "None")
        return Remark(
            "It exited Python.",
            f"Its exit status says that it failed: {status}" if is_a_failure else "",
        )
    if run.ending is not Ending.STOPPED and not error.is_ours:
        return Remark("It raised an error.", make_sentence(error.text))
    because = make_sentence(error.text)
    if analysis.verdict is Verdict.RIGHT:
        because += " It passes every test, so try a smaller input."
    elif is_only_slow(run):
        because += " Its calls were still returning, so it may only be slow."
    return Remark("It did not finish.", because)


def move_to_best_moment(finding: Finding, recording: ProgramRecording) -> Finding:
    """Return `finding` with its `moment` changed to when the mistake is easiest to see.

    That is when the table of an object's attributes and methods shows the mistake. Only some
    mistakes in a subclass are changed. Any other `Finding` is returned as it is.
    """
    if finding.kind is Bug.MISSING_SUPER_INIT and finding.moment is not None:
        return finding._replace(moment=_find_end_of_init(recording, finding, finding.moment))
    if finding.kind not in (Bug.HIDDEN_METHOD, Bug.LATE_SUPER_INIT, Bug.SELF_FOR_SUPER):
        return finding
    visits = [
        moment
        for moment in range(recording.first, len(recording))
        if recording.lines[moment] == finding.line and recording.events[moment] == Event.LINE
        if recording.call_at(moment).function.source == finding.source
    ]
    if not visits or finding.moment is None:
        return finding
    if finding.kind is Bug.SELF_FOR_SUPER:
        return finding._replace(moment=min(visits[0] + 1, len(recording) - 1))
    # If `__init__` is recursive, the last call to reach the line has the most data overwritten.
    visit = visits[-1] if finding.kind is Bug.LATE_SUPER_INIT else visits[0]
    return finding._replace(moment=_find_end_of_line(recording, visit))


def _find_end_of_init(recording: ProgramRecording, finding: Finding, moment: int) -> int:
    """Return when the faulty `__init__` ends, for its last call that began by `moment`."""
    place = finding.source, finding.line
    calls = (
        c for c in recording.list_watched_calls() if (c.function.source, c.function.line) == place
    )
    ends = [call.ended for call in calls if call.began <= moment and call.ended < len(recording)]
    return ends[-1] if ends else moment
