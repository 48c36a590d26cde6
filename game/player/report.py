"""`oopy solve`: the same searches as the Solve button, in a terminal."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from game.engine.model.words import count, sentence
from game.engine.progress import with_progress
from game.knight.model.problem import KnightProblem
from game.nim.model.problem import NimProblem
from game.player.model.problem import Problem
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.picture import rectangles_picture, tour_picture
from game.shell.inputs import board_from, quest_from, rules_from
from solvers.nim.rules import checked_piles
from solvers.search import Run, Step, Strategy, Task, drive, finish

DEEPEST_INDENT = 100

Answer = TypeVar("Answer")


def solve(options: Namespace) -> int:
    if options.kind == "rectangula":
        board = board_from(options.puzzle)
        report = Report(RectangulaProblem(board), options, move_length=4)
        return report.run(lambda rects: rects, lambda rects: rectangles_picture(board, rects))
    if options.kind == "knight":
        quest, start = quest_from(options)
        tour = Report(KnightProblem(quest, start), options, move_length=2)
        return tour.run(quest.numbered, lambda path: tour_picture(quest.numbered(path)))
    piles = checked_piles(options.piles)
    nim = Report(NimProblem(piles, rules_from(options)), options, move_length=2)
    if not options.json:
        print(sentence(nim.problem.summary().replace(" ·", ",")))
    return nim.run(list)


class Report(Generic[Answer]):
    """Steps are printed as they are made, so that a long trace takes no memory."""

    def __init__(self, problem: Problem[Any, Answer], options: Namespace, move_length: int) -> None:
        self.problem, self.options, self.move_length = problem, options, move_length
        self.strategy = Strategy(options.strategy or Strategy.SMART)
        self.placements = self.undos = 0

    def run(
        self, as_json: Callable[[Answer], Any], as_picture: Callable[[Answer], str] | None = None
    ) -> int:
        options = self.options
        if (
            self.strategy is Strategy.PLAIN
            and not options.json
            and (why := self.problem.known_hopeless())
        ):
            print(
                f"There is no solution. {why} Plain does not know that, and searches on.",
                flush=True,
            )
        if options.json:
            print('{"steps": [' if options.trace else "{", end="")
        search = self._search()
        answer = (
            finish(search)
            if options.trace and sys.stdout.isatty()
            else with_progress(search, self._tally)
        )
        if options.json:
            solution = None if answer is None else as_json(answer)
            rest = json.dumps(
                {"solution": solution, "placements": self.placements, "undos": self.undos}
            )
            print("], " * options.trace + rest[1:])
        else:
            if answer is not None and as_picture:
                print(as_picture(answer))
            print(*self.problem.verdict(answer))
            print(f"{self.strategy.title()} search: {self._tally()}.")
        return 1 if answer is None else 0

    def _tally(self) -> str:
        return f"{count(self.placements, 'placement')}, {count(self.undos, 'undo')}"

    def _search(self) -> Task[Answer | None]:
        run = Run(drive(self.problem.search(self.strategy)))
        for step in run:
            if step is not None:
                if self.options.trace:
                    sys.stdout.write(self._traced(step))
                self.placements += step.placing
                self.undos += not step.placing
            yield None
        return run.result

    def _traced(self, step: Step[Any]) -> str:
        verb = "place" if step.placing else "undo"
        if self.options.json:
            comma = ", " if self.placements else ""
            return f'{comma}["{verb}", {list(step.move[: self.move_length])}]'
        depth = self.placements - self.undos - (not step.placing)
        indent = "  " * min(depth, DEEPEST_INDENT)
        line, because = self.problem.log_line(step), self.problem.explain(step).because
        return f"{indent}{'+' if step.placing else '-'} {line}: {because}\n"
