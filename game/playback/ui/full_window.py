"""The mode in which the board fills the whole window."""

from game.engine.ui import actions
from game.engine.ui.actions import Action
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.playback.model.playback import Playback
from game.playback.ui.control_bar import BAR_HEIGHT, draw_control_bar
from game.playback.ui.search_stage import SearchStage

FOLLOW = Action("FOLLOW", "z")
VISIBLE_SECONDS, FADE_SECONDS = 2.5, 0.5
BAR_WIDTH = 900
MAKE_ROOM_SECONDS = 0.2


class FullWindow:
    """Draws a board that fills the window. The controls slowly disappear when there is no input.

    While the playback is paused, the controls stay visible and the board shrinks to make space.
    """

    def __init__(self) -> None:
        self._idle = 0.0
        self._room_made = 0.0  # how far the board has shrunk for the controls, from 0 to 1

    def wake(self) -> None:
        """Show the controls again, because the user has done something."""
        self._idle = 0

    def update(self, seconds: float, playback: Playback, *, calm: bool) -> None:
        paused = not playback.running and not playback.at_end
        self._idle = 0 if paused else self._idle + seconds
        change = 1 if calm else seconds / MAKE_ROOM_SECONDS
        self._room_made = max(0, min(1, self._room_made + (change if paused else -change)))

    @property
    def opacity(self) -> float:
        return max(0.0, min(1.0, 1 - (self._idle - VISIBLE_SECONDS) / FADE_SECONDS))

    @property
    def moving(self) -> bool:
        return self.opacity > 0 and self._room_made < 1

    def draw(self, canvas: Canvas, scene: Scene, stage: SearchStage) -> None:
        _, board = canvas.box.inset(8).cut_bottom((BAR_HEIGHT + 24) * self._room_made, gap=0)
        stage.view.ground, stage.view.marks = "ground", stage.page().marks
        stage.view.draw(canvas, board)
        stage.view.ground = "panel"
        if not self.opacity:
            return
        centre = canvas.box.centre[0], canvas.box.h - 16 - BAR_HEIGHT / 2
        bar = Box.around(centre, BAR_WIDTH, BAR_HEIGHT)
        place = canvas.pixels(bar).clip(canvas.surface.get_rect())
        behind = canvas.surface.subsurface(place).copy()
        buttons = scene.button("Follow", FOLLOW), scene.button("Back", actions.BACK)
        live = [button for button in buttons if button.enabled]
        draw_control_bar(canvas, scene, bar, stage.playback, stage.ticks, live)
        behind.set_alpha(round(255 * (1 - self.opacity)))
        canvas.surface.blit(behind, place)
