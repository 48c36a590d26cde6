"""The visual effects, such as sparks and explosions. Effects never change the game world."""

from random import Random

from game.engine.model.effect import Effect, Ring, Spark
from game.engine.model.entity import Entities, Look
from game.invaders.model import events
from game.invaders.model.data import STEP_SECONDS, WIDTH

MAX_EFFECTS = 260  # no sparks or debris are added beyond this number of effects
STEPS_BETWEEN_FREEZES = 24  # small kills pause the game at most once in this many steps


class Burst(Effect):
    """The small explosion where an enemy or a ship died."""

    def __init__(self, x: float, y: float, colour: str) -> None:
        super().__init__(x, y, 13, Look("sprite", colour, "burst"), 12)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.look.frame, self.look.opacity = min(2, int(self.age) // 4), 1


class Silhouette(Effect):
    """A brief white copy of an enemy that has just died."""

    def __init__(self, x: float, y: float, sprite: str) -> None:
        super().__init__(x, y, 12, Look("sprite", "ink", sprite, flash=True), 4)


class Debris(Effect):
    """A piece of a destroyed object, which flies up and falls."""

    def __init__(self, x: float, y: float, colour: str, speed: float, rng: Random) -> None:
        super().__init__(x, y, 4, Look("sprite", colour, "debris"), rng.randint(28, 50))
        self.dx, self.dy = speed * rng.uniform(-1, 1), speed * rng.uniform(-1.3, 0.2)
        self._turn = rng.randrange(4)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.dy += 0.05
        self.x, self.y = self.x + self.dx, self.y + self.dy
        self.look.frame = self._turn + int(self.age) // 5


class Fireball(Effect):
    """A large explosion."""

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y, 28, Look("sprite", "yellow", "fireball"), 24)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.look.frame, self.look.opacity = min(5, int(self.age) // 4), 1


class Caption(Effect):
    """A short text that rises and fades, such as the points for a kill."""

    layer = 4

    def __init__(self, x: float, y: float, text: str, colour: str) -> None:
        x = min(max(x, 3 * len(text)), WIDTH - 3 * len(text))
        super().__init__(x, y, 0.67, Look("caption", colour, text), 45)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.y -= 15 * seconds


class Effects(Entities[Effect]):
    """All current visual effects, with the shaking, flashing and freezing of the screen."""

    def __init__(self) -> None:
        super().__init__()
        self.rng = Random(0)
        self.shake = 0.0  # how far the field shakes, in pixels
        self.flash = 0.0  # the brightness of the flash over the whole field, from 0 to 1
        self.freeze = 0  # steps for which the game should now freeze
        self._since_freeze = 0

    def step(self, happened: list[events.Event]) -> None:
        """Advance the effects by one step, and add new effects for the events in `happened`."""
        self.update(STEP_SECONDS)
        self.shake *= 0.88
        self.flash = max(0, self.flash - 0.07)
        self._since_freeze += 1
        for event in happened:
            self._show(event)

    def _show(self, event: events.Event) -> None:
        match event:
            case events.Hit(x, y, colour):
                self._add_sparks(x, y, colour, 4, 0.9)
            case events.Deflected(x, y):
                self.add(Ring(x, y, "green", 6))
            case events.Grazed(x, y):
                self.add(Ring(x, y, "cyan", 11))
            case events.Killed(x, y, colour, size, points, sprite):
                self.add(Burst(x, y, colour), Silhouette(x, y, sprite))
                self._add_debris(x, y, colour, round(size / 4), 0.5 + size / 25)
                self._freeze(6 if event.is_big else 2)
                if points:
                    self.add(Caption(x, y - 4, f"+{points}", "yellow" if event.is_big else "ink"))
                if event.is_big:
                    self.add(Fireball(x, y))
                self._add_sparks(x, y, colour, round(size * size / 24) + 2, 0.7 + size / 14)
                if event.is_big:
                    self.add(Ring(x, y, colour, 1.5 * size))
                self.shake = max(self.shake, size * size / 400, 0.7)
            case events.Blast(x, y, radius):
                self.add(Ring(x, y, "yellow", radius), Fireball(x, y))
                self._add_sparks(x, y, "yellow", 6, 1.6)
                self.shake = max(self.shake, 1.2)
            case events.Finale(x, y):
                for radius, tone in ((45, "ink"), (90, "yellow"), (135, "red")):
                    self.add(Ring(x, y, tone, radius))
                for _ in range(14):
                    self.add(Fireball(x + self.rng.gauss(0, 16), y + self.rng.gauss(0, 12)))
                for tone in ("ink", "yellow", "red"):
                    self._add_sparks(x, y, tone, 55, 6)
                self._add_debris(x, y, "steel", 30, 2.6)
                self._freeze(22)
                self.shake, self.flash = 7, 1
            case events.ShipLost(x, y):
                self.add(Burst(x, y, "ink"), Ring(x, y, "red", 30))
                self._add_sparks(x, y, "ink", 25, 2.2)
                self._add_sparks(x, y, "red", 25, 1.6)
                self._add_debris(x, y, "ink", 10, 1.6)
                self._freeze(16)
                self.shake, self.flash = 4.5, 0.6
            case events.Gained(x, y, what):
                text = "EXTRA LIFE" if what == "life" else what.upper()
                self.add(Caption(x, y - 14, text, "green"), Ring(x, y, "green", 16))
            case events.Cue.BOSS_PHASE | events.Cue.BEAM:
                self.shake = max(self.shake, 2.0)

    def _freeze(self, steps: int) -> None:
        """Freeze the game for `steps` steps.

        A short freeze is skipped soon after another freeze, so that many quick kills do not stop
        the game again and again.
        """
        if steps > 2 or self._since_freeze > STEPS_BETWEEN_FREEZES:
            self.freeze, self._since_freeze = max(self.freeze, steps), 0

    def _add_debris(self, x: float, y: float, colour: str, number: int, speed: float) -> None:
        room = max(0, MAX_EFFECTS - len(self))
        self.add(*(Debris(x, y, colour, speed, self.rng) for _ in range(min(number, room))))

    def _add_sparks(self, x: float, y: float, colour: str, number: int, speed: float) -> None:
        room = max(0, MAX_EFFECTS - len(self))
        self.add(*(Spark(x, y, colour, speed, self.rng) for _ in range(min(number, room))))
