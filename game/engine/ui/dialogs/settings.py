"""The settings dialog."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from game.engine.storage.settings import FULL_SCREEN, LIGHT_THEME, MUTED, REDUCED_MOTION, VOLUME
from game.engine.ui import actions
from game.engine.ui.actions import Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import switch
from game.engine.ui.widgets.fields import Slider
from game.engine.ui.widgets.widget import Widget

VOLUME_STEPS = 10
SWITCHES = (
    ("Sound", MUTED, "On", "Muted"),
    ("Full screen", FULL_SCREEN, "Off", "On"),
    ("Theme", LIGHT_THEME, "Dark", "Light"),
    ("Motion", REDUCED_MOTION, "Full", "Reduced"),
)


class Section(Protocol):
    """A game's own rows of the dialog."""

    def handle(self, event: Event) -> bool: ...

    def draw(self, dialog: Dialog, canvas: Canvas, room: Box) -> Box: ...

    def footer_buttons(self) -> Sequence[Widget]: ...


class SettingsDialog(Dialog):
    title = "Settings"
    width = 620

    def __init__(self, app: App, sections: Sequence[Section]) -> None:
        super().__init__(app)
        self.sections = sections
        self.form.focus = "volume"

    def handle(self, event: Event) -> bool:
        return any(section.handle(event) for section in self.sections) or super().handle(event)

    def _set_volume(self, level: int) -> None:
        if level / VOLUME_STEPS != self.app.settings[VOLUME]:
            self.app.change_setting(VOLUME, level / VOLUME_STEPS)
            self.app.audio.play("place")

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        app, volume = self.app, self.app.settings[VOLUME]
        slider = Slider("volume", round(volume * VOLUME_STEPS), VOLUME_STEPS, self._set_volume)
        room = self.row(canvas, room, f"Volume {volume:.0%}", slider)
        for label, setting, off, on in SWITCHES:
            change = partial(app.change_setting, setting)
            choice = switch(setting.name, app.settings[setting], change, off, on)
            room = self.row(canvas, room, label, choice)
        footer: list[Widget] = []
        for section in self.sections:
            room = section.draw(self, canvas, room)
            footer += section.footer_buttons()
        return self.row(canvas, room, "", *footer, self.button("Done", actions.BACK, "cyan"))
