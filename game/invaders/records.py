"""The best score of each table, for the records page."""

from game.engine.model.records import Row, Table
from game.engine.storage.store import Store
from game.invaders.saves import SCORES


def table(store: Store) -> Table:
    rows = []
    for (mode, difficulty, players), scores in store.reload(SCORES).tables.items():
        for best in scores[:1]:
            game = mode.title(), difficulty.title(), str(players)
            rows.append(Row((*game, f"{best.points:,}", str(best.wave), best.initials)))
    headings = "Game", "Difficulty", "Ships", "Best", "Wave", "By"
    return Table("Invaders", headings, sorted(rows), "Play a game to set a score.")
