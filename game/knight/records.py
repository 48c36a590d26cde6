"""The boards that have been toured, for the records page."""

from game.engine.model.records import Row, Table
from game.engine.storage.store import Store
from game.knight.content import all_levels
from game.knight.saves import RECORDS, STARS


def table(store: Store) -> Table:
    stars, levels = store.reload(STARS), all_levels()
    rows = [Row(("Levels", levels.summary(stars)))] if stars else []
    for name in store.reload(RECORDS).tours:
        if not levels.find(name):
            board, _, kind = name.partition(" ")
            size, shaped, _ = board.replace("x", " × ", 1).partition("-")
            rows.append(Row((f"{size} with holes" if shaped else size, f"{kind} tour")))
    return Table("Knight", ("Board", "Done"), rows, "Play a tour or a puzzle to its end.")
