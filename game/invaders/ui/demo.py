"""A bot playing for show. Its games count for nothing."""

from itertools import cycle

from game.invaders.content import invaders_design
from game.invaders.model.bot import EXPERT, Bot
from game.invaders.model.world import World
from game.invaders.ui.playfield import Playfield


class Demo:
    def __init__(self) -> None:
        self.design = invaders_design()
        self._seeds = cycle(range(100))
        self._begin()

    def _begin(self) -> None:
        seed = next(self._seeds)
        world, bot = World(self.design, self.design.difficulties["normal"], seed), Bot(EXPERT, seed)
        self.field = Playfield(world, lambda: bot.controls(world))
        self.field.banners = False

    def update(self, seconds: float) -> None:
        self.field.advance(seconds)
        if self.field.world.over and len(self.field.effects) == 0:
            self._begin()
