"""The More dialog, which lists commands that are used too rarely to have their own buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box


class MenuItem(NamedTuple):
    """One command in the More dialog."""

    label: str
    action: Action
    command: Callable[[], object] | None  # None if the item is disabled now


def add_menu_commands(app: App, items: Sequence[MenuItem]) -> Commands:
    """Return a command for each item, and a command that opens the More dialog with the items."""
    commands: Commands = {item.action: item.command for item in items}
    return commands | {actions.MENU: lambda: app.scenes.push(MenuDialog(app, items))}


class MenuDialog(Dialog):
    """A dialog with a button for each menu item. Choosing an item closes the dialog."""

    title = "More"
    width = 680

    def __init__(self, app: App, items: Sequence[MenuItem]) -> None:
        super().__init__(app)
        self._items = items
        self.form.focus = next(item.action.name for item in items if item.command)

    def commands(self) -> Commands:
        own_commands: Commands = {actions.BACK: self.close, actions.MENU: self.close}
        return own_commands | {
            action: run and self.close_then(run) for _, action, run in self._items
        }

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        buttons = [self.button(label, action) for label, action, _ in self._items]
        for first in range(0, len(buttons), 2):
            row, room = room.cut_top(44, gap=10)
            for button, place in zip(buttons[first:], row.columns(2), strict=False):
                self.form.show(canvas, button, place)
        return self.row(canvas, room, "", self.button("Close", actions.BACK))
