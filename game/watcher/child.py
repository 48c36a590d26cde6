"""The process in which a student's function runs.

It is started twice, for the survey and for the film, so that each run has fresh globals.
"""

import inspect
import io
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any, BinaryIO, NoReturn, cast

from game.engine.model.words import Remark, count, printable
from game.watcher.confinement import confine_self, is_over_memory
from game.watcher.loading import CallToRun, described, line_of, load
from game.watcher.model import referee
from game.watcher.model.calls import Function
from game.watcher.model.choice import VariableChoice, extent
from game.watcher.model.film import Ending, Film, Finding
from game.watcher.model.readings import LONGEST_SIDE, Grid
from game.watcher.model.variables import callers
from game.watcher.request import DONE, Request
from game.watcher.survey import Survey
from game.watcher.tracer import Tracer
from solvers.time_limit import TICK, TimeLimit
from solvers.trials import shown

SURVEY_SHARE = 0.3  # of the patience
MOST_PRINTED, LONGEST_PRINTED = 20_000, 200
RUNAWAY_DEPTH = 5_000  # calls, where the student has raised Python's own limit
SPARE_DEPTH = 60  # for our own calls, on top of the student's


class Printing(io.RawIOBase):
    """Keeps each line with the number of steps that had been taken."""

    def __init__(self, steps: Callable[[], int]) -> None:
        self.lines: list[tuple[int, str]] = []
        self._steps, self._begun = steps, ""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = bytes(data).decode("utf-8", "replace")
        if len(self.lines) < MOST_PRINTED:
            *whole, rest = (self._begun + text).split("\n")
            self._begun = rest[:LONGEST_PRINTED]
            self.lines += [(self._steps(), printable(line[:LONGEST_PRINTED])) for line in whole]
        return len(data)


