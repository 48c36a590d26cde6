"""Nim's levels, from `assets/nim/`, and the random positions that follow them."""

from collections.abc import Mapping
from functools import cache, partial
from itertools import count
from random import Random
from typing import Any

from game.engine.content import asset_tables
from game.engine.model.marks import Sentence
from game.nim.model.advice import binary_table
from game.nim.model.attempt import TAKE, NimAttempt, Setup
from game.puzzle.model.attempt import Change
from game.puzzle.model.lesson import Exercise, Lesson, read_exercise
from game.puzzle.model.levels import Chapter, Level, Levels, lesson_level
from solvers.nim.rules import Rules, Take


def _setup(table: Mapping[str, Any]) -> Setup:
    return Setup(tuple(table["piles"]), Rules(table["take"] or None, table.get("misere", False)))


def _columns(attempt: NimAttempt) -> tuple[Sentence, ...]:
    return binary_table(attempt.piles, attempt.piles)


def objection(attempt: NimAttempt, change: Change, answers: tuple[Change, ...]) -> str:
    if attempt.computer_to_move or Take(*change.moves[0]) in attempt.setup.rules.winning_moves(
        attempt.piles
    ):
        return ""
    return "After that move, your opponent could force a win."


def _exercise(task: Mapping[str, Any]) -> Exercise[NimAttempt]:
    setup = _setup(task) if "piles" in task else None
    moves = setup.rules.winning_moves(setup.piles) if setup and task.get("moves") else []
    answers = (Change(TAKE, (move,)) for move in moves)
    exercise = read_exercise(task, answers, partial(NimAttempt, setup) if setup else None)
    return exercise._replace(table=_columns if task.get("columns") else None)


@cache
def all_levels() -> Levels[NimAttempt]:
    chapters: list[Chapter[NimAttempt]] = []
    numbers, table = count(1), asset_tables("nim", "lesson.toml")
    lesson = Lesson(tuple(map(_exercise, table["tasks"])), table["closing"], objection)
    for table in asset_tables("nim", "levels.toml")["chapters"]:
        title = table["title"]
        levels = [] if chapters else [lesson_level("lesson", "How to win", lesson)]
        for attempt in table["games"]:
            make = partial(NimAttempt, _setup(attempt))
            levels.append(Level(make().key, next(numbers), title, make, tip=attempt["tip"]))
        chapters.append(Chapter(title, table["about"], tuple(levels)))
    return Levels(chapters)


def random_setup(rng: Random) -> Setup:
    """One that the first player can win."""
    while True:
        piles = tuple(sorted(rng.randint(1, 9) for _ in range(rng.randint(3, 4))))
        rules = Rules(None, misere=rng.random() < 0.3)
        if rules.mover_wins(piles):
            return Setup(piles, rules)
