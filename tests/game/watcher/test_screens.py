import os
import subprocess

import pytest

from game.rectangula.ui.puzzle import editor_alone
from game.watcher.request import Request
from game.watcher.ui.opening import scene_for
from game.watcher.ui.scene import WatchScene
from game.watcher.ui.view import ValuesView
from solvers.knight.rules import is_jump
from tests.game.watcher import solvers as theirs
from tests.user import tap


@pytest.fixture
def watching(user, tmp_path):
    def open_it(source, call=""):
        (path := tmp_path / "hw10.py").write_text(source)
        user.app.scenes.push(WatchScene(user.app, Request(str(path), call)))
        return path

    return open_it


def test_the_home_screens_example_leads_to_its_bug(user):
    user.press("w", "return", "b")
    assert all(words in user.sees() for words in ("FINDING · LINE 18", "Forgotten undo.", "extend"))
    assert "line 17" not in user.sees(), "the call stack agrees with the code"


def test_saving_the_mended_file_offers_to_run_it_again(user, watching):
    path = watching(theirs.RECTANGLES.replace("boxes.pop()", "pass"))
    user.settle()
    user.press("end")
    assert all(words in user.sees() for words in ("is wrong", "Forgotten undo", "trying ("))
    path.write_text(theirs.RECTANGLES)
    os.utime(path, (1, 1))
    user.frames(2)
    assert "was saved" in user.sees()
    user.press("r", "end")
    assert "is right" in user.sees()
    assert "Forgotten" not in user.sees()


@pytest.mark.parametrize(
    ("source", "call", "words"),
    [
        (theirs.QUEENS, 'queens([[""] * 6 for _ in range(6)])', "Q Q Q Q Q Q"),
        (theirs.BITS_KNIGHT, "", "cannot follow"),
        (theirs.KNIGHT.replace(" and not board[r][c]", ""), "", "already visited"),
        ("def f(:", "", "SyntaxError"),
    ],
    ids=["queens", "declined", "revisits", "no python"],
)
def test_any_film_can_be_played(user, watching, source, call, words):
    watching(source, call)
    user.settle()
    user.press("n", "o", "b", "c", "end")
    assert words in " ".join(user.sees().split())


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
    user.press("2", "p", "s")
    assert "has a solution" in user.sees()


def test_a_film_without_a_board_can_be_drawn(user):
    view, canvas = ValuesView(0, 0, {}), user.app.canvas()
    view.draw(canvas, canvas.box)
    assert view.cell_at(canvas.box.centre) is None


def test_after_a_forgotten_undo_the_board_has_the_students_own_numbers(user):
    user.press("w", "return", "b", *["right"] * 3)
    path, moment = user.scene.view.path, user.scene.playback.moment
    steps = [entry.step for entry in user.scene.film.entries[: moment.index]]
    theirs = {step.move.cells[0]: step.move.label for step in steps if step.placing}
    shown = {square: str(path.written(number)) for square, number in path.number_at.items()}
    assert shown == {square: theirs[square] for square in shown}
    assert len(set(shown.values())) < len(shown), "two squares have one number"
    for number in list(path.square_of)[1:]:
        assert is_jump(path.square_of[path.before(number)], path.square_of[number])
