"""The knight's tour: watch one being found, play it yourself, or race the two searches."""

from functools import partial

from game.engine.model.words import Remark, clock, count
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuDialog, MenuItem
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button, Choice
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.knight.content import all_levels
from game.knight.model import prompts
from game.knight.model.advice import KnightAdvice, advise
from game.knight.model.game import (
    BACK,
    FIRST_SPEC,
    FIRST_START,
    JUMP,
    KnightGame,
    board_name,
    grid_text,
)
from game.knight.model.problem import KnightProblem
from game.knight.saves import MODE, ONWARD_COUNTS, RECORDS, STARS, TOURS, Mode
from game.knight.ui import export
from game.knight.ui.endless import EndlessScene
from game.knight.ui.levels import KnightLevels
from game.knight.ui.marks import mark_advice, mark_jumps, mark_proof
from game.knight.ui.new import NewBoardDialog
from game.knight.ui.race import RaceScene
from game.knight.ui.view import KnightView
from game.playback.ui.search_scene import Subject
from game.puzzle.shelf import Shelf
from game.puzzle.ui.attempt_scene import OPEN_SHELF, REDO, RESTART, SOLVE, UNDO
from game.puzzle.ui.cell_scene import CellScene
from game.puzzle.ui.levels_dialog import PATH
from game.puzzle.ui.puzzle_scene import HINT, NEW, Status
from game.puzzle.ui.stopwatch import Stopwatch
from solvers.cells import Cell
from solvers.knight.rules import TourSpec

MODE_KEYS = {Action(mode.name, str(number)): mode for number, mode in enumerate(Mode, 1)}


ENDLESS = Action("ENDLESS", "e")
COUNTS = Action("COUNTS", "c")
RARE = (
    MenuItem("The shelf", OPEN_SHELF),
    MenuItem("Restart", RESTART),
    MenuItem("Undo", UNDO),
    MenuItem("Onward counts", COUNTS),
)


