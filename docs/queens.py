"""N-Queens: put a queen in every row, so that none attacks another."""

from game.engine.content import HelpPage
from game.engine.model.words import Remark
from game.engine.record import Game
from game.engine.ui.launch import launch
from game.engine.ui.screens import Screens
from game.engine.ui.widgets.card import Card
from game.playback.model.problem import Problem
from game.playback.ui.preview import SearchPreview
from game.playback.ui.search_scene import Subject
from game.puzzle.model.attempt import KEEP, Attempt
from game.puzzle.shelf import Shelf
from game.puzzle.slots import AttemptFormat
from game.puzzle.ui.cell_scene import CellScene
from game.puzzle.ui.token_view import TokenView
from solvers.cells import cell_name
from solvers.search import AllTried, NextOption, Place, Strategy, Undo

SIZE = 6
RULE = "No queen attacks another."


def is_safe(cell, queens):
    row, col = cell
    return all(row != r and col != c and abs(row - r) != abs(col - c) for r, c in queens)


def options(queens, strategy):
    """The safe cells of one empty row: for Plain the first, and for Smart the most cramped."""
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
    def __init__(self, queens):
        self.queens = queens

    def search(self, strategy, listener):
        return solve(self.queens, strategy, listener)

    def summary(self):
        return f"{SIZE} queens"

    def move_name(self, move):
        return cell_name(move)


class QueensGame(Attempt):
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


SAVES = AttemptFormat("queens", parse=lambda data: QueensGame(()), dump=lambda game: {})


def view_of(queens):
    return TokenView(SIZE, SIZE, lambda cell: {cell: "Q"}, queens)


class QueensScene(CellScene):
    title = help = "Queens"

    def __init__(self, app):
        shelf = Shelf(app.store, SAVES)
        game = shelf.open_latest(lambda: QueensGame(()))
        super().__init__(app, shelf, game, lambda game: view_of(game.position))

    def choose(self, cell):
        try:
            self.play("toggle", cell)
        except ValueError as error:
            self.app.notify(str(error))

    def subject(self):
        problem = QueensProblem(self.game.position)
        return Subject(self.title, problem, lambda p: view_of(p.queens), self.keep)

    def card(self):
        if self.game.finished:
            return Card("Solved", "place", Remark("Every row has its queen.", RULE))
        return Card("Your move", "cyan", Remark("Click a cell to place a queen.", RULE))

    def help_page(self):
        return HelpPage(self.title, [RULE], [("Click, Space", "Place or remove a queen")])


def preview(app):
    return SearchPreview(view_of(()), QueensProblem(()), Strategy.PLAIN, opening=3)


GAME = Game(
    name="queens",
    title="Queens",
    tagline=RULE,
    tone="red",
    screens=lambda: Screens(QueensScene, preview),
)

if __name__ == "__main__":
    launch(lambda app: [QueensScene(app)])
