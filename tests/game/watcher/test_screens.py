import os
import subprocess
from itertools import combinations

import pygame
import pytest
from PIL import Image

from game.engine.content import ASSETS
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import DARK
from game.playback.ui.export import make_png
from game.playback.ui.tree_badges import PlacedBadge
from game.rectangula.ui.screens import open_editor_alone
from game.shell.cli import main
from game.watcher.process.request import Request
from game.watcher.ui.opening import make_scene
from game.watcher.ui.scene import WatchScene
from game.watcher.ui.stage import ProgramStage
from game.watcher.watching import analyse
from tests.game.watcher import solvers as theirs
from tests.game.watcher.classics import CLASSICS, FACTORIAL, FIB, LINKED_LIST
from tests.user import post, spying_on_text, tap

ODD_VALUES = """
import collections, dataclasses, enum
@dataclasses.dataclass(slots=True)
class Link:
    value: object
    next: object = None
def f(n, word, table, nested, ring, **more):
    seen, huge, pairs = {(n, n), "\\x1b"}, list(range(5000)), [(1, 2)] * 3
    nested.append(nested)
    rows, queue, number = [[0.5] * 40] * 40, collections.deque([None]), 10**5000
    table[word[n]] = ring
    return f(n - 1, word, table, nested, Link(n, ring), x=1) if n else word
ring = Link("a")
ring.next = ring
f(2, "a\\0c", {}, [], ring)
"""


@pytest.fixture
def watching(user, tmp_path):
    def open_it(source, call=""):
        (path := tmp_path / "hw10.py").write_text(source)
        user.app.scenes.push(WatchScene(user.app, Request.for_file(path, call)))
        return path

    return open_it


def test_the_gallery_leads_to_a_bug_whose_fix_is_shown_only_on_request(user):
    user.press("w")
    user.click("Subsets")
    user.settle()
    user.press("b")
    said = user.sees()
    assert all(words in said for words in ("FINDING · LINE 7", "one list, reached three ways"))
    assert ".copy()" not in said
    user.press("h")
    assert "found.append(chosen.copy())" in user.sees()


def test_stepping_by_line_by_call_and_by_the_tree(user, watching):
    watching("def f(n):\n    if n:\n        f(n - 1)\n    return n * 2", "f(2)")
    user.settle()
    user.press("home", "right")
    assert "Line 2 is next" in user.sees()
    user.press("down")
    assert "f(1) begins. f(2) waits for it" in user.sees()
    user.press("o")
    assert "f(1) returns 2" in user.sees()
    user.press("up")
    assert "f(0) returns 0" in user.sees()
    user.still()
    tree = user.scene.stage.tree
    user.click_at(tree.centre_of(tree.picture.root))
    assert "f(2) begins" in user.sees()


def test_saving_the_mended_file_offers_to_run_it_again(user, watching):
    path = watching("def f():\n    return 1\nassert f() == 2")
    user.settle()
    user.press("end")
    assert "its own tests fails" in user.sees()
    path.write_text("def f():\n    return 2\nassert f() == 2")
    os.utime(path, (1, 1))
    user.frames(2)
    assert "was saved" in user.sees()
    user.press("r")
    user.settle()
    user.press("end")
    assert "It passes every test" in user.sees()


def test_a_dropped_program_runs_only_when_asked_and_its_input_is_typed(user, tmp_path):
    witness = tmp_path / "ran"
    (path := tmp_path / "a.py").write_text(
        f"open({str(witness)!r}, 'w')\nprint(input('Who? ') * 2)"
    )
    user.press("3")
    post(pygame.DROPFILE, file=str(path))
    user.wait(1)
    assert "Run a.py?" in user.sees()
    assert not witness.exists()
    tap("return")
    user.until(lambda: user.where == "InputDialog")
    assert "Who?" in user.sees()
    user.press("m", "e", "return", "end")
    assert "meme" in user.sees()


def test_no_card_shows_behind_the_dialog_that_asks_for_input(user, tmp_path):
    (path := tmp_path / "a.py").write_text("input('Who? ')")
    post(pygame.DROPFILE, file=str(path))
    user.wait(1)
    tap("return")
    user.until(lambda: user.where == "InputDialog")
    drawn = []
    with spying_on_text(lambda canvas, text, arguments, write: drawn.append(text) or write()):
        user.resize(800, 600)  # which draws the backdrop again
    assert {"a.py", "Who?"} <= set(map(str.strip, drawn))
    assert "Running it…" not in drawn


@pytest.mark.parametrize("size", [(1280, 800), (600, 900)])
def test_any_value_can_be_drawn_at_every_step(user, watching, size):
    user.resize(*size)
    watching(ODD_VALUES)
    user.settle()
    user.press("home")
    while not user.scene.stage.playback.at_end:
        user.press("right")
        assert user.sees().isprintable()
    assert user.scene.stage.analysis.run.ending == "returned"
    assert not user.scene.stage.analysis.caveat


