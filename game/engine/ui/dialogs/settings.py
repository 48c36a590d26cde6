"""The settings dialog."""

from functools import partial

from game.engine.storage.settings import usual_keys
from game.engine.ui import actions
from game.engine.ui.actions import Event, Phase, Pointer, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button, switch
from game.engine.ui.widgets.fields import Slider

VOLUME_STEPS = 10
SWITCHES = (
    ("Sound", "muted", "On", "Muted"),
    ("Full screen", "full_screen", "Off", "On"),
    ("Theme", "light_theme", "Dark", "Light"),
    ("Motion", "reduced_motion", "Full", "Reduced"),
)
RESERVED = (
    actions.PAUSE,
    actions.MUTE,
    actions.HELP,
    actions.FULL_SCREEN,
    actions.NEXT_WIDGET,
    actions.CONFIRM,
)


class SettingsDialog(Dialog):
    title = "Settings"
    width = 620

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.form.focus = "volume"
        self._binding: str | None = None  # the control that waits for its key

    def handle(self, event: Event) -> bool:
        if self._binding and isinstance(event, Press):
            if event.key and event.action in RESERVED:
                self.app.notify(f"{event.key[1]} has another job. Choose a different key.")
                return True
            if event.key and event.action is not actions.BACK:
                self._bind(self._binding, event.key)
            self._binding = None
            return True
        if isinstance(event, Pointer) and event.phase is Phase.DOWN:
            self._binding = None
        return super().handle(event)

    def _bind(self, control: str, key: tuple[int, str]) -> None:
        """A control that had the key already gets this one's old key."""
        keys = self.app.settings.keys
        swapped = {name: keys[control] if old[0] == key[0] else old for name, old in keys.items()}
        self.app.change_setting("keys", swapped | {control: (abs(key[0]), key[1] or "?")})

    def _set_volume(self, level: int) -> None:
        if level / VOLUME_STEPS != self.app.settings.volume:
            self.app.change_setting("volume", level / VOLUME_STEPS)
            self.app.audio.play("place")

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        app, settings = self.app, self.app.settings
        volume = Slider(
            "volume", round(settings.volume * VOLUME_STEPS), VOLUME_STEPS, self._set_volume
        )
        room = self.row(canvas, room, f"Volume {settings.volume:.0%}", volume)
        for label, name, off, on in SWITCHES:
            room = self.row(
                canvas,
                room,
                label,
                switch(name, getattr(settings, name), partial(app.change_setting, name), off, on),
            )
        buttons = [
            Button(
                control.title(),
                partial(setattr, self, "_binding", control),
                name,
                "yellow" if control == self._binding else "",
            )
            for control, (_, name) in settings.keys.items()
        ]
        room = self.row(canvas, room, "Invaders keys", *buttons)
        if self._binding:
            room = self.note(
                canvas,
                room,
                f"Press the key for {self._binding}, or Esc to keep the old one.",
                "yellow",
            )
        else:
            room = self.note(canvas, room, "The arrow keys and a gamepad also steer the ship.")
        reset = (
            partial(app.change_setting, "keys", usual_keys())
            if settings.keys != usual_keys()
            else None
        )
        return self.row(
            canvas,
            room,
            "",
            Button("Reset the keys", reset),
            self.button("Done", actions.BACK, "cyan"),
        )
