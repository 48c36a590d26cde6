"""Starts the installed `oopy` command, and opens each game, so that every kind of asset is read."""

import sys
from importlib.metadata import entry_points
from importlib.resources import files
from pathlib import Path

import pygame

import game
import hw10_rectangula_tester
from game.engine import content
from game.watcher.process.request import Request
from game.watcher.watching import analyse

assert "site-packages" in game.__file__, game.__file__
assert content.sound("invaders", "fire").startswith(b"RIFF")

assert hw10_rectangula_tester.playRectangula is game.playRectangula
example = files("assets") / "watcher" / "hw10.py"
assert analyse(Request.for_file(Path(str(example)), "knightsTour(5, 5)")).findings
doctests = analyse(Request.for_file(Path(str(example)).with_name("binary_search.py")))
assert doctests.verdict == "wrong", "pytest is installed with it"

keys = [pygame.K_F1, pygame.K_ESCAPE]
for number in (pygame.K_1, pygame.K_2, pygame.K_3, pygame.K_4, pygame.K_i):
    keys += [number, pygame.K_ESCAPE]
flip = pygame.display.flip


def press_the_next_key():
    flip()
    if keys:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=keys.pop(0)))
    else:
        pygame.event.post(pygame.event.Event(pygame.QUIT))


pygame.display.flip = press_the_next_key
(command,) = entry_points(group="console_scripts", name="oopy")
status = command.load()([])
assert not keys
print("The installed oopy opened all four games and their classes.")
sys.exit(status)
