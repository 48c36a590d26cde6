"""Starts the processes that run a student's function, and ends them whatever they do."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.engine.model.words import Remark
from game.watcher.model.film import Film
from game.watcher.request import DONE, Request
from solvers.search import Task

# A process stops itself in time, unless it is deep in a call into C. It is then ended from here.
STARTING_SECONDS = 8  # for Python to start, on top of the time that the file may take to load
SPARE_SECONDS = 4  # on top of the time that the function may take


def filmed(request: Request) -> Task[Film]:
    """Closing the task ends the process."""
    if request.failure:
        return Film(failure=request.failure)
    film = yield from _filmed_once(request)
    if film.is_right and film.never_undid and not (request.call or request.function):
        film = yield from _filmed_once(request._replace(usual_call=1))
    return film


def _filmed_once(request: Request) -> Task[Film]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "request").write_bytes(pickle.dumps(request))
        status = yield from _run(folder, "survey", request.patience)
        if (folder / "choice").exists():
            status = yield from _run(folder, "record", request.patience)
        if not (folder / "film").exists():
            return Film(failure="Python ended before the function was called")
        film: Film = pickle.loads((folder / "film").read_bytes())
    if status not in (DONE, None):
        because = f"Python itself ended, with status {status}."
        film.verdict = Remark("It did not return.", because)
    return film


def _run(folder: Path, run: str, patience: float) -> Task[int | None]:
    """Return the exit status, or None if the process had to be ended."""
    ours = str(Path(__file__).parents[2])
    path = os.pathsep.join(filter(None, (ours, os.environ.get("PYTHONPATH"))))
    module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "game.watcher.child"]
    process = subprocess.Popen(
        [sys.executable, *module, str(folder), run],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": path, "OOPY_CHILD": "1"},
        start_new_session=True,  # so that whatever it starts can be ended with it
    )
    deadline, is_loading = time.monotonic() + patience + STARTING_SECONDS, True
    try:
        while time.monotonic() < deadline:
            if is_loading and (folder / f"{run} began").exists():
                deadline, is_loading = time.monotonic() + patience + SPARE_SECONDS, False
            with contextlib.suppress(subprocess.TimeoutExpired):
                return process.wait(0.002)
            yield None
        return None
    finally:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
