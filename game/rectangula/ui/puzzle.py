"""The class that connects Rectangula to the screens that all the puzzles share."""

import math
from collections.abc import Callable
from datetime import date
from functools import partial

from game.engine.model.marks import page
from game.engine.model.words import count, format_time, make_sentence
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
from game.rectangula.content import load_levels
from game.rectangula.daily import DAYS
from game.rectangula.formats import read_puzzle
from game.rectangula.if_quick import grade_if_quick
from game.rectangula.model.advice import advise
from game.rectangula.model.attempt import DRAW, ERASE, RULE_OUT, SUPPOSE, RectangulaAttempt
from game.rectangula.model.mistakes import describe_broken_rule
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.saves import HIDE_ERRORS, PUZZLES, STARS, Known, load_known, remember
from game.rectangula.ui import exchange
from game.rectangula.ui.calendar import CalendarDialog, make_week_buttons
from game.rectangula.ui.controls import RectangulaControls
from game.rectangula.ui.editor import EDIT, EMPTY_BOARD, EditorScene, Solver
from game.rectangula.ui.new import NewPuzzleDialog
from game.rectangula.ui.printing import PRINT, PrintDialog
from game.rectangula.ui.programme import watch_backtracking
from game.rectangula.ui.thumbnail import SlotThumbnails
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect
from solvers.rectangula.hints.effort import compute_par
from solvers.rectangula.hints.reasoning import Grade
from solvers.search import Strategy

