"""A player made of code, for the demo and for measuring the balance. It only passes controls."""

from random import Random
from typing import NamedTuple

from game.invaders.model.actor import Actor, Team
from game.invaders.model.boss import WARNING_STEPS
from game.invaders.model.data import SHIELD_Y, SHIP_MARGIN, SHIP_Y, WIDTH, Controls
from game.invaders.model.enemy import Enemy
from game.invaders.model.fleet import STRIDE
from game.invaders.model.ship import Ship
from game.invaders.model.bullets import Bullet
from game.invaders.model.world import World

LOOKAHEAD_STEPS = 45


class Skill(NamedTuple):
    reaction: int  # steps from a change to the bot's answer
    aim: float  # the usual error in judging a place, in pixels


NOVICE, FAIR, EXPERT = Skill(26, 8.0), Skill(16, 3.5), Skill(7, 1.0)


class Bot:
    def __init__(self, skill: Skill, seed: int) -> None:
        self.skill = skill
        self.rng = Random(seed)
        self._target: Actor | None = None
        self._error = 0.0
        self._dodge_to: float | None = None
        self._gift: Actor | None = None

    def controls(self, world: World) -> Controls:
        if world.steps % self.skill.reaction == 0:
            self._look(world)
        ship, target = world.ship, self._target
        aim_at = self._lead(target, world) + self._error if target else ship.x
        goal = self._dodge_to or (self._gift.x if self._gift else aim_at)
        move = 0 if abs(goal - ship.x) < Ship.SPEED else 1 if goal > ship.x else -1
        return Controls(move, target is not None and abs(aim_at - ship.x) < 2 + self.skill.aim / 2)

    def _look(self, world: World) -> None:
        """Choose a target and a safe place. Until the next look, the bot sticks to them."""
        ship, actors = world.ship, list(world.actors)
        enemies = [
            a for a in actors if isinstance(a, Enemy) and not a.barriers and a.y < SHIP_Y - 12
        ]
        self._target = min(enemies, key=lambda enemy: self._cost(enemy, world), default=None)
        self._error = self.rng.gauss(0, self.skill.aim)
        gifts = [a for a in actors if a.team is Team.PICKUP and SHIP_Y - 50 < a.y < SHIP_Y]
        self._gift = next(
            (gift for gift in gifts if abs(gift.x - ship.x) < SHIP_Y - gift.y + 8), None
        )

        threats = [threat for actor in actors if (threat := self._threat(actor))]
        goal = (
            self._gift.x
            if self._gift
            else self._lead(self._target, world)
            if self._target
            else ship.x
        )
        self._dodge_to = None
        if _danger(threats, ship.x, goal):
            places = [
                x
                for x in (ship.x + 6 * n for n in range(-7, 8))
                if SHIP_MARGIN < x < WIDTH - SHIP_MARGIN
            ]
            self._dodge_to = min(
                places, key=lambda x: (_danger(threats, ship.x, x), abs(x - goal) + abs(x - ship.x))
            )

    def _cost(self, enemy: Actor, world: World) -> float:
        x = self._lead(enemy, world)
        sheltered = enemy.y < SHIELD_Y and any(
            abs(s.x - x) < s.width / 2 and any(s.rows) for s in world.shields
        )
        cost = abs(x - world.ship.x) - 1.5 * enemy.y
        if sheltered:
            cost += 25
        return cost if 0 < x < WIDTH else cost + 200

    def _lead(self, enemy: Actor, world: World) -> float:
        """Where the enemy will be when a shot gets there."""
        speed = enemy.x - enemy.last_x
        if not enemy.dx and not enemy.dy:
            speed = world.fleet.direction * STRIDE / world.fleet.ripple_steps
        x = enemy.x + speed * (SHIP_Y - enemy.y) / Bullet.SPEED
        edge = SHIP_MARGIN
        return 2 * edge - x if x < edge else min(x, 2 * (WIDTH - edge) - x)

    def _threat(self, actor: Actor) -> tuple[float, float, float, float] | None:
        """When it reaches the ship's line, when it has passed, where, and the room to leave it."""
        harmful = actor.team is Team.ENEMY_SHOT or (actor.team is Team.ENEMY and actor.strikes)
        if not harmful or actor.age < self.skill.reaction or actor.y > SHIP_Y + 6:
            return None
        # What does not fall is a beam, which comes when its warning is over.
        steps = max(
            0, (SHIP_Y - actor.y - 7) / actor.dy if actor.dy else WARNING_STEPS - actor.age - 3
        )
        if steps > LOOKAHEAD_STEPS:
            return None
        x = (
            actor.x
            + (0 if actor.sway else actor.dx * (steps + 3))
            + self.rng.gauss(0, self.skill.aim)
        )
        return (
            steps,
            steps + (14 / actor.dy if actor.dy else 60),
            x,
            actor.width / 2 + 9 + actor.sway,
        )


def _danger(threats: list[tuple[float, float, float, float]], start: float, goal: float) -> float:
    """How deep the ship would be in the threats, on its way from one place to another."""
    total = 0.0
    for arrives, passes, x, clearance in threats:
        first, last = (
            start + max(-s * Ship.SPEED, min(s * Ship.SPEED, goal - start))
            for s in (arrives, passes)
        )
        gap = max(min(first, last) - x, x - max(first, last), 0)
        total += max(0, clearance - gap) / (arrives + 10)
    return total
