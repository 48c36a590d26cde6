"""Rectangula's front page: today's puzzle, the shelf and the path."""

from datetime import date
from functools import partial

from game.engine.model.words import clock, count
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Dropped, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.records import RecordsDialog
from game.engine.ui.dialogs.wait import WaitDialog
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, HEADING, KICKER, PADDING, TITLE
from game.engine.ui.widgets.buttons import Button
from game.puzzle.model.levels import Level
from game.puzzle.shelf import Shelf
from game.puzzle.ui.attempt_scene import OPEN_SHELF
from game.puzzle.ui.levels_panel import LevelsPanel, draw_stars
from game.puzzle.ui.puzzle_scene import NEW
from game.puzzle.ui.shelf_dialog import ShelfDialog, SlotButton
from game.rectangula import daily, results
from game.rectangula.content import Puzzle, all_levels
from game.rectangula.daily import DAYS
from game.rectangula.model.game import RectangulaGame
from game.rectangula.saves import PUZZLES, STARS
from game.rectangula.ui import exchange
from game.rectangula.ui.month import Month
from game.rectangula.ui.new import NewPuzzleDialog
from game.rectangula.ui.play import EDIT, RectangulaScene, editor_alone, level_scene
from game.rectangula.ui.printing import PRINT, PrintDialog
from game.rectangula.ui.thumbnail import SlotPictures, draw_thumbnail
from solvers.rectangula.board import Board

TODAY = Action("TODAY", "t")
SHOW_RECORDS = Action("SHOW_RECORDS", "r")

WIDEST, TALLEST_PATH = 1560, 466
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
SLOT_HEIGHT = 88


