"""The recorder skips most looks at the data, and still records what a look at every line sees."""

import contextlib
import io
import sys

import pytest

from game.watcher.child.heap import Heap, is_data
from game.watcher.model.recording import Event
from tests.game.watcher.classics import CLASSICS, SUDOKU
from tests.game.watcher.in_process import record
from tests.game.watcher.oracle import rebuild, shape_of

HIDDEN_CHANGES = """\
import heapq
from collections import Counter
log, total = [], 0
class Box:
    def __init__(self):
        self.items = []
    def append(self, item):
        self.items += [item]
def first(items):
    return items.pop(0)
def f(a, box, act):
    global total
    b = a
    b += [7]
    heapq.heappush(a, 0)
    if a.pop() > 99 or first(a):
        total += 1
    box.append(a[0])
    a.append(act(5))
    del a[0]
    seen = [a.pop() for _ in range(1)]
    def bump():
        nonlocal seen
        seen = 3
    bump()
    min = a.append
    min(4)
    a[0], box.size = 9, len(log)
    return total
"""
READ_ADDS_A_KEY = """\
from collections import defaultdict
def f(table):
    if table[3]:
        pass
    return 1
"""
CASES = {
    **{name: case for name, case in CLASSICS.items() if name != "sudoku"},
    "sudoku": (SUDOKU.replace("range(1, 10)", "range(1, 4)"), "solve(PUZZLE)"),
    "hidden changes": (HIDDEN_CHANGES, "f([3, 5, 8], Box(), lambda x: log.append(x) or x)"),
    "defaultdict": (READ_ADDS_A_KEY, "f(defaultdict(list))"),
}


def look_at_every_line(text, call):
    """The variables before each line, as the plainest tracer finds them."""
    names, seen = {"__name__": "hw"}, []
    exec(compile(text, "hw.py", "exec"), names)

    def trace(frame, event, argument):
        code = frame.f_code
        if code.co_filename != "hw.py" or code.co_name == "<listcomp>":
            return None
        used = {name: names[name] for name in code.co_names if name in names}
        things = {n: shape_of(x, []) for n, x in (used | frame.f_locals).items() if is_data(x)}
        if event == "line" and seen[-1:] != [(frame, frame.f_lineno)]:
            seen.extend([things, (frame, frame.f_lineno)])
        return trace

    with contextlib.redirect_stdout(io.StringIO()):
        sys.settrace(trace)
        try:
            eval(call, names)
        finally:
            sys.settrace(None)
    return seen[::2], names


@pytest.mark.parametrize("name", CASES)
def test_every_variable_at_every_line_is_what_python_has(name):
    wanted, names = look_at_every_line(*CASES[name])
    recording = record(*CASES[name]).run.recording
    moments = [m for m in range(len(recording)) if recording.events[m] == Event.LINE]
    assert len(moments) == len(wanted)
    for moment, things in zip(moments, wanted, strict=True):
        variables, memory = (
            recording.variables(recording.call_at(moment), moment),
            recording.memory(moment),
        )
        got = {n: shape_of(rebuild(memory, variables[n], names, {}), []) for n in things}
        assert got == things, recording.lines[moment]


def test_printing_is_recorded_in_pieces_even_while_a_test_captures_it():
    analysis = record("def f(n):\n    if n:\n        f(n - 1)\n        print(n, end=' ')", "f(2)")
    recording = analysis.run.recording
    printed = [recording.printed_between(call.began, call.ended) for call in recording.calls]
    assert printed == ["1 2 ", "1 ", ""]


@pytest.mark.parametrize(("number", "is_kept"), [("10**200 - 1", True), ("10**200", False)])
def test_a_huge_result_is_recorded_as_a_short_text(number, is_kept):
    (call,) = record(f"def f():\n    return {number}", "f()").run.recording.list_watched_calls()
    assert isinstance(call.result, int) == is_kept


def test_an_open_file_slows_the_recorder_only_if_the_recorder_would_keep_it_open(tmp_path):
    heap = Heap([], must_release=False)
    with (tmp_path / "a.txt").open("w") as file:
        heap.record_value(file, [])
        assert not heap.must_release
        heap.record_value((file,), [])
        assert heap.must_release
