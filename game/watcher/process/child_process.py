"""Starts a process for one job, passes on its replies, and ends it whatever it does."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import cast

from game import own_modules
from game.watcher.model.recording import Error
from game.watcher.model.run import ProgramRun
from game.watcher.process import messages
from game.watcher.process.confinement import GRACE_SECONDS, confine
from game.watcher.process.messages import (
    Answer,
    Crashed,
    Finished,
    Heartbeat,
    Job,
    ProposalJob,
    Proposed,
    Question,
    Reply,
    RunBegan,
    RunEnded,
    RunJob,
    Stopped,
)
from solvers.pauses import allow_pause

Ask = Callable[[str], str]  # given a prompt, a line of input; at the end of the input, nothing

# A process stops itself in time, unless it is deep in a call into C. It is then ended from here.
SILENT_SECONDS, SILENT_SECONDS_FOR_AN_EDIT = 30.0, 5.0
POLL_SECONDS = 0.002
KILLED = -9  # the exit status after SIGKILL, as when the system is short of memory


def start_job(
    job: Job, ask: Ask = lambda prompt: ""
) -> "contextlib.closing[Generator[Reply, None, None]]":
    """Use it in a `with`. The replies always end in RunEnded, Finished, Stopped or Crashed."""
    return contextlib.closing(_run_job(job, ask))


def run_program(
    job: RunJob,
    ask: Ask = lambda prompt: "",
    on_opening: Callable[[ProgramRun], object] = lambda run: None,
) -> ProgramRun:
    run = ProgramRun(job.target.title)
    with start_job(job, ask) as replies:
        for reply in replies:  # to their end, since Python may still be writing the program's files
            match reply:
                case RunBegan():
                    on_opening(reply.run)
                case RunEnded():
                    run = reply.run
                case Stopped(error):
                    run.error = error._replace(source=job.program.source, line=1)
                case Crashed(traceback):
                    run.crash = traceback
    return run


def _run_job(job: Job, ask: Ask) -> Generator[Reply, None, None]:
    with (
        tempfile.TemporaryDirectory(prefix="oopy-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            _command(folder),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=_environment(job),
            start_new_session=True,  # so that whatever it starts can be ended with it
        ) as process,
        confine(process),
    ):
        child = _Child(process, job)
        try:
            yield from child.exchange(ask)
            if not child.has_started:
                errors.seek(0)
                yield Crashed(errors.read().decode("utf-8", "replace") or "It could not start.")
            elif not child.has_ended:
                yield _why_it_ended(process)
        finally:
            child.let_it_end()


def _command(folder: str) -> list[str]:
    script = [] if getattr(sys, "frozen", False) else ["-P", own_modules.__file__]
    return [sys.executable, *script, str(Path(folder).resolve())]


def _environment(job: Job) -> dict[str, str]:
    # numpy would commit about 30 MB for each core, and so pass the limit on a large machine.
    usual = {"PYTHONHASHSEED": str(job.program.seed), "OPENBLAS_NUM_THREADS": "1"}
    return {**usual, **os.environ, "OOPY_CHILD": "1"}


def _why_it_ended(process: "subprocess.Popen[bytes]") -> Stopped:
    with contextlib.suppress(subprocess.TimeoutExpired):
        if process.wait(GRACE_SECONDS) == KILLED:
            error = Error("", "the system ended its process", 0, None, is_ours=True)
            return Stopped(error, is_by_the_system=True)
        return Stopped(Error("", "it brings Python itself down", 0, None))
    return Stopped(Error("", "it is stopped inside one long call into C", 0, None, is_ours=True))


class _Child:
    """A process, as its parent sees it."""

    def __init__(self, process: "subprocess.Popen[bytes]", job: Job) -> None:
        self._process, self._job = process, job
        self._input = cast(io.RawIOBase, process.stdin)
        self._arrivals = SimpleQueue[bytes]()
        self.has_started = self.has_ended = False
        # The thread has a descriptor of its own, so closing the process never waits for its read.
        output = io.FileIO(os.dup(cast(io.RawIOBase, process.stdout).fileno()))
        threading.Thread(target=self._listen, args=(output,), daemon=True).start()

    def _listen(self, output: io.RawIOBase) -> None:
        with output:
            while data := messages.read_packed(output):
                self._arrivals.put(data)
        self._arrivals.put(b"")

    def _send(self, message: Job | Answer) -> None:
        with contextlib.suppress(OSError):  # it has ended, which the end of its replies will show
            messages.write(self._input, message)

    def exchange(self, ask: Ask) -> Iterator[Reply]:
        for data in self._wait_for_each():
            reply = messages.unpack(data)
            if not self.has_started:  # its first heartbeat says that it is ready to read
                self.has_started = True
                self._send(self._job)
            if isinstance(reply, Question):
                self._send(Answer(ask(reply.prompt)))
            elif not isinstance(reply, Heartbeat) and not self.has_ended:
                self.has_ended = isinstance(reply, RunEnded | Finished | Stopped | Crashed)
                yield reply
                if isinstance(reply, Proposed):
                    self._send(Answer(ask("")))

    def _wait_for_each(self) -> Iterator[bytes]:
        """Until the process has ended, or has been silent for too long."""
        is_for_edits = isinstance(self._job, ProposalJob)
        heard_at = time.monotonic()
        while True:
            allow_pause()
            try:
                data = self._arrivals.get(timeout=POLL_SECONDS)
            except Empty:
                patience = SILENT_SECONDS
                if self._process.poll() is not None:  # a process that it started has the pipe
                    patience = GRACE_SECONDS
                elif is_for_edits and self.has_started:
                    patience = SILENT_SECONDS_FOR_AN_EDIT
                if time.monotonic() - heard_at > patience:
                    return
                continue
            if not data:
                return
            yield data
            heard_at = time.monotonic()

    def let_it_end(self) -> None:
        """Closing its input is Ctrl+C to a program, which may have files of the user's to save."""
        self._input.close()
        if isinstance(self._job, RunJob) and self._job.is_real:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(GRACE_SECONDS)