class Child:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.request = Request(*pickle.loads((folder / "request").read_bytes()))
        self.film = Film()
        self.tracer: Tracer | None = None
        self._file, self._first_line = self.request.file, 0
        self._spare_memory = bytearray(30_000_000)  # for the report, if they use all the rest
        self._saving = threading.RLock()
        self.printing = Printing(lambda: len(self.tracer.follower.entries) if self.tracer else 0)
        sys.stdout = sys.stderr = io.TextIOWrapper(
            cast(BinaryIO, self.printing), "utf-8", "replace", newline="\n", write_through=True
        )
        self._limit: tuple[TimeLimit, Callable[[str], object]] | None = None
        threading.Thread(target=self._watch_the_clock, daemon=True).start()

    def _watch_the_clock(self) -> None:
        while True:
            time.sleep(TICK)
            (self.folder / "pulse").touch()
            if self._limit:
                limit, then = self._limit
                if why := "using more than 1 GB of memory" if is_over_memory() else limit.tick():
                    then(why)

    def _allow(self, seconds: float, then: Callable[[str], object]) -> None:
        """`then` is told how the limit was passed."""
        self._limit = TimeLimit(seconds), then

    def _save(self, name: str, value: object) -> None:
        with self._saving:
            (self.folder / "part").write_bytes(pickle.dumps(value))
            (self.folder / "part").replace(self.folder / name)

    def _end(self, name: str, value: object) -> NoReturn:
        """No `except:` of the student's can catch this."""
        self._save(name, value)
        os._exit(DONE)

    def _load(self) -> CallToRun:
        def still_loading(why: str) -> None:
            late = f"{Path(self._file).name} was still loading after {why}"
            self._end("film", replace(self.film, failure=late))

        self._allow(self.request.patience, still_loading)
        try:
            to_run = load(self.request)
        except ValueError as error:
            self._end("film", replace(self.film, failure=str(error)))
        self._limit = None
        code = getattr(inspect.unwrap(to_run.function), "__code__", None)
        self._file, self._first_line = (code.co_filename, code.co_firstlineno) if code else ("", 0)
        self.film.functions = [Function.of(code)] if code else []
        self.film.title, self.film.puzzle = to_run.title, to_run.puzzle(self.request.as_course)
        return to_run

    def _call(self, to_run: CallToRun, trace: Any) -> Any:
        sys.setrecursionlimit(sys.getrecursionlimit() + SPARE_DEPTH)
        sys.settrace(trace)
        try:
            return to_run.function(*to_run.arguments, **to_run.keywords)
        finally:
            sys.settrace(None)

    def survey(self) -> None:
        to_run = self._load()

        def conclude(*, finished: bool = False, only_if_sure: bool = False) -> None:
            choice = survey.choice(self.film.puzzle)
            if not only_if_sure or (choice and choice.growing):
                self._end("choice", (choice, finished and not survey.could_recurse))

        survey = Survey(self._file, lambda: conclude(only_if_sure=True))
        self._save("film", self._so_far())  # in case this process has to be ended from outside
        self._allow(self.request.patience * SURVEY_SHARE, lambda why: conclude())
        try:
            self._call(to_run, survey.trace)
        except BaseException:
            self._spare_memory.clear()
            conclude()
        conclude(finished=True)

    def record(self) -> None:
        to_run, film = self._load(), self.film
        choice, never_recurses = pickle.loads((self.folder / "choice").read_bytes())
        if choice:
            self.tracer = Tracer(choice, film.puzzle, self.request.steps, self._run_on)
        film.caveat = _why_no_steps(choice)
        self._allow(self.request.patience, self._out_of_time)
        try:
            answer = self._call(to_run, self.tracer.trace if self.tracer else None)
        except BaseException as error:
            self._limit = None
            self._end("film", self._raised(error))
        self._limit = None
        film = self._so_far(Ending.RETURNED)
        film.result = shown(answer, 100_000)
        referee.judge(film, answer, self._doubts(), self._first_line)
        if never_recurses and choice is None:
            text = "No function called itself. Backtracking places a move, recurses, and undoes."
            film.findings.append(Finding("no recursion", text, self._first_line, 0))
        self._end("film", film)

    def _run_on(self) -> None:
        """Tracing has ended, and only from here is the time the student's own."""
        self._save("film", self._so_far())
        self._allow(self.request.patience, self._out_of_time)

    def _out_of_time(self, why: str) -> None:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        theirs = [f for f in (frame, *callers(frame)) if f.f_code.co_filename == self._file]
        if self.tracer and not self.tracer.stopped and "CPU" in why and len(theirs) < RUNAWAY_DEPTH:
            self.tracer.stopped = True
            self._run_on()
            return
        line = theirs[len(theirs) // RUNAWAY_DEPTH].f_lineno if theirs else self._first_line
        kind = "did not return"
        text = f"It was stopped after {why}, at line {line}. Look for a loop that never ends."
        if len(theirs) >= RUNAWAY_DEPTH:
            kind, text = _runaway(theirs)
        film = self._so_far()
        film.verdict, film.is_right = Remark("It did not return.", text), False
        film.findings = [Finding(kind, text, line, len(film.entries))]
        self._end("film", film)

    def _doubts(self) -> list[Finding]:
        tracer = self.tracer
        found = (tracer.shared_rows, tracer.damage, tracer.left_behind) if tracer else ()
        return [finding for finding in found if finding]

    def _raised(self, error: BaseException) -> Film:
        self._spare_memory.clear()
        film = self._so_far(Ending.RAISED)
        if isinstance(error, SystemExit) and not error.code:
            film.verdict = Remark("It called sys.exit.", "So there is no answer to judge.")
            return film
        text = printable(described(error, self._file))
        film.verdict, film.is_right = Remark("It raised an error.", text), False
        raised = Finding("exception", text, line_of(error, self._file), len(film.entries))
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        codes = [frame.f_code for frame in frames if frame.f_code.co_filename == self._file]
        if isinstance(error, RecursionError) or len(codes) >= RUNAWAY_DEPTH:
            kind, text = _runaway([frame for frame in frames if frame.f_code in codes[-1:]])
            raised = raised._replace(
                kind=kind, text=f"{text} {raised.text}", line=frames[len(frames) // 2].f_lineno
            )
        film.functions += [Function.of(code) for code in codes[-1:] if code.co_name[0] != "<"]
        film.findings = [*referee.causes(film, self._doubts()), raised]
        return film

    def _so_far(self, ending: Ending = Ending.STOPPED) -> Film:
        film, tracer = replace(self.film, findings=[], ending=ending), self.tracer
        film.functions = [*film.functions, *(tracer.functions.values() if tracer else ())]
        film.verdict = Remark(
            "It did not return.", "It was stopped in a call that never came back."
        )
        film.size = (film.puzzle.rows, film.puzzle.cols) if film.puzzle else (0, 0)
        if tracer and tracer.choice.followed:
            if ending is not Ending.STOPPED:
                tracer.follower.place()
            film.entries = tracer.follower.entries[: self.request.steps]
            film.followed, film.givens = str(tracer.choice.followed.variable), tracer.choice.givens
            cells = [cell for entry in film.entries for cell in entry.step.move.cells]
            grid = tracer.choice.size
            if not film.puzzle or (
                grid != (0, 0) and isinstance(tracer.choice.followed.reading, Grid)
            ):
                film.size = extent([*cells, (grid[0] - 1, grid[1] - 1)])
            film.cut_short = tracer.stopped or ending is Ending.STOPPED
            if tracer.damage:
                film.caveat = f"The film ends here. {tracer.damage.text}"
            elif tracer.stopped:
                film.caveat = f"Only the first {count(len(film.entries), 'step')} were recorded."
        if max(film.size) > LONGEST_SIDE:
            film.entries, film.size = [], (0, 0)
            film.caveat = f"Its grid is past the limit of {LONGEST_SIDE} × {LONGEST_SIDE}."
        film.printed = [line for line in self.printing.lines[:] if line[0] <= len(film.entries)]
        return film


def _runaway(frames: list[FrameType]) -> tuple[str, str]:
    name = frames[0].f_code.co_name if frames else "it"
    text = f"{name}() was {len(frames):,} calls deep in itself. Is its base case ever reached?"
    return "runaway recursion", text


def _why_no_steps(choice: VariableChoice | None) -> str:
    if choice is None:
        return "There are no steps to show, since no function was seen to call itself."
    if choice.followed:
        return ""
    return (
        f"We cannot follow {choice.function[2]}(): none of its variables is a grid, or a "
        "collection of cells or rectangles, that fills up from call to call."
    )


def main() -> None:
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    confine_self(lifeline)
    child = Child(Path(sys.argv[1]))
    if sys.argv[2] == "survey":
        child.survey()
    else:
        child.record()