def test_a_file_that_is_not_python_says_so(user, watching):
    watching("def f(:")
    user.settle()
    user.press("right", "down", "b", "o")
    assert "SyntaxError" in user.sees()


def test_leaving_ends_the_process(user, watching, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]
    )
    watching("while True:\n    try: pass\n    except: pass")
    user.until(lambda: started)
    tap("escape")
    user.until(lambda: user.where == "HomeScene")
    assert [process.poll() is None for process in started] == [False]


def test_play_and_then_solve_runs_their_solver_and_not_ours(user):
    def mine(app, board):
        return make_scene(app, lambda grid: None, [board.to_grid()], "solveRectangula")

    user.app.scenes.push(open_editor_alone(user.app, mine))
    user.press("2", "return", "s", "end")
    assert "has a solution" in user.sees()


def test_a_function_that_cannot_be_handed_over_says_so(user):
    user.app.scenes.push(make_scene(user.app, print, [(n for n in "ab")]))
    user.settle()
    assert "The arguments cannot be copied" in user.sees()
    user.press("escape")
    assert user.where == "HomeScene"


def test_a_failing_test_beside_a_script_can_be_watched(user, watching, no_edits):
    watching("def f(n):\n    return n\ndef test_f():\n    assert f(7) == 8\nprint(f(1))")
    user.settle()
    user.press("b")
    assert "In test_f, line 4 fails: assert 7 == 8" in user.sees()
    user.press("w")
    user.settle()
    user.press("b")
    assert "f(7) returns 7" in user.sees()


def test_a_film_saves_as_a_gif(tmp_path):
    program, film = ASSETS / "watcher" / "factorial.py", tmp_path / "f.gif"
    assert main(["watch", str(program), "factorial(1)", "--film", str(film)]) == 0
    with Image.open(film) as picture:
        assert picture.n_frames == 9


def test_a_saved_picture_hides_the_code_if_the_screen_does(analysis_of):
    stage = ProgramStage(analysis_of("def f():\n    return 1\n", "f()"))
    with_code = make_png(stage, 1, DARK)
    stage.shows_code = False
    assert make_png(stage, 1, DARK) != with_code


def texts_and_boxes(user):
    found = []

    def note(canvas, text, arguments, write):
        (x, y), _, _, align, *_ = *arguments, *(None, "ink", 0)[len(arguments) - 1 :]
        width, zoom = write(), canvas.scale / user.app.window.scale
        found.append((text, Box((x - align * width) * zoom, y * zoom, width * zoom, 1)))
        return width

    user.watch_text(note)
    return [(text, box) for text, box in found if text]


@pytest.mark.parametrize("name", [name for name in CLASSICS if name != "sudoku"])
def test_a_classic_has_every_call_labelled_and_ends_on_its_result(user, watching, name):
    user.resize(800, 600)
    watching(*CLASSICS[name])
    user.settle()
    stage, screen = user.scene.stage, user.app.canvas().box
    for share in (0.3, 0.6, 1):
        user.scene.seek(int(stage.playback.timeline.length * share))
        user.until(lambda: not user.scene.moving)
        assert len(stage.tree.picture.labels) == len(stage.analysis.outline.parents)
        assert [text for text, box in texts_and_boxes(user) if box.right > screen.right - 20] == []
    assert "CALL STACK" not in user.sees()
    assert ("DATA" in user.sees(), "AT THE END" in user.sees()) == (
        False,
        name in ("merge_sort", "search_tree", "linked_list"),
    )
    assert stage.analysis.write_result(99) in user.sees()


@pytest.mark.parametrize("size", [(1280, 800), (800, 600)])
def test_no_result_in_the_tree_covers_another(user, watching, monkeypatch, size):
    drawn = set()
    monkeypatch.setattr(PlacedBadge, "draw", lambda badge, canvas: drawn.add(badge.box))
    user.resize(*size)
    parts = "f([x for x in a if x < a[0]]) + a[:1] + f([x for x in a if x > a[0]])"
    watching(f"def f(a):\n    return a and {parts}", "f([1, 2, 6, 72, 7, 33, 4])")
    user.settle()
    user.press("end")
    user.until(lambda: not user.scene.moving)
    drawn.clear()
    user.sees()
    assert len(drawn) >= 12  # of 15 calls
    assert not [(a, b) for a, b in combinations(drawn, 2) if a.inset(2).overlaps(b.inset(2))]


def test_choosing_a_call_shows_its_variables_and_does_not_move_the_film(user, watching):
    watching("def f(a):\n    mine = [len(a) * 11]\n    return a and f(a[1:])", "f([7, 8])")
    user.settle()
    user.press("home", "down", "down", "right", "right")
    step = user.scene.stage.playback.index
    assert "22" not in user.sees().split()
    user.click("call 0")
    assert "22" in user.sees().split()
    user.press("v", "v")
    assert ("11" in user.sees().split(), user.scene.stage.playback.index) == (True, step)


