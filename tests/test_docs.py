"""Runs the examples in the README and in docs/."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from game import OopyInvaders
from game.engine.model.entity import Entity
from game.invaders.content import invaders_design
from game.invaders.model.data import Controls, Kind
from game.invaders.model.world import World
from game.shell.cli import main
from game.shell.ui import previews  # noqa: F401  # so that every entity class is defined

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
        assert (main(shlex.split(command)), capsys.readouterr().out) == (0, output)


def test_the_two_game_script(scripted, monkeypatch, capsys):
    monkeypatch.setattr(OopyInvaders, "totalGamesPlayed", 0)
    scripted(lambda app: iter(["return"]))
    exec(*blocks("api.md", "python"), {})
    assert capsys.readouterr().out == "0\n"


def test_adding_an_invader():
    names = {}
    exec(*blocks("architecture.md", "python"), names)
    kinds = {
        letter: Kind(**row)
        for letter, row in tomllib.loads(*blocks("architecture.md", "toml")).items()
    }
    design = invaders_design()
    design = design._replace(kinds=kinds, waves=[design.waves[0]._replace(rows=["H"], reload=1e9)])
    world = World(design, design.difficulties["easy"], 1)
    (healer,) = world.fleet.invaders
    healer.take_hit(world.ship, world)
    for _ in range(180):
        world.step(Controls())
    assert (type(healer), healer.hit_points) == (names["Healer"], 2)


def test_the_class_tree_names_every_entity():
    def family(cls):
        return {cls}.union(*map(family, cls.__subclasses__()))

    ours = {cls.__name__ for cls in family(Entity) if cls.__module__.startswith("game.")}
    assert set(re.findall(r"\b[A-Z][a-z]\w+", blocks("architecture.md", "text")[1])) == ours


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", PAGES[page].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []
