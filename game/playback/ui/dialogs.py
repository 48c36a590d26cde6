"""The film screen's dialogs: going to a step, and saving a picture or a film."""

from collections.abc import Callable
from functools import partial

from game.engine.storage.folders import picture_folder
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.export import export
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.fields import NumberField
from game.playback.ui.gif import gif_of, png_of, sampling
from game.playback.ui.stage import Stage


class GoToDialog(Dialog):
    title = "Go to a step"
    width = 480

    def __init__(self, app: App, step: NumberField, go: Callable[[int], object]) -> None:
        super().__init__(app)
        self.step, self._go = step, go
        self.form.focus = step.name

    def commands(self) -> Commands:
        go = self.closing(lambda: self._go(self.step.value))
        return {**super().commands(), actions.CONFIRM: go}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room = self.row(canvas, room, "Step", self.step)
        buttons = self.button("Cancel", actions.BACK), self.button("Go", actions.CONFIRM, "cyan")
        return self.row(canvas, room, "", *buttons)


class SaveDialog(Dialog):
    title = "Save a picture or a film"
    width = 640

    def __init__(self, app: App, stage: Stage) -> None:
        super().__init__(app)
        self.stage, self.now = stage, stage.playback.index
        first, last = stage.playback.timeline.first, stage.playback.timeline.length
        self.first = NumberField("from step", first, first, last)
        self.last = NumberField("to step", last, first, last)
        self.folder = picture_folder(app.store)
        self.form.focus = actions.CONFIRM.name

    @property
    def _is_a_stretch(self) -> bool:
        return self.first.least <= self.first.value <= self.last.value <= self.last.most

    def commands(self) -> Commands:
        film = self._film if self._is_a_stretch and not self.jobs else None
        return {**super().commands(), actions.CONFIRM: film}

    def _film(self) -> None:
        task = partial(gif_of, self.stage, self.first.value, self.last.value)
        self.jobs.start("save", task, partial(self._save, ".gif"))

    def _picture(self) -> None:
        self.jobs.start("save", partial(png_of, self.stage, self.now), partial(self._save, ".png"))

    def _save(self, suffix: str, data: bytes) -> None:
        self.close()
        export(self.app, self.folder, "oopy-film", suffix, data)

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room = self.row(canvas, room, "From step, to step", self.first, self.last)
        if self._is_a_stretch:
            frames = sampling(self.first.value, self.last.value)
            room = self.note(canvas, room, f"{frames}. It goes in {self.folder}", lines=2)
        else:
            limits = f"The steps run from {self.first.least:,} to {self.last.most:,}."
            room = self.note(canvas, room, limits, "red", lines=2)
        meter, room = room.cut_top(8)
        if self.jobs:
            canvas.meter(meter, self.jobs.progress, "cyan")
        buttons = (
            self.button("Cancel", actions.BACK),
            Button("Picture of this step", None if self.jobs else self._picture),
            self.button("Film (GIF)", actions.CONFIRM, "cyan"),
        )
        return self.row(canvas, room, "", *buttons)
