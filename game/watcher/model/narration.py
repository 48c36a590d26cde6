"""What the card says at each moment of a program."""

import ast
from collections.abc import Iterator
from itertools import islice

from game.engine.model.marks import Mark, Page, Text, page, say, word
from game.engine.model.words import Remark, printable
from game.watcher.model.analysis import Analysis, AnalysisProgress
from game.watcher.model.changes import changes_in
from game.watcher.model.line_values import line_with_values
from game.watcher.model.recording import TOP_LEVEL, Call, Event, ProgramRecording
from game.watcher.model.values import shorten_text

MOST_CHANGES, LONGEST_VALUE, LONGEST_LINE, LONGEST_RESULT = 2, 30, 70, 90


def narrate(analysis: Analysis, moment: int) -> Page:
    recording, outline = analysis.run.recording, analysis.outline
    *waiting, call = outline.stack_at(moment)
    event, memory = recording.events[moment], recording.memory(moment)
    name = word(outline.names.title(call), "yellow")
    caller = word(outline.names.title(waiting[-1]), "cyan") if waiting else None
    if event == Event.CALL:
        waits = say("{} waits for it.", caller) if caller else ""
        again = "This was worked out before, and now it is again."
        why = again if call in outline.repeats else outline.lookups.explain(call) or waits
        return page(say("{} begins.", name), why)
    news = " ".join(islice(_find_news(analysis, call, moment), MOST_CHANGES))
    if event == Event.LINE:
        return page(f"Line {recording.lines[moment]} is next.", news)
    if call.function.name == TOP_LEVEL:
        return page(say("That is the end of {}.", name), news)
    value = printable(memory.text(recording.yielded.get(moment, call.result), LONGEST_VALUE))
    if event == Event.YIELD:
        return page(say("{} yields {}.", name, word(value, "green")), "It waits to be asked again.")
    if event == Event.RAISE:
        return page(say("{} raises {}.", name, word(value, "red")), news)
    title = say("{} returns {}.", name, word(value, "green"))
    if not outline.gives_results(call.function):
        title = say("{} is done.", name)
    return page(title, _what_follows(analysis, waiting[-1], caller, moment) if caller else news)


def _what_follows(analysis: Analysis, call: Call, name: Mark, moment: int) -> Text:
    """How the caller's line stands once it has the result."""
    outline = analysis.outline
    if (start := outline.start_of_line(call, moment)) is not None:
        before, after = (line_with_values(outline, call, start, m) for m in (moment, moment + 1))
        if before.text != after.text:
            return *say("So {} now has: ", name), shorten_text(after.text, LONGEST_LINE)
    return say("{} goes on.", name)


def _find_news(analysis: Analysis, call: Call, moment: int) -> Iterator[str]:
    """What the line before has done."""
    recording = analysis.run.recording
    step = analysis.search.step_at(moment) if analysis.search else None
    if step and step.moment == moment:
        yield f"Line {step.line} {'places' if step.placing else 'takes back'} {step.placement}."
        return
    start = analysis.outline.start_of_line(call, moment - 1)
    if (
        start is not None
        and (holds := outcome_of_condition(analysis, call, start, moment)) is not None
    ):
        yield f"The condition on line {recording.lines[start]} is {'true' if holds else 'false'}."
    for place, text in describe_changes(recording, call, moment - 1, moment).items():
        yield f"{place} is now {text}.".replace("….", "…")


def describe_changes(
    recording: ProgramRecording, call: Call, first: int, last: int
) -> dict[str, str]:
    """Each of a call's variables, or places in them, that has changed, with its new value."""
    before, now = recording.memory(first), recording.memory(last)
    new = recording.variables(call, last)
    old = recording.variables(call, first) if first >= call.began else new
    changed = {name: value for name, value in new.items() if name not in old or old[name] != value}
    kept = {name: value for name, value in new.items() if name not in changed}
    changed |= {change.place: change.value for change in changes_in(old, kept, before, now)}
    return {printable(place): printable(now.text(x, LONGEST_VALUE)) for place, x in changed.items()}


def outcome_of_condition(analysis: Analysis, call: Call, start: int, end: int) -> bool | None:
    """If a line is an `if` or a `while`, the moment that follows it shows how it came out."""
    recording = analysis.run.recording
    node = call.function.source.statements.get(recording.lines[start])
    if not isinstance(node, ast.If | ast.While) or node.body[0].lineno == node.lineno:
        return None
    goes_on = recording.events[end] in (Event.LINE, Event.RETURN)
    is_known = goes_on and recording.call_at(end) is call and end > start
    return recording.lines[end] == node.body[0].lineno if is_known else None


def narrate_the_end(analysis: Analysis) -> Page:
    """The result, if there is one, and then the verdict."""
    is_judged = analysis.progress is AnalysisProgress.DONE
    remark = analysis.remark if is_judged else Remark("Its tests are still running…")
    lines = [printable(text) for text in (*remark, analysis.caveat) if text]
    if not (result := printable(analysis.write_result(LONGEST_RESULT))):
        return page(*lines or [""])
    title = printable(analysis.run.title) if len(analysis.run.title) <= LONGEST_VALUE else "It"
    if len(result) > LONGEST_VALUE:  # a mark's words cannot be broken into lines
        return page(f"{title} returns {result}", " ".join(lines))
    return page((f"{title} returns ", word(result, "green"), "."), " ".join(lines))
