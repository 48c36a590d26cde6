"""Edited code is code that nobody has read, so it may change nothing outside its scratch folder.

This guards against accidents, such as an edit to a program that deletes files. It is no sandbox.
"""

import os
import sys
from pathlib import Path
from typing import Any

REFUSED = (
    "subprocess.",
    "socket.",
    "os.system",
    "os.exec",
    "os.spawn",
    "os.posix_spawn",
    "os.kill",
    "os.fork",
    "os.startfile",
)
CHANGES_PATHS = (
    "os.remove",
    "os.rename",
    "os.rmdir",
    "os.mkdir",
    "os.truncate",
    "os.chmod",
    "os.link",
    "os.symlink",
    "shutil.",
    "sqlite3.connect",
)
WRITING = os.O_WRONLY | os.O_RDWR


def stay_in_this_folder(scratch: Path) -> None:
    """Its parent holds our own messages, so that may be written too."""
    allowed = scratch.resolve().parent

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            paths = arguments[:1] if arguments[2] & WRITING else ()
        elif event.startswith(CHANGES_PATHS):
            paths = arguments
        elif event.startswith(REFUSED):
            raise PermissionError(f"{event} is not allowed in an experiment")
        else:
            return
        for path in paths:
            if isinstance(path, str | bytes | os.PathLike):
                place = Path(os.fsdecode(path)).resolve()
                if not place.is_relative_to(allowed):
                    raise PermissionError(f"{place} is outside the scratch folder")

    sys.addaudithook(check)
