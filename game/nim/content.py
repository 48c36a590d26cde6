"""Nim's lesson and levels, loaded from `assets/nim/`, and random starting positions."""

from collections.abc import Mapping
from functools import cache, partial
from itertools import count
from random import Random
from typing import Any

from game.engine.content import read_asset_tables
from game.engine.model.marks import Sentence
from game.nim.model.advice import make_binary_table
from game.nim.model.attempt import TAKE, NimAttempt, Setup
from game.puzzle.model.attempt import Change
from game.puzzle.model.lesson import Exercise, Lesson, read_exercise
from game.puzzle.model.levels import Chapter, Level, Levels, lesson_level
from solvers.nim.rules import Rules, Take


def _parse_setup(table: Mapping[str, Any]) -> Setup:
    return Setup(tuple(table["piles"]), Rules(table["take"] or None, table.get("misere", False)))


def _make_lesson_table(attempt: NimAttempt) -> tuple[Sentence, ...]:
    """Return the table that shows the current piles in binary."""
    return make_binary_table(attempt.piles, attempt.piles)


def _explain_wrong_move(attempt: NimAttempt, change: Change, answers: tuple[Change, ...]) -> str:
    """Return what the lesson says about a losing move, or "" if the move is fine."""
    winning = attempt.setup.rules.find_winning_moves(attempt.piles)
    if attempt.computer_to_move or Take(*change.moves[0]) in winning:
        return ""
    return "After that move, your opponent could force a win."


def _parse_exercise(task: Mapping[str, Any]) -> Exercise[NimAttempt]:
    setup = _parse_setup(task) if "piles" in task else None
    moves = setup.rules.find_winning_moves(setup.piles) if setup and task.get("moves") else []
    answers = (Change(TAKE, (move,)) for move in moves)
    exercise = read_exercise(task, answers, partial(NimAttempt, setup) if setup else None)
    return exercise._replace(table=_make_lesson_table if task.get("columns") else None)


@cache
def load_levels() -> Levels[NimAttempt]:
    """Return the lesson and the levels, in their chapters."""
    chapters: list[Chapter[NimAttempt]] = []
    numbers, table = count(1), read_asset_tables("nim", "lesson.toml")
    lesson = Lesson(
        tuple(map(_parse_exercise, table["tasks"])), table["closing"], _explain_wrong_move
    )
    for table in read_asset_tables("nim", "levels.toml")["chapters"]:
        title = table["title"]
        levels = [] if chapters else [lesson_level("lesson", "How to win", lesson)]
        for entry in table["games"]:
            make = partial(NimAttempt, _parse_setup(entry))
            levels.append(Level(make().key, next(numbers), title, make, tip=entry["tip"]))
        chapters.append(Chapter(title, table["about"], tuple(levels)))
    return Levels(chapters)


def make_random_setup(rng: Random) -> Setup:
    """Return random piles and rules with which the first player can win."""
    while True:
        piles = tuple(sorted(rng.randint(1, 9) for _ in range(rng.randint(3, 4))))
        rules = Rules(None, misere=rng.random() < 0.3)
        if rules.can_mover_win(piles):
            return Setup(piles, rules)
