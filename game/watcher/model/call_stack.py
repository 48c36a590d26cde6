"""What the call stack says of one call."""

from typing import NamedTuple

from game.playback.model.source import CodeLine
from game.watcher.model.figures import is_small
from game.watcher.model.line_values import RESULT, line_with_values
from game.watcher.model.outline import Outline
from game.watcher.model.recording import Call, Event
from game.watcher.model.values import is_same_value

LONGEST_VALUE = 26
ENDINGS = {Event.RETURN: "gives", Event.YIELD: "gives", Event.RAISE: "raises"}


class StackEntry(NamedTuple):
    """One call of the stack, at one moment."""

    title: CodeLine
    variables: CodeLine  # those that are too small to need a drawing
    line: CodeLine


def describe_call(outline: Outline, call: Call, moment: int) -> StackEntry:
    recording = outline.recording
    is_running, event = recording.call_at(moment) is call, Event(recording.events[moment])
    title = CodeLine.of((outline.names.title(call), "yellow" if is_running else "cyan"))
    start = outline.start_of_line(call, moment)
    line = CodeLine("") if start is None else line_with_values(outline, call, start, moment)
    has_a_result = event is not Event.RETURN or outline.gives_results(call.function)
    if is_running and event in ENDINGS and has_a_result:
        result = recording.yielded.get(moment, call.result)
        text = recording.memory(moment).text(result, LONGEST_VALUE)
        if line.text not in (f"return {text}", f"yield {text}"):
            tone = "red" if event is Event.RAISE else RESULT
            line = line.followed_by(CodeLine.of((f"  {ENDINGS[event]} ", "dim"), (text, tone)))
    return StackEntry(title, _write_variables(outline, call, moment), line)


def _write_variables(outline: Outline, call: Call, moment: int) -> CodeLine:
    """One that has just changed is lit."""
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
