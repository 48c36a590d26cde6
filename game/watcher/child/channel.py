"""A student's process, as our code inside it sees it: its limits, and the way back to us."""

import os
import pickle
import threading
from collections.abc import Callable
from pathlib import Path
from time import sleep
from typing import NoReturn

from game.watcher.process.confinement import is_over_memory
from solvers.time_limit import TICK, Overrun, TimeLimit


class Channel:
    """Each message is a file in a folder that both processes know."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._spare_memory = bytearray(30_000_000)  # for a message, if they use all the rest
        self._message_lock = threading.RLock()
        self._limit: tuple[TimeLimit, Callable[[Overrun], object]] | None = None
        self._is_asking = False
        self._exit, self._dumps = os._exit, pickle.dumps  # before their code can replace them
        threading.Thread(target=self._watch_the_clock, daemon=True).start()

    def _watch_the_clock(self) -> None:
        while True:
            sleep(TICK)
            (self.folder / "pulse").touch()
            if (limit := self._limit) and not self._is_asking:
                why = Overrun.MEMORY if is_over_memory() else limit[0].tick()
                if why:
                    self._limit = None
                    limit[1](why)

    def allow(self, seconds: float, then: Callable[[Overrun], object]) -> None:
        """`then` is told how the limit was passed. It is called on another thread."""
        self._limit = TimeLimit(seconds), then

    def lift_the_limit(self) -> None:
        self._limit = None

    def tell(self, name: str, value: object) -> None:
        with self._message_lock:
            self._spare_memory.clear()
            (self.folder / "part").write_bytes(self._dumps(value))
            (self.folder / "part").replace(self.folder / f"{name}.message")

    def end(self, name: str, value: object) -> NoReturn:
        """No `except:` of the student's can catch this."""
        with self._message_lock:
            self.tell(name, value)
            self._exit(0)

    def ask(self, prompt: str) -> str:
        """A line of standard input. The wait for it is not charged to their code."""
        self._is_asking, answer = True, self.folder / "answer"
        (self.folder / "asking").write_bytes(prompt.encode("utf-8", "replace"))
        (self.folder / "asking").replace(self.folder / "question")
        while not answer.exists():
            sleep(0.002)
        line = answer.read_bytes().decode()
        answer.unlink()
        self._is_asking = False
        return line
