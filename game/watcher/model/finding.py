"""Something that is wrong with a program."""

from typing import NamedTuple

from game.engine.model.words import listing
from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Fix
from game.watcher.model.source import Source
from game.watcher.model.targets import Target


class Finding(NamedTuple):
    kind: Bug
    sentences: tuple[str, ...]
    source: Source
    line: int
    moment: int | None = None  # at which it first goes wrong; None if the film does not show it
    fix: tuple[tuple[str, str], ...] = ()  # lines, each after "−", "+", or " " if it stays
    case: Target | None = None  # that fails
    rivals: tuple[int, ...] = ()  # other lines, at each of which an edit passes the tests too

    @classmethod
    def of_fix(cls, fix: Fix, proof: str, case: Target | None = None) -> "Finding":
        """The finding for an edit that has been confirmed."""
        source, edit = fix
        lines = tuple(edit.changed_lines(source.text))
        return cls(edit.bug, (edit.bug.clue, proof), source, edit.line, None, lines, case)

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """They never give the fix away."""
        if not self.rivals:
            return self.kind.headline, *self.sentences
        lines = listing([*map(str, sorted({self.line, *self.rivals}))])
        return (
            f"There is more than one suspect: lines {lines}.",
            "A small edit on any of them makes the tests pass, so this line may be right.",
            f"If it is line {self.line}: {self.kind.headline} {self.kind.clue}",
        )

    @property
    def text(self) -> str:
        return " ".join(self.paragraphs)
