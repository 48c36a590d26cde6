import os
import subprocess

import pygame
import pytest
from PIL import Image

from game.engine.content import ASSETS
from game.engine.ui.theme import DARK
from game.playback.ui.export import make_png
from game.rectangula.ui.screens import editor_alone
from game.shell.cli import main
from game.watcher.process.request import Request
from game.watcher.ui.opening import scene_for
from game.watcher.ui.scene import WatchScene
from game.watcher.ui.stage import ProgramStage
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
        user.app.scenes.push(WatchScene(user.app, Request.of_file(path, call)))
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
    assert user.scene.stage.film.run.ending == "returned"
    assert not user.scene.stage.film.caveat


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
        return scene_for(app, lambda grid: None, [board.to_grid()], "solveRectangula")

    user.app.scenes.push(editor_alone(user.app, mine))
    user.press("2", "return", "s", "end")
    assert "has a solution" in user.sees()


def test_a_function_that_cannot_be_handed_over_says_so(user):
    user.app.scenes.push(scene_for(user.app, print, [(n for n in "ab")]))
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
        assert picture.n_frames == 10


def test_a_saved_picture_hides_the_code_if_the_screen_does(film_of):
    stage = ProgramStage(film_of("def f():\n    return 1\n", "f()"))
    with_code = make_png(stage, 1, DARK)
    stage.shows_code = False
    assert make_png(stage, 1, DARK) != with_code
