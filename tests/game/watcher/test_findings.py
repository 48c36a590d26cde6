"""A wrong program has a finding at its line, and a right one has none."""

import pytest

from game.engine.content import read_asset_tables
from game.watcher.model.edits.proposals import propose_fixes
from game.watcher.model.source import Source
from game.watcher.ui.gallery import request_for_example
from game.watcher.watching import analyse
from tests.game.watcher import solvers as theirs

GALLERY = read_asset_tables("watcher", "gallery.toml")
EMPTY_BOARD = 'queens([[""] * 6 for _ in "......"])'


@pytest.mark.parametrize(
    ("source", "old", "new", "call", "kind", "at"),
    [
        ("KNIGHT", "board[r][c] = 0", "board[c][r] = 0", "", "swapped names", "c][r"),
        ("RECTANGLES", "boxes.pop()", "pass", "", "forgotten undo", "answer :="),
        ("QUEENS", 'grid[row][col] = ""', "pass", EMPTY_BOARD, "forgotten undo", "if queens"),
    ],
)  # fmt: skip
def test_a_planted_bug_is_found_at_its_line(
    analysis_of, monkeypatch, source, old, new, call, kind, at
):
    source = getattr(theirs, source).replace(old, new)
    analysis = analysis_of(source, call)
    (finding,) = analysis.findings
    assert (analysis.verdict, finding.kind) == ("wrong", kind)
    assert at in source.splitlines()[finding.line - 1]
    assert finding.moment is not None
    added = [text.strip() for sign, text in finding.fix if sign == "+"]
    assert added
    assert not any(text in finding.text for text in added), "the fix is given only on request"


def test_a_function_of_the_course_is_judged_by_every_test(analysis_of, no_edits):
    analysis = analysis_of(theirs.KNIGHT.replace("(1, 2), ", ""), "knightsTour(3, 4)")
    assert (analysis.run.fault, analysis.verdict) == ("", "wrong")
    assert analysis.findings[0].case.title == "knightsTour(3, 7)"
    assert "no small edit that fixes it" in analysis.findings[0].text


@pytest.mark.parametrize(
    "source",
    [
        # A search that never takes a visit back, and finds nothing.
        "def go(r, c, seen):\n    if r > 2 or c > 2 or (r, c) in seen:\n        return False\n"
        "    seen.add((r, c))\n    return go(r + 1, c, seen) or go(r, c + 1, seen)\n"
        "go(0, 0, set())",
        # Results that are dropped, because the calls are made for their effects.
        "def f(n, out):\n    if not n:\n        out.append(n)\n        return out\n"
        "    f(n - 1, out)\nf(2, [])",
        "def f(n):\n    if not n:\n        print(n)\n        return True\n    f(n - 1)\nf(2)",
        # One list stored twice, and never changed between.
        "a, b = [], []\na.append(1)\nb.append(a)\nb.append(a)",
        "def f(n):\n    raise ValueError('too small')\nf(-1)",
        "class Tree:\n    def getHeight(self):\n        return 1\nassert Tree().getHeight() == 1",
        "n = int(input())",
    ],
)  # fmt: skip
def test_right_code_has_no_finding(analysis_of, source):
    analysis = analysis_of(source)
    assert analysis.findings == []
    assert analysis.verdict != "wrong"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("n = total = 1\nwhile n > 0:\n    total += n", "wrong"),
        ("n = 10**12\nwhile n > 0:\n    n -= 1", "unjudged"),
        ("import time\nend = time.time() + 99\nwhile time.time() < end:\n    pass", "unjudged"),
    ],
)
def test_a_loop_is_called_endless_only_if_the_recording_proves_it(analysis_of, source, verdict):
    analysis = analysis_of(source, seconds=0.2)
    assert (analysis.run.ending, analysis.verdict) == ("stopped", verdict)


def test_calls_on_long_lists_are_not_said_to_repeat(analysis_of):
    analysis = analysis_of("def f(a):\n    return a and f(a[1:])\nf([1] * 1500)")
    assert [finding.kind for finding in analysis.findings] == ["runaway recursion"]


