"""A report of one bug in a student's program, with the text that explains it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.model.words import join_words
from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Fix
from game.watcher.model.source import Source
from game.watcher.model.targets import Target


class Finding(NamedTuple):
    """A bug in a student's program: its kind, its line, and the sentences that explain it."""

    kind: Bug
    sentences: tuple[str, ...]
    source: Source
    line: int
    moment: int | None = None  # when the run first goes wrong; None if it was not recorded
    fix: tuple[tuple[str, str], ...] = ()  # a diff: pairs of a sign ("−", "+" or " ") and a line
    case: Target | None = None  # the test or the function call that fails because of this bug
    rivals: tuple[int, ...] = ()  # the other lines where an edit also makes the tests pass
    # True if the only evidence is that an edit makes the tests pass. That may happen by luck.
    is_by_an_edit: bool = False

    @classmethod
    def from_fixes(
        cls, fixes: Sequence[Fix], proof: str, case: Target | None = None
    ) -> list["Finding"]:
        """Return a bug report for each fix. `proof` is a sentence that says that the fix works."""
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
        """The text that the student reads, in paragraphs. It never contains the fix."""
        cause = self.kind.headline[0].lower() + self.kind.headline[1:]
        if not self.rivals:
            return (
                f"Likely cause: {cause}" if self.is_by_an_edit else self.kind.headline,
                *self.sentences,
            )
        lines = join_words([*map(str, sorted({self.line, *self.rivals}))])
        return (
            f"There is more than one suspect: lines {lines}.",
            "A small edit on any one of them makes the tests pass, so this line may be correct.",
            f"If the bug is on line {self.line}, {cause} {self.sentences[0]}",
        )

    @property
    def text(self) -> str:
        return " ".join(self.paragraphs)
