"""The race: two searches, "Plain" and "Fewest first", solve the same board at the same speed."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Self

from game.engine.model.marks import page
from game.engine.model.words import count
from game.engine.ui.actions import Action
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import PANEL_GAP
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card, draw_panel
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Pace, Playback
from game.playback.model.recording import Recording
from game.playback.model.search_playback import LONG_OPENING, SearchPlayback, fast_step_seconds
from game.playback.model.search_tree import SearchDiagram
from game.playback.ui.film_scene import FilmScene
from game.playback.ui.search_scene import Subject
from game.playback.ui.search_stage import READABLE_SECONDS
from game.playback.ui.search_tree import SearchTreeWidget
from game.playback.ui.stage import Stage
from solvers.search import Strategy

RACERS = Strategy.PLAIN, Strategy.FEWEST
CAPTION_HEIGHT = 158
RACE = Action("RACE", "3")


class SharedTimeline:
    """Lets several recorded searches play as one.

    Its length is that of the shortest unfinished recording. If all are finished, it is the longest.
    """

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


class RacePlayback(Playback):
    """Plays several searches together, so that all show the same step number.

    It waits only to explain the first choices of the "Fewest first" search. When one search ends,
    the speed rises.
    """

    def __init__(self, lanes: Sequence[SearchPlayback[Any]]) -> None:
        super().__init__(SharedTimeline([lane.recording for lane in lanes]), Pace())
        self.lanes = lanes

    def arrive(self, index: int) -> None:
        super().arrive(index)
        for lane in self.lanes:
            lane.seek(index)

    def update(self, seconds: float, has_time: Callable[[], bool]) -> None:
        ends = (lane.recording.length for lane in self.lanes if lane.recording.finished)
        self.hurries_from = min(ends, default=math.inf)
        super().update(seconds, has_time)
        for lane in self.lanes:
            # Record later steps now, so that the search tree can show them.
            lane.update(0, has_time)

    @property
    def is_busy(self) -> bool:
        return super().is_busy or any(lane.is_busy for lane in self.lanes)

    def step_seconds(self) -> float:
        return fast_step_seconds(self.index)

    def page_seconds(self) -> Sequence[float]:
        choice = max(lane.choice_seconds() for lane in self.lanes) or self.step_seconds()
        return [choice] if self.index else [LONG_OPENING, choice]


class Lane:
    """One search in the race, with its board, its tree and a caption."""

    def __init__(
        self, subject: Subject[Any], playback: SearchPlayback[Any], race: Playback
    ) -> None:
        self.playback, self.strategy = playback, playback.recording.strategy
        self.view, self._race = subject.make_view(subject.problem), race
        self.view.labelled = False
        self._index = 0  # the number of the step that `self.view` shows
        self.tree = SearchTreeWidget(playback, self.view, race.seek, f"{self.strategy} tree")

    def show(self, seconds: float) -> None:
        self.view.show_search(self.playback, seconds)
        self._index = self.playback.index

    def make_caption(self) -> Card:
        playback, race = self.playback, self._race
        method = playback.problem.methods[self.strategy]
        is_up_to_date = self._index == playback.index and not self.view.behind
        if is_up_to_date and playback.at_end:
            answer, moves = playback.recording.answer, count(playback.moment.placed, "move")
            title = f"{playback.problem.describe_result(answer).title} It tried {moves}."
            return Card("Finished", "red" if answer is None else "green", page(title, method))
        is_opening = race.running and not (race.index or race.page)
        can_be_read = is_up_to_date and race.seconds_shown >= READABLE_SECONDS and not is_opening
        if can_be_read and playback.problem.is_choice(playback.situation):
            return Card("Choosing", "yellow", playback.explain_step()[-1])
        if playback.moment.undone and (trouble := playback.explain_unnoticed_trouble()):
            return Card("Why it is slow", "red", trouble)
        return Card("How it chooses", "cyan", page("", method))

    def draw(self, canvas: Canvas, form: Form, box: Box) -> None:
        words, top = box.cut_bottom(min(CAPTION_HEIGHT, box.h * 0.3), PANEL_GAP)
        room = draw_panel(canvas, top, self.strategy.label, self.playback.moment.tally, tone="ink")
        board, tree = room.cut_left(room.w * 0.57)
        self.view.marks = self.make_caption().page.marks
        self.view.draw(canvas, board)
        self.tree.show_search(canvas, form, tree)
        # Make the caption again. It must change if the board could not be fully painted in time.
        self.make_caption().draw(canvas, form, words)


class RaceStage(Stage):
    """The picture of the race, with one area (`Lane`) for each search."""

    playback: RacePlayback

    def __init__(self, subject: Subject[Any], recordings: Sequence[Recording[Any]]) -> None:
        self.subject, self.title = subject, subject.problem.summary()
        playbacks = [SearchPlayback(subject.problem, each, Pace()) for each in recordings]
        for each in playbacks:
            each.seek(0)  # pause each search, because RacePlayback moves them
        self.playback = RacePlayback(playbacks)
        self.lanes = [Lane(subject, each, self.playback) for each in playbacks]

    def make_twin(self) -> Self:
        return type(self)(self.subject, [lane.playback.recording for lane in self.lanes])

    def show(self, seconds: float) -> None:
        for lane in () if self.is_tree_alone else self.lanes:
            lane.show(seconds)

    @property
    def moving(self) -> bool:
        boards_move = any(lane.view.moving for lane in self.lanes) and not self.is_tree_alone
        return boards_move or any(lane.tree.moving for lane in self.lanes)

    @property
    def behind(self) -> bool:
        return any(lane.view.behind for lane in self.lanes) and not self.is_tree_alone

    def update(self, seconds: float) -> None:
        for lane in self.lanes:
            lane.view.update(seconds)

    def describe_result(self) -> str:
        """Return a sentence that says which search has finished or won."""
        ended = (lane for lane in self.lanes if lane.playback.at_end)
        done = sorted((lane.playback.moment.placed, lane.strategy.label) for lane in ended)
        if len(done) < 2:
            return f"{done[0][1]} has finished." if done else "Neither has finished."
        lead = done[1][0] - done[0][0]
        return f"{done[0][1]} wins by {count(lead, 'move')}." if lead else "It is a tie."

    def draw(self, canvas: Canvas, form: Form, room: Box, buttons: tuple[Widget, ...] = ()) -> None:
        boxes = room.rows(2, PANEL_GAP) if room.h > room.w else room.columns(2, PANEL_GAP)
        for lane, box in zip(self.lanes, boxes, strict=True):
            lane.draw(canvas, form, box)

    def draw_tree(self, canvas: Canvas, form: Form, room: Box) -> None:
        for lane, box in zip(self.lanes, room.columns(2, PANEL_GAP), strict=True):
            tally = lane.playback.moment.tally
            lane.tree.show_search(canvas, form, draw_panel(canvas, box, lane.strategy.label, tally))

    def tree_size(self) -> Point:
        playbacks = (lane.playback for lane in self.lanes)
        sizes = [SearchDiagram(each.problem, each.recording).size_with_labels for each in playbacks]
        return 2 * max(width for width, _ in sizes), max(height for _, height in sizes)


class RaceScene(FilmScene[RaceStage]):
    """The screen that shows the race."""

    help = "playback/race"
    title = "The race"

    def __init__(self, app: App, subject: Subject[Any]) -> None:
        super().__init__(app)
        self.stage = RaceStage(subject, [subject.problem.recording(each) for each in RACERS])

    def heading(self) -> tuple[str, str]:
        return self.title, f"{self.stage.title} · {self.stage.describe_result()}"

    def bar_buttons(self) -> list[Button]:
        return []
