"""The code with which Oopy starts a child process, sends it one task, and reads its replies."""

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
    RunEnded,
    RunJob,
    RunPreview,
    Stopped,
)
from solvers.pauses import allow_pause

Ask = Callable[[str], str]  # takes a prompt; returns a line, or "" at the end of the input

# A child enforces its own time limit, but cannot do so during a long call into C code. So the
# parent ends a child that has sent nothing for this many seconds.
SILENT_SECONDS, SILENT_SECONDS_FOR_AN_EDIT = 30.0, 5.0
POLL_SECONDS = 0.002
KILLED = -9  # the exit status after SIGKILL, which the system sends when it is low on memory


def start_job(
    job: Job, ask: Ask = lambda prompt: ""
) -> "contextlib.closing[Generator[Reply, None, None]]":
    """Start a child process for `job`, and return its replies, for use in a `with` statement.

    The last reply is always RunEnded, Finished, Stopped or Crashed. Leaving the `with` statement
    ends the process.
    """
    return contextlib.closing(_run_job(job, ask))


def run_program(
    job: RunJob,
    ask: Ask = lambda prompt: "",
    on_preview: Callable[[ProgramRun], object] = lambda run: None,
) -> ProgramRun:
    """Run `job` in a child process, and return the finished run.

    `on_preview` is called with the start of the recording, if the job sends a preview.
    """
    run = ProgramRun(job.target.title)
    with start_job(job, ask) as replies:
        # Read to the end, because Python may still be writing the program's files.
        for reply in replies:
            match reply:
                case RunPreview():
                    on_preview(reply.run)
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
            _make_command(folder),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=_make_environment(job),
            start_new_session=True,  # so that any processes that the child starts end with it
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
                yield _explain_ending(process)
        finally:
            child.ask_to_end()


def _make_command(folder: str) -> list[str]:
    script = [] if getattr(sys, "frozen", False) else ["-P", own_modules.__file__]
    return [sys.executable, *script, str(Path(folder).resolve())]


def _make_environment(job: Job) -> dict[str, str]:
    # numpy reserves about 30 MB for each thread, and starts one thread for each CPU core. With many
    # cores, that would exceed the memory limit.
    defaults = {"PYTHONHASHSEED": str(job.program.seed), "OPENBLAS_NUM_THREADS": "1"}
    return {**defaults, **os.environ, "OOPY_CHILD": "1"}


def _explain_ending(process: "subprocess.Popen[bytes]") -> Stopped:
    """Return a Stopped reply for a process that died or hung without sending a last reply."""
    with contextlib.suppress(subprocess.TimeoutExpired):
        if process.wait(GRACE_SECONDS) == KILLED:
            error = Error("", "the system ended its process", 0, None, is_ours=True)
            return Stopped(error, is_by_the_system=True)
        return Stopped(Error("", "it crashes Python itself", 0, None))
    return Stopped(Error("", "it is stopped inside one long call to C code", 0, None, is_ours=True))


class _Child:
    """The parent's connection to one child process."""

    def __init__(self, process: "subprocess.Popen[bytes]", job: Job) -> None:
        self._process, self._job = process, job
        self._input = cast(io.RawIOBase, process.stdin)
        self._inbox = SimpleQueue[bytes]()
        self.has_started = self.has_ended = False
        # The thread gets its own file descriptor, so that closing the pipe never waits for a read.
        output = io.FileIO(os.dup(cast(io.RawIOBase, process.stdout).fileno()))
        threading.Thread(target=self._listen, args=(output,), daemon=True).start()

    def _listen(self, output: io.RawIOBase) -> None:
        with output:
            while data := messages.read_packed(output):
                self._inbox.put(data)
        self._inbox.put(b"")

    def _send(self, message: Job | Answer) -> None:
        # If the child has ended, `exchange` notices that its replies stop.
        with contextlib.suppress(OSError):
            messages.write(self._input, message)

    def exchange(self, ask: Ask) -> Iterator[Reply]:
        """Send the job, and yield the child's replies. Answer its questions by calling `ask`."""
        for data in self._read_messages():
            reply = messages.unpack(data)
            if not self.has_started:  # the child's first message shows that it is ready to read
                self.has_started = True
                self._send(self._job)
            if isinstance(reply, Question):
                self._send(Answer(ask(reply.prompt)))
            elif not isinstance(reply, Heartbeat) and not self.has_ended:
                self.has_ended = isinstance(reply, RunEnded | Finished | Stopped | Crashed)
                yield reply
                if isinstance(reply, Proposed):
                    self._send(Answer(ask("")))

    def _read_messages(self) -> Iterator[bytes]:
        """Yield each message's bytes, until the child ends or has been silent for too long."""
        is_for_edits = isinstance(self._job, ProposalJob)
        last_message_time = time.monotonic()
        while True:
            allow_pause()
            try:
                data = self._inbox.get(timeout=POLL_SECONDS)
            except Empty:
                max_silence = SILENT_SECONDS
                # The child has ended, but a process that it started keeps the pipe open.
                if self._process.poll() is not None:
                    max_silence = GRACE_SECONDS
                elif is_for_edits and self.has_started:
                    max_silence = SILENT_SECONDS_FOR_AN_EDIT
                if time.monotonic() - last_message_time > max_silence:
                    return
                continue
            if not data:
                return
            yield data
            last_message_time = time.monotonic()

    def ask_to_end(self) -> None:
        """Close the child's input, which interrupts the program as Ctrl+C would.

        If the program uses the user's real files, wait briefly so that it can save them.
        """
        self._input.close()
        if isinstance(self._job, RunJob) and self._job.is_real:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(GRACE_SECONDS)
