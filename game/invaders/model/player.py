"""A player's state during a game, and `LifePod`, which lets one player rescue the other."""

from game.engine.model.entity import Look
from game.invaders.model.data import SHIP_COLOURS, SHIP_Y
from game.invaders.model.events import Gained
from game.invaders.model.invader import Invader
from game.invaders.model.score import Score
from game.invaders.model.ship import Ship, Upgrade
from game.invaders.model.weapons import Bubble
from game.invaders.model.world import Actor, Body, Team, World

RESPAWN_STEPS = 80


class Player:
    """One player's score, lives, upgrades and current ship."""

    def __init__(self, index: int, lives: int, x: float, kind: type[Ship], score: Score) -> None:
        self.index, self.lives, self.colour = index, lives, SHIP_COLOURS[index]
        self.score = score
        self.upgrades: list[Upgrade] = []
        self.kills = self.losses = 0
        self.ship = kind(self, x, self.upgrades)
        self.is_next_ship_shielded = False
        self._start_x = x
        self._respawn_in = 0

    @property
    def next_life(self) -> float:
        """The score at which the player earns the next extra life."""
        points = self.score.first_extra_life
        while points <= self.score.points:
            points *= self.score.EXTRA_LIFE_GROWTH
        return points

    def count_hit(self, world: World) -> None:
        self.score.count_hit(world)

    def count_miss(self) -> None:
        self.score.count_miss()

    def count_graze(self, world: World) -> None:
        self.score.count_graze(world)

    def spend_special(self) -> bool:
        has_one = self.score.specials >= 1
        self.score.specials -= has_one
        return has_one

    def count_kill(self, enemy: Body, points: int, world: World) -> int:
        if isinstance(enemy, Invader):
            self.score.count_colour(enemy, enemy.colour, world)
        self.score.count_kill(enemy, world)
        self.kills += 1
        self.add_points(points * self.score.multiplier, world)
        return self.score.multiplier

    def add_points(self, points: int, world: World) -> None:
        """Add to the score, and give every extra life that the new score has earned."""
        due = self.next_life
        self.score.points += points
        while self.score.points >= due:
            self.gain_life(world)
            due *= self.score.EXTRA_LIFE_GROWTH

    def gain_life(self, world: World) -> None:
        if self.lives:
            self.lives = min(self.score.MOST_LIVES, self.lives + 1)
            world.report(Gained(self.ship.x, self.ship.y, "life"))

    def lose_life(self) -> None:
        self.lives = max(0, self.lives - 1)
        self.losses += 1
        self.score.count_loss()
        self._respawn_in = RESPAWN_STEPS

    def level_of(self, line: type[Upgrade]) -> int:
        """Return the player's level in the upgrade class `line`, such as `Rapid`. 0 means none."""
        return next((each.level for each in self.upgrades if type(each) is line), 0)

    def take(self, line: type[Upgrade]) -> None:
        """Add one level to the upgrade class `line`, such as `Rapid`. A new one gets level 1."""
        if not self.level_of(line):
            self.upgrades.append(line(level=0))
        next(each for each in self.upgrades if type(each) is line).level += 1
        self.ship.refit()

    def step(self, world: World) -> None:
        if world.fighting and self.ship.alive:
            self.score.step(world, self.ship)
        if not self.ship.alive and self.lives:
            self._respawn_in -= 1
            if self._respawn_in <= 0:
                self.launch(world, self._start_x)

    def launch(self, world: World, x: float) -> None:
        """Put a new ship at `x`. The ship cannot be hurt for a short time."""
        self.ship = type(self.ship)(self, x, self.upgrades)
        self.ship.make_safe(Ship.SAFE_STEPS)
        if self.is_next_ship_shielded:
            self.ship.gain(Bubble())
        world.actors.add(self.ship)


class LifePod(Actor):
    """A capsule left by a player who has no lives.

    The other player can stay beside the pod to bring that player back.
    """

    team = Team.SCENERY
    layer = 1
    REACH, RESCUE_STEPS = 14, 50

    def __init__(self, player: Player) -> None:
        super().__init__(player.ship.x, SHIP_Y, 9, 9, Look("sprite", player.colour, "pod"))
        self.player = player
        self.rescue = 0  # this grows while a ship is near; the rescue happens at RESCUE_STEPS

    def step(self, world: World) -> None:
        super().step(world)
        helped = any(abs(ship.x - self.x) < self.REACH for ship in world.ships)
        self.rescue = self.rescue + 1 if helped else max(0, self.rescue - 1)
        self.look.frame, self.look.ring = self.age // 15, "green" if helped else ""
        if self.rescue >= self.RESCUE_STEPS:
            self.alive, self.player.lives = False, 1
            self.player.launch(world, self.x)
            world.report(Gained(self.x, self.y, "rescued"))
