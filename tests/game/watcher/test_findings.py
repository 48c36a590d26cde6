"""A wrong program has a finding at its line, and a right one has none."""

import pytest

from game.engine.content import asset_tables
from game.watcher.model.bugs import KINDS
from game.watcher.model.edits.proposals import edits_for
from game.watcher.model.source import Source
from game.watcher.ui.gallery import request_for_example
from game.watcher.watching import filmed
from tests.game.watcher import solvers as theirs

GALLERY = asset_tables("watcher", "gallery.toml")
EMPTY_BOARD = 'queens([[""] * 6 for _ in "......"])'


@pytest.mark.parametrize(
    ("source", "old", "new", "call", "kind", "at"),
    [
        ("KNIGHT", "board[r][c] = 0", "board[c][r] = 0", "", "swapped names", "c][r"),
        ("KNIGHT", "0 <= r <", "r <", "", "wrapped index", "r < len"),
        ("KNIGHT", "c < len", "c <= len", "", "wrong bound", "c <= len"),
        ("KNIGHT", "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows", "",
         "shared rows", "* rows"),
        ("KNIGHT", "return board", "board", "", "lost answer", "    board"),
        ("KNIGHT", "    return False", "        return False", "", "wrong indentation", "False"),
        ("RECTANGLES", "boxes.pop()", "pass", "", "forgotten undo", "answer :="),
        ("RECTANGLES", "b.w, b.h) for b in boxes]", "b.h, b.w) for b in boxes]", "",
         "swapped names", "b.h, b.w"),
        ("QUEENS", 'grid[row][col] = ""', "pass", EMPTY_BOARD, "forgotten undo", "if queens"),
    ],
)  # fmt: skip
def test_a_planted_bug_is_found_at_its_line(film_of, monkeypatch, source, old, new, call, kind, at):
    monkeypatch.setattr("game.watcher.testing.EXPERIMENT_SECONDS", 50)
    source = getattr(theirs, source).replace(old, new)
    film = film_of(source, call)
    (finding,) = film.findings
    assert (film.verdict, finding.kind) == ("wrong", kind)
    assert at in source.splitlines()[finding.line - 1]
    assert finding.moment is not None
    added = [text.strip() for sign, text in finding.fix if sign == "+"]
    assert added
    assert not any(text in finding.text for text in added), "the fix is given only on request"


def test_a_function_of_the_course_is_judged_by_every_test(film_of, monkeypatch):
    monkeypatch.setattr("game.watcher.testing.EXPERIMENT_SECONDS", 0)
    film = film_of(theirs.KNIGHT.replace("(1, 2), ", ""), "knightsTour(3, 4)")
    assert (film.run.fault, film.verdict) == ("", "wrong")
    assert film.findings[0].case == "knightsTour(3, 7)"
    assert "no more is known" in film.findings[0].text


@pytest.mark.parametrize(
    ("source", "kind", "line"),
    [
        ("def f(n):\n    if n:\n        f(n)\nf(1)", "repeats its ancestor", 3),
        ("def f(n):\n    return n * f(n - 1)\nf(3)", "missing base case", 1),
        ("def f(n):\n    if n:\n        f(n - 2)\nf(3)", "runaway recursion", 3),
        ("def f(n):\n    if n < 2:\n        return n\n    f(n - 1)\nf(3)", "result thrown away", 4),
        ("def f(n):\n    if n:\n        return 1 + f(n - 1)\nf(3)", "returns None", 2),
        ("a, b = [], []\nfor x in 'ab':\n    a.append(x)\n    b.append(a)", "stored many times", 4),
        ("def f(a):\n    return a[1]\nf([0])", "exception", 2),
        ('def f(n):\n    """\n    >>> f(2)\n    4\n    """\n    return n - n', "wrong operator", 6),
        ("def f(x, a=[]):\n    return a.append(x) or a\nf(1)\nassert f(2) == [2]",
         "shared default", 1),
        ("def f(a):\n    a[0] == 5\n    return a\nassert f([1]) == [5]", "idle comparison", 2),
        ("def f(a, b):\n    return a\nassert f('x', 'y') == 'xy'", "missing part", 2),
        ("def f(s):\n    return s[1:]\nassert f('abc') == 'ab'", "wrong end", 2),
        ("def f(x):\n    if x:\n        return [1] + x\nassert (f([]), f(None)) == ([1], None)",
         "empty answer", 2),
    ],
)  # fmt: skip
def test_what_a_recording_or_the_files_own_test_proves(film_of, source, kind, line):
    finding = film_of(source).findings[0]
    assert (finding.kind, finding.line) == (kind, line)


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
def test_right_code_has_no_finding(film_of, source):
    film = film_of(source)
    assert film.findings == []
    assert film.verdict != "wrong"


def test_recursion_that_is_only_slow_is_not_blamed(film_of):
    source = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)"
    film = film_of(source, "fib(60)", seconds_allowed=0.4, steps=200)
    assert (film.run.ending, film.verdict, film.findings) == ("stopped", "unjudged", [])


@pytest.mark.parametrize("shelf", GALLERY)
def test_just_the_gallerys_bugs_have_findings(shelf):
    for example in GALLERY[shelf]:
        film = filmed(request_for_example(example))
        assert bool(film.findings) == (shelf == "bugs"), example
        assert len(film.outline.parents) > 3, example


@pytest.mark.parametrize("style", ["KNIGHT", "RECTANGLES", "DEEP_COPIES", "GENERATOR_KNIGHT"])
def test_nearly_every_edit_is_python_and_keeps_the_numbers_of_the_lines(style):
    source = Source("hw.py", getattr(theirs, style))
    edits, broken = edits_for(source, range(99), 0)[::5], 0
    for edit in edits:
        assert edit.kind in KINDS
        assert edit.applied(source.text).count("\n") == source.text.count("\n")
        broken += not Source("", edit.program(source.text)).tree.body
    assert broken < len(edits) / 20


@pytest.mark.parametrize(("wanted", "verdict"), [("'x'", "right"), ("'unheard of'", "wrong")])
def test_unittest_is_a_tester(film_of, wanted, verdict):
    film = film_of(
        "import unittest\ndef f():\n    return 'x'\nclass T(unittest.TestCase):\n"
        f"    def test_f(self):\n        self.assertEqual(f(), {wanted})\nunittest.main()"
    )
    assert film.verdict == verdict
    assert all("Line 6 fails after f() returns 'x'" in each.text for each in film.findings)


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


@pytest.mark.parametrize("call", ["", "test_impossible()"])
def test_all_of_a_files_test_functions_judge_it(film_of, call):
    assert film_of(SUBSET_SUM, call).verdict == "right"
    (finding,) = film_of(SUBSET_SUM.replace("[i], i + 1", "[i], i"), call).findings
    assert finding.line == 7


def test_rows_that_are_one_list_are_blamed_on_the_line_that_made_them(film_of):
    source = "def f():\n    grid = [[0] * 2] * 3\n    grid[0][0] = 1\n    return grid[5]\nf()"
    assert ("shared rows", 2) in [(each.kind, each.line) for each in film_of(source).findings]
