"""Something that is wrong with a program."""

from typing import NamedTuple

from game.watcher.model.source import Source


class Finding(NamedTuple):
    kind: str
    title: str
    sentences: tuple[str, ...]
    source: Source
    line: int
    moment: int | None = None  # at which it first goes wrong; None if the film does not show it
    fix: tuple[tuple[str, str], ...] = ()  # lines, each after "−", "+", or " " if it stays
    case: str = ""  # a call that fails

    @property
    def text(self) -> str:
        """It never gives the fix away."""
        return " ".join((self.title, *self.sentences))
