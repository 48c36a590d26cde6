"""The surroundings of a student's code: its files, imports, input and random numbers."""

import io
import linecache
import os
import random
import shutil
import site
import sys
import sysconfig
import tempfile
import threading
import tokenize
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from itertools import count, islice
from pathlib import Path
from time import sleep
from types import FrameType
from typing import Any, NoReturn

from game.engine.model.words import printable
from game.own_modules import PACKAGES, ROOT
from game.watcher.child import stand_ins
from game.watcher.child.channel import Channel
from game.watcher.child.evaluation import RecursionLimit
from game.watcher.child.guard import guard_real_files, keep_originals
from game.watcher.child.imports import after_import, prepare_imports
from game.watcher.child.redirection import Redirection
from game.watcher.child.scratch import Scratch
from game.watcher.child.streams import Printing, print_to, read_from
from game.watcher.model.program import Program
from game.watcher.model.recording import Error
from game.watcher.model.source import Source
from game.watcher.process.messages import Stopped
from solvers.time_limit import Overrun

DEEPEST_LOOKED_AT = 100_000  # calls of a traceback
DATA_FILES, LARGEST_DATA_FILE = 100, 1_000_000  # bytes
LOOKS, SECONDS_BETWEEN_LOOKS = 12, 0.02  # at the stack of a program that is being stopped
LACKS_SOMETHING = ("ModuleNotFoundError", "TclError")  # a library, or a display


