"""Nim's path, on the screen that plays it: its stars, and what is next."""

import math
from random import Random

from game.engine.model.words import Remark
from game.engine.ui import actions
from game.engine.ui.widgets.card import Card
from game.nim.content import Challenge, random_setup, the_path
from game.nim.model.game import NimGame
from game.nim.saves import STARS
from game.nim.ui.view import NimView
from game.player.model.path import Level, stars_earned
from game.player.saves import award
from game.player.ui.path_dialog import PathDialog
from game.player.ui.path_panel import PathPanel
from game.player.ui.puzzle import PuzzleScene
from game.player.ui.result import result_card

LEGEND = "won", "without help", "and without undo"
ADVICE = "Win without help for a second star.", "Win without undo for the third star.", "Flawless."


class Challenges:
    def __init__(self, scene: PuzzleScene[NimGame, NimView]) -> None:
        self._scene = scene
        self.since_won = math.inf
        self.took_back = False

    @property
    def level(self) -> Level[Challenge] | None:
        return the_path().find(self._scene.game.key)

    def choose(self) -> None:
        app = self._scene.app
        panel = PathPanel(the_path(), app.store.reload(STARS), self.open, LEGEND)
        app.scenes.push(
            PathDialog(
                app, "Beat the perfect player", panel, {"A random position": self.open_random}
            )
        )

    def open(self, level: Level[Challenge]) -> None:
        self._scene.begin(NimGame(level.puzzle.setup))

    def open_random(self) -> None:
        self._scene.begin(NimGame(random_setup(Random())))

    def go_on(self) -> None:
        following = self.level and the_path().after(self.level)
        self.open(following) if following else self.open_random()

    @property
    def _stars(self) -> int:
        return stars_earned(helped=self._scene.game.hints > 0, in_par=not self.took_back)

    def record_win(self) -> None:
        if level := self.level:
            award(self._scene.app.store, STARS, level.key, self._stars)
            self.since_won = 0

    def card(self, level: Level[Challenge]) -> Card:
        following = the_path().after(level)
        label = f"Next: {following.name}" if following else "A random position"
        button = self._scene.button(label, actions.CONFIRM, "place")
        return result_card(
            Remark("You win!", ADVICE[self._stars - 1]), self._stars, self.since_won, [button]
        )
