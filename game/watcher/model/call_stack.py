"""The text that the call stack panel shows for one call."""

from typing import NamedTuple

from game.playback.model.source import CodeLine
from game.watcher.model.figures import is_small
from game.watcher.model.line_values import RESULT_TONE, write_line_with_values
from game.watcher.model.outline import Outline
from game.watcher.model.recording import Call, Event
from game.watcher.model.values import is_same_value

LONGEST_VALUE = 26  # the maximum length of a value, in characters
ENDING_VERBS = {Event.RETURN: "gives", Event.YIELD: "gives", Event.RAISE: "raises"}


class StackEntry(NamedTuple):
    """The text of one call on the stack, at one moment."""

    title: CodeLine
    variables: CodeLine  # only the variables with short values, such as `n=3`. Others get drawings
    line: CodeLine


def describe_call(outline: Outline, call: Call, moment: int) -> StackEntry:
    recording = outline.recording
    is_running, event = recording.call_at(moment) is call, Event(recording.events[moment])
    title = CodeLine.of((outline.names.make_title(call), "yellow" if is_running else "cyan"))
    start = outline.find_line_start(call, moment)
    line = CodeLine("") if start is None else write_line_with_values(outline, call, start, moment)
    has_a_result = event is not Event.RETURN or outline.has_results(call.function)
    if is_running and event in ENDING_VERBS and has_a_result:
        result = recording.yielded.get(moment, call.result)
        text = recording.memory(moment).text(result, LONGEST_VALUE)
        if line.text not in (f"return {text}", f"yield {text}"):
            tone = "red" if event is Event.RAISE else RESULT_TONE
            line = line.join_lines(CodeLine.of((f"  {ENDING_VERBS[event]} ", "dim"), (text, tone)))
    return StackEntry(title, _write_variables(outline, call, moment), line)


def _write_variables(outline: Outline, call: Call, moment: int) -> CodeLine:
    """Return the variables with short values, as in `n=3 i=0`. One that just changed is yellow."""
    recording, pieces = outline.recording, []
    memory, variables = recording.memory(moment), recording.variables(call, moment)
    old = recording.variables(call, moment - 1) if moment > call.began else variables
    small = {name: value for name, value in variables.items() if is_small(memory, value)}
    for name, value in small.items():
        is_new = name not in old or not is_same_value(old[name], value)
        sign = "=" if len(small) > 1 else " = "
        text = name + sign + memory.text(value, LONGEST_VALUE, ",")
        pieces += [(" ", ""), (text, "yellow" if is_new else "dim")]
    return CodeLine.of(*pieces[1:])
