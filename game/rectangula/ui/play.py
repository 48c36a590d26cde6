"""Playing Rectangula."""

from collections.abc import Sequence
from functools import partial

from game.engine.model.attempt import KEEP
from game.engine.model.words import Remark, clock, count, sentence
from game.engine.storage.shelf import Shelf
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Dropped, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.player.ui.player import Subject
from game.player.ui.puzzle import HINT, NEW, PuzzleScene, Status
from game.rectangula.content import starter_boards
from game.rectangula.model import advice
from game.rectangula.model.game import DRAW, ERASE, RectangulaGame
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.saves import PUZZLES, RECORDS, Known, known_of, remember, remember_shelf
from game.rectangula.ui import exchange
from game.rectangula.ui.editor import EMPTY, EditorScene, Solver
from game.rectangula.ui.lesson import EARLIER, LATER, Lesson
from game.rectangula.ui.new import NewPuzzleDialog
from game.rectangula.ui.pen import Pen
from game.rectangula.ui.view import RectangulaView
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, rect_name
from solvers.rectangula.reasoning import grade_of

CHECK = Action("CHECK", "c")
EDIT = Action("EDIT", "e")

AWAY_SECONDS = 120  # without any input
SAVE_CLOCK_SECONDS = 5


class RectangulaScene(PuzzleScene[RectangulaGame, RectangulaView]):
    title = "Rectangula"
    help = "rectangula/rectangula"

    def __init__(self, app: App, solver: Solver | None = None) -> None:
        self.solver = solver
        shelf = Shelf(app.store, PUZZLES)
        remember_shelf(app.store, shelf.slots().values())
        game = shelf.open_latest(_first_puzzle)
        super().__init__(app, shelf, game, lambda game: RectangulaView(game.board, game.position))
        self.lesson: Lesson | None = None
        self._said: Card | None = None  # the answer to Check, or to a hint that has none
        self._in_the_way: Sequence[Rect] = ()
        self._idle = 0.0
        self._set_up()

    def _set_up(self) -> None:
        """For each attempt that is opened."""
        game = self.game
        self.view.underlay = self._draw_advice
        self.pen = Pen(self.view, self._draw, self._erase_at)
        self._timed = False  # the player has just finished, with a time that counts
        self._recall()
        if game.grade is None:
            self.jobs.start("grade", grade_of(game.board), partial(setattr, game, "grade"))

    def _recall(self) -> None:
        """Help with this board counts, whichever attempt or screen it was given in."""
        if not self.game.finished:
            self.game.hints = max(self.game.hints, known_of(self.app.store, self.game.key).hints)

    def switch_to(self, attempt: RectangulaGame) -> None:
        super().switch_to(attempt)
        self._set_up()

    def on_top(self) -> None:
        super().on_top()
        self._recall()

    def show_position(self) -> None:
        super().show_position()
        self.lesson, self._said, self._in_the_way = None, None, ()
        if self.game.finished:
            remember(self.app.store, self.game.key, Known(self.game.hints, answer_seen=True))
        else:
            self._timed = False

    def open_board(self, board: Board | None) -> None:
        if board:
            self.begin(RectangulaGame(board))

    def _count_help(self) -> None:
        self.game.hints += 1
        remember(self.app.store, self.game.key, Known(self.game.hints))
        self.shelf.touch(self.game)

    def commands(self) -> Commands:
        board, lesson = self.game.board, self.lesson
        return {
            **super().commands(),
            NEW: self._choose_new,
            HINT: None if self.game.finished else self._hint,
            CHECK: None if self.game.finished else self._check,
            EDIT: self._edit,
            actions.COPY: partial(exchange.copy, self.app, board),
            actions.PASTE: partial(exchange.receive, self.app, self.open_board),
            EARLIER: partial(lesson.turn, -1) if lesson and lesson.can_turn(-1) else None,
            LATER: partial(lesson.turn, 1) if lesson and lesson.can_turn(1) else None,
        }

    def handle(self, event: Event) -> bool:
        self._idle = 0
        if isinstance(event, Dropped):
            exchange.receive(self.app, self.open_board, event)
            return True
        if self.pen.anchor and self.pen.handle(event):  # a drag comes before the screen
            return True
        return super().handle(event) or self.pen.handle(event)

    def _edit(self) -> None:
        def come_back_to(board: Board) -> None:
            self.app.scenes.pop()
            self.open_board(board)

        self.app.scenes.push(EditorScene(self.app, self.game.board, come_back_to, self.solver))

    def _draw(self, rect: Rect) -> None:
        self.play(DRAW, rect)
        if rect in self.game.broken:
            self.app.audio.play("wrong")

    def _erase_at(self, cell: Cell) -> bool:
        if rect := self.game.rect_at(cell):
            self.play(ERASE, rect, sound="undo")
        return rect is not None

    def _choose_new(self) -> None:
        self.app.scenes.push(NewPuzzleDialog(self.app, self.game, self.begin))

    def _hint(self) -> None:
        lesson = self.lesson
        if lesson is None:
            self.seek_advice(advice.advise(self.game.board, self.game.position), self._advised)
        elif not lesson.explained:
            lesson.explained = True
        elif lesson.advice.draw:
            self.play(DRAW, lesson.advice.draw)
        else:
            self.play(ERASE, *lesson.advice.erase, sound="undo")

    def _advised(self, found: advice.Advice | None) -> None:
        self._said, self._in_the_way = None, ()
        if found is None:
            self._said = Card("Hint", "undo", advice.NO_SOLUTION)
            return
        self.lesson = Lesson(self, found)
        self._count_help()
        self.view.reveal((found.draw or found.erase[0]).corner, margin=6)
        self.app.audio.play("hint")

    def _check(self) -> None:
        def checked(wrong: list[Rect] | None) -> None:
            self.lesson, self._in_the_way = None, wrong or ()
            self._said = Card(
                "Check", "place" if wrong == [] else "undo", advice.check_remark(wrong)
            )
            self.app.audio.play("hint" if wrong == [] else "wrong")

        self.jobs.start("advice", advice.mistakes(self.game.board, self.game.position), checked)

    def search_scene(self) -> Scene:
        if self.solver is None:
            return super().search_scene()
        if not self.game.finished:
            self._count_help()
        return self.solver(self.app, self.game.board)

    def subject(self) -> Subject[list[Rect]]:
        game = self.game
        if not game.finished:
            self._count_help()  # watching the answer is help too
        problem = RectangulaProblem(game.board, () if game.finished else game.position)
        return Subject(
            self.title,
            problem,
            lambda p: RectangulaView(p.board, p.drawn),
            self.keep,
        )

    def record_result(self) -> None:
        known = known_of(self.app.store, self.game.key)  # another window may have helped since
        self.game.hints = max(self.game.hints, known.hints)
        if known.answer_seen:
            return
        self._timed = True
        kind, seconds = self.game.record_kind, round(self.game.seconds, 1)
        self.app.store.change(RECORDS, lambda records: records.enter_time(kind, seconds))

    @property
    def _clock_runs(self) -> bool:
        return self.app.input.focused and self._idle < AWAY_SECONDS and not self.game.finished

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._clock_runs:
            before = int(self.game.seconds)
            self.game.seconds += seconds
            self._idle += seconds
            if int(self.game.seconds) != before:
                self.app.redraw()
                if before % SAVE_CLOCK_SECONDS == 0:
                    self.shelf.touch(self.game)

    def details(self) -> str:
        return f"{self.game.title} · {clock(self.game.seconds)}"

    def card(self) -> Card:
        game, hint = self.game, (self.button("Hint", HINT, "yellow"),)
        if game.finished:
            return Card(
                "Solved",
                "place",
                self._result(),
                (Button("Another puzzle", self._choose_new, "N", "place"),),
            )
        if "advice" in self.jobs:
            return Card("Hint", "yellow", Remark("Thinking…"))
        if self.lesson:
            return self.lesson.card(self.app.canvas())
        if self._said:
            return self._said._replace(buttons=hint)
        if game.broken:
            rect, rule = next(reversed(game.broken.items()))
            return Card(
                "Against the rules",
                "undo",
                Remark(f"Look at {rect_name(rect)}.", f"It {rule}."),
                hint,
            )
        if game.missing and len(game.position) == len(game.board.clues):
            return Card("Not yet", "undo", Remark("A gap is left.", sentence(game.missing)), hint)
        return Card(
            "Your move",
            "cyan",
            Remark(
                "Box every number.",
                "Drag a rectangle of that many cells round it. Click one to remove it.",
            ),
            hint,
        )

    def _result(self) -> Remark:
        game = self.game
        if game.can_undo and game.changes[game.cursor - 1].verb == KEEP:
            return Remark(
                "Solved by the search.", "That sets no record. Undo gives your position back."
            )
        best = self.app.store.load(RECORDS).times.get(game.record_kind)
        how = " with help" if game.hints else ""
        if best is None or (not self._timed and best != round(game.seconds, 1)):
            return Remark(
                f"Done in {clock(game.seconds)}.",
                "Only a board’s first solve is timed for a record.",
            )
        if best == round(game.seconds, 1):
            return Remark(
                f"Done in {clock(game.seconds)}!",
                f"That is your best{how} for this size and grade.",
            )
        return Remark(
            f"Done in {clock(game.seconds)}.",
            f"Your best{how} for this size and grade is {clock(best)}.",
        )

    def status(self) -> Status:
        game, total = self.game, len(self.game.board.clues)
        hints = f"helped {count(game.hints, 'time')}" if game.hints else ""
        return Status(game.progress, hints, game.placed / total if total else 1)

    def button_rows(self) -> list[list[Widget]]:
        return [
            *super().button_rows(),
            [self.button("Check", CHECK), self.button("Edit", EDIT)],
            [exchange.copy_button(self.app, self.game.board), self.button("Paste", actions.PASTE)],
        ]

    def _draw_advice(self, canvas: Canvas) -> None:
        for rect in (*self.game.broken, *self._in_the_way):
            self.view.mark_ruled_out(canvas, rect)
        if self.lesson:
            self.lesson.draw_on_board(canvas, self.view)

    def draw_marks(self, canvas: Canvas) -> None:
        self.pen.draw(canvas)
        super().draw_marks(canvas)


def _first_puzzle() -> RectangulaGame:
    name, board = next(iter(starter_boards().items()))
    return RectangulaGame(board, name=name)


def playing(app: App, board: Board | None, solver: Solver | None = None) -> RectangulaScene:
    """The screen with this board open, or else with the one that was last played."""
    scene = RectangulaScene(app, solver)
    scene.open_board(board)
    return scene


def editor_alone(app: App, solver: Solver | None) -> EditorScene:
    """The editor of `playRectangula`. Play opens above it, since there is no screen below."""

    return EditorScene(
        app, EMPTY, lambda board: app.scenes.push(playing(app, board, solver)), solver
    )
