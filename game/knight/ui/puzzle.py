"""The class that connects the knight's tour to the screens that all puzzles share."""

from collections.abc import Callable

from game.engine.model.marks import Page, page
from game.engine.model.words import format_time
from game.engine.ui.actions import Action
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.widgets.card import Card
from game.knight import records
from game.knight.content import load_levels
from game.knight.model.advice import make_hint
from game.knight.model.attempt import FIRST_SPEC, FIRST_START, KnightAttempt, name_board
from game.knight.model.pointing import mark_cross
from game.knight.model.problem import KnightProblem
from game.knight.saves import RECORDS, STARS, TOURS
from game.knight.ui.controls import KnightControls
from game.knight.ui.endless import ENDLESS, EndlessScene
from game.knight.ui.new import NewBoardDialog
from game.knight.ui.programme import TITLE, make_corner_race, watch_backtracking
from game.knight.ui.view import KnightView
from game.playback.ui.race import RACE
from game.playback.ui.search_scene import Subject
from game.puzzle.model.hint import Hint
from game.puzzle.model.levels import Level, Levels
from game.puzzle.ui.board_scene import Status
from game.puzzle.ui.controls import Host
from game.puzzle.ui.puzzle import Begin, Puzzle, Tile
from solvers.cells import Cell
from solvers.knight.existence import explain_no_tour, find_quick_proof
from solvers.knight.rules import TourSpec

WATCH = Action("WATCH_A_TOUR", "k")


class KnightPuzzle(Puzzle[KnightAttempt]):
    """Gives the knight's levels, hints, texts and records to the screens that all puzzles share."""

    title, help = TITLE, "knight/knight"
    saves, stars = TOURS, STARS

    def levels(self) -> Levels[KnightAttempt]:
        return load_levels()

    def level_of(self, attempt: KnightAttempt) -> Level[KnightAttempt] | None:
        return self.levels().find(name_board(attempt.spec))

    def first_attempt(self) -> KnightAttempt:
        return KnightAttempt(FIRST_SPEC, FIRST_START)

    def view(self, attempt: KnightAttempt) -> KnightView:
        return KnightView(attempt.spec, attempt.path)

    def controls(self, host: Host[KnightAttempt]) -> KnightControls:
        return KnightControls(host)

    def hint(self, attempt: KnightAttempt) -> Hint:
        return make_hint(attempt)

    def subject(self, attempt: KnightAttempt, keep: Callable[..., None]) -> Subject[list[Cell]]:
        begun = () if attempt.at_start or attempt.finished else attempt.path
        problem = KnightProblem(attempt.spec, attempt.path[0], begun)
        return Subject(
            self.title,
            problem,
            lambda p: KnightView(p.spec, p.begun),
            lambda tour: keep(*tour),
            watch_backtracking,
        )

    def open_board(self, spec: TourSpec, start: Cell | None = None) -> KnightAttempt:
        """Return the latest saved attempt on this board, or a new attempt if there is none."""
        return self.shelf.open(KnightAttempt(spec, start), key_start=f"{name_board(spec)} ")

    def choose_new(self, like: KnightAttempt | None, begin: Begin[KnightAttempt]) -> None:
        # Do not suggest a level's size: a full board of that size is small, and often has no tour.
        spec = like.spec if like and not like.spec.givens else FIRST_SPEC
        self.app.scenes.push(
            NewBoardDialog(self.app, spec, lambda *board: begin(self.open_board(*board)))
        )

    def record(self, attempt: KnightAttempt) -> None:
        self.app.store.change(RECORDS, lambda kept: kept.enter_tour(name_board(attempt.spec)))

    def status(self, attempt: KnightAttempt) -> Status:
        has_toured = name_board(attempt.spec) in self.app.store.load(RECORDS).tours
        kind = "Closed tour" if attempt.spec.closed else "Open tour"
        if attempt.spec.givens:
            kind = "Some moves given"
        return Status(kind, attempt.progress, "You have toured this board." if has_toured else "")

    def card(self, attempt: KnightAttempt, level: Level[KnightAttempt] | None) -> Card:
        spec = attempt.spec
        if attempt.finished:
            title = f"Done in {format_time(attempt.seconds)}." if level else "A full tour."
            keep = "Under More, you can copy it or save a picture."
            return Card("Solved", "green", page(title, "" if level else keep))
        if reason := explain_no_tour(spec, attempt.start):
            title = "No such tour exists." if explain_no_tour(spec) else "No tour starts here."
            proof = find_quick_proof(spec, attempt.start) if spec.holes else None
            crosses = tuple(map(mark_cross, proof.squares if proof else ()))
            return Card("No tour", "red", Page(title, (reason,), crosses))
        if not attempt.count_onward_jumps():
            return Card(
                "Stuck", "red", page("No jump is left.", "Undo, or choose an earlier square.")
            )
        how = "An earlier square takes you back to it."
        if spec.givens:
            how = "Land on each given number on exactly that move."
        elif attempt.at_start:
            how = "Any other square becomes the start."
        return Card(
            "Your move", "cyan", page("Visit every square, once.", f"Choose a ringed square. {how}")
        )

    def progress(self) -> str:
        return records.describe_progress(self.app.store)

    def list_tiles(self, begin: Begin[KnightAttempt]) -> list[Tile]:
        app, push = self.app, self.app.scenes.push
        return [
            Tile(
                "Watch a tour",
                "Backtracking, in five short films",
                WATCH,
                lambda: push(watch_backtracking(app)),
            ),
            Tile(
                "Endless tours", "One board after another", ENDLESS, lambda: push(EndlessScene(app))
            ),
        ]

    def front_menu(self, begin: Begin[KnightAttempt]) -> list[MenuItem]:
        app = self.app
        return [MenuItem("The race", RACE, lambda: app.scenes.push(make_corner_race(app)))]
