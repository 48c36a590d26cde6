"""The student's standard input and output."""

import io
import sys
from collections.abc import Callable
from typing import Any, BinaryIO, cast

from game.engine.model.words import printable

MOST_PRINTED, LONGEST_PRINTED = 20_000, 200


class Printing(io.RawIOBase):
    """Passes on each line. `on_write` hears of a part of one too."""

    def __init__(self, on_line: Callable[[str], object], on_write: Callable[[], object]) -> None:
        self._on_line, self._on_write = on_line, on_write
        self.begun, self._lines_left = "", MOST_PRINTED

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self._on_write()
        if self._lines_left > 0:
            *whole, rest = (self.begun + bytes(data).decode("utf-8", "replace")).split("\n")
            self.begun = rest[:LONGEST_PRINTED]
            for line in whole[: self._lines_left]:
                self._on_line(printable(line[:LONGEST_PRINTED]))
            self._lines_left -= len(whole)
        return len(data)


class Typing(io.RawIOBase):
    """Reads a line at a time from `next_line`, which gives "" at the end."""

    def __init__(self, next_line: Callable[[], str]) -> None:
        self._next_line, self._unread = next_line, b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        """Not 0, for then `input` on Windows would take it for a console, and not read from us."""
        return 2

    def readinto(self, buffer: Any) -> int:
        data = self._unread or self._next_line().encode("utf-8", "replace")
        size = min(len(buffer), len(data))
        buffer[:size], self._unread = data[:size], data[size:]
        return size


def print_to(printing: Printing) -> None:
    for name in ("stdout", "stderr"):
        stream = io.TextIOWrapper(
            cast(BinaryIO, printing), "utf-8", "replace", newline="\n", write_through=True
        )
        vars(sys).update(dict.fromkeys((name, f"__{name}__"), stream))


def read_from(next_line: Callable[[], str]) -> None:
    stream = io.TextIOWrapper(io.BufferedReader(Typing(next_line)), "utf-8")
    vars(sys).update(stdin=stream, __stdin__=stream)
