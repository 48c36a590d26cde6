"""Runs the examples in the README and in docs/."""

import doctest
import importlib
import pkgutil
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

from game.engine.model.entity import Entity
from game.oopy_invaders import OopyInvaders
from game.shell import games
from game.shell.cli import main

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in sorted(PAGES) if blocks(page, "pycon")])
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_terminal_examples(capsys):
    (examples,) = blocks("command-line.md", "console")
    for example in examples.split("$ oopy ")[1:]:
        command, output = example.split("\n", 1)
        assert main(shlex.split(command)) == 0
        assert capsys.readouterr().out == output


def test_the_two_game_script(scripted, monkeypatch, capsys):
    monkeypatch.setattr(OopyInvaders, "totalGamesPlayed", 0)
    scripted(lambda app: iter(["return"]))
    exec(blocks("api.md", "python")[0], {})
    assert capsys.readouterr().out == "0\n"


def test_a_students_invader_in_ten_lines(scripted, home):
    source = next(block for block in blocks("api.md", "python") if "Healer" in block)
    seen = []

    def play(app):
        yield "return"
        yield from [None] * 80
        seen.extend(type(invader).__name__ for invader in app.scenes.top.world.fleet.invaders)
        app.scenes.top.world.players[0].score.points = 70

    scripted(play)
    exec(source, {"__name__": "homework"})
    assert len([line for line in source.splitlines() if line]) <= 10
    assert seen[::3] == ["Healer"] * seen.count("Healer")
    assert len(seen) > 9
    assert not ((home / "scores.json").exists())


@pytest.fixture
def queens(monkeypatch):
    """The manual's puzzle, with its one line in the list of games."""
    monkeypatch.setattr(games, "GAMES", (*games.GAMES, importlib.import_module("docs.queens").GAME))


def test_adding_a_puzzle(queens, user):
    user.frames(8)
    assert "Queens No queen attacks another." in user.sees()
    user.press("5")
    for cell in ((0, 1), (1, 1), (1, 3)):
        user.click_at(user.cell(*cell))
    assert user.scene.attempt.position == ((0, 1), (1, 3))
    assert "attacked" in user.sees()

    user.restart()
    user.press("5", "u")
    assert user.scene.attempt.position == ((0, 1),)
    user.press("ctrl+r", *"hhh")
    assert len(user.scene.attempt.position) == 1
    user.press("ctrl+r", "s")
    user.until(lambda: user.scene.playback.at_end, 0.2)
    assert user.scene.playback.moment.undone > 0
    assert user.sees().count("Q ") >= 6
    user.press("t", "end", "k", "f1")
    assert "HOW IT WORKS" in user.sees()
    user.press("escape")
    rows, cols = zip(*user.scene.attempt.position, strict=True)
    diagonals = [{row + way * col for row, col in user.scene.attempt.position} for way in (1, -1)]
    assert [len(set(line)) for line in (rows, cols, *diagonals)] == [6] * 4


def test_an_added_puzzle_has_a_command(queens, scripted):
    seen = []
    scripted(lambda app: iter([seen.append(app.scenes.top.puzzle.title)]))
    assert main(["queens"]) == 0
    assert seen == ["Queens"]


def test_no_game_is_named_outside_its_folder():
    words = "|".join(game.name.removesuffix("s") for game in games.GAMES)
    for path in (ROOT / "game").rglob("*.py"):
        place = path.relative_to(ROOT / "game")
        above_the_games = (
            "__init__.py",
            "api.py",
            "oopy_invaders.py",
            "shell/games.py",
            "watcher/",
            "classes/",
            "engine/storage/migrations.py",
        )
        if not place.as_posix().startswith(above_the_games):
            named = re.findall(rf"(?<![a-z])({words})", path.read_text("utf-8").lower())
            assert {word for word in named if not place.parts[0].startswith(word)} == set(), place


def test_the_class_tree_names_every_entity():
    for module in pkgutil.walk_packages([str(ROOT / "game")], "game."):
        importlib.import_module(module.name)

    def family(cls):
        return {cls}.union(*map(family, cls.__subclasses__()))

    ours = {cls.__name__ for cls in family(Entity) if cls.__module__.startswith("game.")}
    assert set(re.findall(r"\b[A-Z][a-z]\w+", blocks("architecture.md", "text")[1])) == ours


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", PAGES[page].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_no_two_classes_have_one_name():
    sources = [path for folder in ("game", "solvers") for path in (ROOT / folder).rglob("*.py")]
    names = Counter(
        name
        for path in sources
        for name in re.findall(r"(?m)^class (\w+)", path.read_text("utf-8"))
    )
    assert [name for name, times in names.items() if times > 1] == []


def test_the_workflow_runs_the_readmes_test_commands():
    workflow = (ROOT / ".github/workflows/tests.yml").read_text("utf-8")
    lines = "".join(blocks("README.md", "sh") + blocks("README.md", "bat")).splitlines()
    commands = [line for line in lines if "pytest" in line or "[test]" in line]
    assert len(commands) == 3
    assert [command for command in commands if command not in workflow] == []
