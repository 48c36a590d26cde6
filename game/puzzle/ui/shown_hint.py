"""The state of a hint while it is on screen."""

from functools import partial

from game.engine.model.marks import Page
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Stepper
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.view import View
from game.puzzle.model.hint import Hint
from game.puzzle.ui.board_scene import GO_BACK, HINT

OPEN_LESSON = Action("OPEN_LESSON", "i")


class ShownHint:
    """A hint on screen. It shows where to look first, and then its reasons, one page at a time."""

    def __init__(self, hint: Hint, view: View) -> None:
        self.hint, self._view = hint, view
        # The index into `hint.reasons`. It is None while the hint only says where to look.
        self.index: int | None = None

    @property
    def is_nudge(self) -> bool:
        return self.index is None

    @property
    def page(self) -> Page:
        return self.hint.nudge if self.index is None else self.hint.reasons[self.index]

    @property
    def has_more(self) -> bool:
        """Whether another press of the Hint button shows or does anything more."""
        return bool(self.hint.reasons if self.is_nudge else self.hint.offer)

    def turn_to(self, index: int | None) -> None:
        """Show `hint.reasons[index]`. If `index` is None, show the first page of the hint."""
        self.index = None if index is None else index % len(self.hint.reasons)
        self._view.bring_into_sight(self.page.marks)

    def commands(self) -> Commands:
        if self.index is None:
            return {}
        return {
            GO_BACK: partial(self.turn_to, None),
            actions.EARLIER: partial(self.turn_to, self.index - 1),
            actions.LATER: partial(self.turn_to, self.index + 1),
        }

    def card(self, scene: Scene, why: str) -> Card:
        """Return the text panel for the hint. `why` labels the button that shows the reasons."""
        label, technique = why if self.is_nudge else self.hint.offer, self.hint.technique
        buttons: list[Widget] = [scene.button(label, HINT, "cyan")] if self.has_more else []
        if self.index is not None and len(self.hint.reasons) > 1:
            commands = self.commands()
            words = f"page {self.index + 1} of {len(self.hint.reasons)}"
            buttons.insert(
                0, Stepper("page", words, commands[actions.EARLIER], commands[actions.LATER])
            )
            buttons[0].share = 0.85
        if not technique:
            return Card("Hint", "yellow", self.page, tuple(buttons))
        lesson = scene.button("Lesson", OPEN_LESSON)
        return Card(f"Hint · {technique}", "yellow", self.page, tuple(buttons), lesson)
