"""Loading of the levels and lessons in `assets/rectangula/`, and of the player's puzzle files."""

from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any

from game.engine.content import read_asset_tables
from game.engine.model.marks import page
from game.puzzle.model.attempt import Change
from game.puzzle.model.lesson import Exercise, Lesson, parse_area, read_exercise
from game.puzzle.model.levels import Chapter, Level, Levels, lesson_level
from game.rectangula.formats import read_puzzle
from game.rectangula.formats.text import MAX_BYTES
from game.rectangula.model.attempt import DRAW, RULE_OUT, SUPPOSE, RectangulaAttempt, make_board_key
from game.rectangula.model.lesson import find_objection
from solvers.rectangula.board import Board


@cache
def load_levels() -> Levels[RectangulaAttempt]:
    puzzles, numbers = read_asset_tables("rectangula", "levels.toml"), count(1)
    chapters = []
    for table in read_asset_tables("rectangula", "lessons.toml")["chapters"]:
        title = table["title"]
        levels = [lesson_level(f"lesson {table['puzzles']}", title, _read_lesson(table))]
        for text, par in puzzles[table["puzzles"]]:
            board, number = read_puzzle(text), next(numbers)
            make = partial(RectangulaAttempt, board, name=f"Level {number}")
            levels.append(Level(make_board_key(board), number, title, make, par))
        chapters.append(Chapter(title, table["about"], tuple(levels)))
    return Levels(chapters)


def _read_answers(task: dict[str, Any]) -> list[Change]:
    """Return the moves that a lesson task asks for. The task writes one as `draw = "A1:B2"`."""
    verbs = DRAW, SUPPOSE, RULE_OUT
    return [Change(verb, (parse_area(task[verb]),)) for verb in verbs if verb in task]


def _read_lesson(table: dict[str, Any]) -> Lesson[RectangulaAttempt]:
    start = partial(RectangulaAttempt, Board.from_grid(table["board"]))
    opening, *tasks = table["tasks"]
    first = read_exercise(opening, _read_answers(opening), start)._replace(technique=table["title"])
    rest: list[Exercise[RectangulaAttempt]] = [
        read_exercise(task, _read_answers(task), None) for task in tasks
    ]
    last = Exercise[RectangulaAttempt](
        page("Now finish the board.", "Box each number that is left.")
    )
    return Lesson(
        (first, *rest, last), table["closing"], find_objection, table.get("pencil", False)
    )


def read_puzzle_file(path: Path) -> bytes:
    """Return the bytes of a puzzle file, or raise ValueError if it cannot be read.

    At most MAX_BYTES + 1 bytes are read, which is enough to detect a file that is too large.
    """
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path.name or path}: {error.strerror}") from error
