"""Playing Rectangula."""

from collections.abc import Sequence
from functools import partial

from game.engine.model.history import KEEP
from game.engine.model.words import Remark, clock, count, sentence
from game.engine.storage.puzzles import RECTANGULA
from game.engine.storage.records import RECORDS
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Dropped, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.player.ui.player import Subject
from game.player.ui.puzzle import HINT, PuzzleScene, draw_progress
from game.rectangula.content import starter_boards
from game.rectangula.model import advice
from game.rectangula.model.game import DRAW, ERASE, RectangulaGame
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.ui import exchange
from game.rectangula.ui.editor import EditorScene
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

    def __init__(self, app: App) -> None:
        super().__init__(app, RECTANGULA)
        self.lesson: Lesson | None = None
        self._said: Card | None = None  # the answer to Check, or to a hint that has none
        self._in_the_way: Sequence[Rect] = ()
        self._idle = 0.0

    def first_attempt(self) -> RectangulaGame:
        name, board = next(iter(starter_boards().items()))
        return RectangulaGame(board, name=name)

    def make_view(self) -> RectangulaView:
        game, view = self.game, RectangulaView(self.game.board, self.game.position)
        view.underlay = self._draw_advice
        self.pen = Pen(view, self._draw, self._erase_at)
        if game.grade is None:
            self.jobs.start("grade", grade_of(game.board), partial(setattr, game, "grade"))
        return view

    def show_position(self) -> None:
        self.view.show(self.game.position, self.game.broken)
        self.lesson, self._said, self._in_the_way = None, None, ()

    def open_board(self, board: Board | None) -> None:
        """Opening the puzzle that is being played carries it on."""
        if board and (board != self.game.board or self.game.finished):
            self.begin(RectangulaGame(board))

    def _note_solved(self, board: Board) -> None:
        """Watching the answer is help too."""
        self.game.hints += board == self.game.board and not self.game.finished

    def commands(self) -> Commands:
        board, lesson = self.game.board, self.lesson
        return {
            **super().commands(),
            CHECK: None if self.game.finished else self._check,
            EDIT: lambda: self.app.scenes.push(
                EditorScene(self.app, board, on_play=self.open_board, on_solve=self._note_solved)
            ),
            actions.COPY: partial(exchange.copy, self.app, board),
            actions.PASTE: lambda: self.open_board(exchange.receive(self.app)),
            EARLIER: partial(lesson.turn, -1) if lesson and lesson.can_turn(-1) else None,
            LATER: partial(lesson.turn, 1) if lesson and lesson.can_turn(1) else None,
        }

    def handle(self, event: Event) -> bool:
        self._idle = 0
        if isinstance(event, Dropped):
            self.open_board(exchange.receive(self.app, event))
            return True
        if self.pen.anchor and self.pen.handle(event):  # a drag comes before the screen
            return True
        return super().handle(event) or self.pen.handle(event)

    def _draw(self, rect: Rect) -> None:
        self.play(DRAW, rect)
        if rect in self.game.broken:
            self.app.audio.play("wrong")

    def _erase_at(self, cell: Cell) -> bool:
        if rect := self.game.rect_at(cell):
            self.play(ERASE, rect, sound="undo")
        return rect is not None

    def choose_new(self) -> None:
        self.app.scenes.push(NewPuzzleDialog(self.app, self.game, self.begin))

    def hint(self) -> None:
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
        self.game.hints += 1
        self.view.reveal((found.draw or found.erase[0]).corner, margin=6)
        self.app.audio.play("hint")
        self.save()

    def _check(self) -> None:
        def checked(wrong: list[Rect] | None) -> None:
            self.lesson, self._in_the_way = None, wrong or ()
            self._said = Card(
                "Check", "place" if wrong == [] else "undo", advice.check_remark(wrong)
            )
            self.app.audio.play("hint" if wrong == [] else "wrong")

        self.jobs.start("advice", advice.mistakes(self.game.board, self.game.position), checked)

    def subject(self) -> Subject[list[Rect]]:
        game = self.game
        self._note_solved(game.board)
        problem = RectangulaProblem(game.board, () if game.finished else game.position)
        return Subject(
            self.title,
            problem,
            lambda p: RectangulaView(p.board, p.drawn),
            lambda rects: self.play(KEEP, *rects),
        )

    def record_result(self) -> None:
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
                    self.save()

    def on_close(self) -> None:
        self.save()

    def details(self) -> str:
        game = self.game
        parts = (
            game.name,
            f"{game.board.rows} × {game.board.cols}",
            game.grade and game.grade.title(),
            clock(game.seconds),
        )
        return " · ".join(filter(None, parts))

    def card(self) -> Card:
        game, hint = self.game, (self.button("Hint", HINT, "yellow"),)
        if game.finished:
            return Card(
                "Solved",
                "place",
                self._result(),
                (Button("Another puzzle", self.choose_new, "N", "place"),),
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
        if any(change.verb == KEEP for change in game.changes[: game.cursor]):
            return Remark(
                "Solved by the search.", "That sets no record. Undo gives your position back."
            )
        best = self.app.store.load(RECORDS).times.get(game.record_kind)
        how = " with help" if game.hints else ""
        if best is None:
            return Remark(f"Done in {clock(game.seconds)}.")
        if best == round(game.seconds, 1):
            return Remark(
                f"Done in {clock(game.seconds)}!",
                f"That is your best{how} for this size and grade.",
            )
        return Remark(
            f"Done in {clock(game.seconds)}.",
            f"Your best{how} for this size and grade is {clock(best)}.",
        )

    def draw_status(self, canvas: Canvas, box: Box) -> None:
        game = self.game
        placed, total = len(game.position) - len(game.broken), len(game.board.clues)
        hints = f"helped {count(game.hints, 'time')}" if game.hints else ""
        draw_progress(
            canvas, box, f"{placed} of {total} placed", hints, placed / total if total else 1
        )

    def extra_buttons(self) -> list[Sequence[Widget]]:
        return [
            (self.button("Check", CHECK), self.button("Edit", EDIT)),
            (exchange.copy_button(self.app, self.game.board), self.button("Paste", actions.PASTE)),
        ]

    def _draw_advice(self, canvas: Canvas) -> None:
        for rect in (*self.game.broken, *self._in_the_way):
            self.view.mark_ruled_out(canvas, rect)
        if self.lesson:
            self.lesson.draw_on_board(canvas, self.view)

    def draw_marks(self, canvas: Canvas) -> None:
        self.pen.draw(canvas)
