"""The ending: home again, with fireworks and a roll call of the giants."""

import math
from collections.abc import Callable
from random import Random

from game.engine.model.effect import Effect, Ring, Spark
from game.engine.model.entity import Entities
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.renderer import render
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, TITLE, Style
from game.invaders.content import FOLDER
from game.invaders.model.campaign import Campaign
from game.invaders.model.data import HEIGHT, WIDTH
from game.invaders.model.giants import GIANTS
from game.invaders.ui.backdrop import Backdrop
from game.invaders.ui.painters import PAINTERS
from game.invaders.ui.pixel_canvas import PixelCanvas

STORY = (
    "The hive is dark.",
    "One by one, the cities turn their lights back on.",
    "Somebody has kept your dinner warm.",
)
LINE_SECONDS, GIANT_SECONDS = 1.6, 3.0


class EndingScene(Scene):
    help = "invaders/ending"
    is_menu = fills_window = True

    def __init__(self, app: App, world: Campaign, leave: Callable[[], object]) -> None:
        super().__init__(app)
        self.world, self._leave = world, leave
        self._backdrop, self._rng = Backdrop(shaded=False), Random(2)
        self._sparks: Entities[Effect] = Entities()
        self._age = 0.0

    def music(self) -> tuple[str, str]:
        return FOLDER, "title"

    def commands(self) -> Commands:
        def leave() -> None:
            self.close()
            self._leave()

        is_told = self._age > LINE_SECONDS * len(STORY)
        return {actions.BACK: leave, actions.CONFIRM: self.close if is_told else None}

    @property
    def moving(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        before, self._age = self._age, self._age + seconds
        self._sparks.update(seconds)
        if before // 0.3 != self._age // 0.3 and not self.app.settings[REDUCED_MOTION]:
            rng = self._rng
            x, y = WIDTH / 2 + rng.choice((-1, 1)) * rng.uniform(95, 165), rng.uniform(85, 210)
            colour = rng.choice(("cyan", "magenta", "yellow", "green"))
            self._sparks.add(
                Ring(x, y, colour, 20), *(Spark(x, y, colour, 2.4, rng) for _ in range(30))
            )

    def draw(self, canvas: Canvas) -> None:
        canvas, age = PixelCanvas.over(canvas), self._age
        view, time = Viewport.fitting(canvas.box, WIDTH, HEIGHT), 0 if canvas.calm else age
        self._backdrop.draw(
            canvas, canvas.box, view, "orbit", time * 60, 0 if canvas.calm else max(0, 1 - age / 3)
        )
        render(canvas, view, PAINTERS, self._sparks)
        room = Box.around(canvas.box.centre, 900, 740)
        x = room.centre[0]
        canvas.text("You are home", (x, room.y + 40), Style(68), "yellow", CENTRE)
        for index, line in enumerate(STORY[: 1 + int(age / LINE_SECONDS)]):
            canvas.text(line, (x, room.y + 112 + 34 * index), TITLE, "ink", CENTRE, room.w)
        wave = self.world.design.sectors[int(age / GIANT_SECONDS) % len(GIANTS)].giant
        giant = GIANTS[wave.boss](wave)
        giant.sunk = 0
        giant.arrange()
        stage = Viewport(x - 1.5 * WIDTH, room.y + 340 - 3 * giant.base_y, 3)
        render(canvas, stage, PAINTERS, [*giant.joints, *giant.parts, giant])
        canvas.text(f"{wave.name}: beaten", (x, room.y + 496), BODY, "steel", CENTRE)
        players = self.world.players
        for player, place in zip(players, room.inset(200, 0).columns(len(players)), strict=True):
            bob = 5 * math.sin(time * 2 + player.index)
            for sprite in player.ship.look.name.split():
                at = place.centre[0], room.y + 560 + bob
                canvas.sprite(sprite, at, player.colour, 6, int(time * 8))
            canvas.text(
                str(player.score.points),
                (place.centre[0], room.y + 624),
                Style(35),
                player.colour,
                CENTRE,
            )
        buttons = (
            self.button("Leave", actions.BACK),
            self.button("Fly on for ever", actions.CONFIRM, "yellow"),
        )
        self.form.show_row(canvas, room.cut_bottom(48)[0].inset(130, 0), *buttons)
