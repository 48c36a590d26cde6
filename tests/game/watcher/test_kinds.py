"""Each kind of finding, with its line and the moment at which the run first goes wrong."""

import pytest

from game.watcher.model.bugs import Bug
from game.watcher.model.recording import Event
from tests.game.watcher import solvers as theirs

JUMPS_ANYWHERE = theirs.KNIGHT.replace("r, c = row + down, col + right", "r, c = divmod(n - 1, 4)")
TREE = theirs.TREES.partition("def createFullTree")[0]
COUNT = " return 1 + sum(c.getTotalNumNodes() for c in self.below)"
COUNT_BY_A_LOOP = " a = [self]; [a.extend(t.below) for t in a]; return len(a)"
PARENT = "class A:| def __init__(s, n):|  s.n = n| def get(s):|  return s.n|class B(A):|"

# For each kind: a program with `|` for its line ends, the finding's line, and its moment.
CASES = {
    Bug.MISSPELT_INIT: (
        PARENT + " def _init_(s, n):|  s.m = n|B(1).m",
        7,
        "<module>() line 9",
    ),
    Bug.SELF_PASSED_TWICE: (
        PARENT + " def __init__(s, n):|  super().__init__(s, n)|B(1)",
        8,
        "B.__init__(B(), 1) line 8",
    ),
    Bug.MALFORMED_PARENT_CALL: (
        PARENT + " def __init__(s, n):|  A.__init__(n)|B(1)",
        8,
        "B.__init__(B(), 1) line 8",
    ),
    Bug.SELF_FOR_SUPER: (
        PARENT + " def get(s):|  return s.get()|B(1).get()",
        8,
        "B.get(B(1)) call 7",
    ),
    Bug.HIDDEN_METHOD: (
        PARENT + " def put(s):|  s.get = 2|b = B(1)|b.put()|b.get()",
        8,
        "B.put(B(1)) return 8",
    ),
    Bug.MISSPELT_OVERRIDE: (PARENT + " def Get(s):|  return 2|B(1).get()", 7, "A.get(B(1)) call 4"),
    Bug.MISSING_SUPER_INIT: (
        PARENT + " def __init__(s, m):|  s.m = m|B(1).get()",
        7,
        "B.__init__(B(), 1) return 8",
    ),
    Bug.LATE_SUPER_INIT: (
        PARENT + " def __init__(s):|  s.n = 2|  super().__init__(1)|B()",
        9,
        "B.__init__(B()) return 9",
    ),
    Bug.ARGUMENT_NOT_PASSED_ON: (
        "class A:| def f(s, n=0):|  return n|class B(A):| def f(s, n):|  return super().f()"
        "|assert B().f(3) == 3",
        6,
        "A.f(B(), 0) call 2",
    ),
    Bug.MISSING_PARENT: (
        PARENT.replace("B(A)", "B") + " def __init__(s, n):|  super().__init__(n)|B(1)",
        6,
        "B.__init__(B(), 1) line 8",
    ),
    Bug.IDLE_COMPARISON: (
        "def f(a):| a[0] == 5| return a|assert f([1]) == [5]",
        2,
        "f([1]) line 3",
    ),
    Bug.FORGOTTEN_UNDO: (
        "def f(p):| if len(p) == 2:|  return p == [1, 1]| for x in 0, 1:|  p.append(x)"
        "|  if f(p):|   return True| return False|assert f([])",
        6,
        "f([0, 0, 1]) call 1",
    ),
    Bug.WRONG_INDENTATION: (
        "def f(a):| t = 0| for x in a:|  t += x|  return t|assert f([3, 4]) == 7",
        5,
        "f([3, 4]) return 5",
    ),
    Bug.LOST_ANSWER: (
        "def f(n):| if not n:|  return 'x'| f(n - 1)|assert f(2) == 'x'",
        4,
        "f(1) return 4",
    ),
    Bug.EARLY_RETURN: (
        "def f(a):| for x in a:|  if x < 0:|   break|  yield x|assert [*f([-1, 5])] == [5]",
        4,
        "f([-1, 5]) return 4",
    ),
    Bug.SHARED_DEFAULT: (
        "def f(x, a=[]):| return a.append(x) or a|f(1)|assert f(2) == [2]",
        1,
        "<module>() line 3",
    ),
    Bug.SHARED_ROWS: (
        "def f():| g = [[0]] * 2| g[0][0] = 7| return g|assert f() == [[7], [0]]",
        2,
        "f() line 3",
    ),
    Bug.SHARED_ATTRIBUTE: (
        "class A:| items = []| def __init__(self):|  pass|A().items.append(1)"
        "|assert A().items == []",
        2,
        "A.__init__(A()) return 4",
    ),
    Bug.EMPTY_ANSWER: (
        "def f(x):| if x:|  return [1] + x|assert (f([]), f(None)) == ([1], None)",
        2,
        "f([]) return 2",
    ),
    Bug.UNCHANGED_ARGUMENT: (
        "def f(n):| if n == 0:|  return 0| return 2 + f(n)|assert f(3) == 6",
        4,
        "f(3) call 1",
    ),
    Bug.WRONG_RESULT: ("def f():| return False|assert f() is None", 2, "f() return 2"),
    Bug.WRONG_BOUND: (
        "def f(n):| return n < 3|assert f(3) and f(2) and not f(4)",
        2,
        "f(3) return 2",
    ),
    Bug.SWAPPED_NAMES: ("def f(a, b):| return b - a|assert f(9, 2) == 7", 2, "f(9, 2) return 2"),
    Bug.WRAPPED_INDEX: (
        "def f(i, n):| return i < n|assert f(0, 2) and f(1, 2) and not f(-1, 2)",
        2,
        "f(-1, 2) return 2",
    ),
    Bug.MISSING_PART: (
        "def f(a, b):| return a|assert f('x', 'y') == 'xy'",
        2,
        "f('x', 'y') return 2",
    ),
    Bug.REVERSED_TEST: (
        "def f(a):| return 'x' in a|assert f('y') and not f('x')",
        2,
        "f('y') return 2",
    ),
    Bug.MISSED_MOVE: (
        "M = [(0, 1), (1, 0), (0, -1)]|def f():| return set(M)|assert (-1, 0) in f()",
        1,
        "<module>() line 2",
    ),
    Bug.LOST_TOTAL: (
        "def f(a):| t = ''| for x in a:|  t = x| return t|assert f([*'abc']) == 'abc'",
        4,
        "f(['a', 'b', 'c']) line 3",
    ),
    Bug.WRONG_NUMBER: ("def f():| return 3|assert f() == 4", 2, "f() return 2"),
    Bug.WRONG_LENGTH: (
        "def f(g):| return len(g)|assert f(['abcde']) == 5",
        2,
        "f(['abcde']) return 2",
    ),
    Bug.MISSING_COPY: (
        "def f(a):| return [a]|b = [1]|c = f(b)|b.clear()|assert c == [[1]]",
        2,
        "f([1]) line 2",
    ),
    Bug.WRONG_OPERATOR: ("def f(a, b):| return a + b|assert f(3, 5) == 15", 2, "f(3, 5) return 2"),
    Bug.OFF_BY_ONE: (
        "def f(a):| return abs(a)|assert f(-7) == 8 and f(7) == 8",
        2,
        "f(-7) return 2",
    ),
    Bug.WRONG_END: ("def f(s):| return s[1:]|assert f('abc') == 'ab'", 2, "f('abc') return 2"),
    Bug.WRONG_UNDO: (
        "def f(a):| a.pop()| return a|assert f([4, 5, 6]) == [5, 6]",
        2,
        "f([4, 5, 6]) line 3",
    ),
    Bug.WRONG_NAME: (
        "def f(a, b):| return a.upper()|assert f('x', 'y') == 'Y'",
        2,
        "f('x', 'y') return 2",
    ),
    Bug.NEEDLESS_LINE: (
        "def f(a):| a.clear()| return [*a]|assert f([4]) == [4]",
        2,
        "f([4]) line 3",
    ),
    Bug.UNUSED_HELPER: (
        "def f(a):| def g(i):|  return a[i]|assert f('xy') == 'x'",
        2,
        "f('xy') return 2",
    ),
    Bug.NARROW_BASE_CASE: (
        "def f(a, b):| if not b:|  return 'x'| return a[0] + b[0]"
        "|assert (f('', 'b'), f('a', ''), f('a', 'b')) == ('x', 'x', 'ab')",
        2,
        "f('', 'b') line 4",
    ),
    Bug.MISSING_CALL: (
        "def f(a):| if len(a) < 2:|  return a.upper()| return a[0] + a[1:]"
        "|assert f('xyz') == 'xyZ'",
        4,
        "f('xyz') return 4",
    ),
    Bug.WRONG_FUNCTION: (
        "def g():| return 'x'|def h():| return 'y'|def f():| return g()|assert f() + g() == 'yx'",
        6,
        "g() call 1",
    ),
    Bug.NEEDLESS_PART: ("def f(a):| return repr(a)|assert f('x') == 'x'", 2, "f('x') return 2"),
    Bug.WRONG_ORDER: (
        "def f(a):| a.reverse()| a.append('z')| return a|assert f(['x', 'y']) == [*'zyx']",
        3,
        "f(['x', 'y']) line 4",
    ),
    Bug.UNHANDLED_CASE: (
        "def f(a):| return a[0] * 2 + f(a[1:])|assert f('xy') == 'xxyy'",
        2,
        "f('') raise 2",
    ),
    Bug.MISSING_LINE: (
        "def g(x, seen):| was = x in seen| return was|s = set()"
        "|assert (g('a', s), g('a', s)) == (False, True)",
        3,
        "g('a', set()) return 3",
    ),
    Bug.WRONG_VALUE: ("def f(a):| return a.upper()|assert f('xyz') == 3", 2, "f('xyz') return 2"),
    Bug.REPEATS_ITS_ANCESTOR: ("def f(n):| if n:|  f(n)|f(1)", 3, "f(1) call 1"),
    Bug.MISSING_BASE_CASE: ("def f(n):| return n * f(n - 1)|f(3)", 1, "f(2) call 1"),
    Bug.RUNAWAY_RECURSION: ("def f(n):| if n:|  f(n - 2)|f(3)", 3, "f(-1) call 1"),
    Bug.RESULT_THROWN_AWAY: ("def f(n):| if n < 2:|  return n| f(n - 1)|f(3)", 4, "f(1) return 3"),
    Bug.RETURNS_NONE: ("def f(n):| if n:|  return 1 + f(n - 1)|f(3)", 2, "f(0) return 2"),
    Bug.STORED_MANY_TIMES: (
        "a, b = [], []|for x in 'ab':| a.append(x)| b.append(a)",
        4,
        "<module>() line 2",
    ),
    Bug.BROKEN_RULE: (JUMPS_ANYWHERE, 10, "go([[1, 0, 0, 0], [0, 0, 0…, 0, 0, 2) line 11"),
    Bug.DID_NOT_RETURN: (
        "def f(a, b):| while a < b:|  a = (a + b) // 2|f(0, 4)",
        2,
        "f(0, 4) line 2",
    ),
    Bug.EXCEPTION: ("def f(a):| return a[1]|f([0, 1])|f([0])", 2, "f([0]) line 2"),
    Bug.NOT_RECURSIVE: (TREE.replace(COUNT, COUNT_BY_A_LOOP), 11, None),
    Bug.WRONG_PARENT: (TREE + "class GameTree:| pass", 21, None),
    Bug.WRONG_ANSWER: ("def f():| return 'x'|assert f() == 'unheard of'", 3, "<module>() raise 3"),
}
SLOW = Bug.UNHANDLED_CASE, Bug.NEEDLESS_PART  # these are found only among the larger edits


def describe(recording, moment):
    if moment is None:
        return None
    call, event = recording.call_at(moment), Event(recording.events[moment])
    return f"{recording.signature(call)} {event.name.lower()} {recording.lines[moment]}"


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=pytest.mark.slow) if kind in SLOW else kind for kind in Bug]
)
def test_it_is_found_at_its_line_and_its_moment(analysis_of, kind, request):
    # A kind with no clue must be found without trying edits, except for one that needs an edit.
    if not kind.clue and kind is not Bug.ARGUMENT_NOT_PASSED_ON:
        request.getfixturevalue("no_edits")
    source, line, moment = CASES[kind]
    seconds = 0.4 if kind is Bug.DID_NOT_RETURN else 10
    analysis = analysis_of(source.replace("|", "\n"), seconds=seconds)
    finding = analysis.findings[0]
    assert (finding.kind, finding.line) == (kind, line)
    assert describe(analysis.run.recording, finding.moment) == moment
    added = [text.strip() for sign, text in finding.fix if sign == "+" and "pass" not in text]
    assert not any(text in finding.text for text in added), "the fix is given only on request"
