"""The settings for the keys that control the ship."""

from functools import partial

from game.engine.ui import actions
from game.engine.ui.actions import Event, Key, Phase, Pointer, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.settings import Section, SettingsDialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.invaders.saves import KEYS

# The keys of these actions cannot be chosen as ship controls.
RESERVED = (
    actions.MENU,
    actions.MUTE,
    actions.HELP,
    actions.FULL_SCREEN,
    actions.NEXT_WIDGET,
    actions.CONFIRM,
)


def open_settings(app: App) -> None:
    app.scenes.push(SettingsDialog(app, [KeySettings(app)]))


class KeySettings(Section):
    """The section of the settings dialog in which the player chooses the ship's keys."""

    def __init__(self, app: App) -> None:
        super().__init__(app, "Invaders")
        # The name of the control, such as "fire", for which the player is now choosing a key.
        self._binding: str | None = None

    def handle(self, event: Event) -> bool:
        if self._binding and isinstance(event, Press):
            if event.key and event.action in RESERVED:
                self.app.notify(f"{event.key.name} is already in use. Choose a different key.")
                return True
            if event.key and event.action is not actions.BACK:
                self._bind(self._binding, event.key)
            self._binding = None
            return True
        if isinstance(event, Pointer) and event.phase is Phase.DOWN:
            self._binding = None
        return False

    def _bind(self, control: str, key: Key) -> None:
        """Make `key` the key for `control`, such as "fire".

        If another control has that key, the two controls swap keys.
        """
        keys = dict(self.app.settings[KEYS])
        for other, (place, _) in keys.items():
            if place == key.place:
                keys[other] = keys[control]
        keys[control] = abs(key.place), key.name or "?"
        self.app.change_setting(KEYS, keys)

    def draw(self, dialog: Dialog, canvas: Canvas, room: Box) -> Box:
        buttons = [
            Button(
                control.title(),
                partial(setattr, self, "_binding", control),
                name,
                "yellow" if control == self._binding else "",
            )
            for control, (_, name) in self.app.settings[KEYS].items()
        ]
        room = dialog.row(canvas, dialog.row(canvas, room, "Keys", *buttons[:2]), " ", *buttons[2:])
        changed = self.app.settings[KEYS] != KEYS.usual
        reset = partial(self.app.change_setting, KEYS, KEYS.usual)
        room = dialog.row(canvas, room, " ", Button("Reset the keys", reset if changed else None))
        if self._binding:
            prompt = f"Press the key for {self._binding}, or Esc to keep the old one."
            return dialog.note(canvas, room, prompt, "yellow")
        return dialog.note(canvas, room, "The arrows also steer, and Down is the special.")
