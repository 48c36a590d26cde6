"""The things that can say whether a program is right: the course's cases, or the file's own."""

import copy
import doctest
import inspect
import io
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from game.watcher.child.bounded import BoundedFile, OutOfTicks
from game.watcher.child.evaluation import Names, error_of, evaluate
from game.watcher.model.course.parts import Case, cases_of, puzzle_case, puzzle_of
from game.watcher.model.results import ASSERTS, DOCTESTS, SUCCESS
from game.watcher.process.request import Request

TINY_TICKS, MOST_TICKS = 500_000, 12_000_000  # a plain backtracker needs a twentieth of these
ENDLESS = "it does not finish. Look for a loop that never ends, or a search that goes in circles"


class Failure(NamedTuple):
    fault: str
    line: int = 0
    call: str = ""


class Trial(NamedTuple):
    """One test. `run` is given the text of the file, and a budget of ticks."""

    call: str
    run: Callable[[str, int], Failure | None]
    ticks: int = MOST_TICKS
    topic: str = ""


class Suite(ABC):
    def __init__(self, file: BoundedFile, request: Request) -> None:
        self.file, self.request = file, request

    @abstractmethod
    def trials(self) -> list[Trial]:
        """The smallest first."""

    def failure_of(self, trial: Trial, text: str, ticks: int = MOST_TICKS) -> Failure | None:
        return self._failure_in(lambda: trial.run(text, min(ticks, trial.ticks)))

    def _failure_in(self, work: Callable[[], Failure | None]) -> Failure | None:
        source = self.file.source
        try:
            return work()
        except BaseException as error:
            found = error_of(error, {source.path: source}.get)
            if isinstance(error, OutOfTicks):
                return Failure(ENDLESS, found.line)
            if isinstance(error, SystemExit):
                return Failure("it ends Python, but it must return its answer", found.line)
            return Failure(f"it raises {found.text}", found.line)


class CourseSuite(Suite):
    def __init__(self, file: BoundedFile, request: Request, part: str) -> None:
        super().__init__(file, request)
        self.part = part
        self._loaded: tuple[str, Names] | None = None

    def names(self, text: str) -> Names:
        """One loading serves all the cases, so that state left over from a call is noticed."""
        if self._loaded is None or self._loaded[0] is not text:
            names = self.file.definitions(text)
            if self.request.as_course == self.part and self.request.call in names:
                names[self.part] = names[self.request.call]
            self._loaded = text, names
        return self._loaded[1]

    def trials(self) -> list[Trial]:
        cases = cases_of(self.part)
        if puzzle := puzzle_of(self.part, self.request.failed_on):
            cases.append(puzzle_case(puzzle))
        return [self._trial(case) for case in cases]

    def _trial(self, case: Case) -> Trial:
        ticks = TINY_TICKS if case.is_tiny else MOST_TICKS
        return Trial(case.call, partial(self._run, case), ticks, case.topic)

    def _run(self, case: Case, text: str, ticks: int) -> Failure | None:
        names, given = self.names(text), copy.deepcopy(case.board)
        self.file.budget.left = ticks
        answer = names[self.part](given) if given else evaluate(case.call, {**names})
        fault = case.fault_in(answer)
        if not fault and given != case.board:
            fault = "it changes the board that it was given"
        return Failure(fault) if fault else None


class DoctestSuite(Suite):
    def trials(self) -> list[Trial]:
        return [Trial("", self._run)]

    def _run(self, text: str, ticks: int) -> Failure | None:
        names = self.file.definitions(text)
        self.file.budget.left = ticks
        module, parser = sys.modules[names["__name__"]], doctest.DocTestParser()
        for owner in _documented(module, names["__name__"]):
            scope, before = {**names}, list[str]()
            for example in parser.get_examples(inspect.getdoc(owner) or ""):
                call = "; ".join([*before, example.source.strip()])
                if failure := self._failure_in(partial(_doctest_failure, example, scope)):
                    return failure._replace(call="" if "\n" in call else call)
                if not example.want:
                    before.append(example.source.strip())
        return None


def _documented(owner: object, module: str) -> list[object]:
    found = [owner]
    for thing in list(vars(owner).values()):
        if getattr(thing, "__module__", None) == module and callable(thing) and thing is not owner:
            found += _documented(thing, module) if isinstance(thing, type) else [thing]
    return found


def _doctest_failure(example: doctest.Example, names: Names) -> Failure | None:
    if example.options.get(doctest.SKIP):
        return None
    usual, sys.stdout = sys.stdout, io.StringIO()
    printed = sys.stdout
    try:
        exec(compile(example.source, "<doctest>", "single"), names)
    except Exception as error:
        if example.exc_msg and type(error).__name__ in example.exc_msg:
            return None
        raise
    finally:
        sys.stdout = usual
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE  # the file may ask for these
    if doctest.OutputChecker().check_output(example.want, printed.getvalue(), flags):
        return None
    given, wanted = (text.strip()[:80] or "None" for text in (printed.getvalue(), example.want))
    return Failure(f"the answer is {given}, but the doctest wants {wanted}")


class AssertSuite(Suite):
    def trials(self) -> list[Trial]:
        """The file's other tests come too, so that no edit mends one by breaking another."""
        call = self.request.call
        others = [each for each in self.file.source.test_calls if call and each not in call]
        return [Trial(each, partial(self._run, each), topic=each) for each in (call, *others)]

    def _run(self, call: str, text: str, ticks: int) -> Failure | None:
        try:
            names = self.file.run(text, ticks, as_script=not call)
            if call:
                evaluate(call, names)
        except SystemExit as error:
            if error.code:
                return Failure("one of its own tests fails")
        return None


class SuccessSuite(AssertSuite):
    """For a search that found nothing: it passes if any call of it does find something."""

    def __init__(self, file: BoundedFile, request: Request, function: str) -> None:
        super().__init__(file, request)
        self._function = function

    def trials(self) -> list[Trial]:
        return super().trials()[:1]

    def _run(self, call: str, text: str, ticks: int) -> Failure | None:
        successes: list[object] = []

        def note(frame: FrameType, event: str, result: Any) -> None:
            if event == "return" and frame.f_code.co_name == self._function:
                successes.extend([result] if result not in (None, False) else [])

        sys.setprofile(note)
        try:
            super()._run(call, text, ticks)
        finally:
            sys.setprofile(None)
        return None if successes else Failure("it finds no answer")


def suite_for(name: str, file: BoundedFile, request: Request) -> Suite:
    if name.startswith(SUCCESS):
        return SuccessSuite(file, request, name.removeprefix(SUCCESS))
    kinds: dict[str, type[DoctestSuite | AssertSuite]] = {
        DOCTESTS: DoctestSuite,
        ASSERTS: AssertSuite,
    }
    return kinds[name](file, request) if name in kinds else CourseSuite(file, request, name)
