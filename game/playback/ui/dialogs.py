"""The dialogs of the playback screen: "Go to a step" and "Save a picture or a film"."""

from collections.abc import Callable
from functools import partial

from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.export import export, picture_folder
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.fields import NumberField
from game.playback.ui.export import describe_frames, make_gif, make_png, make_tree_png
from game.playback.ui.stage import Stage


class GoToDialog(Dialog):
    """A dialog that asks for a step number, and passes the number to `go`."""

    title = "Go to a step"
    width = 480

    def __init__(self, app: App, step: NumberField, go: Callable[[int], object]) -> None:
        super().__init__(app)
        self.step, self._go = step, go
        self.form.focus = step.name

    def commands(self) -> Commands:
        go = self.close_then(lambda: self._go(self.step.value))
        return {**super().commands(), actions.CONFIRM: go}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room = self.row(canvas, room, "Step", self.step)
        buttons = self.button("Cancel", actions.BACK), self.button("Go", actions.CONFIRM, "cyan")
        return self.row(canvas, room, "", *buttons)


class SaveDialog(Dialog):
    """A dialog that saves a PNG of the current step or the tree, or a GIF of some steps."""

    title = "Save a picture or a film"
    width = 820

    def __init__(self, app: App, stage: Stage) -> None:
        super().__init__(app)
        self.stage, self.now = stage, stage.playback.index
        first, last = stage.playback.timeline.first, stage.playback.timeline.length
        self.first = NumberField("from step", first, first, last)
        self.last = NumberField("to step", last, first, last)
        self.folder = picture_folder(app.store)
        self.form.focus, self._theme = actions.CONFIRM.name, app.canvas().theme

    @property
    def _steps(self) -> range:
        return range(self.first.value, self.last.value + 1)

    @property
    def _is_valid_range(self) -> bool:
        return self.first.least <= self.first.value <= self.last.value <= self.last.most

    def commands(self) -> Commands:
        film = self._save_gif if self._is_valid_range and not self.jobs else None
        return {**super().commands(), actions.CONFIRM: film}

    def _save_gif(self) -> None:
        task = partial(make_gif, self.stage, self._steps, self._theme)
        self.jobs.start("save", task, partial(self._save, ".gif"))

    def _make_picture_button(self, label: str, make: Callable[[], bytes]) -> Button:
        start = partial(self.jobs.start, "save", make, partial(self._save, ".png"))
        return Button(label, None if self.jobs else start)

    def _save(self, suffix: str, data: bytes) -> None:
        self.close()
        export(self.app, self.folder, "oopy-film", suffix, data)

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room = self.row(canvas, room, "From step, to step", self.first, self.last)
        if self._is_valid_range:
            frames = describe_frames(self._steps)
            room = self.note(canvas, room, f"{frames}. It goes in {self.folder}", lines=2)
        else:
            limits = f"The steps run from {self.first.least:,} to {self.last.most:,}."
            room = self.note(canvas, room, limits, "red", lines=2)
        meter, room = room.cut_top(8)
        if self.jobs:
            canvas.draw_meter(meter, self.jobs.progress, "cyan")
        stage, theme = self.stage, self._theme
        buttons = (
            self.button("Cancel", actions.BACK),
            self._make_picture_button(
                "Picture of this step", partial(make_png, stage, self.now, theme)
            ),
            self._make_picture_button("Picture of the tree", partial(make_tree_png, stage, theme)),
            self.button("Film (GIF)", actions.CONFIRM, "cyan"),
        )
        return self.row(canvas, room, "", *buttons)
