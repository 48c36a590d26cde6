"""The student's standard input and output."""

import io
import sys
from collections.abc import Callable
from typing import Any, BinaryIO, cast

MOST_PRINTED, MOST_CAPTURED = 2_000_000, 20_000  # letters
LONGEST_PROMPT = 200


class Printing(io.RawIOBase):
    """Passes on what is written. Past the limit, it passes on empty text."""

    def __init__(self, on_write: Callable[[str], object]) -> None:
        self._on_write, self._letters_left = on_write, MOST_PRINTED
        self.begun = ""  # the line that has no end yet

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        text = bytes(data).decode("utf-8", "replace")
        self.begun = (self.begun + text).rpartition("\n")[2][:LONGEST_PROMPT]
        self._on_write(text[: self._letters_left])
        self._letters_left = max(0, self._letters_left - len(text))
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


class CapturedPrinting:
    """Reads what is printed while a test has put a stream in memory in place of `sys.stdout`."""

    def __init__(self) -> None:
        self._stream: object = None
        self._done = 0  # letters of it

    def read_new(self) -> str:
        stream: Any = sys.stdout
        if stream is not self._stream:
            self._stream, self._done = stream, 0
        # The stream of capsys is a wrapper round bytes.
        memory: Any = stream.buffer if isinstance(stream, io.TextIOWrapper) else stream
        text = ""
        # These are read by their base's own methods, which no subclass can change.
        kind: Any = io.StringIO if isinstance(memory, io.StringIO) else io.BytesIO
        if isinstance(memory, kind) and not memory.closed and kind.tell(memory) < MOST_CAPTURED:
            value = kind.getvalue(memory)
            text = value.decode("utf-8", "replace") if isinstance(value, bytes) else value
        new, self._done = text[self._done :], len(text)
        return new
