"""The limits on a student's process: it ends when Oopy ends, and it may use 1 GB of memory.

On Unix, the process limits itself. On Windows, the parent puts it in a *job object*, a Windows
feature that enforces both limits.
"""

import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

MAX_MEMORY = 1 << 30  # the most memory that a student's program may use: 1 GB, in bytes
GRACE_SECONDS = 0.5  # the time that an interrupted program gets to save its files

if sys.platform == "win32":
    import _winapi
    import ctypes
    import struct

    LIMITS_CLASS, MEMORY_AND_KILL_ON_CLOSE = 9, 0x200 | 0x2000
    LIMITS_LAYOUT = "qqINNINII0q6QNNNN"  # the C struct JOBOBJECT_EXTENDED_LIMIT_INFORMATION

    def confine(process: "subprocess.Popen[bytes]") -> contextlib.ExitStack:
        """Limit `process` with a Windows job object, and return a context manager.

        When that context manager exits, `process` and its children are ended.
        """
        kernel: Any = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        fields = 0, 0, MEMORY_AND_KILL_ON_CLOSE, *[0] * 13, MAX_MEMORY, 0, 0
        limits = struct.pack(LIMITS_LAYOUT, *fields)
        kernel.SetInformationJobObject(job, LIMITS_CLASS, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(vars(process)["_handle"]))
        ending = contextlib.ExitStack()
        ending.callback(_winapi.CloseHandle, job.value or 0)
        return ending

    def confine_self(parent_pipe: int, reply_pipe: int, folder: Path) -> None:
        """Do nothing: on Windows, the parent's job object already limits this process."""

    def is_over_memory() -> bool:
        return False

else:
    import resource
    import select
    import shutil
    import time

    def confine(process: "subprocess.Popen[bytes]") -> contextlib.ExitStack:
        """Return a context manager that ends `process` and its children on exit."""
        ending = contextlib.ExitStack()
        ending.enter_context(contextlib.suppress(OSError))
        ending.callback(os.killpg, process.pid, signal.SIGKILL)
        return ending

    def confine_self(parent_pipe: int, reply_pipe: int, folder: Path) -> None:
        """Limit this process's memory, and make sure that the process ends when its parent does.

        A helper process waits for `parent_pipe` to close, which always happens when the parent
        ends. The helper then kills this process, and removes its temporary `folder`.
        """
        # The helper is a process, because a thread cannot run during a long call into C code.
        if os.fork() == 0:
            os.close(reply_pipe)
            hang_up = select.poll()
            hang_up.register(parent_pipe, select.POLLHUP)
            hang_up.poll()
            time.sleep(GRACE_SECONDS)
            group = os.getpgid(0)
            os.setsid()
            with contextlib.suppress(OSError):
                os.killpg(group, signal.SIGKILL)
            shutil.rmtree(folder, ignore_errors=True)
            os._exit(0)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # this fails if a lower limit is already set
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))

    def is_over_memory() -> bool:
        """Return whether this process has exceeded the memory limit on macOS.

        macOS does not enforce the limit, so it must be checked while the program runs.
        """
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return sys.platform == "darwin" and peak > MAX_MEMORY
