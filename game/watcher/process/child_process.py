"""Starts the processes that run a student's function, and ends them whatever they do."""

import contextlib
import io
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from game import own_modules
from game.own_modules import PREFIX
from game.watcher.process.confinement import confine
from game.watcher.process.request import Request
from solvers.pauses import allow_pause

# A process stops itself in time, unless it is deep in a call into C. It is then ended from here.
SILENT_SECONDS = 30.0
MOST_COPIED, LARGEST_COPIED = 100, 200_000  # files, and bytes in each


class _Unpickler(pickle.Unpickler):
    """The process has our modules under a prefix."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith(f"{PREFIX}."):
            here = __name__.removesuffix("game.watcher.process.child_process")
            module = here + module.removeprefix(f"{PREFIX}.")
        return super().find_class(module, name)


class _PausingFile(io.BytesIO):
    """A long recording is read a part at a time, so that the window goes on."""

    def read(self, size: int | None = -1) -> bytes:
        allow_pause()
        return super().read(size)


def in_a_process(
    work: str,
    request: Request,
    *arguments: object,
    ask: Callable[[str], str] | None = None,
    silent_seconds: float = 0,
) -> dict[str, Any]:
    """Run one file of `child/`, and return its messages. Giving the job up ends the process.

    With `ask`, which gives a line of input, it runs in our own folder. Else it has a scratch one.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "request").write_bytes(pickle.dumps((tuple(request), *arguments)))
        script = [] if getattr(sys, "frozen", False) else ["-P", own_modules.__file__]
        (folder / "pulse").touch()
        process = subprocess.Popen(
            [sys.executable, *script, name, work],
            stdin=subprocess.PIPE,  # nothing is written: it closes when we end
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=None if ask else _scratch_folder(folder / "scratch", Path(request.file)),
            env={**os.environ, "OOPY_CHILD": "1"},
            start_new_session=True,  # so that whatever it starts can be ended with it
        )
        with process, confine(process):
            _wait(process, folder, ask, silent_seconds or SILENT_SECONDS)
        files = {path.stem: _PausingFile(path.read_bytes()) for path in folder.glob("*.message")}
        return {name: _Unpickler(file).load() for name, file in files.items()}


def _wait(
    process: "subprocess.Popen[bytes]",
    folder: Path,
    ask: Callable[[str], str] | None,
    silent_seconds: float,
) -> None:
    last_pulse, heard_at, question = 0, time.monotonic(), folder / "question"
    while time.monotonic() - heard_at < silent_seconds:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.002)
            return
        allow_pause()
        if ask and question.exists():
            prompt = question.read_bytes().decode()
            question.unlink()
            (folder / "answering").write_bytes(ask(prompt).encode("utf-8", "replace"))
            (folder / "answering").replace(folder / "answer")
        if (latest := (folder / "pulse").stat().st_mtime_ns) != last_pulse:
            last_pulse, heard_at = latest, time.monotonic()


def _scratch_folder(scratch: Path, program: Path) -> Path:
    """It has copies of the small files beside the program, which may read one."""
    scratch.mkdir()
    with contextlib.suppress(OSError):
        data = (p for p in program.parent.iterdir() if p.suffix not in (".py", ".ipynb"))
        for path in islice(data, MOST_COPIED) if program.is_file() else ():
            if path.is_file() and path.stat().st_size < LARGEST_COPIED:
                shutil.copyfile(path, scratch / path.name)
    return scratch
