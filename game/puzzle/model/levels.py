"""A puzzle's levels, in chapters. None is locked, and each earns up to three stars."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from game.engine.model.words import clock, count, listing
from game.puzzle.model.attempt import MOST_STARS, Attempt
from game.puzzle.model.lesson import Lesson

A = TypeVar("A", bound=Attempt[Any])
Stars: TypeAlias = dict[str, int]  # by a level's key


@dataclass(frozen=True)
class Level(Generic[A]):
    key: str  # it is saved, so it must last
    number: int  # 0 for a lesson
    chapter: str
    make: Callable[[], A]
    par: float = math.inf  # seconds
    tip: str = ""
    lesson: Lesson[A] | None = None

    @property
    def name(self) -> str:
        return f"Lesson: {self.chapter}" if self.lesson else f"Level {self.number}"


def lesson_level(key: str, chapter: str, lesson: Lesson[A]) -> Level[A]:
    return Level(key, 0, chapter, lambda: lesson.attempt_at(0), lesson=lesson)


@dataclass(frozen=True)
class Chapter(Generic[A]):
    title: str
    about: str
    levels: tuple[Level[A], ...]


class Levels(Generic[A]):
    def __init__(self, chapters: Iterable[Chapter[A]]) -> None:
        self.chapters = tuple(chapters)
        self.levels = tuple(level for chapter in self.chapters for level in chapter.levels)

    def find(self, key: str) -> Level[A] | None:
        return next((level for level in self.levels if level.key == key), None)

    def after(self, level: Level[A]) -> Level[A] | None:
        return next(iter(self.levels[self.levels.index(level) + 1 :]), None)

    def lesson_on(self, technique: str) -> tuple[Level[A], int]:
        """The lesson that teaches a technique, and the index of the exercise that begins it."""
        return next(
            (level, index)
            for level in self.levels
            for index, exercise in enumerate(level.lesson.exercises if level.lesson else ())
            if exercise.technique == technique
        )

    def summary(self, stars: Stars) -> str:
        earned = [stars.get(level.key, 0) for level in self.levels if not level.lesson]
        return (
            f"{len(earned) - earned.count(0)} of {len(earned)}, with {count(sum(earned), 'star')}"
        )

    def next_for(self, stars: Stars) -> Level[A] | None:
        """The first that is not done, from the furthest that is; or else from the start."""
        done = [index for index, level in enumerate(self.levels) if level.key in stars]
        start = max(done, default=0)
        onward = self.levels[start:] + self.levels[:start]
        return next((level for level in onward if level.key not in stars), None)


def third_star_needs(attempt: Attempt[Any], par: str) -> str:
    """List what a flawless win has. `par` is the words for the time to beat, if there is one."""
    needs = ["no help"]
    if attempt.taking_back_costs_a_star:
        needs.append("no move taken back")
    if par:
        needs.append(f"a time within {par}")
    return listing(needs)


def star_advice(attempt: Attempt[Any]) -> str:
    """What a won level would have needed for more."""
    if attempt.was_told:
        return "For a second star, restart from More, and take only the first press of a hint."
    needs = third_star_needs(attempt, clock(attempt.par) if attempt.par < math.inf else "")
    if attempt.stars == MOST_STARS:
        return f"You had {needs}."
    return f"For the third star, restart, and win with {needs}."
