"""Sparks, rings and rising scores. They follow the world's events, and never touch the world."""

from random import Random

from game.engine.model.effect import Effect, Ring, Spark
from game.engine.model.entity import Entities, Look
from game.invaders.model import events
from game.invaders.model.data import STEP_SECONDS, WIDTH

MOST_EFFECTS = 260


class Burst(Effect):
    def __init__(self, x: float, y: float, colour: str) -> None:
        super().__init__(x, y, 13, Look("sprite", colour, "burst"), 12)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.look.frame, self.look.opacity = min(2, int(self.age) // 4), 1


class Fireball(Effect):
    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y, 28, Look("sprite", "yellow", "fireball"), 24)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.look.frame, self.look.opacity = min(5, int(self.age) // 4), 1


class Caption(Effect):
    layer = 4

    def __init__(self, x: float, y: float, text: str, colour: str) -> None:
        x = min(max(x, 3 * len(text)), WIDTH - 3 * len(text))
        super().__init__(x, y, 0.67, Look("caption", colour, text), 45)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.y -= 15 * seconds


class Effects(Entities[Effect]):
    def __init__(self) -> None:
        super().__init__()
        self.rng = Random(0)
        self.shake = 0.0  # in pixels

    def step(self, happened: list[events.Event]) -> None:
        self.update(STEP_SECONDS)
        self.shake *= 0.88
        for event in happened:
            self._show(event)

    def _show(self, event: events.Event) -> None:
        match event:
            case events.Hit(x, y, colour):
                self._sparks(x, y, colour, 4, 0.9)
            case events.Deflected(x, y):
                self.add(Ring(x, y, "green", 6))
            case events.Killed(x, y, colour, size, points):
                self.add(Burst(x, y, colour))
                if points:
                    self.add(Caption(x, y - 4, f"+{points}", "yellow" if event.big else "ink"))
                if event.big:
                    self.add(Fireball(x, y))
                self._sparks(x, y, colour, round(size * size / 14) + 4, 0.7 + size / 14)
                if event.big:
                    self.add(Ring(x, y, colour, 1.5 * size))
                self.shake = max(self.shake, size * size / 400)
            case events.Blast(x, y, radius):
                self.add(Ring(x, y, "yellow", radius), Fireball(x, y))
                self._sparks(x, y, "yellow", 6, 1.6)
                self.shake = max(self.shake, 1.2)
            case events.Finale(x, y, colour):
                self.add(
                    *(Ring(x, y, tone, 45 * n) for n, tone in enumerate(("ink", colour, "red"), 1))
                )
                self.add(
                    *(
                        Fireball(x + self.rng.gauss(0, 16), y + self.rng.gauss(0, 12))
                        for _ in range(14)
                    )
                )
                for tone in ("ink", colour, "red"):
                    self._sparks(x, y, tone, 55, 6)
                self.shake = 6
            case events.ShipLost(x, y):
                self.add(Burst(x, y, "ink"), Ring(x, y, "red", 30))
                self._sparks(x, y, "ink", 25, 2.2)
                self._sparks(x, y, "red", 25, 1.6)
                self.shake = 3.5
            case events.Gained(x, y, what):
                self.add(
                    Caption(x, y - 14, "EXTRA LIFE" if what == "life" else what.upper(), "green")
                )
                self.add(Ring(x, y, "green", 16))
            case events.Cue.BOSS_PHASE | events.Cue.BEAM:
                self.shake = max(self.shake, 2.0)

    def _sparks(self, x: float, y: float, colour: str, number: int, speed: float) -> None:
        room = max(0, MOST_EFFECTS - len(self))
        self.add(*(Spark(x, y, colour, speed, self.rng) for _ in range(min(number, room))))
