import contextlib
import io
import json
import os
import signal
import subprocess
import sys

import pytest

from game.engine import progress
from game.engine.command_line import Parser
from game.shell.cli import main
from tests.checkers import is_tour, solves

GRID = [[2, 0, 0], [0, 4, 0]]
HARD = "10x10:b4f12a4c6g8b3d2h8e3_9g4g9n9c12c3g4e"
ENDLESS = ["solve", "knight", "8", "8", "--closed", "--strategy", "plain", "--trace"]


@pytest.fixture
def oopy(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("strategy", ["plain", "smart"])
@pytest.mark.parametrize(
    ("puzzle", "is_right"),
    [
        (["rectangula", GRID], lambda answer: solves(GRID, answer)),
        (["knight", 4, 5, "--start", "C1"], lambda answer: is_tour(answer, (0, 2))),
        (["nim", 1, 3, "--max-take", "any", "--misere"], lambda answer: answer == [1, 3]),
    ],
)
def test_solve_reports_its_answer_and_its_steps(oopy, strategy, puzzle, is_right):
    status, out, _ = oopy("solve", *puzzle, "--strategy", strategy, "--json", "--trace")
    report = json.loads(out)
    verbs = [verb for verb, _ in report.pop("steps")]
    assert status == 0
    assert is_right(report["solution"])
    assert report["placements"] == verbs.count("place")
    assert report["undos"] == verbs.count("undo")
    assert json.loads(oopy("solve", *puzzle, "--strategy", strategy, "--json")[1]) == report


def test_fewest_first_is_for_rectangula_and_the_knight(oopy):
    assert (
        "Fewest first search: 64 placements, 0 undos"
        in oopy("solve", "knight", 8, "--strategy", "fewest")[1]
    )
    assert solves(
        GRID,
        json.loads(oopy("solve", "rectangula", GRID, "--strategy", "fewest", "--json")[1])[
            "solution"
        ],
    )
    for command in (["solve", "nim", 7], ["nim"]):
        status, _, error = oopy(*command, "--strategy", "fewest")
        assert status == 2
        assert "fewest" in error


@pytest.mark.parametrize(
    ("puzzle", "why"),
    [
        (["knight", 5, 5, "--start", "0,1"], "colour"),
        (["knight", 0, 10**11, "--strategy", "plain"], "no squares"),
        (["nim", 3], "Every move loses"),
        (["rectangula", "[[9]]"], "add up to 9"),
    ],
)
def test_no_solution_is_status_1_with_the_reason(oopy, puzzle, why):
    status, out, _ = oopy("solve", *puzzle)
    assert status == 1
    assert why in out
    assert json.loads(oopy("solve", *puzzle, "--json", "--trace")[1])["solution"] is None


def test_a_puzzle_from_a_file_from_standard_input_or_as_text(oopy, tmp_path, monkeypatch):
    text = "- 2\n- -\n"
    (path := tmp_path / "puzzle.txt").write_text(text, "utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    for puzzle in (path, "-", text, "-,2\n-,-", "-2\n--"):
        assert oopy("convert", puzzle, "--to", "json") == (0, "[[0, 2], [0, 0]]\n", "")


def test_explain(oopy):
    report = json.loads(oopy("explain", HARD, "--json")[1])
    grid = json.loads(oopy("convert", HARD, "--to", "json")[1])
    assert report["difficulty"] == "hard"
    assert solves(grid, [hint["rectangle"] for hint in report["hints"] if hint["rectangle"]])
    supposed = next(hint for hint in report["hints"] if hint["rule"] == "what if")
    assert "What if it took" in supposed["text"]
    assert supposed["rectangle"] is None
    assert "What if it took" in oopy("explain", HARD)[1]
    assert oopy("explain", "[[9]]")[0] == 1


def test_generate_repeats_by_seed(oopy):
    arguments = "generate", 6, 9, "--seed", 4, "--count", 3, "--to", "tatham"
    _, out, _ = oopy(*arguments)
    assert len(set(out.split())) == 3
    assert oopy(*arguments)[1] == out
    assert out.startswith("9x6:")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dance", "invalid choice"),
        ("solve", "required"),
        ("solve knight 5 x", "whole number"),
        ("solve knight 5 5 --start Z9", "off the"),
        ("solve knight 5 5 --start here", "not a square"),
        ("solve knight 2000 2000", "1,000,000"),
        ("solve nim 51", "50"),
        ("solve nim 3 --max-take 0", "take"),
        ("solve rectangula missing.txt", "no file"),
        ("solve rectangula .", "cannot read"),
        ('convert [["?"]] --to tatham', "cannot hold"),
        ("generate 5 5 --difficulty hard", "too small"),
        ("generate 9 9 --count 0", "--count"),
        ("knight 101 5", "100"),
        ("knight 5 5 5", "a size is rows and columns"),
        ("knight 0 0", "limit"),
        ("nim 1 1 1 1 1 1 1", "6"),
        ("rectangula 51x1:51zx", "50 x 50"),
    ],
)
def test_bad_input_is_one_line_and_status_2(oopy, arguments, cause):
    status, out, err = oopy(*arguments.split())
    assert status == 2
    assert out == ""
    assert err.count("\n") == 1
    assert cause in err


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("solve knight 5x5", "solve knight 5 5"),
        ("solve knight 5", "solve knight 5 5"),
        ("SOLVE Knight 5 × 6 --Start (0,2) --strategy SMART", "solve knight 5 6 --start C1"),
        ("solve nim 3,4, 5 --max-take ANY", "solve nim 3 4 5 --max-take any"),
        ("solve Shikaku 3x2:2c4a", "solve rectangula 3x2:2c4a"),
        ("Generate 5,6 --difficulty Easy --seed 1", "generate 5 6 --difficulty easy --seed 1"),
    ],
)
def test_arguments_as_people_type_them(oopy, typed, tidy):
    assert oopy(*typed.split()) == oopy(*tidy.split())


