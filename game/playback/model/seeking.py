"""Finding a later step of a recording, and recording on until there is one."""

from collections.abc import Callable
from typing import Any

from game.playback.model.calls import Began, Entry
from game.playback.model.recording import Moment, Recording
from solvers.pauses import allow_pause, countdown

STRIDE = 64


def next_undo(recording: Recording[Any], moment: Moment) -> int:
    return _first(recording, moment.index, lambda entry: not entry.step.placing)


def step_out(recording: Recording[Any], moment: Moment) -> int:
    """The first step after the running call has returned."""
    waiting = 1

    def is_outside(entry: Entry) -> bool:
        nonlocal waiting
        for event in entry.before:
            waiting += 1 if isinstance(event, Began) else -1
            if waiting == 0:
                return True
        return False

    return _first(recording, moment.index, is_outside)


def _first(recording: Recording[Any], index: int, wanted: Callable[[Entry], bool]) -> int:
    """The moment after the first such step, or else the end."""
    while not recording.finished or index < recording.length:
        recording.record(index + STRIDE, countdown(STRIDE))
        index = max(index, recording.first)
        for entry in recording.entries(index, min(recording.length, index + STRIDE)):
            index += 1
            if wanted(entry):
                return index
        allow_pause()
    return index
