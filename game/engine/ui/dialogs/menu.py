"""The More dialog: commands that are too rare for a button on the screen below."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box


class MenuItem(NamedTuple):
    label: str
    action: Action
    command: Callable[[], object] | None  # None: not possible just now


def with_menu(app: App, items: Sequence[MenuItem]) -> Commands:
    """P opens the menu, and each item's key works without it too."""
    commands: Commands = {item.action: item.command for item in items}
    return commands | {actions.MENU: lambda: app.scenes.push(MenuDialog(app, items))}


class MenuDialog(Dialog):
    title = "More"
    width = 680

    def __init__(self, app: App, items: Sequence[MenuItem]) -> None:
        super().__init__(app)
        self._items = items
        self.form.focus = next(item.action.name for item in items if item.command)

    def commands(self) -> Commands:
        mine: Commands = {actions.BACK: self.close, actions.MENU: self.close}
        return mine | {action: run and self.closing(run) for _, action, run in self._items}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        buttons = [self.button(label, action) for label, action, _ in self._items]
        for first in range(0, len(buttons), 2):
            row, room = room.cut_top(44, gap=10)
            for button, place in zip(buttons[first:], row.columns(2), strict=False):
                self.form.show(canvas, button, place)
        return self.row(canvas, room, "", self.button("Close", actions.BACK))
