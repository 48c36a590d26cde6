"""A hint comes in three presses: where to look, then why, and then the move."""

from typing import NamedTuple

from game.engine.model.marks import Page
from game.puzzle.model.attempt import Change


class Hint(NamedTuple):
    nudge: Page
    reasons: tuple[Page, ...] = ()  # the pages of the second press
    offer: str = ""  # the third press, in a word or two
    change: Change | None = None
    technique: str = ""  # as its lesson names it
    undos: int = 0  # in place of a change
