"""Nim's path, from `assets/nim/`, and the random positions that follow it."""

from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple

from game.engine.content import asset_tables
from game.nim.model.game import NimGame, Setup
from game.puzzle.model.levels import Chapter, Level, Levels
from solvers.nim.rules import Rules


class Challenge(NamedTuple):
    setup: Setup
    tip: str


@cache
def all_levels() -> Levels[Challenge]:
    numbers, chapters = count(1), []
    for table in asset_tables("nim", "levels.toml")["chapters"]:
        levels = []
        for game in table["games"]:
            setup = Setup(
                tuple(game["piles"]), Rules(game["take"] or None, game.get("misere", False))
            )
            levels.append(
                Level(
                    NimGame(setup).key, next(numbers), table["title"], Challenge(setup, game["tip"])
                )
            )
        chapters.append(Chapter(table["title"], table["about"], tuple(levels)))
    return Levels(chapters)


def random_setup(rng: Random) -> Setup:
    """One that the first player can win."""
    while True:
        piles = tuple(sorted(rng.randint(1, 9) for _ in range(rng.randint(3, 4))))
        rules = Rules(None, misere=rng.random() < 0.3)
        if rules.mover_wins(piles):
            return Setup(piles, rules)
