"""A game's path, on the screen that plays it: the level that is open, its stars, and the next."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from game.engine.model.words import Remark
from game.engine.storage.document import Document
from game.engine.ui import actions
from game.engine.ui.widgets.card import Card
from game.puzzle.model.attempt import Attempt
from game.puzzle.model.levels import Level, Levels, Stars
from game.puzzle.stars import award
from game.puzzle.ui.levels_dialog import LevelsDialog
from game.puzzle.ui.levels_panel import USUAL_LEGEND, LevelsPanel
from game.puzzle.ui.puzzle_scene import PuzzleScene
from game.puzzle.ui.result import LANDING_SECONDS, result_card

A = TypeVar("A", bound=Attempt[Any])
P = TypeVar("P")


class LevelPlay(ABC, Generic[A, P]):
    title: ClassVar[str]
    legend: ClassVar[tuple[str, str, str]] = USUAL_LEGEND

    def __init__(self, scene: PuzzleScene[A, Any], path: Levels[P], saved: Document[Stars]) -> None:
        self.scene, self._path, self._saved = scene, path, saved
        self._since_won = math.inf

    @abstractmethod
    def key_of(self, attempt: A) -> str:
        """The key that its level has, if it is on the path."""

    @abstractmethod
    def attempt_at(self, level: Level[P]) -> A: ...

    @abstractmethod
    def stars(self) -> int:
        """What the attempt that has just been finished earns."""

    @abstractmethod
    def verdict(self) -> Remark: ...

    def extras(self) -> dict[str, Callable[[], object]]:
        """Whatever can be played besides the levels. The first follows the last level."""
        return {}

    @property
    def level(self) -> Level[P] | None:
        return self._path.find(self.key_of(self.scene.game))

    def choose(self) -> None:
        app = self.scene.app
        panel = LevelsPanel(self._path, app.store.reload(self._saved), self.open, self.legend)
        app.scenes.push(LevelsDialog(app, self.title, panel, self.extras()))

    def open(self, level: Level[P]) -> None:
        self.scene.begin(self.attempt_at(level))

    def _way_on(self) -> tuple[str, Callable[[], object]]:
        following = self.level and self._path.after(self.level)
        if following:
            return f"Next: {following.name}", partial(self.open, following)
        return next(iter(self.extras().items()), ("The path", self.choose))

    def go_on(self) -> None:
        _, go = self._way_on()
        go()

    def record_win(self) -> None:
        if level := self.level:
            award(self.scene.app.store, self._saved, level.key, self.stars())
        self._since_won = 0

    def update(self, seconds: float) -> None:
        self._since_won += seconds

    @property
    def moving(self) -> bool:
        return self._since_won < LANDING_SECONDS

    def card(self) -> Card:
        label, _ = self._way_on()
        button = self.scene.button(label, actions.CONFIRM, "place")
        return result_card(self.verdict(), self.stars(), self._since_won, [button])
