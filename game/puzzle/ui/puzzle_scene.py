"""The screen on which any puzzle is played, with hints, stars and the Solve button."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from game.engine.content import HelpPage, help_page
from game.engine.model.marks import page
from game.engine.model.words import count, format_time, spell_number
from game.engine.storage.settings import HIDE_TIMER
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Dropped, Event
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.puzzle.model.attempt import KEEP, Attempt, Change, Move
from game.puzzle.model.hint import Hint
from game.puzzle.model.levels import Level, make_star_advice
from game.puzzle.ui.attempt_scene import NEW, SOLVE, AttemptScene
from game.puzzle.ui.board_scene import HINT, Status
from game.puzzle.ui.controls import BoardControls, FreePlay, Host
from game.puzzle.ui.lesson_scene import LessonEnding, LessonScene
from game.puzzle.ui.levels_dialog import LEVELS, LevelsDialog
from game.puzzle.ui.puzzle import Puzzle
from game.puzzle.ui.shown_hint import OPEN_LESSON, ShownHint
from game.puzzle.ui.stopwatch import Stopwatch
from solvers.search import Strategy

A = TypeVar("A", bound=Attempt[Any])


class PuzzleScene(AttemptScene[A]):
    """The playing screen. `puzzle` supplies everything that differs between the puzzles."""

    help = "puzzle/playing"

    def __init__(self, puzzle: Puzzle[A], fresh: A | None = None) -> None:
        """Open the board of the new attempt `fresh`. If it is None, open the last one played."""
        self.puzzle, self.thumbnail = puzzle, puzzle.thumbnail
        self.strategy: Strategy | None = None  # the search strategy chosen on the command line
        self._free = FreePlay(
            self.begin, self.count_help, self.add_price, self.confirm_then, self._show_message
        )
        self._stopwatch = Stopwatch(puzzle.app, puzzle.shelf)
        attempt = puzzle.open(fresh) if fresh else puzzle.shelf.open_latest(puzzle.first_attempt)
        super().__init__(puzzle.app, puzzle.shelf, attempt)

    def make_controls(self, attempt: A) -> BoardControls[A, Any]:
        self.level = self.puzzle.level_of(attempt)
        self.jobs.cancel_all()
        if self.level:
            attempt.par = self.level.par
        self.jobs.start("measure", partial(self.puzzle.measure, attempt))
        return self.puzzle.controls(Host(self, attempt, self.play, self._free))

    def begin(self, fresh: A) -> None:
        self.shelf.touch(self.attempt)
        self.switch_to(self.puzzle.open(fresh))
        self.notify_if_resumed()

    def show_position(self) -> None:
        super().show_position()
        self._clear_card()
        self.puzzle.on_attempt_changed(self.attempt)

    def _clear_card(self) -> None:
        """Remove the current hint or message, and cancel a hint that is still being computed."""
        self.jobs.cancel("hint")
        self.hint: ShownHint | None = None
        self._message: Card | None = None

    def _show_message(self, card: Card) -> None:
        self._clear_card()
        self._message = card

    def on_top(self) -> None:
        super().on_top()
        # Another screen may have given the player help.
        self.puzzle.on_attempt_changed(self.attempt)

    def list_menu_items(self) -> list[MenuItem]:
        app, puzzle = self.app, self.puzzle
        return [
            MenuItem("New", NEW, partial(puzzle.choose_new, self.attempt, self.begin)),
            MenuItem("Levels", LEVELS, lambda: app.scenes.push(LevelsDialog(puzzle, self._open))),
            *super().list_menu_items(),
            *self.controls.list_menu_items(self._free),
        ]

    def commands(self) -> Commands:
        can_hint = self.puzzle.can_hint(self.attempt) and (self.hint is None or self.hint.has_more)
        commands = super().commands() | {HINT: self._press_hint if can_hint else None}
        if self.attempt.finished:
            _, commands[actions.CONFIRM] = self._choose_next_action()
        elif self.hint or self._message:
            commands[actions.BACK] = self._clear_card
        if self.hint:
            commands |= self.hint.commands()
            if technique := self.hint.hint.technique:
                commands[OPEN_LESSON] = partial(self._open_lesson, technique)
        return commands

    def handle(self, event: Event) -> bool:
        self._stopwatch.wake()
        if isinstance(event, Dropped):
            return self.puzzle.receive(event, self.begin)
        return super().handle(event)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.attempt.par < math.inf:
            self._stopwatch.run(self.attempt, seconds)

    # Moves and levels

    def play(self, change: Change) -> None:
        self.change(partial(self._apply, change))

    def _apply(self, change: Change) -> None:
        """Apply a change and play its sound. If it finishes the puzzle, record the result."""
        attempt, was_finished = self.attempt, self.attempt.finished
        attempt.play(change.verb, *change.moves)
        if was_finished or not attempt.finished or change.verb == KEEP:
            self.app.audio.play("undo" if change.verb in attempt.backward_verbs else "place")
            return
        if not attempt.counted:
            attempt.mark_counted()
            self.puzzle.record(attempt)
        if not attempt.is_won:
            self.app.audio.play("wrong")
            return
        self.celebrate()
        self.puzzle.award_stars(attempt, self.level)

    def keep(self, *moves: Move) -> None:
        """Copy the solver's answer to the board, as one change that can be undone."""
        self.play(Change(KEEP, moves))

    def _open(self, level: Level[A]) -> None:
        if level.lesson:
            self.app.scenes.replace(make_level_scene(self.puzzle, level))
        else:
            self.begin(level.make())

    def _choose_next_action(self) -> tuple[str, Callable[[], object]]:
        if not self.attempt.is_won:
            return "Play again", self.restart
        if following := self.level and self.puzzle.levels().after(self.level):
            return f"Next: {following.name}", partial(self._open, following)
        return self.puzzle.action_after_finish(self.attempt, self.begin)

    # Hints, Solve, and their cost in stars

    def count_help(self, *, is_a_nudge: bool = False) -> None:
        """Record that the player was helped. `is_a_nudge` means only a hint's first page."""
        if not self.attempt.finished:
            self.attempt.hints += 1
            self.attempt.was_told = self.attempt.was_told or not is_a_nudge
            self.puzzle.on_attempt_changed(self.attempt)
            self.shelf.touch(self.attempt)

    def _press_hint(self) -> None:
        """Show the next part of the hint: where to look, then why, and then make the move."""
        shown = self.hint
        if shown is None:
            if "hint" not in self.jobs:
                self.jobs.start("hint", partial(self.puzzle.hint, self.attempt), self._show_nudge)
                self.jobs.work()  # most hints are fast, so try to finish before the next key press
        elif shown.is_nudge:
            shown.turn_to(0)
            self.attempt.was_told = True
            self.shelf.touch(self.attempt)
        else:
            for _ in range(shown.hint.undos):
                self.undo()
            if shown.hint.change:
                self.play(shown.hint.change)

    def _show_nudge(self, hint: Hint) -> None:
        self._clear_card()
        self.hint = ShownHint(hint, self.view)
        self.hint.turn_to(None)
        self.count_help(is_a_nudge=True)
        self.app.audio.play("hint")

    def _open_lesson(self, technique: str) -> None:
        """Open the lesson on `technique` on top of this screen. The attempt's clock stops."""
        level, index = self.puzzle.levels().find_lesson_on(technique)
        ending = LessonEnding(
            "Back to your game", self.app.scenes.pop, "Esc goes back to your game"
        )
        self.app.scenes.push(LessonScene(self.puzzle, level, ending, index))

    def _count_stars_lost(self, stars_left: int) -> int:
        """Return how many stars the player loses if at most `stars_left` remain possible."""
        earns = self.puzzle.earns_stars(self.attempt) and not self.attempt.finished
        return max(0, self.attempt.stars - stars_left) if earns else 0

    def add_price(self, label: str, stars_left: int = 1) -> str:
        lost = self._count_stars_lost(stars_left)
        return f"{label} · costs {count(lost, 'star')}" if lost else label

    def solve(self) -> None:
        self.confirm_then(
            "Solve shows the answer.", SOLVE, lambda: self.app.scenes.push(self.film())
        )

    def confirm_then(self, what: str, action: Action, give_help: Callable[[], object]) -> None:
        """Call `give_help`, but first ask the player to confirm if the help costs stars.

        A button shows its cost, but a player who uses the keyboard may not have seen that cost.
        """
        question = page(what, "After that, this game can earn only one star.")
        if self._count_stars_lost(1) and not (self._message and self._message.page == question):
            buttons = (
                Button("Not now", self._clear_card, "Esc"),
                self.button("Go on", action, "cyan"),
            )
            buttons[1].name = "go on"
            self._show_message(Card("Before you go on", "yellow", question, buttons))
        else:
            self._message = None
            give_help()

    def film(self) -> Scene:
        """Return the Solve screen, and record that the player was helped."""
        self._clear_card()
        self.count_help()
        return self.puzzle.film(self.attempt, self.keep, self.strategy)

    def opening(self, strategy: str | None, *, solve: bool) -> list[Scene]:
        """Return this scene for the command line to open. If `solve`, add the Solve screen."""
        self.strategy = Strategy(strategy) if strategy else None
        return [self, self.film()] if solve else [self]

    # Text and drawing

    def help_page(self) -> HelpPage:
        own, shared = self.puzzle.help_page(), help_page(self.help)
        return own._replace(rules=[*own.rules, *shared.rules], keys=[*own.keys, *shared.keys])

    def heading(self) -> tuple[str, str]:
        level = f"{self.level.name} · {self.level.chapter} · " if self.level else ""
        return self.puzzle.title, level + (self.attempt.setting if level else self.attempt.title)

    def status(self) -> Status:
        attempt, status = self.attempt, self.puzzle.status(self.attempt)
        if attempt.par < math.inf:
            time = "" if self.app.settings[HIDE_TIMER] else f"{format_time(attempt.seconds)} · "
            status = status._replace(aside=f"{time}par {format_time(attempt.par)}")
        if (
            not self.puzzle.earns_stars(attempt)
            or attempt.was_kept
            or attempt.finished != attempt.is_won
        ):
            helped = f"helped {count(attempt.hints, 'time')}" if attempt.hints else ""
            return status._replace(note=status.note or helped)
        stars = f"{spell_number(attempt.stars)} {'star' if attempt.stars == 1 else 'stars'}"
        still = f"{stars} {'is' if attempt.stars == 1 else 'are'} still possible"
        return status._replace(
            stars=attempt.stars, note=f"{stars} earned" if attempt.finished else still
        )

    def card(self) -> Card:
        attempt = self.attempt
        if attempt.finished:
            return self._make_result_card()
        if "hint" in self.jobs:
            return Card("Hint", "yellow", page("Thinking…"))
        if self.hint:
            return self.hint.card(self, self.add_price("Show why"))
        card = self._message or self.controls.add_tools(self.puzzle.card(attempt, self.level))
        hint = self.button(self.add_price("Hint", stars_left=2), HINT, "cyan")
        return card._replace(buttons=card.buttons or (hint,))

    def _make_result_card(self) -> Card:
        card, (label, _) = self.puzzle.card(self.attempt, self.level), self._choose_next_action()
        if self.attempt.was_kept:
            text = page(
                "Solved by the search.", "That sets no record. Undo gives your position back."
            )
            card = card._replace(page=text)
        elif self.attempt.is_won and self.level:
            card = card._replace(page=card.page.and_then(make_star_advice(self.attempt)))
            if self._has_done_every_level:
                levels = self.puzzle.levels().levels[-1].number
                card = card._replace(kicker=f"All {levels} levels are done")
        return card._replace(buttons=(*card.buttons, self.button(label, actions.CONFIRM, "cyan")))

    @property
    def _has_done_every_level(self) -> bool:
        stars, levels = self.app.store.load(self.puzzle.stars), self.puzzle.levels().levels
        return all(level.key in stars for level in levels if level.number)

    def draw(self, canvas: Canvas) -> None:
        self.controls.sides = self.hint.page.sides if self.hint else ()
        self.controls.shows_hint = self.hint is not None
        super().draw(canvas)


def make_level_scene(puzzle: Puzzle[A], level: Level[A]) -> Scene:
    """Return the screen for a level, which is a lesson screen if the level is a lesson."""
    if level.lesson is None:
        return PuzzleScene(puzzle, level.make())
    following = puzzle.levels().after(level)
    assert following, "every lesson has levels after it"
    ending = LessonEnding(
        "First level", lambda: puzzle.app.scenes.replace(make_level_scene(puzzle, following))
    )
    return LessonScene(puzzle, level, ending)
