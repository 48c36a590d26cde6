"""Finds the moment at which a wrong program first behaves differently from its fixed version."""

from collections.abc import Iterator

from game.watcher.model.recording import TOP_LEVEL, Event, ProgramRecording
from solvers.pauses import allow_pause

MAX_MOMENTS_BACK = 2_000  # search this many events before the first difference for the edited line


def find_first_wrong_moment(
    wrong: ProgramRecording, fixed: ProgramRecording, line: int
) -> int | None:
    """Return the moment at which the bug first affects the `wrong` run, or None if the runs match.

    `line` is the line that the fix edits. Find the first difference between the runs. If `line` ran
    shortly before it, return the moment just after `line` ran. Otherwise return that difference.
    """
    pairs = zip(_walk_calls_and_returns(wrong), _walk_calls_and_returns(fixed), strict=False)
    difference = next((ours[0] for ours, theirs in pairs if ours[1] != theirs[1]), None)
    if difference is None:
        return None
    for moment in range(difference, max(wrong.first, difference - MAX_MOMENTS_BACK), -1):
        event = wrong.events[moment]
        ran = wrong.line_before(moment) if event == Event.LINE else wrong.lines[moment]
        is_called_from_line = event == Event.CALL and wrong.call_at(moment).from_line == line
        if is_called_from_line or (ran == line and event != Event.CALL):
            return moment
    return difference


def _walk_calls_and_returns(recording: ProgramRecording) -> Iterator[tuple[int, object]]:
    """Yield the moment of each call and each return, with the values to compare.

    Lines are not compared, because an edit may add a line.
    """
    for moment in range(recording.first, len(recording)):
        event, call = recording.events[moment], recording.call_at(moment)
        if event != Event.LINE and call.function.name != TOP_LEVEL:
            allow_pause()
            values = recording.variables(call, moment) if event == Event.CALL else call.arguments
            result = None if event == Event.CALL else recording.yielded.get(moment, call.result)
            data = [value for value in values.values() if value is not None]
            yield (
                moment,
                (event, call.function.full_name, recording.memory(moment).copy((result, *data), 5)),
            )
