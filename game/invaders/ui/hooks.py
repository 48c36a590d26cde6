"""What whoever opens the title screen brings to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.invaders.content import invaders_design
from game.invaders.custom import check_values
from game.invaders.model.design import Design
from game.invaders.model.invader import Invader


class GameHooks(NamedTuple):
    on_game: Callable[[], object]
    on_score: Callable[[int], object] = lambda score: None
    custom: Sequence[type[Invader]] = ()  # with any, no record is set and no run is kept

    @property
    def design(self) -> Design:
        design = invaders_design()
        return design._replace(custom=self.custom, check=check_values) if self.custom else design
