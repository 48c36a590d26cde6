"""The process in which a student's code runs: its imports, its limits and its verdict."""

import json
import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from game.own_modules import ROOT
from game.shell.cli import main
from game.watcher.child.scratch import Scratch
from game.watcher.child.workspace import MAX_DATA_FILE_BYTES, _copy_data_files
from game.watcher.process.request import Request
from game.watcher.watching import analyse
from solvers.time_limit import TICK, Overrun, TimeLimit
from tests.game.watcher import solvers as theirs

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals and limits")
BROKEN = "def knightsTour(rows, cols):\n    return None\n"


@pytest.fixture
def folder(tmp_path):
    def make(**files):
        for name, text in files.items():
            (path := tmp_path / f"{name.replace('__', '/', 1)}.py").parent.mkdir(exist_ok=True)
            path.write_text(text)
        return tmp_path / "hw.py"

    return make


@pytest.fixture
def watch(folder, capsys):
    def run(source, *more, **files):
        status = main(["watch", str(folder(hw=source, **files)), *more, "--json"])
        out, err = capsys.readouterr()
        return {"status": status, "said": err, **json.loads(out or "{}")}

    return run


@pytest.mark.parametrize("module", ["solvers", "game", "assets", "solvers.knight", "pickle"])
def test_their_own_module_is_the_one_that_is_judged(watch, no_edits, module):
    report = watch(f"from {module} import knightsTour", **{module.replace(".", "__"): BROKEN})
    assert report["verdict"] == "wrong"
    assert report["status"] == 1


def test_our_modules_serve_where_they_have_none(watch):
    source = "from solvers import Tree\nfrom game import watch\nwatch(print)"
    assert watch(source, "str(Tree(1))")["result"] == repr("1\n")


def test_the_assignments_lines_run_beside_their_own_game_solvers_and_assets(folder):
    source = (
        "import game, solvers\n"
        "from hw10_rectangula_tester import playRectangula, testSolveRectangula\n"
        "import pygame\n"
        "pygame.display.flip = lambda: pygame.event.post(pygame.event.Event(pygame.QUIT))\n"
        "playRectangula(solvers.solve)\n"
        "print(game.NAME)\n"
        "testSolveRectangula(solvers.solve)\n"
    )
    path = folder(hw=source, game="NAME = 'mine'", solvers="solve = lambda board: 7", assets="")
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    run = subprocess.run([sys.executable, path], capture_output=True, text=True, env=environment)
    assert "mine" in run.stdout
    assert "The answer was 7" in run.stderr


def test_a_right_answer_after_the_last_recorded_step_is_right(watch):
    report = watch(theirs.KNIGHT, "knightsTour(4, 5)", "--steps", "5")
    assert report["ended"] == "returned"
    assert report["verdict"] == "right"
    assert report["status"] == 0


def test_time_that_is_spent_off_the_cpu_is_not_charged_as_cpu_time(monkeypatch):
    monkeypatch.setattr("time.process_time", count(0, TICK / 8).__next__)  # an eighth of a core
    limit = TimeLimit(84.5 * TICK / 8)
    assert [limit.tick() for _ in range(85)] == [*[None] * 84, Overrun.CPU]


def test_a_sleeping_program_is_stopped(folder):
    path = folder(hw="import time\ndef f():\n    time.sleep(999)")
    assert "sleeping" in analyse(Request.for_file(path, "f()")._replace(seconds=0.3)).remark.because


@pytest.mark.parametrize("first", ["", "import sys; sys.setrecursionlimit(10**9)"])
def test_runaway_recursion_is_named(folder, first):
    path = folder(hw=f"{first}\ndef f(n):\n    return n < 0 or f(n + 1)")
    (finding,) = analyse(Request.for_file(path, "f(0)")._replace(steps=2_000)).findings
    assert finding.kind == "runaway recursion"
    assert finding.line == 3


@unix_only
def test_hoarded_memory_is_named(watch):
    report = watch("def f():\n    return [bytes(10**8) for _ in range(30)]", "f()")
    assert "1 GB" in report["said"]
    assert (report["verdict"], report["findings"]) == ("unjudged", [])


def test_their_printing_can_be_reconfigured_and_their_escape_codes_stay_text(watch):
    source = "import sys\nsys.stdout.reconfigure(encoding='utf-8')\n"
    said = watch(f"{source}raise ValueError('\\x1b[2J')")["said"]
    assert "[2J" in said
    assert "\x1b" not in said


