"""Starts the processes that run a student's function, and ends them whatever they do."""

import contextlib
import io
import os
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from game import own_modules
from game.engine.model.words import Remark
from game.own_modules import PREFIX
from game.watcher.confinement import confine
from game.watcher.model.film import Film, Finding
from game.watcher.request import DONE, Request
from solvers.pauses import allow_pause

# A process stops itself in time, unless it is deep in a call into C. It is then ended from here.
SILENT_SECONDS = 30.0


class _Unpickler(pickle.Unpickler):
    """The process has our modules under a prefix."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith(f"{PREFIX}."):
            here = __name__.removesuffix("game.watcher.runner")
            module = here + module.removeprefix(f"{PREFIX}.")
        return super().find_class(module, name)


def filmed(request: Request) -> Film:
    """Giving the job up ends the process."""
    if request.failure:
        return Film(failure=request.failure)
    film = _filmed_once(request)
    if film.is_right and film.never_undid and not (request.call or request.function):
        film = _filmed_once(request._replace(usual_call=1))
    return film


def _filmed_once(request: Request) -> Film:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "request").write_bytes(pickle.dumps(tuple(request)))
        status = _run(folder, "survey")
        if (folder / "choice").exists():
            status = _run(folder, "record")
        if not (folder / "film").exists():
            return Film(failure="Python ended before the function was called")
        film: Film = _Unpickler(io.BytesIO((folder / "film").read_bytes())).load()
    if status not in (DONE, None):
        because = f"Python itself ended, with status {status}."
        film.verdict = Remark("It did not return.", because)
    if status != DONE and film.puzzle:
        film.is_right, line = False, film.functions[0].first_line if film.functions else 0
        film.findings = [Finding("did not return", film.verdict.because, line, len(film.entries))]
    return film


def _run(folder: Path, run: str) -> int | None:
    """Return the exit status, or None if the process had to be ended."""
    script = [] if getattr(sys, "frozen", False) else ["-P", own_modules.__file__]
    (pulse := folder / "pulse").touch()
    process = subprocess.Popen(
        [sys.executable, *script, str(folder), run],
        stdin=subprocess.PIPE,  # nothing is written: it closes when we end
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "OOPY_CHILD": "1"},
        start_new_session=True,  # so that whatever it starts can be ended with it
    )
    with process, confine(process):
        last_pulse, heard_at = 0, time.monotonic()
        while time.monotonic() - heard_at < SILENT_SECONDS:
            if (latest := pulse.stat().st_mtime_ns) != last_pulse:
                last_pulse, heard_at = latest, time.monotonic()
            with contextlib.suppress(subprocess.TimeoutExpired):
                return process.wait(0.002)
            allow_pause()
        return None
