"""The built-in invaders.

Each sets a few values, and overrides one or two methods of `Invader`. To add an invader, write a
class here, and give it a letter in `assets/invaders/design.toml`.
"""

from game.invaders.model.bullets import Bullet
from game.invaders.model.courses import SHIVER_STEPS
from game.invaders.model.enemy import Shard
from game.invaders.model.events import Cue
from game.invaders.model.invader import Invader


class Grunt(Invader):
    """The simplest invader, which inherits all its behaviour."""

    about = "Drops bolts"


class Stinger(Invader):
    """An invader whose shots swing from side to side."""

    about = "Shots zigzag"
    points, sprite = 20, "stinger"

    def shoot(self) -> None:
        """Drop a shot that swings from side to side."""
        self.fire(shot="weaver")


class Sniper(Invader):
    """An invader that aims at the ship."""

    about = "Takes aim"
    points, sprite = 30, "sniper"

    def shoot(self) -> None:
        """Aim a dart at the ship."""
        self.fire(self.angle_to_ship(), shot="dart")


class Diver(Sniper):
    """A sniper that also dives."""

    about = "Dives at you"
    points, sprite = 40, "diver"
    wait = 0  # steps until the next dive

    def act(self) -> None:
        """Count down, and then dive."""
        if self.wait == 0:
            self.wait = self.world.rng.randint(150, 1100) - SHIVER_STEPS + 1
        self.wait -= 1
        if self.wait == 0:
            self.dive()


class Bomber(Invader):
    """An invader whose shots split into three."""

    about = "Shots split"
    points, sprite = 40, "bomber"

    def shoot(self) -> None:
        """Drop a shell that splits into three bolts."""
        self.fire(shot="shell")


class Armoured(Invader):
    """An invader that always takes three hits to destroy."""

    about = "Takes 3 hits"
    points, hit_points, sprite = 50, 3, "armoured"
    max_damage = 1

    def hurt(self) -> None:
        """Change to a sprite that shows the damage."""
        self.sprite = f"armoured_{self.hit_points}"


class Mirror(Invader):
    """An invader that survives one hit, and fires back."""

    about = "Fires back"
    points, hit_points, sprite = 70, 2, "mirror"

    def hurt(self) -> None:
        """Change to the broken sprite, and fire back at the ship."""
        self.sprite = "mirror_broken"
        self.fire(self.angle_to_ship(), shot="dart")


class Splitter(Invader):
    """An invader that breaks into two falling shards when it dies."""

    about = "Splits in two"
    points, sprite = 30, "splitter"

    def destroyed(self) -> None:
        """Leave two shards behind."""
        for side in (-1, 1):
            self.world.actors.add(Shard(self.x + 4 * side, self.y, self.colour, side))
        self.world.report(Cue.SPLIT)


class Guardian(Invader):
    """An invader that protects its neighbours until it dies."""

    about = "Guards others"
    points, sprite = 60, "guardian"
    is_guarding = False

    def act(self) -> None:
        """Put a barrier around each protected neighbour, once."""
        if not self.is_guarding:
            self.is_guarding = True
            for other in filter(self.guards, self.formation.invaders):
                other.raise_barrier(self, "green")

    def destroyed(self) -> None:
        """Remove the barriers that this guardian made."""
        for other in self.formation.invaders:
            other.drop_barrier(self)

    def guards(self, other: Invader) -> bool:
        # Invaders below the guardian get no shield, because they would then block the shots that
        # are needed to kill the guardian.
        near = abs(other.col - self.col) == 1 and self.row - other.row in (0, 1)
        return near and not isinstance(other, Guardian)


class Dodger(Invader):
    """An invader that jumps out of the way of a shot."""

    about = "Hops aside"
    points, sprite = 40, "dodger"
    HOP, REST_STEPS = 10, 200
    hopped_at, side = -REST_STEPS, 0

    def act(self) -> None:
        """Jump aside when a shot comes near, and later move back."""
        since = self.age - self.hopped_at
        if since < 4:
            self.move(self.side * self.HOP / 3)
        elif 40 <= since < 60:
            self.move(-self.side * self.HOP / 20)
        elif since >= self.REST_STEPS:
            for shot in self.world.find_all(Bullet):
                if 0 < shot.y - self.y < 45 and abs(shot.x - self.x) < 8:
                    self.hopped_at, self.side = self.age, 1 if shot.x < self.x else -1


class Welder(Invader):
    """An invader that replaces up to two dead neighbours."""

    about = "Builds more"
    points, hit_points, sprite = 60, 2, "welder"
    BUILD_STEPS = 200
    builds_left = 2

    def act(self) -> None:
        """Fill a nearby gap in the fleet, every `BUILD_STEPS` steps."""
        if self.builds_left and self.age % self.BUILD_STEPS == 0 and self.formation.fill_gap(self):
            self.builds_left -= 1
            self.world.report(Cue.REPAIR)


class Phantom(Invader):
    """An invader that regularly fades, and cannot be hit while faded."""

    about = "Fades away"
    points, sprite = 50, "phantom"
    CYCLE, FADED_STEPS = 200, 80

    def act(self) -> None:
        """Fade out and come back, in a repeating cycle."""
        moment = (self.age + 37 * self.col) % self.CYCLE
        self.solid = moment >= self.FADED_STEPS
        self.look.opacity = min(1, (self.CYCLE - moment) / 20 + 0.3) if self.solid else 0.22
