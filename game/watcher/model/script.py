"""A film, made ready for the film screen: moves that a board can show, and words for them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from game.engine.model.words import Remark
from game.playback.model.calls import Entry
from game.playback.model.playback import Playback
from game.playback.model.recording import Recording
from game.rectangula.model.refusals import stuck_clue
from game.watcher.model.film import Film, Written
from game.watcher.model.follower import Copied, SetUp
from solvers.cells import Cell
from solvers.knight.rules import Jump, TourSpec
from solvers.rectangula.board import Board
from solvers.rectangula.rules import AS_IN_CODE
from solvers.search import Reason, Step


class Stage(Enum):
    """A puzzle gets its own board only if every step can be drawn truly on it."""

    RECTANGLES = auto()
    TOUR = auto()
    GRID = auto()


@dataclass(unsafe_hash=True)
class Wrote(Reason):
    """The student's code wrote this in the cells."""

    label: str


class Script:
    def __init__(self, film: Film) -> None:
        self.film, self.stage = film, _stage_of(film)

    def recording(self) -> Recording[None]:
        return Recording(self._entries, lambda move: move)

    def _entries(self, keep: Callable[[Entry], None]) -> None:
        depth = 0
        for step, line, before in self.film.entries:
            if step.placing:
                depth += 1
            move: Any = step.move
            if self.stage is Stage.RECTANGLES:
                move = step.move.bounds
            elif self.stage is Stage.TOUR:
                row, col = step.move.cells[0]
                move = Jump(row, col, depth)
            if not step.placing:
                depth -= 1
            keep(Entry(type(step)(move, Wrote(step.move.label)), line, before))

    def log_line(self, step: Step[Any]) -> str:
        move = step.move.square if self.stage is Stage.TOUR else step.move
        name = tuple(move) if self.stage is Stage.RECTANGLES else move
        return f"{'place' if step.placing else 'undo'} {name}"

    def caption(self, playback: Playback[Any]) -> Remark:
        film, index = self.film, playback.moment.index
        for finding in film.findings:
            if finding.step == index and not playback.at_end:
                return finding.remark
        if playback.at_end:
            return film.verdict._replace(because=f"{film.verdict.because} {film.caveat}".strip())
        if index == 0:
            return Remark(
                "Nothing is placed yet.", f"The steps are the changes in {film.followed}."
            )
        step, line, _ = film.entries[index - 1]
        mark: Written = step.move
        if isinstance(step.reason, SetUp):
            how = f"The call at line {line} begins with {film.followed} set up afresh."
        elif isinstance(step.reason, Copied):
            fate = "is given a copy with it" if step.placing else "is over, and its copy is gone"
            how = f"The call at line {line} {fate}."
        else:
            deed = "puts it in" if step.placing else "takes it out of"
            how = f"Line {line} {deed} {film.followed}."
        if step.placing:
            return Remark(f"Place {f'{mark.label} at ' if mark.label else ''}{mark}.", how)
        cause = "" if isinstance(step.reason, SetUp) else self._cause(playback, mark)
        return Remark(f"Take back {mark}.", cause or how)

    def _cause(self, playback: Playback[Any], mark: Written) -> str:
        """Only what the board itself shows."""
        puzzle, moves = self.film.puzzle, [step.move for step in playback.moment.standing]
        if self.stage is Stage.TOUR and isinstance(puzzle, TourSpec):
            visited = {jump.square for jump in moves}
            if visited.issuperset(puzzle.jumps(mark.cells[0])):
                return "Every jump from it lands on a visited square."
        elif self.stage is Stage.RECTANGLES and isinstance(puzzle, Board):
            clue = None if playback.is_a_blur else stuck_clue(puzzle, [*moves, mark.bounds])
            if clue:
                return f"It leaves no room for {AS_IN_CODE.spot(clue)}."
        return ""


def _stage_of(film: Film) -> Stage:
    puzzle = film.puzzle
    if puzzle is None or film.size != (puzzle.rows, puzzle.cols):
        return Stage.GRID
    for mark, standing in _placements(film):
        on_board = all(0 <= r < puzzle.rows and 0 <= c < puzzle.cols for r, c in mark.cells)
        is_a_jump = len(mark.cells) == 1 and mark.cells not in standing
        if not on_board or not (mark.is_rectangle if isinstance(puzzle, Board) else is_a_jump):
            return Stage.GRID
    return Stage.RECTANGLES if isinstance(puzzle, Board) else Stage.TOUR


def _placements(film: Film) -> Iterator[tuple[Written, set[tuple[Cell, ...]]]]:
    """Each, with the cells of those that stand before it."""
    standing: set[tuple[Cell, ...]] = set()
    for step, _, _ in film.entries:
        if step.placing:
            yield step.move, standing
            standing.add(step.move.cells)
        else:
            standing.discard(step.move.cells)
