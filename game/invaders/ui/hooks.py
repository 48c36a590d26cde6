"""What whoever opens the title screen brings to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.invaders.content import invaders_design
from game.invaders.model.data import Design, Kind


class Cabinet(NamedTuple):
    on_game: Callable[[], object]
    on_score: Callable[[int], object] = lambda score: None
    recruits: Sequence[Kind] = ()  # with any, no record is set and no run is kept

    @property
    def design(self) -> Design:
        return invaders_design()._replace(recruits=self.recruits)
