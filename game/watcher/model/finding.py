"""Something that is wrong with a program."""

from collections.abc import Sequence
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
    is_by_an_edit: bool = False  # which may pass the tests by luck

    @classmethod
    def of_fixes(
        cls, fixes: Sequence[Fix], proof: str, case: Target | None = None
    ) -> list["Finding"]:
        """The findings for edits that have been confirmed, each on a line of its own."""
        return [
            cls(
                edit.bug,
                (edit.explanation or edit.bug.clue, proof),
                source,
                edit.line,
                fix=tuple(edit.changed_lines(source.text)),
                case=case,
                rivals=tuple(other.edit.line for other in fixes if other.edit is not edit),
                is_by_an_edit=True,
            )
            for source, edit in fixes
        ]

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """They never give the fix away."""
        cause = self.kind.headline[0].lower() + self.kind.headline[1:]
        if not self.rivals:
            return (
                f"Likely cause: {cause}" if self.is_by_an_edit else self.kind.headline,
                *self.sentences,
            )
        lines = listing([*map(str, sorted({self.line, *self.rivals}))])
        return (
            f"There is more than one suspect: lines {lines}.",
            "A small edit on any of them makes the tests pass, so this line may be right.",
            f"If it is line {self.line}, {cause} {self.sentences[0]}",
        )

    @property
    def text(self) -> str:
        return " ".join(self.paragraphs)
