"""The knight's tour: watch one being found, play it yourself, or race the two searches."""

from functools import partial

from game.engine.model.words import Remark, count
from game.engine.storage.shelf import Shelf
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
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
from game.knight.saves import MODE, ONWARD_COUNTS, RECORDS, TOURS, Mode
from game.knight.ui import export
from game.knight.ui.new import NewBoardDialog
from game.knight.ui.race import RaceScene
from game.knight.ui.view import KnightView
from game.player.ui.attempt_scene import SOLVE
from game.player.ui.cell_scene import CellScene
from game.player.ui.player import Subject
from game.player.ui.puzzle import HINT, NEW, Status
from solvers.cells import Cell, cell_name
from solvers.knight.tours import Quest

MODE_KEYS = {Action(mode.name, str(number)): mode for number, mode in enumerate(Mode, 1)}


class KnightScene(CellScene[KnightGame, KnightView]):
    title = "Knight’s Tour"
    help = "knight/knight"

    def __init__(self, app: App) -> None:
        shelf = Shelf(app.store, TOURS)
        game = shelf.open_latest(lambda: KnightGame(FIRST_QUEST, FIRST_START))
        super().__init__(app, shelf, game, lambda game: KnightView(game.quest, game.path))
        self.advice: Advice | None = None

    @property
    def mode(self) -> Mode:
        return self.app.settings[MODE]

    def begin_board(self, quest: Quest) -> None:
        """Carry on whichever tour of this board was last played, or begin in the corner."""
        self.begin(KnightGame(quest, (0, 0)), key_start=f"{board_name(quest)} ")

    def show_position(self) -> None:
        super().show_position()
        self.view.path.bar_hopeless_starts(self.game.at_start and self.mode is not Mode.PLAY)
        self.advice = None

    def home_cell(self) -> Cell:
        return self.game.position.square

    def commands(self) -> Commands:
        finished = self.game.finished
        return {
            **super().commands(),
            **{action: partial(self._set_mode, mode) for action, mode in MODE_KEYS.items()},
            NEW: self._choose_new,
            HINT: None if finished else self._hint,
            actions.COPY: self._copy if finished else None,
        }

    def _copy(self) -> None:
        self.app.copy(grid_text(self.game.quest, self.game.path), "Grid of move numbers")

    def _set_mode(self, mode: Mode) -> None:
        self.app.change_setting(MODE, mode)
        self.show_position()

    def choose(self, square: Cell) -> None:
        path = self.game.path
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
        """Each start has its own attempt. The view stays, and with it the zoom."""
        if square == self.game.start and not self.game.finished:
            return
        self.app.audio.play("place")
        self.game = self.shelf.open(KnightGame(self.game.quest, square))
        self.show_position()
        self.say_if_carried_on()

    def _choose_new(self) -> None:
        self.app.scenes.push(NewBoardDialog(self.app, self.game.quest, self.begin_board))

    def _hint(self) -> None:
        game, advice = self.game, self.advice
        if advice and advice.jump:
            self.play(JUMP, advice.jump)
        elif advice and advice.back_to:
            self.play(BACK, advice.back_to, sound="undo")
        else:
            self._set_mode(Mode.PLAY)
            self.seek_advice(advise(game.quest, game.path, game.known_tour), self._advised)

    def _advised(self, advice: Advice) -> None:
        self.advice = advice
        self.game.known_tour = advice.tour or self.game.known_tour
        self.app.audio.play("hint")

    def solve(self) -> None:
        if self.mode is Mode.RACE:
            self.app.scenes.push(
                RaceScene(self.app, KnightProblem(self.game.quest, self.game.path[0]))
            )
        else:
            super().solve()

    def subject(self) -> Subject[list[Cell]]:
        path = self.game.path
        problem = KnightProblem(
            self.game.quest, path[0], () if len(path) == 1 or self.game.finished else path
        )
        return Subject(
            self.title,
            problem,
            lambda p: KnightView(p.quest, p.begun),
            self.keep,
        )

    def record_result(self) -> None:
        name = board_name(self.game.quest)
        self.app.store.change(RECORDS, lambda records: records.enter_tour(name))

    def card(self) -> Card:
        game, path = self.game, self.game.path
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
        start = self.pointed_at() if len(path) == 1 and self.mode is not Mode.PLAY else None
        for square in filter(None, (start, path[0])):
            if remark := prompts.no_tour(game.quest, square):
                return Card("No tour", "undo", remark)
        if self.mode is Mode.PLAY:
            hint = self.button("Hint", HINT, "yellow")
            return Card("Your move", "cyan", prompts.next_jump(game), (hint,))
        return Card(self.mode, "cyan", prompts.RACE if self.mode is Mode.RACE else prompts.WATCH)

    def draw_panel(self, canvas: Canvas, room: Box) -> None:
        tabs, room = room.cut_top(44)
        self.form.show(
            canvas,
            Choice("mode", {mode: mode.value for mode in Mode}, self.mode, self._set_mode),
            tabs,
        )
        super().draw_panel(canvas, room)

    def status(self) -> Status:
        game = self.game
        toured = board_name(game.quest) in self.app.store.load(RECORDS).tours
        share = game.position.length / game.quest.squares
        return Status(game.progress, "toured before" if toured else "", share)

    def button_rows(self) -> list[list[Widget]]:
        rows = super().button_rows()
        if self.mode is Mode.PLAY:
            shown = self.app.settings[ONWARD_COUNTS]
            toggle = partial(self.app.change_setting, ONWARD_COUNTS, not shown)
            rows.append(
                [Button(f"{'Hide' if shown else 'Show'} onward counts", toggle, name="counts")]
            )
        return rows

    def main_button(self) -> Widget:
        return self.button("Start the race" if self.mode is Mode.RACE else "Solve", SOLVE, "cyan")

    def draw_marks(self, canvas: Canvas) -> None:
        view, advice = self.view, self.advice
        with canvas.clipped(view.camera.box):
            if advice:
                for square in advice.trouble:
                    view.mark(canvas, square, "undo", "" if square in self.game.path else "cross")
                if target := advice.jump or advice.back_to:
                    view.mark(canvas, target, "yellow")
            if self.mode is Mode.PLAY:
                for square, exits in self.game.onward().items():
                    view.mark_jump(
                        canvas, square, str(exits) if self.app.settings[ONWARD_COUNTS] else ""
                    )
        super().draw_marks(canvas)