class Workspace:
    """It is set up once, before any of the student's code runs in this process."""

    def __init__(self, program: Program, channel: Channel, folder: Path) -> None:
        self.program, self.channel, self._folder = program, channel, folder
        self.path = program.source.path  # of the file, as its own code sees it
        self.scratch: Scratch | None = None
        self.refusal = ""  # the latest thing that it was not allowed to do
        self.recursion = RecursionLimit()
        self._sources: dict[str, Source | None] = {self.path: program.source}
        self._home = Path(self.path).absolute().parent
        self._is_out_of_input = False
        self._seeds = count(program.seed)
        self._foreign = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib")]
        self._foreign += [ROOT / package for package in PACKAGES]

    def use_real_files(self, originals: Scratch) -> None:
        keep_originals(originals)
        self._prepare(list(self.program.import_path) or [str(self._home)])

    def use_scratch_files(self) -> None:
        """The files are as they were before the recorded run, and nothing real can be changed."""
        program, originals = self.program, self.program.originals
        self.scratch = scratch = Scratch(
            self._folder / "files", originals.paths if originals else ()
        )
        if originals and originals.paths:
            shutil.copytree(originals.folder, scratch.root)
        for source in (*program.helpers, program.source):
            twin = self._write(scratch, source)
            self._sources[str(twin)] = source
        self.path = str(twin)
        working = self._home if program.shares_its_folder else Path.cwd()
        _copy_data_files(scratch, working)
        os.chdir(scratch.make_folder(working))
        (temporary := self._folder / "temp").mkdir()
        tempfile.tempdir = os.environ["TMPDIR"] = str(temporary)
        stand_ins.hide_windows()
        stand_ins.skip_shell_commands(self._refuse)
        self.redirection = Redirection(scratch, self._folder, self._refuse)
        self.redirection.install()
        guard_real_files(self._folder, self._refuse)
        others = [entry for entry in program.import_path if entry != str(self._home)]
        self._prepare([str(twin.parent), *others])

    def _write(self, scratch: Scratch, source: Source) -> Path:
        """Put a source in its file's twin, and a notebook's in a Python file beside that."""
        real = Path(source.path).absolute().with_suffix(".py")
        twin = scratch.take(real)
        encoding = tokenize.detect_encoding(io.BytesIO(source.text.encode()).readline)[0]
        twin.unlink(missing_ok=True)  # it may be read-only
        twin.write_bytes(source.text.encode(encoding, "backslashreplace"))
        return twin

    def _refuse(self, reason: str) -> None:
        self.refusal = reason

    def _prepare(self, import_path: list[str]) -> None:
        sys.dont_write_bytecode, sys.argv = True, [self.path]
        site.setquit()  # the single-file app starts without `exit` and `quit`
        stand_ins.skip_main_loops()
        if self.program.source.path.lower().endswith(".ipynb"):
            stand_ins.add_notebook_names()
        print_to(Printing(lambda line: None, lambda: None))
        self.replay_input()
        self._fix_random_numbers()
        prepare_imports(import_path, is_shared=self.program.shares_its_folder)

    def _fix_random_numbers(self) -> None:
        """A generator that is given no seed takes the next of ours."""
        usual = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            usual(generator, next(self._seeds) if a is None else a, version)

        random.Random.seed = seed  # type: ignore[method-assign, assignment]
        vars(random)["seed"] = vars(random)["_inst"].seed
        self.reseed(self.program.seed)
        after_import("numpy.random", lambda module: module.seed(self.program.seed))

    def reseed(self, seed: int) -> None:
        self._seeds = count(seed)
        random.seed()

    def replay_input(self) -> None:
        lines = iter(self.program.typed)
        self.read_from(lambda: next(lines, ""))

    def read_from(self, next_line: Callable[[], str]) -> None:
        def read() -> str:
            line = next_line()
            self._is_out_of_input = not line
            return line

        read_from(read)

    def source_of(self, path: str) -> Source | None:
        """The student's file that some code came from. It is None for any other file."""
        if path not in self._sources:
            file = Path(path).absolute()
            real = self.scratch.real_path(file) if self.scratch else file
            is_theirs = real.is_relative_to(self._home) and "site-packages" not in real.parts
            is_theirs = is_theirs and not any(real.is_relative_to(x) for x in self._foreign)
            text = "".join(linecache.getlines(path)) if is_theirs else ""
            self._sources[path] = Source(str(real), text) if text else None
        return self._sources[path]

    def describe(self, error: BaseException) -> Error:
        """An exception as plain data, at the last line of the student's that it passed."""
        self.channel.free_spare_memory()
        frames = islice(traceback.walk_tb(error.__traceback__), DEEPEST_LOOKED_AT)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        name, text = type(error).__name__, _summary_of(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 0))
        if isinstance(error, MemoryError):
            return self._stop_at(places, Overrun.MEMORY, 0)
        if isinstance(error, RecursionError):  # the last few calls may be helpers
            places = places[: len(places) // 2 + 1]
        is_ours = name in LACKS_SOMETHING
        if isinstance(error, EOFError) and self._is_out_of_input:
            name, text, is_ours = "", "it asks for input, and there is none", True
        elif self.refusal:
            name, text, is_ours = "", f"{self.refusal}, which only the recorded run may do", True
        return Error(name, text, *self._last_own_place(places), is_ours)

    def _last_own_place(self, places: list[tuple[str, int]]) -> tuple[int, Source | None]:
        for path, line in reversed(places):
            if source := self.source_of(path):
                return source.start_of(line or 0), source
        return 0, None

    def _stop_at(self, places: list[tuple[str, int]], why: Overrun, seconds: float) -> Error:
        text = f"it is stopped after {why.in_words(seconds)}"
        return Error("", text, *self._last_own_place(places), is_ours=True)

    def describe_stop(self, why: Overrun, seconds: float) -> Error:
        """Where the program is now. This is called on the thread that watches the clock."""
        places = [
            (frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno)
            for frame in _main_stack()
        ]
        return self._stop_at(places, why, seconds)

    def limit(self, seconds: float) -> None:
        """End the job if the student's code takes longer than this, from now."""

        def stop(why: Overrun) -> NoReturn:
            error = self.describe_stop(why, seconds)
            is_searching = why is Overrun.CPU and self._is_searching()
            self.channel.end(Stopped(error, is_searching))

        self.channel.allow(seconds, stop)

    def _is_searching(self) -> bool:
        """Whether the student's recursive calls are still beginning and ending."""
        stacks = set()
        for _ in range(LOOKS):
            own = [f for f in _main_stack() if self.source_of(f.f_code.co_filename)]
            calls = Counter(frame.f_code for frame in own)
            stacks.add(tuple(frame for frame in own if calls[frame.f_code] > 1))
            sleep(SECONDS_BETWEEN_LOOKS)
        return len(stacks) > 1


def _main_stack() -> list[FrameType]:
    """The outermost frame first."""
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    return [each for each, _ in traceback.walk_stack(frame)][::-1]


def _summary_of(error: BaseException) -> str:
    """Its kind and the first line of its message. For a misspelt attribute, the near name too."""
    try:
        message = str(error).strip().partition("\n")[0].removesuffix(":")
    except Exception:
        message = ""
    text = printable(f"{type(error).__name__}: {message}"[:200].removesuffix(": "))
    if isinstance(error, AttributeError) and error.name:
        names = {name.lower(): name for name in dir(type(error.obj))}
        for near in get_close_matches(error.name.lower(), names, 1, 0.85):
            text += f". There is {names[near]}: is one of them misspelt?"
    return text


def _copy_data_files(scratch: Scratch, folder: Path) -> None:
    """For a library that opens files in C, and so is not redirected."""
    with suppress(OSError):
        data = (path for path in folder.iterdir() if path.suffix not in (".py", ".ipynb"))
        for path in islice(data, DATA_FILES):
            if path.is_file() and path.stat().st_size < LARGEST_DATA_FILE:
                scratch.take(path)
