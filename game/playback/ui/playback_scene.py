"""The film screen: a board, its code and its calls, over a tree of steps that can be rewound.

It plays our own searches and a student's alike. A subclass says what is played, and in what words.
"""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

from game.engine.model.words import Remark
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Away, Commands, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.layout import places_in
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.fields import NumberField
from game.playback.model import seeking
from game.playback.model.playback import Pace, Playback
from game.playback.model.recording import Moment, Recording
from game.playback.ui.control_bar import (
    CODE,
    CONTROL_BAR_HEIGHT,
    FULL_WINDOW,
    GO_TO,
    NEXT_UNDO,
    SAVE,
    STEP_OUT,
    draw_control_bar,
)
from game.playback.ui.dialogs import GoToDialog, SaveDialog
from game.playback.ui.film import FilmSource
from game.playback.ui.full_window import FOLLOW, FullWindow
from game.playback.ui.panes import draw_code, draw_stack
from game.playback.ui.timeline import Timeline
from game.playback.ui.transport import (
    TO_END,
    TO_START,
    speed_commands,
    step_seconds,
)
from game.playback.ui.view import View
from game.playback.ui.view_scene import ViewScene

FARTHEST_STEP = 10**9


class PlaybackScene(ViewScene[View]):
    def __init__(self, app: App, view: View) -> None:
        super().__init__(app, view)
        self.pace = Pace()
        self.shows_code = False
        self.full_window: FullWindow | None = None

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """The title, and the details beside it."""

    @abstractmethod
    def new_view(self) -> View: ...

    @abstractmethod
    def caption(self, playback: Playback[Any]) -> Remark:
        """What has just happened, at that playback's moment."""

    @abstractmethod
    def card(self) -> Card: ...

    @abstractmethod
    def draw_tools(self, canvas: Canvas, side: Box) -> Box:
        """Draw the screen's own controls at the top of the side, and return what is left."""

    @abstractmethod
    def draw_log(self, canvas: Canvas, box: Box) -> None:
        """What fills the side while the code is hidden."""

    def play(self, recording: Recording[Any]) -> None:
        self.jobs.cancel("seek")
        if self.pace.automatic:
            self.pace = Pace()
        self.playback = Playback(recording, self.pace)
        self.shown = self.playback  # or the preview, while the mouse is on a bar
        self._preview = Playback(recording, self.pace)
        self.timeline = Timeline(self.playback)
        self.view = self.new_view()
        self._drawn: tuple[int, bool, bool] | None = None
        self._ended = False

    def commands(self) -> Commands:
        playback = self.playback
        back = playback.moment.index > playback.recording.first
        onward, any_steps = not playback.at_end, playback.recording.length > 0
        return {
            **super().commands(),
            **speed_commands(self.pace),
            actions.SELECT: partial(self._steer, playback.toggle),
            actions.LEFT: partial(self._steer, playback.step, -1) if back else None,
            TO_START: partial(self._steer, playback.seek, 0) if back else None,
            actions.RIGHT: partial(self._steer, playback.step, 1) if onward else None,
            TO_END: partial(self._steer, playback.seek, math.inf) if onward else None,
            NEXT_UNDO: partial(self._look_for, seeking.next_undo) if onward else None,
            STEP_OUT: partial(self._look_for, seeking.step_out) if onward and back else None,
            GO_TO: self._ask_for_a_step if any_steps else None,
            SAVE: self._save if any_steps else None,
            CODE: partial(setattr, self, "shows_code", not self.shows_code),
            FULL_WINDOW: self._toggle_full_window,
            FOLLOW: self._toggle_following if self.full_window and self.view.can_follow else None,
            actions.BACK: self._toggle_full_window if self.full_window else self.close,
        }

    def _toggle_full_window(self) -> None:
        self.full_window = None if self.full_window else FullWindow()
        self.timeline.pointed = None
        self.view.camera.fit()

    def _toggle_following(self) -> None:
        self.view.following = not self.view.following

    def handle(self, event: Event) -> bool:
        if self.full_window and not isinstance(event, Away):
            self.full_window.wake()
        return super().handle(event)

    def _steer(self, move: Callable[..., None], *how_far: float) -> None:
        self.jobs.cancel("seek")
        move(*how_far)

    def _look_for(self, find: Callable[[Recording[Any], Moment], int]) -> None:
        playback = self.playback
        playback.step(0)
        self.jobs.start("seek", partial(find, playback.recording, playback.moment), playback.seek)

    def _ask_for_a_step(self) -> None:
        playback, recording = self.playback, self.playback.recording
        last = recording.length if recording.finished else FARTHEST_STEP
        step = NumberField("step", playback.moment.index, recording.first, last)
        self.app.scenes.push(GoToDialog(self.app, step, partial(self._steer, playback.seek)))

    def _save(self) -> None:
        playback = self.playback
        source = FilmSource(self.heading()[0], playback.recording, self.new_view(), self.caption)
        self.app.scenes.push(SaveDialog(self.app, source, playback.moment.index))

    @property
    def moving(self) -> bool:
        fading = self.full_window is not None and self.full_window.moving
        preview_due = self._wanted_preview != self._previewed
        return super().moving or fading or self.playback.busy or preview_due

    @property
    def _wanted_preview(self) -> int | None:
        pointed = self.timeline.pointed
        if pointed and not self.playback.playing and pointed.start != self.playback.moment.index:
            return max(pointed.start, self.playback.recording.first)
        return None

    @property
    def _previewed(self) -> int | None:
        return self._preview.moment.index if self.shown is self._preview else None

    def advance(self, seconds: float) -> None:
        self.playback.update(seconds, self.app.has_time)

    def update(self, seconds: float) -> None:
        self.view.fills_window = self.full_window is not None
        if self.full_window:
            self.full_window.update(seconds, self.playback, calm=self.app.settings[REDUCED_MOTION])
        self.timeline.jobs.work(self.app.has_time)
        self.advance(seconds)
        super().update(seconds)
        self.shown = self.playback
        if (index := self._wanted_preview) is not None:
            self._preview.moment = self._preview.recording.moment_at(index)
            self.shown = self._preview
        self._show_moment()
        if self.playback.at_end and not self._ended:
            self.on_end()
        self._ended = self.playback.at_end

    def on_end(self) -> None:
        """The film has just reached its end."""

    def _show_moment(self) -> None:
        shown = self.shown
        now = shown.moment.index, shown.at_end, self.view.show_heat
        if now == self._drawn:
            return
        single = self._drawn is not None and abs(now[0] - self._drawn[0]) == 1
        self._drawn = now
        self.view.show_search(shown, step_seconds(self.pace, shown.playing) if single else 0)
        self.app.redraw()
        step, speed = shown.step_shown, self.pace.speed if shown.playing else 0
        is_heard = single and shown is self.playback
        if step and is_heard and (sound := self.view.sound_of(step, speed)):
            self.app.audio.play(*sound)

    def draw(self, canvas: Canvas) -> None:
        self.view.fills_window = self.full_window is not None
        if self.full_window:
            self.full_window.draw(canvas, self, self.view, self.playback, self.caption(self.shown))
            return
        bar, room = self.draw_header(canvas, *self.heading()).cut_bottom(CONTROL_BAR_HEIGHT)
        if self.shows_code:
            if room.h > room.w:
                left, side = room.cut_top(room.h * 0.52, gap=16)
            else:
                left, side = room.cut_left(room.w * self.view.share_beside_code - 16, gap=16)
            card = self.card()
            words, board = left.cut_bottom(max(132, card.height(canvas, left.w)))
            card.draw(canvas, self.form, words, least_height=words.h)
            side = self.draw_tools(canvas, side)
            calls, code = side.cut_bottom(side.h * 0.37)
            self.draw_code(canvas, code)
            self.draw_calls(canvas, calls)
        else:
            board, side, log = places_in(room, 300)
            side = self.card().draw(canvas, self.form, self.draw_tools(canvas, side), 166)
            self.draw_log(canvas, log or side)
        self.view.draw(canvas, board)
        self.draw_camera_buttons(canvas)
        draw_control_bar(canvas, self, bar, self.timeline, shows_code=self.shows_code)

    def draw_code(self, canvas: Canvas, box: Box) -> None:
        moment, recording = self.shown.moment, self.shown.recording
        tone = "place" if all(step.placing for step in self.shown.recent(1)) else "undo"
        line = moment.line
        if moment.call is None and recording.length > moment.index:  # show what is about to run
            moment, line = recording.moment_at(moment.index + 1), 0
        draw_code(canvas, box, moment.call.began.function if moment.call else None, line, tone)

    def draw_calls(self, canvas: Canvas, box: Box) -> None:
        draw_stack(canvas, box, self.shown.moment)
