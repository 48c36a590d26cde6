"""The child process's connection to its parent, and its limits on time and memory."""

import _thread
import contextlib
import gc
import io
import os
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from time import sleep
from typing import Any, NoReturn

from game.watcher.process import messages
from game.watcher.process.confinement import GRACE_SECONDS, confine_self, is_over_memory
from game.watcher.process.messages import Heartbeat, Proposed, Question, Reply
from solvers.time_limit import TICK, Overrun, TimeLimit

BUFFERED_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)


class Channel:
    """The child's end of the pipes to the parent. It also enforces the time limit.

    The pipes arrive as standard input and output. They are moved to other file descriptors, so that
    the student's code cannot disturb them.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder  # a temporary folder that only this process uses
        self._input = io.FileIO(os.dup(0), closefd=False)
        self._output = io.FileIO(os.dup(1), "w", closefd=False)
        devnull = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(devnull, descriptor)
        confine_self(self._input.fileno(), self._output.fileno(), folder)
        # This memory is freed if the student's code uses all the rest, so that the child can still
        # send a reply.
        self._spare_memory = bytes(30_000_000)
        self._lock, self._inbox = _thread.RLock(), SimpleQueue[bytes]()
        self._limit: tuple[TimeLimit, Callable[[Overrun], object]] | None = None
        self._is_waiting = False
        # Keep the real `os._exit`, because Oopy replaces it before the student's code runs.
        self.exit_at_once: Callable[[int], NoReturn] = os._exit
        self.process_id = os.getpid()
        # `threading` does not know these threads, so the student's program does not see them, and
        # does not wait for them.
        _thread.start_new_thread(self._watch_the_clock, ())
        _thread.start_new_thread(self._listen, ())
        self.send(Heartbeat())

    def _watch_the_clock(self) -> None:
        """Tell the parent regularly that this process is running, and check the limits."""
        while True:
            sleep(TICK)
            with contextlib.suppress(MemoryError):
                self.send(Heartbeat())
                if (limit := self._limit) and not self._is_waiting:
                    why = Overrun.MEMORY if is_over_memory() else limit[0].tick()
                    if why:
                        self._limit = None
                        self.free_spare_memory()
                        limit[1](why)

    def _listen(self) -> None:
        """Queue the parent's messages. Interrupt the program when the parent closes the pipe."""
        while data := messages.read_packed(self._input):
            self._inbox.put(data)
        self.interrupt()

    def set_time_limit(self, seconds: float, on_overrun: Callable[[Overrun], object]) -> None:
        """Start a new time limit. If it is exceeded, call `on_overrun` on another thread."""
        self._limit = TimeLimit(seconds), on_overrun

    def clear_time_limit(self) -> None:
        self._limit = None

    def free_spare_memory(self) -> None:
        self._spare_memory = b""

    def send(self, reply: Reply) -> None:
        # Writing fails if the parent has already ended.
        with self._lock, contextlib.suppress(OSError):
            messages.write(self._output, reply)

    def receive(self) -> Any:
        if not (data := self._inbox.get()):
            raise KeyboardInterrupt
        return messages.unpack(data)

    def ask(self, reply: Question | Proposed) -> str:
        """Send `reply`, and return the parent's answer. The time limit is not checked meanwhile."""
        self._is_waiting = True
        self.send(reply)
        text: str = self.receive().text
        self._is_waiting = False
        return text

    def end(self, reply: Reply) -> NoReturn:
        """Send a last reply, and end the process. The student's `except:` cannot prevent this."""
        with self._lock:
            self.send(reply)
            self.exit_at_once(0)

    def interrupt(self) -> NoReturn:
        """Interrupt the program as Ctrl+C would. If it continues, flush its open files and exit."""
        _thread.interrupt_main()
        self._inbox.put(b"")  # wake the program, if it is waiting for input
        sleep(GRACE_SECONDS / 2)
        for thing in gc.get_objects():
            if type(thing) in BUFFERED_FILES:
                with contextlib.suppress(OSError, ValueError):
                    thing.flush()
        self.exit_at_once(1)
