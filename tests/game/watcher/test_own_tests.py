"""What counts as a test, and what is said when the tests cannot decide."""

import sys

import pytest

from game.watcher.model.own_tests import OwnTests
from game.watcher.model.source import Source
from tests.game.watcher.programs import BAD_FACT, DOCTEST, FACT

PASSING = "def test_three():\n    assert fact(3) == 6\n"
CATCHING = (
    "def test_it():\n    try:\n        assert fact(4) == 24\n    except Exception:\n        pass\n"
)


@pytest.mark.parametrize(
    ("code", "is_a_test"),
    [
        ("assert fact(3) == 6", True),
        ("six = fact(3)\nif six:\n    assert six == 6", True),
        ("def main():\n    for n in [1]:\n        assert fact(n) == n", True),
        ("def testFact():\n    assert 1 + 1 == 2", True),
        ("def check(got, wanted):\n    assert got == wanted", True),
        ("from solution import *\nassert solve(3)", True),
        ("n = int(input())\nassert n >= 0\nprint(fact(n))", False),
        ("import sys\nassert sys.version_info >= (3, 6)", False),
        ("def area(w, h):\n    assert w >= 0\n    return w * h", False),
        ("def show(n):\n    assert n >= 0\n    print(fact(n))", False),
        ("def test_prime(n):\n    assert n > 1\n    return n % 2", False),
    ],
)
def test_an_assert_on_a_result_is_a_test_and_a_guard_is_none(code, is_a_test):
    assert bool(OwnTests(Source("hw.py", FACT + code)).lines) == is_a_test


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (BAD_FACT + CATCHING + "test_it()", "catches that"),
        (BAD_FACT + CATCHING, "would catch"),
        (BAD_FACT + "def test_it():\n    print(fact(4) == 24)", "no assert"),
        (FACT + PASSING + "def test_it():\n    return fact(4) == 25", "test_it has no assert"),
        (FACT + "assert fact(1)\ndef check_more():\n    assert fact(2) == 5", "line 5 is never"),
        (BAD_FACT + "assert(fact(4) == 24, 'why')", "parentheses make a tuple"),
        (FACT + "def test_it():\n    assert SIZE\nSIZE = fact(int(input()))", "asks for input"),
        (FACT + PASSING.replace("6", "7") + PASSING, "line 3 is never"),
        (FACT + "import sys, time\nassert fact(1) and not sys.gettrace()", "slows it down"),
        (FACT + PASSING + "async def test_it():\n    assert fact(1)", "plugin"),
        (FACT + "def test_it():\n    assert fact(int(input())) == 6", "asks for input"),
        (FACT + "def test_it():\n    import not_installed", "not_installed"),
        (FACT + "def test_it():\n    assert len(bytes(10**15))", "1 GB"),
        (
            "import subprocess\ndef test_it():\n    assert subprocess.run(['true'])",
            "starts another program",
        ),
        (
            "seen = []\ndef test_it():\n    seen.append(1)\n    assert seen == [1]\ntest_it()",
            "passes when the file is run",
        ),
    ],
)
def test_what_the_tests_cannot_show_is_unjudged_with_the_reason(analysis_of, source, reason):
    analysis = analysis_of(source)
    assert (analysis.verdict, analysis.findings) == ("unjudged", [])
    assert reason in analysis.remark.because


def test_a_test_that_is_too_slow_for_us_is_no_bug(analysis_of):
    source = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
    analysis = analysis_of(source + "def test_it():\n    assert fib(99)", "fib(3)", seconds=1.5)
    assert (analysis.verdict, analysis.findings) == ("unjudged", [])
    assert "stopped after 1.5 seconds" in analysis.remark.because


