"""Boards from files: our own in `assets/rectangula/`, and the player's."""

from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from game.engine.content import asset_tables
from game.puzzle.model.levels import Chapter, Level, Levels
from game.rectangula.formats import read_puzzle
from game.rectangula.formats.text import MAX_BYTES
from game.rectangula.model.game import board_key
from game.rectangula.model.lesson import Exercise, Lesson, read_sentence, rect_named
from solvers.rectangula.board import Board


def starter_boards() -> dict[str, Board]:
    rows = asset_tables("rectangula", "boards.toml")["boards"]
    return {row["name"]: read_puzzle(row["id"]) for row in rows}


Puzzle: TypeAlias = Board | Lesson


@cache
def all_levels() -> Levels[Puzzle]:
    puzzles, numbers = asset_tables("rectangula", "levels.toml"), count(1)
    chapters = []
    for table in asset_tables("rectangula", "lessons.toml")["chapters"]:
        title = table["title"]
        levels = [Level[Puzzle](f"lesson {table['puzzles']}", 0, title, _lesson(table))]
        for text, par in puzzles[table["puzzles"]]:
            board = read_puzzle(text)
            levels.append(Level(board_key(board), next(numbers), title, board, par))
        chapters.append(Chapter(title, table["about"], tuple(levels)))
    return Levels(chapters)


def _lesson(table: dict[str, Any]) -> Lesson:
    board = Board.from_grid(table["board"])
    tasks = [
        Exercise(
            tuple(read_sentence(board, text) for text in task["say"]),
            rect_named(task["draw"]) if "draw" in task else None,
        )
        for task in table["tasks"]
    ]
    return Lesson(board, tuple(tasks), table["closing"])


def puzzle_file_bytes(path: Path) -> bytes:
    """Of a file that is too long, just enough for the reader to say so."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path.name or path}: {error.strerror}") from error
