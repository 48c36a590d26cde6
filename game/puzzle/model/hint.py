"""A hint comes in three presses: where to look, then why, and then the move."""

from typing import NamedTuple

from game.engine.model.marks import Mark, Page
from game.puzzle.model.attempt import Change


class Side(NamedTuple):
    """One way of a what-if. The ways are drawn side by side."""

    caption: str
    tone: str
    marks: tuple[Mark, ...]


class Hint(NamedTuple):
    nudge: Page
    reasons: tuple[Page, ...] = ()  # the first is the reason, and any others are its details
    offer: str = ""  # the third press, in a word or two
    change: Change | None = None
    done: Page | None = None  # what is said once the change is made
    undos: int = 0  # in place of a change
    sides: tuple[Side, ...] = ()  # they go with the first reason
