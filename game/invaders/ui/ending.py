"""The screen that is shown when the campaign is won."""

import math
from collections.abc import Callable, Sequence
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
from game.invaders.model.data import HEIGHT, WIDTH, Wave
from game.invaders.model.giants import GIANTS
from game.invaders.model.world import Actor
from game.invaders.ui.backdrop import Backdrop
from game.invaders.ui.painters import PAINTERS
from game.invaders.ui.pixel_canvas import PixelCanvas

STORY = (
    "The hive is dark.",
    "One by one, the cities turn their lights back on.",
    "Somebody has kept your dinner warm.",
)
LINE_SECONDS, GIANT_SECONDS = 1.6, 3.0
MAX_DOT_SIZE = 3  # a boss's picture is enlarged at most this many times
SPRITE_RIM = 15  # a picture may extend this many playfield pixels beyond its actor's edges


def _pose_giant(wave: Wave) -> list[Actor]:
    """Return the boss of `wave` and all its pieces, each in its position for drawing."""
    giant = GIANTS[wave.boss](wave)
    giant.sunk = 0
    giant.arrange()
    return [*giant.joints, *giant.parts, giant]


def _fit_view(actors: Sequence[Actor], box: Box) -> Viewport:
    """Return a viewport that fits all of `actors` inside `box`."""
    left = min(actor.x - actor.width / 2 for actor in actors) - SPRITE_RIM
    right = max(actor.x + actor.width / 2 for actor in actors) + SPRITE_RIM
    top = min(actor.y - actor.height / 2 for actor in actors) - SPRITE_RIM
    bottom = max(actor.y + actor.height / 2 for actor in actors) + SPRITE_RIM
    unit, (x, y) = min(MAX_DOT_SIZE, box.w / (right - left), box.h / (bottom - top)), box.centre
    return Viewport(x - unit * (left + right) / 2, y - unit * (top + bottom) / 2, unit)


class EndingScene(Scene):
    """The ending: a short story, fireworks, and the defeated bosses, shown one at a time."""

    help = "invaders/ending"
    is_menu = fills_window = True

    def __init__(self, app: App, world: Campaign, show_results: Callable[[], object]) -> None:
        super().__init__(app)
        self._show_results = show_results
        self._giants = [(each.giant.name, _pose_giant(each.giant)) for each in world.design.sectors]
        self._ships = [(p.ship.look.name, p.colour, p.score.points) for p in world.players]
        self._backdrop, self._rng = Backdrop(shaded=False), Random(2)
        self._sparks: Entities[Effect] = Entities()
        self._age = 0.0

    def music(self) -> tuple[str, str]:
        return FOLDER, "title"

    def commands(self) -> Commands:
        """Return the commands.

        Enter is disabled until the whole story is shown, because the second player may still be
        pressing Enter to fire.
        """
        is_told = self._age > LINE_SECONDS * len(STORY)
        return {actions.BACK: self.close, actions.CONFIRM: self.close if is_told else None}

    def close(self) -> None:
        super().close()
        self._show_results()

    @property
    def moving(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        before, self._age = self._age, self._age + seconds
        self._sparks.update(seconds)
        if before // 0.3 != self._age // 0.3 and not self.app.settings[REDUCED_MOTION]:
            rng = self._rng
            x, y = (
                WIDTH / 2 + rng.choice((-1, 1)) * rng.uniform(95, 165),
                rng.uniform(85, 210),
            )
            colour = rng.choice(("cyan", "magenta", "yellow", "green"))
            self._sparks.add(
                Ring(x, y, colour, 20), *(Spark(x, y, colour, 2.4, rng) for _ in range(30))
            )

    def draw(self, canvas: Canvas) -> None:
        canvas, age = PixelCanvas.over(canvas), self._age
        view, time = Viewport.fit_into(canvas.box, WIDTH, HEIGHT), 0 if canvas.calm else age
        self._backdrop.draw(
            canvas, canvas.box, view, "orbit", time * 60, 0 if canvas.calm else max(0, 1 - age / 3)
        )
        render(canvas, view, PAINTERS, self._sparks)
        room = Box.around(canvas.box.centre, 900, 740)
        x = room.centre[0]
        canvas.draw_text("You are home", (x, room.y + 40), Style(68), "yellow", CENTRE)
        for index, line in enumerate(STORY[: 1 + int(age / LINE_SECONDS)]):
            canvas.draw_text(line, (x, room.y + 112 + 34 * index), TITLE, "ink", CENTRE, room.w)
        name, giant = self._giants[int(age / GIANT_SECONDS) % len(self._giants)]
        render(canvas, _fit_view(giant, room._replace(y=room.y + 204, h=276)), PAINTERS, giant)
        canvas.draw_text(f"{name}: beaten", (x, room.y + 496), BODY, "steel", CENTRE)
        for index, place in enumerate(room.inset(200, 0).columns(len(self._ships))):
            (hull, colour, points), (x, _) = self._ships[index], place.centre
            bob = 5 * math.sin(time * 2 + index)
            canvas.draw_hull(hull, (x, room.y + 566 + bob), colour, 6, int(time * 8))
            canvas.draw_text(str(points), (x, room.y + 634), Style(35), colour, CENTRE)
        button = self.button("See your score", actions.CONFIRM, "yellow")
        self.form.show(canvas, button, room.cut_bottom(48)[0].inset(280, 0))
