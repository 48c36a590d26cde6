"""The best score of each table, for the records page. Of the days: the latest and the best."""

from game.engine.model.records import Row, Table
from game.engine.storage.store import Store
from game.invaders.saves import SCORES


def table(store: Store) -> Table:
    bests = {key: each[0] for key, each in store.reload(SCORES).tables.items() if each}
    days = [key for key in bests if key.mode.startswith("daily")]
    shown = [key for key in bests if key not in days]
    shown += {*sorted(days)[-1:], *sorted(days, key=lambda key: bests[key].points)[-1:]}
    rows = []
    for key in shown:
        best, game = bests[key], (key.name.capitalize(), key.difficulty.title(), str(key.players))
        rows.append(Row((*game, f"{best.points:,}", str(best.wave), best.initials)))
    headings = "Game", "Difficulty", "Ships", "Best", "Wave", "By"
    return Table("Invaders", headings, sorted(rows), "Play a game to set a score.")
