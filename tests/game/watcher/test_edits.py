"""The larger edits find a cause, and several suspects are told as such."""

from pathlib import Path

import pytest

import solvers
from game.watcher.model.edits.proposals import propose_fixes
from game.watcher.model.source import Source

TREE = "class T:| def __init__(s, left, right):|  s.left, s.right = left, right|"


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("def f(n):| return f(n - 1) + f(n - 2)", "f(n - 1) + f(n - 2) + f(n - 3)"),
        (TREE + "def f(t):| return 1 + f(t.left)", "1 + f(t.left) + f(t.right)"),
        ("def f(a, k, n):| return f(a, k, 0)", "f(a, k - n, 0)"),
        ("def f(s, i):| rest = s[i + 1:]", "s[:i] + s[i + 1:]"),
        ("def f(s, t):| return f(s[1:], t)", "f(s[len(t):], t)"),
        ("def f(s):| return f(s[1:])", "f(s[1:-1])"),
        ("def f(s):| return f(s[:-1])", "f(s[1:-1])"),
        ("def f(n):| return f(n // 100)", "f(n // 10)"),
        ("def f(a, b):| return 0", "return len(a) + len(b)"),
        ("def f(n, depth=0):| f(n - 1)", "f(n - 1, depth + 1)"),
        ("def f(n):| yield f(n)", "yield from f(n)"),
        ("def f(a, b):| return a - b == 1", "abs(a - b) == 1"),
        ("def f(a, t):| t += a", "t = max(t, a)"),
        ("def f(a):| a.x = a.y| a.y = a.x", "a.x, a.y = a.y, a.x"),
        ("def f(a, b):| f(a, 0)| f(b, 0)", "a = f(a, 0)| b = f(b, 0)"),
        ("def f(a):| for x in a:|  x()|  a()|  return x", " x()| a()| return x"),
    ],
)
def test_a_usual_fix_is_among_the_edits(wrong, right):
    source = Source("hw.py", wrong.replace("|", "\n"))
    fixes = [
        fix
        for larger in (False, True)
        for fix in propose_fixes({source: range(9)}, 0, are_larger=larger)
    ]
    assert any(right.replace("|", "\n") in fix.fixed.text for fix in fixes)


def test_larger_edits_can_be_made_of_any_code_and_nearly_all_are_python():
    paths = sorted(Path(solvers.__file__).parent.glob("*.py"))
    sources = [Source(path.name, path.read_text("utf-8")) for path in paths]
    fixes = [
        f for each in sources for f in propose_fixes({each: range(999)}, 0, are_larger=True)[::80]
    ]
    assert len([fix for fix in fixes if not fix.fixed.tree.body]) < len(fixes) / 20


def test_edits_on_several_lines_are_each_a_suspect(analysis_of, every_suspect):
    source = "def f(n):\n    a = n + 1\n    return a * 1\nassert f(1) == 3 and f(5) == 7"
    findings = analysis_of(source).findings
    assert sorted((finding.line, finding.rivals) for finding in findings) == [(2, (3,)), (3, (2,))]
    assert all("more than one suspect: lines 2 and 3" in finding.text for finding in findings)


def test_false_for_none_is_a_wrong_result_and_no_wrong_block(analysis_of):
    source = "def f(a):\n    for x in a:\n        if x:\n            return x\n    return False\n"
    (finding, *_) = analysis_of(source + "assert f([4]) == 4 and f([]) is None").findings
    assert (finding.kind, finding.line) == ("wrong result", 5)
    assert finding.text.startswith("Likely cause")
