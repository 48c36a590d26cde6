"""What keeps a student's process from harming the machine: it ends with us, and has 1 GB.

Unix lets a process limit itself. On Windows we put it in a *job object*, which does both.
"""

import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

MEMORY = 1 << 30
GRACE_SECONDS = 0.5  # for a program that is given up to save its files

if sys.platform == "win32":
    import _winapi
    import ctypes
    import struct

    LIMITS_CLASS, MEMORY_AND_KILL_ON_CLOSE = 9, 0x200 | 0x2000
    LIMITS_LAYOUT = "qqINNINII0q6QNNNN"  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION

    def confine(process: "subprocess.Popen[bytes]") -> contextlib.ExitStack:
        """Closing the result ends the process, and all that it started."""
        kernel: Any = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        fields = 0, 0, MEMORY_AND_KILL_ON_CLOSE, *[0] * 13, MEMORY, 0, 0
        limits = struct.pack(LIMITS_LAYOUT, *fields)
        kernel.SetInformationJobObject(job, LIMITS_CLASS, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(vars(process)["_handle"]))
        ending = contextlib.ExitStack()
        ending.callback(_winapi.CloseHandle, job.value or 0)
        return ending

    def confine_self(parent_pipe: int, reply_pipe: int, folder: Path) -> None:
        """The job object has done it."""

    def is_over_memory() -> bool:
        return False

else:
    import resource
    import select
    import shutil
    import time

    def confine(process: "subprocess.Popen[bytes]") -> contextlib.ExitStack:
        """Closing the result ends the process, and all that it started."""
        ending = contextlib.ExitStack()
        ending.enter_context(contextlib.suppress(OSError))
        ending.callback(os.killpg, process.pid, signal.SIGKILL)
        return ending

    def confine_self(parent_pipe: int, reply_pipe: int, folder: Path) -> None:
        """`parent_pipe` is a pipe that closes when we end, however that happens.

        The process is then ended, and its temporary `folder` removed.
        """
        if os.fork() == 0:  # a thread could not run during a long call into C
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
        with contextlib.suppress(ValueError, OSError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))

    def is_over_memory() -> bool:
        """macOS does not enforce the limit, so it is looked at as the program runs."""
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return sys.platform == "darwin" and peak > MEMORY
