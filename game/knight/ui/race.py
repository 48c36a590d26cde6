"""Plain and Smart side by side, on one board and at the same number of steps a second."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from game.engine.model.words import count
from game.engine.ui.actions import Action
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, PANEL_GAP
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import draw_panel
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.knight.model.problem import KnightProblem
from game.knight.ui.view import KnightView
from game.playback.model.playback import Pace, Playback
from game.playback.model.recording import Recording
from game.playback.model.search_playback import SearchPlayback, brisk_seconds
from game.playback.ui.film_scene import FilmScene
from game.playback.ui.stage import Stage
from solvers.search import Strategy

RACE = Action("RACE", "3")


class Together:
    """Several recordings as one timeline, which goes only as far as the slowest has come."""

    def __init__(self, recordings: Sequence[Recording[Any]]) -> None:
        self.recordings = recordings

    @property
    def first(self) -> int:
        return max(each.first for each in self.recordings)

    @property
    def length(self) -> int:
        unfinished = (each.length for each in self.recordings if not each.finished)
        return min(unfinished, default=max(each.length for each in self.recordings))

    @property
    def finished(self) -> bool:
        return all(each.finished for each in self.recordings)

    def record(self, length: float, has_time: Callable[[], bool]) -> None:
        for recording in sorted(self.recordings, key=lambda each: each.length):
            recording.record(length, has_time)


class EvenPlayback(Playback):
    def step_seconds(self) -> float:
        return brisk_seconds(self.index)

    def page_seconds(self) -> Sequence[float]:
        return [self.step_seconds()]


class RaceStage(Stage):
    def __init__(self, problem: KnightProblem, recordings: Sequence[Recording[Any]]) -> None:
        self.problem, self.title = problem, problem.summary()
        self.playback = EvenPlayback(Together(recordings), Pace())
        self.lanes = [
            (SearchPlayback(problem, each, Pace()), KnightView(problem.spec)) for each in recordings
        ]

    def twin(self) -> Self:
        return type(self)(self.problem, [lane.recording for lane, _ in self.lanes])

    def show(self, seconds: float) -> None:
        for lane, view in self.lanes:
            lane.seek(self.playback.index)
            view.show_search(lane, seconds)

    @property
    def moving(self) -> bool:
        return any(view.moving for _, view in self.lanes)

    def update(self, seconds: float) -> None:
        for _, view in self.lanes:
            view.update(seconds)

    def standing(self) -> str:
        named = zip(Strategy, self.lanes, strict=True)
        done = sorted((lane.index, name.title()) for name, (lane, _) in named if lane.at_end)
        if len(done) < 2:
            return f"{done[0][1]} is first." if done else "Neither has finished."
        lead = done[1][0] - done[0][0]
        return f"{done[0][1]} wins by {count(lead, 'step')}." if lead else "A dead heat."

    def draw(self, canvas: Canvas, form: Form, room: Box, buttons: tuple[Widget, ...] = ()) -> None:
        spec = self.problem.spec
        is_wide = spec.cols / spec.rows > 1.6 * room.w / room.h or room.h > room.w
        boxes = room.rows(2, PANEL_GAP) if is_wide else room.columns(2, PANEL_GAP)
        for strategy, (lane, view), box in zip(Strategy, self.lanes, boxes, strict=True):
            kicker, tone = str(strategy), "cyan"
            if lane.at_end:
                found = lane.recording.answer is not None
                kicker, tone = (
                    (f"{strategy} · a full tour", "green")
                    if found
                    else (f"{strategy} · no tour", "red")
                )
            foot, board = draw_panel(canvas, box, kicker, tone=tone).cut_bottom(24, gap=10)
            view.draw(canvas, board)
            tally = f"{lane.moment.placed:,} tried · {lane.moment.undone:,} taken back"
            canvas.text(tally, foot.mid_left, BODY, "dim", fit=foot.w)


class RaceScene(FilmScene[RaceStage]):
    help = "knight/race"

    def __init__(self, app: App, problem: KnightProblem) -> None:
        super().__init__(app)
        self.stage = RaceStage(problem, [problem.recording(strategy) for strategy in Strategy])

    def heading(self) -> tuple[str, str]:
        return "The race", f"{self.stage.title} · {self.stage.standing()}"

    def bar_buttons(self) -> list[Button]:
        return []
