"""The controls that float over a board that has the whole window, and fade while nobody stirs."""

from typing import Any

from game.engine.model.words import Remark
from game.engine.ui import actions
from game.engine.ui.actions import Action
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, LABEL, PADDING
from game.playback.model.playback import Playback
from game.playback.ui.transport import SPEED_WIDTH, draw_speed, step_buttons
from game.playback.ui.view import View

FOLLOW = Action("FOLLOW", "z")
AWAKE_SECONDS, FADE_SECONDS = 2.5, 0.5
BAR_WIDTH, BAR_HEIGHT = 900, 104
MAKE_ROOM_SECONDS = 0.2


class FullWindow:
    """In a pause the controls stay, and the board makes room for them."""

    def __init__(self) -> None:
        self._idle = 0.0
        self._room_made = 0.0  # from 0 to 1

    def wake(self) -> None:
        self._idle = 0

    def update(self, seconds: float, playback: Playback[Any], *, calm: bool) -> None:
        paused = not playback.running and not playback.at_end
        self._idle = 0 if paused else self._idle + seconds
        change = 1 if calm else seconds / MAKE_ROOM_SECONDS
        self._room_made = max(0, min(1, self._room_made + (change if paused else -change)))

    @property
    def opacity(self) -> float:
        return max(0.0, min(1.0, 1 - (self._idle - AWAKE_SECONDS) / FADE_SECONDS))

    @property
    def moving(self) -> bool:
        return self.opacity > 0 and self._room_made < 1

    def draw(
        self, canvas: Canvas, scene: Scene, view: View, playback: Playback[Any], said: Remark
    ) -> None:
        _, board = canvas.box.inset(8).cut_bottom((BAR_HEIGHT + 16) * self._room_made, gap=0)
        view.draw(canvas, board)
        if not self.opacity:
            return
        bar = Box.around(
            (canvas.box.centre[0], canvas.box.h - 16 - BAR_HEIGHT / 2), BAR_WIDTH, BAR_HEIGHT
        )
        place = canvas.pixels(bar).clip(canvas.surface.get_rect())
        behind = canvas.surface.subsurface(place).copy()
        canvas.panel(bar)
        words, controls = bar.inset(PADDING, 12).cut_top(28, gap=10)
        used = canvas.text(said.title, words.mid_left, LABEL, fit=words.w) + 10
        canvas.text(
            said.because, (words.x + used, words.centre[1]), BODY, "dim", fit=words.w - used
        )
        speed, controls = controls.cut_right(SPEED_WIDTH, gap=20)
        follow = scene.button("Follow", FOLLOW, "yellow" if view.following else "")
        wide = [follow] if follow.enabled else []
        wide.append(scene.button("Back", actions.BACK))
        for button in wide:
            button.share = 2
        scene.form.show_row(canvas, controls, *step_buttons(scene, running=playback.running), *wide)
        draw_speed(canvas, scene.form, speed, playback.pace)
        behind.set_alpha(round(255 * (1 - self.opacity)))
        canvas.surface.blit(behind, place)
