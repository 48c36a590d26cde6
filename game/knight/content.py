"""The knight's shaped boards, lesson and levels, loaded from `assets/knight/`."""

import math
from collections.abc import Mapping, Sequence
from functools import cache, partial

from game.engine.content import read_asset_tables
from game.knight.model.attempt import JUMP, KnightAttempt, name_board
from game.knight.model.dead_ends import carry_on
from game.puzzle.model.attempt import Change
from game.puzzle.model.lesson import Lesson, read_exercise
from game.puzzle.model.levels import Chapter, Level, Levels, lesson_level
from solvers.cells import parse_cell
from solvers.knight.rules import Jump, TourSpec

CHAPTERS = {
    "Small boards": "Twelve squares and up",
    "Longer tours": "Work backwards",
    "Grand tours": "Watch the corners",
}
PAR_SECONDS_PER_SQUARE = 4  # a good player's time for each square, on a board of 20 squares
LESSON_SEARCH_STEPS = 10_000  # a search stops after this many steps; a lesson needs far fewer


def _parse_spec(rows: Sequence[Sequence[str]]) -> TourSpec:
    """Parse rows of symbols into a board.

    "#" is a hole. A number such as "7" means that move 7 must land on that square.
    """
    symbols = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    givens = (Jump(*square, int(symbol)) for square, symbol in symbols.items() if symbol.isdigit())
    holes = frozenset(square for square, symbol in symbols.items() if symbol == "#")
    in_order = tuple(sorted(givens, key=lambda given: given.number))
    return TourSpec(len(rows), len(rows[0]), holes=holes, givens=in_order)


@cache
def shapes() -> Mapping[str, TourSpec]:
    """Return the ready-made shaped boards, such as the heart, by name."""
    drawings = read_asset_tables("knight", "shapes.toml").items()
    swap = str.maketrans("#.", ".#")  # in shapes.toml, "#" is a square and "." is a hole
    return {name: _parse_spec(drawing.translate(swap).split()) for name, drawing in drawings}


def _make_attempt(size: Sequence[int], path: str) -> KnightAttempt:
    """Return an attempt in which the knight has already followed `path`, such as "C3 E4"."""
    start, *rest = map(parse_cell, path.split())
    attempt = KnightAttempt(TourSpec(size[0], size[1]), start)
    for square in rest:
        attempt.play(JUMP, square)
    return attempt


def _explain_wrong_move(attempt: KnightAttempt, change: Change, answers: tuple[Change, ...]) -> str:
    """Return what the lesson says about a wrong move, or "" if the move is fine."""
    if change.verb != JUMP:
        return "Those moves were right, so they stay."
    if answers:
        return "That is a jump, but not the one that the marks point to."
    row, col = change.moves[0]
    if not carry_on(attempt.spec, (*attempt.path, (row, col)), LESSON_SEARCH_STEPS):
        return "After that jump, some square could never be reached. Try the other."
    return ""


def _load_lesson() -> Lesson[KnightAttempt]:
    table = read_asset_tables("knight", "lesson.toml")
    exercises = tuple(
        read_exercise(
            task,
            (Change(JUMP, (parse_cell(name),)) for name in task.get("answers", "").split()),
            partial(_make_attempt, task["size"], task["path"]) if "size" in task else None,
        )
        for task in table["tasks"]
    )
    return Lesson(exercises, table["closing"], _explain_wrong_move)


@cache
def load_levels() -> Levels[KnightAttempt]:
    """Return the lesson and the levels, in chapters of ten levels."""
    texts, titles = read_asset_tables("knight", "levels.toml")["puzzles"], list(CHAPTERS)
    levels = [lesson_level("lesson", titles[0], _load_lesson())]
    for index, text in enumerate(texts):
        spec = _parse_spec([row.split() for row in text.split("/")])
        par = 10 * math.ceil(PAR_SECONDS_PER_SQUARE * spec.squares**2 / 20 / 10)
        make = partial(KnightAttempt, spec)
        levels.append(Level(name_board(spec), index + 1, titles[index // 10], make, par))
    return Levels(
        Chapter(title, about, tuple(level for level in levels if level.chapter == title))
        for title, about in CHAPTERS.items()
    )
