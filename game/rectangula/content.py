"""Boards from files: our own in `assets/rectangula/`, and the player's."""

from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any

from game.engine.content import asset_tables
from game.engine.model.marks import page
from game.puzzle.model.attempt import Change
from game.puzzle.model.lesson import Exercise, Lesson, area_named, read_exercise
from game.puzzle.model.levels import Chapter, Level, Levels, lesson_level
from game.rectangula.formats import read_puzzle
from game.rectangula.formats.text import MAX_BYTES
from game.rectangula.model.attempt import DRAW, RULE_OUT, SUPPOSE, RectangulaAttempt, board_key
from game.rectangula.model.lesson import objection
from solvers.rectangula.board import Board


@cache
def all_levels() -> Levels[RectangulaAttempt]:
    puzzles, numbers = asset_tables("rectangula", "levels.toml"), count(1)
    chapters = []
    for table in asset_tables("rectangula", "lessons.toml")["chapters"]:
        title = table["title"]
        levels = [lesson_level(f"lesson {table['puzzles']}", title, _lesson(table))]
        for text, par in puzzles[table["puzzles"]]:
            board, number = read_puzzle(text), next(numbers)
            make = partial(RectangulaAttempt, board, name=f"Level {number}")
            levels.append(Level(board_key(board), number, title, make, par))
        chapters.append(Chapter(title, table["about"], tuple(levels)))
    return Levels(chapters)


def _answers(task: dict[str, Any]) -> list[Change]:
    """A task names its move by the verb, as in `draw = "A1:B2"`."""
    verbs = DRAW, SUPPOSE, RULE_OUT
    return [Change(verb, (area_named(task[verb]),)) for verb in verbs if verb in task]


def _lesson(table: dict[str, Any]) -> Lesson[RectangulaAttempt]:
    start = partial(RectangulaAttempt, Board.from_grid(table["board"]))
    opening, *tasks = table["tasks"]
    first = read_exercise(opening, _answers(opening), start)._replace(technique=table["title"])
    rest: list[Exercise[RectangulaAttempt]] = [
        read_exercise(task, _answers(task), None) for task in tasks
    ]
    last = Exercise[RectangulaAttempt](
        page("Now finish the board.", "Box each number that is left.")
    )
    return Lesson((first, *rest, last), table["closing"], objection, table.get("pencil", False))


def puzzle_file_bytes(path: Path) -> bytes:
    """Of a file that is too long, just enough for the reader to say so."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path.name or path}: {error.strerror}") from error
