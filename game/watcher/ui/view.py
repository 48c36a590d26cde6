"""The picture of any search on a grid."""

from game.puzzle.ui.token_view import TokenView
from game.watcher.model.script import Script


def view_of(script: Script) -> TokenView:
    rows, cols = script.film.size
    return TokenView(max(1, rows), max(1, cols), lambda move: dict.fromkeys(move.cells, move.label))
