"""The picture of OopyInvaders, and the clock that steps its world."""

import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from game.engine.model.entity import STEPS_PER_SECOND
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.renderer import render
from game.engine.ui.theme import DARK, PANEL_RADIUS
from game.invaders.model.data import GROUND_Y, HEIGHT, MARGIN, WIDTH, Controls
from game.invaders.model.effects import Effects
from game.invaders.model.events import Cue, Event, WaveBegan
from game.invaders.model.world import World
from game.invaders.ui import pixel_art
from game.invaders.ui.painters import PAINTERS

MOST_STEPS = 5  # in one frame, so that a stall is not paid back as a jump
STAR_LAYERS = ((40, 0.02, 0.28), (24, 0.06, 0.45), (10, 0.14, 0.75))  # how many, speed, brightness
BANNER_STEPS = 100


class Playfield:
    def __init__(self, world: World, controls: Callable[[], Controls]) -> None:
        self.world, self._controls = world, controls
        self.effects = Effects()
        self.banners = True
        self._owed = 0.0  # steps
        self._banner: tuple[str, str, str] = ("", "", "ink")
        self._banner_until = 0
        rng = Random(1)
        self._stars = [
            (rng.uniform(3, WIDTH - 3), rng.uniform(0, HEIGHT), speed, brightness)
            for number, speed, brightness in STAR_LAYERS
            for _ in range(number)
        ]

    def advance(self, seconds: float) -> list[Event]:
        """Take the steps that are due. The speed is the same at any frame rate."""
        due, self._owed = divmod(self._owed + seconds * STEPS_PER_SECOND + 1e-9, 1)
        happened: list[Event] = []
        for _ in range(min(int(due), MOST_STEPS)):
            events = self.world.step(self._controls())
            self.effects.step(events)
            happened += events
        for event in happened:
            match event:
                case WaveBegan(number, name, boss):
                    self._announce(f"WAVE {number}", name, "red" if boss else "cyan")
                case Cue.CLEARED:
                    self._announce("WAVE CLEAR", "", "green")
                case Cue.GAME_OVER:
                    self._announce(
                        "GAME OVER", "They have landed" if self.world.landed else "", "red"
                    )
        return happened

    def _announce(self, title: str, subtitle: str, colour: str) -> None:
        self._banner, self._banner_until = (
            (title, subtitle, colour),
            self.world.steps + BANNER_STEPS,
        )

    def draw(self, canvas: Canvas, room: Box) -> Box:
        """Draw as large as the room allows, and return the box that it took."""
        canvas = replace(canvas, theme=DARK)  # space is always dark
        dot = Viewport.fitting(room, WIDTH, HEIGHT).unit * canvas.scale
        if dot > 1.9 and dot + 0.03 - int(dot + 0.03) < 0.1 * dot:  # whole pixels are crisper
            dot = int(dot + 0.03)
        box = Box.around(room.centre, WIDTH * dot / canvas.scale, HEIGHT * dot / canvas.scale)
        canvas.rounded(box, "space", PANEL_RADIUS)
        view = Viewport.fitting(box, WIDTH, HEIGHT)
        calm = canvas.calm
        with canvas.clipped(box.inset(3)):
            self._draw_stars(canvas, view, 0 if calm else self.world.steps + self._owed)
            shake = 0 if calm else self.effects.shake * view.unit
            turn = self.world.steps * 2.4
            shaken = view._replace(
                x=view.x + shake * math.cos(turn), y=view.y + shake * math.sin(turn)
            )
            canvas.fill(shaken.box(MARGIN, GROUND_Y, WIDTH - 2 * MARGIN, 0.7), "green")
            render(canvas, shaken, PAINTERS, [*self.world.actors, *self.effects], self._owed)
            if self.banners:
                self._draw_boss_bar(canvas, view)
                self._draw_banner(canvas, view)
        return box

    def _draw_stars(self, canvas: Canvas, view: Viewport, steps: float) -> None:
        shades = {
            brightness: canvas.mix("space", "ink", brightness) for _, _, brightness in STAR_LAYERS
        }
        for x, y, speed, brightness in self._stars:
            size = max(1 / canvas.scale, view.unit * (0.2 + brightness * 0.7))
            canvas.fill(
                Box(*view.point(x, (y + steps * speed) % HEIGHT), size, size), shades[brightness]
            )

    def _write(
        self, canvas: Canvas, view: Viewport, text: str, y: float, size: float, colour: str
    ) -> None:
        dot = max(1, round(size * view.unit * canvas.scale))
        canvas.stamp(
            pixel_art.words(canvas.stamps, text, canvas.colour(colour), dot),
            view.point(WIDTH / 2, y),
        )

    def _draw_boss_bar(self, canvas: Canvas, view: Viewport) -> None:
        boss = self.world.boss
        if boss is None or not boss.alive:
            return
        bar = view.box(50, 14, WIDTH - 100, 3.5)
        canvas.meter(bar, boss.hit_points / boss.full_health, boss.look.colour)
        for third in (1, 2):
            canvas.fill(Box(bar.x + bar.w * third / 3, bar.y, view.unit, bar.h), "space")
        if boss.coming:
            self._write(canvas, view, f"! {boss.coming.name} !", 8, 0.7, "yellow")
        else:
            self._write(canvas, view, self.world.wave.name, 8, 0.7, "ink")

    def _draw_banner(self, canvas: Canvas, view: Viewport) -> None:
        title, subtitle, colour = self._banner
        if self.world.steps < self._banner_until:
            self._write(canvas, view, title, 150, 2.4, colour)
            if subtitle:
                self._write(canvas, view, subtitle, 170, 1, "ink")