def test_a_failing_assert_says_what_it_was_given(analysis_of, no_edits):
    (finding,) = analysis_of("def f(n):\n    return 'x' * n\nassert f(2) == 'y'").findings
    assert "The assert at line 3 fails. f(2) returns 'xx'." in finding.text


def test_a_recursive_call_is_no_move_to_undo():
    source = Source("hw.py", "def fill(r, c):\n    fill(r + 1, c)\n    fill(r, c + 1)")
    assert "forgotten undo" not in [fix.edit.bug for fix in propose_fixes({source: range(9)}, 0)]


def test_recursion_that_is_only_slow_is_not_blamed(analysis_of):
    source = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)"
    analysis = analysis_of(source, "fib(60)", seconds=0.4, steps=200)
    assert (analysis.run.ending, analysis.verdict, analysis.findings) == ("stopped", "unjudged", [])


@pytest.mark.slow
@pytest.mark.parametrize("shelf", GALLERY)
def test_just_the_gallerys_bugs_have_findings(shelf):
    for example in GALLERY[shelf]:
        analysis = analyse(request_for_example(example))
        has_a_bug = shelf == "bugs" or example["about"].startswith("Find the bug")
        assert bool(analysis.findings) == has_a_bug, example
        assert len(analysis.outline.parents) > 3 or analysis.outline.lookups.objects, example


@pytest.mark.parametrize("style", ["KNIGHT", "RECTANGLES", "DEEP_COPIES", "GENERATOR_KNIGHT"])
def test_nearly_every_edit_is_python_and_keeps_the_numbers_of_the_lines(style):
    source = Source("hw.py", getattr(theirs, style))
    edits, broken = [fix.edit for fix in propose_fixes({source: range(99)}, 0)[::5]], 0
    for edit in edits:
        assert edit.apply_keeping_line_numbers(source.text).count("\n") == source.text.count("\n")
        broken += not Source("", edit.apply(source.text)).tree.body
    assert broken < len(edits) / 20


SUBSET_SUM = """
def can_make(nums, target, i=0):
    if target == 0:
        return True
    if target < 0 or i == len(nums):
        return False
    return can_make(nums, target - nums[i], i + 1) or can_make(nums, target, i + 1)
def test_possible():
    assert can_make([3, 4, 12], 7)
def test_impossible():
    assert not can_make([3, 5, 11], 9)
"""


def test_an_edit_must_pass_all_of_a_files_tests(analysis_of):
    findings = analysis_of(SUBSET_SUM.replace("[i], i + 1", "[i], i"), "test_impossible()").findings
    assert findings[0].line == 7


def test_rows_that_are_one_list_are_blamed_on_the_line_that_made_them(analysis_of):
    source = "def f():\n    grid = [[0] * 2] * 3\n    grid[0][0] = 1\n    return grid[5]\nf()"
    assert ("shared rows", 2) in [(each.kind, each.line) for each in analysis_of(source).findings]


def test_a_call_on_a_cycle_repeats_its_ancestor(analysis_of):
    analysis = analysis_of(
        "def f(a):\n    return f(a[0]) if a else 0\nring = []\nring.append(ring)\nf(ring)"
    )
    assert [finding.kind for finding in analysis.findings] == ["repeats its ancestor"]


def test_the_film_of_a_failing_test_has_none_of_pytests_printing(analysis_of, no_edits):
    analysis = analysis_of("def f():\n    return 1\ndef test_f():\n    assert f() == 2")
    assert (analysis.run.title, analysis.run.recording.printed.values) == ("test_f", [])


@pytest.mark.parametrize(
    "text", ["x = [].sort()\nx.a", "def f():\n pass\ndef g():\n return f()\ng()\nNone.a"]
)
def test_a_none_that_nobody_uses_is_not_blamed(analysis_of, text):
    assert [finding.kind for finding in analysis_of(f"def h():\n pass\nh()\n{text}").findings] == [
        "exception"
    ]
