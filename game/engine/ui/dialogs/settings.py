"""The settings dialog."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from game.engine.storage.settings import (
    FULL_SCREEN,
    LIGHT_THEME,
    MUSIC_VOLUME,
    MUTED,
    REDUCED_MOTION,
    VOLUME,
    Setting,
)
from game.engine.ui import actions
from game.engine.ui.actions import Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BUTTON_HEIGHT, GAP
from game.engine.ui.widgets.buttons import Choice, switch
from game.engine.ui.widgets.fields import Slider

VOLUME_STEPS = 10
LEVELS = (("Effects", VOLUME), ("Music", MUSIC_VOLUME))
SWITCHES = (
    ("Sound", MUTED, "On", "Muted"),
    ("Full screen", FULL_SCREEN, "Off", "On"),
    ("Theme", LIGHT_THEME, "Dark", "Light"),
    ("Motion", REDUCED_MOTION, "Full", "Reduced"),
)


Switch: TypeAlias = tuple[str, Setting[bool], str, str]  # a label, and words for off and on


class Section:
    """A page of the dialog. A game's own may add to its switches."""

    def __init__(self, app: App, title: str, switches: Sequence[Switch] = ()) -> None:
        self.app, self.title, self.switches = app, title, switches

    def handle(self, event: Event) -> bool:
        return False

    def draw(self, dialog: Dialog, canvas: Canvas, room: Box) -> Box:
        for label, setting, off, on in self.switches:
            change = partial(self.app.change_setting, setting)
            choice = switch(setting.name, self.app.settings[setting], change, off, on)
            room = dialog.row(canvas, room, label, choice)
        return room


class General(Section):
    def __init__(self, app: App) -> None:
        super().__init__(app, "General", SWITCHES)

    def _set_level(self, setting: Setting[float], level: int) -> None:
        if level / VOLUME_STEPS != self.app.settings[setting]:
            self.app.change_setting(setting, level / VOLUME_STEPS)
            self.app.audio.play("place")

    def draw(self, dialog: Dialog, canvas: Canvas, room: Box) -> Box:
        for label, setting in LEVELS:
            share, change = self.app.settings[setting], partial(self._set_level, setting)
            slider = Slider(setting.name, round(share * VOLUME_STEPS), VOLUME_STEPS, change)
            room = dialog.row(canvas, room, f"{label} {share:.0%}", slider)
        return super().draw(dialog, canvas, room)


class SettingsDialog(Dialog):
    title = "Settings"
    width = 620

    def __init__(self, app: App, sections: Sequence[Section]) -> None:
        super().__init__(app)
        self.pages = {section.title: section for section in (General(app), *sections)}
        self.page = "General"
        self.form.focus = "page"

    def handle(self, event: Event) -> bool:
        return self.pages[self.page].handle(event) or super().handle(event)

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        titles = {title: title for title in self.pages}
        tabs = Choice("page", titles, self.page, partial(setattr, self, "page"))
        room = self.row(canvas, room, "", tabs).cut_top(0)[1]
        # Every page is as high as the first, so that the tabs stay where they are.
        page, room = room.cut_top((len(LEVELS) + len(SWITCHES)) * (BUTTON_HEIGHT + GAP), gap=0)
        self.pages[self.page].draw(self, canvas, page)
        return self.row(canvas, room, "", self.button("Done", actions.BACK, "cyan"))
