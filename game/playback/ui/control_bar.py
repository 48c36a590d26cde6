"""The bar of playback controls: play, pause, single steps, a position slider, and the speed."""

from collections.abc import Mapping, Sequence

from game.engine.ui import actions
from game.engine.ui.actions import Action, Press
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.scene import Scene
from game.engine.ui.theme import SMALL
from game.engine.ui.widgets.buttons import Button, IconButton, Stepper
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Playback

TO_START = Action("TO_START", "home")
TO_END = Action("TO_END", "end")
BAR_HEIGHT = 68


class RoundButton(IconButton):
    """The round button that starts and pauses the playback."""

    radius = 24


class Scrubber(Widget):
    """The slider that shows the current step, and lets the user choose another step."""

    radius = 6

    def __init__(self, playback: Playback, ticks: Mapping[int, str]) -> None:
        super().__init__("scrubber")
        self.playback, self.ticks = playback, ticks

    def _x_of(self, index: int) -> float:
        first, last = self.playback.timeline.first, self.playback.timeline.length
        return self.box.x + self.box.w * max(0, index - first) / max(1, last - first)

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        x, y = self._x_of(self.playback.index), self.box.centre[1]
        canvas.draw_meter(
            Box.around(self.box.centre, self.box.w, 6), (x - self.box.x) / self.box.w, "cyan"
        )
        for tick, tone in self.ticks.items():
            canvas.fill(Box(self._x_of(tick) - 1, y - 7, 2, 14), tone)
        canvas.draw_disc((x, y), 9 if pointer else 8, "ink")

    def drag(self, at: Point) -> None:
        first, last = self.playback.timeline.first, self.playback.timeline.length
        share = min(1, max(0, (at[0] - self.box.x) / self.box.w))
        self.playback.seek(first + round((last - first) * share))

    def press(self, press: Press) -> bool:
        """Move by 1/50 of all the steps when Left or Right is pressed.

        Return whether the key was used.
        """
        if press.action not in (actions.LEFT, actions.RIGHT):
            return False
        jump = max(1, (self.playback.timeline.length - self.playback.timeline.first) // 50)
        self.playback.step(jump if press.action is actions.RIGHT else -jump)
        return True


def format_position(playback: Playback) -> str:
    timeline = playback.timeline
    return f"Step {playback.index:,}" + (f" of {timeline.length:,}" if timeline.finished else "")


def draw_control_bar(
    canvas: Canvas,
    scene: Scene,
    bar: Box,
    playback: Playback,
    ticks: Mapping[int, str],
    buttons: Sequence[Button],
) -> None:
    """Draw the playback controls in `bar`, with the extra `buttons` on the right."""
    form, commands = scene.form, scene.commands()
    canvas.draw_panel(bar)
    left, room = bar.inset(12, 11).cut_left(138, gap=22)
    play = RoundButton(
        "pause" if playback.running else "play", commands[actions.SELECT], tone="cyan", name="play"
    )
    back, forward = (
        scene.make_icon_button("start", actions.LEFT, "bare"),
        scene.make_icon_button("end", actions.RIGHT, "bare"),
    )
    form.show_row(canvas, left, back, play, forward, gap=0)
    for button in buttons:
        button.share = button.width_in(canvas)
    row, room = room.cut_right(sum(button.share + 8 for button in buttons) - 8, gap=24)
    words, track = room.cut_top(24, gap=0)
    speed, words = words.cut_right(150)
    canvas.draw_text(format_position(playback), words.mid_left, SMALL, "dim", fit=words.w)
    form.show(canvas, Scrubber(playback, ticks), track)
    slower, faster = commands[actions.DECREASE], commands[actions.INCREASE]
    form.show(
        canvas, Stepper("speed", playback.pace.name, slower, faster, ("minus", "plus")), speed
    )
    form.show_row(canvas, row, *buttons, gap=8)
