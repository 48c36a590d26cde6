"""A puzzle's levels, in chapters. No level is locked, and each earns up to three stars."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from game.engine.model.words import count, format_time, join_words
from game.puzzle.model.attempt import MOST_STARS, Attempt
from game.puzzle.model.lesson import Lesson

A = TypeVar("A", bound=Attempt[Any])
Stars: TypeAlias = dict[str, int]  # the number of stars earned, for each `Level.key`


@dataclass(frozen=True)
class Level(Generic[A]):
    """One numbered challenge of a puzzle, or one lesson."""

    key: str  # identifies the level in save files, so it must never change
    number: int  # the level's number on screen, or 0 for a lesson
    chapter: str
    make: Callable[[], A]  # makes a new attempt at this level
    par: float = math.inf  # the time limit for the third star, in seconds
    tip: str = ""
    lesson: Lesson[A] | None = None

    @property
    def name(self) -> str:
        return f"Lesson: {self.chapter}" if self.lesson else f"Level {self.number}"


def lesson_level(key: str, chapter: str, lesson: Lesson[A]) -> Level[A]:
    return Level(key, 0, chapter, lambda: lesson.make_attempt_at(0), lesson=lesson)


@dataclass(frozen=True)
class Chapter(Generic[A]):
    """A group of levels with a title and a short description."""

    title: str
    about: str
    levels: tuple[Level[A], ...]


class Levels(Generic[A]):
    """All the chapters and levels of one puzzle, in order."""

    def __init__(self, chapters: Iterable[Chapter[A]]) -> None:
        self.chapters = tuple(chapters)
        self.levels = tuple(level for chapter in self.chapters for level in chapter.levels)

    def find(self, key: str) -> Level[A] | None:
        return next((level for level in self.levels if level.key == key), None)

    def after(self, level: Level[A]) -> Level[A] | None:
        """Return the level that follows `level`, or None for the last level."""
        return next(iter(self.levels[self.levels.index(level) + 1 :]), None)

    def find_lesson_on(self, technique: str) -> tuple[Level[A], int]:
        """Return the lesson that teaches `technique`, and the index of the exercise to start at."""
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

    def find_next_level(self, stars: Stars) -> Level[A] | None:
        """Return the next level to play, or None if all levels are done.

        Look for an unfinished level after the highest finished level, and then from the first
        level.
        """
        done = [index for index, level in enumerate(self.levels) if level.key in stars]
        start = max(done, default=0)
        onward = self.levels[start:] + self.levels[:start]
        return next((level for level in onward if level.key not in stars), None)


def describe_third_star(attempt: Attempt[Any], par: str) -> str:
    """Return a phrase that lists what three stars require. `par` is the time limit, or ""."""
    needs = ["no help"]
    if attempt.taking_back_costs_a_star:
        needs.append("no move taken back")
    if par:
        needs.append(f"a time within {par}")
    return join_words(needs)


def make_star_advice(attempt: Attempt[Any]) -> str:
    """Return a sentence that tells the winner of a level how to earn more stars."""
    if attempt.was_told:
        return "For a second star, restart from More, and use only the first part of each hint."
    needs = describe_third_star(attempt, format_time(attempt.par) if attempt.par < math.inf else "")
    if attempt.stars == MOST_STARS:
        return f"You had {needs}."
    return f"For the third star, restart, and win with {needs}."
