"""All that is learned from one run of a student's function. It is plain data."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from game.engine.model.words import Remark, printable
from game.watcher.model.calls import Function, Traced
from solvers.cells import Cell
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board, Rect

Puzzle: TypeAlias = Board | TourSpec | None  # None: a search whose rules we do not know


class Written(NamedTuple):
    """One placement: its cells, and what was written in them."""

    cells: tuple[Cell, ...]
    label: str = ""

    @property
    def bounds(self) -> Rect:
        rows, cols = zip(*self.cells, strict=True)
        top, left = min(rows), min(cols)
        return Rect(top, left, max(cols) - left + 1, max(rows) - top + 1)

    @property
    def is_rectangle(self) -> bool:
        return self.bounds.width * self.bounds.height == len(self.cells)

    def __str__(self) -> str:
        if len(self.cells) > 2 and self.is_rectangle:
            return f"{min(self.cells)} to {max(self.cells)}"
        more = f" and {len(self.cells) - 3} more" if len(self.cells) > 3 else ""
        return ", ".join(map(str, self.cells[:3])) + more


class Ending(StrEnum):
    RETURNED = "returned"
    RAISED = "raised"
    STOPPED = "stopped"


class Finding(NamedTuple):
    kind: str
    text: str
    line: int
    step: int  # how many steps had been taken
    cells: tuple[Cell, ...] = ()

    @property
    def remark(self) -> Remark:
        return Remark(f"{self.kind.capitalize()}.", printable(self.text))


@dataclass
class Film:
    title: str = ""

    puzzle: Puzzle = None
    size: tuple[int, int] = (0, 0)
    givens: dict[Cell, str] = field(default_factory=dict)  # what stood on the grid throughout
    followed: str = ""  # the name of the variable that the steps come from
    functions: list[Function] = field(default_factory=list)  # the one called, and the findings'
    entries: list[Traced] = field(default_factory=list)
    printed: list[tuple[int, str]] = field(default_factory=list)  # after so many steps, a line
    cut_short: bool = False  # the function went on after the last step
    caveat: str = ""  # why there are no steps, or no more
    ending: Ending = Ending.STOPPED
    verdict: Remark = field(default_factory=lambda: Remark("No answer."))
    result: str | None = None  # the repr of what it returned
    is_right: bool | None = None  # None: it cannot be judged
    answer: list[Written] = field(default_factory=list)  # to show, if there are no steps
    findings: list[Finding] = field(default_factory=list)
    failure: str = ""  # why the function could not even be called

    @property
    def never_undid(self) -> bool:
        return bool(self.entries) and all(entry.step.placing for entry in self.entries)

    def positions(self) -> Iterator[tuple[int, list[Written]]]:
        """After each placement: how many steps have been taken, and what stands."""
        standing: list[Written] = []
        for steps, entry in enumerate(self.entries, 1):
            if entry.step.placing:
                standing.append(entry.step.move)
                yield steps, standing
            else:
                standing.pop()
