"""The base classes of the dialogs in OopyInvaders."""

from game.engine.ui import actions
from game.engine.ui.actions import Event, Pointer, Press
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.invaders.ui.pixel_canvas import PixelCanvas

QUIET_SECONDS = 0.6


class PixelDialog(Dialog):
    """A dialog that is drawn as pixel art."""

    def draw(self, canvas: Canvas) -> None:
        super().draw(PixelCanvas.over(canvas))


class DialogAfterAFight(PixelDialog):
    """A dialog that opens while the player may still be firing.

    Space, Enter and the mouse buttons control the ship, but they also press a dialog's buttons. To
    prevent accidents, the dialog ignores them until none has been pressed for `QUIET_SECONDS`.
    """

    _quiet_for = 0.0

    @property
    def is_listening(self) -> bool:
        return self._quiet_for >= QUIET_SECONDS

    def update(self, seconds: float) -> None:
        self._quiet_for += seconds

    def handle(self, event: Event) -> bool:
        is_a_key = isinstance(event, Press) and event.action in (actions.SELECT, actions.CONFIRM)
        if self.is_listening or not (is_a_key or (isinstance(event, Pointer) and event.button)):
            return super().handle(event)
        self._quiet_for = 0
        return True