OUTPUTS = [("sheet.pdf", "print 3x2:2c4a -o"), ("film.gif", "solve nim 2 --film")]


@pytest.mark.parametrize(("name", "command"), OUTPUTS)
def test_a_file_is_replaced_only_with_force(oopy, tmp_path, name, command):
    (path := tmp_path / name).write_bytes(b"mine")
    status, _, err = oopy(*command.split(), path)
    assert status == 2
    assert name in err and "--force" in err
    assert path.read_bytes() == b"mine"
    assert oopy(*command.split(), path, "--force")[0] == 0
    assert path.read_bytes()[:3] in (b"%PD", b"GIF")


@pytest.mark.parametrize("trouble", [OSError(28, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize(("name", "command"), OUTPUTS)
def test_a_failed_write_leaves_the_old_file(oopy, tmp_path, monkeypatch, name, command, trouble):
    def fail(_):
        raise trouble

    (path := tmp_path / name).write_bytes(b"mine")
    monkeypatch.setattr("os.fsync", fail)
    assert oopy(*command.split(), path, "--force")[0] in (2, 130)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"mine"]


def test_print_warns_of_a_puzzle_with_no_solution(oopy, tmp_path):
    _, _, err = oopy("print", "3x2:2c4a 2x2:3c", "-o", tmp_path / "sheet.pdf")
    assert err == "oopy: puzzle 2 has no solution\n"


def test_a_long_search_shows_progress_on_a_terminal(oopy, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "placement" in oopy("solve", "knight", 8, 8)[2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("interrupt", [False, True])
def test_ctrl_c_and_a_closed_pipe_print_no_traceback(interrupt):
    with subprocess.Popen(
        [sys.executable, "main.py", *ENDLESS],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline().startswith(b"+ place A1")
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if interrupt else 141)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_said_in_one_line():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    run = subprocess.run(
        [sys.executable, "main.py"],
        env=env,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert run.returncode == 2
    assert run.stdout == ""
    assert run.stderr.count("\n") == 1
    assert "no display" in run.stderr


def test_the_packages_and_the_terminal_commands_never_import_pygame():
    code = (
        "import sys, game, solvers, game.shell.cli; game.shell.cli.main(['solve', 'nim', '1']); "
        "print('pygame' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.endswith("False\n")


def test_several_puzzles_need_a_pick_except_to_convert(oopy):
    both = "2x1:2a\n3x1:a3a"
    assert oopy("convert", both, "--to", "json")[1] == "[[2, 0]]\n[[0, 3, 0]]\n"
    assert oopy("convert", both, "--to", "json", "--pick", 2)[1] == "[[0, 3, 0]]\n"
    for command in (["solve", "rectangula", both], ["explain", both]):
        status, _, error = oopy(*command)
        assert status == 2
        assert "2 puzzles" in error
        assert "--pick" in error
        assert [oopy(*command, "--pick", n)[0] for n in (0, 1, 2, 3)] == [2, 0, 0, 2]


def test_solve_says_whether_there_are_other_solutions(oopy):
    assert "other solutions" in oopy("solve", "rectangula", [[2, 0], [0, 2]])[1]
    assert "only solution" in oopy("solve", "rectangula", GRID)[1]


@pytest.mark.parametrize(
    "command",
    [
        "invaders",
        "rectangula",
        "knight",
        "nim",
        "classes",
        "watch",
        "check",
        "explain",
        "generate",
        "convert",
        "print",
    ]
    + [f"solve {name}" for name in ("rectangula", "knight", "nim")],
)
def test_help_explains_every_argument(command, monkeypatch):
    parsers = []
    monkeypatch.setattr(Parser, "print_help", lambda parser: parsers.append(parser))
    with contextlib.suppress(SystemExit):
        main([*command.split(), "--help"])
    (parser,) = parsers
    assert [action.dest for action in parser._actions if not action.help] == []


def test_watch_says_how_to_give_a_call_if_nothing_was_called(oopy, tmp_path):
    (path := tmp_path / "f.py").write_text("def f(n):\n    return n")
    assert "No function was called" in oopy("watch", path, "--json")[2]
    assert "No function was called" not in oopy("watch", path, "f(1)", "--json")[2]
