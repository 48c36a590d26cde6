"""Plain and Smart side by side, on one board and at the same number of steps a second."""

from functools import partial
from typing import NamedTuple

from game.engine.model.words import count
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import budget
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, LABEL, PADDING, TITLE
from game.knight.model.problem import KnightProblem
from game.knight.ui.view import KnightView
from game.playback.model.playback import Pace, Playback
from game.playback.ui.transport import (
    SPEED_WIDTH,
    TO_START,
    draw_speed,
    speed_commands,
    step_seconds,
)
from solvers.cells import Cell
from solvers.search import Strategy

SEARCH_SECONDS = 0.002  # of each frame, for each lane


class Lane(NamedTuple):
    strategy: Strategy
    playback: Playback[list[Cell] | None]
    view: KnightView


class RaceScene(Scene):
    help = "knight/race"

    def __init__(self, app: App, problem: KnightProblem) -> None:
        super().__init__(app)
        self.problem = problem
        self.pace = Pace()
        self._restart()

    def _restart(self) -> None:
        problem = self.problem
        self.playing = True
        self.lanes = [
            Lane(
                strategy,
                Playback(problem.recording(strategy), self.pace),
                KnightView(problem.spec),
            )
            for strategy in Strategy
        ]

    @property
    def _running(self) -> list[Lane]:
        return [lane for lane in self.lanes if not lane.playback.at_end]

    def commands(self) -> Commands:
        return {
            **super().commands(),
            **speed_commands(self.pace),
            actions.SELECT: partial(setattr, self, "playing", not self.playing)
            if self._running
            else self._restart,
            actions.RIGHT: self._step if self._running else None,
            TO_START: self._restart,
        }

    def _step(self) -> None:
        self.playing = False
        self._advance(1)

    def _advance(self, steps: int) -> None:
        """Neither lane gets ahead: both go only as far as the slower search has come."""
        lanes = self._running
        goal = lanes[0].playback.moment.index + steps if lanes else 0
        for lane in lanes:
            recording = lane.playback.recording
            recording.record(goal + 1, budget(SEARCH_SECONDS))  # one more, to see if it ends there
            if not recording.finished:
                goal = min(goal, recording.length)
        for lane in lanes:
            lane.playback.seek(goal)
            lane.view.show_search(lane.playback, step_seconds(self.pace, self.playing))

    @property
    def moving(self) -> bool:
        return (self.playing and bool(self._running)) or any(
            lane.view.moving for lane in self.lanes
        )

    def update(self, seconds: float) -> None:
        if self.playing and (steps := self.pace.steps_due(seconds)):
            self._advance(steps)
        for lane in self.lanes:
            lane.view.update(self.app.animation_seconds(seconds))

    def draw(self, canvas: Canvas) -> None:
        bar, room = self.draw_header(canvas, "The race", self.problem.summary()).cut_bottom(
            66, gap=14
        )
        wide = (
            self.problem.spec.cols / self.problem.spec.rows > 1.6 * room.w / room.h
            or room.h > room.w
        )
        for lane, box in zip(
            self.lanes, room.rows(2, gap=16) if wide else room.columns(2, gap=16), strict=True
        ):
            self._draw_lane(canvas, lane, box)
        canvas.panel(bar)
        buttons, rest = bar.inset(24, 12).cut_left(156, gap=22)
        icon = "pause" if self.playing and self._running else "play"
        transport = (
            self.icon_button("start", TO_START),
            self.icon_button(icon, actions.SELECT, "cyan"),
            self.icon_button("right", actions.RIGHT),
        )
        self.form.show_row(canvas, buttons, *transport)
        speed, rest = rest.cut_left(SPEED_WIDTH)
        draw_speed(canvas, self.form, speed, self.pace)
        canvas.text(self._standing(), rest.mid_right, LABEL, "ink", RIGHT, fit=rest.w)

    def _standing(self) -> str:
        done = sorted(
            (lane.playback.moment.index, lane.strategy.title())
            for lane in self.lanes
            if lane.playback.at_end
        )
        if len(done) < 2:
            return f"{done[0][1]} is first." if done else "Neither has finished."
        lead = done[1][0] - done[0][0]
        return f"{done[0][1]} wins by {count(lead, 'step')}." if lead else "A dead heat."

    def _draw_lane(self, canvas: Canvas, lane: Lane, box: Box) -> None:
        canvas.panel(box)
        moment = lane.playback.moment
        heading, room = box.inset(PADDING, 16).cut_top(34, gap=4)
        foot, room = room.cut_bottom(24, gap=10)
        canvas.text(lane.strategy.title(), heading.mid_left, TITLE)
        if lane.playback.at_end:
            found = lane.playback.recording.answer is not None
            canvas.text(
                "A full tour" if found else "No solution",
                heading.mid_right,
                LABEL,
                "place" if found else "undo",
                RIGHT,
            )
        else:
            canvas.text(f"depth {len(moment.standing):,}", heading.mid_right, BODY, "dim", RIGHT)
        lane.view.ground = "panel"
        lane.view.draw(canvas, room)
        canvas.text(
            f"{count(moment.index, 'step')} · {moment.placed:,} placed · {moment.undone:,} undone",
            foot.mid_left,
            BODY,
            fit=foot.w,
        )
