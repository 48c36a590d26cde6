"""The campaign's score."""

from game.invaders.model.data import Difficulty
from game.invaders.model.events import Cue
from game.invaders.model.score import Score
from game.invaders.model.ship import Ship
from game.invaders.model.world import Body, World

# Kills earn *links*. Every 12 links add 1 to the score multiplier.
LINKS_PER_LEVEL, TOP_MULTIPLIER = 12, 99
STEPS_BEFORE_FADING = 120  # the player starts to lose links this many steps after earning one
FADING = 0.003  # a player who has stopped hitting enemies loses this fraction of links per step
# Killing a diving enemy earns 2 extra links, and a kill near the ground earns 1 extra link. A shot
# that only just misses the player's ship earns 1 link.
DIVER_LINKS, CLOSE_LINKS, GRAZE_LINKS = 2, 1, 1
CLOSE_Y = 160  # a kill below this y is near the ground
LINKS_PER_SPECIAL = 45


class ChainScore(Score):
    """A score whose multiplier grows while the player keeps killing enemies.

    Each kill or near miss earns *links*, and the total of links is the *chain*. For example, 24
    links give a multiplier of 3. The chain *fades* (loses links) when the player stops hitting
    enemies. Links also earn special moves, such as a dash.
    """

    EXTRA_LIFE_GROWTH, MOST_LIVES = 2, 7

    def __init__(self, ships: int, difficulty: Difficulty) -> None:
        super().__init__()
        # Two players start with twice as many lives, so they earn extra lives later.
        if difficulty.is_forgiving:
            self.first_extra_life = 10_000 if ships == 1 else 40_000
        self.links = 0.0
        self.steps_until_fading = STEPS_BEFORE_FADING
        self._max_specials, self._charge_rate = 2, 1.0
        # `steps` counts all steps of fighting. `steps_kept` omits those when `links` was falling.
        self.steps = self.steps_kept = 0

    @property
    def multiplier(self) -> int:
        return min(TOP_MULTIPLIER, 1 + int(self.links // LINKS_PER_LEVEL))

    @property
    def multiplier_progress(self) -> float:
        return self.links % LINKS_PER_LEVEL / LINKS_PER_LEVEL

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
        """Add `links` towards the multiplier. Above a multiplier of 1, also earn special moves."""
        multiplier, specials = self.multiplier, int(self.specials)
        self.links, self.steps_until_fading = self.links + links, STEPS_BEFORE_FADING
        if multiplier > 1:
            earned = self._charge_rate * links / LINKS_PER_SPECIAL
            self.specials = min(self._max_specials, self.specials + earned)
        if int(self.specials) > specials:
            world.report(Cue.SPECIAL_READY)
        elif self.multiplier > multiplier:
            world.report(Cue.MULTIPLIER)

    def hold(self) -> None:
        """Stop the multiplier from falling for a short time, for example after a hit."""
        self.steps_until_fading = max(self.steps_until_fading, STEPS_BEFORE_FADING * 2 // 3)

    def count_loss(self) -> None:
        self.links = 0

    def step(self, world: World, ship: Ship) -> None:
        self._max_specials, self._charge_rate = ship.max_specials, ship.charge_rate
        self.steps += 1
        if self.steps_until_fading:
            self.steps_until_fading -= 1
            self.steps_kept += 1
            if self.is_fading:
                world.report(Cue.CHAIN_FADES)
        else:
            self.links = max(0, self.links * (1 - FADING) - 0.02)