def test_a_cached_helper_is_handed_over():
    names = {"__name__": "__main__"}
    exec("import functools\n@functools.cache\ndef f(n):\n    return n and n + f(n - 1)", names)
    assert analyse(Request.for_function(lambda n: names["f"](n), (4,))).run.result == "10"


@unix_only
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_their_process_ends_with_ours(folder, tmp_path, ending):
    os.mkfifo(pipe := tmp_path / "alive")
    path = folder(hw=f"pipe = open({str(pipe)!r}, 'w')\nsum(range(10**13))")
    ours = subprocess.Popen([sys.executable, ROOT / "main.py", "watch", path, "--json"])
    with Path(pipe).open() as alive:
        ours.send_signal(getattr(signal, ending))
        assert alive.read() == ""  # it returns only when their process has gone
    ours.wait()


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True:\n        try: sum(range(99))\n        except: pass", "did not finish"),
        ("return [(0, 0, 1, 1)] * 10**6", "is wrong"),
        ("return type('Odd', (), {'__repr__': lambda _: 1 / 0})()", "__repr__ fails"),
        ("__import__('os')._exit(3)", "ends Python"),
        ("__import__('os').abort()", "crashes Python itself"),
        ("return solveRectangula(board)", "RecursionError"),
    ],
)
def test_whatever_it_does_there_is_a_verdict(analysis_of, no_edits, body, said):
    seconds = 0.3 if said == "did not finish" else 60
    analysis = analysis_of(f"def solveRectangula(board):\n    {body}\n", seconds=seconds)
    assert said in " ".join(analysis.remark)
    assert (analysis.verdict, bool(analysis.findings)) == ("wrong", True)


def test_a_call_into_c_that_never_returns_is_ended_from_outside(analysis_of, monkeypatch):
    monkeypatch.setattr("game.watcher.process.child_process.SILENT_SECONDS", 1.5)
    analysis = analysis_of("sum(range(10**13))")
    assert (analysis.run.ending, analysis.verdict) == ("stopped", "unjudged")


def test_a_program_that_is_stopped_keeps_what_it_wrote(analysis_of, tmp_path):
    source = f"out = open({str(tmp_path / 'out')!r}, 'w')\nout.write('so far')\n"
    analysis_of(source + "while True:\n    try: sum(range(10**4))\n    except: pass", seconds=0.2)
    assert (tmp_path / "out").read_text() == "so far"


def test_a_program_that_is_given_up_at_its_prompt_keeps_what_it_wrote(tmp_path):
    (path := tmp_path / "hw.py").write_text(
        "out = open(__file__ + '.txt', 'w')\nout.write('a')\ninput()"
    )

    def give_up(prompt):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        analyse(Request.for_file(path), give_up)
    assert (tmp_path / "hw.py.txt").read_text() == "a"


def test_the_guard_stops_what_the_scratch_folder_does_not_redirect(analysis_of, tmp_path):
    (precious := tmp_path / "precious").write_text("work")
    analysis = analysis_of(
        f"import io\ndef test_it():\n    assert io.FileIO({str(precious)!r}, 'w')"
    )
    assert (analysis.verdict, precious.read_text()) == ("unjudged", "work")


def test_a_scratch_run_hides_each_window(analysis_of, tmp_path):
    # A stand-in for tkinter, since there may be no display.
    (tmp_path / "tkinter.py").write_text(
        "class Misc: pass\nclass Wm: pass\nclass Toplevel: pass\n"
        "class Tk:\n    def __init__(self): self.is_shown = True\n"
        "    def withdraw(self): self.is_shown = False"
    )
    analysis = analysis_of(
        "import tkinter\ndef test_it():\n    assert not tkinter.Tk().is_shown", "1"
    )
    assert analysis.verdict == "right"


def test_a_main_loop_returns_at_once(analysis_of):
    pytest.importorskip("tkinter")
    source = "import tkinter, turtle\ntkinter.Tk.mainloop(None)\nturtle.TurtleScreen.mainloop(None)"
    assert analysis_of(source).run.ending == "returned"


def test_only_small_data_files_are_copied_before_a_scratch_run(tmp_path):
    (folder := tmp_path / "work").mkdir()
    (folder / "small.txt").write_text("1")
    (folder / "large.txt").write_bytes(bytes(MAX_DATA_FILE_BYTES))
    _copy_data_files(scratch := Scratch(tmp_path / "scratch"), folder)
    assert [path.name for path in scratch.root.rglob("*.txt")] == ["small.txt"]


def test_a_result_with_one_digit_more_than_python_will_print_is_shortened(analysis_of):
    analysis = analysis_of("def f():\n    return 10**4300", "f()")
    assert analysis.run.result == "10000…(4,301 digits)"
