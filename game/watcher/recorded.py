"""Has a program recorded, in a process of its own."""

from collections.abc import Callable

from game.watcher.model.recording import Ending, Error
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.process.child_process import in_a_process
from game.watcher.process.request import Request

Ask = Callable[[str], str]  # given a prompt, a line of input; at the end of the input, nothing


def recorded(
    request: Request, source: Source, ask: Ask | None = None, typed: list[str] | None = None
) -> ProgramRun:
    lines = None if ask else list(typed or ())
    told = in_a_process("record", request, source.text, lines, ask=ask)
    lost = Error("", "Python itself ended, or was stuck in one call into C.", 1, source)
    run: ProgramRun = told.get("run", ProgramRun(request.call, ending=Ending.STOPPED, error=lost))
    return run
