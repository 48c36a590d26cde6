"""The output of `oopy solve`, which runs the same searches as the Solve button."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from game.engine.model.marks import spell_out_marks
from game.engine.model.words import count
from game.engine.progress import run_with_progress
from game.playback.commands import check_film, write_film
from game.playback.model.playback import Pace
from game.playback.model.problem import Problem
from game.playback.model.search_playback import SearchPlayback
from solvers.pauses import allow_pause
from solvers.search import Step, Strategy

if TYPE_CHECKING:
    from game.playback.ui.view import View

MAX_INDENT = 100  # the output of --trace is indented by at most this many levels

Answer = TypeVar("Answer")
JsonStep = tuple[str, tuple[int, ...]]


class Report(Generic[Answer]):
    """One run of `oopy solve`, which runs a search and prints its steps and its result."""

    def __init__(self, problem: Problem[Any, Answer], options: Namespace) -> None:
        self.problem, self.options = problem, options
        self.strategy = Strategy(options.strategy or Strategy.SMART)
        self.placements = self.undos = 0
        self._steps: list[JsonStep] = []
        # Equal steps share one tuple, which saves memory in a long search.
        self._shared_steps: dict[JsonStep, JsonStep] = {}

    def film(self, make_view: "Callable[[], View]") -> None:
        """Save a GIF or a PNG of the search, if the user typed the `--film` flag."""
        check_film(self.options)
        if self.options.film:
            from game.playback.ui.search_stage import SearchStage

            playback = SearchPlayback(self.problem, self.problem.recording(self.strategy), Pace())
            title = self.problem.format_title(self.strategy)
            write_film(SearchStage(title, playback, make_view), self.options)

    def run(
        self,
        as_json: Callable[[Answer], Any],
        as_picture: Callable[[Answer], str] | None = None,
        afterword: Callable[[Answer], str] | None = None,
    ) -> int:
        """Run the search, print the result, and return the exit code: 0 if solved, or else 1.

        Each callback turns the answer into one part of the output.
        """
        options = self.options
        if (
            self.strategy is not Strategy.SMART
            and not options.json
            and (why := self.problem.explain_if_hopeless())
        ):
            warning = f"{self.strategy.label} does not know that, and keeps searching."
            print(f"There is no solution. {why} {warning}", flush=True)
        search = partial(self.problem.search, self.strategy, self._listen)
        prints_steps = options.trace and not options.json and sys.stdout.isatty()
        answer = search() if prints_steps else run_with_progress(search, self._format_counts)
        if options.json:
            solution = None if answer is None else as_json(answer)
            report = {"solution": solution, "placements": self.placements, "undos": self.undos}
            print(json.dumps({"steps": self._steps, **report} if options.trace else report))
        else:
            if answer is not None and as_picture:
                print(as_picture(answer))
            print(*self.problem.describe_result(answer))
            print(f"{self.strategy.label} search: {self._format_counts()}.", flush=True)
            if answer is not None and afterword and (more := afterword(answer)):
                print(more)
        return 1 if answer is None else 0

    def _format_counts(self) -> str:
        return f"{count(self.placements, 'placement')}, {count(self.undos, 'undo')}"

    def _listen(self, step: Step[Any]) -> None:
        if self.options.trace and self.options.json:
            each = "place" if step.placing else "undo", self.problem.move_as_json(step.move)
            self._steps.append(self._shared_steps.setdefault(each, each))
        elif self.options.trace:
            sys.stdout.write(self._format_step(step))
        if step.placing:
            self.placements += 1
        else:
            self.undos += 1
        allow_pause()

    def _format_step(self, step: Step[Any]) -> str:
        """Return the line that `--trace` prints for one step, indented by its depth."""
        depth = self.placements - self.undos - (0 if step.placing else 1)
        indent = "  " * min(depth, MAX_INDENT)
        line, because = (
            self.problem.log_line(step),
            spell_out_marks(self.problem.explain_reason(step.reason)),
        )
        return f"{indent}{'+' if step.placing else '-'} {line}: {because}\n"