class FrontScene(Scene):
    is_menu = True
    help = "rectangula/front"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.shelf, self._pictures = Shelf(app.store, PUZZLES), SlotPictures()
        self._begin_day()
        self.on_top()

    def _begin_day(self) -> None:
        self.today = daily.today()
        self.month = Month(self.today, self._play_day)
        self._todays: RectangulaGame | None = None
        self.jobs.start(
            "today", partial(daily.puzzle_of, self.today), partial(setattr, self, "_todays")
        )

    def on_top(self) -> None:
        store = self.app.store
        self.days, self.stars = store.reload(DAYS), store.reload(STARS)
        self.slots = list(self.shelf.unfinished().items())
        waiting = all_levels().next_for(self.stars)
        is_newcomer = not self.stars and not self.days and not results.solved_in_all(store)
        only_walks_the_path = self.stars and not self.days
        if waiting and (
            is_newcomer or only_walks_the_path or self.today in self.days or self._is_on_the_path
        ):
            self.form.focus = waiting.name
        else:
            self.form.focus = TODAY.name

    @property
    def _is_on_the_path(self) -> bool:
        return any(level.name == self.form.focus for level in all_levels().levels)

    def update(self, seconds: float) -> None:
        if daily.today() != self.today:
            self._begin_day()
        super().update(seconds)

    @property
    def is_waiting(self) -> bool:
        return bool(self.jobs)

    def commands(self) -> Commands:
        app, push = self.app, self.app.scenes.push
        return {
            **super().commands(),
            TODAY: partial(self._play_day, self.today),
            NEW: lambda: push(NewPuzzleDialog(app, self._play)),
            EDIT: lambda: push(editor_alone(app, None)),
            OPEN_SHELF: self._open_shelf,
            actions.PASTE: partial(exchange.receive, app, self._play_board),
            PRINT: lambda: push(PrintDialog(app, self._todays)),
            SHOW_RECORDS: lambda: push(RecordsDialog(app, [results.times_table(app.store)])),
        }

    def handle(self, event: Event) -> bool:
        if isinstance(event, Dropped):
            exchange.receive(self.app, self._play_board, event)
            return True
        return super().handle(event)

    def _play(self, game: RectangulaGame) -> None:
        self.app.scenes.push(RectangulaScene(self.app, fresh=game))

    def _play_board(self, board: Board) -> None:
        self._play(RectangulaGame(board))

    def _play_day(self, day: date) -> None:
        if day == self.today and (game := self._todays):
            self._play(RectangulaGame(game.board, game.grade, game.name))
        else:
            self.app.scenes.push(daily_opener(self.app, day))

    def _play_level(self, level: Level[Puzzle]) -> None:
        self.app.scenes.push(level_scene(self.app, level))

    def _carry_on(self, slot_id: str) -> None:
        if self.shelf.take(slot_id):  # which makes it the latest
            self.app.scenes.push(RectangulaScene(self.app))
        self.on_top()

    def _open_shelf(self) -> None:
        shelf = self.shelf
        dialog = ShelfDialog(self.app, shelf, "", self._carry_on, shelf.throw_away, self._pictures)
        self.app.scenes.push(dialog)

    def draw(self, canvas: Canvas) -> None:
        solved = results.solved_in_all(self.app.store)
        room = self.draw_header(canvas, "Rectangula", f"{solved:,} solved" if solved else "")
        buttons, room = Box.around(room.centre, min(room.w, WIDEST), room.h).cut_bottom(46)
        if room.h > room.w:
            top, room = room.cut_top(room.h - TALLEST_PATH)
            today, shelf = top.rows(2)
        else:
            top, room = room.cut_top(max(254, room.h - TALLEST_PATH))
            today, shelf = top.cut_left(max(690, top.w * 0.62))
        self._draw_today(canvas, today)
        self._draw_shelf(canvas, shelf)
        LevelsPanel(all_levels(), self.stars, self._play_level).draw(canvas, self.form, room)
        self.form.show_row(
            canvas,
            buttons,
            self.button("New puzzle", NEW),
            self.button("Editor", EDIT),
            self.button("Paste", actions.PASTE),
            self.button("Print", PRINT),
            self.button("Records", SHOW_RECORDS),
        )

    def _draw_today(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        inner = box.inset(PADDING, 18)
        inner = Box.around(inner.centre, inner.w, min(inner.h, inner.w * 0.4))
        month, room = inner.cut_right(max(224, inner.w * 0.3), gap=22)
        picture, room = room.cut_left(min(room.h, room.w - 200), gap=22)
        if self._todays:
            draw_thumbnail(canvas, picture, self._todays.board)
        else:
            canvas.meter(Box.around(picture.centre, picture.w * 0.6, 8), self.jobs.progress, "cyan")
        kicker, room = room.cut_top(28, gap=2)
        weekday = WEEKDAYS.split()[self.today.weekday()]
        canvas.text(f"TODAY · {weekday.upper()}", kicker.mid_left, KICKER, "yellow", fit=kicker.w)
        title, room = room.cut_top(38, gap=2)
        canvas.text(daily.kind_of(self.today), title.mid_left, HEADING, fit=title.w)
        streak = daily.streak(self.days, self.today)
        words = f"A streak of {count(streak, 'day')}" if streak else "A new one every day"
        room = canvas.paragraph(words, room, BODY)
        button, room = room.cut_bottom(48)
        if result := self.days.get(self.today):
            x, y = room.mid_left
            draw_stars(canvas, (x + 38, y + 4), 24, result.stars)
            canvas.text(clock(result.seconds), (x + 92, y + 4), TITLE, fit=room.w - 92)
            share = partial(self.app.copy, daily.result_text(self.days, self.today), "Your result")
            self.form.show(canvas, Button("Copy result", share, name=TODAY.name), button)
        else:
            self.form.show(canvas, self.button("Play", TODAY, "yellow"), button)
        self.month.draw(canvas, self.form, month, self.today, self.days)

    def _draw_shelf(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        heading, room = box.inset(PADDING, 18).cut_top(28, gap=6)
        canvas.text("CARRY ON", heading.mid_left, KICKER, "dim")
        if not self.slots:
            canvas.paragraph("Any puzzle that you leave unfinished waits for you here.", room)
            return
        everything = self.button(f"All {len(self.slots)}", OPEN_SHELF)
        self.form.show(canvas, everything, heading.cut_right(104)[0])
        for (slot_id, slot), row in zip(
            self.slots, room.rows(int(room.h // SLOT_HEIGHT), gap=8), strict=False
        ):
            button = SlotButton(
                f"slot {slot_id}", slot, partial(self._carry_on, slot_id), self._pictures
            )
            button.tone = "bare"
            self.form.show(canvas, button, row)


def daily_opener(app: App, day: date) -> Scene:
    def play(game: RectangulaGame) -> None:
        app.scenes.push(RectangulaScene(app, fresh=game))

    return WaitDialog(app, f"Making the puzzle of {day}", partial(daily.puzzle_of, day), play)
