"""A path of levels, in chapters. No level is locked, and each earns up to three stars."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from game.engine.model.words import clock, count

P = TypeVar("P")  # a game's own description of a level

MOST_STARS = 3
Stars: TypeAlias = dict[str, int]  # by a level's key


@dataclass(frozen=True)
class Level(Generic[P]):
    key: str  # it is saved, so it must last
    number: int  # along the whole path; 0 for a lesson
    chapter: str
    puzzle: P
    par: float = math.inf  # seconds

    @property
    def is_lesson(self) -> bool:
        return self.number == 0

    @property
    def name(self) -> str:
        return f"Lesson: {self.chapter}" if self.is_lesson else f"Puzzle {self.number}"


@dataclass(frozen=True)
class Chapter(Generic[P]):
    title: str
    about: str
    levels: tuple[Level[P], ...]


class Levels(Generic[P]):
    def __init__(self, chapters: Iterable[Chapter[P]]) -> None:
        self.chapters = tuple(chapters)
        self.levels = tuple(level for chapter in self.chapters for level in chapter.levels)

    def find(self, key: str) -> Level[P] | None:
        return next((level for level in self.levels if level.key == key), None)

    def after(self, level: Level[P]) -> Level[P] | None:
        return next(iter(self.levels[self.levels.index(level) + 1 :]), None)

    def summary(self, stars: Stars) -> str:
        earned = [stars.get(level.key, 0) for level in self.levels if not level.is_lesson]
        return (
            f"{len(earned) - earned.count(0)} of {len(earned)}, with {count(sum(earned), 'star')}"
        )

    def next_for(self, stars: Stars) -> Level[P] | None:
        """The first that is not done, from the furthest that is; or else from the start."""
        done = [index for index, level in enumerate(self.levels) if level.key in stars]
        start = max(done, default=0)
        onward = self.levels[start:] + self.levels[:start]
        return next((level for level in onward if level.key not in stars), None)


def stars_earned(*, helped: bool, in_par: bool) -> int:
    if helped:
        return 1
    return MOST_STARS if in_par else 2


def star_advice(stars: int, par: float) -> str:
    if stars == 1:
        return "Solve it without help for a second star."
    if stars == 2:
        return f"No help. Beat {clock(par)} for the third star."
    return f"No help, and under the par of {clock(par)}."
