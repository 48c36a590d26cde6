"""The words for a verdict, and the findings for a wrong program that no edit fixes."""

from game.engine.model.words import Remark, sentence
from game.watcher.model.analysis import Analysis
from game.watcher.model.bugs import Bug
from game.watcher.model.finding import Finding
from game.watcher.model.recording import Ending, Error, Event, ProgramRecording
from game.watcher.model.results import Result, Verdict
from game.watcher.model.symptoms import is_only_slow, symptoms_of

NO_MORE = "No small edit fixes it, but a few questions about its calls can find the bug."


def observed_findings(analysis: Analysis, failed: list[Result]) -> list[Finding]:
    """Whatever is known, the nearest to a cause first."""
    run, found = analysis.run, list[Finding]()
    error = run.error or next((result.error for result in failed), None)
    if _shows_a_failure(analysis, failed):
        found += symptoms_of(run, error, is_wrong=True)[:1]
        if (
            analysis.search
            and run.puzzle
            and (broken := analysis.search.first_broken_rule(run.puzzle))
        ):
            (step, fault), source = broken, analysis.search.function.source
            found.append(Finding(Bug.BROKEN_RULE, (fault,), source, step.line, step.moment))
    return found or [_what_failed(analysis, failed)]


def _shows_a_failure(analysis: Analysis, failed: list[Result]) -> bool:
    run = analysis.run
    is_the_case = any(result.case and result.case.title == run.title for result in failed)
    return bool(not failed or run.error or run.fault or is_the_case)


def _what_failed(analysis: Analysis, failed: list[Result]) -> Finding:
    run, recording = analysis.run, analysis.run.recording
    last = max(0, len(recording) - 1)
    if failed:
        result = failed[0]
        is_shown = _shows_a_failure(analysis, failed) and result.source
        moment = _last_visit(recording, result.line) if is_shown and result.error else None
        words = [result.text, _last_answer(recording, moment) if result.is_an_assert else ""]
        if result.is_an_assert and moment is not None:
            moment = _end_of_the_line(recording, moment)
        words.append(NO_MORE if result.bug is Bug.WRONG_ANSWER and not analysis.crash else "")
        if result.bug is Bug.EXCEPTION and result.error and not (result.case and result.case.title):
            words = [sentence(result.error.text)]
        source, line = result.source or analysis.source, result.line or 1
        return Finding(
            result.bug, tuple(filter(None, words)), source, line, moment, (), result.case
        )
    if error := run.error:
        said, source = (sentence(error.text),), error.source or analysis.source
        moment = moment_of_error(recording, error)
        return Finding(Bug.EXCEPTION, said, source, error.line or 1, moment)
    line = next((call.function.line for call in recording.calls_watched()), 1)
    return Finding(Bug.WRONG_ANSWER, (sentence(run.fault),), analysis.source, line, last)


def moment_of_error(recording: ProgramRecording, error: Error) -> int:
    """Return when its line was last about to run, or else the last moment."""
    moment = _last_visit(recording, error.line)
    return max(0, len(recording) - 1) if moment is None else moment


def _last_visit(recording: ProgramRecording, line: int) -> int | None:
    """The last moment at which the line was about to run, unless the recording ends too soon."""
    moments = range(len(recording) - 1, recording.first - 1, -1)
    visits = (
        m for m in moments if recording.lines[m] == line and recording.events[m] == Event.LINE
    )
    return None if recording.cut_short else next(visits, None)


def _end_of_the_line(recording: ProgramRecording, moment: int) -> int:
    """The next moment of the same call, by which the calls that the line makes have ended."""
    later, number = range(moment + 1, len(recording)), recording.call_numbers[moment]
    return next((each for each in later if recording.call_numbers[each] == number), moment)


def _last_answer(recording: ProgramRecording, moment: int | None) -> str:
    """What the line that begins at this moment was last given by a call."""
    if moment is None:
        return ""
    number, line = recording.call_numbers[moment], recording.lines[moment]
    made = (c for c in reversed(recording.calls) if c.parent == number and c.began > moment)
    call = next((each for each in made if each.from_line == line), None)
    is_a_generator = any(recording.call_at(m) is call for m in recording.yielded)
    if call is None or is_a_generator or not recording.has_returned(call):
        return ""
    return (
        f"{recording.signature(call)} returns {recording.memory(call.ended).text(call.result, 60)}."
    )


def remark_on(analysis: Analysis, results: list[Result]) -> Remark:
    run = analysis.run
    failed = [result for result in results if result.verdict is Verdict.WRONG]
    doubts = [result for result in results if result.verdict is Verdict.UNJUDGED]
    if run.crash:
        return Remark("It could not be judged.", Result.of_crash(run.crash).text)
    if failed and failed[0].is_an_assert:
        return Remark("One of its own tests fails.", failed[0].text)
    if run.error and not (failed and run.error.name == "SystemExit"):
        return _remark_on_an_error(analysis)
    if run.fault:
        return Remark("That answer is wrong.", sentence(run.fault))
    if failed:
        return Remark("It fails a test.", failed[0].text)
    if analysis.verdict is Verdict.RIGHT:
        return Remark("It passes every test.", " ".join(r.note for r in results if r.note))
    if analysis.findings:
        return Remark("Something is wrong.")
    if doubts:
        return Remark("It could not be judged.", doubts[0].text)
    return Remark("It ran to its end.", "No test says whether that is right.")


def _remark_on_an_error(analysis: Analysis) -> Remark:
    run, error = analysis.run, analysis.run.error
    assert error
    if error.name == "SystemExit":
        status = error.text.partition(": ")[2]
        is_a_failure = status not in ("", "0", "None")
        return Remark(
            "It ended Python.",
            f"Its exit status says that it failed: {status}" if is_a_failure else "",
        )
    if run.ending is not Ending.STOPPED and not error.is_ours:
        return Remark("It raised an error.", sentence(error.text))
    because = sentence(error.text)
    if analysis.verdict is Verdict.RIGHT:
        because += " It passes every test, so try a smaller case."
    elif is_only_slow(run):
        because += " Its calls were still returning, so it may only be slow."
    return Remark("It did not finish.", because)


def at_its_best_moment(finding: Finding, recording: ProgramRecording) -> Finding:
    """Move a mistake in a subclass to where the table of lookups shows it, if its line has run."""
    if finding.kind is Bug.MISSING_SUPER_INIT and finding.moment is not None:
        return finding._replace(moment=_end_of_the_init(recording, finding, finding.moment))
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
    # In a recursive `__init__`, the last call to get there has the most to lose.
    visit = visits[-1] if finding.kind is Bug.LATE_SUPER_INIT else visits[0]
    return finding._replace(moment=_end_of_the_line(recording, visit))


def _end_of_the_init(recording: ProgramRecording, finding: Finding, moment: int) -> int:
    """Return when the latest call of the finding's `__init__` ended, with its attributes set."""
    place = finding.source, finding.line
    calls = (c for c in recording.calls_watched() if (c.function.source, c.function.line) == place)
    ends = [call.ended for call in calls if call.began <= moment and call.ended < len(recording)]
    return ends[-1] if ends else moment
