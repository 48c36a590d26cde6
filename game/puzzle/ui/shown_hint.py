"""A hint on the screen, and how far the player has asked into it."""

from enum import IntEnum
from functools import partial

from game.engine.model.marks import Page
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Dots, Stepper
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.puzzle.model.hint import Hint, Side
from game.puzzle.ui.board_scene import HINT, STEP_BACK


class HintStage(IntEnum):
    NUDGE = 0
    REASON = 1
    MOVE = 2


KICKERS = "Hint · where to look", "Hint · why", "Hint · the move"


class ShownHint:
    def __init__(self, hint: Hint, stage: HintStage = HintStage.NUDGE) -> None:
        self.hint, self.stage, self.detail = hint, stage, 0

    @property
    def page(self) -> Page:
        if self.stage is HintStage.REASON:
            return self.hint.reasons[self.detail]
        return (
            self.hint.done if self.stage is HintStage.MOVE and self.hint.done else self.hint.nudge
        )

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.hint.sides if self.stage is HintStage.REASON and self.detail == 0 else ()

    @property
    def has_more(self) -> bool:
        """Whether another press does anything."""
        if self.stage is HintStage.REASON:
            return bool(self.hint.offer)
        return self.stage is HintStage.MOVE or bool(self.hint.reasons)

    def commands(self) -> Commands:
        if self.stage is not HintStage.REASON:
            return {}
        return {
            STEP_BACK: partial(setattr, self, "stage", HintStage.NUDGE),
            actions.EARLIER: partial(self._turn, -1),
            actions.LATER: partial(self._turn, 1),
        }

    def _turn(self, details: int) -> None:
        self.detail = (self.detail + details) % len(self.hint.reasons)

    def card(self, scene: Scene) -> Card:
        label = ("Tell me more", self.hint.offer, "Next hint")[self.stage]
        buttons: list[Widget] = [scene.button(label, HINT, "cyan")] if self.has_more else []
        if self.stage is HintStage.REASON and (details := len(self.hint.reasons) - 1):
            words = f"{self.detail} of {details}" if self.detail else "details"
            buttons.insert(
                0, Stepper("detail", words, partial(self._turn, -1), partial(self._turn, 1))
            )
            buttons[0].share = 0.7
        dots = Dots(self.stage, len(HintStage), "yellow") if self.hint.reasons else None
        return Card(
            KICKERS[self.stage] if dots else "Hint", "yellow", self.page, tuple(buttons), dots
        )
