"""The screen that plays a search or a student's program step by step, like a video."""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem, add_menu_commands
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.fields import NumberField
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.control_bar import BAR_HEIGHT, TO_END, TO_START, draw_control_bar
from game.playback.ui.dialogs import GoToDialog, SaveDialog
from game.playback.ui.stage import Stage

S = TypeVar("S", bound=Stage)

STEP_OUT = Action("STEP_OUT", "o")
GO_TO = Action("GO_TO", "g")
SAVE = Action("SAVE", "f")
MAX_STEP = 10**9


class Sequel(NamedTuple):
    """The button (and Enter key) that opens the next playback in a series."""

    label: str
    command: Callable[[], object]


class FilmScene(Scene, Generic[S]):
    """A screen that shows recorded steps (drawn by `stage`) above a bar of playback controls."""

    stage: S
    title = ""
    sequel: Sequel | None = None
    _was_at_end = False

    def heading(self) -> tuple[str, str]:
        """Return the title, and the details to show beside it."""
        return self.title, self.stage.title

    @abstractmethod
    def bar_buttons(self) -> list[Button]:
        """Return the buttons to show in the control bar, before the More button."""

    def card_buttons(self) -> tuple[Widget, ...]:
        return ()

    def on_step(self) -> None:
        """React when the playback has moved by exactly one step. Subclasses may override this."""

    def on_end(self) -> None:
        """React when the playback has just reached its end. Subclasses may override this."""

    def list_menu_items(self) -> list[MenuItem]:
        playback = self.stage.playback
        can_go_back, has_steps = (
            playback.index > playback.timeline.first,
            playback.timeline.length > 0,
        )
        to_end = None if playback.at_end else partial(self.seek, math.inf)
        return [
            MenuItem("To the start", TO_START, partial(self.seek, 0) if can_go_back else None),
            MenuItem("To the end", TO_END, to_end),
            MenuItem("Go to a step", GO_TO, self._ask_for_a_step if has_steps else None),
            MenuItem("Save a picture or a film", SAVE, self._save if has_steps else None),
        ]

    def commands(self) -> Commands:
        playback = self.stage.playback
        index, can_go_back = playback.index, playback.index > playback.timeline.first
        return {
            **super().commands(),
            **add_menu_commands(self.app, self.list_menu_items()),
            actions.SELECT: self._toggle,
            actions.CONFIRM: self.sequel.command if self.sequel else None,
            actions.LEFT: partial(self.seek, index - 1) if can_go_back else None,
            actions.RIGHT: None if playback.at_end else partial(self.seek, index + 1),
            actions.INCREASE: partial(playback.pace.choose, 1),
            actions.DECREASE: partial(playback.pace.choose, -1),
        }

    def _toggle(self) -> None:
        self.jobs.cancel("seek")
        self.stage.playback.toggle()

    def seek(self, index: float) -> None:
        self.jobs.cancel("seek")
        self.stage.playback.seek(index)

    def find_and_seek(self, find: Callable[[], int]) -> None:
        """Pause, run `find` in the background, and then go to the step number that it returns."""
        playback, start = self.stage.playback, self.stage.playback.index

        def go_there(index: int) -> None:
            # Do nothing if the user went to another step while `find` ran.
            if playback.index == start:
                playback.seek(index)

        playback.step(0)
        self.jobs.start("seek", find, go_there)

    def _ask_for_a_step(self) -> None:
        playback, timeline = self.stage.playback, self.stage.playback.timeline
        last = timeline.length if timeline.finished else MAX_STEP
        step = NumberField("step", playback.index, timeline.first, last)
        self.app.scenes.push(GoToDialog(self.app, step, self.seek))

    def _save(self) -> None:
        self.app.scenes.push(SaveDialog(self.app, self.stage))

    @property
    def moving(self) -> bool:
        stage = self.stage
        return super().moving or stage.moving or stage.playback.is_busy or not stage.is_up_to_date

    def advance(self, seconds: float) -> None:
        self.stage.playback.update(seconds, self.app.has_time)

    def update(self, seconds: float) -> None:
        self.advance(seconds)
        super().update(seconds)
        if self.stage.catch_up():
            self.on_step()
        self.stage.update(self.app.animation_seconds(seconds))
        at_end = self.stage.playback.at_end
        if at_end and not self._was_at_end:
            self.on_end()
        self._was_at_end = at_end

    def draw(self, canvas: Canvas) -> None:
        tone = "cyan" if self.stage.playback.at_end else ""
        sequel = [self.button(self.sequel.label, actions.CONFIRM, tone)] if self.sequel else []
        room = self.draw_header(canvas, *self.heading(), *sequel)
        bar, room = room._replace(h=room.h + 4).cut_bottom(BAR_HEIGHT, gap=14)
        self.stage.draw(canvas, self.form, room, self.card_buttons())
        buttons = [*self.bar_buttons(), self.button("More", actions.MENU)]
        draw_control_bar(canvas, self, bar, self.stage.playback, self.stage.ticks, buttons)