def test_what_is_no_test_is_not_run_and_settings_from_outside_are_ignored(analysis_of, tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\npython_functions = nothing")
    (tmp_path / "conftest.py").write_text("raise SystemExit")
    (tmp_path / "week [3]").mkdir()
    source = (
        '"""\n>>> print(fact(3), "  x")\n6 x\n"""\n'
        "import doctest, sys, unittest\n"
        "from hw10_rectangula_tester import testSolveRectangula\n"
        f"{FACT}def test_case(n, wanted):\n    assert fact(n) == wanted\n"
        "class Later(unittest.TestCase):\n"
        "    @unittest.skip('later')\n    def test_it(self): 1 / 0\n"
        "doctest.testmod(optionflags=doctest.NORMALIZE_WHITESPACE)\nsys.exit()"
    )
    analysis = analysis_of(source, name="week [3]/my program.v2.py")
    assert (analysis.verdict, analysis.remark.because) == ("right", "The file skips 1 more test.")


def test_a_prompt_below_the_tests_does_not_stop_them(analysis_of, no_edits):
    assert (
        analysis_of(
            DOCTEST + BAD_FACT + "def main():\n    print(fact(int(input())))\nmain()"
        ).verdict
        == "wrong"
    )


@pytest.mark.parametrize(("wanted", "verdict"), [(24, "right"), (25, "wrong")])
def test_a_unittest_that_only_the_script_can_run_counts(analysis_of, no_edits, wanted, verdict):
    guard = (
        "if __name__ == '__main__':\n    import unittest\n    class Facts(unittest.TestCase):\n"
        f"        def test_it(self): self.assertEqual(fact(4), {wanted})\n"
        "    unittest.main(exit=False)"
    )
    assert analysis_of(FACT + guard, "fact(1)").verdict == verdict


def test_a_call_is_judged_by_the_asserts_under_the_main_guard_too(analysis_of, no_edits):
    guard = "if __name__ == '__main__':\n    assert fact(4) == 25"
    analysis = analysis_of(DOCTEST + FACT + guard, "fact(2)")
    assert (analysis.run.result, analysis.verdict, analysis.findings[0].line) == ("2", "wrong", 8)


def test_a_bug_in_an_imported_file_is_found_there(analysis_of, tmp_path):
    (tmp_path / "maths.py").write_text(BAD_FACT)
    analysis = analysis_of("from maths import fact\n" + PASSING.replace("3) == 6", "4) == 24"))
    (finding,) = analysis.findings
    assert (finding.source.name, finding.line, finding.kind) == ("maths.py", 2, "wrong operator")
    assert (tmp_path / "maths.py").read_text() == BAD_FACT


def test_an_edit_that_passes_only_the_quick_trials_is_not_shown(analysis_of):
    # Only in the quick trials does `sleep` return at once.
    source = (
        "import time\ndef two():\n    return 1\n"
        "assert two() == 2 and time.sleep.__name__ != 'sleep'"
    )
    assert [(each.kind, each.line) for each in analysis_of(source).findings] == [
        ("wrong answer", 4)
    ]


@pytest.mark.parametrize(
    "last_lines",
    [
        # The quick trials need an edit, but an unedited scratch run passes without one.
        "time = __import__('time')\n"
        "is_quick, is_real = time.sleep.__name__ != 'sleep', 'built' in repr(open)\n"
        "assert one() == 2 or not (is_quick or is_real)",
        # An edit could make the loop, and so the assert, not run at all.
        "for n in range(one()):\n    assert one() == 'unheard of'",
    ],
    ids=["passes in a scratch folder", "dodges the assert"],
)
def test_an_edit_is_no_fix_unless_the_same_test_fails_and_then_passes(analysis_of, last_lines):
    analysis = analysis_of(f"def one():\n    return 1\n{last_lines}")
    assert [finding.kind for finding in analysis.findings] == ["wrong answer"]


def test_the_search_for_an_edit_ends_when_its_work_is_spent(analysis_of, monkeypatch):
    monkeypatch.setattr("game.watcher.fixing.SEARCH_TICKS", 2_000)
    analysis = analysis_of(BAD_FACT + "assert fact(4) == 24")
    assert [finding.kind for finding in analysis.findings] == ["wrong answer"]


def test_an_edit_must_not_pass_by_the_luck_of_one_draw(analysis_of, monkeypatch):
    # `n + 1` passes for half of the draws, and `n - 1` for the others.
    source = (
        "import random\ndef step(n):\n    return n\n"
        "n = random.randrange(5, 99)\nassert step(n) == (n + 1 if n % 2 else n - 1)"
    )
    monkeypatch.setattr("game.watcher.watching.SEED_COUNT", 1)
    assert [finding.kind for finding in analysis_of(source).findings] == ["wrong answer"]


def test_every_run_has_the_same_random_numbers_and_order_of_sets(
    analysis_of, no_edits, monkeypatch
):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    source = (
        "import random\ndrawn = str([random.random(), random.Random().random(), hash('a')])\n"
        "def test_it():\n    raise ValueError(drawn)\n"
        "def show():\n    print(drawn)\nshow()"
    )
    analysis = analysis_of(source)
    assert analysis.run.recording.printed.values[0].strip() in analysis.findings[0].text


def test_our_own_crash_comes_back_with_its_traceback(analysis_of):
    source = (
        "import sys\ndef test_it():\n    assert 1\n"
        "for name, module in list(sys.modules.items()):\n"
        "    if name.endswith('pytest_job'):\n        module.make_case = None"
    )
    analysis = analysis_of(source, "1")
    assert (analysis.verdict, analysis.findings) == ("unjudged", [])
    assert "Oopy itself failed: TypeError" in analysis.remark.because
    assert "pytest_job.py" in analysis.crash


def test_a_crash_outside_the_students_process_is_ours_too(analysis_of, monkeypatch):
    monkeypatch.setattr("game.watcher.watching.judge", None)
    analysis = analysis_of(FACT + "assert fact(3) == 6")
    assert (analysis.verdict, analysis.findings) == ("unjudged", [])
    assert "watching.py" in analysis.crash


def test_a_process_that_cannot_start_is_our_failure(analysis_of, monkeypatch):
    command = [sys.executable, "-c", "import missing_piece"]
    monkeypatch.setattr("game.watcher.process.child_process._make_command", lambda folder: command)
    analysis = analysis_of(FACT + "assert fact(3) == 6")
    assert (analysis.verdict, analysis.findings) == ("unjudged", [])
    assert "missing_piece" in analysis.crash


def test_a_failure_names_no_address(analysis_of, no_edits):
    analysis = analysis_of("class A:\n    pass\ndef test_a():\n    assert A() == 1")
    assert "A object> == 1" in analysis.findings[0].text
