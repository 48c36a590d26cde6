"""The second run: it looks at the chosen variable after every line of the recursive function."""

import dis
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from game.watcher.model.calls import Began, Ended, Function, snapshot
from game.watcher.model.choice import Source, VariableChoice
from game.watcher.model.film import Finding, Puzzle, Written
from game.watcher.model.follower import Copied, Follower, Grouping, Seen, SetUp
from game.watcher.model.readings import Grid, Marks
from game.watcher.model.variables import Contents, callers, contents_of
from game.watcher.survey import is_students, key_of
from solvers.knight.rules import TourSpec
from solvers.search import Reason


@dataclass
class Waiting:
    """A call of the recursive function."""

    frame: FrameType
    line: int  # the one that is running
    innocent: list[Marks]  # in each growing variable: there on entry, or at its first child's call
    on_entry: Marks  # in the followed variable
    dropped: Marks = field(default_factory=dict)  # what its latest child added, and then failed
    call_line: int = 0  # of its latest child
    idle_line: int = 0  # one that looks like an undo, but changed nothing
    raising: bool = False


class Tracer:
    def __init__(
        self, choice: VariableChoice, puzzle: Puzzle, most_steps: int, on_stop: Callable[[], object]
    ) -> None:
        self.choice, self.puzzle = choice, puzzle
        self._most_steps, self._on_stop = most_steps, on_stop
        grouping = Grouping.ALL if puzzle else Grouping.ALIKE
        if isinstance(puzzle, TourSpec) or (choice.followed and choice.followed.reading.whole):
            grouping = Grouping.NONE
        self.follower = Follower(grouping)
        self.left_behind: Finding | None = None
        self.damage: Finding | None = None
        self.shared_rows: Finding | None = None
        self.stopped = False
        self._stack: list[Waiting] = []
        self._outer: list[FrameType] = []  # the student's calls that led to the search
        self._contents: Contents | None = None
        self.functions: dict[CodeType, Function] = {}

    def _function(self, code: CodeType) -> Function:
        if code not in self.functions:
            self.functions[code] = Function.of(code)
        return self.functions[code]

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        if key_of(frame.f_code) != self.choice.function:
            return None
        if not any(call.frame is frame for call in self._stack[-50:]):  # else a generator resumes
            self._called(frame)
        return self._trace_lines

    def _trace_lines(self, frame: FrameType, event: str, argument: Any) -> Any:
        call = next((call for call in reversed(self._stack) if call.frame is frame), None)
        if call is None:
            return None
        if not self._look(frame, call.line, Seen()) and self._looks_like_an_undo(call):
            call.idle_line = call.line
        if event == "return":
            operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
            if call.raising or operation not in ("YIELD_VALUE", "RESUME"):
                self._returned(call, argument, raised=not operation.startswith("RETURN"))
        call.line, call.raising = frame.f_lineno, event == "exception"
        if self.stopped or self.damage or len(self.follower.entries) >= self._most_steps:
            self.stopped = True
            sys.settrace(None)
            self._on_stop()
            return None
        return self._trace_lines

    def _look(
        self, frame: FrameType, line: int, reason: Reason, *, unwinding: bool = False
    ) -> bool:
        """Return whether the variable has changed."""
        if self.choice.followed is None:
            return False
        variable, reading = self.choice.followed
        contents = contents_of(variable.value_in(frame))
        if contents is None or contents == self._contents:
            return False
        self._contents = contents
        self.follower.see(reading.marks(contents), line, reason, unwinding=unwinding)
        return True

    def _called(self, frame: FrameType) -> None:
        marks = [_marks_in(frame, source) for source in self.choice.growing]
        if self._stack:
            parent = self._stack[-1]
            line = parent.frame.f_lineno
            self.left_behind = self.left_behind or self._find_dropped(parent)
            self._look(parent.frame, line, Seen())
            self._look(frame, line, Copied())
            if not parent.call_line:
                parent.innocent = [a | b for a, b in zip(parent.innocent, marks, strict=True)]
            parent.call_line, parent.idle_line = line, 0
        else:
            line = self._note_outer_calls(frame)
            self._look(frame, line, SetUp())
            self.shared_rows = self.shared_rows or self._find_shared_rows(frame, line)
        self.damage = self.follower.settle()
        self.follower.note(self._began(frame, line))
        self._stack.append(Waiting(frame, frame.f_lineno, marks, marks[0] if marks else {}))

    def _note_outer_calls(self, frame: FrameType) -> int:
        """Return the line that called the search."""
        file = frame.f_code.co_filename
        outer = [each for each in callers(frame) if is_students(each.f_code, file)][::-1]
        while self._outer != outer[: len(self._outer)]:
            self._outer.pop()
            self.follower.note(Ended(...))
        for each in outer[len(self._outer) :]:
            self.follower.note(self._began(each, self._outer[-1].f_lineno if self._outer else 0))
            self._outer.append(each)
        return outer[-1].f_lineno if outer else frame.f_lineno

    def _began(self, frame: FrameType, from_line: int) -> Began:
        function, values = self._function(frame.f_code), frame.f_locals
        arguments = tuple(snapshot(values.get(name)) for name in function.parameters)
        return Began(function, arguments, from_line)

    def _returned(self, call: Waiting, value: object, *, raised: bool) -> None:
        failed = not raised and (value is None or (type(value) in (bool, int) and not value))
        if failed:
            self.damage = self.follower.settle()
            self.left_behind = self.left_behind or self._find_left_behind(call)
        self.follower.place()
        while self._stack.pop() is not call:  # generators that were never finished
            self.follower.note(Ended(...))
        self.follower.note(Ended(snapshot(value), raised))
        if self._stack:
            parent = self._stack[-1]
            parent.dropped = self._added_by(call) if failed else {}
            self._look(parent.frame, parent.frame.f_lineno, Copied(), unwinding=not failed)

    def _added_by(self, call: Waiting) -> Marks:
        if self.puzzle is None or self.choice.followed is None or self.left_behind:
            return {}
        marks = _marks_in(call.frame, self.choice.followed)
        return {key: mark for key, mark in marks.items() if key not in call.on_entry}

    def _looks_like_an_undo(self, call: Waiting) -> bool:
        if not call.call_line or call.line <= call.call_line or not self.choice.followed:
            return False
        text = self._function(call.frame.f_code).text_at(call.line)
        return bool(re.search(rf"\b{self.choice.followed.variable.names[-1]}\[.*\] *=[^=]", text))

    def _find_shared_rows(self, frame: FrameType, line: int) -> Finding | None:
        for variable, reading in self.choice.growing:
            grid = variable.value_in(frame)
            is_a_grid = isinstance(reading, Grid) and type(grid) is list and len(grid) > 1
            if is_a_grid and type(grid[0]) is list and grid[0] is grid[1]:
                text = (
                    f"The rows of {variable} are all one list, so a move shows in every row. Make "
                    "each row anew: [[0] * cols for row in range(rows)]."
                )
                line = self._line_that_repeats_a_row() or line
                return Finding("shared rows", text, line, len(self.follower.entries))
        return None

    def _line_that_repeats_a_row(self) -> int:
        for function in self.functions.values():
            for line, text in enumerate(function.source, function.first_line):
                if re.search(r"\[\s*\[.*\].*\]\s*\*", text):
                    return line
        return 0

    def _find_dropped(self, call: Waiting) -> Finding | None:
        """What a failed child added should be gone before the next child is called."""
        source = self.choice.followed
        if not call.dropped or source is None:
            return None
        left = [mark for key, mark in _marks_in(call.frame, source).items() if key in call.dropped]
        return self._not_undone(call, source, left, "tries another move") if left else None

    def _find_left_behind(self, call: Waiting) -> Finding | None:
        """A call that fails should leave things as it found them."""
        function = self._function(call.frame.f_code)
        text = function.text_at(call.call_line).strip().removeprefix("self.")
        is_a_sweep = self.puzzle is None and text.startswith(f"{function.name}(")  # a flood fill
        sources = self.choice.growing if call.call_line and not is_a_sweep else []
        for source, innocent in zip(sources, call.innocent, strict=False):
            left = [m for key, m in _marks_in(call.frame, source).items() if key not in innocent]
            if left and (self.puzzle is not None or source == self.choice.followed):
                return self._not_undone(call, source, left, "gives up")
        return None

    def _not_undone(self, call: Waiting, source: Source, left: list[Written], does: str) -> Finding:
        step, cells = len(self.follower.entries), left[-1].cells
        name = self._function(call.frame.f_code).name
        what = str(Written(cells)) if cells else "what was added"
        fact = f"{name}() {does}, but {what} is still in {source.variable}."
        if call.idle_line and source == self.choice.followed:
            text = f"{fact} Line {call.idle_line} cleared nothing: is it the wrong cell?"
            return Finding("wrong undo", text, call.idle_line, step, cells)
        text = f"{fact} When the call at line {call.call_line} fails, take the move back."
        if self._function(call.frame.f_code).text_at(call.call_line).split()[:1] == ["return"]:
            text = f"{fact} Line {call.call_line} returns even a failure, which skips the undo."
        everything = tuple(cell for mark in left for cell in mark.cells)
        return Finding("forgotten undo", text, call.call_line, step, everything)


def _marks_in(frame: FrameType, source: Source) -> Marks:
    return source.reading.marks(contents_of(source.variable.value_in(frame)) or ())
