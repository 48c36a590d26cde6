"""What `oopy solve` prints. It runs the same searches as the Solve button."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from game.engine.model.marks import with_names
from game.engine.model.words import count
from game.engine.progress import with_progress
from game.playback.commands import check_film, write_film
from game.playback.model.playback import Pace
from game.playback.model.problem import Problem
from game.playback.model.search_playback import SearchPlayback
from solvers.pauses import allow_pause
from solvers.search import Step, Strategy

if TYPE_CHECKING:
    from game.playback.ui.view import View

DEEPEST_INDENT = 100

Answer = TypeVar("Answer")
JsonStep = tuple[str, tuple[int, ...]]


class Report(Generic[Answer]):
    def __init__(self, problem: Problem[Any, Answer], options: Namespace) -> None:
        self.problem, self.options = problem, options
        self.strategy = Strategy(options.strategy or Strategy.SMART)
        self.placements = self.undos = 0
        self._steps: list[JsonStep] = []
        self._alike: dict[JsonStep, JsonStep] = {}  # a search repeats itself, so each is kept once

    def film(self, make_view: "Callable[[], View]") -> None:
        """If one was asked for."""
        check_film(self.options)
        if self.options.film:
            from game.playback.ui.search_stage import SearchStage

            playback = SearchPlayback(self.problem, self.problem.recording(self.strategy), Pace())
            title = self.problem.film_title(self.strategy)
            write_film(SearchStage(title, playback, make_view), self.options)

    def run(
        self,
        as_json: Callable[[Answer], Any],
        as_picture: Callable[[Answer], str] | None = None,
        afterword: Callable[[Answer], str] | None = None,
    ) -> int:
        options = self.options
        if (
            self.strategy is not Strategy.SMART
            and not options.json
            and (why := self.problem.known_hopeless())
        ):
            unaware = f"{self.strategy.label} does not know that, and searches on."
            print(f"There is no solution. {why} {unaware}", flush=True)
        search = partial(self.problem.search, self.strategy, self._listen)
        is_shown = options.trace and not options.json and sys.stdout.isatty()
        answer = search() if is_shown else with_progress(search, self._tally)
        if options.json:
            solution = None if answer is None else as_json(answer)
            report = {"solution": solution, "placements": self.placements, "undos": self.undos}
            print(json.dumps({"steps": self._steps, **report} if options.trace else report))
        else:
            if answer is not None and as_picture:
                print(as_picture(answer))
            print(*self.problem.verdict(answer))
            print(f"{self.strategy.label} search: {self._tally()}.", flush=True)
            if answer is not None and afterword and (more := afterword(answer)):
                print(more)
        return 1 if answer is None else 0

    def _tally(self) -> str:
        return f"{count(self.placements, 'placement')}, {count(self.undos, 'undo')}"

    def _listen(self, step: Step[Any]) -> None:
        if self.options.trace and self.options.json:
            each = "place" if step.placing else "undo", self.problem.move_as_json(step.move)
            self._steps.append(self._alike.setdefault(each, each))
        elif self.options.trace:
            sys.stdout.write(self._traced(step))
        if step.placing:
            self.placements += 1
        else:
            self.undos += 1
        allow_pause()

    def _traced(self, step: Step[Any]) -> str:
        standing = self.placements - self.undos
        depth = standing if step.placing else standing - 1
        indent = "  " * min(depth, DEEPEST_INDENT)
        line, because = self.problem.log_line(step), with_names(self.problem.because(step.reason))
        return f"{indent}{'+' if step.placing else '-'} {line}: {because}\n"
