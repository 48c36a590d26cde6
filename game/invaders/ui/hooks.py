"""What whoever opens the title screen brings to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.ui.app import App
from game.engine.ui.scene import Scene
from game.invaders.custom import design_with
from game.invaders.model.design import Design
from game.invaders.model.invader import Invader


class GameHooks(NamedTuple):
    on_game: Callable[[], object]
    make_classes_scene: Callable[[App, Sequence[type[Invader]]], Scene]
    on_score: Callable[[int], object] = lambda score: None
    custom: Sequence[type[Invader]] = ()  # with any, no record is set and no run is kept

    @property
    def design(self) -> Design:
        return design_with(self.custom)