class KnightScene(CellScene[KnightGame, KnightView]):
    title = "Knight’s Tour"
    help = "knight/knight"

    def __init__(self, app: App) -> None:
        shelf = Shelf(app.store, TOURS)
        game = shelf.open_latest(lambda: KnightGame(FIRST_SPEC, FIRST_START))
        super().__init__(app, shelf, game, lambda game: KnightView(game.spec, game.path))
        self.advice: KnightAdvice | None = None
        self.puzzles = KnightLevels(self, all_levels(), STARS)
        self._stopwatch = Stopwatch(app, shelf)
        self._first_tour = ""  # the board that has just been toured for the first time

    @property
    def mode(self) -> Mode:
        return Mode.PLAY if self.game.spec.givens else self.app.settings[MODE]

    def begin_board(self, spec: TourSpec, start: Cell | None = None) -> None:
        """Carry on whichever tour of this board was last played, or else begin one."""
        self.begin(KnightGame(spec, start), key_start=f"{board_name(spec)} ")

    def show_position(self) -> None:
        super().show_position()
        self.advice = None

    def handle(self, event: Event) -> bool:
        self._stopwatch.wake()
        return super().handle(event)

    @property
    def moving(self) -> bool:
        return super().moving or self.puzzles.moving

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.puzzles.update(seconds)
        if self.game.spec.givens:
            self._stopwatch.run(self.game, seconds)

    def details(self) -> str:
        if level := self.puzzles.level:
            return f"{level.chapter} · {level.name} · {clock(self.game.seconds)}"
        return super().details()

    def home_cell(self) -> Cell:
        return self.game.position.square

    def commands(self) -> Commands:
        app, finished = self.app, self.game.finished
        commands: Commands = {
            **super().commands(),
            **{action: partial(self._set_mode, mode) for action, mode in MODE_KEYS.items()},
            NEW: self._choose_new,
            HINT: None if finished else self._hint,
            PATH: self.puzzles.choose,
            ENDLESS: lambda: app.scenes.push(EndlessScene(app)),
            COUNTS: lambda: app.change_setting(ONWARD_COUNTS, not app.settings[ONWARD_COUNTS]),
            actions.PAUSE: lambda: app.scenes.push(MenuDialog(app, self, RARE)),
            actions.COPY: self._copy if finished else None,
        }
        if finished and self.puzzles.level:
            commands[actions.CONFIRM] = self.puzzles.go_on
        return commands

    def _copy(self) -> None:
        self.app.copy(grid_text(self.game.spec, self.game.path), "Grid of move numbers")

    def _set_mode(self, mode: Mode) -> None:
        self.app.change_setting(MODE, mode)
        self.show_position()

    def choose(self, square: Cell) -> None:
        path = self.game.path
        spec = self.game.spec
        if square in spec.holes:
            return
        if self.mode is Mode.PLAY and square in self.game.onward():
            self.play(JUMP, square)
        elif not spec.givens and (self.mode is not Mode.PLAY or len(path) == 1):
            self._start_on(square)
        elif square in path:
            self.play(BACK, square, sound="undo")
        else:
            self.app.audio.play("wrong")
            self.app.notify(prompts.why_not(self.game, square))

    def _start_on(self, square: Cell) -> None:
        """Each start has its own attempt. The view stays, and with it the zoom."""
        if square == self.game.start and not self.game.finished:
            return
        self.app.audio.play("place")
        self.game = self.shelf.open(KnightGame(self.game.spec, square))
        self.show_position()
        self.say_if_carried_on()

    def _choose_new(self) -> None:
        self.app.scenes.push(NewBoardDialog(self.app, self.game.spec, self.begin_board))

    def _hint(self) -> None:
        game, advice = self.game, self.advice
        if advice and advice.jump:
            self.play(JUMP, advice.jump)
        elif advice and advice.back_to:
            self.play(BACK, advice.back_to, sound="undo")
        else:
            self._set_mode(Mode.PLAY)
            self.seek_advice(partial(advise, game.spec, game.path, game.known_tour), self._advised)

    def _advised(self, advice: KnightAdvice) -> None:
        self.advice = advice
        self.count_help()
        self.game.known_tour = advice.tour or self.game.known_tour
        self.app.audio.play("hint")

    def solve(self) -> None:
        if self.mode is Mode.RACE:
            self.app.scenes.push(
                RaceScene(self.app, KnightProblem(self.game.spec, self.game.path[0]))
            )
        else:
            super().solve()

    def subject(self) -> Subject[list[Cell]]:
        path = self.game.path
        begun = () if len(path) == 1 or self.game.finished else path
        problem = KnightProblem(self.game.spec, path[0], begun)
        return Subject(self.title, problem, lambda p: KnightView(p.spec, p.begun), self.keep)

    def record_result(self) -> None:
        name = board_name(self.game.spec)
        if name not in self.app.store.load(RECORDS).tours:
            self._first_tour = name
        self.app.store.change(RECORDS, lambda records: records.enter_tour(name))
        self.puzzles.record_win()

    def card(self) -> Card:
        game, path = self.game, self.game.path
        if game.finished and not game.was_kept and self.puzzles.level:
            return self.puzzles.card()
        if game.finished:
            save = Button(
                "Save PNG",
                lambda: self.jobs.start("picture", partial(export.save_picture, self.app, game)),
            )
            done = Remark("A full tour.", f"All {count(len(path), 'square')}, once each.")
            return Card("Finished", "place", done, (save, self.button("Copy", actions.COPY)))
        if "advice" in self.jobs:
            return Card("Hint", "yellow", Remark("Looking for a tour…"))
        if advice := self.advice:
            label = "Jump there" if advice.jump else "Go back"
            buttons = (self.button(label, HINT, "yellow"),) if advice.tour else ()
            return Card("Hint", "yellow" if advice.jump else "undo", advice.remark, buttons)
        if remark := prompts.no_tour(game.spec, path[0]):
            return Card("No tour", "undo", remark)
        if self.mode is Mode.PLAY:
            hint = self.button("Hint", HINT, "yellow")
            return Card("Your move", "cyan", prompts.next_jump(game), (hint,))
        if self.mode is Mode.RACE:
            return Card(
                "Race", "cyan", prompts.RACE, (self.button("Start the race", SOLVE, "cyan"),)
            )
        return Card("Watch", "cyan", prompts.WATCH, (self.button("Solve", SOLVE, "cyan"),))

    def draw_panel(self, canvas: Canvas, room: Box) -> None:
        if not self.game.spec.givens:
            tabs, room = room.cut_top(44)
            labels = {mode: mode.value for mode in Mode}
            self.form.show(canvas, Choice("mode", labels, self.mode, self._set_mode), tabs)
        super().draw_panel(canvas, room)

    def status(self) -> Status | None:
        game, name = self.game, board_name(self.game.spec)
        if self.mode is not Mode.PLAY and game.at_start:
            return None
        aside = "toured before" if name in self.app.store.load(RECORDS).tours else ""
        if game.finished and name == self._first_tour:
            aside = "your first tour here"
        return Status(game.progress, aside, game.position.length / game.spec.squares)

    def button_rows(self) -> list[list[Widget]]:
        rows: list[list[Widget]] = [
            [self.button("New board", NEW), self.button("Puzzles", PATH)],
            [self.button("Endless", ENDLESS), self.button("More…", actions.PAUSE)],
        ]
        if self.mode is Mode.PLAY:
            undo, redo = self.button("Undo", UNDO), self.button("Redo", REDO)
            rows.insert(0, [undo, redo, self.button("Solve", SOLVE)])
        return rows

    def main_button(self) -> None:
        """The card has it."""

    def draw_marks(self, canvas: Canvas) -> None:
        view, game = self.view, self.game
        with canvas.clipped(view.camera.box):
            mark_proof(canvas, view, game.start)
            if self.mode is Mode.PLAY:
                mark_jumps(canvas, view, game, counted=self.app.settings[ONWARD_COUNTS])
            if self.advice:
                mark_advice(canvas, view, game, self.advice)
        super().draw_marks(canvas)
