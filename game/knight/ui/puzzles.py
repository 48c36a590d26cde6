"""The knight's puzzles, on the screen that plays them: their stars, and what is next."""

import math

from game.engine.model.words import Remark, clock
from game.engine.ui import actions
from game.engine.ui.widgets.card import Card
from game.knight.content import the_path
from game.knight.model.game import KnightGame, board_name
from game.knight.saves import STARS
from game.knight.ui.view import KnightView
from game.player.model.path import Level, star_advice, stars_earned
from game.player.saves import award
from game.player.ui.path_dialog import PathDialog
from game.player.ui.path_panel import PathPanel
from game.player.ui.puzzle import PuzzleScene
from game.player.ui.result import result_card
from solvers.knight.tours import Quest


class Puzzles:
    def __init__(self, scene: PuzzleScene[KnightGame, KnightView]) -> None:
        self._scene = scene
        self.since_won = math.inf

    @property
    def level(self) -> Level[Quest] | None:
        quest = self._scene.game.quest
        return the_path().find(board_name(quest)) if quest.givens else None

    def choose(self) -> None:
        app = self._scene.app
        panel = PathPanel(the_path(), app.store.reload(STARS), self.open)
        app.scenes.push(PathDialog(app, "Puzzles", panel))

    def open(self, level: Level[Quest]) -> None:
        self._scene.begin(KnightGame(level.puzzle))

    def go_on(self) -> None:
        following = self.level and the_path().after(self.level)
        self.open(following) if following else self.choose()

    def _stars(self, level: Level[Quest]) -> int:
        game = self._scene.game
        return stars_earned(helped=game.hints > 0, in_par=int(game.seconds) <= level.par)

    def record(self) -> None:
        if level := self.level:
            award(self._scene.app.store, STARS, level.key, self._stars(level))
            self.since_won = 0

    def card(self, level: Level[Quest]) -> Card:
        scene, following = self._scene, the_path().after(level)
        button = scene.button(
            f"Next: {following.name}" if following else "The path", actions.CONFIRM, "place"
        )
        remark = Remark(
            f"Done in {clock(scene.game.seconds)}.", star_advice(self._stars(level), level.par)
        )
        return result_card(remark, self._stars(level), self.since_won, [button])
