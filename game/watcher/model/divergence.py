"""The moment at which a run first differs from that of the fixed program."""

from collections.abc import Iterator

from game.watcher.model.recording import TOP_LEVEL, Event, ProgramRecording
from solvers.pauses import allow_pause

FARTHEST_BACK = 2_000  # moments


def first_wrong_moment(wrong: ProgramRecording, fixed: ProgramRecording, line: int) -> int | None:
    """None if they never differ. Else it is just after `line` last ran before that."""
    pairs = zip(_calls_and_returns(wrong), _calls_and_returns(fixed), strict=False)
    parting = next((ours[0] for ours, theirs in pairs if ours[1] != theirs[1]), None)
    if parting is None:
        return None
    for moment in range(parting, max(wrong.first, parting - FARTHEST_BACK), -1):
        event = wrong.events[moment]
        ran = wrong.line_before(moment) if event == Event.LINE else wrong.lines[moment]
        is_its_call = event == Event.CALL and wrong.call_at(moment).from_line == line
        if is_its_call or (ran == line and event != Event.CALL):
            return moment
    return parting


def _calls_and_returns(recording: ProgramRecording) -> Iterator[tuple[int, object]]:
    """Calls and their ends, with their values. Lines are left out, since an edit may add one."""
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
