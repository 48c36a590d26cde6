"""Every screen and dialog can be reached from Home, by events alone."""

import importlib
import inspect
import pkgutil

import pygame

import game
from game.engine.ui.scene import Scene
from tests.playthroughs.saves import write_campaign
from tests.user import tap

# Each starts at Home. A key is in small letters, and a button has a capital.
ROUTES = (
    "f1", "p", "r", "o", "k, end, g, escape, f", "w, Factorial, a", "1, o, The invaders",
    "1, c, p", "2, c", "2, l", "2, n, return, ctrl+shift+c, escape, ctrl+p", "2, a, Lesson",
    "3, n, Pick a shape", "3, n, Paint holes", "3, e", "3, 3", "4, n", "i, l",
)  # fmt: skip
ONLY_AFTER_AN_ERROR = {"CrashDialog", "CustomErrorDialog", "RefusalScene"}


def all_screens():
    for module in pkgutil.walk_packages(game.__path__, "game."):
        importlib.import_module(module.name)

    def family(cls):
        return {cls}.union(*map(family, cls.__subclasses__()))

    ours = [cls for cls in family(Scene) if cls.__module__.startswith("game.")]
    return {
        cls.__name__ for cls in ours if not (inspect.isabstract(cls) or cls.__name__ == "FilmScene")
    }


def go_home(player):
    while player.where != "HomeScene":
        if player.where == "PauseDialog":
            player.click("Leave the game")
        else:
            player.press("escape")


def test_no_screen_is_out_of_reach(player, tmp_path):
    write_campaign(player, furthest_wave=21)
    for route in ROUTES:
        for step in route.split(", "):
            player.click(step) if step[0].isupper() else player.press(step)
        go_home(player)

    player.press("1", "s")
    player.click("The Queen")
    player.fly_through(lambda world: world.at_the_ending)
    player.sit_through_the_ending()
    player.press("escape", "r")
    go_home(player)

    player.press("2", "e")
    player.pad(0)
    go_home(player)
    player.send(pygame.DROPTEXT, text="3x2:2c4a\n2x2:2b2")
    go_home(player)
    (program := tmp_path / "asks.py").write_text("input()")
    player.send(pygame.DROPFILE, file=str(program))
    tap("return")
    player.until(lambda: player.where == "InputDialog", most=50_000)
    assert player.seen == all_screens() - ONLY_AFTER_AN_ERROR
