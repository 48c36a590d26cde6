"""The controls that every playback has: play, step and speed."""

import math

from game.engine.model.words import count
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, KEY, KICKER, LABEL
from game.engine.ui.widgets.fields import Slider
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import SPEEDS, Pace

TO_START = Action("TO_START", "home")
TO_END = Action("TO_END", "end")

SPEED_WIDTH = 270


def step_buttons(scene: Scene, *, running: bool) -> list[Widget]:
    """Back, play or pause, and forward."""
    return [
        scene.icon_button("left", actions.LEFT),
        scene.icon_button("pause" if running else "play", actions.SELECT, "cyan"),
        scene.icon_button("right", actions.RIGHT),
    ]


def speed_commands(pace: Pace) -> Commands:
    return {
        actions.MORE: lambda: pace.choose(pace.level + 1),
        actions.LESS: lambda: pace.choose(pace.level - 1),
    }


def step_seconds(pace: Pace, playing: bool) -> float:
    """How long the animation of one step may take."""
    if not playing:
        return 0.22
    return 0 if pace.fast_forward else min(0.4, max(0.06, 0.85 / pace.speed))


def draw_speed(canvas: Canvas, form: Form, box: Box, pace: Pace) -> None:
    label, box = box.cut_left(46, gap=4)
    slider, words = box.cut_left(104, gap=10)
    canvas.text("Speed", label.mid_left, BODY, "dim")
    form.show(canvas, Slider("speed", pace.level, len(SPEEDS) - 1, pace.choose), slider)
    speed = "top speed" if pace.speed == math.inf else f"{count(round(pace.speed), 'step')}/s"
    if pace.fast_forward:
        upper, lower = words.rows(2, gap=0)
        canvas.text("FAST-FORWARD", upper.mid_left, KICKER, "yellow", fit=words.w)
        canvas.text(speed, lower.mid_left, KEY)
    else:
        canvas.text(speed, words.mid_left, LABEL, fit=words.w - 6)
