"""The process in which a student's function runs: `python -m game.watcher.child FOLDER RUN`.

It is started twice, for the survey and for the film, so that each run has fresh globals.
"""

import inspect
import io
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from game.engine.model.words import Remark, count, printable
from game.player.model.calls import Function
from game.watcher.loading import Errand, described, line_of, load
from game.watcher.model import referee
from game.watcher.model.choice import Choice, extent
from game.watcher.model.film import Ending, Film, Finding
from game.watcher.model.readings import LONGEST_SIDE, Grid
from game.watcher.model.variables import callers
from game.watcher.request import DONE, Request
from game.watcher.survey import Survey
from game.watcher.tracer import Tracer

SURVEY_SHARE = 0.3  # of the patience
MOST_PRINTED, LONGEST_PRINTED = 20_000, 200
SPARE_DEPTH = 60  # for our own calls, on top of the student's


class Printing(io.TextIOBase):
    """Keeps each line with the number of steps that had been taken."""

    def __init__(self, steps: Callable[[], int]) -> None:
        self.lines: list[tuple[int, str]] = []
        self._steps, self._begun = steps, ""

    def write(self, text: str) -> int:
        if len(self.lines) < MOST_PRINTED:
            *whole, rest = (self._begun + text).split("\n")
            self._begun = rest[:LONGEST_PRINTED]
            self.lines += [(self._steps(), printable(line[:LONGEST_PRINTED])) for line in whole]
        return len(text)


class Child:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.request: Request = pickle.loads((folder / "request").read_bytes())
        self.film = Film()
        self.tracer: Tracer | None = None
        self._file, self._first_line = self.request.file, 0
        self._saving = threading.RLock()
        self.printing = Printing(lambda: len(self.tracer.follower.entries) if self.tracer else 0)
        sys.stdout = sys.stderr = self.printing

    def _save(self, name: str, value: object) -> None:
        with self._saving:
            (self.folder / "part").write_bytes(pickle.dumps(value))
            (self.folder / "part").replace(self.folder / name)

    def _end(self, name: str, value: object) -> NoReturn:
        """No `except:` of the student's can catch this."""
        self._save(name, value)
        os._exit(DONE)

    def _load(self) -> Errand:
        def still_loading() -> None:
            late = f"{Path(self._file).name} was still loading after {self.request.patience:g} s"
            self._end("film", replace(self.film, failure=late))

        timer = _after(self.request.patience, still_loading)
        try:
            errand = load(self.request)
        except ValueError as error:
            self._end("film", replace(self.film, failure=str(error)))
        timer.cancel()
        code = getattr(inspect.unwrap(errand.function), "__code__", None)
        self._file, self._first_line = (code.co_filename, code.co_firstlineno) if code else ("", 0)
        self.film.functions = [Function.of(code)] if code else []
        self.film.title, self.film.puzzle = errand.title, errand.puzzle(self.request.as_course)
        return errand

    def _call(self, errand: Errand, trace: Any) -> Any:
        sys.setrecursionlimit(sys.getrecursionlimit() + SPARE_DEPTH)
        sys.settrace(trace)
        try:
            return errand.function(*errand.arguments, **errand.keywords)
        finally:
            sys.settrace(None)

    def survey(self) -> None:
        errand = self._load()

        def conclude(*, finished: bool = False, only_if_sure: bool = False) -> None:
            choice = survey.choice(self.film.puzzle)
            if not only_if_sure or (choice and choice.growing):
                self._end("choice", (choice, finished and not survey.could_recurse))

        survey = Survey(self._file, lambda: conclude(only_if_sure=True))
        self._save("film", self._so_far())  # in case this process has to be ended from outside
        self._save("survey began", None)
        _after(self.request.patience * SURVEY_SHARE, conclude)
        try:
            self._call(errand, survey.trace)
        except BaseException:
            conclude()
        conclude(finished=True)

    def record(self) -> None:
        errand, film = self._load(), self.film
        choice, never_recurses = pickle.loads((self.folder / "choice").read_bytes())
        if choice:
            self.tracer = Tracer(
                choice, film.puzzle, self.request.steps, lambda: self._save("film", self._so_far())
            )
        film.caveat = _why_no_steps(choice)
        self._save("record began", None)
        timer = _after(self.request.patience, lambda: self._end("film", self._so_far()))
        try:
            answer = self._call(errand, self.tracer.trace if self.tracer else None)
        except BaseException as error:
            timer.cancel()
            self._end("film", self._raised(error))
        timer.cancel()
        film = self._so_far(Ending.RETURNED)
        referee.judge(film, answer, self._doubts(), self._first_line)
        if never_recurses and choice is None:
            text = "No function called itself. Backtracking places a move, recurses, and undoes."
            film.findings.append(Finding("no recursion", text, self._first_line, 0))
        self._end("film", film)

    def _doubts(self) -> list[Finding]:
        tracer = self.tracer
        found = (tracer.shared_rows, tracer.damage, tracer.left_behind) if tracer else ()
        return [finding for finding in found if finding]

    def _raised(self, error: BaseException) -> Film:
        film = self._so_far(Ending.RAISED)
        if isinstance(error, SystemExit) and not error.code:
            film.verdict = Remark("It called sys.exit.", "So there is no answer to judge.")
            return film
        text = printable(described(error, self._file))
        film.verdict, film.is_right = Remark("It raised an error.", text), False
        raised = Finding("exception", text, line_of(error, self._file), len(film.entries))
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        codes = [frame.f_code for frame in frames if frame.f_code.co_filename == self._file]
        film.functions += [Function.of(code) for code in codes[-1:] if code.co_name[0] != "<"]
        film.findings = [*referee.causes(film, self._doubts()), raised]
        return film

    def _so_far(self, ending: Ending = Ending.STOPPED) -> Film:
        film, tracer = replace(self.film, findings=[], ending=ending), self.tracer
        film.functions = [*film.functions, *(tracer.functions.values() if tracer else ())]
        film.verdict = Remark("It did not return.", self._why_stopped())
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
                film.ending = Ending.STOPPED
        if max(film.size) > LONGEST_SIDE:
            film.entries, film.size = [], (0, 0)
            film.caveat = f"Its grid is past the limit of {LONGEST_SIDE} × {LONGEST_SIDE}."
        film.printed = [line for line in self.printing.lines[:] if line[0] <= len(film.entries)]
        return film

    def _why_stopped(self) -> str:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        theirs = (f for f in (frame, *callers(frame)) if f.f_code.co_filename == self._file)
        where = next((f", at line {each.f_lineno}" for each in theirs), "")
        return (
            f"It was stopped after {self.request.patience:g} seconds{where}. It may just be "
            "slow: look for a loop that never ends, or try a smaller board."
        )


def _why_no_steps(choice: Choice | None) -> str:
    if choice is None:
        return "There are no steps to show, since no function was seen to call itself."
    if choice.followed:
        return ""
    return (
        f"We cannot follow {choice.function[2]}(): none of its variables is a grid, or a "
        "collection of cells or rectangles, that fills up from call to call."
    )


def _after(seconds: float, action: Callable[[], object]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


if __name__ == "__main__":
    child = Child(Path(sys.argv[1]))
    if sys.argv[2] == "survey":
        child.survey()
    else:
        child.record()
