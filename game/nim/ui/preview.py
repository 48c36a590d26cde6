"""The picture on the home screen's card: the computer against itself."""

from functools import partial
from random import Random

from game.engine.model.piece import Pieces
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.preview import Offer, Preview
from game.engine.ui.renderer import render
from game.nim.content import Challenge, all_levels
from game.nim.model.game import Opponent, computer_move
from game.nim.model.stick import Stick
from game.nim.saves import RECORDS, STARS
from game.nim.ui.painters import PAINTERS
from game.nim.ui.play import NimScene
from game.puzzle.model.levels import Level
from solvers.nim.rules import Rules, after


class NimPreview(Preview):
    PILES = (1, 3, 5)
    MOVE_SECONDS = 1.2

    def __init__(self, app: App) -> None:
        self.app = app
        self.sticks: Pieces[tuple[int, int], Stick] = Pieces()
        self.sticks.arrange(
            [(pile, n) for pile, size in enumerate(self.PILES) for n in range(size)],
            lambda key: Stick(*self._home(*key), 26),
            0,
        )
        self.piles: tuple[int, ...] = self.PILES
        self._rng = Random(1)
        self._waited = 0.0
        self._side = 1

    def _home(self, pile: int, index: int) -> tuple[float, float]:
        return 50 + 15 * (index - (self.PILES[pile] - 1) / 2), 20 + 30 * pile

    def update(self, seconds: float) -> None:
        self.sticks.update(seconds)
        self._waited += seconds
        if self._waited < self.MOVE_SECONDS:
            return
        before, self._waited, self._side = self.piles, 0, -self._side
        self.piles = (
            after(before, computer_move(before, Rules(), Opponent.FAIR, self._rng))
            if any(before)
            else self.PILES
        )
        for (pile, index), stick in self.sticks.standing.items():
            x, y = self._home(pile, index)
            if index < max(before[pile], self.piles[pile]):
                stick.move_to((x if index < self.piles[pile] else x + 100 * self._side, y), 0.8)

    def draw(self, canvas: Canvas, box: Box) -> None:
        with canvas.clipped(box):
            render(canvas, Viewport.fitting(box, 100, 100), PAINTERS, self.sticks)

    def progress(self) -> str:
        tallies = [
            tally
            for opponent, tally in self.app.store.load(RECORDS).games.items()
            if opponent != Opponent.PERSON
        ]
        played = sum(map(sum, tallies))
        return (
            f"Won {sum(won for won, _ in tallies)} of {played}" if played else "Beat the computer"
        )

    def offers(self) -> list[Offer]:
        level = all_levels().next_for(self.app.store.reload(STARS))
        label = f"Nim puzzle {level.number}" if level else "A random position"
        return [Offer(label, partial(self._play, level))]

    def _play(self, level: Level[Challenge] | None) -> None:
        scene = NimScene(self.app)
        if level:
            scene.challenges.open(level)
        else:
            scene.challenges.open_random()
        self.app.scenes.push(scene)
