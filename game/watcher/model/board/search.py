"""Finds a search on a grid in a recording, and lists its steps."""

import math
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from game.watcher.model.board.choice import ChosenVariable, choose_variable, measure_grid
from game.watcher.model.board.follower import BoardStep, ChangePoint, Grouping, StepTracker
from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.board.readings import MAX_SIDE, Queens, are_queens_safe
from game.watcher.model.board.variables import Variable
from game.watcher.model.recording import Call, Event, Function, ProgramRecording
from game.watcher.model.values import Ref
from solvers.cells import Cell
from solvers.pauses import allow_pause

FUNCTIONS_TRIED = 3  # how many recursive functions to examine, starting with the most called


class GridSearch(NamedTuple):
    """A student's search on a grid: the board, and every recorded move and undo."""

    function: Function
    variable: Variable
    size: tuple[int, int]  # the numbers of rows and columns
    backdrop: dict[Cell, str]  # the text of each cell before the search, such as a clue or a wall
    steps: list[BoardStep]

    def step_at(self, moment: int) -> BoardStep | None:
        """Return the last step at or before `moment`, or None if there is no step yet."""
        index = bisect_right(self.steps, moment, key=lambda step: step.moment)
        return self.steps[index - 1] if index else None

    def find_first_broken_rule(self, puzzle: KnownPuzzle) -> tuple[BoardStep, str] | None:
        """Return the first illegal move and a sentence about it, or None if all are legal.

        A move that is undone at once is ignored, because a solver may move first and check later.
        """
        for step, following in zip(self.steps, [*self.steps[1:], None], strict=True):
            if step.placing and step.standing and (not following or following.placing):
                *earlier, placement = step.standing.placements()
                if fault := puzzle.find_fault_in_move(earlier, placement):
                    return step, fault
                allow_pause()
        return None


def find_grid_search(
    recording: ProgramRecording, puzzle: KnownPuzzle | None, wrappers: set[Function]
) -> GridSearch | None:
    """Return the search on a grid that the recording contains, or None if there is none.

    `wrappers` are the wrapper functions of decorators, which are skipped.
    """
    calls = Counter(c.function for c in recording.list_watched_calls() if c.is_recursive)
    functions = [function for function, _ in calls.most_common() if function not in wrappers]
    choices = (
        choose_variable(recording, function, puzzle) for function in functions[:FUNCTIONS_TRIED]
    )
    choice = next(filter(None, choices), None)
    if choice is None:
        return None
    steps, backdrop = _Replay(recording, choice, puzzle).list_steps(), choice.backdrop
    size = measure_grid([*backdrop, *(cell for step in steps for cell in step.placement.cells)])
    if isinstance(choice.reading, Queens):
        size = max(size), max(size)
    if puzzle:
        size = max(size, (puzzle.rows, puzzle.cols)) if backdrop else (puzzle.rows, puzzle.cols)
        backdrop = puzzle.clues() or backdrop
    is_a_grid = puzzle or backdrop or choice.reading.has_whole_placements or _are_squares(steps)
    if not steps or max(size) > MAX_SIDE or not is_a_grid:
        return None
    return GridSearch(choice.function, choice.variable, size, backdrop, steps)


def _are_squares(steps: list[BoardStep]) -> bool:
    """Return whether the pairs of numbers that the search stores look like squares on a board.

    They do if most are near the previous square, or if they are queens that do not attack each
    other.
    """
    tops = [step.standing for step in steps[:200] if step.standing and step.standing.below]
    moves = [(top.placement.cells[0], top.below.placement.cells[0]) for top in tops if top.below]
    near = sum(math.dist(*move) < 3 for move in moves)
    are_queens = all(
        are_queens_safe({placement: placement for placement in top.placements()}) for top in tops
    )
    rows, cols = measure_grid([cell for move in moves for cell in move])
    return near > 0.7 * len(moves) or (are_queens and cols <= 2 * rows)


class _Replay:
    """Replays a recording, and passes each new value of the chosen variable to a StepTracker."""

    def __init__(
        self, recording: ProgramRecording, choice: ChosenVariable, puzzle: KnownPuzzle | None
    ) -> None:
        grouping = puzzle.grouping if puzzle else Grouping.ALIKE
        if choice.reading.has_whole_placements:
            grouping = Grouping.NONE
        self.recording, self.choice, self.tracker = recording, choice, StepTracker(grouping)
        self._lines: dict[Call, int] = {}  # the last line that each call reached
        self._depths: dict[Call | None, int] = {None: -1}
        self._last_change = 0  # the last moment at which any list or other object changed
        self._last_state: object = None
        self._last_read: tuple[Call, int] | None = None

    def list_steps(self) -> list[BoardStep]:
        recording = self.recording
        for moment in range(recording.first, len(recording)):
            if moment in recording.changes:
                self._last_change = moment
            if (call := recording.call_at(moment)).function is self.choice.function:
                self._follow(call, moment)
        self.tracker.end_placement()
        return self.tracker.steps

    def _follow(self, call: Call, moment: int) -> None:
        """Update the tracker for one moment of a call of the search function."""
        recording, lines, event = self.recording, self._lines, self.recording.events[moment]
        outer = recording.outer_call(call) if event != Event.LINE else None
        if event == Event.CALL:
            allow_pause()
            self._depths[call] = self._depths.get(outer, -1) + 1
            self._read_variable(call, ChangePoint(moment, lines.get(outer or call, call.from_line)))
            self.tracker.flush()
        elif call in lines and self._can_have_changed(call):
            self._read_variable(call, ChangePoint(moment, lines[call]))
        lines[call] = recording.lines[moment]
        if event in (Event.RETURN, Event.RAISE):
            has_failed = recording.has_failed(call)
            if has_failed:
                self.tracker.flush()
            else:
                self.tracker.end_placement()
            if outer and outer in lines:
                where = ChangePoint(moment, lines[outer])
                self._read_variable(outer, where, is_unwinding=not has_failed)

    def _can_have_changed(self, call: Call) -> bool:
        """Return whether the variable may have changed since it was last read.

        Return False only if all these are true: the variable was last read in `call`, `call` never
        assigns to it again, and no list or other object has changed since.
        """
        history = call.variables.get(self.choice.variable.names[0])
        is_fixed = history is not None and len(history.values) == 1
        return not (is_fixed and self._last_read == (call, self._last_change))

    def _read_variable(self, call: Call, where: ChangePoint, *, is_unwinding: bool = False) -> None:
        """Read the chosen variable, and update the tracker if the value may have changed."""
        reading, depth = self.choice.reading, self._depths[call]
        value = self.choice.variable.value(self.recording, call, where.moment)
        state, self._last_read = (value, self._last_change, depth), (call, self._last_change)
        if isinstance(value, Ref | tuple) and state != self._last_state:
            self._last_state = state
            contents = self.recording.memory(where.moment).copy(value)
            contents = reading.get_part_in_use(contents, depth)
            self.tracker.update(reading.find_writes(contents), where, is_unwinding=is_unwinding)
