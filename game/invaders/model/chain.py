"""The campaign's score: a chain that grows with every kill, and fades between hits."""

from game.invaders.model.data import Difficulty
from game.invaders.model.events import Cue
from game.invaders.model.score import Score
from game.invaders.model.ship import Ship
from game.invaders.model.world import Body, World

LINKS_A_LEVEL, TOP_MULTIPLIER = 12, 99
STEPS_BEFORE_FADING = 120  # after the last hit or graze, the chain begins to fade
FADING = 0.003  # of the links, in each step
DIVER_LINKS, CLOSE_LINKS, GRAZE_LINKS = 2, 1, 1  # for daring, on top of a kill's one
CLOSE_Y = 160
LINKS_A_SPECIAL = 45


class ChainScore(Score):
    EXTRA_LIFE_GROWTH, MOST_LIVES = 2, 7

    def __init__(self, ships: int, difficulty: Difficulty) -> None:
        super().__init__()
        if difficulty.is_forgiving:  # a pair begins with twice the lives, so it earns fewer
            self.first_extra_life = 10_000 if ships == 1 else 40_000
        self.links = 0.0
        self.steps_until_fading = STEPS_BEFORE_FADING
        self._most_specials, self._charge_rate = 2, 1.0
        self.steps = self.steps_kept = 0  # of fighting, and of those before any fading

    @property
    def multiplier(self) -> int:
        return min(TOP_MULTIPLIER, 1 + int(self.links // LINKS_A_LEVEL))

    @property
    def towards_next_level(self) -> float:
        return self.links % LINKS_A_LEVEL / LINKS_A_LEVEL

    @property
    def is_fading(self) -> bool:
        return not self.steps_until_fading and self.multiplier > 1

    def count_hit(self, world: World) -> None:
        super().count_hit(world)
        self.hold()

    def count_kill(self, enemy: Body, world: World) -> None:
        for_a_diver = DIVER_LINKS if enemy.strikes else 0
        for_closeness = CLOSE_LINKS if enemy.y > CLOSE_Y else 0
        self._add(1 + for_a_diver + for_closeness, world)

    def count_graze(self, world: World) -> None:
        self._add(GRAZE_LINKS, world)

    def _add(self, links: int, world: World) -> None:
        multiplier, specials = self.multiplier, int(self.specials)
        self.links, self.steps_until_fading = self.links + links, STEPS_BEFORE_FADING
        if multiplier > 1:
            earned = self._charge_rate * links / LINKS_A_SPECIAL
            self.specials = min(self._most_specials, self.specials + earned)
        if int(self.specials) > specials:
            world.report(Cue.SPECIAL_READY)
        elif self.multiplier > multiplier:
            world.report(Cue.MULTIPLIER)

    def hold(self) -> None:
        """Delay the fading, after a hit or while there is nothing to shoot."""
        self.steps_until_fading = max(self.steps_until_fading, STEPS_BEFORE_FADING * 2 // 3)

    def count_loss(self) -> None:
        self.links = 0

    def step(self, world: World, ship: Ship) -> None:
        self._most_specials, self._charge_rate = ship.most_specials, ship.charge_rate
        self.steps += 1
        if self.steps_until_fading:
            self.steps_until_fading -= 1
            self.steps_kept += 1
            if self.is_fading:
                world.report(Cue.CHAIN_FADES)
        else:
            self.links = max(0, self.links * (1 - FADING) - 0.02)
