"""The playfield, which runs a game in real time and draws it."""

import math
from collections.abc import Callable, Sequence

import pygame

from game.engine.model.entity import STEPS_PER_SECOND
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.renderer import render
from game.invaders.model.campaign import Campaign
from game.invaders.model.data import GROUND_Y, HEIGHT, WIDTH, Controls
from game.invaders.model.effects import Effects
from game.invaders.model.events import Event
from game.invaders.model.run import Run
from game.invaders.ui.announcer import Announcer
from game.invaders.ui.backdrop import Backdrop
from game.invaders.ui.hud import draw_chain_timers
from game.invaders.ui.painters import PAINTERS
from game.invaders.ui.pixel_canvas import PixelCanvas

MAX_STEPS = 5  # the maximum steps per frame, so the game does not jump after a slow frame
WARP_STEPS = 70  # how long the stars are stretched after the backdrop changes


class Playfield:
    """The view of one game, with its effects and banners, and the clock that steps the game."""

    def __init__(self, world: Run, controls: Callable[[], Sequence[Controls]]) -> None:
        self.world, self._controls = world, controls
        self.effects, self.backdrop, self.announcer = Effects(), Backdrop(), Announcer(world)
        self.banners = True
        self.freezes = False  # True to freeze briefly at each kill, which makes hits feel stronger
        self._is_frozen = False
        self._owed = 0.0  # the fraction of a step that has passed since the last whole step
        self._arrived = 0, self.sky  # the step of the last backdrop change, and the new backdrop

    @property
    def sky(self) -> str:
        """The name of the current backdrop. Classic uses the campaign's backdrops in turn."""
        return self.world.design.sector_of(self.world.wave_number).key

    def advance(self, seconds: float) -> list[Event]:
        """Run the steps that fit in `seconds`, and return their events.

        The game therefore has the same speed at any frame rate.
        """
        due, self._owed = divmod(self._owed + seconds * STEPS_PER_SECOND + 1e-9, 1)
        happened: list[Event] = []
        for _ in range(min(int(due), MAX_STEPS)):
            self._is_frozen = self.freezes and self.effects.freeze > 0
            self.effects.freeze = max(0, self.effects.freeze - 1)
            if self._is_frozen:
                continue
            events = self.world.step(*self._controls())
            self.effects.step(events)
            happened += events
        self.announcer.announce(happened)
        if self.sky != self._arrived[1]:
            self._arrived = self.world.steps, self.sky
        return happened

    def draw(self, canvas: PixelCanvas, room: Box, spare: float = 0) -> Box:
        """Draw the game in `room`, and return the field's box. Leave `spare` free on each side."""
        dot = Viewport.fit_into(room.inset(spare, 0), WIDTH, HEIGHT).unit * canvas.scale
        # Round the dot size to whole pixels when that changes it little, for a sharper picture.
        if dot > 1.9 and dot + 0.03 - int(dot + 0.03) < 0.12 * dot:
            dot = int(dot + 0.03)
        box = Box.around(room.centre, WIDTH * dot / canvas.scale, HEIGHT * dot / canvas.scale)
        view, world, calm = Viewport.fit_into(box, WIDTH, HEIGHT), self.world, canvas.calm
        warp = 0 if calm else max(0, 1 - (world.steps - self._arrived[0]) / WARP_STEPS)
        self.backdrop.draw(
            canvas, room, view, self.sky, 0 if calm else world.steps + self._owed, warp
        )
        shake, turn = 0 if calm else self.effects.shake * view.unit, world.steps * 2.4
        shaken = view._replace(x=view.x + shake * math.cos(turn), y=view.y + shake * math.sin(turn))
        with canvas.clip_to(box):
            canvas.fill(shaken.box(2, GROUND_Y, WIDTH - 4, 1), world.tone)
            share = 1 if self._is_frozen else self._owed
            render(canvas, shaken, PAINTERS, [*world.actors, *self.effects], share)
            if isinstance(world, Campaign):
                draw_chain_timers(canvas, shaken, world, share)
            if self.effects.flash and not calm:
                light = (round(80 * self.effects.flash),) * 3
                canvas.surface.fill(light, canvas.pixels(box), pygame.BLEND_RGB_ADD)
            if self.banners:
                self.announcer.draw(canvas, view)
        return box
