"""A computer player, for the demo and for measuring how hard the game is."""

from random import Random
from typing import NamedTuple

from game.invaders.model.bullets import Bullet
from game.invaders.model.data import BUNKER_Y, SHIP_MARGIN, SHIP_Y, WIDTH, Controls
from game.invaders.model.enemy import find_targets
from game.invaders.model.fleet import STRIDE
from game.invaders.model.invader import Invader
from game.invaders.model.player import LifePod
from game.invaders.model.run import Run
from game.invaders.model.ship import Ship
from game.invaders.model.warnings import WARNING_STEPS, WarningMark
from game.invaders.model.world import Actor, Team

LOOKAHEAD_STEPS = 45  # the bot ignores dangers that are more steps away than this
LAST_MOMENT = 4  # the bot presses the special button this many steps before it would be hit


class Skill(NamedTuple):
    """How well a bot plays."""

    reaction: int  # steps between the bot's decisions
    aim: float  # the typical error when the bot estimates a position, in pixels


NOVICE, FAIR, EXPERT = Skill(26, 8.0), Skill(16, 3.5), Skill(7, 1.0)


class Threat(NamedTuple):
    """A danger that will reach the height of the ships at position `x`."""

    arrives: float  # steps until the danger reaches the ships
    passes: float  # steps until the danger is over
    x: float
    clearance: float  # the safe distance from `x`, in pixels


class Bot:
    """A computer player. The bot reads the world, and uses the same controls as a person."""

    def __init__(self, skill: Skill, seed: int, player: int = 0) -> None:
        self.skill, self.player = skill, player
        self.rng = Random(seed)
        self._target: Actor | None = None
        self._error = 0.0
        self._dodge_to: float | None = None
        self._gift: Actor | None = None
        self._threats: list[Threat] = []
        self._shot_speed = Bullet.SPEED

    def controls(self, world: Run) -> Controls:
        """Return the buttons that the bot is pressing in this step."""
        ship = world.players[self.player].ship
        if world.steps % self.skill.reaction == 0:
            self._plan(ship, world)
        target = self._target
        aim_at = self._predict_x(target, ship, world) + self._error if target else ship.x
        goal = self._dodge_to or (self._gift.x if self._gift else aim_at)
        move = 0 if abs(goal - ship.x) < ship.speed else 1 if goal > ship.x else -1
        near = 2 + self.skill.aim / 2 + (max(0, target.width - 12) / 2 if target else 0)
        fire = target is not None and abs(aim_at - ship.x) < near
        return Controls(move, fire, self._will_be_hit(ship, world.steps % self.skill.reaction))

    def _will_be_hit(self, ship: Ship, since_plan: int) -> bool:
        """Return whether the ship will be hit very soon if it stays where it is."""
        return any(
            arrives - LAST_MOMENT <= since_plan < passes and abs(x - ship.x) < clearance - 2
            for arrives, passes, x, clearance in self._threats
        )

    def _plan(self, ship: Ship, world: Run) -> None:
        """Choose an enemy to shoot and a safe place. The bot keeps both until it plans again."""
        actors = list(world.actors)
        enemies = [enemy for enemy in find_targets(world) if enemy.y < SHIP_Y - 12]
        self._target = min(
            enemies, key=lambda enemy: self._rate_target(enemy, ship, world), default=None
        )
        self._error = self.rng.gauss(0, self.skill.aim)
        self._gift = next((actor for actor in actors if _is_worth_fetching(actor, ship)), None)
        goal = self._predict_x(self._target, ship, world) if self._target else ship.x
        goal = self._gift.x if self._gift else goal
        self._threats = threats = [
            threat for actor in actors if (threat := self._assess_threat(actor))
        ]
        self._dodge_to = None
        if _measure_danger(threats, ship, goal):
            places = (ship.x + 6 * n for n in range(-7, 8))
            self._dodge_to = min(
                (x for x in places if SHIP_MARGIN < x < WIDTH - SHIP_MARGIN),
                key=lambda x: (_measure_danger(threats, ship, x), abs(x - goal) + abs(x - ship.x)),
            )

    def _rate_target(self, enemy: Actor, ship: Ship, world: Run) -> float:
        """Return a number for `enemy`. The bot shoots at the enemy with the lowest number."""
        x = self._predict_x(enemy, ship, world)
        sheltered = enemy.y < BUNKER_Y and any(
            abs(s.x - x) < s.width / 2 and any(s.rows) for s in world.bunkers
        )
        cost = abs(x - ship.x) - 1.5 * enemy.y
        if sheltered:
            cost += 25
        if world.find_nearest_ship(x) is not ship:  # leave this enemy to the other player
            cost += 40
        return cost if 0 < x < WIDTH else cost + 200

    def _predict_x(self, enemy: Actor, ship: Ship, world: Run) -> float:
        """Return the x that `enemy` will have when a shot fired now reaches it."""
        speed = enemy.x - enemy.last_x
        if isinstance(enemy, Invader) and not enemy.away_course:
            speed = world.fleet.direction * STRIDE / world.fleet.ripple_steps
        shots = [volley.shots[0] for volley in ship.volleys if not volley.is_spent]
        self._shot_speed = -shots[0].dy if shots else self._shot_speed
        x = enemy.x + speed * (SHIP_Y - enemy.y) / self._shot_speed
        edge = SHIP_MARGIN
        return 2 * edge - x if x < edge else min(x, 2 * (WIDTH - edge) - x)

    def _assess_threat(self, actor: Actor) -> Threat | None:
        """Return the danger from `actor`, or None if it is harmless, far away or too new to see."""
        if actor.age < self.skill.reaction or actor.y > SHIP_Y + 6:
            return None
        if isinstance(actor, WarningMark):
            steps, lasts = max(0.0, WARNING_STEPS - actor.age - 3), 60.0
        elif Team.SHIP in actor.strikes and actor.team is not Team.PICKUP and actor.dy > 0:
            steps, lasts = max(0, (SHIP_Y - actor.y - 7) / actor.dy), 14 / actor.dy
        else:
            return None
        if steps > LOOKAHEAD_STEPS:
            return None
        drift = 0 if actor.sway else actor.dx * (steps + 3)
        x = actor.x + drift + self.rng.gauss(0, self.skill.aim)
        return Threat(steps, steps + lasts, x, actor.width / 2 + 9 + actor.sway)


def _is_worth_fetching(actor: Actor, ship: Ship) -> bool:
    is_in_reach = SHIP_Y - 50 < actor.y < SHIP_Y and abs(actor.x - ship.x) < SHIP_Y - actor.y + 8
    return isinstance(actor, LifePod) or (actor.team is Team.PICKUP and is_in_reach)


def _measure_danger(threats: list[Threat], ship: Ship, goal: float) -> float:
    """Return how dangerous it is for `ship` to move to the x `goal`. 0 means safe."""
    total = 0.0
    for arrives, passes, x, clearance in threats:
        first, last = (
            ship.x + max(-steps * ship.speed, min(steps * ship.speed, goal - ship.x))
            for steps in (arrives, passes)
        )
        gap = max(min(first, last) - x, x - max(first, last), 0)
        total += max(0, clearance - gap) / (arrives + 10)
    return total
