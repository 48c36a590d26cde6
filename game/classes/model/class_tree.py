"""The tree of `Entity` and its subclasses, as Python itself has it."""

import math
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from game.classes.model import exhibits
from game.engine.model.entity import Entity
from game.invaders.model import effects, kinds  # noqa: F401  # the exhibits import all the others

# A class is among `__subclasses__()` once it is imported. The modules of ours begin with this.
OUR_PACKAGE = exhibits.__name__.removesuffix("classes.model.exhibits")
SMALL_FAMILY = 2  # classes. It keeps its place among its siblings, and starts unfolded
Kind = type[Entity]


class TreeRow(NamedTuple):
    """One line of the tree as it is shown."""

    kind: Kind
    depth: int


class ClassTree:
    """Our own entities and a student's, with the branches that are unfolded."""

    def __init__(self, custom: Sequence[Kind] = ()) -> None:
        ancestors = {each for kind in custom for each in kind.__mro__ if issubclass(each, Entity)}
        self.custom = {each for each in ancestors if not is_ours(each)}
        self.children: dict[Kind, list[Kind]] = {}
        self._sizes: dict[Kind, int] = {}
        self._add(Entity)
        self.unfolded = {kind for kind, size in self._sizes.items() if size <= SMALL_FAMILY}

    def _add(self, kind: Kind) -> None:
        known = (each for each in kind.__subclasses__() if is_ours(each) or each in self.custom)
        children = [each for each in known if parent_of(each) is kind]
        for child in children:
            self._add(child)
        self._sizes[kind] = 1 + sum(self._sizes[child] for child in children)
        self.children[kind] = sorted(children, key=self._place_among_siblings)

    def _place_among_siblings(self, kind: Kind) -> tuple[bool, float, str]:
        """A student's come first. Then come the branches, the smallest first, and the leaves."""
        size = self._sizes[kind]
        return kind not in self.custom, size if size > SMALL_FAMILY else math.inf, kind.__module__

    def find(self, name: str) -> Kind:
        """Return the class of this name, in any case. Raise ValueError if there is none."""
        named = {kind.__name__.lower(): kind for kind in self.children}
        if (wanted := name.strip().lower()) in named:
            return named[wanted]
        near = [named[each].__name__ for each in get_close_matches(wanted, named, n=1)]
        advice = (
            f"did you mean {near[0]}?" if near else "try Diver, or give no name to see them all"
        )
        raise ValueError(f"there is no class called {name[:40]!r}: {advice}")

    def reveal(self, kind: Kind) -> None:
        """Unfold the branches that lead to a class."""
        while parent := parent_of(kind):
            self.unfolded.add(kind := parent)

    def rows(self, kind: Kind = Entity, depth: int = 0) -> Iterator[TreeRow]:
        yield TreeRow(kind, depth)
        for child in self.children[kind] if kind in self.unfolded else ():
            yield from self.rows(child, depth + 1)


def is_ours(kind: type) -> bool:
    return kind.__module__.startswith(OUR_PACKAGE)


def parent_of(kind: Kind) -> Kind | None:
    """A class with several parents stands under the first that is an entity."""
    return next((each for each in kind.__bases__ if issubclass(each, Entity)), None)
