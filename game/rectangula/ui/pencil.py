"""The pencil tool, with which the player tests a guess: its keys, buttons and instructions."""

from collections.abc import Callable
from functools import partial

from game.engine.model.marks import SUPPOSED, page
from game.engine.ui.actions import Action
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.card import Card
from game.rectangula.model.attempt import DRAW, DROP, RULE_OUT, SUPPOSE, RectangulaAttempt
from game.rectangula.model.clashes import find_clashes, mark_supposed_boxes
from solvers.rectangula.board import UNKNOWN, Rect

PENCIL = Action("PENCIL", "w")
KEEP_ALL = Action("KEEP_ALL", "k")
DROP_ALL = Action("DROP_ALL", "d")
CROSS_OUT = Action("CROSS_OUT", "x")
# Each button's label, action and relative width.
BUTTONS = (("Keep", KEEP_ALL, 1), ("Drop", DROP_ALL, 1), ("Cross out", CROSS_OUT, 1.5))


class Pencil:
    """The tool for testing a guess. While it is on, each new box is *supposed*: only a test."""

    def __init__(self, attempt: RectangulaAttempt, play: Callable[..., object]) -> None:
        self.attempt, self._play = attempt, play
        self.is_on = self._has_boxes = False
        self.show_position()

    def suppose(self, rect: Rect) -> None:
        self._has_boxes = True  # otherwise `show_position` turns the pencil on after a Shift-drag
        self._play(SUPPOSE, rect)

    def show_position(self) -> None:
        """Update the drawings of the pencil boxes, and the list of rules that they break.

        If Undo or a saved game has restored some pencil boxes, turn the pencil on again.
        """
        self.is_on = self.is_on or (bool(self.attempt.supposed) and not self._has_boxes)
        self._has_boxes = bool(self.attempt.supposed)
        self.clashes = list(find_clashes(self.attempt))
        self.marks = mark_supposed_boxes(self.attempt, self.clashes)

    def make_menu_items(self) -> list[MenuItem]:
        attempt, supposed = self.attempt, self.attempt.supposed
        toggle = None if attempt.finished else partial(setattr, self, "is_on", not self.is_on)
        can_keep = bool(supposed) and not self.clashes
        can_cross_out = bool(supposed) and self._is_whole(supposed[0])
        keep, drop = partial(self._end, DRAW, *supposed), partial(self._end, DROP, *supposed)
        cross_out = partial(self._end, RULE_OUT, *supposed[:1])
        return [
            MenuItem("Put the pencil down" if self.is_on else "Pencil: what if?", PENCIL, toggle),
            MenuItem("Keep what is supposed", KEEP_ALL, keep if can_keep else None),
            MenuItem("Drop what is supposed", DROP_ALL, drop if supposed else None),
            MenuItem("Cross out the first box", CROSS_OUT, cross_out if can_cross_out else None),
        ]

    def _is_whole(self, rect: Rect) -> bool:
        """Return whether `rect` contains exactly one clue, and has the right area for that clue."""
        return [clue.area for clue in self.attempt.board.list_clues(rect)] in (
            [rect.area],
            [UNKNOWN],
        )

    def _is_possible(self, rect: Rect) -> bool:
        """Return whether `rect` contains exactly one clue, and is not too large for that clue."""
        areas = [clue.area for clue in self.attempt.board.list_clues(rect)]
        return self._is_whole(rect) or (len(areas) == 1 and rect.area < areas[0])

    def _end(self, verb: str, *rects: Rect) -> None:
        """Turn the pencil off, and make a move of the kind `verb`, such as DRAW, on `rects`."""
        self.is_on = False
        self._play(verb, *rects)

    def add_buttons(self, card: Card, scene: Scene) -> Card:
        """Return the text panel `card` with a Pencil button, and buttons for any pencil boxes."""
        switch = scene.button("Pencil", PENCIL, SUPPOSED if self.is_on else "")
        buttons = []
        for label, action, share in BUTTONS if self.attempt.supposed else ():
            buttons.append(scene.button(label, action))
            buttons[-1].share = share
        return card._replace(corner=switch, upper_row=tuple(buttons))

    def make_card(self) -> Card | None:
        """Return a text panel (`Card`) with advice on the pencil, or None if it is not in use."""
        if self.clashes:
            advice = "Undo it, and try again."
            if len(self.attempt.supposed) > 1 and all(
                map(self._is_possible, self.attempt.supposed)
            ):
                advice = "If each box was forced, cross out the first box. If not, undo."
            message = page("A clash.", self.clashes[0], advice)
        elif self.attempt.supposed:
            message = page(
                "What would follow?",
                "Suppose each box that is now forced. At a dead end, cross out the first.",
                "Press Keep to make them all real.",
            )
        elif self.is_on:
            message = page(
                "Suppose a box.", "Draw it as usual. It is only a trial, and costs no star."
            )
        else:
            return None
        return Card("What if", SUPPOSED, message)
