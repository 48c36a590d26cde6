"""The foot of the film screen: the search tree, and below it the controls."""

from typing import Any

from game.engine.model.words import count
from game.engine.ui.actions import Action
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import KICKER, SMALL
from game.playback.model.playback import Playback
from game.playback.ui.timeline import Timeline
from game.playback.ui.transport import SPEED_WIDTH, TO_END, TO_START, draw_speed, step_buttons

CODE = Action("CODE", "c")
NEXT_UNDO = Action("NEXT_UNDO", "n", repeats=True)
STEP_OUT = Action("STEP_OUT", "o")
GO_TO = Action("GO_TO", "g")
SAVE = Action("SAVE", "f")
FULL_WINDOW = Action("FULL_WINDOW", "v")
TOOLS = {
    NEXT_UNDO: "Next undo",
    STEP_OUT: "Step out",
    GO_TO: "Go to",
    SAVE: "Save",
    CODE: "Code",
    FULL_WINDOW: "Big",
}
CONTROL_BAR_HEIGHT = 164


def draw_control_bar(
    canvas: Canvas, scene: Scene, bar: Box, timeline: Timeline, *, shows_code: bool
) -> None:
    playback, form = timeline.playback, scene.form
    canvas.panel(bar)
    controls, tree = bar.inset(22, 10).cut_bottom(40, gap=8)
    caption, tree = tree.cut_top(18, gap=5)
    used = canvas.text("SEARCH TREE", caption.mid_left, KICKER, "dim") + 16
    right = canvas.text(_counters(playback), caption.mid_right, SMALL, "ink", RIGHT)
    _, note = caption.cut_left(used, gap=0)
    canvas.text(_tree_note(timeline), note.mid_left, SMALL, "dim", fit=note.w - right - 16)

    buttons, controls = controls.cut_left(224, gap=16)
    start, end = scene.icon_button("start", TO_START), scene.icon_button("end", TO_END)
    steps = step_buttons(scene, running=playback.running)
    form.show_row(canvas, buttons, start, *steps, end, gap=6)
    speed, controls = controls.cut_left(SPEED_WIDTH, gap=4)
    draw_speed(canvas, form, speed, playback.pace)
    tools = []
    for action, label in TOOLS.items():
        tool = scene.button(label, action, "yellow" if action is CODE and shows_code else "")
        tool.share = len(label) + 4
        tools.append(tool)
    form.show_row(canvas, controls, *tools, gap=6)
    form.show(canvas, timeline, tree)


def _counters(playback: Playback[Any]) -> str:
    moment, recording = playback.moment, playback.recording
    total = f"{recording.length:,}" + ("" if recording.finished else " so far")
    return f"step {moment.index:,} of {total} · {moment.placed:,} placed · {moment.undone:,} undone"


def _tree_note(timeline: Timeline) -> str:
    if pointed := timeline.pointed:
        return f"from step {pointed.start:,}, for {count(len(pointed), 'step')} · click to go there"
    if first := timeline.playback.recording.first:
        return f"the first {first:,} steps were let go"
    return "a bar is a move, and the call that goes on from it"
