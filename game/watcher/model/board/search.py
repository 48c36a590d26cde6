"""A search on a grid, as far as a recording shows one."""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from game.watcher.model.board.choice import Choice, choose, depth_of, extent
from game.watcher.model.board.follower import BoardStep, Follower, Grouping, Where
from game.watcher.model.board.readings import LONGEST_SIDE, Queens
from game.watcher.model.recording import Call, Event, Function, Recording
from game.watcher.model.run import Puzzle
from solvers.cells import Cell
from solvers.knight.rules import TourSpec
from solvers.pauses import allow_pause
from solvers.rectangula.board import Board

FUNCTIONS_TRIED = 3


class GridSearch(NamedTuple):
    function: Function
    variable: str
    size: tuple[int, int]
    backdrop: dict[Cell, str]
    steps: list[BoardStep]

    def step_at(self, moment: int) -> BoardStep | None:
        """The latest."""
        index = bisect_right(self.steps, moment, key=lambda step: step.moment)
        return self.steps[index - 1] if index else None


def grid_search(recording: Recording, puzzle: Puzzle, wrappers: set[Function]) -> GridSearch | None:
    calls = Counter(c.function for c in recording.calls_watched() if c.is_recursive)
    functions = [function for function, _ in calls.most_common() if function not in wrappers]
    choices = (choose(recording, function, puzzle) for function in functions[:FUNCTIONS_TRIED])
    choice = next(filter(None, choices), None)
    if choice is None:
        return None
    steps, backdrop = _follow(recording, choice, puzzle), choice.backdrop
    size = extent([*backdrop, *(cell for step in steps for cell in step.mark.cells)])
    if isinstance(choice.reading, Queens):
        size = max(size), max(size)
    if puzzle:
        size = max(size, (puzzle.rows, puzzle.cols)) if backdrop else (puzzle.rows, puzzle.cols)
    if isinstance(puzzle, Board):
        backdrop = {clue.cell: str(clue.area) if clue.area > 0 else "?" for clue in puzzle.clues}
    if not steps or max(size) > LONGEST_SIDE:
        return None
    return GridSearch(choice.function, str(choice.variable), size, backdrop, steps)


def _follow(recording: Recording, choice: Choice, puzzle: Puzzle) -> list[BoardStep]:
    grouping = Grouping.ALL if puzzle else Grouping.ALIKE
    if isinstance(puzzle, TourSpec) or choice.reading.whole:
        grouping = Grouping.NONE
    follower, depths = Follower(grouping), dict[Call, int]()
    has_changed, last_seen = False, None
    lines: dict[Call, int] = {}  # the latest of each call

    def look(call: Call, where: Where, *, unwinding: bool = False) -> None:
        nonlocal last_seen
        contents = choice.variable.contents(recording, call, where.moment)
        if contents is not None:
            if call not in depths:
                outer = recording.outer_call(call)
                depths[call] = (
                    depths[outer] + 1 if outer and outer in depths else depth_of(recording, call)
                )
            contents = choice.reading.part_in_use(contents, depths[call])
            if contents != last_seen:
                last_seen = contents
                follower.see(choice.reading.marks(contents), where, unwinding=unwinding)

    for moment in range(recording.first, len(recording)):
        has_changed = has_changed or moment in recording.changes
        call, event = recording.call_at(moment), recording.events[moment]
        if call.function is not choice.function:
            continue
        outer = recording.outer_call(call) if event != Event.LINE else None
        if event == Event.CALL:
            allow_pause()
            look(call, Where(moment, lines.get(outer or call, call.from_line)))
            follower.settle()
        elif has_changed and call in lines:
            look(call, Where(moment, lines[call]))
        has_changed, lines[call] = False, recording.lines[moment]
        if event in (Event.RETURN, Event.RAISE):
            has_failed = recording.has_failed(call)
            (follower.settle if has_failed else follower.finish)()
            if outer and outer in lines:
                look(outer, Where(moment, lines[outer]), unwinding=not has_failed)
    follower.finish()
    return follower.steps
