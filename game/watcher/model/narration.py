"""The sentences that the text panel shows at each moment, while a program's run is replayed."""

import ast
from collections.abc import Iterator
from itertools import islice

from game.engine.model.marks import Mark, Page, Text, page, say, word
from game.engine.model.words import Remark, make_printable
from game.watcher.model.analysis import Analysis, AnalysisProgress
from game.watcher.model.changes import find_changes
from game.watcher.model.line_values import write_line_with_values
from game.watcher.model.recording import TOP_LEVEL, Call, Event, ProgramRecording
from game.watcher.model.values import shorten_text

MAX_SENTENCES = 2  # the maximum number of sentences about what the previous line did
LONGEST_VALUE, LONGEST_LINE, LONGEST_RESULT = 30, 70, 90  # maximum lengths, in characters


def narrate(analysis: Analysis, moment: int) -> Page:
    """Return the text that explains what happens at `moment`."""
    recording, outline = analysis.run.recording, analysis.outline
    *waiting, call = outline.list_stack(moment)
    event, memory = recording.events[moment], recording.memory(moment)
    name = word(outline.names.make_title(call), "yellow")
    caller = word(outline.names.make_title(waiting[-1]), "cyan") if waiting else None
    if event == Event.CALL:
        waits = say("{} waits for it.", caller) if caller else ""
        again = "The same call was already computed before."
        why = again if call in outline.repeats else outline.lookups.explain(call) or waits
        return page(say("{} begins.", name), why)
    effects = " ".join(islice(_describe_previous_line(analysis, call, moment), MAX_SENTENCES))
    if event == Event.LINE:
        return page(f"Line {recording.lines[moment]} is next.", effects)
    if call.function.name == TOP_LEVEL:
        return page(say("That is the end of {}.", name), effects)
    value = make_printable(memory.text(recording.yielded.get(moment, call.result), LONGEST_VALUE))
    if event == Event.YIELD:
        return page(say("{} yields {}.", name, word(value, "green")), "It waits to be asked again.")
    if event == Event.RAISE:
        return page(say("{} raises {}.", name, word(value, "red")), effects)
    title = say("{} returns {}.", name, word(value, "green"))
    if not outline.has_results(call.function):
        title = say("{} is done.", name)
    details = _describe_caller(analysis, waiting[-1], caller, moment) if caller else effects
    return page(title, details)


def _describe_caller(analysis: Analysis, call: Call, name: Mark, moment: int) -> Text:
    """Return a sentence that shows the caller's line, with the result in place of the call."""
    outline = analysis.outline
    if (start := outline.find_line_start(call, moment)) is not None:
        before = write_line_with_values(outline, call, start, moment)
        after = write_line_with_values(outline, call, start, moment + 1)
        if before.text != after.text:
            return *say("So {} now has: ", name), shorten_text(after.text, LONGEST_LINE)
    return say("{} continues.", name)


def _describe_previous_line(analysis: Analysis, call: Call, moment: int) -> Iterator[str]:
    """Yield sentences about what the previous line did."""
    recording = analysis.run.recording
    step = analysis.search.step_at(moment) if analysis.search else None
    if step and step.moment == moment:
        yield f"Line {step.line} {'places' if step.placing else 'takes back'} {step.placement}."
        return
    start = analysis.outline.find_line_start(call, moment - 1)
    is_true = None if start is None else find_condition_outcome(analysis, call, start, moment)
    if start is not None and is_true is not None:
        yield f"The condition on line {recording.lines[start]} is {'true' if is_true else 'false'}."
    for place, text in describe_changes(recording, call, moment - 1, moment).items():
        yield f"{place} is now {text}.".replace("….", "…")


def describe_changes(
    recording: ProgramRecording, call: Call, first: int, last: int
) -> dict[str, str]:
    """Return the new value of each variable or item that changed from moment `first` to `last`."""
    before, now = recording.memory(first), recording.memory(last)
    new = recording.variables(call, last)
    old = recording.variables(call, first) if first >= call.began else new
    changed = {name: value for name, value in new.items() if name not in old or old[name] != value}
    kept = {name: value for name, value in new.items() if name not in changed}
    changed |= {change.place: change.value for change in find_changes(old, kept, before, now)}
    return {
        make_printable(place): make_printable(now.text(x, LONGEST_VALUE))
        for place, x in changed.items()
    }


def find_condition_outcome(analysis: Analysis, call: Call, start: int, end: int) -> bool | None:
    """Return whether the condition of the `if` or `while` line at the moment `start` was true.

    The line that runs next, at `end`, shows the answer. Return None if the answer is unknown, or if
    the line has no condition.
    """
    recording = analysis.run.recording
    node = call.function.source.statements.get(recording.lines[start])
    if not isinstance(node, ast.If | ast.While) or node.body[0].lineno == node.lineno:
        return None
    goes_on = recording.events[end] in (Event.LINE, Event.RETURN)
    is_known = goes_on and recording.call_at(end) is call and end > start
    return recording.lines[end] == node.body[0].lineno if is_known else None


def narrate_the_end(analysis: Analysis) -> Page:
    """Return the text for the end of the run: any result, and then whether the code is right."""
    is_judged = analysis.progress is AnalysisProgress.DONE
    remark = analysis.remark if is_judged else Remark("Its tests are still running…")
    lines = [make_printable(text) for text in (*remark, analysis.caveat) if text]
    if not (result := make_printable(analysis.write_result(LONGEST_RESULT))):
        return page(*lines or [""])
    title = make_printable(analysis.run.title) if len(analysis.run.title) <= LONGEST_VALUE else "It"
    if len(result) > LONGEST_VALUE:  # use plain text, because a coloured word cannot wrap
        return page(f"{title} returns {result}", " ".join(lines))
    return page((f"{title} returns ", word(result, "green"), "."), " ".join(lines))
