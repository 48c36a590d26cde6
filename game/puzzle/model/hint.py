"""The data of a hint, which the player reveals with three presses of the Hint button."""

from typing import NamedTuple

from game.engine.model.marks import Page
from game.puzzle.model.attempt import Change


class Hint(NamedTuple):
    """A hint in three parts: where to look, then why, and then the move itself."""

    nudge: Page  # the first press: where to look
    reasons: tuple[Page, ...] = ()  # the second press: why
    offer: str = ""  # the label of the button for the third press
    change: Change | None = None  # the change that the third press makes
    technique: str = ""  # the name of the solving technique, as its lesson spells it
    undos: int = 0  # how many changes the third press undoes
