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

MAX_STEPS = 5  # a frame runs at most this many steps, so a slow frame causes no sudden movement
WARP_STEPS = 70  # after the background changes, the stars look like lines for this many steps


class Playfield:
    """Runs one game at a steady speed, and draws it with its effects and messages."""

    def __init__(self, world: Run, controls: Callable[[], Sequence[Controls]]) -> None:
        self.world, self._controls = world, controls
        self.effects, self.backdrop, self.announcer = Effects(), Backdrop(), Announcer(world)
        self.banners = True
        self.freezes = False  # if True, the game stops very briefly after events such as a kill
        self._is_frozen = False
        self._owed = 0.0  # the fraction of a step that has passed since the last whole step
        # The step at which the current background first appeared, and that background's name.
        self._arrived = 0, self.sky

    @property
    def sky(self) -> str:
        """The name of the current background, such as "orbit". All game modes use the same ones."""
        return self.world.design.sector_of(self.world.wave_number).key

    def advance(self, seconds: float) -> list[Event]:
        """Run as many game steps as happen in `seconds`, and return their events.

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
        """Draw the game in `room`, and return the playfield's box.

        At least `spare` of the width is left free on the left, and the same on the right.
        """
        dot = Viewport.fit_into(room.inset(spare, 0), WIDTH, HEIGHT).unit * canvas.scale
        # `dot` is the size of one playfield pixel on screen. A whole number looks sharper, so round
        # it if the change is small.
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
