"""Hiding the messages that system libraries print while a device is opened."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def hide_system_errors() -> Iterator[None]:
    """Discard everything that is written to standard error inside a `with` block, on Linux.

    With no sound card or no display, the ALSA and Wayland libraries print errors there.
    """
    if sys.platform != "linux" or sys.stderr is None:
        yield
        return
    original = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
