"""Rectangula, as the shared screens play it."""

import math
from collections.abc import Callable
from datetime import date
from functools import partial

from game.engine.model.marks import page
from game.engine.model.words import clock, count, sentence
from game.engine.ui import actions
from game.engine.ui.actions import Action, Device, Dropped
from game.engine.ui.app import App
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.dialogs.records import SHOW_RECORDS, RecordsDialog
from game.engine.ui.dialogs.wait import WaitDialog
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.playback.ui.search_scene import WATCH_BACKTRACKING, Subject
from game.puzzle.model.hint import Hint
from game.puzzle.model.levels import Level, Levels
from game.puzzle.ui.board_scene import Status
from game.puzzle.ui.controls import Host
from game.puzzle.ui.puzzle import Begin, Puzzle, Tile
from game.rectangula import daily, results
from game.rectangula.content import all_levels
from game.rectangula.daily import DAYS
from game.rectangula.formats import read_puzzle
from game.rectangula.if_quick import grade_if_quick
from game.rectangula.model.advice import advise
from game.rectangula.model.attempt import DRAW, ERASE, RULE_OUT, SUPPOSE, RectangulaAttempt
from game.rectangula.model.mistakes import against_the_rules
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.saves import HIDE_ERRORS, PUZZLES, STARS, Known, known_of, remember
from game.rectangula.ui import exchange
from game.rectangula.ui.calendar import CalendarDialog, week_of
from game.rectangula.ui.controls import RectangulaControls
from game.rectangula.ui.editor import EDIT, EMPTY, EditorScene, Solver
from game.rectangula.ui.new import NewPuzzleDialog
from game.rectangula.ui.printing import PRINT, PrintDialog
from game.rectangula.ui.programme import watch_backtracking
from game.rectangula.ui.thumbnail import SlotPictures
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect
from solvers.rectangula.hints.effort import par_of
from solvers.rectangula.hints.reasoning import Grade
from solvers.search import Strategy

TODAY = Action("TODAY", "t")
CALENDAR = Action("CALENDAR", "c")
FIRST_BOARD = "7x7:a2b2a2_4a3_2f5_6c9d2n3d9a"
FIRST_LEVELS = 3  # these give the rules, as any other board does until so many are solved
RULES = "A box holds one number, and has that many cells. A smaller box is a note."
HOW = {
    (DRAW, Device.MOUSE): "Drag from corner to corner.",
    (DRAW, Device.KEYBOARD): "Move with the arrows, and press Space at two corners.",
    (DRAW, Device.PAD): "Move with the D-pad, and press A at two corners.",
    (ERASE, Device.MOUSE): "Click a box to remove it.",
    (ERASE, Device.KEYBOARD): "Delete removes a box.",
    (ERASE, Device.PAD): "A twice removes a box.",
    (SUPPOSE, Device.MOUSE): "To suppose a box, hold Shift and drag, or drag with the pencil on.",
    (SUPPOSE, Device.KEYBOARD): "To suppose a box, press W for the pencil, and draw it.",
    (SUPPOSE, Device.PAD): "To suppose a box, choose Pencil with a shoulder button, and draw it.",
}
HIDDEN = "What you suppose is hidden until the hint closes."
CROSS = "A small cross beside the number remembers that shape. Go to the number to see it again."


