"""The dialog in which the player chooses the piles and rules for a new game of Nim."""

from collections.abc import Callable
from functools import partial

from game.engine.model.words import make_sentence
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Choice, switch
from game.engine.ui.widgets.fields import NumberField
from game.nim.model.attempt import NimAttempt, Opponent, Setup, describe
from game.puzzle.ui.attempt_scene import NEW
from solvers.nim.rules import MAX_PILES, MAX_STICKS, Piles, Rules

PRESETS = {
    ((7,), Rules()): "7 sticks",
    ((21,), Rules(3)): "21 sticks",
    ((3, 4, 5), Rules(None)): "3-4-5",
    ((1, 3, 5, 7), Rules(None)): "1-3-5-7",
}
OPPONENTS = {
    Opponent.EASY: "Easy",
    Opponent.FAIR: "Fair",
    Opponent.PERFECT: "Perfect",
    Opponent.PERSON: "A person",
}


class SetupDialog(Dialog):
    """The "New" dialog, which asks for the piles, the rules, the opponent and who starts."""

    title = "New"
    width = 860

    def __init__(self, app: App, setup: Setup, begin: Callable[[NimAttempt], object]) -> None:
        super().__init__(app)
        self._begin = begin
        self.piles = [NumberField(f"pile {index}", 0, 0, MAX_STICKS) for index in range(MAX_PILES)]
        self.max_take = NumberField("largest take", 2, 1, MAX_STICKS)
        self.opponent, self.first = setup.opponent, setup.first
        self._fill_fields((setup.piles, setup.rules))
        self.form.focus = actions.CONFIRM.name

    def _fill_fields(self, preset: tuple[Piles, Rules]) -> None:
        piles, rules = preset
        for index, field in enumerate(self.piles):
            field.value = piles[index] if index < len(piles) else 0
        self.limited, self.misere = rules.max_take is not None, rules.misere
        self.max_take.value = min(rules.max_take or self.max_take.value, MAX_STICKS)

    def _read_setup(self) -> Setup | str:
        """Return the `Setup` that the player entered. If it is not valid, return an error text."""
        piles = tuple(field.value for field in self.piles if field.value)
        try:
            rules = Rules(self.max_take.value if self.limited else None, self.misere)
            return Setup(piles, rules, self.opponent, self.first)
        except ValueError as error:
            return make_sentence(str(error))

    def commands(self) -> Commands:
        setup = self._read_setup()
        start = None
        if isinstance(setup, Setup):
            start = self.close_then(partial(self._begin, NimAttempt(setup)))
        return {actions.BACK: self.close, actions.CONFIRM: start, NEW: start}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        setup = self._read_setup()
        current = ((), Rules()) if isinstance(setup, str) else (setup.piles, setup.rules)
        room = self.row(
            canvas, room, "Preset", Choice("preset", PRESETS, current, self._fill_fields)
        )
        room = self.row(canvas, room, "Piles (0 is none)", *self.piles)
        limit = switch(
            "limited", self.limited, partial(setattr, self, "limited"), "Any number", "At most"
        )
        take = (limit, self.max_take) if self.limited else (limit,)
        room = self.row(canvas, room, "Take", *take)
        set_misere = partial(setattr, self, "misere")
        misere = switch("misere", self.misere, set_misere, "Wins", "Loses (misère)")
        room = self.row(canvas, room, "The last stick", misere)
        opponent = Choice("opponent", OPPONENTS, self.opponent, partial(setattr, self, "opponent"))
        room = self.row(canvas, room, "Opponent", opponent)
        names = dict(enumerate(Setup(opponent=self.opponent).names))
        first = Choice("first", names, self.first, partial(setattr, self, "first"))
        room = self.row(canvas, room, "Who starts", first)
        if isinstance(setup, str):
            room = self.note(canvas, room, setup, "red")
        else:
            room = self.note(canvas, room, describe(setup.piles, setup.rules))
        start = self.button("Start", actions.CONFIRM, "cyan")
        return self.row(canvas, room, "", self.button("Cancel", actions.BACK), start)
