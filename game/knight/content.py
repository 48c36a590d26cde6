"""The shapes and the puzzles in `assets/knight/`."""

import math
from collections.abc import Mapping, Sequence
from functools import cache, partial

from game.engine.content import asset_tables
from game.knight.model.attempt import JUMP, KnightAttempt, board_name
from game.knight.model.dead_ends import carry_on
from game.puzzle.model.attempt import Change
from game.puzzle.model.lesson import Lesson, read_exercise
from game.puzzle.model.levels import Chapter, Level, Levels, lesson_level
from solvers.cells import parse_cell
from solvers.knight.rules import Jump, TourSpec

CHAPTERS = {
    "Small steps": "A dozen squares and up",
    "Longer rides": "Work back from the givens",
    "Grand tours": "Mind the corners",
}
SECONDS_A_SQUARE = 4  # of par, on a board of 20 squares
STEPS = 10_000  # far more than a lesson's board needs


def _spec(rows: Sequence[Sequence[str]]) -> TourSpec:
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    givens = (Jump(*square, int(sign)) for square, sign in signs.items() if sign.isdigit())
    holes = frozenset(square for square, sign in signs.items() if sign == "#")
    in_order = tuple(sorted(givens, key=lambda given: given.number))
    return TourSpec(len(rows), len(rows[0]), holes=holes, givens=in_order)


@cache
def shapes() -> Mapping[str, TourSpec]:
    drawings = asset_tables("knight", "shapes.toml").items()
    swap = str.maketrans("#.", ".#")  # a shape is drawn as what is there
    return {name: _spec(drawing.translate(swap).split()) for name, drawing in drawings}


def _walked(size: Sequence[int], path: str) -> KnightAttempt:
    start, *rest = map(parse_cell, path.split())
    attempt = KnightAttempt(TourSpec(size[0], size[1]), start)
    for square in rest:
        attempt.play(JUMP, square)
    return attempt


def objection(attempt: KnightAttempt, change: Change, answers: tuple[Change, ...]) -> str:
    if change.verb != JUMP:
        return "Those moves were right, so they stay."
    if answers:
        return "That is a jump, but not the one that the marks point to."
    row, col = change.moves[0]
    if not carry_on(attempt.spec, (*attempt.path, (row, col)), STEPS):
        return "After that jump, some square could never be reached. Try the other."
    return ""


def _lesson() -> Lesson[KnightAttempt]:
    table = asset_tables("knight", "lesson.toml")
    exercises = tuple(
        read_exercise(
            task,
            (Change(JUMP, (parse_cell(name),)) for name in task.get("answers", "").split()),
            partial(_walked, task["size"], task["path"]) if "size" in task else None,
        )
        for task in table["tasks"]
    )
    return Lesson(exercises, table["closing"], objection)


@cache
def all_levels() -> Levels[KnightAttempt]:
    texts, titles = asset_tables("knight", "levels.toml")["puzzles"], list(CHAPTERS)
    levels = [lesson_level("lesson", titles[0], _lesson())]
    for index, text in enumerate(texts):
        spec = _spec([row.split() for row in text.split("/")])
        par = 10 * math.ceil(SECONDS_A_SQUARE * spec.squares**2 / 20 / 10)
        make = partial(KnightAttempt, spec)
        levels.append(Level(board_name(spec), index + 1, titles[index // 10], make, par))
    return Levels(
        Chapter(title, about, tuple(level for level in levels if level.chapter == title))
        for title, about in CHAPTERS.items()
    )
