"""The controls that float over a board that has the whole window, and fade while nobody stirs."""

from collections.abc import Sequence

from game.engine.model.words import Remark
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, LABEL, PADDING
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.player.model.playback import Pace
from game.player.ui.transport import SPEED_WIDTH, draw_speed

AWAKE_SECONDS, FADE_SECONDS = 2.5, 0.5
BAR_WIDTH, BAR_HEIGHT = 900, 104


class Cinema:
    def __init__(self) -> None:
        self.idle = 0.0

    @property
    def opacity(self) -> float:
        return max(0.0, min(1.0, 1 - (self.idle - AWAKE_SECONDS) / FADE_SECONDS))

    def draw(
        self, canvas: Canvas, form: Form, said: Remark, pace: Pace, buttons: Sequence[Widget]
    ) -> None:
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
        form.show_row(canvas, controls, *buttons)
        draw_speed(canvas, form, speed, pace)
        behind.set_alpha(round(255 * (1 - self.opacity)))
        canvas.surface.blit(behind, place)
