"""The values that the game's screens receive from the code that starts the game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.ui.app import App
from game.engine.ui.scene import Scene
from game.invaders.custom import design_with
from game.invaders.model.design import Design
from game.invaders.model.invader import Invader


class GameHooks(NamedTuple):
    """The callbacks and the student's invader classes that are passed to the title screen."""

    on_game: Callable[[], object]  # this is called when a game starts
    make_classes_scene: Callable[[App, Sequence[type[Invader]]], Scene]
    # `on_score` is called with the final score when a game closes.
    on_score: Callable[[int], object] = lambda score: None
    custom: Sequence[type[Invader]] = ()  # a student's classes; a game with any is never saved

    @property
    def design(self) -> Design:
        return design_with(self.custom)
