"""A student's process, as our code inside it sees it: its limits, and the way back to Oopy."""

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
    """It takes over the process's standard input and output, which are pipes to the parent."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder  # a temporary one, for this process alone
        self._input = io.FileIO(os.dup(0), closefd=False)
        self._output = io.FileIO(os.dup(1), "w", closefd=False)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        confine_self(self._input.fileno(), self._output.fileno(), folder)
        self._spare_memory = bytes(30_000_000)  # for the last reply, if they use all the rest
        self._lock, self._arrivals = _thread.RLock(), SimpleQueue[bytes]()
        self._limit: tuple[TimeLimit, Callable[[Overrun], object]] | None = None
        self._is_waiting = False
        self.exit_at_once: Callable[[int], NoReturn] = os._exit  # before that is replaced
        self.process_id = os.getpid()
        # These threads are unknown to `threading`, so the program neither sees nor waits for them.
        _thread.start_new_thread(self._watch_the_clock, ())
        _thread.start_new_thread(self._listen, ())
        self.send(Heartbeat())

    def _watch_the_clock(self) -> None:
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
        while data := messages.read_packed(self._input):
            self._arrivals.put(data)
        self.interrupt()

    def allow(self, seconds: float, then: Callable[[Overrun], object]) -> None:
        """`then` is told how the limit was passed. It is called on another thread."""
        self._limit = TimeLimit(seconds), then

    def lift_the_limit(self) -> None:
        self._limit = None

    def free_spare_memory(self) -> None:
        self._spare_memory = b""

    def send(self, reply: Reply) -> None:
        with self._lock, contextlib.suppress(OSError):  # the parent has gone
            messages.write(self._output, reply)

    def receive(self) -> Any:
        if not (data := self._arrivals.get()):
            raise KeyboardInterrupt
        return messages.unpack(data)

    def ask(self, reply: Question | Proposed) -> str:
        """Wait for the parent's answer. The wait is not charged to their code."""
        self._is_waiting = True
        self.send(reply)
        text: str = self.receive().text
        self._is_waiting = False
        return text

    def end(self, reply: Reply) -> NoReturn:
        """Send a last reply, and end the process. No `except:` of the student's can catch this."""
        with self._lock:
            self.send(reply)
            self.exit_at_once(0)

    def interrupt(self) -> NoReturn:
        """End the program as Ctrl+C would. If it carries on, its open files are still written."""
        _thread.interrupt_main()
        self._arrivals.put(b"")  # it may be waiting for input
        sleep(GRACE_SECONDS / 2)
        for thing in gc.get_objects():
            if type(thing) in BUFFERED_FILES:
                with contextlib.suppress(OSError, ValueError):
                    thing.flush()
        self.exit_at_once(1)
