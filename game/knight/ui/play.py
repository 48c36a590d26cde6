"""The knight's tour: watch one being found, play it yourself, or race the two searches."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from game.engine.model.history import KEEP
from game.engine.model.words import Remark, count
from game.engine.storage.puzzles import KNIGHT
from game.engine.storage.records import RECORDS
from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, PRIMARY, Action, Commands, Event, Phase, Pointer
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button, Choice
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.knight.model import prompts
from game.knight.model.advice import Advice, advise
from game.knight.model.game import (
    BACK,
    FIRST_QUEST,
    FIRST_START,
    JUMP,
    KnightGame,
    board_name,
    grid_text,
)
from game.knight.model.problem import KnightProblem
from game.knight.ui import export
from game.knight.ui.new import NewBoardDialog
from game.knight.ui.race import RaceScene
from game.knight.ui.view import KnightView
from game.player.ui.player import Subject
from game.player.ui.puzzle import HINT, PuzzleScene, draw_progress
from solvers.cells import Cell, cell_name
from solvers.knight.tours import Quest


class Mode(StrEnum):
    WATCH = "Watch"
    PLAY = "Play"
    RACE = "Race"


MODE_KEYS = {Action(mode.name, str(number)): mode for number, mode in enumerate(Mode, 1)}


class KnightScene(PuzzleScene[KnightGame, KnightView]):
    title = "Knight’s Tour"
    help = "knight/knight"

    def __init__(self, app: App) -> None:
        self._quest: Quest | None = None
        super().__init__(app, KNIGHT)
        self.advice: Advice | None = None
        self.cursor: Cell | None = None

    @property
    def mode(self) -> Mode:
        return next((mode for mode in Mode if mode == self.app.settings.knight_mode), Mode.WATCH)

    @property
    def solve_label(self) -> str:
        return "Start the race" if self.mode is Mode.RACE else "Solve"

    def first_attempt(self) -> KnightGame:
        return KnightGame(FIRST_QUEST, FIRST_START)

    def make_view(self) -> KnightView:
        if self._quest == self.game.quest:  # another start on the same board keeps the zoom
            return self.view
        self._quest, self.cursor = self.game.quest, None
        return KnightView(self.game.quest, self.game.position)

    def show_position(self) -> None:
        path = self.game.position
        self.view.show(path)
        self.view.path.bar_hopeless_starts(len(path) == 1 and self.mode is not Mode.PLAY)
        self.view.reveal(path[-1], margin=3)
        self.advice = None

    def commands(self) -> Commands:
        game = self.game

        return {
            **super().commands(),
            **{action: partial(self._set_mode, mode) for action, mode in MODE_KEYS.items()},
            **{action: partial(self._step, *way) for action, way in ARROWS.items()},
            **dict.fromkeys(
                (actions.SELECT, actions.CONFIRM),
                partial(self._choose, self.cursor) if self.cursor else None,
            ),
            actions.COPY: self._copy if game.finished else None,
        }

    def handle(self, event: Event) -> bool:
        if super().handle(event):
            return True
        match event:
            case Pointer(Phase.DOWN, at, button) if button == PRIMARY and (
                square := self.view.cell_at(at)
            ):
                self.cursor = None
                self._choose(square)
                return True
        return False

    def _copy(self) -> None:
        self.app.copy(grid_text(self.game.quest, self.game.position), "Grid of move numbers")

    def _set_mode(self, mode: Mode) -> None:
        self.app.change_setting("knight_mode", mode.value)
        self.show_position()

    def _step(self, dx: int, dy: int) -> None:
        self.cursor = self.view.moved(self.cursor or self.game.position[-1], dx, dy)

    def _choose(self, square: Cell) -> None:
        path = self.game.position
        if self.mode is Mode.PLAY and square in self.game.onward():
            self.play(JUMP, square)
        elif self.mode is not Mode.PLAY or len(path) == 1:
            self._start_on(square)
        elif square in path:
            self.play(BACK, square, sound="undo")
        else:
            self.app.audio.play("wrong")
            self.app.notify(
                f"{cell_name(square)} is not a knight’s jump from {cell_name(path[-1])}."
            )

    def _start_on(self, square: Cell) -> None:
        """A new attempt. Trying one start after another does not push out the last real one."""
        if self.game.position != (square,):
            untouched = not self.game.changes and self.history.previous is not None
            self.app.audio.play("place")
            self.history.begin(KnightGame(self.game.quest, square), forget_current=untouched)
            self.refresh()

    def choose_new(self) -> None:
        self.app.scenes.push(NewBoardDialog(self.app, self.game.quest, self.begin))

    def hint(self) -> None:
        game, advice = self.game, self.advice
        if advice and advice.jump:
            self.play(JUMP, advice.jump)
        elif advice and advice.back_to:
            self.play(BACK, advice.back_to, sound="undo")
        else:
            self._set_mode(Mode.PLAY)
            self.seek_advice(advise(game.quest, game.position, game.known_tour), self._advised)

    def _advised(self, advice: Advice) -> None:
        self.advice = advice
        self.game.known_tour = advice.tour or self.game.known_tour
        self.app.audio.play("hint")

    def solve(self) -> None:
        if self.mode is Mode.RACE:
            self.app.scenes.push(
                RaceScene(self.app, KnightProblem(self.game.quest, self.game.position[0]))
            )
        else:
            super().solve()

    def subject(self) -> Subject[list[Cell]]:
        path = self.game.position
        problem = KnightProblem(
            self.game.quest, path[0], () if len(path) == 1 or self.game.finished else path
        )
        return Subject(
            self.title,
            problem,
            lambda p: KnightView(p.quest, p.begun),
            lambda tour: self.play(KEEP, *tour),
        )

    def record_result(self) -> None:
        name = board_name(self.game.quest)
        self.app.store.change(RECORDS, lambda records: records.enter_tour(name))

    def details(self) -> str:
        return KnightProblem(self.game.quest, self.game.position[0]).summary()

    def card(self) -> Card:
        game, path = self.game, self.game.position
        if game.finished:
            save = Button(
                "Save PNG",
                lambda: self.jobs.start("picture", export.save_picture(self.app, game)),
            )
            done = Remark("A full tour.", f"All {count(len(path), 'square')}, once each.")
            return Card("Finished", "place", done, (save, self.button("Copy", actions.COPY)))
        if "advice" in self.jobs:
            return Card("Hint", "yellow", Remark("Looking for a tour…"))
        if advice := self.advice:
            label = "Jump there" if advice.jump else "Go back"
            buttons = (self.button(label, HINT, "yellow"),) if advice.tour else ()
            return Card(
                "Hint",
                "undo" if advice.trouble or advice.back_to else "yellow",
                advice.remark,
                buttons,
            )
        start = self._pointed_at() if len(path) == 1 and self.mode is not Mode.PLAY else None
        for square in filter(None, (start, path[0])):
            if remark := prompts.no_tour(game.quest, square):
                return Card("No tour", "undo", remark)
        if self.mode is Mode.PLAY:
            hint = self.button("Hint", HINT, "yellow")
            return Card("Your move", "cyan", prompts.next_jump(game), (hint,))
        return Card(self.mode, "cyan", prompts.RACE if self.mode is Mode.RACE else prompts.WATCH)

    def _pointed_at(self) -> Cell | None:
        return self.cursor or self.view.cell_at(self.app.input.pointer)

    def draw_tabs(self, canvas: Canvas, room: Box) -> Box:
        tabs, room = room.cut_top(44)
        self.form.show(
            canvas,
            Choice("mode", {mode: mode.value for mode in Mode}, self.mode, self._set_mode),
            tabs,
        )
        return room

    def draw_status(self, canvas: Canvas, box: Box) -> None:
        quest, visited = self.game.quest, len(self.game.position)
        toured = "toured before" if board_name(quest) in self.app.store.load(RECORDS).tours else ""
        draw_progress(
            canvas,
            box,
            f"{visited:,} of {count(quest.squares, 'square')}",
            toured,
            visited / quest.squares,
        )

    def extra_buttons(self) -> list[Sequence[Widget]]:
        shown = self.app.settings.onward_counts
        toggle = partial(self.app.change_setting, "onward_counts", not shown)
        return (
            [(Button(f"{'Hide' if shown else 'Show'} onward counts", toggle, name="counts"),)]
            if self.mode is Mode.PLAY
            else []
        )

    def draw_marks(self, canvas: Canvas) -> None:
        view, advice = self.view, self.advice
        with canvas.clipped(view.camera.box):
            if advice:
                for square in advice.trouble:
                    view.mark(
                        canvas, square, "undo", "" if square in self.game.position else "cross"
                    )
                if target := advice.jump or advice.back_to:
                    view.mark(canvas, target, "yellow")
            if self.mode is Mode.PLAY:
                for square, exits in self.game.onward().items():
                    view.mark_jump(
                        canvas, square, str(exits) if self.app.settings.onward_counts else ""
                    )
        if pointed := self._pointed_at():
            view.draw_cursor(canvas, pointed)
