"""The standard input and output of the student's program."""

import io
import sys
from collections.abc import Callable
from typing import Any, BinaryIO, cast

# Limits, in characters.
MAX_PRINTED = 2_000_000
MAX_CAPTURED = 20_000
MAX_PROMPT = 200


class OutputStream(io.RawIOBase):
    """A stream that passes written text to `on_write`, up to MAX_PRINTED characters in total."""

    def __init__(self, on_write: Callable[[str], object]) -> None:
        self._on_write, self._characters_left = on_write, MAX_PRINTED
        # The text after the last newline. If the program calls `input`, this text is its prompt.
        self.unfinished_line = ""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        text = bytes(data).decode("utf-8", "replace")
        self.unfinished_line = (self.unfinished_line + text).rpartition("\n")[2][:MAX_PROMPT]
        self._on_write(text[: self._characters_left])
        self._characters_left = max(0, self._characters_left - len(text))
        return len(data)


class InputStream(io.RawIOBase):
    """A stream that gets its text from `next_line`, which returns "" at the end of the input."""

    def __init__(self, next_line: Callable[[], str]) -> None:
        self._next_line, self._unread = next_line, b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        """Return 2, not 0. With 0, `input` on Windows would read the console, not this stream."""
        return 2

    def readinto(self, buffer: Any) -> int:
        data = self._unread or self._next_line().encode("utf-8", "replace")
        size = min(len(buffer), len(data))
        buffer[:size], self._unread = data[:size], data[size:]
        return size


def print_to(output: OutputStream) -> None:
    """Send `sys.stdout` and `sys.stderr` to `output`."""
    for name in ("stdout", "stderr"):
        stream = io.TextIOWrapper(
            cast(BinaryIO, output), "utf-8", "replace", newline="\n", write_through=True
        )
        vars(sys).update(dict.fromkeys((name, f"__{name}__"), stream))


def read_from(next_line: Callable[[], str]) -> None:
    """Make `sys.stdin` get its lines by calling `next_line`."""
    stream = io.TextIOWrapper(io.BufferedReader(InputStream(next_line)), "utf-8")
    vars(sys).update(stdin=stream, __stdin__=stream)


class CapturedOutput:
    """A reader of what is printed while a test has replaced `sys.stdout` with a memory stream."""

    def __init__(self) -> None:
        self._stream: object = None
        self._done = 0  # how many characters of the stream have been read

    def read_new(self) -> str:
        """Return the text that was printed to the memory stream since the last call."""
        stream: Any = sys.stdout
        if stream is not self._stream:
            self._stream, self._done = stream, 0
        # pytest's `capsys` fixture uses a text wrapper around a BytesIO.
        memory: Any = stream.buffer if isinstance(stream, io.TextIOWrapper) else stream
        text = ""
        # Call the base class's methods, so that no method of a student's subclass runs.
        kind: Any = io.StringIO if isinstance(memory, io.StringIO) else io.BytesIO
        if isinstance(memory, kind) and not memory.closed and kind.tell(memory) < MAX_CAPTURED:
            value = kind.getvalue(memory)
            text = value.decode("utf-8", "replace") if isinstance(value, bytes) else value
        new, self._done = text[self._done :], len(text)
        return new
