"""A search on a grid, as far as a recording shows one."""

import math
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from game.watcher.model.board.choice import ChosenVariable, choose, extent
from game.watcher.model.board.follower import BoardStep, Follower, Grouping, Where
from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.board.readings import LONGEST_SIDE, Queens, no_queen_attacks
from game.watcher.model.board.variables import Variable
from game.watcher.model.recording import Call, Event, Function, ProgramRecording
from game.watcher.model.values import Ref
from solvers.cells import Cell
from solvers.pauses import allow_pause

FUNCTIONS_TRIED = 3


class GridSearch(NamedTuple):
    function: Function
    variable: Variable
    size: tuple[int, int]
    backdrop: dict[Cell, str]
    steps: list[BoardStep]

    def step_at(self, moment: int) -> BoardStep | None:
        """The latest."""
        index = bisect_right(self.steps, moment, key=lambda step: step.moment)
        return self.steps[index - 1] if index else None

    def first_broken_rule(self, puzzle: KnownPuzzle) -> tuple[BoardStep, str] | None:
        """A move that is taken back at once does not count: a solver may move before it checks."""
        for step, following in zip(self.steps, [*self.steps[1:], None], strict=True):
            if step.placing and step.standing and (not following or following.placing):
                *earlier, placement = step.standing.placements()
                if fault := puzzle.fault_in_move(earlier, placement):
                    return step, fault
                allow_pause()
        return None


def grid_search(
    recording: ProgramRecording, puzzle: KnownPuzzle | None, wrappers: set[Function]
) -> GridSearch | None:
    calls = Counter(c.function for c in recording.calls_watched() if c.is_recursive)
    functions = [function for function, _ in calls.most_common() if function not in wrappers]
    choices = (choose(recording, function, puzzle) for function in functions[:FUNCTIONS_TRIED])
    choice = next(filter(None, choices), None)
    if choice is None:
        return None
    steps, backdrop = _Replay(recording, choice, puzzle).steps(), choice.backdrop
    size = extent([*backdrop, *(cell for step in steps for cell in step.placement.cells)])
    if isinstance(choice.reading, Queens):
        size = max(size), max(size)
    if puzzle:
        size = max(size, (puzzle.rows, puzzle.cols)) if backdrop else (puzzle.rows, puzzle.cols)
        backdrop = puzzle.clues() or backdrop
    is_a_grid = puzzle or backdrop or choice.reading.whole or _are_squares(steps)
    if not steps or max(size) > LONGEST_SIDE or not is_a_grid:
        return None
    return GridSearch(choice.function, choice.variable, size, backdrop, steps)


def _are_squares(steps: list[BoardStep]) -> bool:
    """Pairs of numbers may be anything. Squares lie near each other, or are peaceful queens."""
    tops = [step.standing for step in steps[:200] if step.standing and step.standing.below]
    moves = [(top.placement.cells[0], top.below.placement.cells[0]) for top in tops if top.below]
    near = sum(math.dist(*move) < 3 for move in moves)
    are_queens = all(
        no_queen_attacks({placement: placement for placement in top.placements()}) for top in tops
    )
    rows, cols = extent([cell for move in moves for cell in move])
    return near > 0.7 * len(moves) or (are_queens and cols <= 2 * rows)


class _Replay:
    """Goes through a recording, and shows a follower the chosen variable as it changes."""

    def __init__(
        self, recording: ProgramRecording, choice: ChosenVariable, puzzle: KnownPuzzle | None
    ) -> None:
        grouping = puzzle.grouping if puzzle else Grouping.ALIKE
        if choice.reading.whole:
            grouping = Grouping.NONE
        self.recording, self.choice, self.follower = recording, choice, Follower(grouping)
        self._lines: dict[Call, int] = {}  # the latest of each call
        self._depths: dict[Call | None, int] = {None: -1}
        self._last_change = 0
        self._last_look: object = None
        self._looked_at: tuple[Call, int] | None = None

    def steps(self) -> list[BoardStep]:
        recording = self.recording
        for moment in range(recording.first, len(recording)):
            if moment in recording.changes:
                self._last_change = moment
            if (call := recording.call_at(moment)).function is self.choice.function:
                self._follow(call, moment)
        self.follower.finish()
        return self.follower.steps

    def _follow(self, call: Call, moment: int) -> None:
        recording, lines, event = self.recording, self._lines, self.recording.events[moment]
        outer = recording.outer_call(call) if event != Event.LINE else None
        if event == Event.CALL:
            allow_pause()
            self._depths[call] = self._depths.get(outer, -1) + 1
            self._look(call, Where(moment, lines.get(outer or call, call.from_line)))
            self.follower.settle()
        elif call in lines and self._may_have_changed(call):
            self._look(call, Where(moment, lines[call]))
        lines[call] = recording.lines[moment]
        if event in (Event.RETURN, Event.RAISE):
            has_failed = recording.has_failed(call)
            (self.follower.settle if has_failed else self.follower.finish)()
            if outer and outer in lines:
                self._look(outer, Where(moment, lines[outer]), unwinding=not has_failed)

    def _may_have_changed(self, call: Call) -> bool:
        """Not if it was last looked at in this call, holds one container, and none has changed."""
        history = call.variables.get(self.choice.variable.names[0])
        is_fixed = history is not None and len(history.values) == 1
        return not (is_fixed and self._looked_at == (call, self._last_change))

    def _look(self, call: Call, where: Where, *, unwinding: bool = False) -> None:
        reading, depth = self.choice.reading, self._depths[call]
        value = self.choice.variable.value(self.recording, call, where.moment)
        look, self._looked_at = (value, self._last_change, depth), (call, self._last_change)
        if isinstance(value, Ref | tuple) and look != self._last_look:
            self._last_look = look
            contents = reading.part_in_use(self.recording.memory(where.moment).copy(value), depth)
            self.follower.see(reading.writes(contents), where, unwinding=unwinding)
