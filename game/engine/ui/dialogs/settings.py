"""The Settings dialog."""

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

MAX_LEVEL = 10  # a volume slider goes from 0 to this number
VOLUMES = (("Effects", VOLUME), ("Music", MUSIC_VOLUME))
SWITCHES = (
    ("Sound", MUTED, "On", "Muted"),
    ("Full screen", FULL_SCREEN, "Off", "On"),
    ("Theme", LIGHT_THEME, "Dark", "Light"),
    ("Motion", REDUCED_MOTION, "Full", "Reduced"),
)


Switch: TypeAlias = tuple[str, Setting[bool], str, str]  # (label, setting, off text, on text)


class Section:
    """One tab of the Settings dialog, with a row for each on/off setting in `switches`."""

    def __init__(self, app: App, title: str, switches: Sequence[Switch] = ()) -> None:
        self.app, self.title, self.switches = app, title, switches

    def handle(self, event: Event) -> bool:
        """Handle an event before the dialog sees it, and return whether it was used."""
        return False

    def draw(self, dialog: Dialog, canvas: Canvas, room: Box) -> Box:
        for label, setting, off, on in self.switches:
            change = partial(self.app.change_setting, setting)
            choice = switch(setting.name, self.app.settings[setting], change, off, on)
            room = dialog.row(canvas, room, label, choice)
        return room


class GeneralSection(Section):
    """The first page of the Settings dialog: sound, full screen, theme and motion."""

    def __init__(self, app: App) -> None:
        super().__init__(app, "General", SWITCHES)

    def _set_level(self, setting: Setting[float], level: int) -> None:
        if level / MAX_LEVEL != self.app.settings[setting]:
            self.app.change_setting(setting, level / MAX_LEVEL)
            self.app.audio.play("place")

    def draw(self, dialog: Dialog, canvas: Canvas, room: Box) -> Box:
        for label, setting in VOLUMES:
            share, change = self.app.settings[setting], partial(self._set_level, setting)
            slider = Slider(setting.name, round(share * MAX_LEVEL), MAX_LEVEL, change)
            room = dialog.row(canvas, room, f"{label} {share:.0%}", slider)
        return super().draw(dialog, canvas, room)


class SettingsDialog(Dialog):
    """A dialog with a tab for the general settings, and a tab for each of `sections`."""

    title = "Settings"
    width = 620

    def __init__(self, app: App, sections: Sequence[Section]) -> None:
        super().__init__(app)
        self.pages = {section.title: section for section in (GeneralSection(app), *sections)}
        self.page = "General"
        self.form.focus = "page"

    def handle(self, event: Event) -> bool:
        return self.pages[self.page].handle(event) or super().handle(event)

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        titles = {title: title for title in self.pages}
        tabs = Choice("page", titles, self.page, partial(setattr, self, "page"))
        room = self.row(canvas, room, "", tabs).cut_top(0)[1]
        # Every page has the height of the first page, so that the tabs do not move.
        page, room = room.cut_top((len(VOLUMES) + len(SWITCHES)) * (BUTTON_HEIGHT + GAP), gap=0)
        self.pages[self.page].draw(self, canvas, page)
        return self.row(canvas, room, "", self.button("Done", actions.BACK, "cyan"))
