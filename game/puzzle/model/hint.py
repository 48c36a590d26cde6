"""The data of a hint. The player presses the Hint button three times to get all of it."""

from typing import NamedTuple

from game.engine.model.marks import Page
from game.puzzle.model.attempt import Change


class Hint(NamedTuple):
    """A hint in three parts: where to look, then why, and then the move itself."""

    nudge: Page  # the text that says where to look; shown first
    reasons: tuple[Page, ...] = ()  # the text that explains the move; shown second
    offer: str = ""  # the label of the button that makes the move
    change: Change | None = None  # the move that the `offer` button makes
    technique: str = ""  # the solving technique's name, exactly as in its lesson
    undos: int = 0  # how many changes the `offer` button undoes
