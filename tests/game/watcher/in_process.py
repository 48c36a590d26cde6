"""Records a program in this process, which is far quicker than starting another."""

import contextlib
import io

from game.watcher.child.scope import take_snapshot
from game.watcher.child.tracer import Tracer
from game.watcher.model.analysis import Analysis
from game.watcher.model.recording import Error
from game.watcher.model.run import RESULT, ProgramRun
from game.watcher.model.source import Source


def record(text, call):
    """Return the analysis of one call, with no verdict."""
    source, names, run = Source("hw.py", text), {"__name__": "hw"}, ProgramRun(call)
    with contextlib.suppress(AssertionError):
        exec(compile(text, source.path, "exec"), names)
    tracer = Tracer({source.path: source}.get, 10_000, 10**6, uses_weak_references=False)
    with contextlib.redirect_stdout(io.StringIO()):
        tracer.start()
        try:
            result = eval(call, names)
        except Exception as error:
            result, run.error = None, Error(type(error).__name__, "", 0, source)
        finally:
            tracer.finish()
    run.recording, run.last_values = tracer.recording, take_snapshot({RESULT: result})
    return Analysis.of(source, run)
