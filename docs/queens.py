"""N-Queens: put a queen in every row, so that none attacks another."""

from game.engine.content import HelpPage
from game.engine.model.marks import LOOK, Kind, at_cell, page, say
from game.engine.record import Game
from game.engine.ui.launch import launch
from game.engine.ui.screens import Screens
from game.engine.ui.widgets.card import Card
from game.playback.model.problem import Problem
from game.playback.ui.preview import SearchPreview
from game.playback.ui.search_scene import Subject
from game.puzzle.model.attempt import KEEP, Attempt, Change
from game.puzzle.model.hint import Hint
from game.puzzle.model.levels import Chapter, Level, Levels
from game.puzzle.slots import AttemptFormat
from game.puzzle.stars import stars_document
from game.puzzle.ui.controls import CellControls
from game.puzzle.ui.puzzle import Puzzle
from game.puzzle.ui.puzzle_scene import PuzzleScene
from game.puzzle.ui.token_view import TokenView
from solvers.cells import cell_name
from solvers.search import AllTried, NextOption, Place, Strategy, Undo

SIZE = 6
RULE = "No queen attacks another."


def is_safe(cell, queens):
    row, col = cell
    return all(row != r and col != c and abs(row - r) != abs(col - c) for r, c in queens)


def options(queens, strategy):
    """The safe cells of one empty row: for Plain the first, and else the most cramped."""
    empty = sorted(set(range(SIZE)) - {row for row, _ in queens})
    safe = [[(row, col) for col in range(SIZE) if is_safe((row, col), queens)] for row in empty]
    return safe[0] if strategy is Strategy.PLAIN else min(safe, key=len)


def solve(queens, strategy, listener):
    if len(queens) == SIZE:
        return queens
    for cell in options(queens, strategy):
        listener(Place(cell, NextOption()))
        if solution := solve((*queens, cell), strategy, listener):
            return solution
        listener(Undo(cell, AllTried()))
    return None


class QueensProblem(Problem):
    noun = "queen"
    methods = {  # noqa: RUF012
        Strategy.PLAIN: "Plain fills the rows from the top.",
        Strategy.FEWEST: "Fewest first fills the row with the fewest safe cells.",
    }

    def __init__(self, queens):
        self.queens = queens

    def search(self, strategy, listener):
        return solve(self.queens, strategy, listener)

    def code(self, strategy):
        return solve, options

    def summary(self):
        return f"{SIZE} queens"

    def point_at(self, move, tone, words=""):
        return at_cell(Kind.CELLS, move, tone, words or "this queen")


class QueensAttempt(Attempt):
    title = f"{SIZE} queens"

    def after(self, position, change):
        queens = () if change.verb == KEEP else position
        for cell in change.moves:
            if cell not in queens and not is_safe(cell, queens):
                raise ValueError(f"{cell_name(cell)} is attacked.")
            queens = tuple(sorted(set(queens) ^ {cell}))  # a second click removes a queen
        return queens

    @property
    def finished(self):
        return len(self.position) == SIZE


def view_of(queens):
    return TokenView(SIZE, SIZE, lambda cell: {cell: "Q"}, queens)


class QueensControls(CellControls):
    def choose(self, cell):
        try:
            self.play("toggle", cell)
        except ValueError as error:
            self.app.notify(str(error))


class QueensPuzzle(Puzzle):
    title = "Queens"
    saves = AttemptFormat("queens", parse=lambda data: QueensAttempt(()), dump=lambda attempt: {})
    stars = stars_document("queens")

    def first_attempt(self):
        return QueensAttempt(())

    def levels(self):
        level = Level(QueensAttempt.title, 1, "Queens", self.first_attempt)
        return Levels([Chapter("Queens", RULE, (level,))])

    def choose_new(self, like, begin):
        begin(self.shelf.begin_again(like))

    def view(self, attempt):
        return view_of(attempt.position)

    def controls(self, host):
        return QueensControls(host, self.view(host.attempt))

    def card(self, attempt, level):
        if attempt.finished:
            return Card("Solved", "green", page("Every row has its queen."))
        return Card("Your move", "cyan", page("Click a cell to place a queen.", RULE))

    def hint(self, attempt):
        solution = solve(attempt.position, Strategy.FEWEST, lambda step: None)
        if solution is None:
            return Hint(page("These queens leave no room for the rest."))
        row, col = solution[len(attempt.position)]
        nudge = page(f"Look at row {row + 1}.", "It has the fewest safe cells.")
        reason = page(say("The rest fit round {}.", at_cell(Kind.CELL, (row, col), LOOK, "this")))
        return Hint(nudge, (reason,), "Place it", Change("toggle", ((row, col),)))

    def subject(self, attempt, keep):
        problem = QueensProblem(attempt.position)
        return Subject(self.title, problem, lambda p: view_of(p.queens), lambda it: keep(*it))

    def help_page(self):
        return HelpPage(self.title, [RULE], [("Click, Space", "Place or remove a queen")])


def preview(app):
    return SearchPreview(view_of(()), QueensProblem(()), Strategy.PLAIN, opening=3)


GAME = Game(
    name="queens",
    title="Queens",
    tagline=RULE,
    screens=lambda: Screens(lambda app: PuzzleScene(QueensPuzzle(app)), preview),
)

if __name__ == "__main__":
    launch(lambda app: [PuzzleScene(QueensPuzzle(app))])