class RectangulaPuzzle(Puzzle[RectangulaAttempt]):
    title, help = "Rectangula", "rectangula/rectangula"
    saves, stars = PUZZLES, STARS

    def __init__(self, app: App, solver: Solver | None = None) -> None:
        super().__init__(app)
        self.solver, self.thumbnail = solver, SlotPictures()
        self._timed: RectangulaAttempt | None = None  # the attempt whose time has just counted

    def levels(self) -> Levels[RectangulaAttempt]:
        return all_levels()

    def first_attempt(self) -> RectangulaAttempt:
        return RectangulaAttempt(read_puzzle(FIRST_BOARD))

    def view(self, attempt: RectangulaAttempt) -> RectangulaView:
        return RectangulaView(attempt.board, attempt.rects)

    def controls(self, host: Host[RectangulaAttempt]) -> RectangulaControls:
        return RectangulaControls(host, self.solver)

    def hint(self, attempt: RectangulaAttempt) -> Hint:
        hint = advise(attempt.board, attempt.position)
        return hint._replace(nudge=hint.nudge.and_then(HIDDEN)) if attempt.supposed else hint

    def subject(self, attempt: RectangulaAttempt, keep: Callable[..., None]) -> Subject[list[Rect]]:
        problem = RectangulaProblem(attempt.board, () if attempt.finished else tuple(attempt.rects))
        return Subject(
            self.title,
            problem,
            lambda p: RectangulaView(p.board, p.drawn),
            lambda rects: keep(*rects),
            watch_backtracking,
        )

    def film(
        self, attempt: RectangulaAttempt, keep: Callable[..., None], strategy: Strategy | None
    ) -> Scene:
        return (
            self.solver(self.app, attempt.board)
            if self.solver
            else super().film(attempt, keep, strategy)
        )

    def choose_new(self, like: RectangulaAttempt | None, begin: Begin[RectangulaAttempt]) -> None:
        self.app.scenes.push(NewPuzzleDialog(self.app, begin, like))

    def open(self, fresh: RectangulaAttempt) -> RectangulaAttempt:
        attempt = super().open(fresh)
        attempt.name = fresh.name or attempt.name  # it may have been begun from a paste
        return attempt

    def receive(self, dropped: Dropped | None, begin: Begin[RectangulaAttempt]) -> bool:
        exchange.receive(self.app, lambda board: begin(RectangulaAttempt(board)), dropped)
        return True

    def earns_stars(self, attempt: RectangulaAttempt) -> bool:
        return super().earns_stars(attempt) or daily.day_of(attempt) is not None

    def measure(self, attempt: RectangulaAttempt) -> None:
        needs_par = attempt.par == math.inf
        attempt.par = results.rough_par(attempt.board) if needs_par else attempt.par
        attempt.grade = attempt.grade or grade_if_quick(attempt.board)
        if attempt.grade and needs_par:
            attempt.par = par_of(attempt.board)

    def on_attempt_changed(self, attempt: RectangulaAttempt) -> None:
        known = known_of(self.app.store, attempt.key)
        if not attempt.finished:
            results.recall_help(attempt, known)
        if known.and_also(learned := Known(attempt.hints, attempt.finished)) != known:
            remember(self.app.store, attempt.key, learned)

    def record(self, attempt: RectangulaAttempt) -> None:
        self._timed = attempt if results.enter(self.app.store, attempt) else None

    def status(self, attempt: RectangulaAttempt) -> Status:
        placed = len(attempt.rects) if self.app.settings[HIDE_ERRORS] else attempt.placed
        return Status(
            attempt.grade or "Rectangula", f"{placed} of {len(attempt.board.clues)} placed"
        )

    def card(self, attempt: RectangulaAttempt, level: Level[RectangulaAttempt] | None) -> Card:
        if attempt.finished:
            return self._result(attempt)
        if attempt.broken and not self.app.settings[HIDE_ERRORS]:
            objection = against_the_rules(attempt.board, next(reversed(attempt.broken)))
            return Card("Against the rules", "red", page("", objection))
        if attempt.broken and len(attempt.rects) >= len(attempt.board.clues):
            return Card("Not yet", "red", page("Something is amiss.", "Check (C) shows what."))
        if attempt.missing and len(attempt.rects) == len(attempt.board.clues):
            return Card("Not yet", "red", page("A gap is left.", sentence(attempt.missing)))
        return Card(
            "Your move", "cyan", page("Box every number.", *self._reminders(attempt, level))
        )

    def _reminders(
        self, attempt: RectangulaAttempt, level: Level[RectangulaAttempt] | None
    ) -> list[str]:
        if attempt.can_undo and attempt.changes[attempt.cursor - 1].verb == RULE_OUT:
            return [CROSS]
        experience = level.number - 1 if level else results.solved_in_all(self.app.store)
        if experience < FIRST_LEVELS:
            return [RULES, f"{self.how_to(DRAW)} {self.how_to(ERASE)}"]
        return [self.how_to(SUPPOSE)] if attempt.grade is Grade.HARD else []

    def how_to(self, verb: str) -> str:
        return HOW[verb, self.app.input.device]

    def _result(self, attempt: RectangulaAttempt) -> Card:
        store, day = self.app.store, daily.day_of(attempt)
        said = page(*results.verdict(store, attempt, timed=attempt is self._timed))
        days = store.load(DAYS)
        if not day or day not in days:
            return Card("Solved", "green", said)
        streak = daily.streak(days, daily.today())
        run = (
            f"Your streak is {count(streak, 'day')}."
            if streak
            else "Today’s puzzle begins a streak."
        )
        share = Button(
            "Copy result", partial(self.app.copy, daily.result_text(days, day), "Your result")
        )
        return Card("Solved", "green", said.and_then(run), (share,), upper_row=week_of(day, days))

    def progress(self) -> str:
        streak = daily.streak(self.app.store.reload(DAYS), daily.today())
        solved = results.solved_in_all(self.app.store)
        facts = solved and f"{solved:,} solved", streak and f"a streak of {count(streak, 'day')}"
        return " · ".join(fact for fact in facts if fact)

    def tiles(self, begin: Begin[RectangulaAttempt]) -> list[Tile]:
        app, today, days = self.app, daily.today(), self.app.store.reload(DAYS)

        def play(day: date) -> None:
            work = partial(daily.puzzle_of, day)
            app.scenes.push(WaitDialog(app, f"Making the puzzle of {day}", work, begin))

        done = f" · done in {clock(days[today].seconds)}" if today in days else ""
        so_far = f"{count(len(days), 'day')} solved" if days else "The puzzle of any past day"
        return [
            Tile("Today’s puzzle", daily.kind_of(today) + done, TODAY, lambda: play(daily.today())),
            Tile("Calendar", so_far, CALENDAR, lambda: app.scenes.push(CalendarDialog(app, play))),
            Tile(
                "Watch backtracking",
                "How a program solves it, in four short films",
                WATCH_BACKTRACKING,
                lambda: app.scenes.push(watch_backtracking(app)),
            ),
        ]

    def front_menu(self, begin: Begin[RectangulaAttempt]) -> list[MenuItem]:
        app, push = self.app, self.app.scenes.push
        return [
            MenuItem("The editor", EDIT, lambda: push(self.editor(begin))),
            MenuItem("Paste", actions.PASTE, partial(self.receive, None, begin)),
            MenuItem("Print", PRINT, lambda: push(PrintDialog(app, None))),
            MenuItem(
                "Records",
                SHOW_RECORDS,
                lambda: push(RecordsDialog(app, [results.times_table(app.store)])),
            ),
        ]

    def editor(self, begin: Begin[RectangulaAttempt]) -> EditorScene:
        return EditorScene(
            self.app, EMPTY, lambda board: begin(RectangulaAttempt(board)), self.solver
        )
