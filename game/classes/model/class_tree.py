"""The tree of `Entity` and its subclasses, read from the running program."""

import math
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from game.classes.model import exhibits
from game.engine.model.entity import Entity
from game.invaders.model import effects, kinds  # noqa: F401

# `__subclasses__()` lists only classes that have been imported. That is why `effects` and `kinds`
# are imported above. `exhibits` imports all the other modules that define entities.

# Every module name in Oopy Arcade starts with this. It is usually "game." (see own_modules.py).
OUR_PACKAGE = exhibits.__name__.removesuffix("classes.model.exhibits")
# A branch is a class with all its subclasses. If a branch has at most this many classes, they are
# all visible at the start, and the branch is sorted like a single class.
SMALL_BRANCH = 2
Kind = type[Entity]


class TreeRow(NamedTuple):
    """One visible row of the tree: a class, and how many levels it is below `Entity`."""

    kind: Kind
    depth: int


class ClassTree:
    """The tree of the games' `Entity` classes and a student's `custom` classes.

    A class can be *folded*, which hides its subclasses.
    """

    def __init__(self, custom: Sequence[Kind] = ()) -> None:
        ancestors = {each for kind in custom for each in kind.__mro__ if issubclass(each, Entity)}
        self.custom = {each for each in ancestors if not is_ours(each)}
        self.children: dict[Kind, list[Kind]] = {}
        self._sizes: dict[Kind, int] = {}
        self._add(Entity)
        self.unfolded = {kind for kind, size in self._sizes.items() if size <= SMALL_BRANCH}

    def _add(self, kind: Kind) -> None:
        """Add a class and, recursively, all of its subclasses to the tree."""
        known = (each for each in kind.__subclasses__() if is_ours(each) or each in self.custom)
        children = [each for each in known if parent_of(each) is kind]
        for child in children:
            self._add(child)
        self._sizes[kind] = 1 + sum(self._sizes[child] for child in children)
        self.children[kind] = sorted(children, key=self._sort_key)

    def _sort_key(self, kind: Kind) -> tuple[bool, float, str]:
        """Return a sort key that puts a student's classes first, then large branches, then the
        rest.
        """
        size = self._sizes[kind]
        return kind not in self.custom, size if size > SMALL_BRANCH else math.inf, kind.__module__

    def find(self, name: str) -> Kind:
        """Return the class with this name, ignoring capitals. Raise ValueError if there is none."""
        named = {kind.__name__.lower(): kind for kind in self.children}
        if (wanted := name.strip().lower()) in named:
            return named[wanted]
        near = [named[each].__name__ for each in get_close_matches(wanted, named, n=1)]
        advice = (
            f"did you mean {near[0]}?" if near else "try Diver, or give no name to see them all"
        )
        raise ValueError(f"there is no class called {name[:40]!r}: {advice}")

    def reveal(self, kind: Kind) -> None:
        """Make `kind` visible in the tree, by showing the subclasses of each of its ancestors."""
        while parent := parent_of(kind):
            self.unfolded.add(kind := parent)

    def list_rows(self, kind: Kind = Entity, depth: int = 0) -> Iterator[TreeRow]:
        """Yield the visible rows, from `kind` downwards. Hidden subclasses are skipped."""
        yield TreeRow(kind, depth)
        for child in self.children[kind] if kind in self.unfolded else ():
            yield from self.list_rows(child, depth + 1)


def is_ours(kind: type) -> bool:
    """Return whether a class is part of Oopy Arcade, and not written by a student."""
    return kind.__module__.startswith(OUR_PACKAGE)


def parent_of(kind: Kind) -> Kind | None:
    """Return the first base class of `kind` that is an entity, or None for `Entity` itself."""
    return next((each for each in kind.__bases__ if issubclass(each, Entity)), None)