def test_a_long_line_wraps_and_a_deep_stack_keeps_both_ends(user, watching):
    user.resize(800, 600)
    watching(f"def f(n):\n    return n and f(n - 1)  # {'word ' * 30}finis", "f(200)")
    user.settle()
    user.scene.seek(300)
    user.frames(1)
    assert all(words in user.sees() for words in ("finis", "f(200)", "more waiting calls", "f(50)"))


def test_the_film_plays_before_the_run_has_ended_and_keeps_its_place(
    user, watching, tmp_path, monkeypatch
):
    monkeypatch.setattr("game.watcher.process.child_process.POLL_SECONDS", 0.0001)  # quick frames
    gate = tmp_path / "gate"
    wait = f"import os, time\nwhile not os.path.exists({str(gate)!r}):\n    time.sleep(0.01)\n"
    watching(f"{FIB}fib(13)\n{wait}assert fib(3) == 2")
    user.until(lambda: user.where == "WatchScene" and user.scene.stage.analysis.outline.parents)
    tap("home")
    tap("down")
    user.frames(2)
    assert all(words in user.sees() for words in ("fib(13) begins", "THE FIRST"))
    gate.touch()
    user.settle()
    assert all(words in user.sees() for words in ("fib(13) begins", "ALL 758 CALLS"))


def test_the_window_is_given_a_film_before_any_test_is_run(tmp_path):
    (path := tmp_path / "hw10.py").write_text(theirs.KNIGHT)
    shown = []
    analysis = analyse(
        Request.for_file(path), show=lambda f: shown.append((f.progress.name, f.verdict))
    )
    assert (shown, analysis.verdict) == (
        [("RECORDING", "unjudged"), ("TESTING", "unjudged")],
        "right",
    )


def test_a_program_with_no_test_is_debugged_by_questions(user, watching):
    watching(FACTORIAL.replace("return 1", "return 0"), "factorial(3)")
    user.settle()
    user.press("end")
    user.click("Wrong answer?")
    assert "Should factorial(1) be 0?" in user.sees()
    user.press("y", "u", "n", "w")
    assert "factorial(0) begins" in user.sees()
    user.press("p")
    user.click("Find the bug by asking")
    assert "QUESTION 2" in user.sees()
    user.click("No")
    assert all(words in user.sees() for words in ("The bug is in factorial(0).", "→ True"))


def test_questions_are_offered_if_no_edit_is_found_and_are_about_the_failing_case(
    user, watching, no_edits
):
    watching(
        "def f(n):\n    return n and f(n - 1)\ndef test_f():\n    assert f(1) == 8\nprint(f(0))"
    )
    user.settle()
    user.press("b")
    user.click("Find it by asking")
    user.until(lambda: user.where == "AskingScene")
    user.settle()
    assert "Should f(0) be 0?" in user.sees()


def test_a_question_about_objects_draws_them_and_the_lines_scroll(user, watching):
    watching(
        LINKED_LIST.replace("    head.next = None\n", "    rest.value += 0\n" * 20),
        "reverse(chain)",
    )
    user.settle()
    user.press("a")
    assert all(words in user.sees() for words in ("BEFORE", "AFTER"))
    user.press("n", "y")
    assert "Link(4)" in user.sees() and "→ returns" not in user.sees()
    user.press(*["down"] * 12)
    assert "→ returns" in user.sees()


def test_the_tree_alone_has_a_frame_for_each_call_and_return(tmp_path):
    (program := tmp_path / "fib.py").write_text(FIB)
    film = tmp_path / "f.gif"
    assert main(["watch", str(program), "fib(3)", "--film", str(film), "--tree"]) == 0
    with Image.open(film) as picture:
        assert picture.n_frames == 2 * 5 + 1


@pytest.mark.parametrize(
    ("source", "call", "arrows"),
    [(LINKED_LIST, "reverse(chain)", 3), ("def f(a):\n    return [a, a]", "f([1])", 2)],
    ids=["links", "cells"],
)
def test_each_reference_is_an_arrow(user, watching, monkeypatch, source, call, arrows):
    watching(source, call)
    user.settle()
    user.press("end")
    drawn = []
    monkeypatch.setattr(Canvas, "draw_arrow", lambda canvas, *arguments: drawn.append(arguments))
    user.sees()
    assert len(drawn) == arrows


def test_the_panel_of_printing_appears_with_the_first_line(user, watching):
    watching(*CLASSICS["hanoi"])
    user.settle()
    user.press("home")
    assert "PRINTED" not in user.sees()
    user.press("end")
    assert "PRINTED 7 lines" in user.sees()
