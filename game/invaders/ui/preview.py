"""The small demo of this game that the home screen shows."""

from itertools import cycle

from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.screens import Preview
from game.invaders.content import load_design
from game.invaders.model.bot import EXPERT, Bot
from game.invaders.model.campaign import SECTOR_BANNER_STEPS, Campaign
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import Controls
from game.invaders.model.run import BANNER_STEPS
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.playfield import Playfield


class InvadersPreview(Preview):
    """A campaign that a bot plays as a demo. Its scores are not saved."""

    def __init__(self, app: App) -> None:
        self.design = load_design()
        self._seeds = cycle(range(100))
        self._begin()

    def _begin(self) -> None:
        seed, normal = next(self._seeds), self.design.difficulties["normal"]
        self.world = world = Campaign(self.design, Checkpoint.first(normal, seed, 1))
        bot = Bot(EXPERT, seed)
        # Shorten the pause before the first wave, because the demo shows no title to read.
        for _ in range(SECTOR_BANNER_STEPS - BANNER_STEPS):
            world.step(Controls())
        self.field = Playfield(world, lambda: [bot.controls(world)])
        self.field.banners = False

    def update(self, seconds: float) -> None:
        self.field.advance(seconds)
        if self.world.offer:
            self.world.choose(self.world.offer[1][0])
        # Restart before the first boss, so that the boss is a surprise for the player.
        if self.world.boss or (self.world.over and len(self.field.effects) == 0):
            self._begin()

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.field.draw(PixelCanvas.over(canvas), box)
