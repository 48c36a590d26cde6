"""The public ways into the window, each with its real main loop."""

import pygame
import pytest

import game
import solvers
from game.api import playRectangula
from game.engine.storage.store import Store
from game.nim.saves import NIM_GAMES
from game.oopy_invaders import OopyInvaders
from game.puzzle.shelf import Shelf
from game.puzzle.ui.puzzle_scene import PuzzleScene
from game.shell.cli import main


@pytest.fixture(autouse=True)
def none_played(monkeypatch):
    monkeypatch.setattr(OopyInvaders, "totalGamesPlayed", 0)


def score_points(app, points):
    app.scenes.top.world.players[0].score.points = points


def test_only_the_documented_names_are_offered():
    assert game.__all__ == ["Invader", "OopyInvaders", "playRectangula", "watch"]
    assert len(solvers.__all__) == 8


def test_two_games_in_one_process(scripted):
    def fire_until_a_score(app):
        yield "return"
        while not app.scenes.top.world.players[0].score.points:
            yield "space"

    scripted(fire_until_a_score)
    game1 = OopyInvaders()
    assert game1.getFinalScore() == 0
    game1.run()
    game2 = OopyInvaders(seed=7)
    game2.run()
    assert min(game1.getFinalScore(), game2.getFinalScore()) >= 10
    assert OopyInvaders.totalGamesPlayed == 2
    assert not (pygame.display.get_init())


def test_play_again_counts_and_the_last_game_gives_the_score(scripted):
    def two_games_and_leave(app):
        yield "return"
        score_points(app, 500)
        yield from ("p", "down", "return")
        score_points(app, 40)
        yield from ("p", "shift+tab", "return", "escape")
        raise AssertionError("leaving the title screen closes the window")

    scripted(two_games_and_leave)
    game = OopyInvaders()
    game.run()
    assert game.getFinalScore() == 40
    assert OopyInvaders.totalGamesPlayed == 2


@pytest.mark.parametrize(("keys", "count"), [([], 0), (["return"], 1)])
def test_the_app_counts_games_but_not_demos(scripted, keys, count):
    scripted(lambda app: iter(keys))
    assert main(["invaders", "--seed", "3"]) == 0
    assert OopyInvaders.totalGamesPlayed == count


@pytest.mark.parametrize(
    ("solver", "scene"), [(solvers.solveRectangula, "SearchScene"), (print, "WatchScene")]
)
def test_play_rectangula_opens_the_editor(scripted, solver, scene):
    seen = []

    def solve(app):
        seen.append(app.scenes.top.board)
        yield "s"
        seen.append(type(app.scenes.top).__name__)

    scripted(solve)
    playRectangula(solver)
    assert seen == [(4, 4, ()), scene]


@pytest.mark.parametrize(
    ("arguments", "summary"),
    [
        ("rectangula 3x2:2c4a", "2 × 3 · 2 numbers"),
        ("knight 6 7 --start B2 --closed", "6 × 7 · closed tour from B2"),
        ("nim 2 3 --max-take any --misere", "piles 2-3 · take any number · the last stick loses"),
    ],
)
def test_solve_opens_with_the_search_playing(scripted, arguments, summary):
    seen = []

    def look(app):
        yield None
        scene = app.scenes.top
        seen.append((scene.problem.summary(), scene.strategy, scene.playback.playing))

    scripted(look)
    assert main([*arguments.split(), "--solve", "--strategy", "smart"]) == 0
    assert seen == [(summary, "smart", True)]


def test_an_unexpected_error_saves_logs_and_tells(scripted, monkeypatch, home, capsys):
    seen = []

    def crash(app):
        yield from "hhh"
        monkeypatch.setattr(PuzzleScene, "draw", lambda *_: 1 / 0)
        yield "c"
        seen.append(app.scenes.top.message)

    scripted(crash)
    assert main(["nim", "7"]) == 1
    log = home / "oopy-error.log"
    assert "ZeroDivisionError" in log.read_text()
    assert str(log) in seen[0]
    assert str(log) in capsys.readouterr().err
    assert Shelf(Store(home), NIM_GAMES).open_latest(None).piles == (6,)


@pytest.mark.parametrize("call", [lambda: OopyInvaders(seed="7"), lambda: playRectangula(3)])
def test_bad_arguments(call):
    with pytest.raises(TypeError, match="must be"):
        call()
    assert OopyInvaders.totalGamesPlayed == 0