TODAY = Action("TODAY", "t")
CALENDAR = Action("CALENDAR", "c")
FIRST_BOARD = "7x7:a2b2a2_4a3_2f5_6c9d2n3d9a"
# How many of the first levels show the rules in the text panel. A board that is not a level shows
# the rules until the player has solved this many puzzles.
LEVELS_WITH_RULES = 3
RULES = "A box holds one number, and has that many cells. A smaller box is a note."
INSTRUCTIONS = {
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
HIDDEN_MESSAGE = "What you suppose is hidden until the hint closes."
CROSS_MESSAGE = (
    "A small cross beside the number remembers that shape. Go to the number to see it again."
)


class RectangulaPuzzle(Puzzle[RectangulaAttempt]):
    """Rectangula's levels, hints, records and messages, in the form that shared screens need."""

    title, help = "Rectangula", "rectangula/rectangula"
    saves, stars = PUZZLES, STARS

    def __init__(self, app: App, solver: Solver | None = None) -> None:
        super().__init__(app)
        self.solver, self.thumbnail = solver, SlotThumbnails()
        self._timed: RectangulaAttempt | None = None  # the last attempt whose time was recorded

    def levels(self) -> Levels[RectangulaAttempt]:
        return load_levels()

    def first_attempt(self) -> RectangulaAttempt:
        return RectangulaAttempt(read_puzzle(FIRST_BOARD))

    def view(self, attempt: RectangulaAttempt) -> RectangulaView:
        return RectangulaView(attempt.board, attempt.rects)

    def controls(self, host: Host[RectangulaAttempt]) -> RectangulaControls:
        return RectangulaControls(host, self.solver)

    def hint(self, attempt: RectangulaAttempt) -> Hint:
        hint = advise(attempt.board, attempt.position)
        return (
            hint._replace(nudge=hint.nudge.and_then(HIDDEN_MESSAGE)) if attempt.supposed else hint
        )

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
        if self.solver:
            return self.solver(self.app, attempt.board)
        return super().film(attempt, keep, strategy)

    def choose_new(self, like: RectangulaAttempt | None, begin: Begin[RectangulaAttempt]) -> None:
        self.app.scenes.push(NewPuzzleDialog(self.app, begin, like))

    def open(self, fresh: RectangulaAttempt) -> RectangulaAttempt:
        attempt = super().open(fresh)
        # A saved attempt has no name if its board was pasted.
        attempt.name = fresh.name or attempt.name
        return attempt

    def receive(self, dropped: Dropped | None, begin: Begin[RectangulaAttempt]) -> bool:
        exchange.receive(self.app, lambda board: begin(RectangulaAttempt(board)), dropped)
        return True

    def earns_stars(self, attempt: RectangulaAttempt) -> bool:
        return super().earns_stars(attempt) or daily.find_day(attempt) is not None

    def measure(self, attempt: RectangulaAttempt) -> None:
        """Find the difficulty and `par` (the time limit for three stars), if they are unknown."""
        needs_par = attempt.par == math.inf
        attempt.par = results.guess_par(attempt.board) if needs_par else attempt.par
        attempt.grade = attempt.grade or grade_if_quick(attempt.board)
        if attempt.grade and needs_par:
            attempt.par = compute_par(attempt.board)

    def on_attempt_changed(self, attempt: RectangulaAttempt) -> None:
        """Include earlier hints in the hint count. Save it, and whether the board is solved."""
        known = load_known(self.app.store, attempt.key)
        if not attempt.finished:
            results.add_earlier_hints(attempt, known)
        if known.merge(learned := Known(attempt.hints, attempt.finished)) != known:
            remember(self.app.store, attempt.key, learned)

    def record(self, attempt: RectangulaAttempt) -> None:
        self._timed = attempt if results.save_result(self.app.store, attempt) else None

    def award_stars(
        self, attempt: RectangulaAttempt, level: Level[RectangulaAttempt] | None
    ) -> None:
        super().award_stars(attempt, level)
        results.save_day(self.app.store, attempt)

    def status(self, attempt: RectangulaAttempt) -> Status:
        placed = len(attempt.rects) if self.app.settings[HIDE_ERRORS] else attempt.placed_count
        return Status(
            attempt.grade or "Rectangula", f"{placed} of {len(attempt.board.clues)} placed"
        )

    def card(self, attempt: RectangulaAttempt, level: Level[RectangulaAttempt] | None) -> Card:
        if attempt.finished:
            return self._make_result_card(attempt)
        if attempt.broken and not self.app.settings[HIDE_ERRORS]:
            objection = describe_broken_rule(attempt.board, next(reversed(attempt.broken)))
            return Card("Against the rules", "red", page("", objection))
        if attempt.broken and len(attempt.rects) >= len(attempt.board.clues):
            return Card("Not yet", "red", page("Something is wrong.", "Check (C) shows what."))
        if attempt.missing and len(attempt.rects) == len(attempt.board.clues):
            return Card("Not yet", "red", page("A gap is left.", make_sentence(attempt.missing)))
        return Card(
            "Your move",
            "cyan",
            page("Draw a box around every number.", *self._list_reminders(attempt, level)),
        )

    def _list_reminders(
        self, attempt: RectangulaAttempt, level: Level[RectangulaAttempt] | None
    ) -> list[str]:
        """Return the lines of instructions that the text panel shows during play."""
        if attempt.can_undo and attempt.changes[attempt.cursor - 1].verb == RULE_OUT:
            return [CROSS_MESSAGE]
        experience = level.number - 1 if level else results.count_solved(self.app.store)
        if experience < LEVELS_WITH_RULES:
            return [RULES, f"{self.describe_how_to(DRAW)} {self.describe_how_to(ERASE)}"]
        return [self.describe_how_to(SUPPOSE)] if attempt.grade is Grade.HARD else []

    def describe_how_to(self, verb: str) -> str:
        return INSTRUCTIONS[verb, self.app.input.device]

    def _make_result_card(self, attempt: RectangulaAttempt) -> Card:
        """Return the text panel for a win. For a daily puzzle, it shows the days won in a row."""
        store, day = self.app.store, daily.find_day(attempt)
        message = page(*results.describe_result(store, attempt, timed=attempt is self._timed))
        days = store.load(DAYS)
        if not day or day not in days:
            return Card("Solved", "green", message)
        streak = daily.count_streak(days, daily.today())
        streak_text = (
            f"Your streak is {count(streak, 'day')}."
            if streak
            else "Today’s puzzle begins a streak."
        )
        share = Button(
            "Copy result", partial(self.app.copy, daily.format_result(days, day), "Your result")
        )
        return Card(
            "Solved",
            "green",
            message.and_then(streak_text),
            (share,),
            upper_row=make_week_buttons(day, days),
        )

    def progress(self) -> str:
        streak = daily.count_streak(self.app.store.reload(DAYS), daily.today())
        solved = results.count_solved(self.app.store)
        facts = solved and f"{solved:,} solved", streak and f"a streak of {count(streak, 'day')}"
        return " · ".join(fact for fact in facts if fact)

    def list_tiles(self, begin: Begin[RectangulaAttempt]) -> list[Tile]:
        app, today, days = self.app, daily.today(), self.app.store.reload(DAYS)

        def play(day: date) -> None:
            work = partial(daily.generate_daily, day)
            app.scenes.push(WaitDialog(app, f"Making the puzzle of {day}", work, begin))

        done = f" · done in {format_time(days[today].seconds)}" if today in days else ""
        so_far = f"{count(len(days), 'day')} solved" if days else "The puzzle of any past day"
        return [
            Tile(
                "Today’s puzzle",
                daily.describe_puzzle(today) + done,
                TODAY,
                lambda: play(daily.today()),
            ),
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
            MenuItem("The editor", EDIT, lambda: push(self.make_editor(begin))),
            MenuItem("Paste", actions.PASTE, partial(self.receive, None, begin)),
            MenuItem("Print", PRINT, lambda: push(PrintDialog(app, None))),
            MenuItem(
                "Records",
                SHOW_RECORDS,
                lambda: push(RecordsDialog(app, [results.make_times_table(app.store)])),
            ),
        ]

    def make_editor(self, begin: Begin[RectangulaAttempt]) -> EditorScene:
        """Return a new editor screen. Its "Play it" button passes an attempt to `begin`."""
        return EditorScene(
            self.app, EMPTY_BOARD, lambda board: begin(RectangulaAttempt(board)), self.solver
        )
